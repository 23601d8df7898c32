// Keeps the nearest object along each ray, of the eye or of a mirror.
#ifndef RAYCAST_TILE_OBJECT_HITS_H
#define RAYCAST_TILE_OBJECT_HITS_H
#include "raycast/objects/model.h"
#include "raycast/tile/worker.h"

SIMD_INLINE void raycast_clear_object_hits(RaycastObjectHits *hits) {
    hits->distance = floats(INFINITY);
    hits->is_held = hits->material = hits->face = ints(0);
    hits->normal[0] = hits->normal[1] = hits->normal[2] = hits->cell_size = floats(0);
}

// Gives the lanes in which `found` is now the nearest.
SIMD_INLINE unsigned raycast_keep_object_hits(RaycastWorker *worker, const RaycastObject *object,
                                              size_t vector, const RaycastModelRays *rays,
                                              const RaycastModelHits *found, Floats limit) {
    const RaycastFrame *frame = worker->frame;
    const Ints kept = ints_less(ints(CORE_AIR), found->material) &
                      floats_less(found->distance, limit) &
                      floats_less_equal(found->distance, floats(frame->primary.distance));
    if (!ints_sign_bits(kept)) return 0;
    RaycastObjectHits *hits = &worker->object_hits[vector];
    if (!worker->object_lanes.of[vector]) raycast_clear_object_hits(hits);
    const Ints is_minus = floats_less(floats(0), raycast_along_axis(found->axis, rays->inverse));
    const int32_t index = (int32_t)(object - frame->objects->all);
    hits->distance = floats_select(kept, found->distance, hits->distance);
    hits->is_held |= kept & -(int32_t)object->is_held;
    hits->material = ints_select(kept, found->material, hits->material);
    hits->face = ints_select(kept, (index << RAYCAST_FACE_BITS) + 1 + 2 * found->axis + is_minus,
                             hits->face);
    hits->cell_size = floats_select(kept, floats(object->cell_size), hits->cell_size);
    const Floats side = floats_select(is_minus, floats(-1), floats(1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats parts[3] = {floats(object->normals[0][axis]), floats(object->normals[1][axis]),
                                 floats(object->normals[2][axis])};
        hits->normal[axis] =
            floats_select(kept, side * raycast_along_axis(found->axis, parts), hits->normal[axis]);
    }
    return ints_sign_bits(kept);
}

// Where a beam's rays start, from the eye, and their unit directions.
SIMD_INLINE void raycast_rays_from_eye(const RaycastBeam *beam, const RaycastOrigin *eye,
                                       int vector, Floats origin[3], Floats direction[3]) {
    const RaycastOrigins origins = raycast_beam_origins(beam, vector);
    raycast_normalize(beam->rays[vector].direction, direction);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = floats_from_ints(origins.cell[axis] - eye->cell.at[axis]) +
                       (origins.fraction[axis] - eye->fraction[axis]);
}
#endif
