// The light at a beam's hits that does not come from the sky: lamps and heat.
#include "raycast/worker.h"

static bool has_lamps(uint32_t cell_word) { return (cell_word & RAYCAST_HAS_LAMPS) != 0; }

static void find_lamps(SvoReader *reader, const RaycastFace *face, SvoLampLight corners[4]) {
    CoreCell front = raycast_front_cell(face);
    if (face->density != RAYCAST_DISTANT_CELL) {
        svo_lamps_at_corners(reader, front, face->axis, corners);
        return;
    }
    corners[0] = corners[1] = corners[2] = corners[3] = svo_lamp_light(reader, front);
}

static void spread_lamps(const RaycastFaceList *list, int vector, Ints lanes,
                         RaycastSurface *surface) {
    Ints corners[4];
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        const SvoLampLight *lamps = list->lamps[list->first_of_ray[vector * SIMD_LANES + lane]];
        SIMD_UNROLL
        for (int corner = 0; corner < 4; corner++) corners[corner][lane] = (int32_t)lamps[corner];
    }
    // A cell's light has no direction, so faces differ by axis to keep their edges visible.
    Floats by_axis = raycast_if_y(surface->axis, floats(1),
                                  raycast_if_z(surface->axis, floats(0.72f), floats(0.85f)));
    Floats scale = floats_mix(by_axis, floats(0.85f), surface->smoothness) *
                   (SVO_BRIGHTEST_LAMP_LIGHT / (SVO_LAMP_ROOT_MAX * SVO_LAMP_ROOT_MAX));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats roots[4];
        SIMD_UNROLL
        for (int corner = 0; corner < 4; corner++)
            roots[corner] =
                floats_from_ints(corners[corner] >> SVO_LAMP_BITS * channel & SVO_LAMP_ROOT_MAX);
        Floats root = raycast_bilinear(roots, surface->u, surface->v);
        surface->local[channel] = raycast_where(lanes, root * root * scale);
    }
    surface->has_local = true;
}

void raycast_add_lamps(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                       RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RaycastFaceList *list = &worker->faces;
    bool any = false;
    for (int index = 0; index < list->count; index++) {
        int ray = list->firsts[index];
        if (!has_lamps(list->lights[ray].cell)) continue;
        RaycastFace face = raycast_face_of_ray(beam, surfaces, ray);
        find_lamps(worker->tracer.reader, &face, list->lamps[ray]);
        any = true;
    }
    if (!any) return;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        Ints lanes = ints_less(ints(0), surfaces[vector].cell & RAYCAST_HAS_LAMPS);
        if (ints_sign_bits(lanes)) spread_lamps(list, vector, lanes, &surfaces[vector]);
    }
}

void raycast_add_heat(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                      RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RaycastOptions *options = &worker->frame->options;
    RaycastFaceList *list = &worker->faces;
    bool any = false;
    for (int index = 0; index < list->count; index++) {
        int ray = list->firsts[index];
        RaycastFace face = raycast_face_of_ray(beam, surfaces, ray);
        bool may_be_hot = list->keys[ray] && face.detail == 0 &&
                          core_box_contains(options->heat->bounds, face.cell);
        list->heat[ray] =
            may_be_hot ? (float)svo_heat_at(options->heat, face.cell, options->tick) : 0;
        any |= list->heat[ray] > 0;
    }
    if (!any) return;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        for (int lane = 0; lane < SIMD_LANES; lane++)
            surface->heat[lane] = list->heat[list->first_of_ray[vector * SIMD_LANES + lane]];
        surface->has_heat = ints_sign_bits(floats_less(floats(0), surface->heat)) != 0;
    }
}
