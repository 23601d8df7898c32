// Takes the light of a beam's hits from the face cache, and works out what that lacks.
#include "raycast/tile/shaped_faces.h"
#include "raycast/tile/worker.h"

enum { AHEAD = 96 / SIMD_LANES }; // Lines of the cache are fetched this many vectors early.

SIMD_INLINE void prefetch_lines(const RaycastFaceTable *table, const uint32_t places[SIMD_LANES]) {
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++)
        __builtin_prefetch(raycast_table_pair(table, places[lane]));
}

SIMD_INLINE void set_light(RaycastSurface *surface, size_t lane, const RenderLook *looks,
                           uint64_t value) {
    surface->cell[lane] = (int32_t)(uint32_t)value;
    surface->face[lane] = (int32_t)(value >> 32);
    surface->albedo[lane] = (int32_t)looks[(CoreMaterialId)value].albedo;
}

// A distant cell needs none, as its `face` is its albedo.
SIMD_INLINE void gather_albedos(const RenderLook *looks, RaycastSurface *surface) {
    if (!ints_sign_bits(ints_less(ints(RAYCAST_DISTANT_CELL), surface->density))) return;
    const Ints words =
        (surface->cell & RAYCAST_MATERIAL_MASK) * (int32_t)(sizeof *looks / sizeof(int32_t));
    surface->albedo = ints_gather(&looks->albedo, &words);
}

// Leaves a `cell` of 0 where the first line of a pair lacks the face.
static void search_first_lines(RaycastWorker *worker, RaycastSurface surfaces[RAYCAST_VECTORS]) {
    const RaycastFaceList *list = &worker->faces;
    const RaycastFaceTable table = worker->frame->cache->light;
    const RenderLook *looks = worker->frame->looks;
    RaycastLineValues values;
    values.ways[RAYCAST_TABLE_WAYS] = 0;
    for (size_t index = 0; index < AHEAD && index < list->mixed_count; index++)
        prefetch_lines(&table, &list->places[list->mixed[index] * SIMD_LANES]);
    for (size_t index = 0; index < list->alike_count; index++) {
        const size_t vector = list->alike[index], ray = vector * SIMD_LANES;
        const uint64_t value = values.ways[raycast_line_search(
            raycast_table_pair(&table, list->places[ray]), list->seals[ray], &values)];
        surfaces[vector].cell = ints((int32_t)(uint32_t)value);
        surfaces[vector].face = ints((int32_t)(value >> 32));
        surfaces[vector].albedo = ints((int32_t)looks[(CoreMaterialId)value].albedo);
    }
    for (size_t index = 0; index < list->mixed_count; index++) {
        const size_t vector = list->mixed[index], first = vector * SIMD_LANES;
        if (index + AHEAD < list->mixed_count)
            prefetch_lines(&table, &list->places[list->mixed[index + AHEAD] * SIMD_LANES]);
        SIMD_UNROLL
        for (size_t lane = 0; lane < SIMD_LANES; lane++) {
            const size_t way =
                raycast_line_search(raycast_table_pair(&table, list->places[first + lane]),
                                    list->seals[first + lane], &values);
            surfaces[vector].cell[lane] = values.halves[way][0];
            surfaces[vector].face[lane] = values.halves[way][1];
        }
    }
    for (size_t index = 0; index < list->mixed_count; index++)
        gather_albedos(looks, &surfaces[list->mixed[index]]);
    worker->faces_seen += list->mixed_count * SIMD_LANES;
}

// Lists the rays whose faces were not found, and gives their number.
static int list_missing(RaycastWorker *worker, const RaycastLanes *found,
                        const RaycastSurface surfaces[RAYCAST_VECTORS], uint16_t *missing) {
    const RaycastFaceTable *table = &worker->frame->cache->light;
    int count = 0;
    for (size_t index = 0; index < worker->faces.alike_count + worker->faces.mixed_count; index++) {
        const int vector = worker->faces.fresh[index];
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

static void queue_own_rays(RaycastWorker *worker, const RaycastHits *hits, unsigned found,
                           RaycastSurface *surface) {
    Ints share = (Ints)((Uints)surface->face >> RAYCAST_SUNLIT_SHIFT);
    // The mask takes one from the least density that has its own rays.
    const Ints too_small = RAYCAST_SMALL_FACE + ints_equal(share, ints(RAYCAST_TINTED_FACE));
    Ints is_crossed = ints_less(ints(0), share) & ints_less(share, ints(RAYCAST_ALL_SUNLIT)) &
                      ints_less(too_small, surface->density);
    surface->has_own_ray = (SimdLaneBits)(ints_sign_bits(is_crossed) & found);
    if (!surface->has_own_ray) return;
    memset(surface->own_ray_lit, 0, sizeof surface->own_ray_lit);
    const RaycastOrigins origins = raycast_origins_off(hits, surface);
    const Ints phase =
        (Ints)RENDER_PHASE_AT((Uints)hits->cell[0], (Uints)hits->cell[1], (Uints)hits->cell[2]);
    raycast_sun_queue_lanes(&worker->sun, &origins,
                            ints_less(phase, ints(worker->frame->shadows.phases_ahead)),
                            surface->has_own_ray, surface->own_ray_lit);
}

// Copies a face's light to the vectors that repeat it, and sends the rays at shadows' edges.
static void finish_surfaces(RaycastWorker *worker, const RaycastBeam *beam,
                            const RaycastLanes *found, RaycastSurface surfaces[RAYCAST_VECTORS]) {
    Ints cell = ints(0), face = ints(0), albedo = ints(0);
    bool is_crossed = false;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        const bool repeats = worker->faces.repeats[vector];
        if (!repeats) {
            cell = surface->cell;
            face = surface->face;
            albedo = ints_select(ints_equal(surface->density, ints(RAYCAST_DISTANT_CELL)), face,
                                 surface->albedo);
        }
        surface->cell = cell;
        surface->face = face;
        surface->albedo = albedo;
        surface->has_own_ray = 0;
        if (!repeats || is_crossed)
            queue_own_rays(worker, &beam->hits[vector], found->of[vector], surface);
        is_crossed = surface->has_own_ray != 0;
    }
}

static void mark_tinted(const RaycastLanes *found, RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RAYCAST_EACH_LIVE_VECTOR (vector, found)
        surfaces[vector].is_tinted = surfaces[vector].has_own_ray != 0;
}

void raycast_light_hits(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]) {
    if (!found->blocks) return;
    uint16_t missing[RAYCAST_TILE_RAYS];
    raycast_find_faces(worker, beam, found, surfaces);
    search_first_lines(worker, surfaces);
    const int count = search_second_lines(worker, surfaces, missing,
                                          list_missing(worker, found, surfaces, missing));
    if (count) light_missing(worker, beam, surfaces, missing, count);
    worker->sun.has_tinted = false;
    finish_surfaces(worker, beam, found, surfaces);
    raycast_sun_flush(&worker->sun);
    if (worker->sun.has_tinted) mark_tinted(found, surfaces);
    if (beam->has_shapes) raycast_color_pieces(worker->frame, found, surfaces);
    const SvoHeat *heat = worker->frame->options.scene.heat;
    if (worker->frame->palette->has_glow) raycast_add_lamps(worker, beam, found, surfaces);
    if (heat && heat->count) raycast_add_heat(worker, beam, found, surfaces);
}
