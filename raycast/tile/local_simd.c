// The light at a beam's hits that does not come from the sky: lamps and heat.
#include "raycast/light/ambient.h"
#include "raycast/tile/worker.h"

// An entry of the cache's table of lamps.
typedef union {
    SvoLampLight corners[4];
    uint64_t words[2];
} Lamps;

SIMD_INLINE Lamps lamps_of_ray(RaycastWorker *worker, const RaycastBeam *beam,
                               const RaycastSurface surfaces[RAYCAST_VECTORS], int ray) {
    const RaycastFaceTable *table = &worker->frame->cache->lamps;
    const uint64_t seal = worker->faces.seals[ray];
    RaycastTableLine *pair =
        table->lines && seal ? raycast_table_pair(table, worker->faces.places[ray]) : NULL;
    Lamps lamps;
    if (pair && raycast_pair_find(pair, seal, lamps.words)) return lamps;
    const RaycastFace face = raycast_face_of_ray(beam, surfaces, ray);
    raycast_corner_lamps(worker->tracer.reader, &face, lamps.corners);
    if (pair && !worker->tracer.reader->starved) raycast_pair_store(pair, seal, lamps.words);
    return lamps;
}

// The roots of each channel at each corner of a vector's faces.
typedef struct {
    Floats of[3][4];
} Roots;

SIMD_INLINE void unpack_roots(const Ints corners[4], Roots *roots) {
    SIMD_UNROLL
    for (int index = 0; index < 3 * 4; index++)
        roots->of[index / 4][index % 4] =
            floats_from_ints(corners[index % 4] >> SVO_LAMP_BITS * (index / 4) & SVO_LAMP_ROOT_MAX);
}

// Lanes that are left out get no light.
static void gather_roots(RaycastWorker *worker, const RaycastBeam *beam,
                         const RaycastSurface surfaces[RAYCAST_VECTORS], int vector, unsigned lanes,
                         Roots *roots) {
    Ints corners[4] = {0};
    while (lanes) {
        const Lamps lamps =
            lamps_of_ray(worker, beam, surfaces, vector * SIMD_LANES + __builtin_ctz(lanes));
        const unsigned alike = raycast_lanes_on_one_face(beam, vector, &surfaces[vector], lanes);
        SIMD_UNROLL
        for (int corner = 0; corner < 4; corner++)
            corners[corner] |= ints_from_lane_bits(alike) & (int32_t)lamps.corners[corner];
        lanes ^= alike;
    }
    unpack_roots(corners, roots);
}

SIMD_INLINE void spread_lamps(const Roots *roots, Ints lanes, RaycastSurface *surface) {
    // A cell's light has no direction, so faces differ by axis to keep their edges visible.
    Floats by_axis = raycast_if_y(surface->axis, floats(1),
                                  raycast_if_z(surface->axis, floats(0.72f), floats(0.85f)));
    Floats scale = floats_mix(by_axis, floats(0.85f), surface->smoothness) *
                   (SVO_BRIGHTEST_LAMP_LIGHT / (SVO_LAMP_ROOT_MAX * SVO_LAMP_ROOT_MAX));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats root = raycast_bilinear(roots->of[channel], surface->u, surface->v);
        surface->local[channel] = raycast_where(lanes, root * root * scale);
    }
    surface->has_local = true;
}

void raycast_add_lamps(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                       RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RaycastFaceList *list = &worker->faces;
    Roots roots = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        const Ints lanes = ints_less(ints(0), surface->cell & RAYCAST_HAS_LAMPS);
        if (!ints_sign_bits(lanes)) continue;
        if (!list->repeats[vector])
            gather_roots(worker, beam, surfaces, vector, ints_sign_bits(lanes), &roots);
        spread_lamps(&roots, lanes, surface);
    }
}

SIMD_INLINE unsigned fine_lanes_in(const RaycastBeam *beam, int vector, const CoreBox *box) {
    Ints inside = ints_equal(beam->detail[vector], ints(0));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints cell = beam->hits[vector].cell[axis];
        inside &=
            ~ints_less(cell, ints(box->low.at[axis])) & ints_less(cell, ints(box->high.at[axis]));
    }
    return ints_sign_bits(inside);
}

// The cells that were lately asked for. Neighbouring vectors show the same few.
enum { HEAT_MEMO = 16 };
typedef struct {
    CoreCell cells[HEAT_MEMO];
    float heats[HEAT_MEMO];
    unsigned is_known;
} HeatMemo;

SIMD_INLINE float heat_at(const RenderOptions *options, CoreCell cell, HeatMemo *memo) {
    const uint32_t slot = raycast_memo_slot(cell, 0) % HEAT_MEMO;
    if (!(memo->is_known >> slot & 1) || !core_cell_equal(memo->cells[slot], cell)) {
        memo->cells[slot] = cell;
        memo->heats[slot] = (float)svo_heat_shown(options->scene.heat, cell, options->scene.tick);
        memo->is_known |= 1U << slot;
    }
    return memo->heats[slot];
}

void raycast_add_heat(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                      RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RenderOptions *options = &worker->frame->options;
    HeatMemo memo = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        unsigned rest =
            found->of[vector] & fine_lanes_in(beam, vector, &options->scene.heat->bounds);
        if (!rest) continue;
        surface->heat = floats(0);
        do {
            const CoreCell cell =
                raycast_cell_in_lane(beam->hits[vector].cell, __builtin_ctz(rest));
            const float heat = heat_at(options, cell, &memo);
            const unsigned alike = raycast_lanes_on_one_face(beam, vector, surface, rest);
            surface->heat = floats_select(ints_from_lane_bits(alike), floats(heat), surface->heat);
            rest ^= alike;
        } while (rest);
        surface->has_heat = ints_sign_bits(floats_less(floats(0), floats_abs(surface->heat))) != 0;
    }
}
