#include "game/replica/server/interest.h"

#include <stdlib.h>

enum {
    MARGIN = 16,      // So that nothing comes and goes by turns at the edge of sight.
    ARMS_LENGTH = 12, // What is this near is told of whatever the debt.
    FINE_RANGE = 32,
    LONGEST_INTERVAL = 16,
    RECORD_BYTES_A_ROUND = 150,
    MOST_DEBT = 48 << 10,
    MOST_DEBT_FOR_ATTRIBUTES = 4 << 10,
    MOST_DEBT_AT_HAND = 2 * MOST_DEBT,
};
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

// Where it belongs, or -1 if it is known or there is no room.
static int place_for(const GameInterest *interest, GameThingKey key) {
    const int place = (int)core_lower_bound(interest->at, (size_t)interest->count,
                                            sizeof *interest->at, &key, is_before);
    const bool is_known = place < interest->count && interest->at[place].key == key;
    return is_known || interest->count == GAME_MAX_KNOWN_THINGS ? -1 : place;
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
        const int place = place_for(interest, other->id.number);
        if (place >= 0 && !meet(interest, place, game_census_find(census, game, other->id)))
            return false;
    }
    for (int i = 0; i < census->clumps.count; i++) {
        GameThing *clump = census->clumps.at[i];
        if (!clump->is_gone && clump->level == outlook.level &&
            squared_distance(clump->exact.position, outlook.position) <= limit &&
            !meet(interest, place_for(interest, clump->key), clump))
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

static void write_news(const GameInterest *interest, GameAcquaintance *known, int64_t round,
                       double distance, GameArchive *batch, int64_t debt) {
    const GameThing *thing = known->thing;
    const bool is_new = !known->looks, is_at_hand = distance <= ARMS_LENGTH;
    const bool can_afford = debt < (is_at_hand || thing->is_player ? MOST_DEBT_AT_HAND : MOST_DEBT);
    const int interval = interval_at(interest, thing, distance);
    if (is_new && !can_afford) return;
    if (is_new ||
        (thing->looks_changed > known->looks && can_afford && round - known->looks >= interval)) {
        start_record(batch, GAME_RECORD_LOOKS, thing);
        game_archive_run(batch, thing->looks, GAME_MAX_LOOKS_BYTES);
        known->looks = round;
    }
    if (thing->attributes_changed > known->attributes &&
        (is_new || debt < (is_at_hand ? MOST_DEBT / 2 : MOST_DEBT_FOR_ATTRIBUTES)) &&
        (is_new || round - known->attributes >= (int64_t)(distance / 2))) {
        start_record(batch, GAME_RECORD_ATTRIBUTES, thing);
        game_archive_run(batch, thing->attributes, GAME_MAX_ATTRIBUTE_BYTES);
        known->attributes = round;
    }
    const bool has_moved = thing->moved > known->placement;
    if (!is_new && !has_moved && known->is_at_rest) return;
    if (is_new || (round - thing->moved >= interval && can_afford))
        write_placement(batch, known, round, distance);
    else
        known->is_due = round - known->placement >= interval;
}

void game_interest_write_records(GameInterest *interest, int64_t round, GameOutlook outlook,
                                 GameArchive *batch) {
    const size_t start = batch->at;
    int kept = 0;
    for (int i = 0; i < interest->count; i++) {
        GameAcquaintance *known = &interest->at[i];
        GameThing *thing = known->thing;
        const double distance = sqrt(squared_distance(thing->exact.position, outlook.position));
        known->is_due = false;
        if (thing->is_gone || thing->level != outlook.level ||
            (!thing->is_player && distance > outlook.sight + MARGIN)) {
            if (known->looks) start_record(batch, GAME_RECORD_GONE, thing);
            thing->watchers--;
        } else {
            interest->at[kept++] = *known;
        }
    }
    interest->count = kept;
    // Those that have gone came first, since a new player may have the number of one of them.
    for (int i = 0; i < kept; i++) {
        GameAcquaintance *known = &interest->at[(i + round * 61) % kept];
        write_news(interest, known, round,
                   sqrt(squared_distance(known->thing->exact.position, outlook.position)), batch,
                   interest->debt + (int64_t)(batch->at - start));
    }
    interest->debt += (int64_t)(batch->at - start) - RECORD_BYTES_A_ROUND;
    if (interest->debt < 0) interest->debt = 0;
}

void game_interest_write_motion(GameInterest *interest, int64_t round, CoreCell anchor,
                                GameArchive *snapshot, size_t end) {
    GameThingKey last = 0;
    bool is_full = false;
    const size_t start = snapshot->at;
    for (int i = 0; i < interest->count && !is_full; i++) {
        const int place = (interest->next + i) % interest->count;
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
    const bool has_room = snapshot->at - start < (end - start) / 4 * 3;
    interest->close_range = core_clamp_real(interest->close_range * (is_full    ? 0.9
                                                                     : has_room ? 1.02
                                                                                : 1),
                                            LEAST_CLOSE_RANGE, MOST_CLOSE_RANGE);
}
