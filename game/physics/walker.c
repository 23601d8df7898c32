#include "game/physics/walker.h"

#include "game/physics/extent.h"

enum { GROUND_SEARCH = 32 }; // How far a start or a goal is moved to find the ground.

CoreCell game_walker_size(const GameBody *body) {
    GameExtent box = game_extent_of(body);
    CoreCell size;
    for (int axis = 0; axis < 3; axis++)
        size.at[axis] = game_ceiling_cell(box.high[axis] - box.low[axis]);
    return size;
}

CoreVec3 game_path_position(const GameBody *walker, CoreCell place) {
    CoreCell size = game_walker_size(walker);
    return core_vec3(place.x + size.x / 2.0, place.y, place.z + size.z / 2.0);
}

static CoreCell nearest_place(CoreCell size, CoreVec3 position) {
    CoreCell cell = game_cell_at(position);
    // Whole numbers apart from the fraction, so that no sum is rounded.
    for (int axis = 0; axis < 3; axis += 2) {
        bool is_past_middle = position.at[axis] - cell.at[axis] >= 0.5;
        cell.at[axis] -= (size.at[axis] - is_past_middle) / 2;
    }
    return cell;
}

void game_walker_init(GameWalker *walker, const GameJourney *journey) {
    const GameBody *body = journey->walker;
    walker->terrain = journey->terrain;
    walker->size = game_walker_size(body);
    walker->can_step = body->can_step;
    walker->floats = body->buoyancy > 1;
    walker->obstacle_count = 0;
    walker->passages = journey->passages;
    if (body->is_ghost) return;
    const GameExtent own = game_extent_of(body);
    int64_t gaps[GAME_MAX_ROUTE_OBSTACLES]; // In rising order.
    for (uint32_t id = 0; id < journey->bodies.count; id++) {
        const GameBody *other = journey->bodies.at[id];
        if (!other->is_static || other->is_ghost || other == body) continue;
        GameExtent box = game_extent_of(other);
        int64_t gap = -game_extent_overlap(&own, &box);
        if (walker->obstacle_count < GAME_MAX_ROUTE_OBSTACLES)
            walker->obstacle_count++;
        else if (gap >= gaps[GAME_MAX_ROUTE_OBSTACLES - 1])
            continue;
        int at = walker->obstacle_count - 1;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            walker->obstacles[at] = walker->obstacles[at - 1];
            walker->aslant[at] = walker->aslant[at - 1];
        }
        gaps[at] = gap;
        walker->obstacles[at] = game_extent_cells(&box);
        walker->aslant[at] = game_body_is_aslant(other) ? other : NULL;
    }
}

GameDestination game_destination_of(const GameJourney *journey) {
    CoreCell size = game_walker_size(journey->walker);
    GameDestination goal = {.place = nearest_place(size, journey->goal),
                            .reach = core_clamp_real(journey->reach, 0, GAME_MAX_PATH_PLACES)};
    // On a slope, a wide walker stands above the ground under its centre.
    goal.height_tolerance = core_max((int32_t)goal.reach, 1) + core_max(size.x, size.z) / 2;
    CoreBox column = core_box_cube(game_cell_at(journey->goal), 0);
    unsigned ground = journey->walker->buoyancy > 1 ? GAME_SOLID | GAME_LIQUID : GAME_SOLID;
    int32_t above = goal.place.y + 1;
    for (int32_t y = above; y >= above - GROUND_SEARCH; y--) {
        unsigned found = game_terrain_find(journey->terrain, game_layer(column, 1, y), ground);
        if (!found) continue;
        // A ceiling is no ground, and a goal deep in rock or water could mean any height.
        if (y == above) {
            if (game_terrain_find(journey->terrain, column, ground)) break;
            continue;
        }
        goal.place.y = found & GAME_SOLID ? y + 1 : y;
        goal.has_height = true;
        break;
    }
    return goal;
}

static CoreBox cells_at(const GameWalker *walker, CoreCell place) {
    CoreCell size = walker->size;
    return (CoreBox){place, core_cell_add(place, size)};
}

// Is there a solid cell outside these passages? Cuts the box round the first that it meets.
static bool is_walled(GameTerrain *terrain, CoreBox cells, GamePassages passages) {
    if (core_box_is_empty(cells) || !game_terrain_find(terrain, cells, GAME_SOLID)) return false;
    for (; passages.count > 0; passages.at++, passages.count--) {
        CoreBox open = core_box_intersect(cells, *passages.at);
        if (core_box_is_empty(open)) continue;
        GamePassages rest = {passages.at + 1, passages.count - 1};
        for (int axis = 0; axis < 3; axis++) {
            CoreBox before = cells, after = cells;
            before.high.at[axis] = cells.low.at[axis] = open.low.at[axis];
            after.low.at[axis] = cells.high.at[axis] = open.high.at[axis];
            if (is_walled(terrain, before, rest) || is_walled(terrain, after, rest)) return true;
        }
        return false;
    }
    return true;
}

static bool is_clear(const GameWalker *walker, CoreBox cells, GamePassages passages) {
    if (!core_box_equal(core_box_intersect(cells, core_box_world()), cells)) return false;
    if (is_walled(walker->terrain, cells, passages)) return false;
    for (int at = 0; at < walker->obstacle_count; at++)
        if (core_box_overlaps(cells, walker->obstacles[at]) &&
            (!walker->aslant[at] || game_body_reaches(walker->aslant[at], cells)))
            return false;
    return true;
}

static bool has_room(const GameWalker *walker, CoreCell place) {
    return is_clear(walker, cells_at(walker, place), walker->passages);
}

bool game_walker_is_wet(const GameWalker *walker, CoreCell place) {
    return game_terrain_find(walker->terrain, game_layer(cells_at(walker, place), 1, place.y),
                             GAME_LIQUID);
}

static bool is_afloat(const GameWalker *walker, CoreCell place) {
    return walker->floats && game_walker_is_wet(walker, place);
}

static bool is_held_up(const GameWalker *walker, CoreCell place) {
    return !is_clear(walker, game_layer(cells_at(walker, place), 1, place.y - 1),
                     (GamePassages){0}) ||
           is_afloat(walker, place);
}

bool game_walker_can_stand(const GameWalker *walker, CoreCell place) {
    return has_room(walker, place) && is_held_up(walker, place);
}

// From a place with room.
static bool drop(const GameWalker *walker, CoreCell *place, int furthest) {
    for (int fallen = 0; fallen <= furthest; fallen++, place->y--)
        if (is_held_up(walker, *place)) return true;
    return false;
}

bool game_walker_move(const GameWalker *walker, CoreCell *place, int32_t x, int32_t z) {
    for (CoreCell from = *place;;) {
        CoreCell to = core_cell(from.x + x, from.y, from.z + z);
        if (has_room(walker, to)) {
            if (!drop(walker, &to, GAME_MAX_DROP)) return false;
            *place = to;
            return true;
        }
        // A swimmer climbs to one cell above the surface.
        int32_t rise = ++from.y - place->y;
        if (!walker->can_step || rise > 2 || (rise == 2 && !is_afloat(walker, *place)) ||
            !has_room(walker, from))
            return false;
    }
}

static void rise_to_surface(const GameWalker *walker, CoreCell *place) {
    for (int risen = 0; risen < GROUND_SEARCH; risen++, place->y++) {
        CoreCell above = core_cell(place->x, place->y + 1, place->z);
        if (!is_afloat(walker, above) || !has_room(walker, above)) return;
    }
}

// The nearest place may hang over an edge or lie in an obstacle, so those round it are tried too.
bool game_walker_locate(const GameWalker *walker, const GameBody *body, CoreCell *place) {
    GameExtent box = game_extent_of(body);
    CoreVec3 position = game_extent_position(&box);
    CoreCell nearest = nearest_place(walker->size, position);
    double least = INFINITY;
    for (int index = 0; index < 18; index++) {
        // The second nine are for a body on an obstacle whose top is between two layers.
        int32_t y = index < 9 ? nearest.y : game_ceiling_cell(box.low[1]);
        CoreCell start = core_cell(nearest.x + index % 3 - 1, y, nearest.z + index / 3 % 3 - 1);
        if (index == 9 && y == nearest.y) break;
        if (!has_room(walker, start) || !drop(walker, &start, GROUND_SEARCH)) continue;
        CoreVec3 offset = core_vec3_subtract(game_path_position(body, start), position);
        if (!body->is_grounded) offset.y = 0;
        double squared = core_vec3_dot(offset, offset);
        if (squared >= least) continue;
        least = squared;
        *place = start;
    }
    if (least == INFINITY) return false;
    rise_to_surface(walker, place);
    return true;
}
