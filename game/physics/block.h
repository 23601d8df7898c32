// Upright boxes at any yaw. All is worked out from the offset between two, so it is the same
// wherever they are.
#ifndef GAME_PHYSICS_BLOCK_H
#define GAME_PHYSICS_BLOCK_H
#include "game/physics/types.h"

typedef struct {
    CoreVec3 centre, half; // Half its size, before it is turned.
    double cosine, sine;   // Of its yaw.
} GameBlock;

// Neither unturned nor at a quarter turn, so that it does not fill the box round it.
static inline bool game_body_is_aslant(const GameBody *body) {
    return body->is_turned && body->turn.cosine != 0 && body->turn.sine != 0;
}

// A direction along the block's own axes, in the world's; and the reverse.
static inline CoreVec3 game_block_to_world(const GameBlock *block, CoreVec3 v) {
    return core_vec3(v.x * block->cosine - v.z * block->sine, v.y,
                     v.x * block->sine + v.z * block->cosine);
}
static inline CoreVec3 game_block_to_own(const GameBlock *block, CoreVec3 v) {
    return core_vec3(v.x * block->cosine + v.z * block->sine, v.y,
                     v.z * block->cosine - v.x * block->sine);
}

GameBlock game_block_of(const GameBody *body);
double game_block_reach(const GameBlock *block, CoreVec3 direction); // From its centre.

// While one block moves by any multiple of a way, the multiples between which it overlaps another.
// They are infinite if the way is zero.
typedef struct {
    double enters, leaves;
    CoreVec3 normal; // From the one that stands to the one that moves, as they meet.
    bool is_by_face; // The normal is that of a face of the one that stands.
} GameCrossing;

// The one that stands counts as larger by `margin` all round. False if they never overlap.
bool game_blocks_cross(const GameBlock *standing, const GameBlock *moving, CoreVec3 way,
                       double margin, GameCrossing *crossing);
bool game_blocks_overlap(const GameBlock *a, const GameBlock *b, double margin);
double game_blocks_gap(const GameBlock *a, const GameBlock *b);
#endif
