#include "game/replica/server/interest.h"

#include <stdlib.h>

enum {
    MARGIN = 16, // So that nothing comes and goes by turns at the edge of sight.
    FINE_RANGE = 32,
    LONGEST_INTERVAL = 16,
    // What a round pays off of each debt, and how high that may be for a thing close by.
    MEETING_BYTES_A_ROUND = 100,
    MOST_MEETING_DEBT = 256 << 10,
    NEWS_BYTES_A_ROUND = 110,
    MOST_NEWS_DEBT = 4 << 10,
    ATTRIBUTE_SHARE = 3, // They wait for the debt to be so many times lower.
};
#define HALVING_DISTANCE 16.0 // At which half as much debt is allowed.
#define LEAST_CLOSE_RANGE 1.0
#define MOST_CLOSE_RANGE 48.0

void game_interest_free(GameInterest *interest) {
    for (int i = 0; i < interest->count; i++) interest->at[i].thing->watchers--;
    free(interest->at);
    *interest = (GameInterest){0};
}

static double squared_distance(CoreVec3 a, CoreVec3 b) {
    const CoreVec3 gap = core_vec3_subtract(a, b);
    return core_vec3_dot(gap, gap);
}

static bool is_before(const void *known, const void *key) {
    return ((const GameAcquaintance *)known)->key < *(const GameThingKey *)key;
}

// Where it belongs, or -1 if it is known or there is no room. There always is for a player.
static int place_for(const GameInterest *interest, GameThingKey key, bool is_player) {
    const int most = GAME_MAX_KNOWN_THINGS - (is_player ? 0 : GAME_MAX_PLAYERS);
    const int place = (int)core_lower_bound(interest->at, (size_t)interest->count,
                                            sizeof *interest->at, &key, is_before);
    const bool is_known = place < interest->count && interest->at[place].key == key;
    return is_known || interest->count >= most ? -1 : place;
}

static bool meet(GameInterest *interest, int place, GameThing *thing) {
    if (place < 0 || !thing || !thing->looks.size) return true;
    if (!CORE_RESERVE(interest->at, interest->capacity, interest->count + 1)) return false;
    memmove(&interest->at[place + 1], &interest->at[place],
            (size_t)(interest->count++ - place) * sizeof *interest->at);
    interest->at[place] = (GameAcquaintance){.thing = thing, .key = thing->key};
    thing->watchers++;
    return true;
}

bool game_interest_review(GameInterest *interest, GameCensus *census, Game *game,
                          GameOutlook outlook) {
    const double limit = outlook.sight * outlook.sight;
    const bool is_thorough =
        !interest->reviewed || census->round - interest->reviewed >= GAME_REVIEW_ROUNDS ||
        squared_distance(outlook.position, interest->reviewed_at) > MARGIN * MARGIN;
    if (!interest->reviewed) interest->close_range = MOST_CLOSE_RANGE;
    if (is_thorough) {
        interest->reviewed = census->round;
        interest->reviewed_at = outlook.position;
    }
    for (int i = is_thorough ? 0 : census->first_newcomer; i < census->places.count; i++) {
        const GameWhereabouts *other = &census->places.at[i];
        if (other->level != outlook.level || other->id.number == outlook.own ||
            (!other->is_player && squared_distance(other->position, outlook.position) > limit))
            continue;
        const int place = place_for(interest, other->id.number, other->is_player);
        if (place >= 0 && !meet(interest, place, game_census_find(census, game, other->id)))
            return false;
    }
    for (int i = 0; i < census->clumps.count; i++) {
        GameThing *clump = census->clumps.at[i];
        if (!clump->is_gone && clump->level == outlook.level &&
            squared_distance(clump->exact.position, outlook.position) <= limit &&
            !meet(interest, place_for(interest, clump->key, false), clump))
            return false;
    }
    return !census->scratch.fault.status;
}

static void start_record(GameArchive *batch, GameRecordKind kind, const GameThing *thing) {
    game_put_number(batch, kind);
    game_archive_key(batch, thing->key);
}

static void write_placement(GameArchive *batch, GameAcquaintance *known, int64_t round,
                            double distance) {
    GameThing *thing = known->thing;
    const bool is_fine = thing->is_wall || thing->is_player || distance <= FINE_RANGE;
    known->is_at_rest = true;
    known->placement = round;
    start_record(batch, GAME_RECORD_PLACE, thing);
    game_put_number(batch, is_fine);
    game_archive_placement(batch, &thing->exact, thing->key, core_cell(0, 0, 0), is_fine);
}

// In rounds.
static int interval_at(const GameInterest *interest, const GameThing *thing, double distance) {
    double range = interest->close_range * (thing->is_player ? 2 : 1);
    int interval = 1;
    for (; distance > range && interval < LONGEST_INTERVAL; interval *= 2) range *= 2;
    return interval;
}

static void write_looks(GameArchive *batch, GameAcquaintance *known, int64_t round) {
    const GameThing *thing = known->thing;
    const bool has_older = thing->older_looks && known->looks >= thing->older_looks;
    start_record(batch, has_older ? GAME_RECORD_NEW_LOOKS : GAME_RECORD_LOOKS, thing);
    if (has_older)
        game_put_bytes(batch, thing->looks_delta);
    else
        game_archive_run(batch, thing->looks, GAME_MAX_LOOKS_BYTES);
    known->looks = round;
}

static void write_attributes(GameArchive *batch, GameAcquaintance *known, int64_t round) {
    start_record(batch, GAME_RECORD_ATTRIBUTES, known->thing);
    game_archive_run(batch, known->thing->attributes, GAME_MAX_ATTRIBUTE_BYTES);
    known->attributes = round;
}

// The debts rise until only near things can be afforded, so those come first with no sorting.
static void write_news(GameInterest *interest, GameAcquaintance *known, int64_t round,
                       double distance, GameArchive *batch) {
    const GameThing *thing = known->thing;
    const double thrift = 1 + distance / HALVING_DISTANCE;
    const size_t start = batch->at;
    if (!known->looks) {
        if (!thing->is_player && (double)interest->meeting_debt * thrift > MOST_MEETING_DEBT)
            return;
        write_looks(batch, known, round);
        if (thing->attributes.size > 1) write_attributes(batch, known, round);
        write_placement(batch, known, round, distance);
        known->attributes = round;
        interest->meeting_debt += (int64_t)(batch->at - start);
        return;
    }
    const double debt = (double)interest->news_debt * thrift;
    const int interval = interval_at(interest, thing, distance);
    if (thing->looks_changed > known->looks && debt < MOST_NEWS_DEBT &&
        round - known->looks >= interval)
        write_looks(batch, known, round);
    if (thing->attributes_changed > known->attributes && debt * ATTRIBUTE_SHARE < MOST_NEWS_DEBT &&
        round - known->attributes >= (int64_t)(distance / 2))
        write_attributes(batch, known, round);
    if (thing->moved > known->placement || !known->is_at_rest) {
        if (round - thing->moved >= interval && debt < MOST_NEWS_DEBT)
            write_placement(batch, known, round, distance);
        else
            known->is_due = round - known->placement >= interval;
    }
    interest->news_debt += (int64_t)(batch->at - start);
}

static bool has_news(const GameAcquaintance *known) {
    const GameThing *thing = known->thing;
    return !known->is_at_rest || thing->moved > known->placement ||
           thing->looks_changed > known->looks || thing->attributes_changed > known->attributes;
}

// In a ring. A division for each guest and each thing would cost more than the rest of its visit.
static int after(const GameInterest *interest, int place) {
    return place + 1 < interest->count ? place + 1 : 0;
}

static int64_t paid_off(int64_t debt, int64_t payment) {
    return debt > payment ? debt - payment : 0;
}

void game_interest_write_records(GameInterest *interest, int64_t round, GameOutlook outlook,
                                 GameArchive *batch) {
    const double limit = outlook.sight + MARGIN;
    int kept = 0;
    for (int i = 0; i < interest->count; i++) {
        GameAcquaintance *known = &interest->at[i];
        GameThing *thing = known->thing;
        known->is_due = false;
        if (thing->is_gone || thing->level != outlook.level ||
            (!thing->is_player &&
             squared_distance(thing->exact.position, outlook.position) > limit * limit)) {
            if (known->looks) start_record(batch, GAME_RECORD_GONE, thing);
            thing->watchers--;
        } else if (kept++ != i) {
            interest->at[kept - 1] = *known;
        }
    }
    interest->count = kept;
    // Those that have gone came first, since a new player may have the number of one of them.
    for (int i = 0, place = kept ? (int)(round * 61 % kept) : 0; i < kept;
         i++, place = after(interest, place)) {
        GameAcquaintance *known = &interest->at[place];
        if (!has_news(known)) continue;
        write_news(interest, known, round,
                   sqrt(squared_distance(known->thing->exact.position, outlook.position)), batch);
    }
    interest->meeting_debt = paid_off(interest->meeting_debt, MEETING_BYTES_A_ROUND);
    interest->news_debt = paid_off(interest->news_debt, NEWS_BYTES_A_ROUND);
}

void game_interest_write_motion(GameInterest *interest, int64_t round, CoreCell anchor,
                                GameArchive *snapshot, size_t end) {
    GameThingKey last = 0;
    bool is_full = false;
    const size_t start = snapshot->at;
    int place = interest->count ? interest->next % interest->count : 0;
    for (int i = 0; i < interest->count; i++, place = after(interest, place)) {
        GameAcquaintance *known = &interest->at[place];
        if (!known->is_due) continue;
        GameThing *thing = known->thing;
        const size_t before = snapshot->at;
        game_put_number(snapshot, 2 * (known->key - last) + thing->is_wall);
        game_archive_placement(snapshot, &thing->exact, known->key, anchor, thing->is_wall);
        is_full = snapshot->at > end;
        if (is_full) {
            snapshot->at = before;
            interest->next = place;
            break;
        }
        last = known->key;
        known->placement = round;
        known->is_at_rest = false;
    }
    const bool has_room = snapshot->at - start < (end - start) / 8 * 7;
    interest->close_range = core_clamp_real(interest->close_range * (is_full    ? 0.9
                                                                     : has_room ? 1.02
                                                                                : 1),
                                            LEAST_CLOSE_RANGE, MOST_CLOSE_RANGE);
}
