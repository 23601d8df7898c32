// One thread's batch of paths. Each pass takes all of them one stage further, and keeps their
// order, so nothing depends on the width of a vector.
#ifndef RAYCAST_PATH_WALK_WORKER_H
#define RAYCAST_PATH_WALK_WORKER_H
#include "raycast/path/cells/shapes.h"
#include "raycast/path/walk/frame.h"

// A batch is a square of pixels, some number of times over.
enum {
    PATH_BLOCK_SIDE = 8,
    PATH_BLOCK_PIXELS = PATH_BLOCK_SIDE * PATH_BLOCK_SIDE,
    PATH_BATCH_SAMPLES = PATH_BATCH / PATH_BLOCK_PIXELS,
};

// A path settles at the first vertex that is no mirror or clear glass. The light that it finds from
// there on is soft: it is kept apart from that vertex's albedo, so that it can be filtered.
//
// A path's state is its number in the batch, under these.
enum {
    PATH_SETTLED = PATH_BATCH,
    PATH_TARGET_MASK = 2 * PATH_BATCH - 1, // Where its light goes.
    PATH_HAS_BOUNCED = 1 << 11,            // At a vertex that is no mirror or clear glass.
    PATH_IS_SETTLING = 1 << 12,            // At this vertex.
    PATH_CATCHES_SHADOW = 1 << 13,         // This vertex counts only the light that it lacks.
    PATH_LOBE_SHIFT = 14,
    PATH_LASTING_STATE = PATH_IS_SETTLING - 1,
};
typedef enum { PATH_MATTE, PATH_METAL, PATH_CLEAR, PATH_CLOUD } PathLobe;

enum { PATH_IS_MIRRORED = 1 };

// Samples with one key lie on one plane, and are filtered together. Those on a ground that shows
// only as its shadow add to the alpha.
enum { PATH_NO_KEY = 0, PATH_SHADOW_KEY = 1 };

// What the paths of a batch have found, by their numbers.
typedef struct {
    _Alignas(64) float light[3][2 * PATH_BATCH]; // The sharp light of each, and then the soft.
    PathFloats albedo[3], alpha;
    PathInts key;
} PathSamples;

typedef struct {
    PathRays rays; // Between stages, each starts at its vertex and still has the old direction.
    PathFloats weight[3];
    PathInts state;
    PathInts pixel, rank;     // They choose its random numbers.
    PathInts chain;           // A hash of its mirrors and refractions, over PATH_IS_MIRRORED.
    PathFloats travelled;     // From the eye, or from the last vertex that aimed at lamps.
    PathFloats rivalry, blur; // See path_share_of_chance.
    // Of the vertex:
    PathFloats normal[3], bumped[3];
    PathFloats alpha;
    PathFloats gap;  // From the vertex to just behind its surface.
    PathInts beyond; // The material there.
} PathStates;

// Rays that ask whether some light arrives.
typedef struct {
    PathRays rays;
    PathFloats light[3];
    PathInts target, owner;
    int32_t tally[PATH_ROOM - PATH_BATCH];
    int count;
} PathShadows;

// Light on its way to the samples. Those that have a direction are still to be lit by the sky.
typedef struct {
    PathFloats light[3], direction[3];
    PathInts target;
    int count;
} PathDeposits;

// Points on lamps, drawn for the vertices of one pass. The first vector is repeated at the end.
typedef struct {
    PathFloats place[3], normal[3];
    PathFloats worth; // Its brightness, over the chance of drawing a unit of area there.
    PathInts material;
    const PathLamp *lamps[PATH_BATCH];
    int count; // A power of two.
    _Alignas(64) float importance[PATH_MOST_CLUSTERS];
    float group_importance[PATH_MOST_GROUPS];
} PathLampPool;

typedef struct {
    const PathFrame *frame;
    PathTracer tracer;
    PathStates paths;
    PathHits hits;
    PathShapeHits shapes; // Only if the frame has shapes.
    PathInts objects_met;
    PathShadows shadows;
    PathDeposits deposits, escapes;
    PathLampPool pool;
    PathSamples samples;
    int count, depth; // Of the paths that go on.
    uint32_t seed;    // Of the batch.
    // Of the last aim at lamps: see path_share_of_chance. The first is 0 if there was none.
    float lamp_importance, lamp_blur;
    int64_t lamplight; // That aiming has found in this batch: see path_cast_shadows.
    bool ignores_lamps;
    PathZoneSet zones_met;
    bool lacks_memory, has_ripples;
    uint64_t paths_started, first_hits, sun_rays;
} PathWorker;
#endif
