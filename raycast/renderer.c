// Prepares a picture, and keeps what lasts between pictures.
#include "raycast/renderer.h"

#include "raycast/schedule.h"

#include <assert.h>
#include <omp.h>
#include <stdlib.h>

struct RaycastRenderer {
    RaycastTeam team;
    RaycastFaceCache cache;
    RenderLook *looks;
    uint32_t look_count;
    bool has_clouds; // Among those.
    RaycastShapes shapes;
    RenderNoiseTexture noise;
};

RaycastRenderer *raycast_renderer_create(SvoTree *tree) {
    RaycastRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->team.tree = renderer->cache.tree = renderer->team.carried.maps.tree = tree;
    raycast_shapes_init(&renderer->shapes);
    render_noise_texture_init(&renderer->noise);
    return renderer;
}

static void dismiss_workers(RaycastTeam *team) {
    for (int thread = 0; thread < RENDER_MAX_THREADS && team->workers[thread]; thread++) {
        team->kernels->destroy(team->workers[thread]);
        team->workers[thread] = NULL;
    }
}

void raycast_renderer_destroy(RaycastRenderer *renderer) {
    if (!renderer) return;
    dismiss_workers(&renderer->team);
    raycast_cache_free(&renderer->cache);
    raycast_objects_free(&renderer->team.objects);
    raycast_carried_free(&renderer->team.carried);
    free(renderer->looks);
    free(renderer);
}

static bool add_workers(RaycastTeam *team, CoreSimd simd, int threads) {
    const RaycastKernels *kernels = CORE_SIMD_PICK_WIDE(simd, raycast_kernels)();
    if (kernels != team->kernels) dismiss_workers(team);
    team->kernels = kernels;
    for (int thread = 0; thread < threads; thread++) {
        if (!team->workers[thread]) team->workers[thread] = kernels->create(team->tree);
        if (!team->workers[thread]) return false;
    }
    return true;
}

// A palette only ever grows.
static bool add_looks(RaycastRenderer *renderer, const CorePalette *palette) {
    uint32_t count = palette->count ? palette->count : 1;
    if (count == renderer->look_count) return true;
    RenderLook *looks = realloc(renderer->looks, count * sizeof *looks);
    if (!looks) return false;
    render_find_looks(palette, renderer->look_count, count, looks + renderer->look_count);
    for (uint32_t id = renderer->look_count; id < count; id++) {
        renderer->has_clouds |= looks[id].is_cloud;
    }
    renderer->looks = looks;
    renderer->look_count = count;
    return true;
}

static bool prepare_light(RaycastRenderer *renderer, RaycastFrame *frame) {
    const RenderOptions *options = &frame->options;
    if (!add_looks(renderer, frame->palette)) return false;
    frame->looks = renderer->looks;
    frame->has_clouds = renderer->has_clouds;
    frame->has_textures = frame->palette->textures.material_count > 0;
    frame->cache = &renderer->cache;
    frame->shapes = &renderer->shapes;
    frame->sky = render_sky_for(&options->scene, options->view.distance,
                                frame->camera.ortho_height > 0, &renderer->noise);
    if (options->view.pass != RENDER_PASS_COLOR) return true;
    frame->shadows = render_shadows_for(&options->scene);
    if (!raycast_carried_place(&renderer->team.carried, &frame->camera, options)) return false;
    RaycastLightConditions conditions = {.shadows = frame->shadows,
                                         .ambient = options->scene.ambient,
                                         .distance = options->view.distance,
                                         .has_coarse = raycast_has_coarse(&frame->primary.detail),
                                         .is_model = options->scene.is_model,
                                         .is_reference = frame->tuning.method == RAYCAST_REFERENCE,
                                         .is_plan = frame->camera.ortho_height > 0 &&
                                                    frame->camera.forward.y == -1 &&
                                                    frame->pixel_size <= 1};
    size_t pixels = frame->tuning.part ? (size_t)options->view.width * (size_t)options->view.height
                                       : (size_t)frame->image->width * (size_t)frame->image->height;
    return raycast_cache_prepare(&renderer->cache, &conditions, frame->eye.cell, pixels);
}

static void take_counts(RaycastRenderer *renderer, int samples, RenderStats *stats) {
    renderer->cache.faces_seen = 0;
    stats->light_bytes =
        raycast_cache_bytes(&renderer->cache) + raycast_maps_bytes(&renderer->team.carried.maps);
    const RaycastTeam *team = &renderer->team;
    for (int thread = 0; thread < stats->threads; thread++)
        renderer->cache.faces_seen += team->kernels->take_counts(team->workers[thread], stats) /
                                      (uint64_t)(samples * samples);
}

bool raycast_render_tuned(RaycastRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, const RaycastTuning *tuning,
                          CoreImage *image, RenderStats *stats, CoreError *error) {
    assert((options->view.pass == RENDER_PASS_DEPTH) == (image->format == CORE_IMAGE_DEPTH));
    assert(options->view.distance > 0 && options->view.distance <= RENDER_MAX_DISTANCE);
    assert(options->view.samples >= 1 && options->view.samples <= RENDER_MAX_SAMPLES);
    RaycastFrame frame = {.options = *options,
                          .tuning = *tuning,
                          .camera = *camera,
                          .image = image,
                          .objects = &renderer->team.objects,
                          .carried = &renderer->team.carried,
                          .palette = svo_tree_source(renderer->team.tree).palette};
    if (!raycast_frame_set_view(&frame, svo_tree_has_coarse(renderer->team.tree), error))
        return false;
    int threads = render_thread_count(options->tuning.threads);
    if (!add_workers(&renderer->team, options->tuning.simd, threads) ||
        !prepare_light(renderer, &frame) ||
        !svo_tree_set_walls(renderer->team.tree, options->scene.walls, options->scene.wall_count) ||
        !raycast_objects_place(&renderer->team.objects, camera, options, frame.step,
                               tuning->method))
        return core_fail_out_of_memory(error);
    svo_tree_refresh(renderer->team.tree);
    if (options->view.pass == RENDER_PASS_COLOR)
        raycast_cache_follow(&renderer->cache, svo_tree_changes(renderer->team.tree),
                             options->tuning.simd, threads);
    RenderStats totals = {.threads = threads};
    bool is_drawn = raycast_draw_tiles(&renderer->team, &frame, &totals, error);
    svo_tree_tidy(renderer->team.tree);
    take_counts(renderer, options->view.samples, &totals);
    if (stats) *stats = totals;
    return is_drawn;
}

bool raycast_render(RaycastRenderer *renderer, const CoreCamera *camera,
                    const RenderOptions *options, CoreImage *image, RenderStats *stats,
                    CoreError *error) {
    return raycast_render_tuned(renderer, camera, options, &(RaycastTuning){0}, image, stats,
                                error);
}
