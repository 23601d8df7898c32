// Finds the tiles of a resting view that objects, their shadows, carried lights or heat may change.
#ifndef RAYCAST_REUSE_STIRRING_H
#define RAYCAST_REUSE_STIRRING_H
#include "raycast/frame/part.h"

typedef struct {
    CoreVec3 centre;
    double radius;
} RaycastBall;

// Balls round the things that differ between two frames.
enum { RAYCAST_MAX_STIRS = 256 };
typedef struct {
    RaycastBall balls[RAYCAST_MAX_STIRS];
    bool casts_shadow[RAYCAST_MAX_STIRS];
    int count;
    bool is_everywhere; // There were too many.
    bool is_mirrored;   // Some show in reflections too, which may be in any tile.
} RaycastStirs;

typedef struct {
    CoreInstance instance; // Its model may be gone.
    RaycastBall ball;
} RaycastSeenInstance;

// What the last frame held. Starts as {0}.
typedef struct {
    RaycastSeenInstance *instances;
    CoreLight *lights;
    int instance_count, light_count;
    RaycastStirs heat;
    double tick;
} RaycastSeen;

// Compares a frame with the last, and remembers it. False when out of memory.
bool raycast_find_stirs(RaycastSeen *seen, const RenderOptions *options, RaycastStirs *stirs);
void raycast_seen_free(RaycastSeen *seen);

// Given the depths of each tile as it was last drawn.
void raycast_mark_stirred(const RaycastStirs *stirs, const CoreCamera *camera,
                          const RenderOptions *options, const RaycastTileDepths *depths,
                          bool *is_stirred);
#endif
