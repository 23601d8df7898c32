#include "game/physics/mover.h"

#include "game/physics/climb.h"
#include "game/physics/current.h"
#include "game/physics/escape.h"

#include <assert.h>
#include <stdlib.h>

static const double STEP_SECONDS = 1.0 / GAME_STEPS_PER_SECOND;
// The part of its speed that a body would lose in a second, at the present rate.
static const double GROUND_DRAG = 8, LIQUID_DRAG = 4;
static const double LEAST_SPEED = 1.0 / 1024; // Drag stops anything slower.
// A body that falls into liquid loses this part of its speed past PLUNGE_SPEED in each eighth of a
// cell, so two cells break a long fall, and three break any.
static const double PLUNGE_SPEED = 10, PLUNGE_LOSS = 0.16;

// One body's step in progress.
typedef struct {
    GameBody *body;
    GameExtent *box;
    const GameSurroundings *around;
    int64_t surface; // The top of the liquid that it is in, if any.
    int up;          // 1, or -1 if it falls upwards.
    bool was_grounded;
} Mover;

static double limit_speed(double speed) {
    return isnan(speed) ? 0 : core_clamp_real(speed, -GAME_MAX_SPEED, GAME_MAX_SPEED);
}

// How much of its height has liquid in it. Sets *surface to the top of that, if there is any.
static int64_t liquid_depth(GameTerrain *terrain, const GameExtent *box, int64_t *surface) {
    CoreBox cells = game_extent_cells(box);
    int64_t depth = 0;
    for (int32_t y = cells.low.y; y < cells.high.y; y++) {
        const int height = game_liquid_height(terrain, game_layer(cells, 1, y));
        const int64_t top = game_cell_units(y) + (int64_t)GAME_UNITS / CORE_FULL_HEIGHT * height;
        if (height == 0 || top < box->low[1]) continue;
        *surface = top;
        depth +=
            game_least(box->high[1], *surface) - game_greatest(box->low[1], game_cell_units(y));
    }
    return depth;
}

static void measure_liquid(Mover *mover) {
    const GameExtent *box = mover->box;
    mover->body->submerged = (double)liquid_depth(mover->around->terrain, box, &mover->surface) /
                             (double)(box->high[1] - box->low[1]);
}

// Applies gravity and drag, and gives the distance to travel.
static void accelerate(GameBody *body, double gravity, int64_t travel[3]) {
    double pull = gravity * body->gravity_scale * (1 - body->buoyancy * body->submerged);
    for (int axis = 0; axis < 3; axis++) {
        double before = limit_speed(body->velocity.at[axis]), after = before;
        double drag = LIQUID_DRAG * body->submerged;
        if (axis != 1 && body->is_grounded) drag += GROUND_DRAG;
        if (drag > 0) after = fabs(after) < LEAST_SPEED ? 0 : after * (1 - drag * STEP_SECONDS);
        if (axis == 1)
            after = core_clamp_real(after - limit_speed(pull * STEP_SECONDS),
                                    after < -GAME_TERMINAL_SPEED ? after : -GAME_TERMINAL_SPEED,
                                    after > GAME_TERMINAL_SPEED ? after : GAME_TERMINAL_SPEED);
        body->velocity.at[axis] = after;
        // The mean speed makes a jump exactly the parabola of the textbook.
        double speed = limit_speed((before + after) / 2 + limit_speed(body->walk.at[axis]));
        travel[axis] = game_to_units(speed * STEP_SECONDS);
    }
}

static bool is_supported(const Mover *mover) {
    GameExtent probe = *mover->box;
    return game_extent_sweep(&probe, mover->around, 1, -mover->up) == 0;
}

// Smooth ground dips into its cubes, while the shapes on it stay level with their tops.
static int64_t depth_in_cubes(const Mover *mover) {
    GameTerrain *terrain = mover->around->terrain;
    if (mover->up < 0 || !game_terrain_is_smooth(terrain)) return 0;
    const CoreCell under = game_cell_at(game_extent_position(mover->box));
    if (game_terrain_find(terrain, core_box_cube(under, 0), GAME_SOLID | GAME_SHAPED) != GAME_SOLID)
        return 0;
    return game_cell_units(under.y + 1) - mover->box->low[1];
}

// Goes on with a move that is blocked, if it can climb. Returns how far it then went.
static int64_t step_up(Mover *mover, int axis, int64_t distance, const GameContact *met) {
    GameBody *body = mover->body;
    GameClimb climb = {mover->box, mover->around, mover->up, .step = game_step_units(body)};
    const bool has_footing = body->submerged > 0 || body->is_grounded;
    const bool is_slope = met->kinds & GAME_MET_SLOPE;
    if (climb.step == 0 ? !has_footing || !is_slope
                        : !has_footing && !is_slope && !is_supported(mover))
        return 0;
    if (!has_footing && is_slope) climb.step = 0;
    if (climb.step > 0 && mover->up > 0 && body->submerged > 0 && body->submerged < 1)
        climb.step += game_greatest(mover->surface - mover->box->low[1], 0);
    else if (climb.step > 0 && met->kinds & GAME_MET_SHAPE)
        climb.step += depth_in_cubes(mover);
    const int64_t moved = game_extent_climb(&climb, axis, distance, *met);
    body->step_rise += game_from_units(climb.lifted);
    return moved;
}

// Returns how much of the distance is left.
static int64_t move_level(Mover *mover, int axis, int64_t distance) {
    if (distance == 0) return 0;
    GameContact met;
    distance -= game_extent_sweep_to(mover->box, mover->around, axis, distance, &met);
    if (distance != 0) distance -= step_up(mover, axis, distance, &met);
    if (distance == 0) return 0;
    mover->body->is_blocked = true;
    double *speed = &mover->body->velocity.at[axis];
    if ((*speed > 0) == (distance > 0)) *speed = 0;
    return distance;
}

// By how far its leading face went through liquid, in the move that it has just made.
static void plunge(Mover *mover, int64_t moved) {
    GameBody *body = mover->body;
    double excess = -mover->up * body->velocity.y - PLUNGE_SPEED;
    if (excess <= 0 || body->gravity_scale == 0) return;
    GameExtent way = *mover->box;
    way.low[1] = moved < 0 ? way.low[1] : way.high[1] - moved;
    way.high[1] = way.low[1] + llabs(moved);
    double wet = game_from_units(liquid_depth(mover->around->terrain, &way, &(int64_t){0}));
    if (wet == 0) return;
    double kept = 1 - PLUNGE_LOSS * wet;
    for (int doubling = 0; doubling < 3; doubling++) kept *= kept;
    body->velocity.y = -mover->up * (PLUNGE_SPEED + excess * kept);
}

// `start` is where it was before it went level.
static void move_upright(Mover *mover, int64_t distance, const GameExtent *start) {
    if (distance == 0) return;
    GameBody *body = mover->body;
    int64_t moved = game_extent_sweep(mover->box, mover->around, 1, distance);
    plunge(mover, moved);
    bool is_stopped =
        moved != distance || (body->is_grounded && distance * mover->up < 0 &&
                              game_terrain_has_relief(mover->around->terrain) &&
                              game_extent_keep_to_slope(
                                  &(GameClimb){mover->box, mover->around, .up = mover->up}, start));
    body->is_grounded = is_stopped && distance * mover->up < 0;
    if (!is_stopped || body->velocity.y == 0 || (body->velocity.y > 0) != (distance > 0)) return;
    if (body->is_grounded && !mover->was_grounded) body->landing_speed = fabs(body->velocity.y);
    body->velocity.y = 0;
}

// Goes in parts of at most a cell, an axis at a time, so that the path keeps close to the line.
static void move(Mover *mover, int64_t travel[3]) {
    GameBody *body = mover->body;
    bool is_level = travel[1] == 0;
    int64_t longest =
        game_greatest(llabs(travel[0]), game_greatest(llabs(travel[1]), llabs(travel[2])));
    for (int32_t parts = game_ceiling_cell(longest); parts > 0; parts--) {
        int64_t part[3];
        for (int axis = 0; axis < 3; axis++) {
            part[axis] = parts == 1 ? travel[axis] : travel[axis] / parts;
            travel[axis] -= part[axis];
        }
        const GameExtent start = *mover->box;
        int64_t left_x = move_level(mover, 0, part[0]), left_z = move_level(mover, 2, part[2]);
        if (left_x || left_z)
            game_extent_slide(mover->box, mover->around,
                              core_vec3(game_from_units(left_x), 0, game_from_units(left_z)));
        move_upright(mover, part[1], &start);
    }
    if (is_level) body->is_grounded = is_supported(mover);
}

static uint64_t name_search(const GameExtent *box, uint64_t edit_count) {
    uint64_t hash = core_mix64(edit_count + 1);
    for (int axis = 0; axis < 3; axis++)
        hash = core_mix64(hash + (uint64_t)box->low[axis]) ^ (uint64_t)box->high[axis];
    return hash;
}

void game_body_escape(GameBody *body, GameExtent *box, const GameSurroundings *around) {
    GameTerrain *terrain = around->terrain;
    body->velocity = core_vec3(0, 0, 0);
    bool is_known = body->vain_search == name_search(box, game_terrain_aged_edits(terrain)) &&
                    !game_terrain_was_edited(terrain, game_extent_escape_cells(box));
    body->is_buried = is_known || !game_extent_leave_cells(box, around);
    body->vain_search = body->is_buried ? name_search(box, game_terrain_edit_count(terrain)) : 0;
    body->position = game_extent_position(box);
}

void game_body_move(GameBody *body, GameExtent *box, GameExtent *from, unsigned found,
                    const GameSurroundings *around, double gravity) {
    body->is_blocked = body->is_buried = false;
    body->submerged = body->step_rise = body->landing_speed = 0;
    if (!body->is_static) {
        assert(!body->is_turned);
        Mover mover = {body, box, around, .up = gravity * body->gravity_scale < 0 ? -1 : 1,
                       .was_grounded = body->is_grounded};
        if (found & GAME_SOLID) game_body_escape(body, box, around);
        if (!body->is_buried && around->obstacle_count) game_extent_leave_obstacles(box, around);
        if (found) measure_liquid(&mover);
        *from = *box;
        if (!body->is_buried) {
            int64_t travel[3];
            accelerate(body, gravity, travel);
            move(&mover, travel);
        }
        body->position = game_extent_position(box);
    }
    body->walk = core_vec3(0, 0, 0);
}

double game_body_reach(const GameBody *body, double gravity) {
    double speed = fabs(
        limit_speed(gravity * body->gravity_scale * (1 + fabs(body->buoyancy)) * STEP_SECONDS));
    for (int axis = 0; axis < 3; axis++)
        speed +=
            fabs(limit_speed(body->velocity.at[axis])) + fabs(limit_speed(body->walk.at[axis]));
    // It may step up on both axes in each part of the move, and first climb out of liquid.
    double step = core_clamp_real(body->step_height, 1, GAME_MAX_STEP_HEIGHT);
    double climb = 2 * step + core_clamp_real(body->size.y, 0, GAME_MAX_BODY_SIZE);
    return 3 * step * speed * STEP_SECONDS + climb;
}
