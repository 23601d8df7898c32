// Spreads a picture's tiles over threads, and keeps what lasts between pictures.
#include "raycast/frame.h"

#include <assert.h>
#include <omp.h>
#include <stdlib.h>

struct RaycastRenderer {
    SvoTree *tree;
    RaycastWorker *workers[RAYCAST_MAX_THREADS];
    RaycastFaceCache cache;
    RaycastObjects objects;
    RaycastCarriedLights carried;
    RaycastLook *looks;
    uint32_t look_count;
    RaycastShapes shapes;
    RaycastNoiseTexture noise;
};

// The tiles of one picture.
typedef struct {
    int columns, count;
    bool *is_done;
    atomic_int done;
    atomic_bool starved, stopped;
    bool over_budget;
} Tiles;

RaycastOptions raycast_default_options(void) {
    return (RaycastOptions){.width = 1280,
                            .height = 720,
                            .sun_azimuth = 235,
                            .sun_elevation = 38,
                            .ambient = CORE_DEFAULT_AMBIENT,
                            .distance = 16384,
                            .lod = 2,
                            .samples = 1,
                            .simd = core_simd_best()};
}

RaycastRenderer *raycast_renderer_create(SvoTree *tree) {
    RaycastRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->tree = tree;
    raycast_shapes_init(&renderer->shapes);
    raycast_noise_texture_init(&renderer->noise);
    return renderer;
}

void raycast_renderer_destroy(RaycastRenderer *renderer) {
    if (!renderer) return;
    for (int thread = 0; thread < RAYCAST_MAX_THREADS && renderer->workers[thread]; thread++) {
        svo_reader_destroy(renderer->workers[thread]->tracer.reader);
        free(renderer->workers[thread]);
    }
    raycast_cache_free(&renderer->cache);
    raycast_objects_free(&renderer->objects);
    raycast_carried_free(&renderer->carried);
    free(renderer->looks);
    free(renderer);
}

static bool add_workers(RaycastRenderer *renderer, int threads) {
    for (int thread = 0; thread < threads; thread++) {
        if (renderer->workers[thread]) continue;
        RaycastWorker *worker = aligned_alloc(_Alignof(RaycastWorker), sizeof *worker);
        if (!worker) return false;
        memset(worker, 0, sizeof *worker);
        worker->tracer.reader = svo_reader_create(renderer->tree);
        if (!worker->tracer.reader) {
            free(worker);
            return false;
        }
        renderer->workers[thread] = worker;
    }
    return true;
}

// A palette only ever grows.
static bool add_looks(RaycastRenderer *renderer, const CorePalette *palette) {
    uint32_t count = palette->count ? palette->count : 1;
    if (count == renderer->look_count) return true;
    RaycastLook *looks = realloc(renderer->looks, count * sizeof *looks);
    if (!looks) return false;
    for (uint32_t id = renderer->look_count; id < count; id++) {
        looks[id] = raycast_look_of(core_palette_get(palette, (CoreMaterialId)id));
        raycast_look_add_texture(&looks[id], &palette->textures, (CoreMaterialId)id);
    }
    renderer->looks = looks;
    renderer->look_count = count;
    return true;
}

static bool prepare_light(RaycastRenderer *renderer, RaycastFrame *frame) {
    const RaycastOptions *options = &frame->options;
    if (!add_looks(renderer, frame->palette)) return false;
    frame->looks = renderer->looks;
    frame->has_textures = frame->palette->textures.material_count > 0;
    frame->cache = &renderer->cache;
    frame->sky = raycast_sky_for(options, frame->camera.ortho_height > 0, &renderer->noise);
    if (options->pass != RAYCAST_PASS_COLOR) return true;
    frame->shadows = raycast_shadows_for(options);
    if (!raycast_carried_place(&renderer->carried, &frame->camera, options,
                               svo_tree_source(renderer->tree).changes))
        return false;
    RaycastLightConditions conditions = {.shadows = frame->shadows,
                                         .ambient = options->ambient,
                                         .distance = options->distance,
                                         .has_coarse = raycast_has_coarse(&frame->primary.detail),
                                         .is_model = options->is_model,
                                         .is_reference = options->method == RAYCAST_REFERENCE};
    return raycast_cache_prepare(&renderer->cache, &conditions, frame->eye.cell,
                                 (size_t)frame->image->width * (size_t)frame->image->height);
}

static void start_worker(const RaycastRenderer *renderer, RaycastWorker *worker,
                         const RaycastFrame *frame) {
    bool is_lit = frame->options.pass == RAYCAST_PASS_COLOR;
    worker->frame = frame;
    worker->tracer.method = frame->options.method;
    raycast_tracer_prepare(&worker->tracer, frame->reach);
    if (!is_lit) return;
    raycast_surround_reset(&worker->surround, &renderer->shapes, &worker->tracer);
    worker->sun.tracer = &worker->tracer;
    for (int next = 0; next < 2; next++)
        for (int axis = 0; axis < 3; axis++)
            worker->sun.directions[next][axis] = (float)frame->shadows.directions[next].at[axis];
    worker->sun.distance = frame->primary.distance;
    worker->sun.limits = frame->reach;
    worker->sun.has_coarse = raycast_has_coarse(&frame->primary.detail);
}

// The light that tiles share. Every thread of the team calls it, and takes some of the work.
static void light_moving_things(RaycastRenderer *renderer, RaycastWorker *worker, Tiles *tiles) {
    const RaycastFrame *frame = worker->frame;
    SvoReader *reader = worker->tracer.reader;
#pragma omp for schedule(dynamic) nowait
    for (int job = 0; job < renderer->carried.count * RAYCAST_MAP_FACES; job++)
        CORE_SIMD_PICK(frame->options.simd, raycast_draw_shadow_map)
    (&worker->tracer, frame->reach, &worker->mirror,
     renderer->carried.all[job / RAYCAST_MAP_FACES].map, job % RAYCAST_MAP_FACES);
#pragma omp for schedule(dynamic, 64) nowait
    for (int index = 0; index < renderer->objects.count; index++)
        raycast_object_find_light(&renderer->objects.all[index], reader, &frame->options);
    if (reader->starved) atomic_store(&tiles->starved, true);
#pragma omp barrier
}

static void check_in(const RaycastOptions *options, Tiles *tiles, int done) {
    if (options->report_progress)
        options->report_progress(options->progress_context, (double)done / tiles->count);
    if (options->should_stop && options->should_stop(options->progress_context))
        atomic_store(&tiles->stopped, true);
}

// Draws tiles until all are done, or until one cannot be built within the tree's budget.
static void draw_tiles(RaycastRenderer *renderer, RaycastFrame *frame, Tiles *tiles, int threads) {
    const RaycastOptions *options = &frame->options;
    void (*draw_tile)(RaycastWorker *, int, int) = CORE_SIMD_PICK(options->simd, raycast_draw_tile);
    RaycastTracer *first = &renderer->workers[0]->tracer;
    first->method = options->method;
    raycast_frame_find_liquid(frame, first);
    atomic_store(&tiles->starved, first->reader->starved);
#pragma omp parallel num_threads(threads)
    {
        RaycastWorker *worker = renderer->workers[omp_get_thread_num()];
        start_worker(renderer, worker, frame);
        if (options->pass == RAYCAST_PASS_COLOR) light_moving_things(renderer, worker, tiles);
#pragma omp for schedule(dynamic)
        for (int tile = 0; tile < tiles->count; tile++) {
            if (tiles->is_done[tile] || atomic_load(&tiles->starved) ||
                atomic_load(&tiles->stopped))
                continue;
            draw_tile(worker, tile % tiles->columns * RAYCAST_TILE_SIDE,
                      tile / tiles->columns * RAYCAST_TILE_SIDE);
            if (worker->tracer.reader->starved) {
                atomic_store(&tiles->starved, true);
                continue;
            }
            tiles->is_done[tile] = true;
            int done = atomic_fetch_add(&tiles->done, 1) + 1;
            if (omp_get_thread_num() == 0) check_in(options, tiles, done);
        }
        svo_reader_rest(worker->tracer.reader);
    }
}

// When the budget runs out, the tree starts afresh for the tiles that are left.
static bool draw_within_budget(RaycastRenderer *renderer, RaycastFrame *frame, Tiles *tiles,
                               int threads, CoreError *error) {
    for (bool is_fresh = false;; is_fresh = true) {
        int done_before = atomic_load(&tiles->done);
        draw_tiles(renderer, frame, tiles, threads);
        if (atomic_load(&tiles->done) == tiles->count) return true;
        if (atomic_load(&tiles->stopped)) return core_fail(error, "the picture was abandoned");
        svo_tree_clear(renderer->tree);
        if (!is_fresh || atomic_load(&tiles->done) > done_before) continue;
        tiles->over_budget = threads == 1;
        if (tiles->over_budget)
            return core_fail(error,
                             "one tile of the picture needs more than the %zu MB allowed for the "
                             "world: raise --memory or --lod, or lower --distance",
                             svo_tree_usage(renderer->tree).budget >> 20);
        threads = 1; // Several tiles at once may be too many, where one is not.
    }
}

static RaycastStats take_stats(RaycastRenderer *renderer, int threads) {
    RaycastStats stats = {.light_bytes = raycast_cache_bytes(&renderer->cache), .threads = threads};
    for (int thread = 0; thread < threads; thread++) {
        RaycastWorker *worker = renderer->workers[thread];
        stats.hits += worker->hits;
        stats.nodes += worker->tracer.nodes;
        stats.leaves += worker->tracer.leaves;
        stats.sun_rays += worker->sun.rays_traced;
        stats.faces_lit += worker->faces_lit;
        worker->hits = worker->tracer.nodes = worker->tracer.leaves = 0;
        worker->sun.rays_traced = worker->faces_lit = 0;
    }
    return stats;
}

static int tiles_across(int pixels) { return (pixels + RAYCAST_TILE_SIDE - 1) / RAYCAST_TILE_SIDE; }

bool raycast_render(RaycastRenderer *renderer, const CoreCamera *camera,
                    const RaycastOptions *options, CoreImage *image, RaycastStats *stats,
                    CoreError *error) {
    assert((options->pass == RAYCAST_PASS_DEPTH) == (image->format == CORE_IMAGE_DEPTH));
    assert(options->distance > 0 && options->distance <= RAYCAST_MAX_DISTANCE);
    assert(options->samples >= 1 && options->samples <= RAYCAST_MAX_SAMPLES);
    RaycastFrame frame = {.options = *options,
                          .camera = *camera,
                          .image = image,
                          .objects = &renderer->objects,
                          .carried = &renderer->carried,
                          .palette = svo_tree_source(renderer->tree).palette};
    if (!raycast_frame_set_view(&frame, svo_tree_has_coarse(renderer->tree), error)) return false;
    int threads =
        core_min(options->threads ? options->threads : omp_get_max_threads(), RAYCAST_MAX_THREADS);
    Tiles tiles = {.columns = tiles_across(image->width)};
    tiles.count = tiles.columns * tiles_across(image->height);
    tiles.is_done = calloc((size_t)tiles.count, sizeof *tiles.is_done);
    if (!tiles.is_done || !add_workers(renderer, threads) || !prepare_light(renderer, &frame) ||
        !raycast_objects_place(&renderer->objects, camera, options)) {
        free(tiles.is_done);
        return core_fail_out_of_memory(error);
    }
    svo_tree_refresh(renderer->tree);
    if (options->pass == RAYCAST_PASS_COLOR)
        raycast_cache_follow(&renderer->cache, svo_tree_source(renderer->tree).changes, threads);
    bool drawn = draw_within_budget(renderer, &frame, &tiles, threads, error);
    free(tiles.is_done);
    svo_tree_tidy(renderer->tree);
    RaycastStats totals = take_stats(renderer, threads);
    totals.over_budget = tiles.over_budget;
    if (stats) *stats = totals;
    return drawn;
}

bool raycast_render_primary(RaycastRenderer *renderer, const CoreCamera *camera,
                            const RaycastOptions *options, CoreImage *depth, RaycastStats *stats,
                            CoreError *error) {
    RaycastOptions primary = *options;
    primary.pass = RAYCAST_PASS_DEPTH;
    return raycast_render(renderer, camera, &primary, depth, stats, error);
}
