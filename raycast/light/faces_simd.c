// Lists the different faces that a beam hit, and takes their light from the cache or works it out.
#include "raycast/worker.h"

// A full-detail cell's width in pixels. From RAYCAST_SMOOTH_PIXELS up to the first, its light is a
// blend of its slope's and its faces'. From the second up, it is a RAYCAST_LARGE_FACE.
#define CRISP_PIXELS 6.5f
#define LARGE_PIXELS 24.0f
#define GRAIN_PIXELS 14.0f // From here up, a material's variation also shows within a face.
// An exhibit is never smoothed, and has sharp shadows from this width up.
#define CRISP_MODEL_PIXELS 3.0f

enum { AHEAD = 32 }; // Lines of the cache are fetched this many faces early.

static bool is_cacheable(uint64_t key) { return (key >> RAYCAST_FACE_KEY_FACE_SHIFT & 7) != 0; }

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

// A hit too far from the anchor gets a key of its own, which is not cached. No hit gets 0.
SIMD_INLINE void make_keys(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                           Ints found, const RaycastSurface *surface, Ints words[2]) {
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
    words[0] = ints_select(fits, (Ints)low, SIMD_LANE_INDEX + (vector * SIMD_LANES + 1)) & found;
    words[1] = (Ints)high & fits & found;
}

// With no branch to mispredict. Two faces that share a slot only make one appear twice. Gives the
// new count of the list.
SIMD_INLINE size_t find_first_ray(RaycastFaceList *list, size_t ray, size_t count) {
    _Static_assert(RAYCAST_FACE_SLOTS == 1 << (64 - 53), "the hash must span the slots");
    uint16_t *slot = &list->first_of_hash[raycast_cache_scramble(list->keys[ray]) >> 53];
    size_t seen = *slot, is_known = list->keys[seen] == list->keys[ray];
    *slot = list->first_of_ray[ray] = (uint16_t)(ray + ((seen - ray) & -is_known));
    list->firsts[count] = (uint16_t)ray;
    return count + 1 - is_known;
}

static void list_faces(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                       RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RaycastFaceList *list = &worker->faces;
    uint8_t mixed[RAYCAST_VECTORS], alike[RAYCAST_VECTORS]; // Do all its rays hit one face?
    size_t mixed_count = 0, alike_count = 0, count = 0;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        Ints lanes = ints_from_lane_bits(found->of[vector]), words[2];
        choose_density(worker->frame, beam, vector, &surfaces[vector]);
        place_on_face(beam, vector, lanes, &surfaces[vector]);
        make_keys(worker->frame, beam, vector, lanes, &surfaces[vector], words);
        bool is_alike = ints_sign_bits(ints_equal(words[0], ints(words[0][0])) &
                                       ints_equal(words[1], ints(words[1][0]))) == SIMD_ALL_LANES;
        ints_store_pairs(&list->keys[vector * SIMD_LANES], words[0], words[1]);
        mixed[mixed_count] = alike[alike_count] = (uint8_t)vector;
        mixed_count += !is_alike;
        alike_count += is_alike;
    }
    list->keys[RAYCAST_TILE_RAYS] = UINT64_MAX; // No face has this key.
    for (int slot = 0; slot < RAYCAST_FACE_SLOTS; slot++)
        list->first_of_hash[slot] = RAYCAST_TILE_RAYS;
    for (size_t index = 0; index < mixed_count; index++) {
        SIMD_UNROLL
        for (size_t lane = 0; lane < SIMD_LANES; lane++)
            count = find_first_ray(list, (size_t)mixed[index] * SIMD_LANES + lane, count);
    }
    for (size_t index = 0; index < alike_count; index++) {
        size_t ray = (size_t)alike[index] * SIMD_LANES;
        count = find_first_ray(list, ray, count);
        uint16_t first = list->first_of_ray[ray];
        for (size_t lane = 0; lane < SIMD_LANES; lane++) list->first_of_ray[ray + lane] = first;
    }
    list->count = (int)count;
}

SIMD_INLINE RaycastLitFace lit_face(const RaycastLook *looks, uint64_t value) {
    return (RaycastLitFace){(uint32_t)value, (uint32_t)(value >> 32),
                            looks[(CoreMaterialId)value].albedo};
}

// Lists the rays whose faces were not found, and gives their number.
static int search_first_lines(RaycastWorker *worker, uint16_t missing[RAYCAST_TILE_RAYS + 1]) {
    RaycastFaceList *list = &worker->faces;
    const RaycastFaceCache cache = *worker->frame->cache;
    const RaycastLook *looks = worker->frame->looks;
    const RaycastCacheLine *lines[AHEAD];
    int missing_count = 0, count = list->count;
    for (int index = -AHEAD; index < count; index++) {
        const RaycastCacheLine **line = &lines[index & (AHEAD - 1)];
        if (index >= 0) {
            uint16_t ray = list->firsts[index];
            uint64_t key = list->keys[ray], value = 0;
            bool known = is_cacheable(key) ? raycast_line_find(*line, key, &value) : key == 0;
            __builtin_prefetch(*line + (!known & raycast_line_is_full(*line)));
            list->lights[ray] = lit_face(looks, value);
            missing[missing_count] = ray;
            missing_count += !known;
        }
        if (index + AHEAD >= count) continue;
        *line = raycast_cache_line(&cache, list->keys[list->firsts[index + AHEAD]]);
        __builtin_prefetch(*line);
    }
    return missing_count;
}

// Those lines have arrived meanwhile. Shortens the list.
static int search_second_lines(RaycastWorker *worker, uint16_t *missing, int count) {
    RaycastFaceList *list = &worker->faces;
    int left = 0;
    for (int entry = 0; entry < count; entry++) {
        uint64_t key = list->keys[missing[entry]], value;
        const RaycastCacheLine *first = raycast_cache_line(worker->frame->cache, key);
        if (is_cacheable(key) && raycast_line_is_full(first) &&
            raycast_line_find(first + 1, key, &value))
            list->lights[missing[entry]] = lit_face(worker->frame->looks, value);
        else
            missing[left++] = missing[entry];
    }
    return left;
}

static void light_faces(RaycastWorker *worker, const RaycastBeam *beam,
                        const RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RaycastFaceList *list = &worker->faces;
    RaycastFaceCache *cache = worker->frame->cache;
    const RaycastLook *looks = worker->frame->looks;
    uint16_t missing[RAYCAST_TILE_RAYS + 1];
    int missing_count = search_second_lines(worker, missing, search_first_lines(worker, missing));
    for (int entry = 0; entry < missing_count; entry++) {
        RaycastFace face = raycast_face_of_ray(beam, surfaces, missing[entry]);
        raycast_start_light(worker, &face, &list->drafts[entry]);
    }
    raycast_sun_flush(&worker->sun);
    for (int entry = 0; entry < missing_count; entry++) {
        if (entry + AHEAD < missing_count)
            __builtin_prefetch(raycast_cache_line(cache, list->keys[missing[entry + AHEAD]]));
        RaycastLight light = raycast_finish_light(&list->drafts[entry]);
        uint64_t key = list->keys[missing[entry]], value = light.cell | (uint64_t)light.face << 32;
        list->lights[missing[entry]] = lit_face(looks, value);
        if (is_cacheable(key) && !worker->tracer.reader->starved)
            raycast_cache_store(cache, key, value);
    }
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
    memset(surface->own_ray_lit, 0, sizeof surface->own_ray_lit);
    for (unsigned rest = surface->has_own_ray; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        CoreCell cell = raycast_cell_in_lane(hits->cell, lane);
        raycast_sun_queue(
            &worker->sun,
            &(RaycastSunRay){.origin = raycast_origin_at_hit(hits, surface, lane),
                             .is_ahead = raycast_is_ahead(&worker->frame->shadows, cell, 0),
                             .lit = &surface->own_ray_lit[lane]});
    }
}

void raycast_light_hits(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RaycastFaceList *list = &worker->faces;
    if (!found->blocks) return;
    list_faces(worker, beam, found, surfaces);
    worker->faces_seen += (uint64_t)list->count;
    light_faces(worker, beam, surfaces);
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        ints_gather_rows(list->lights, &list->first_of_ray[vector * SIMD_LANES], &surface->cell,
                         &surface->face, &surface->albedo);
        surface->albedo = ints_select(ints_equal(surface->density, ints(RAYCAST_DISTANT_CELL)),
                                      surface->face, surface->albedo);
        queue_own_rays(worker, &beam->hits[vector], found->of[vector], surface);
    }
    raycast_sun_flush(&worker->sun);
    const SvoHeat *heat = worker->frame->options.heat;
    if (worker->frame->palette->has_glow) raycast_add_lamps(worker, beam, found, surfaces);
    if (heat && heat->count) raycast_add_heat(worker, beam, found, surfaces);
}
