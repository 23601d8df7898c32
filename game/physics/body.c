#include "game/physics/body.h"

#include "game/physics/mover.h"

#include <assert.h>

GameBody game_body_make(CoreVec3 position, CoreVec3 size) {
    return (GameBody){.position = position,
                      .size = size,
                      .gravity_scale = 1,
                      .buoyancy = 1.4, // Floats with its head out.
                      .mass = size.x * size.y * size.z,
                      .step_height = 1};
}

CoreBox game_body_cells(const GameBody *body) {
    GameExtent box = game_extent_of(body);
    return game_extent_cells(&box);
}

bool game_body_reaches(const GameBody *body, CoreBox cells) {
    GameObstacle obstacle = game_obstacle_of(body, game_extent_of(body));
    GameExtent box = game_extent_of_cells(cells);
    return game_obstacle_overlaps(&obstacle, &box);
}

bool game_body_is_trapped(const GameBody *body, GameTerrain *terrain) {
    const GameExtent box = game_extent_of(body);
    return game_matter_in(terrain, &box) & GAME_SOLID;
}

void game_body_turn(GameBody *body, double yaw, CoreVec3 pivot) {
    assert(body->is_static || yaw == 0);
    if (yaw == body->turn.yaw) return;
    CoreVec3 swing = core_vec3_subtract(pivot, core_vec3_turn(pivot, yaw));
    body->is_turned = yaw != 0;
    body->turn = (GameTurn){yaw, core_cos_degrees(yaw), core_sin_degrees(yaw),
                            game_from_units(game_to_units(swing.x)),
                            game_from_units(game_to_units(swing.z))};
    if (!body->is_turned) body->turn = (GameTurn){0};
}

void game_body_step(GameBody *body, GameTerrain *terrain, double gravity) {
    GameExtent box = game_extent_of(body), from;
    game_body_move(body, &box, &from, body->is_static ? 0 : game_matter_in(terrain, &box),
                   &(GameSurroundings){.terrain = terrain}, gravity);
}

double game_body_gap(const GameBody *a, const GameBody *b) {
    if (a->is_turned || b->is_turned) {
        GameBlock first = game_block_of(a), second = game_block_of(b);
        return game_blocks_gap(&first, &second);
    }
    CoreVec3 gap = core_vec3_subtract(b->position, a->position);
    gap.y += (b->size.y - a->size.y) / 2;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = fmax(fabs(gap.at[axis]) - (a->size.at[axis] + b->size.at[axis]) / 2, 0);
    return core_vec3_length(gap);
}
