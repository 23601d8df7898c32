// Works out which face each of a beam's rays hit, where on it, and its key in the face cache.
#include "raycast/shade/mottling.h"
#include "raycast/tile/shaped_faces.h"
#include "raycast/tile/worker.h"

// A full-detail cell's width in pixels. From RAYCAST_SMOOTH_PIXELS up to the first, its light is a
// blend of its slope's and its faces'. From the second up, it is a RAYCAST_LARGE_FACE.
#define CRISP_PIXELS 6.5f
#define LARGE_PIXELS 24.0f
// An exhibit is never smoothed, and has sharp shadows from this width up.
#define CRISP_MODEL_PIXELS 3.0f

SIMD_INLINE void choose_density(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                                RaycastSurface *surface) {
    const RenderOptions *options = &frame->options;
    // The inverse of a cell's width in pixels.
    Floats span = frame->camera.ortho_height > 0 ? floats(frame->pixel_size)
                                                 : beam->hits[vector].distance * frame->pixel_size;
    float crisp =
        options->scene.is_model ? CRISP_MODEL_PIXELS / (float)options->view.samples : CRISP_PIXELS;
    Ints is_distant = ints_less(ints(0), beam->detail[vector]);
    surface->under_object = 0;
    surface->on_shape = surface->on_slope = surface->has_own_material = surface->has_own_tile = 0;
    surface->grain = raycast_grain(span);
    surface->has_local = surface->has_heat = surface->is_tinted = false;
    surface->smoothness = floats(0);
    if (!options->scene.is_model) {
        is_distant |= floats_less(floats(1 / RAYCAST_SMOOTH_PIXELS), span);
        surface->smoothness = floats_clamp(
            (span - 1 / CRISP_PIXELS) * (1 / (1 / RAYCAST_SMOOTH_PIXELS - 1 / CRISP_PIXELS)), 0, 1);
    }
    surface->smoothness = floats_select(is_distant, floats(1), surface->smoothness);
    surface->density = (RAYCAST_SMALL_FACE - floats_less(span, floats(1 / crisp)) -
                        floats_less(span, floats(1 / LARGE_PIXELS))) &
                       ~is_distant;
}

SIMD_INLINE void place_on_face(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                               Ints found, bool has_shapes, RaycastSurface *surface) {
    const RaycastRays *rays = &beam->rays[vector];
    RaycastOrigins origins = raycast_beam_origins(beam, vector);
    Floats time = raycast_key_times(rays->key & found), within[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Ints cells = (Ints)((Uints)beam->hits[vector].cell[axis] - (Uints)origins.cell[axis]);
        within[axis] =
            time * rays->direction[axis] - raycast_plane_distance(cells, origins.fraction[axis]);
    }
    surface->axis = rays->key & found & RAYCAST_KEY_AXIS;
    surface->looks_up_axis = (Ints)raycast_along_axis(surface->axis, rays->inverse) >> 31;
    Floats u = floats_select(ints_equal(surface->axis, ints(0)), within[1], within[0]);
    Floats v = raycast_if_z(surface->axis, within[1], within[2]);
    surface->u = raycast_within_face(u);
    surface->v = raycast_within_face(v);
    if (!has_shapes) return;
    const Ints pieces = beam->pieces[vector] & found;
    if (ints_sign_bits(~ints_equal(pieces, ints(0))))
        raycast_place_on_shapes(frame, rays, pieces,
                                (const Floats[3]){within[0], within[1], within[2]}, surface);
}

// Gives the two words of each key. No hit, or one too far from the anchor, gets 0.
SIMD_INLINE void make_keys(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                           Ints found, const RaycastSurface *surface, Uints words[2]) {
    Ints detail = beam->detail[vector] & found;
    Uints offsets[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Uints cells =
            (Uints)beam->hits[vector].cell[axis] - (uint32_t)frame->cache->anchor.at[axis];
        offsets[axis] = (Uints)((Ints)cells >> detail) + RAYCAST_FACE_KEY_OFFSET_ZERO;
    }
    Ints fits = ints_equal(
        (Ints)((offsets[0] | offsets[1] | offsets[2]) >> RAYCAST_FACE_KEY_OFFSET_BITS), ints(0));
    Ints face = 1 + 2 * surface->axis - surface->looks_up_axis;
    Uints low = offsets[0] | offsets[2] << RAYCAST_FACE_KEY_OFFSET_BITS;
    Uints high = offsets[2] >> (32 - RAYCAST_FACE_KEY_OFFSET_BITS) |
                 offsets[1] << (2 * RAYCAST_FACE_KEY_OFFSET_BITS - 32) |
                 (Uints)detail << (RAYCAST_FACE_KEY_DETAIL_SHIFT - 32) |
                 (Uints)face << (RAYCAST_FACE_KEY_FACE_SHIFT - 32) |
                 (Uints)surface->density << (RAYCAST_FACE_KEY_DENSITY_SHIFT - 32);
    words[0] = low & (Uints)(fits & found);
    words[1] = high & (Uints)(fits & found);
}

// As raycast_seal and raycast_key_place.
SIMD_INLINE void hash_keys(const Uints words[2], RaycastFaceList *list, int vector) {
    const Uints low = words[0], high = words[1], sealed = RAYCAST_SEAL_LOW(low, high);
    ints_store_pairs(&list->seals[vector * SIMD_LANES], (Ints)sealed,
                     (Ints)RAYCAST_SEAL_HIGH(sealed, high));
    const Ints detail = (Ints)(high >> (RAYCAST_FACE_KEY_DETAIL_SHIFT - 32) & 31);
    const Uints phase = RENDER_PHASE_AT(low, high >> (2 * RAYCAST_FACE_KEY_OFFSET_BITS - 32),
                                        low >> RAYCAST_FACE_KEY_OFFSET_BITS) &
                        (Uints)ints_less(detail, ints(RENDER_MOST_PHASED_DETAIL + 1));
    ints_store(&list->places[vector * SIMD_LANES], (Ints)RAYCAST_KEY_PLACE(low, high, phase));
}

// Callers pass a constant, and so get one loop for each case.
SIMD_INLINE void find_faces(RaycastWorker *worker, const RaycastBeam *beam,
                            const RaycastLanes *found, bool has_shapes,
                            RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RaycastFaceList *list = &worker->faces;
    size_t mixed_count = 0, alike_count = 0;
    RaycastFaceWords last = {0};
    unsigned is_last_one_face = 0; // Or all lanes.
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        Ints lanes = ints_from_lane_bits(found->of[vector]);
        Uints words[2];
        choose_density(worker->frame, beam, vector, &surfaces[vector]);
        place_on_face(worker->frame, beam, vector, lanes, has_shapes, &surfaces[vector]);
        const RaycastFaceWords own = raycast_face_words(beam, vector, &surfaces[vector]);
        const Ints changes = (own.of[0] ^ last.of[0]) | (own.of[1] ^ last.of[1]) |
                             (own.of[2] ^ last.of[2]) | (own.of[3] ^ last.of[3]);
        list->repeats[vector] = (ints_sign_bits(ints_equal(changes, ints(0))) & is_last_one_face &
                                 found->of[vector]) == SIMD_ALL_LANES;
        if (list->repeats[vector]) continue;
        last = own;
        make_keys(worker->frame, beam, vector, lanes, &surfaces[vector], words);
        hash_keys(words, list, vector);
        const Uints differs = (words[0] ^ words[0][0]) | (words[1] ^ words[1][0]);
        const bool is_alike = ints_sign_bits(ints_equal((Ints)differs, ints(0))) == SIMD_ALL_LANES;
        list->fresh[mixed_count + alike_count] = (uint8_t)vector;
        list->mixed[mixed_count] = list->alike[alike_count] = (uint8_t)vector;
        is_last_one_face = is_alike && words[1][0] ? SIMD_ALL_LANES : 0;
        mixed_count += !is_alike;
        alike_count += is_alike;
    }
    list->mixed_count = mixed_count;
    list->alike_count = alike_count;
}

void raycast_find_faces(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]) {
    if (beam->has_shapes)
        find_faces(worker, beam, found, true, surfaces);
    else
        find_faces(worker, beam, found, false, surfaces);
}
