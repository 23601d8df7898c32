#include "raycast/trace/loose_rays.h"

#include "raycast/trace/bundle_walk.h"
#include "raycast/trace/piece.h"

#include <assert.h>
#include <stdlib.h>

// A smaller part of a direction is raised to this. That moves no ray by a millionth of a millionth
// of a cell, and one that starts on a plane still leaves it at once.
#define LEAST_SLOPE 0x1p-60
#define NEAR_STRETCH 400.0
// Rays share a walk if each starts and points so near the one before, on every axis.
enum { MOST_CELLS_APART = 2, LEAST_BUNDLED_RAYS = 4 };
#define MOST_TURN 0.03f
_Static_assert((int)RAYCAST_LOOSE_RAYS <= (int)RAYCAST_BUNDLE_RAYS, "any of them may be a bundle");

typedef struct {
    RaycastRay *ray;
    CoreVec3 fraction, direction; // Before rounding. The second has unit length.
    double range;
    CoreBox limits;
} LooseRay;

// Scaled first, since the squares of its parts may overflow or vanish.
static CoreVec3 unit_direction(VxkVec3 v) {
    const double most = core_max_real(fabs(v.x), core_max_real(fabs(v.y), fabs(v.z)));
    return core_vec3_normalize(core_vec3(v.x / most, v.y / most, v.z / most));
}

static void aim(const VxkRay *given, RaycastStretch stretch, LooseRay *loose) {
    const CoreVec3 origin = core_vec3(given->origin.x, given->origin.y, given->origin.z);
    RaycastRay *ray = loose->ray;
    loose->direction = unit_direction(given->direction);
    loose->range = given->range < stretch.to ? given->range : stretch.to;
    const double margin = loose->range * 0x1p-16 + 3;
    for (int axis = 0; axis < 3; axis++) {
        const double cell = floor(origin.at[axis]), along = loose->direction.at[axis];
        const double fraction = loose->fraction.at[axis] = origin.at[axis] - cell;
        ray->origin.cell.at[axis] = (int32_t)cell;
        ray->origin.fraction[axis] =
            (float)core_clamp_real(fraction, RAYCAST_OFF_LATTICE, 1 - 0x1p-24);
        ray->direction[axis] = (float)(along == 0                  ? 0
                                       : fabs(along) < LEAST_SLOPE ? copysign(LEAST_SLOPE, along)
                                                                   : along);
        ray->inverse[axis] = 1 / ray->direction[axis];
        const double low = cell + along * (along < 0 ? loose->range : stretch.from) - margin;
        const double high = cell + along * (along < 0 ? stretch.from : loose->range) + margin;
        loose->limits.low.at[axis] =
            (int32_t)core_clamp_real(low, CORE_WORLD_MIN, CORE_WORLD_MAX + 1.0);
        loose->limits.high.at[axis] =
            (int32_t)core_clamp_real(high, CORE_WORLD_MIN, CORE_WORLD_MAX + 1.0);
    }
}

// To the plane of the face that was hit. For a ray that all but runs within that plane, the
// rounding of its origin decides the cell, and so must decide the distance too.
static double distance_to(const LooseRay *loose, int32_t key, CoreCell cell) {
    const int axis = key & RAYCAST_KEY_AXIS;
    const double along = loose->direction.at[axis];
    const double plane = (double)cell.at[axis] + (along < 0) - loose->ray->origin.cell.at[axis];
    const double time = core_float_from_bits((uint32_t)(key - axis));
    const double slack = time * 0x1p-18 + 0x1p-19;
    return core_clamp_real(fabs((plane - loose->fraction.at[axis]) / along), time - slack,
                           time + slack);
}

static void describe_piece(const CorePalette *palette, const RaycastRay *ray, RaycastRayHit found,
                           VxkHit *hit) {
    hit->distance = core_float_from_bits((uint32_t)(found.key & ~RAYCAST_KEY_AXIS));
    const CorePlane *plane = raycast_read_piece(palette, found.piece).plane;
    if (!plane) return;
    const CoreVec3 normal = raycast_normal_against(plane, ray->direction);
    hit->normal =
        (VxkCell){(int32_t)round(normal.x), (int32_t)round(normal.y), (int32_t)round(normal.z)};
}

static VxkHit describe(RaycastTracer *tracer, const LooseRay *loose, RaycastRayHit found) {
    const VxkHit miss = {.distance = INFINITY};
    const int32_t key = found.key;
    // No hit is a negative key, and so the greatest when unsigned.
    if ((uint32_t)key > core_float_bits((float)loose->range * (1 + 0x1p-16f) + 1)) return miss;
    const CoreCell cell = raycast_cell_at_key(loose->ray, key);
    VxkHit hit = {.cell = {cell.x, cell.y, cell.z}};
    if (key != RAYCAST_INSIDE) {
        const int axis = key & RAYCAST_KEY_AXIS, side = loose->ray->direction[axis] < 0 ? 1 : -1;
        hit.distance = distance_to(loose, key, cell);
        hit.normal = (VxkCell){side * (axis == 0), side * (axis == 1), side * (axis == 2)};
    }
    const CorePalette *palette = tracer->reader->tree->source.palette;
    if (found.piece) describe_piece(palette, loose->ray, found, &hit);
    if (hit.distance > loose->range) return miss;
    hit.material = core_material_loose(palette, svo_reader_cell(tracer->reader, cell, 0));
    return hit;
}

static bool are_neighbours(const LooseRay *a, const LooseRay *b) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t apart = (int64_t)a->ray->origin.cell.at[axis] - b->ray->origin.cell.at[axis];
        const float own = a->ray->direction[axis], other = b->ray->direction[axis];
        if (fabsf(own - other) > MOST_TURN || llabs(apart) > MOST_CELLS_APART ||
            (own < 0) != (other < 0))
            return false;
    }
    return a->range == b->range;
}

// Of the first ray and the neighbours that follow it, if they are worth a bundle. Gives their
// count.
static int walk_next(RaycastTracer *tracer, const LooseRay *loose, int count,
                     RaycastRayHit *found) {
    RaycastQuery query = {
        .distance = (float)loose->range,
        .detail = {.centre = loose->ray->origin.cell, .reach = INFINITY, .range = INFINITY},
        .limits = loose->limits};
    int run = 1;
    while (run < count && are_neighbours(&loose[run - 1], &loose[run])) run++;
    if (run < LEAST_BUNDLED_RAYS) {
        *found = raycast_walk_ray(tracer, &query, loose->ray);
        return 1;
    }
    for (int i = 1; i < run; i++) query.limits = core_box_join(query.limits, loose[i].limits);
    raycast_walk_bundle(tracer, &query, loose->ray, run, found);
    return run;
}

// Of the rays whose bits are set. Gives those that it did not settle: all that have farther to go,
// and all that are left once the reader starves.
static uint64_t trace_some(RaycastTracer *tracer, const VxkRay *rays, VxkHit *hits, uint64_t open,
                           RaycastStretch stretch, double end) {
    RaycastRay aimed[RAYCAST_LOOSE_RAYS];
    LooseRay loose[RAYCAST_LOOSE_RAYS];
    RaycastRayHit found[RAYCAST_LOOSE_RAYS];
    CoreBox reach = {0};
    int count = 0;
    for (uint64_t rest = open; rest; rest &= rest - 1, count++) {
        loose[count].ray = &aimed[count];
        aim(&rays[__builtin_ctzll(rest)], stretch, &loose[count]);
        reach = core_box_join(reach, loose[count].limits);
    }
    raycast_tracer_prepare(tracer, reach);
    uint64_t rest = open;
    for (int i = 0, walked = 0; i < count; i++, rest &= rest - 1) {
        const int index = __builtin_ctzll(rest);
        if (i == walked) walked += walk_next(tracer, &loose[i], count - i, &found[i]);
        hits[index] = describe(tracer, &loose[i], found[i]);
        if (tracer->reader->starved) break;
        if (hits[index].distance < INFINITY || stretch.to >= end || stretch.to >= rays[index].range)
            open &= ~((uint64_t)1 << index);
    }
    return open;
}

// Most rays end near their origins, however far they may go, and a walk that may go far starts many
// levels higher. So in a large world the near part is tried first.
size_t SIMD_NAME(raycast_trace_loose)(RaycastTracer *tracer, const VxkRay *rays, VxkHit *hits,
                                      size_t count, RaycastStretch stretch) {
    assert(count >= 1 && count <= RAYCAST_LOOSE_RAYS);
    uint64_t open = UINT64_MAX >> (RAYCAST_LOOSE_RAYS - count);
    const double end = stretch.to, near = stretch.from + NEAR_STRETCH;
    const CoreBox extent = tracer->reader->tree->source.extent;
    if (near < end && (double)extent.high.x - extent.low.x > 16 * NEAR_STRETCH) {
        open = trace_some(tracer, rays, hits, open, (RaycastStretch){stretch.from, near}, end);
        stretch.from = near;
    }
    if (open && !tracer->reader->starved) open = trace_some(tracer, rays, hits, open, stretch, end);
    return open ? (size_t)__builtin_ctzll(open) : count;
}
