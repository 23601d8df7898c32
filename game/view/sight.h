// Whether a thing, its shadow or its reflection in water may show in a picture.
#ifndef GAME_VIEW_SIGHT_H
#define GAME_VIEW_SIGHT_H
#include "game/state/bulk.h"
#include "render/options.h"

typedef struct {
    CoreVec3 eye, forward, to_shadow;
    // The left, the right and the bottom. What is above the top may show in water.
    CoreVec3 normals[3];
    double offsets[3];
    double pixel_size, distance;
    bool is_parallel;
} GameSight;

GameSight game_sight_of(const CoreCamera *camera, const RenderOptions *options);

typedef enum { GAME_UNSEEN, GAME_SEEN_ALONE, GAME_SEEN_WITH_SHADOW } GameShowing;

// What cannot cover a pixel is not seen.
GameShowing game_showing(const GameSight *sight, CoreVec3 centre, GameBulk bulk);
// False if no such thing is seen whose centre is within `spread` of this one.
bool game_may_show(const GameSight *sight, CoreVec3 centre, double spread, GameBulk bulk);
#endif
