#include "game/physics/steering.h"

#include "game/physics/extent.h"
#include "game/physics/walker.h"

enum {
    // A quick search gets round a tree. Unless it gains this many cells, a thorough one follows.
    QUICK_PLACES = 192,
    THOROUGH_PLACES = 4096,
    WORTHWHILE_GAIN = 6,
    // After a thorough search that gains less, it rests a step for this many places searched.
    PLACES_PER_REST_STEP = 24,
    LEAST_REST_STEPS = 20,
    SLIDING_STEPS = 4,  // It slides along a wall for this long before it searches.
    JOSTLING_STEPS = 8, // A corner that others keep it from reaching exactly is then passed.
    DODGING_STEPS = 16, // After this long it steps aside, for others may be in its way.
    STALLED_STEPS = 40, // A route that has got nowhere for this long is searched for again.
    MOST_STALLS = 12,   // It gives up once that has happened so often on the way.
};

// The values of GameSteering.has_more: which search goes on from the last corner.
enum { NO_SEARCH, QUICK_SEARCH, THOROUGH_SEARCH };

typedef struct {
    GameSteering *state;
    GamePathfinder *finder;
    const GameJourney *journey;
    const GameBody *body;
    double speed;
} Steerer;

static CoreVec3 level_offset(CoreVec3 from, CoreVec3 to) {
    return core_vec3(to.x - from.x, 0, to.z - from.z);
}

static double level_distance(CoreVec3 from, CoreVec3 to) {
    return core_vec3_length(level_offset(from, to));
}

// Slows on the last step, so as to stop exactly there.
static CoreVec3 walk_towards(const Steerer *steerer, CoreVec3 target) {
    CoreVec3 offset = level_offset(steerer->body->position, target);
    double distance = core_vec3_length(offset);
    bool is_near = distance * GAME_STEPS_PER_SECOND <= steerer->speed;
    return core_vec3_scale(offset, is_near ? GAME_STEPS_PER_SECOND : steerer->speed / distance);
}

static bool has_footing(const GameBody *body) { return body->is_grounded || body->submerged > 0; }

static bool is_level_with_goal(const GameJourney *journey) {
    const GameBody *body = journey->walker;
    if (fabs(journey->goal.y - body->position.y) <= 1 || body->gravity_scale == 0) return true;
    GameDestination goal = game_destination_of(journey);
    // A swimmer's feet hang below its place.
    return !goal.has_height || fabs(goal.place.y - body->position.y) <=
                                   goal.height_tolerance + body->submerged * body->size.y;
}

// Would it fall too far here, or get wet?
static bool is_hazard(const Steerer *steerer, CoreVec3 position) {
    CoreBox column = core_box_cube(game_cell_at(position), 0);
    for (int32_t y = column.low.y; y >= column.low.y - GAME_MAX_DROP - 1; y--) {
        unsigned found = game_terrain_find(steerer->journey->terrain, game_layer(column, 1, y),
                                           GAME_SOLID | GAME_LIQUID);
        if (found) return found == GAME_LIQUID && steerer->body->submerged == 0;
    }
    return true;
}

static bool is_hazard_ahead(const Steerer *steerer, CoreVec3 walk) {
    const GameBody *body = steerer->body;
    if (body->gravity_scale == 0) return false;
    CoreVec3 ahead = body->position;
    for (int axis = 0; axis < 3; axis += 2)
        ahead.at[axis] += game_from_units(game_to_units(walk.at[axis] / GAME_STEPS_PER_SECOND));
    // One that is already falling has nothing to gain by stopping.
    return is_hazard(steerer, ahead) && (has_footing(body) || !is_hazard(steerer, body->position));
}

// It must land after a long drop before it goes on, as well as turn at a turn.
static bool is_corner(GamePath path, uint32_t at) {
    if (at == 0 || at + 1 == path.count) return true;
    CoreCell before = path.places[at - 1], here = path.places[at], after = path.places[at + 1];
    return here.x - before.x != after.x - here.x || here.z - before.z != after.z - here.z ||
           here.y < before.y - 1 || (here.y < before.y && after.y != here.y - 1);
}

static void adopt(GameSteering *state, GamePath path, int32_t search) {
    CoreCell corners[GAME_STEERING_CORNERS];
    int32_t count = 0;
    uint32_t at = 0;
    for (; at < path.count && count < GAME_STEERING_CORNERS; at++)
        if (is_corner(path, at)) corners[count++] = path.places[at];
    for (int32_t corner = 0; corner < count; corner++)
        state->corners[corner] = corners[count - 1 - corner];
    state->corner_count = path.count > 1 ? count : 0;
    state->has_more = at < path.count ? search : NO_SEARCH;
    state->closest = INT32_MAX;
    state->stalled_steps = 0;
}

static bool is_worthwhile(const Steerer *steerer, GamePath path) {
    if (path.count < 2) return false;
    CoreVec3 goal = steerer->journey->goal;
    CoreVec3 end = game_path_position(steerer->body, path.places[path.count - 1]);
    return path.is_complete || level_distance(end, goal) + WORTHWHILE_GAIN <=
                                   level_distance(steerer->body->position, goal);
}

static GamePath find_route(const Steerer *steerer, int32_t search) {
    GameSteering *state = steerer->state;
    state->goal = game_cell_at(steerer->journey->goal);
    // A search measures between whole cells, so it aims nearer by what that can be out.
    GameJourney journey = *steerer->journey;
    journey.reach -= 1.5;
    if (search != THOROUGH_SEARCH) {
        GamePath path = game_path_find(steerer->finder, &journey, QUICK_PLACES);
        adopt(state, path, QUICK_SEARCH);
        if (is_worthwhile(steerer, path)) return path;
    }
    uint64_t work = game_pathfinder_work(steerer->finder);
    GamePath path = game_path_find(steerer->finder, &journey, THOROUGH_PLACES);
    adopt(state, path, THOROUGH_SEARCH);
    work = game_pathfinder_work(steerer->finder) - work;
    if (!is_worthwhile(steerer, path))
        state->rest_steps = LEAST_REST_STEPS + (int32_t)(work / PLACES_PER_REST_STEP);
    return path;
}

static void drop_route(GameSteering *state) {
    state->corner_count = state->has_more = state->stalled_steps = 0;
}

// Searches again if the goal has moved by much, and goes back to walking straight if it can.
static void track_goal(const Steerer *steerer) {
    GameSteering *state = steerer->state;
    CoreVec3 goal = steerer->journey->goal;
    CoreVec3 old = core_vec3(state->goal.x + 0.5, 0, state->goal.z + 0.5);
    if (level_distance(old, goal) < 2 + level_distance(steerer->body->position, goal) / 4) return;
    if (state->rest_steps > 0) {
        drop_route(state);
        return;
    }
    GamePath path = find_route(steerer, state->has_more);
    if (path.count == 0) return;
    CoreCell first = path.places[0], last = path.places[path.count - 1];
    bool is_direct =
        path.count <= 1 + fabs((double)last.x - first.x) + fabs((double)last.z - first.z);
    if (is_direct) drop_route(state);
}

// Is the body wholly over the cells of this place?
static bool is_over(const GameBody *body, CoreCell place) {
    CoreBox cells = game_body_cells(body);
    CoreCell size = game_walker_size(body);
    return cells.low.x >= place.x && cells.high.x - size.x <= place.x && cells.low.z >= place.z &&
           cells.high.z - size.z <= place.z;
}

// Passes the corners that are reached, and searches again when they run out or lead nowhere.
static void advance(const Steerer *steerer) {
    GameSteering *state = steerer->state;
    const GameBody *body = steerer->body;
    while (state->corner_count > 0) {
        CoreCell corner = state->corners[state->corner_count - 1];
        double distance = level_distance(body->position, game_path_position(body, corner));
        bool is_jostled = distance < 1 && state->stalled_steps > JOSTLING_STEPS;
        if (!is_jostled && !is_over(body, corner)) {
            int32_t nearness = (int32_t)core_clamp_real(distance * 256, 0, INT32_MAX);
            state->stalled_steps = nearness < state->closest ? 0 : state->stalled_steps + 1;
            state->closest = core_min(state->closest, nearness);
            if (state->stalled_steps <= STALLED_STEPS) return;
            state->dodges = (state->dodges & INT16_MAX) + 1;
            break;
        }
        state->corner_count--;
        state->closest = INT32_MAX;
        state->stalled_steps = 0;
    }
    if (state->has_more != NO_SEARCH)
        find_route(steerer, state->has_more);
    else
        drop_route(state);
}

static CoreVec3 follow_route(const Steerer *steerer) {
    const GameSteering *state = steerer->state;
    CoreVec3 corner = game_path_position(steerer->body, state->corners[state->corner_count - 1]);
    if (state->stalled_steps <= DODGING_STEPS) return walk_towards(steerer, corner);
    uint64_t chance = core_mix64((uint64_t)state->dodges << 32 | (uint32_t)state->closest);
    CoreVec3 aside =
        core_vec3_scale(core_vec3_from_angles((double)(chance % 360), 0), steerer->speed);
    return is_hazard_ahead(steerer, aside) ? core_vec3(0, 0, 0) : aside;
}

static GameProgress steer(const Steerer *steerer, CoreVec3 *walk) {
    GameSteering *state = steerer->state;
    const GameBody *body = steerer->body;
    const GameJourney *journey = steerer->journey;
    double distance = level_distance(body->position, journey->goal);
    if (!isfinite(distance)) return GAME_NO_WAY;
    bool is_near = distance <= core_clamp_real(journey->reach, 1.0 / 256, INFINITY);
    if (is_near && is_level_with_goal(journey)) {
        drop_route(state);
        state->dodges = 0;
        return GAME_ARRIVED;
    }
    if (state->dodges >= MOST_STALLS) {
        drop_route(state);
        state->dodges = 0;
        return GAME_NO_WAY;
    }
    if (state->corner_count > 0 && has_footing(body)) track_goal(steerer);
    if (state->corner_count > 0 && has_footing(body)) advance(steerer);
    if (state->corner_count == 0) {
        state->stalled_steps = body->is_blocked ? state->stalled_steps + 1 : 0;
        CoreVec3 straight = walk_towards(steerer, journey->goal);
        bool must_stop = is_near || is_hazard_ahead(steerer, straight);
        if (!must_stop) *walk = straight;
        if (!must_stop && state->stalled_steps < SLIDING_STEPS) return GAME_WALKING;
        if (!has_footing(body)) return GAME_WALKING;
        if (state->rest_steps == 0) find_route(steerer, QUICK_SEARCH);
        if (state->corner_count == 0) {
            state->stalled_steps = SLIDING_STEPS;
            return GAME_NO_WAY;
        }
    }
    *walk = follow_route(steerer);
    return GAME_WALKING;
}

GameProgress game_steer(GameSteering *steering, GamePathfinder *finder, const GameJourney *journey,
                        double speed, CoreVec3 *walk) {
    // The state may have come from a file.
    steering->corner_count = core_clamp(steering->corner_count, 0, GAME_STEERING_CORNERS);
    steering->stalled_steps = core_clamp(steering->stalled_steps, 0, STALLED_STEPS);
    steering->rest_steps = core_clamp(steering->rest_steps, 1, THOROUGH_PLACES) - 1;
    *walk = core_vec3(0, 0, 0);
    Steerer steerer = {steering, finder, journey, journey->walker,
                       core_clamp_real(speed, 0, GAME_MAX_SPEED)};
    return steer(&steerer, walk);
}
