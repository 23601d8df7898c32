// Cameras and views.
#include "engine/api/views.h"

#include "engine/renderer/saved_view.h"
#include "engine/renderer/view.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/public.h"
#include "engine/viewpoints/turntable.h"

#include <float.h>
#include <xxhash.h>

#define LEAST_LENGTH 0.001 // Any less is lost in a float.
#define MOST_LOD 1024.0    // A cell as tall as a screen.

VxkCamera vxk_camera_look_at(VxkVec3 eye, VxkVec3 target, double fov) {
    CoreVec3 way = core_vec3_subtract(engine_vec3_from(target), engine_vec3_from(eye));
    if (way.x == 0 && way.y == 0 && way.z == 0) way.z = -1;
    return engine_public_camera(core_camera_towards(engine_vec3_from(eye), way, fov));
}

VxkCamera vxk_camera_orbit(VxkCamera camera, VxkVec3 pivot, double degrees) {
    if (!isfinite(degrees + pivot.x + pivot.z + camera.position.x + camera.position.y +
                  camera.position.z))
        return (VxkCamera){.position = {NAN, NAN, NAN}}; // Drawing refuses it.
    return engine_public_camera(
        engine_orbit(engine_camera_from(camera), engine_vec3_from(pivot), degrees));
}

static bool check_range(const char *name, double value, double low, double high, CoreError *error) {
    return ENGINE_REQUIRE(value >= low && value <= high, error, "%s must be from %.10g to %.10g",
                          name, low, high);
}
#define CHECK_RANGE(owner, field, low, high) check_range(#field, (owner)->field, low, high, error)

static bool check_point(const char *name, VxkVec3 point, CoreError *error) {
    return ENGINE_REQUIRE(core_is_in_world(engine_vec3_from(point)), error,
                          "%s is outside the world", name);
}

static bool check_cutaway(VxkBox box, CoreError *error) {
    const CoreBox cells = engine_box_from(box);
    return engine_check_box(box, error) &&
           ENGINE_REQUIRE(!core_box_is_empty(cells) || core_box_equal(cells, (CoreBox){0}), error,
                          "a cutaway's box must hold a cell, or be all zeros");
}

static bool check_angles(const VxkFraming *framing, CoreError *error) {
    return CHECK_RANGE(framing, azimuth, -1e9, 1e9) && CHECK_RANGE(framing, elevation, -90, 90) &&
           ENGINE_REQUIRE(!framing->has_eye || !framing->has_target, error,
                          "an eye and a target leave no angles to choose");
}

static bool check_framing(const VxkFraming *framing, CoreError *error) {
    if (!ENGINE_GIVEN(framing, error) ||
        !ENGINE_COUNTED(framing->later_targets, framing->later_target_count, error) ||
        (framing->later_target_count && !ENGINE_GIVEN(framing->later_targets, error)))
        return false;
    for (size_t i = 0; i < framing->later_target_count; i++)
        if (!check_point("a later target", framing->later_targets[i], error)) return false;
    return CHECK_RANGE(framing, width, 1, VXK_MAX_SIDE) && check_cutaway(framing->box, error) &&
           (!framing->has_angles || check_angles(framing, error)) &&
           CHECK_RANGE(framing, height, 1, VXK_MAX_SIDE) &&
           (!framing->has_eye || check_point("the eye", framing->eye, error)) &&
           (!framing->has_target || check_point("the target", framing->target, error)) &&
           (framing->fov == 0 || engine_check_fov(framing->fov, error)) &&
           (framing->distance == 0 ||
            CHECK_RANGE(framing, distance, LEAST_LENGTH, VXK_MAX_DISTANCE)) &&
           (framing->ortho_height == 0 || framing->ortho_height == VXK_ORTHO_FIT ||
            CHECK_RANGE(framing, ortho_height, LEAST_LENGTH, VXK_MAX_DISTANCE));
}

static bool is_animated(const VxkWorld *world) {
    return world->scene->model && world->scene->model->last_frame > 0;
}

bool vxk_view_frame(VxkWorld *world, const VxkFraming *framing, VxkView *view, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!engine_check_world(world, error) || !check_framing(framing, error) ||
        !ENGINE_GIVEN(view, error))
        return false;
    EngineScene *scene = world->scene;
    bool sweeps = framing->animates && is_animated(world);
    if (sweeps) {
        engine_drop_readers(world);
        world->pose = 0;
        if (!format_model_show_sweep(scene->model, &scene->palette, error)) return false;
    }
    if (!engine_frame_view(scene, framing, view, error)) return false;
    if (sweeps) view->frame = 0;
    return engine_pose_model(world, view->frame, error);
}

bool vxk_saved_view(const VxkWorld *world, int index, VxkSavedView *view) {
    const FormatView *saved = world && view ? engine_saved_view_at(world->scene, index) : NULL;
    if (saved) *view = (VxkSavedView){saved->number, saved->name[0] ? saved->name : NULL};
    return saved != NULL;
}

bool engine_load_panorama(VxkWorld *world, const VxkView *view, CoreError *error) {
    const char *path = view->lighting.panorama;
    if (view->lighting.sky != VXK_PANORAMA || engine_panorama_is(&world->panorama, path))
        return true;
    engine_drop_readers(world); // A renderer may keep what it has made of the last.
    return engine_panorama_read(&world->panorama, path, engine_scene_manifest(world->scene), error);
}

static bool find_pose(const VxkWorld *world, int frame, uint64_t *pose, CoreError *error) {
    *pose = world->pose;
    if (frame < 0 || !is_animated(world)) return true;
    bool is_found = format_model_hash_frame(world->scene->model, frame, pose, error);
    *pose |= 1;
    return is_found;
}

bool engine_pose_model(VxkWorld *world, int frame, CoreError *error) {
    uint64_t pose = 0;
    if (!find_pose(world, frame, &pose, error)) return false;
    if (pose == world->pose) return true;
    engine_drop_readers(world);
    world->pose = pose;
    return format_model_show_frame(world->scene->model, frame, &world->scene->palette, error);
}

static bool is_near(double value, double wanted) { return fabs(value - wanted) < 1e-6; }

static bool check_camera(const VxkCamera *given, CoreError *error) {
    CoreCamera camera = engine_camera_from(*given);
    CoreVec3 up = core_vec3_cross(camera.right, camera.forward);
    bool is_square = is_near(core_vec3_length(camera.forward), 1) &&
                     is_near(core_vec3_length(camera.right), 1) && is_near(camera.right.y, 0) &&
                     is_near(core_vec3_dot(camera.forward, camera.right), 0) &&
                     is_near(core_vec3_length(core_vec3_subtract(up, camera.up)), 0);
    return check_point("the camera", given->position, error) &&
           ENGINE_REQUIRE(is_square, error,
                          "the camera's axes must have unit length and be at right angles, with "
                          "`right` level") &&
           engine_check_fov(given->fov, error) &&
           (given->ortho_height == 0 || CHECK_RANGE(given, ortho_height, LEAST_LENGTH, FLT_MAX));
}

static bool check_sun(const VxkView *view, CoreError *error) {
    return CHECK_RANGE(view, sun, VXK_SUN_OF_SCENE, VXK_SUN_AT_ANGLES) &&
           (view->sun == VXK_SUN_AT_HOURS ? CHECK_RANGE(view, hours, -1e9, 1e9)
                                          : CHECK_RANGE(view, sun_azimuth, -DBL_MAX, DBL_MAX) &&
                                                CHECK_RANGE(view, sun_elevation, -90, 90));
}

static bool check_lighting(const VxkLighting *lighting, bool is_model, CoreError *error) {
    // Every other struct may start from zeros. This one would then give a black picture.
    const bool is_from_zeros = lighting->sky_strength == 0 && lighting->sun_strength == 0 &&
                               lighting->sun_color == 0 && lighting->sun_size == 0;
    return ENGINE_REQUIRE(
               !is_from_zeros, error,
               "a lighting of zeros gives no light: change the one that vxk_view_frame gives") &&
           CHECK_RANGE(lighting, sky, VXK_OWN_SKY, VXK_PANORAMA) &&
           CHECK_RANGE(lighting, sky_color, 0, 0xffffff) &&
           (lighting->sky != VXK_PANORAMA || ENGINE_GIVEN(lighting->panorama, error)) &&
           CHECK_RANGE(lighting, panorama_turn, -1e9, 1e9) &&
           CHECK_RANGE(lighting, sky_strength, 0, VXK_MAX_STRENGTH) &&
           CHECK_RANGE(lighting, sun_strength, 0, VXK_MAX_STRENGTH) &&
           CHECK_RANGE(lighting, sun_color, 0, 0xffffff) &&
           CHECK_RANGE(lighting, sun_size, 0, VXK_MAX_SUN_SIZE) &&
           CHECK_RANGE(lighting, ground, VXK_USUAL_GROUND, VXK_SHADOW_GROUND) &&
           CHECK_RANGE(lighting, ground_color, 0, 0xffffff) &&
           ENGINE_REQUIRE(is_model || lighting->ground <= VXK_NO_GROUND, error,
                          "only a model has a ground put under it");
}

static bool check_lens(const VxkView *view, CoreError *error) {
    return CHECK_RANGE(view, exposure, -VXK_MAX_EXPOSURE, VXK_MAX_EXPOSURE) &&
           CHECK_RANGE(view, aperture, 0, VXK_MAX_DISTANCE) &&
           CHECK_RANGE(view, focus, 0, VXK_MAX_DISTANCE) && CHECK_RANGE(view, bloom, 0, 1);
}

bool engine_check_view(const VxkWorld *world, const VxkView *view, CoreError *error) {
    if (!ENGINE_GIVEN(view, error)) return false;
    bool has_player =
        view->player == VXK_NO_PLAYER ||
        (world->session && game_has_player(engine_game(world->session), view->player));
    return CHECK_RANGE(view, width, 1, VXK_MAX_SIDE) &&
           CHECK_RANGE(view, height, 1, VXK_MAX_SIDE) &&
           CHECK_RANGE(view, left, 0, view->width - 1) &&
           CHECK_RANGE(view, top, 0, view->height - 1) &&
           CHECK_RANGE(view, samples, 0, VXK_MAX_PATH_SAMPLES) &&
           CHECK_RANGE(view, pass, VXK_PASS_COLOR, VXK_PASS_LEVEL) &&
           CHECK_RANGE(view, background, VXK_SKY, VXK_PLAIN_COLOR) &&
           CHECK_RANGE(view, background_color, 0, 0xffffff) &&
           CHECK_RANGE(view, distance, LEAST_LENGTH, VXK_MAX_DISTANCE) &&
           CHECK_RANGE(view, lod, 0, MOST_LOD) && CHECK_RANGE(view, ticks, 0, 0x1p62) &&
           CHECK_RANGE(view, blend, 0, 1) && CHECK_RANGE(view, frame, -1, INT32_MAX) &&
           ENGINE_REQUIRE(has_player, error, "the view's player is %d, and there is no such player",
                          view->player) &&
           ENGINE_REQUIRE(!view->shows_hud || (world->session && view->pass != VXK_PASS_DEPTH),
                          error, "a HUD needs a game, and a pass other than depth") &&
           check_camera(&view->camera, error) && check_sun(view, error) &&
           check_lighting(&view->lighting, engine_scene_is_exhibit(world->scene), error) &&
           check_lens(view, error) && engine_check_box(view->model_box, error) &&
           check_cutaway(view->box, error);
}

static bool has_liquid(const CorePalette *palette) {
    for (uint32_t id = 1; id < palette->count; id++)
        if (palette->materials[id].liquid) return true;
    return false;
}

static bool hash_state(VxkWorld *world, uint64_t *hash, CoreError *error) {
    SvoEdits *edits = engine_scene_edits(world->scene);
    if (world->session) return game_state_hash(engine_game(world->session), hash, error);
    return !edits ||
           (engine_scene_settle_liquids(world->scene, error) && svo_edits_hash(edits, hash, error));
}

static uint64_t hash_studio(const VxkWorld *world, const VxkView *view) {
    const VxkLighting *lighting = &view->lighting;
    const bool has_panorama = lighting->sky == VXK_PANORAMA;
    const double numbers[] = {lighting->sky,
                              lighting->sky == VXK_PLAIN_SKY ? lighting->sky_color : 0,
                              has_panorama ? lighting->panorama_turn : 0,
                              lighting->sky_strength,
                              lighting->sun_strength,
                              lighting->sun_color,
                              lighting->sun_size,
                              lighting->ground,
                              lighting->ground == VXK_PAINTED_GROUND ? lighting->ground_color : 0,
                              view->exposure,
                              view->aperture,
                              view->focus,
                              view->bloom,
                              view->is_unbiased};
    return XXH3_64bits_withSeed(numbers, sizeof numbers, has_panorama ? world->panorama.digest : 0);
}

// By what the fields come to, and never by a struct's bytes, which have padding.
bool vxk_view_hash(VxkWorld *world, const VxkView *view, uint64_t *hash, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!engine_check_world(world, error) || !engine_check_view(world, view, error) ||
        !ENGINE_GIVEN(hash, error) || !engine_load_panorama(world, view, error))
        return false;
    const EngineScene *scene = world->scene;
    uint64_t hashes[5] = {scene->digest, scene->options.seed, [4] = hash_studio(world, view)};
    if (!hash_state(world, &hashes[2], error) || !find_pose(world, view->frame, &hashes[3], error))
        return false;
    RenderOptions options = engine_view_options(scene, view);
    const RenderScene *setting = &options.scene;
    const double numbers[] = {view->width,
                              view->height,
                              view->left,
                              view->top,
                              view->samples,
                              view->pass,
                              view->background,
                              view->background_color,
                              view->lod,
                              view->blend,
                              view->player,
                              view->is_aiming,
                              view->shows_hud,
                              options.view.distance,
                              setting->keeps_sun,
                              setting->has_clock,
                              setting->sun_azimuth,
                              setting->sun_elevation,
                              !world->session && has_liquid(&scene->palette) ? view->ticks : 0};
    const char *level = scene->level ? scene->level->name : "";
    *hash = XXH3_64bits(VOXKILN_VERSION, strlen(VOXKILN_VERSION));
    *hash = XXH3_64bits_withSeed(level, strlen(level), *hash);
    *hash = XXH3_64bits_withSeed(&view->camera, sizeof view->camera, *hash); // All doubles.
    *hash = XXH3_64bits_withSeed(&view->model_box, sizeof view->model_box, *hash);
    *hash = XXH3_64bits_withSeed(&view->box, sizeof view->box, *hash);
    *hash = XXH3_64bits_withSeed(numbers, sizeof numbers, *hash);
    *hash = XXH3_64bits_withSeed(hashes, sizeof hashes, *hash);
    return true;
}
