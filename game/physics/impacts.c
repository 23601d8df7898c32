// Solid bodies move as if alone. Here one that stood on another goes with it, one that fell on
// another lands, and those too fast for pushes to part are put back to where they met.
#include "game/physics/impacts.h"

#include "game/physics/touches.h"

// One that is this much heavier holds another up by its very edge, as a raft does.
enum { FIRM_FOOTING = 4 };

typedef struct {
    double time;   // In the step, from 0 to 1. Rides and landings come after.
    int64_t level; // A stack is set right from the bottom up.
    size_t touch;
    bool has_happened;
} Impact;

// Two members, of which `behind` is lower on an axis, or against gravity.
typedef struct {
    uint32_t behind, ahead;
} Pair;

static bool is_perched(const GameStep *step, Pair pair, const GameExtent *upper,
                       const GameExtent *lower) {
    const GameBody *rider = step->bodies.at[pair.ahead], *bearer = step->bodies.at[pair.behind];
    return step->gravity != 0 && rider->gravity_scale > 0 &&
           (game_is_centred_over(upper, lower) ||
            (!rider->is_grounded && game_mass_of(bearer) >= FIRM_FOOTING * game_mass_of(rider)));
}

static bool find_ride(const GameStep *step, GameTouch touch, Pair *pair) {
    const int up = game_up(step);
    const GameMember *members = step->members;
    *pair = game_foot(&members[touch.first].from, up) < game_foot(&members[touch.second].from, up)
                ? (Pair){touch.first, touch.second}
                : (Pair){touch.second, touch.first};
    const GameMember *lower = &members[pair->behind], *upper = &members[pair->ahead];
    return game_nearly_rests_on(&upper->from, &lower->from, up) &&
           is_perched(step, *pair, &upper->from, &lower->from);
}

static void stand(GameStep *step, Pair pair, double landing_speed) {
    const int up = game_up(step);
    GameBody *rider = step->bodies.at[pair.ahead];
    if (!game_rests_on(&step->members[pair.ahead].box, &step->members[pair.behind].box, up)) return;
    rider->is_grounded = true;
    rider->landing_speed = fmax(rider->landing_speed, landing_speed);
    rider->velocity.y = up * fmin(up * step->bodies.at[pair.behind]->velocity.y, 0);
}

// How far the upper one's foot is under the lower one's head.
static int64_t depth_of(const GameStep *step, Pair pair) {
    return game_head(&step->members[pair.behind].box, game_up(step)) -
           game_foot(&step->members[pair.ahead].box, game_up(step));
}

static bool ride(GameStep *step, Pair pair) {
    const int up = game_up(step);
    const GameMember *lower = &step->members[pair.behind];
    GameMember *upper = &step->members[pair.ahead];
    if (up * game_travel(upper, 1) > 0 && depth_of(step, pair) < 0) return false; // It has jumped.
    int64_t by[3] = {game_travel(lower, 0), up * depth_of(step, pair), game_travel(lower, 2)};
    if (upper->was_carried) by[0] = by[2] = 0;
    upper->was_carried = true;
    game_member_carry(step, pair.ahead, by);
    step->bodies.at[pair.ahead]->carried.y = game_from_units(game_travel(upper, 1));
    stand(step, pair, step->bodies.at[pair.behind]->landing_speed);
    return true;
}

static void land(GameStep *step, Pair pair) {
    const int up = game_up(step);
    GameBody *lower = step->bodies.at[pair.behind], *upper = step->bodies.at[pair.ahead];
    int64_t rise = up * game_travel(&step->members[pair.behind], 1);
    if (rise > 0 && game_mass_of(lower) <= game_mass_of(upper)) {
        game_member_sweep(step, pair.behind, 1, -up * game_least(rise, depth_of(step, pair)));
        lower->velocity.y = 0;
    }
    double speed = up * (lower->velocity.y - upper->velocity.y);
    game_member_sweep(step, pair.ahead, 1, up * depth_of(step, pair));
    stand(step, pair, speed);
}

// Nothing bounces: they go on together, by their masses.
static void collide(GameStep *step, Pair pair, int axis) {
    GameBody *behind = step->bodies.at[pair.behind], *ahead = step->bodies.at[pair.ahead];
    int64_t excess =
        step->members[pair.behind].box.high[axis] - step->members[pair.ahead].box.low[axis];
    double share = game_mass_of(ahead) / (game_mass_of(behind) + game_mass_of(ahead));
    // What a wall keeps one from moving, the other must.
    excess += game_member_sweep(step, pair.behind, axis, -(int64_t)((double)excess * share));
    excess -= game_member_sweep(step, pair.ahead, axis, excess);
    game_member_sweep(step, pair.behind, axis, -excess);
    step->members[pair.behind].is_jostled = step->members[pair.ahead].is_jostled = true;
    double *speed = &behind->velocity.at[axis], *other = &ahead->velocity.at[axis];
    if (*speed > *other) *speed = *other = *speed * (1 - share) + *other * share;
}

// Two that a push has not quite parted meet at once, by the faces that are pressed together.
static bool find_pressed_faces(const GameMember *a, const GameMember *b, GameMeeting *meeting) {
    int axis = game_extent_depth(&a->from, &b->from, 0) <= game_extent_depth(&a->from, &b->from, 2)
                   ? 0
                   : 2;
    meeting->axis = axis;
    meeting->is_behind =
        a->from.low[axis] + a->from.high[axis] < b->from.low[axis] + b->from.high[axis];
    int64_t closing = game_travel(a, axis) - game_travel(b, axis);
    return (meeting->is_behind ? closing : -closing) > GAME_MOST_PUSH &&
           game_extent_depth(&a->from, &b->from, axis) <=
               game_least(GAME_MOST_PUSH, game_least(a->box.high[axis] - a->box.low[axis],
                                                     b->box.high[axis] - b->box.low[axis]) /
                                              2);
}

static bool is_too_fast_to_push(const GameStep *step, Pair pair, int axis) {
    const GameMember *behind = &step->members[pair.behind], *ahead = &step->members[pair.ahead];
    return game_travel(behind, axis) - game_travel(ahead, axis) > GAME_MOST_PUSH ||
           behind->box.low[axis] + behind->box.high[axis] >=
               ahead->box.low[axis] + ahead->box.high[axis];
}

typedef enum { NO_IMPACT, RIDE, LANDING, COLLISION } Kind;

static Kind classify(const GameStep *step, GameTouch touch, Pair *pair, GameMeeting *meeting) {
    const GameMember *a = &step->members[touch.first], *b = &step->members[touch.second];
    if (!game_can_be_pushed(step->bodies.at[touch.first]) ||
        !game_can_be_pushed(step->bodies.at[touch.second]))
        return NO_IMPACT;
    if (find_ride(step, touch, pair)) return RIDE;
    if (!game_find_meeting(a, b, meeting) || !meeting->is_deep ||
        (meeting->axis < 0 && !find_pressed_faces(a, b, meeting)))
        return NO_IMPACT;
    Pair stacked = *pair;
    *pair =
        meeting->is_behind ? (Pair){touch.first, touch.second} : (Pair){touch.second, touch.first};
    bool is_fast = is_too_fast_to_push(step, *pair, meeting->axis);
    const GameBody *lower = step->bodies.at[stacked.behind],
                   *upper = step->bodies.at[stacked.ahead];
    bool is_shot_from_below =
        lower->gravity_scale <= 0 && game_mass_of(lower) < game_mass_of(upper);
    if (meeting->axis != 1 || upper->gravity_scale <= 0 || (is_fast && is_shot_from_below))
        return is_fast ? COLLISION : NO_IMPACT;
    *pair = stacked;
    return is_fast || is_perched(step, stacked, &step->members[stacked.ahead].box,
                                 &step->members[stacked.behind].box)
               ? LANDING
               : NO_IMPACT;
}

// An earlier impact may have changed their ways, so it is classified again.
static bool resolve(GameStep *step, GameTouch touch) {
    Pair pair;
    GameMeeting meeting;
    Kind kind = classify(step, touch, &pair, &meeting);
    if (kind == RIDE) return ride(step, pair);
    if (kind == LANDING) land(step, pair);
    if (kind == COLLISION) collide(step, pair, meeting.axis);
    return kind != NO_IMPACT;
}

static int compare_places(const void *first, const void *second) {
    const Impact *a = first, *b = second;
    return (a->touch > b->touch) - (a->touch < b->touch);
}

static int compare_times(const void *first, const void *second) {
    const Impact *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->level != b->level ? (a->level < b->level ? -1 : 1) : compare_places(a, b);
}

static size_t list_impacts(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    const GameTouch *touches = crowd->touches.items;
    size_t count = 0;
    for (size_t at = 0; at < crowd->touch_count; at++) {
        Pair pair;
        GameMeeting meeting;
        Kind kind = classify(step, touches[at], &pair, &meeting);
        if (kind == NO_IMPACT) continue;
        if (!game_room_reserve(&crowd->scratch, (count + 1) * sizeof(Impact), 1)) {
            step->is_out_of_memory = true;
            break;
        }
        ((Impact *)crowd->scratch.items)[count++] =
            (Impact){kind == COLLISION ? meeting.time : 2,
                     game_foot(&step->members[pair.behind].from, game_up(step)), .touch = at};
    }
    return count;
}

static void drop_false_touches(GameStep *step, const Impact *impacts, size_t count) {
    GameCrowd *crowd = step->crowd;
    GameTouch *touches = crowd->touches.items;
    size_t kept = 0;
    for (size_t at = 0, next = 0; at < crowd->touch_count; at++) {
        const GameMember *a = &step->members[touches[at].first];
        const GameMember *b = &step->members[touches[at].second];
        bool has_hit = next < count && impacts[next].touch == at && impacts[next++].has_happened;
        GameMeeting meeting;
        if (has_hit || game_extent_overlap(&a->box, &b->box) >= 0 ||
            game_find_meeting(a, b, &meeting))
            touches[kept++] = touches[at];
    }
    crowd->touch_count = kept;
}

void game_resolve_impacts(GameStep *step) {
    size_t count = list_impacts(step);
    Impact *impacts = step->crowd->scratch.items;
    const GameTouch *touches = step->crowd->touches.items;
    if (count > 1) qsort(impacts, count, sizeof *impacts, compare_times);
    for (size_t i = 0; i < count; i++)
        impacts[i].has_happened = resolve(step, touches[impacts[i].touch]);
    if (count > 1) qsort(impacts, count, sizeof *impacts, compare_places);
    drop_false_touches(step, impacts, count);
}
