// Carried lights on the cells that a mirror shows.
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

SIMD_INLINE void find_point(const RaycastOrigin *eye, const RaycastHits *hits,
                            const RaycastSurface *surface, Floats point[3]) {
    raycast_point_in_cell(surface, point);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints cells = (Ints)((Uints)hits->cell[axis] - (uint32_t)eye->cell.at[axis]);
        point[axis] += raycast_plane_distance(cells, floats(eye->fraction[axis]));
    }
}

RaycastSlots raycast_shed_on_mirrored(RaycastWorker *worker, const RaycastRow *row) {
    const RaycastFrame *frame = worker->frame;
    if (frame->carried->count == 0) return 0;
    RaycastVec3 points[RAYCAST_SLOTS], normals[RAYCAST_SLOTS];
    RAYCAST_EACH_SLOT (slot, row->slots) {
        find_point(&frame->eye, &row->hits[slot], &row->surfaces[slot], points[slot].of);
        raycast_face_normal(&row->surfaces[slot], normals[slot].of);
    }
    RaycastLitPoints on = {points,
                           normals,
                           row->lanes,
                           row->slots,
                           .is_mirrored = true,
                           .has_towards = frame->has_textures};
    on.bounds = raycast_bound_lit_points(&on);
    return raycast_shed_carried(worker, &on, row->sheds);
}
