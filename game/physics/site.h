// Where, and in what pose, a voxel is built against the cell that a thin ray has hit.
#ifndef GAME_PHYSICS_SITE_H
#define GAME_PHYSICS_SITE_H
#include "core/cells/placing.h"
#include "game/physics/trace.h"

typedef struct {
    CoreCell cell;
    CorePose pose;
} GameSite;

// For the cell before the hit. A plant, a torch, a post or a fence is no wall to build on.
CorePlacing game_placing_of(GameTerrain *terrain, const GameRay *ray, const GameHit *hit);
// It takes the place of a plant, and a slab or a layer adds to one of its own kind. False if there
// is no room, or nothing would hold up a torch or a plant. Bodies are not looked for. With
// `has_pose`, the pose is the caller's to choose, and so is what holds it up.
bool game_find_site(GameTerrain *terrain, const GameRay *ray, const GameHit *hit,
                    CoreMaterialId base, bool has_pose, GameSite *site);
#endif
