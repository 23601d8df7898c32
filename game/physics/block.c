#include "game/physics/block.h"

GameBlock game_block_of(const GameBody *body) {
    GameBlock block = {body->position, core_vec3_scale(body->size, 0.5), 1, 0};
    block.centre.y += block.half.y;
    if (!body->is_turned) return block;
    block.centre.x += body->turn.swing_x;
    block.centre.z += body->turn.swing_z;
    block.cosine = body->turn.cosine;
    block.sine = body->turn.sine;
    return block;
}

double game_block_reach(const GameBlock *block, CoreVec3 direction) {
    CoreVec3 own = game_block_to_own(block, direction);
    return fabs(own.x) * block->half.x + fabs(own.y) * block->half.y + fabs(own.z) * block->half.z;
}

// Two upright boxes overlap unless they are apart along the normal of one of their faces.
bool game_blocks_cross(const GameBlock *standing, const GameBlock *moving, CoreVec3 way,
                       double margin, GameCrossing *crossing) {
    const CoreVec3 right = core_vec3(1, 0, 0), back = core_vec3(0, 0, 1);
    const CoreVec3 normals[] = {core_vec3(0, 1, 0), game_block_to_world(standing, right),
                                game_block_to_world(standing, back),
                                game_block_to_world(moving, right),
                                game_block_to_world(moving, back)};
    const CoreVec3 offset = core_vec3_subtract(moving->centre, standing->centre);
    *crossing = (GameCrossing){.enters = -INFINITY, .leaves = INFINITY};
    for (int i = 0; i < 5; i++) {
        CoreVec3 normal = normals[i];
        double reach =
            game_block_reach(standing, normal) + game_block_reach(moving, normal) + margin;
        double apart = core_vec3_dot(offset, normal), rate = core_vec3_dot(way, normal);
        if (rate == 0) {
            if (fabs(apart) >= reach) return false;
            continue;
        }
        double side = rate > 0 ? -1 : 1, enters = (side * reach - apart) / rate;
        crossing->leaves = fmin(crossing->leaves, (-side * reach - apart) / rate);
        if (enters > crossing->enters)
            *crossing =
                (GameCrossing){enters, crossing->leaves, core_vec3_scale(normal, side), i < 3};
    }
    return crossing->enters < crossing->leaves;
}

bool game_blocks_overlap(const GameBlock *a, const GameBlock *b, double margin) {
    return game_blocks_cross(a, b, core_vec3(0, 0, 0), margin, &(GameCrossing){0});
}

// Seen from above.
static double gap_to_corners(const GameBlock *block, const GameBlock *other) {
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        CoreVec3 corner = core_vec3(i & 1 ? other->half.x : -other->half.x, 0,
                                    i & 2 ? other->half.z : -other->half.z);
        CoreVec3 own =
            game_block_to_own(block, core_vec3_add(core_vec3_subtract(other->centre, block->centre),
                                                   game_block_to_world(other, corner)));
        CoreVec3 outside = core_vec3(fmax(fabs(own.x) - block->half.x, 0), 0,
                                     fmax(fabs(own.z) - block->half.z, 0));
        least = core_min_real(core_vec3_length(outside), least); // fmin crashes GCC 12 for arm64.
    }
    return least;
}

double game_blocks_gap(const GameBlock *a, const GameBlock *b) {
    GameBlock level = *b;
    level.centre.y = a->centre.y;
    double across =
        game_blocks_overlap(a, &level, 0) ? 0 : fmin(gap_to_corners(a, b), gap_to_corners(b, a));
    double up = fmax(fabs(b->centre.y - a->centre.y) - a->half.y - b->half.y, 0);
    return sqrt(across * across + up * up);
}
