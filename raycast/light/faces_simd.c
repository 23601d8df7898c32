// Takes the light of a beam's hits from the face cache, and works out what that lacks.
#include "raycast/worker.h"

// A full-detail cell's width in pixels. From RAYCAST_SMOOTH_PIXELS up to the first, its light is a
// blend of its slope's and its faces'. From the second up, it is a RAYCAST_LARGE_FACE.
#define CRISP_PIXELS 6.5f
#define LARGE_PIXELS 24.0f
#define GRAIN_PIXELS 14.0f // From here up, a material's variation also shows within a face.
// An exhibit is never smoothed, and has sharp shadows from this width up.
#define CRISP_MODEL_PIXELS 3.0f

enum { AHEAD = 32 / SIMD_LANES }; // Lines of the cache are fetched this many vectors early.

SIMD_INLINE void choose_density(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                                RaycastSurface *surface) {
    const RaycastOptions *options = &frame->options;
    // The inverse of a cell's width in pixels.
    Floats span = beam->is_parallel ? floats(frame->pixel_size)
                                    : beam->hits[vector].distance * frame->pixel_size;
    float crisp = options->is_model ? CRISP_MODEL_PIXELS / (float)options->samples : CRISP_PIXELS;
    Ints is_distant = ints_less(ints(0), beam->detail[vector]);
    surface->under_object = 0;
    surface->has_local = surface->has_heat = false;
    surface->grain = floats_max(1.0f - span * GRAIN_PIXELS, floats(0));
    surface->smoothness = floats(0);
    if (!options->is_model) {
        is_distant |= floats_less(floats(1 / RAYCAST_SMOOTH_PIXELS), span);
        surface->smoothness = floats_clamp(
            (span - 1 / CRISP_PIXELS) * (1 / (1 / RAYCAST_SMOOTH_PIXELS - 1 / CRISP_PIXELS)), 0, 1);
    }
    surface->smoothness = floats_select(is_distant, floats(1), surface->smoothness);
    surface->density = (RAYCAST_SMALL_FACE - floats_less(span, floats(1 / crisp)) -
                        floats_less(span, floats(1 / LARGE_PIXELS))) &
                       ~is_distant;
}

SIMD_INLINE void place_on_face(const RaycastBeam *beam, int vector, Ints found,
                               RaycastSurface *surface) {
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
    const float margin = 0x1p-10f;
    Floats u = floats_select(ints_equal(surface->axis, ints(0)), within[1], within[0]);
    Floats v = raycast_if_z(surface->axis, within[1], within[2]);
    surface->u = floats_clamp(u, margin, 1 - margin);
    surface->v = floats_clamp(v, margin, 1 - margin);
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
    const Uints phase = RAYCAST_PHASE_AT(low, high >> (2 * RAYCAST_FACE_KEY_OFFSET_BITS - 32),
                                         low >> RAYCAST_FACE_KEY_OFFSET_BITS) &
                        (Uints)ints_less(detail, ints(RAYCAST_MOST_PHASED_DETAIL + 1));
    ints_store(&list->places[vector * SIMD_LANES], (Ints)RAYCAST_KEY_PLACE(low, high, phase));
}

// Vectors, sorted by whether all their rays hit one face.
typedef struct {
    uint8_t alike[RAYCAST_VECTORS], mixed[RAYCAST_VECTORS];
    size_t alike_count, mixed_count;
} Sorting;

SIMD_INLINE void prefetch_lines(const RaycastFaceTable *table, const uint32_t places[SIMD_LANES]) {
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++)
        __builtin_prefetch(raycast_table_pair(table, places[lane]));
}

static void find_faces(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                       RaycastSurface surfaces[RAYCAST_VECTORS], Sorting *sorting) {
    RaycastFaceList *list = &worker->faces;
    size_t mixed_count = 0, alike_count = 0;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        Ints lanes = ints_from_lane_bits(found->of[vector]);
        Uints words[2];
        choose_density(worker->frame, beam, vector, &surfaces[vector]);
        place_on_face(beam, vector, lanes, &surfaces[vector]);
        make_keys(worker->frame, beam, vector, lanes, &surfaces[vector], words);
        hash_keys(words, list, vector);
        const Uints differs = (words[0] ^ words[0][0]) | (words[1] ^ words[1][0]);
        const bool is_alike = ints_sign_bits(ints_equal((Ints)differs, ints(0))) == SIMD_ALL_LANES;
        sorting->mixed[mixed_count] = sorting->alike[alike_count] = (uint8_t)vector;
        list->is_one_face[vector] = is_alike;
        mixed_count += !is_alike;
        alike_count += is_alike;
    }
    sorting->mixed_count = mixed_count;
    sorting->alike_count = alike_count;
}

SIMD_INLINE void set_light(RaycastSurface *surface, size_t lane, const RaycastLook *looks,
                           uint64_t value) {
    surface->cell[lane] = (int32_t)(uint32_t)value;
    surface->face[lane] = (int32_t)(value >> 32);
    surface->albedo[lane] = (int32_t)looks[(CoreMaterialId)value].albedo;
}

// Leaves a `cell` of 0 where the first line of a pair lacks the face.
static void search_first_lines(RaycastWorker *worker, const Sorting *sorting,
                               RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RaycastFaceList *list = &worker->faces;
    const RaycastFaceTable table = worker->frame->cache->light;
    const RaycastLook *looks = worker->frame->looks;
    RaycastLineValues values;
    values.ways[RAYCAST_TABLE_WAYS] = 0;
    for (size_t index = 0; index < AHEAD && index < sorting->mixed_count; index++)
        prefetch_lines(&table, &list->places[sorting->mixed[index] * SIMD_LANES]);
    for (size_t index = 0; index < sorting->alike_count; index++) {
        const size_t vector = sorting->alike[index], ray = vector * SIMD_LANES;
        const uint64_t value = values.ways[raycast_line_search(
            raycast_table_pair(&table, list->places[ray]), list->seals[ray], &values)];
        surfaces[vector].cell = ints((int32_t)(uint32_t)value);
        surfaces[vector].face = ints((int32_t)(value >> 32));
        surfaces[vector].albedo = ints((int32_t)looks[(CoreMaterialId)value].albedo);
    }
    for (size_t index = 0; index < sorting->mixed_count; index++) {
        const size_t vector = sorting->mixed[index], first = vector * SIMD_LANES;
        if (index + AHEAD < sorting->mixed_count)
            prefetch_lines(&table, &list->places[sorting->mixed[index + AHEAD] * SIMD_LANES]);
        SIMD_UNROLL
        for (size_t lane = 0; lane < SIMD_LANES; lane++) {
            const uint64_t value = values.ways[raycast_line_search(
                raycast_table_pair(&table, list->places[first + lane]), list->seals[first + lane],
                &values)];
            set_light(&surfaces[vector], lane, looks, value);
        }
    }
    worker->faces_seen += sorting->mixed_count * SIMD_LANES;
}

// Lists the rays whose faces were not found, and gives their number.
static int list_missing(RaycastWorker *worker, const RaycastLanes *found,
                        const RaycastSurface surfaces[RAYCAST_VECTORS], uint16_t *missing) {
    const RaycastFaceTable *table = &worker->frame->cache->light;
    int count = 0;
    RAYCAST_EACH_VECTOR (vector, found->blocks) {
        const unsigned lacking = ints_sign_bits(ints_equal(surfaces[vector].cell, ints(0)));
        for (unsigned rest = found->of[vector] & lacking; rest; rest &= rest - 1) {
            const int ray = vector * SIMD_LANES + __builtin_ctz(rest);
            const RaycastTableLine *pair = raycast_table_pair(table, worker->faces.places[ray]);
            __builtin_prefetch(pair + raycast_line_is_full(pair));
            missing[count++] = (uint16_t)ray;
        }
    }
    return count;
}

// Shortens the list.
static int search_second_lines(RaycastWorker *worker, RaycastSurface surfaces[RAYCAST_VECTORS],
                               uint16_t *missing, int count) {
    const RaycastFaceList *list = &worker->faces;
    const RaycastFaceCache *cache = worker->frame->cache;
    int left = 0;
    for (int entry = 0; entry < count; entry++) {
        const size_t ray = missing[entry];
        const RaycastTableLine *pair = raycast_table_pair(&cache->light, list->places[ray]);
        uint64_t value;
        if (list->seals[ray] && raycast_line_is_full(pair) &&
            raycast_line_find(pair + 1, list->seals[ray], &value)) {
            set_light(&surfaces[ray / SIMD_LANES], ray % SIMD_LANES, worker->frame->looks, value);
            continue;
        }
        missing[left++] = (uint16_t)ray;
        if (!cache->sunless.lines) continue;
        const RaycastTableLine *sunless = raycast_table_pair(&cache->sunless, list->places[ray]);
        __builtin_prefetch(&sunless[0]);
        __builtin_prefetch(&sunless[1]);
    }
    return left;
}

// Several rays may lack one face. Two faces that share a slot only make one be lit twice.
static void light_missing(RaycastWorker *worker, const RaycastBeam *beam,
                          RaycastSurface surfaces[RAYCAST_VECTORS], const uint16_t *missing,
                          int count) {
    RaycastFaceList *list = &worker->faces;
    uint16_t draft_of_entry[RAYCAST_TILE_RAYS], ray_of_draft[RAYCAST_TILE_RAYS], drafts = 0;
    for (int entry = 0; entry < count; entry++) {
        const uint16_t ray = missing[entry];
        const uint64_t seal = list->seals[ray];
        uint16_t *draft = &list->draft_of_hash[(seal >> 48) % RAYCAST_DRAFT_SLOTS];
        if (!seal || *draft >= drafts || list->seals[ray_of_draft[*draft]] != seal) {
            *draft = drafts++;
            ray_of_draft[*draft] = ray;
            const RaycastFace face = raycast_face_of_ray(beam, surfaces, ray);
            raycast_start_light(worker, &face, seal, list->places[ray], &list->drafts[*draft]);
        }
        draft_of_entry[entry] = *draft;
    }
    raycast_sun_flush(&worker->sun);
    uint64_t values[RAYCAST_TILE_RAYS];
    for (int draft = 0; draft < drafts; draft++) {
        const RaycastLight light = raycast_finish_light(&list->drafts[draft]);
        const uint16_t ray = ray_of_draft[draft];
        values[draft] = light.cell | (uint64_t)light.face << 32;
        if (list->seals[ray] && !worker->tracer.reader->starved)
            raycast_pair_push(raycast_table_pair(&worker->frame->cache->light, list->places[ray]),
                              list->seals[ray], values[draft]);
    }
    for (int entry = 0; entry < count; entry++)
        set_light(&surfaces[missing[entry] / SIMD_LANES], missing[entry] % SIMD_LANES,
                  worker->frame->looks, values[draft_of_entry[entry]]);
}

RaycastOrigin raycast_origin_at_hit(const RaycastHits *hits, const RaycastSurface *surface,
                                    int lane) {
    CoreCell cell = raycast_cell_in_lane(hits->cell, lane);
    return raycast_origin_on_face(cell, surface->axis[lane], surface->looks_up_axis[lane] ? 1 : -1,
                                  surface->u[lane], surface->v[lane]);
}

static void queue_own_rays(RaycastWorker *worker, const RaycastHits *hits, unsigned found,
                           RaycastSurface *surface) {
    Ints share = (Ints)((Uints)surface->face >> RAYCAST_SUNLIT_SHIFT);
    Ints is_crossed = ints_less(ints(0), share) & ints_less(share, ints(RAYCAST_ALL_SUNLIT)) &
                      ints_less(ints(RAYCAST_SMALL_FACE), surface->density);
    surface->has_own_ray = (SimdLaneBits)(ints_sign_bits(is_crossed) & found);
    if (!surface->has_own_ray) return;
    memset(surface->own_ray_lit, 0, sizeof surface->own_ray_lit);
    // As raycast_origin_on_face.
    RaycastOrigins origins;
    const Floats outside = floats_select(surface->looks_up_axis, floats(RAYCAST_OFF_LATTICE),
                                         floats(1 - RAYCAST_FRACTION_STEP));
    const Floats across[3] = {surface->u, raycast_if_z(surface->axis, surface->v, surface->u),
                              surface->v};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints is_normal = ints_equal(surface->axis, ints(axis));
        origins.cell[axis] = hits->cell[axis] + (is_normal & (~surface->looks_up_axis | 1));
        origins.fraction[axis] = floats_select(is_normal, outside, across[axis]);
    }
    const Ints phase =
        (Ints)RAYCAST_PHASE_AT((Uints)hits->cell[0], (Uints)hits->cell[1], (Uints)hits->cell[2]);
    raycast_sun_queue_surface(&worker->sun, &origins,
                              ints_less(phase, ints(worker->frame->shadows.phases_ahead)),
                              surface->has_own_ray, surface->own_ray_lit);
}

void raycast_light_hits(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]) {
    if (!found->blocks) return;
    Sorting sorting;
    uint16_t missing[RAYCAST_TILE_RAYS];
    find_faces(worker, beam, found, surfaces, &sorting);
    search_first_lines(worker, &sorting, surfaces);
    const int count = search_second_lines(worker, surfaces, missing,
                                          list_missing(worker, found, surfaces, missing));
    if (count) light_missing(worker, beam, surfaces, missing, count);
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        surface->albedo = ints_select(ints_equal(surface->density, ints(RAYCAST_DISTANT_CELL)),
                                      surface->face, surface->albedo);
        queue_own_rays(worker, &beam->hits[vector], found->of[vector], surface);
    }
    raycast_sun_flush(&worker->sun);
    const SvoHeat *heat = worker->frame->options.heat;
    if (worker->frame->palette->has_glow) raycast_add_lamps(worker, beam, found, surfaces);
    if (heat && heat->count) raycast_add_heat(worker, beam, found, surfaces);
}
