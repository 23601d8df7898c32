// The order of a crowd's step, and pushing.
#include "game/physics/crowd.h"

#include "game/physics/climb.h"
#include "game/physics/escape.h"
#include "game/physics/impacts.h"
#include "game/physics/mover.h"
#include "game/physics/prefetch.h"
#include "game/physics/shifts.h"
#include "game/physics/touches.h"

GameCrowd *game_crowd_create(void) {
    GameCrowd *crowd = calloc(1, sizeof *crowd);
    if (!crowd) return NULL;
    crowd->groups.index = game_index_create();
    crowd->obstacle_groups.index = game_index_create();
    if (crowd->groups.index && crowd->obstacle_groups.index) return crowd;
    game_crowd_destroy(crowd);
    return NULL;
}

void game_crowd_destroy(GameCrowd *crowd) {
    if (!crowd) return;
    game_index_destroy(crowd->groups.index);
    game_index_destroy(crowd->obstacle_groups.index);
    free(crowd->groups.radii.items);
    free(crowd->obstacle_groups.radii.items);
    free(crowd->members.items);
    free(crowd->obstacles.items);
    free(crowd->touches.items);
    free(crowd->shifts.items);
    free(crowd->scratch.items);
    free(crowd);
}

const GameTouch *game_crowd_touches(const GameCrowd *crowd, size_t *count) {
    *count = crowd->touch_count;
    return crowd->touches.items;
}

bool game_crowd_note_shift(GameCrowd *crowd, const GameBody *before, const GameBody *after) {
    return game_add_shift(crowd, before, after);
}

bool game_crowd_has_shifts(const GameCrowd *crowd) { return crowd->shift_count > 0; }

static void prefetch_body(const GameStep *step, uint32_t id, size_t bytes) {
    if (id < step->bodies.count) game_prefetch(step->bodies.at[id], bytes);
}

// False when out of memory.
static bool begin(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    crowd->obstacle_count = crowd->touch_count = 0;
    if (!game_room_reserve(&crowd->members, step->bodies.count, sizeof(GameMember))) return false;
    step->members = crowd->members.items;
    game_groups_clear(&crowd->obstacle_groups);
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        prefetch_body(step, id + 2 * GAME_PREFETCH_AHEAD, offsetof(GameBody, is_grounded));
        const GameBody *body = step->bodies.at[id];
        GameMember *member = &step->members[id];
        member->box = game_extent_of(body);
        game_member_begin(member);
        member->walk = core_vec3(body->walk.x, 0, body->walk.z);
        game_note_if_obstacle(step, id);
    }
    game_apply_shifts(step);
    return true;
}

static void prefetch_ahead(const GameStep *step, uint32_t id) {
    prefetch_body(step, id, sizeof(GameBody));
    if (id >= step->bodies.count) return;
    const int64_t *low = step->members[id].box.low;
    game_terrain_prefetch(step->terrain, core_vec3(game_from_units(low[0]), game_from_units(low[1]),
                                                   game_from_units(low[2])));
}

static void move_members(GameStep *step) {
    bool has_obstacles = step->crowd->obstacle_groups.group_count > 0;
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        GameBody *body = step->bodies.at[id];
        GameMember *member = &step->members[id];
        prefetch_ahead(step, id + GAME_PREFETCH_AHEAD);
        unsigned found = body->is_static ? 0 : game_matter_in(step->terrain, &member->box);
        double margin =
            game_from_units(GAME_MOST_PUSH) + (found & GAME_SOLID ? GAME_ESCAPE_REACH : 0);
        if (has_obstacles && !body->is_static && !body->is_ghost)
            game_find_obstacles(step, id, game_body_reach(body, step->gravity) + margin);
        GameSurroundings around = game_surroundings_of(step, id);
        game_body_move(body, &member->box, &member->from, found, &around, step->gravity);
        int64_t travel = llabs(game_travel(member, 0)) + llabs(game_travel(member, 1)) +
                         llabs(game_travel(member, 2));
        member->radius += game_from_units(travel) / 2;
        member->size_class = game_size_class(member->radius);
    }
}

// Sweeps a member along a level unit vector. Returns the length, in units, that it went along it.
static double shove(GameStep *step, uint32_t id, CoreVec3 direction, double length) {
    GameMember *member = &step->members[id];
    length = core_clamp_real(length, 0, member->push_left);
    if (length < 1) return 0;
    member->push_left -= (int32_t)length;
    member->is_jostled = true;
    GameSurroundings around = game_surroundings_of(step, id);
    double went = 0;
    for (int axis = 0; axis < 3; axis += 2) {
        int64_t distance = (int64_t)(direction.at[axis] * length);
        GameClimb climb = {&member->box, &around, .up = game_up(step)};
        went += direction.at[axis] * (double)game_extent_stride(&climb, axis, distance);
    }
    step->bodies.at[id]->position = game_extent_position(&member->box);
    return went;
}

static bool is_stacked_on(const GameStep *step, uint32_t upper, uint32_t lower) {
    const GameExtent *a = &step->members[upper].box, *b = &step->members[lower].box;
    return step->gravity != 0 && step->bodies.at[upper]->gravity_scale > 0 &&
           game_nearly_rests_on(a, b, game_up(step)) && game_is_centred_over(a, b);
}

// Pushing along the line between the centres lets bodies that meet head on slip past each other.
static void push_apart(GameStep *step, GameTouch pair) {
    const GameBody *first = step->bodies.at[pair.first], *second = step->bodies.at[pair.second];
    const GameExtent *a = &step->members[pair.first].box, *b = &step->members[pair.second].box;
    if (!game_can_be_pushed(first) || !game_can_be_pushed(second) || game_extent_overlap(a, b) <= 0)
        return;
    if (is_stacked_on(step, pair.first, pair.second) ||
        is_stacked_on(step, pair.second, pair.first))
        return;
    CoreVec3 away = core_vec3_subtract(second->position, first->position);
    away.y = 0;
    // A slight slant parts bodies in one place, and buckles a crushed row, as along a wall.
    if ((away.x == 0 && away.z == 0) || game_extent_overlap(a, b) > GAME_MOST_PUSH) {
        double azimuth = (double)(core_mix64((uint64_t)pair.first << 32 | pair.second) % 360);
        away = core_vec3_add(away, core_vec3_scale(core_vec3_from_angles(azimuth, 0), 1.0 / 64));
    }
    away = core_vec3_normalize(away);
    double length = 2 * GAME_MOST_PUSH;
    for (int axis = 0; axis < 3; axis += 2) {
        double depth = (double)game_extent_depth(a, b, axis), rate = fabs(away.at[axis]);
        if (depth < length * rate) length = depth / rate;
    }
    double share = game_mass_of(second) / (game_mass_of(first) + game_mass_of(second));
    // Both or neither: if one whose push is spent acted as a wall, a row could rattle for ever.
    double first_left = step->members[pair.first].push_left;
    double second_left = step->members[pair.second].push_left;
    if (length * share > first_left) length = first_left / share;
    if (length * (1 - share) > second_left) length = second_left / (1 - share);
    // What a wall keeps one from moving, the other must.
    CoreVec3 back = core_vec3_scale(away, -1);
    length -= shove(step, pair.first, back, length * share);
    length -= shove(step, pair.second, away, length);
    if (length > GAME_UNITS / 4096.0) shove(step, pair.first, back, length);
}

// Was it pushed back over most of the way that it walked?
static bool is_held_back(const GameMember *member) {
    if (!member->is_jostled) return false;
    double along = game_from_units(game_travel(member, 0)) * member->walk.x +
                   game_from_units(game_travel(member, 2)) * member->walk.z;
    return along * GAME_STEPS_PER_SECOND < core_vec3_dot(member->walk, member->walk) / 8;
}

bool game_crowd_step(GameCrowd *crowd, GameBodies bodies, GameTerrain *terrain, double gravity) {
    GameStep step = {crowd, bodies, .terrain = terrain, .gravity = gravity};
    if (!begin(&step)) return false;
    move_members(&step);
    game_terrain_age_edits(terrain);
    game_find_touches(&step);
    game_resolve_impacts(&step);
    const GameTouch *touches = crowd->touches.items;
    for (size_t at = 0; at < crowd->touch_count; at++) push_apart(&step, touches[at]);
    for (uint32_t id = 0; id < bodies.count; id++)
        if (is_held_back(&step.members[id])) bodies.at[id]->is_blocked = true;
    return !step.is_out_of_memory;
}

static void leave_cells(GameStep *step, uint32_t id) {
    GameBody *body = step->bodies.at[id];
    if (!body->is_ghost) game_find_obstacles(step, id, GAME_ESCAPE_REACH);
    GameSurroundings around = game_surroundings_of(step, id);
    game_body_escape(body, &step->members[id].box, &around);
}

bool game_crowd_catch_up(GameCrowd *crowd, GameBodies bodies, GameTerrain *terrain,
                         double gravity) {
    GameStep step = {crowd, bodies, .terrain = terrain, .gravity = gravity};
    if (game_crowd_has_shifts(crowd) && !begin(&step)) return false;
    for (uint32_t id = 0; id < bodies.count; id++) {
        GameBody *body = bodies.at[id];
        body->is_buried = false;
        if (body->is_static || !game_body_is_trapped(body, terrain)) continue;
        if (!step.members && !begin(&step)) return false;
        leave_cells(&step, id);
    }
    game_terrain_age_edits(terrain);
    return !step.is_out_of_memory;
}
