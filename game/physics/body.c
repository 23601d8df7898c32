#include "game/physics/extent.h"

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

GameBody game_body_make(CoreVec3 position, CoreVec3 size) {
    return (GameBody){.position = position,
                      .size = size,
                      .gravity_scale = 1,
                      .buoyancy = 1.4, // Floats with its head out.
                      .mass = size.x * size.y * size.z,
                      .can_step = true};
}

CoreBox game_body_cells(const GameBody *body) {
    GameExtent box = game_extent_of(body);
    return game_extent_cells(&box);
}

static double limit_speed(double speed) {
    return isnan(speed) ? 0 : core_clamp_real(speed, -GAME_MAX_SPEED, GAME_MAX_SPEED);
}

// How much of its height has liquid in it. Sets *surface to the top of that, if there is any.
static int64_t liquid_depth(GameTerrain *terrain, const GameExtent *box, int64_t *surface) {
    CoreBox cells = game_extent_cells(box);
    int64_t depth = 0;
    for (int32_t y = cells.low.y; y < cells.high.y; y++) {
        if (!game_terrain_find(terrain, game_layer(cells, 1, y), GAME_LIQUID)) continue;
        *surface = game_cell_units(y + 1);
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

// Tries the rest of a blocked move from each height that the body can climb to, lowest first.
// Returns how far it then went.
static int64_t step_up(Mover *mover, int axis, int64_t distance) {
    GameBody *body = mover->body;
    if (!body->can_step || (body->submerged == 0 && !body->is_grounded && !is_supported(mover)))
        return 0;
    const int up = mover->up;
    const int64_t feet = game_foot(mover->box, up);
    bool is_at_surface = up > 0 && body->submerged > 0 && body->submerged < 1;
    int64_t highest = GAME_UNITS + (is_at_surface ? game_greatest(feet, mover->surface) : feet);
    for (GameExtent raised = *mover->box; game_foot(&raised, up) < highest;) {
        int64_t height = game_foot(&raised, up);
        int64_t next = game_least(game_cell_units(game_floor_cell(height) + 1), highest);
        if (game_extent_sweep(&raised, mover->around, 1, up * (next - height)) == 0) break;
        int64_t moved = game_extent_sweep(&raised, mover->around, axis, distance);
        if (moved == 0) continue;
        game_extent_sweep(&raised, mover->around, 1, up * (feet - game_foot(&raised, up)));
        body->step_rise += game_from_units(raised.low[1] - mover->box->low[1]);
        *mover->box = raised;
        return moved;
    }
    return 0;
}

static void move_level(Mover *mover, int axis, int64_t distance) {
    if (distance == 0) return;
    distance -= game_extent_sweep(mover->box, mover->around, axis, distance);
    if (distance == 0 || step_up(mover, axis, distance) == distance) return;
    mover->body->is_blocked = true;
    double *speed = &mover->body->velocity.at[axis];
    if ((*speed > 0) == (distance > 0)) *speed = 0;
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

static void move_upright(Mover *mover, int64_t distance) {
    if (distance == 0) return;
    GameBody *body = mover->body;
    int64_t moved = game_extent_sweep(mover->box, mover->around, 1, distance);
    plunge(mover, moved);
    bool is_stopped = moved != distance;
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
        move_level(mover, 0, part[0]);
        move_level(mover, 2, part[2]);
        move_upright(mover, part[1]);
    }
    if (is_level) body->is_grounded = is_supported(mover);
}

static uint64_t name_search(const GameExtent *box, uint64_t edit_count) {
    uint64_t hash = core_mix64(edit_count + 1);
    for (int axis = 0; axis < 3; axis++)
        hash = core_mix64(hash + (uint64_t)box->low[axis]) ^ (uint64_t)box->high[axis];
    return hash;
}

static void leave_cells(GameBody *body, GameExtent *box, GameTerrain *terrain) {
    body->velocity = core_vec3(0, 0, 0);
    bool is_known = body->vain_search == name_search(box, game_terrain_aged_edits(terrain)) &&
                    !game_terrain_was_edited(terrain, game_extent_escape_cells(box));
    body->is_buried = is_known || !game_extent_leave_cells(box, terrain);
    body->vain_search = body->is_buried ? name_search(box, game_terrain_edit_count(terrain)) : 0;
}

void game_body_leave_cells(GameBody *body, GameTerrain *terrain) {
    GameExtent box = game_extent_of(body);
    body->is_buried = false;
    if (body->is_static || !game_terrain_find(terrain, game_extent_cells(&box), GAME_SOLID)) return;
    leave_cells(body, &box, terrain);
    body->position = game_extent_position(&box);
}

void game_body_move(GameBody *body, GameExtent *box, GameExtent *from,
                    const GameSurroundings *around, double gravity) {
    body->is_blocked = body->is_buried = false;
    body->submerged = body->step_rise = body->landing_speed = 0;
    if (!body->is_static) {
        Mover mover = {body, box, around, .up = gravity * body->gravity_scale < 0 ? -1 : 1,
                       .was_grounded = body->is_grounded};
        unsigned found =
            game_terrain_find(around->terrain, game_extent_cells(box), GAME_SOLID | GAME_LIQUID);
        if (found & GAME_SOLID) leave_cells(body, box, around->terrain);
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
    double climb = 2 + core_clamp_real(body->size.y, 0, GAME_MAX_BODY_SIZE);
    return 3 * speed * STEP_SECONDS + climb;
}

void game_body_step(GameBody *body, GameTerrain *terrain, double gravity) {
    GameExtent box = game_extent_of(body), from;
    game_body_move(body, &box, &from, &(GameSurroundings){.terrain = terrain}, gravity);
}

double game_body_gap(const GameBody *a, const GameBody *b) {
    CoreVec3 gap = core_vec3_subtract(b->position, a->position);
    gap.y += (b->size.y - a->size.y) / 2;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = fmax(fabs(gap.at[axis]) - (a->size.at[axis] + b->size.at[axis]) / 2, 0);
    return core_vec3_length(gap);
}
