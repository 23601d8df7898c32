// Batches of rays that have nothing in common, and the cells that they meet.
#ifndef RAYCAST_PATH_CELLS_RAYS_H
#define RAYCAST_PATH_CELLS_RAYS_H
#include "core/simd/simd_packing.h"
#include "raycast/path/cells/map.h"

// Arrays have room for one more vector of any width.
enum { PATH_BATCH = 1024, PATH_ROOM = PATH_BATCH + 16 };
typedef float PathFloats[PATH_ROOM] __attribute__((aligned(64)));
typedef int32_t PathInts[PATH_ROOM] __attribute__((aligned(64)));

#define PATH_EACH_VECTOR(first, count)                                                             \
    for (int(first) = 0; (first) < (count); (first) += SIMD_LANES)

SIMD_INLINE Ints path_lanes_before(int first, int count) {
    return ints_less(SIMD_LANE_INDEX, ints(count - first));
}

typedef struct {
    PathFloats origin[3]; // From the map's anchor.
    PathFloats direction[3];
    PathInts medium;  // The material that it is in. It stops at any other, air included.
    PathFloats limit; // In a medium other than air, it may stop looking after this time.
} PathRays;

enum { PATH_MISS = 0x7f800000, PATH_DETAIL_SHIFT = 16 }; // A miss has an infinite time.

static inline float path_key_time(int32_t key) {
    return core_float_from_bits((uint32_t)(key & ~RAYCAST_KEY_AXIS));
}

// All but the key means nothing for a miss.
typedef struct {
    PathInts key;      // As in raycast/trace/query.h.
    PathInts material; // Under the cell's level of detail.
    PathInts low[3];   // The cell's corner, from the anchor.
} PathHits;

// The queues of rays: in zones, between them, and at the end of their way through one.
typedef struct {
    PathFloats origin[3], direction[3];
    PathInts cell, key, tag, zone;
} PathInside;
typedef struct {
    PathFloats origin[3], direction[3];
    PathInts cell[3], key, tag;
} PathBetween;
typedef struct {
    PathInts cell, key, tag, zone;
} PathEnds;

// What a thread needs to trace.
typedef struct {
    PathReader reader;
    PathInside inside;
    PathBetween between;
    PathEnds leaving, stopped;
    const PathHits *resumed; // If not NULL, each ray starts with this key, in this cell.
    uint64_t steps;
} PathTracer;

typedef enum {
    PATH_FINDS_KEYS,  // Every ray is in air, and only the keys are found.
    PATH_FINDS_CELLS, // Every ray is in air.
    PATH_FINDS_BOUNDARIES,
} PathQuery;

// A ray's path is a chain of cells joined by faces, so it cannot slip between two that touch.
typedef void PathTrace(PathTracer *tracer, const PathRays *rays, int count, PathQuery query,
                       PathHits *hits);
PathTrace path_trace_portable, path_trace_avx2, path_trace_avx512;
#define path_trace_here SIMD_NAME(path_trace)
#endif
