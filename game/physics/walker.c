#include "game/physics/walker.h"

#include "game/physics/climb.h"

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
    walker->box = game_extent_of(body);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t spare = game_cell_units(walker->size.at[axis]) -
                              (walker->box.high[axis] - walker->box.low[axis]);
        game_extent_shift(&walker->box, axis, (axis == 1 ? 0 : spare / 2) - walker->box.low[axis]);
    }
    // A step of one cube is then a slope.
    const bool is_smooth = game_terrain_is_smooth(journey->terrain);
    walker->own_step = game_step_units(body);
    walker->step = game_greatest(walker->own_step, is_smooth ? GAME_UNITS : 0);
    walker->has_relief = game_terrain_has_relief(journey->terrain);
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

// From a place with room.
static bool drop(const GameWalker *walker, CoreCell *place, int furthest) {
    for (int fallen = 0; fallen <= furthest; fallen++, place->y--)
        if (is_held_up(walker, *place)) return true;
    return false;
}

static bool move_among_cubes(const GameWalker *walker, CoreCell *place, int32_t x, int32_t z) {
    const int32_t step = game_floor_cell(walker->step);
    for (CoreCell from = *place;;) {
        CoreCell to = core_cell(from.x + x, from.y, from.z + z);
        if (has_room(walker, to)) {
            if (!drop(walker, &to, GAME_MAX_DROP)) return false;
            *place = to;
            return true;
        }
        // A swimmer climbs from the surface.
        int32_t rise = ++from.y - place->y;
        if (walker->step == 0 || rise > step + 1 || (rise > step && !is_afloat(walker, *place)) ||
            !has_room(walker, from))
            return false;
    }
}

// Among shapes, a move is tried out with the walker's own box.
typedef struct {
    GameExtent box;
    GameSurroundings around;
    GameObstacle obstacles[GAME_MAX_ROUTE_OBSTACLES];
} Trial;

static GameExtent box_at(const GameWalker *walker, GameStance stance) {
    GameExtent box = walker->box;
    for (int axis = 0; axis < 3; axis++)
        game_extent_shift(&box, axis, game_cell_units(stance.place.at[axis]));
    game_extent_shift(&box, 1, stance.lift);
    return box;
}

// All that a move between two places at one height may meet.
static CoreBox cells_on_way(const GameWalker *walker, CoreCell from, CoreCell to, int furthest) {
    CoreBox cells = core_box_join(cells_at(walker, from), cells_at(walker, to));
    cells.low.y -= furthest + 1;
    cells.high.y += game_ceiling_cell(walker->step) + 2;
    return cells;
}

static bool has_shapes(const GameWalker *walker, CoreBox cells) {
    return walker->has_relief && game_terrain_find(walker->terrain, cells, GAME_SHAPED);
}

static void begin_trial(Trial *trial, const GameWalker *walker, GameExtent box, CoreBox cells) {
    trial->box = box;
    trial->around = (GameSurroundings){walker->terrain, trial->obstacles, 0, &walker->passages};
    for (int at = 0; at < walker->obstacle_count; at++)
        if (core_box_overlaps(cells, walker->obstacles[at]))
            trial->obstacles[trial->around.obstacle_count++] =
                (GameObstacle){game_extent_of_cells(walker->obstacles[at]), walker->aslant[at]};
}

static bool is_in_obstacle(const Trial *trial, const GameExtent *box) {
    for (size_t at = 0; at < trial->around.obstacle_count; at++)
        if (game_obstacle_overlaps(&trial->obstacles[at], box)) return true;
    return false;
}

// Shapes keep their edges on smooth ground.
static int64_t step_towards(const GameWalker *walker, const Trial *trial, CoreCell place) {
    if (walker->step == walker->own_step) return walker->step;
    CoreBox ahead = cells_at(walker, place);
    ahead.low.y = game_floor_cell(trial->box.low[1] + walker->own_step);
    ahead.high.y = game_ceiling_cell(trial->box.low[1] + walker->step);
    return has_shapes(walker, ahead) ? walker->own_step : walker->step;
}

// Walks until it is over the place, and then falls no more than so many cells.
static bool try_walk(const GameWalker *walker, Trial *trial, GameStance *stance, int furthest) {
    const GameExtent goal = box_at(walker, *stance);
    GameClimb climb = {&trial->box, &trial->around, .up = 1,
                       .step = step_towards(walker, trial, stance->place)};
    if (climb.step > 0 && walker->floats &&
        game_terrain_find(walker->terrain,
                          game_layer(game_extent_cells(&trial->box), 1, stance->place.y),
                          GAME_LIQUID))
        climb.step += game_cell_units(stance->place.y + 1) - trial->box.low[1];
    for (int axis = 0; axis < 3; axis += 2) {
        const int64_t distance = goal.low[axis] - trial->box.low[axis];
        if (distance && game_extent_stride(&climb, axis, distance) != distance) return false;
    }
    if (is_in_obstacle(trial, &trial->box)) return false;
    const int64_t top = trial->box.low[1], depth = game_cell_units(furthest) + 1;
    const bool has_landed = game_extent_sweep(&trial->box, &trial->around, 1, -depth) > -depth;
    const int64_t feet = trial->box.low[1] + !has_landed;
    for (int32_t y = game_floor_cell(top); game_cell_units(y) >= feet; y--) {
        *stance = (GameStance){core_cell(stance->place.x, y, stance->place.z), 0};
        if (is_afloat(walker, stance->place)) return true;
    }
    stance->place.y = game_floor_cell(feet);
    stance->lift = (int32_t)(feet - game_cell_units(stance->place.y));
    return has_landed;
}

bool game_walker_move(const GameWalker *walker, GameStance *stance, int32_t x, int32_t z) {
    GameStance to = {core_cell_add(stance->place, core_cell(x, 0, z)), 0};
    if (!walker->has_relief) return move_among_cubes(walker, &stance->place, x, z);
    const CoreBox cells = cells_on_way(walker, stance->place, to.place, GAME_MAX_DROP);
    if (stance->lift == 0 && !has_shapes(walker, cells))
        return move_among_cubes(walker, &stance->place, x, z);
    Trial trial;
    begin_trial(&trial, walker, box_at(walker, *stance), cells);
    if (!try_walk(walker, &trial, &to, GAME_MAX_DROP)) return false;
    *stance = to;
    return true;
}

bool game_walker_cuts_corner(const GameWalker *walker, GameStance from, int32_t x, int32_t z) {
    const GameStance to = {core_cell_add(from.place, core_cell(x, 0, z)), from.lift};
    const CoreBox cells = cells_on_way(walker, from.place, to.place, 0);
    if (!has_shapes(walker, cells))
        return from.lift == 0 && has_room(walker, to.place) && is_held_up(walker, to.place);
    Trial trial;
    begin_trial(&trial, walker, box_at(walker, to), cells);
    const GameExtent start = box_at(walker, from), both = game_extent_union(&start, &trial.box);
    return core_box_contains(core_box_world(), to.place) && !is_in_obstacle(&trial, &both) &&
           !game_relief_traps(walker->terrain, &both, &walker->passages) &&
           (game_extent_sweep(&trial.box, &trial.around, 1, -1) == 0 ||
            is_afloat(walker, to.place));
}

static void rise_to_surface(const GameWalker *walker, CoreCell *place) {
    for (int risen = 0; risen < GROUND_SEARCH; risen++, place->y++) {
        CoreCell above = core_cell(place->x, place->y + 1, place->z);
        if (!is_afloat(walker, above) || !has_room(walker, above)) return;
    }
}

// Takes *stance to where the body would stand if it were over that place.
static bool come_to_rest(const GameWalker *walker, GameExtent body, GameStance *stance) {
    const CoreBox cells =
        core_box_grow(cells_on_way(walker, stance->place, stance->place, GROUND_SEARCH), 2);
    if (!has_shapes(walker, cells))
        return has_room(walker, stance->place) && drop(walker, &stance->place, GROUND_SEARCH);
    // On smooth ground its feet may be in a cube.
    if (game_relief_traps(walker->terrain, &body, &walker->passages))
        game_extent_shift(&body, 1,
                          game_cell_units(game_floor_cell(body.low[1]) + 1) - body.low[1]);
    Trial trial;
    begin_trial(&trial, walker, body, cells);
    if (is_in_obstacle(&trial, &body) && game_cell_units(stance->place.y) > body.low[1])
        game_extent_shift(&trial.box, 1, game_cell_units(stance->place.y) - body.low[1]);
    return try_walk(walker, &trial, stance, GROUND_SEARCH) &&
           !game_relief_traps(walker->terrain, &trial.box, &walker->passages);
}

// The nearest place may hang over an edge or lie in an obstacle, so those round it are tried too.
bool game_walker_locate(const GameWalker *walker, const GameBody *body, GameStance *stance) {
    GameExtent box = game_extent_of(body);
    CoreVec3 position = game_extent_position(&box);
    CoreCell nearest = nearest_place(walker->size, position);
    double least = INFINITY;
    for (int index = 0; index < 18; index++) {
        // The second nine are for a body on an obstacle whose top is between two layers.
        int32_t y = index < 9 ? nearest.y : game_ceiling_cell(box.low[1]);
        GameStance start = {core_cell(nearest.x + index % 3 - 1, y, nearest.z + index / 3 % 3 - 1),
                            0};
        if (index == 9 && y == nearest.y) break;
        if (!come_to_rest(walker, box, &start)) continue;
        CoreVec3 offset = core_vec3_subtract(game_path_position(body, start.place), position);
        offset.y = body->is_grounded ? offset.y + game_from_units(start.lift) : 0;
        double squared = core_vec3_dot(offset, offset);
        if (squared >= least) continue;
        least = squared;
        *stance = start;
    }
    if (least == INFINITY) return false;
    const int32_t bed = stance->place.y;
    rise_to_surface(walker, &stance->place);
    if (stance->place.y != bed) stance->lift = 0;
    return true;
}
