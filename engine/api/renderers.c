// Drawing views into the caller's pixels.
#include "core/image/image_file.h"
#include "engine/api/images.h"
#include "engine/api/views.h"
#include "engine/renderer/cut_objects.h"
#include "engine/renderer/held_item.h"
#include "engine/renderer/hud.h"
#include "engine/renderer/view.h"
#include "engine/viewpoints/public.h"

#include <stdlib.h>

bool vxk_backend(int index, VxkBackend *backend) {
    if (!engine_backend(index) || !backend) return false;
    *backend = engine_backend(index)->about;
    return true;
}

static bool choose_backend(const VxkRendererDef *def, VxkRenderer *renderer, CoreError *error) {
    int row = 0;
    while (def->backend && engine_backend(row) &&
           strcmp(engine_backend(row)->about.name, def->backend) != 0)
        row++;
    if (!ENGINE_REQUIRE(engine_backend(row), error, "there is no backend '%.80s'", def->backend))
        return false;
    const VxkBackend *backend = &engine_backend(row)->about;
    renderer->options.technique = (EngineTechnique){row, def->is_smooth, def->skips_nothing};
    return ENGINE_REQUIRE(!def->is_smooth || backend->draws_meshes, error,
                          "only a backend that draws meshes can be smooth") &&
           ENGINE_REQUIRE(!def->skips_nothing || !backend->draws_meshes, error,
                          "only rays can skip nothing");
}

VxkRenderer *vxk_renderer_create(VxkWorld *world, const VxkRendererDef *def, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    VxkRenderer chosen = {.world = world};
    if (!ENGINE_GIVEN(world, error) || (def && !choose_backend(def, &chosen, error))) return NULL;
    VxkRenderer *renderer = malloc(sizeof *renderer);
    if (!renderer) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *renderer = chosen;
    renderer->next = world->renderers;
    return world->renderers = renderer;
}

void vxk_renderer_destroy(VxkRenderer *renderer) {
    if (!renderer) return;
    VxkRenderer **link = renderer->world ? &renderer->world->renderers : NULL;
    while (link && *link != renderer) link = &(*link)->next;
    if (link) *link = renderer->next;
    engine_renderer_destroy(renderer->built);
    core_arena_free(&renderer->objects);
    free(renderer);
}

// A tree either has coarser levels or lacks them.
static bool build_for(VxkRenderer *renderer, double lod, CoreBox box, CoreError *error) {
    if (renderer->built && (lod > 0) == (renderer->options.lod > 0) &&
        core_box_equal(box, renderer->options.box))
        return true;
    engine_renderer_destroy(renderer->built);
    renderer->options.lod = lod;
    renderer->options.box = box;
    renderer->built = engine_renderer_create(renderer->world->scene, &renderer->options, error);
    return renderer->built != NULL;
}

static void draw_hud(const VxkWorld *world, const VxkView *view, CoreImage *image) {
    Game *game = engine_game(world->session);
    CoreCamera camera = engine_camera_from(view->camera);
    EngineCrosshair crosshair = {.is_shown = view->player != VXK_NO_PLAYER && view->is_aiming};
    if (crosshair.is_shown && engine_is_third_person(engine_scene_game(world->scene)))
        crosshair = engine_crosshair_on(&camera, game_aim_point(game, view->player, 1));
    EngineHudView hud = {game, core_max(view->player, 0), camera, view->blend,
                         .crosshair = crosshair};
    UiRectangle part = {view->left, view->top, image->width, image->height};
    engine_game_hud_draw_on_image(image, part, view->width, view->height, &hud);
}

// Other passes are the raycaster's.
static bool traces_paths(const VxkBackend *backend, const VxkView *view) {
    return backend->traces_paths && view->pass == VXK_PASS_COLOR;
}

// `is_filled` says if the image holds a picture, which it may after a failure too.
static bool draw(VxkRenderer *renderer, const VxkView *view, CoreImage *image, bool *is_filled,
                 CoreError *error) {
    VxkWorld *world = renderer->world;
    CoreCamera camera = engine_camera_from(view->camera);
    RenderOptions *options = &renderer->drawn;
    const VxkBackend *backend = engine_about(renderer->options.technique);
    if ((view->player != VXK_NO_PLAYER &&
         !engine_game_watch(world->session, view->player, error)) ||
        !engine_pose_model(world, view->frame, error) ||
        !engine_load_panorama(world, view, error) ||
        !engine_scene_settle_liquids(world->scene, error))
        return false;
    *options = engine_view_options(world->scene, view);
    options->tuning.host = engine_host_of(world);
    options->scene.lighting.panorama = &world->panorama.image;
    if (backend->is_reference) options->view.lod = 0;
    if (traces_paths(backend, view)) options->view.samples = view->samples;
    if (world->session &&
        !engine_game_show(world->session, view->player, &camera, view->blend, options, error))
        return false;
    if (!view->is_aiming) engine_drop_held_item(&options->scene);
    const CoreBox box = engine_box_from(view->box);
    core_arena_free(&renderer->objects);
    if (!core_box_is_empty(box) && !engine_cut_objects(&options->scene, box, &renderer->objects))
        return core_fail_out_of_memory(error);
    if (!build_for(renderer, options->view.lod, box, error)) return false;
    // Other threads may finish a picture before this one has a turn to ask.
    bool is_drawn = core_progress(options->tuning.host, VXK_RENDERING, 0)
                        ? engine_renderer_draw(renderer->built, &camera, options, image,
                                               &renderer->stats, error)
                        : core_fail_as(error, VXK_CANCELLED, "the picture was abandoned");
    core_progress_end(options->tuning.host, VXK_RENDERING);
    if (!engine_scene_check(world->scene, error)) return false;
    *is_filled = is_drawn || (error->status == VXK_CANCELLED && traces_paths(backend, view));
    if (*is_filled && view->shows_hud) draw_hud(world, view, image);
    return is_drawn;
}

static bool check_ability(const VxkBackend *backend, const VxkView *view, const VxkImage *image,
                          CoreError *error) {
    const VxkLighting *lighting = &view->lighting;
    const char *for_paths = view->aperture > 0                         ? "an aperture"
                            : view->focus > 0                          ? "a focus"
                            : view->bloom > 0                          ? "bloom"
                            : view->is_unbiased                        ? "an unbiased picture"
                            : lighting->sun_size != VXK_USUAL_SUN_SIZE ? "another size of sun"
                                                                       : NULL;
    const char *for_rays = lighting->sky == VXK_PANORAMA            ? "a panorama"
                           : lighting->ground == VXK_PAINTED_GROUND ? "a painted ground"
                           : image->format == VXK_LINEAR            ? "linear light"
                                                                    : NULL;
    return ENGINE_REQUIRE(!for_paths || backend->traces_paths, error,
                          "%s needs a backend that traces paths", for_paths) &&
           ENGINE_REQUIRE(!for_rays || !backend->draws_meshes, error,
                          "a backend that draws meshes cannot draw %s", for_rays) &&
           (traces_paths(backend, view) ||
            ENGINE_REQUIRE(view->samples <= VXK_MAX_SAMPLES, error,
                           "samples must be from 0 to %d, unless paths are traced",
                           VXK_MAX_SAMPLES));
}

static bool check_fit(const VxkView *view, const VxkImage *image, CoreError *error) {
    return ENGINE_REQUIRE(view->left + image->width <= view->width &&
                              view->top + image->height <= view->height,
                          error, "the image reaches outside the view's %dx%d picture", view->width,
                          view->height) &&
           ENGINE_REQUIRE((view->pass == VXK_PASS_DEPTH) == (image->format == VXK_DEPTH), error,
                          "the depth pass needs VXK_DEPTH, and the others VXK_RGBA") &&
           ENGINE_REQUIRE(image->format != VXK_LINEAR ||
                              (view->pass == VXK_PASS_COLOR && !view->shows_hud),
                          error, "VXK_LINEAR is for the colour pass, with no HUD");
}

static bool frame_usual_view(VxkWorld *world, const VxkImage *image, VxkView *view,
                             CoreError *error) {
    VxkFraming framing = {.width = image->width, .height = image->height};
    if (!vxk_view_frame(world, &framing, view, error)) return false;
    if (image->format == VXK_DEPTH) view->pass = VXK_PASS_DEPTH;
    if (!world->session || !game_has_player(engine_game(world->session), 0)) return true;
    view->player = 0;
    return vxk_game_camera(world, 0, view->blend, 0, &view->camera, error);
}

bool vxk_render(VxkRenderer *renderer, const VxkView *view, const VxkImage *image,
                VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(renderer, error) ||
        !ENGINE_REQUIRE(renderer->world, error, "the renderer's world is closed") ||
        !engine_check_world(renderer->world, error) || !engine_check_image(image, error))
        return false;
    VxkView usual;
    if (!view && !frame_usual_view(renderer->world, image, &usual, error)) return false;
    if (!view) view = &usual;
    CoreImage pixels;
    if (!engine_check_view(renderer->world, view, error) || !check_fit(view, image, error) ||
        !check_ability(engine_about(renderer->options.technique), view, image, error) ||
        !engine_borrow_image(image, ENGINE_TO_FILL, &pixels, error))
        return false;
    bool is_filled = false, is_drawn = draw(renderer, view, &pixels, &is_filled, error);
    engine_return_image(image, &pixels, is_filled);
    return is_drawn;
}

bool vxk_draw(VxkWorld *world, const VxkView *view, const VxkImage *image, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return ENGINE_GIVEN(world, error) && vxk_render(&world->own_renderer, view, image, error);
}

bool vxk_draw_file(VxkWorld *world, const char *path, int width, int height, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    CoreImage pixels;
    if (!vxk_claim_file(world, path, VXK_CHECK_WRITE, error) ||
        !engine_check_sides(width, height, error) ||
        !core_image_create(&pixels, width, height, CORE_IMAGE_RGBA, error))
        return false;
    bool is_written =
        vxk_draw(world, NULL, &(VxkImage){width, height, .pixels = pixels.rgba}, error) &&
        core_image_write(&pixels, path, error);
    core_image_free(&pixels);
    return is_written;
}
