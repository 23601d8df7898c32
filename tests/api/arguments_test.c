// Each function of the header, with each kind of wrong argument.
#include "tests/api/using.h"

static const double NOT_FINITE[] = {NAN, INFINITY, -INFINITY};
static const double NO_PLACE[] = {NAN, INFINITY, -INFINITY, 1e300, 0x1p30, -0x1p30 - 1};
static const double NO_LENGTH[] = {NAN, INFINITY, -INFINITY, -2, 1e300};
static const int NO_ENUM[] = {-1, 99, INT32_MIN, INT32_MAX};
static const int NO_COLOR[] = {-1, 0x1000000};
static const int NO_SIDE[] = {0, -1, VXK_MAX_SIDE + 1, INT32_MIN, INT32_MAX};
static const int NO_PLAYER[] = {1, -2, VXK_MAX_PLAYERS, INT32_MIN, INT32_MAX};
static const VxkBox NO_BOX[] = {
    {{1, 0, 0}, {0, 1, 1}},
    {{0, 1, 0}, {1, 0, 1}},
    {{0, 0, 1}, {1, 1, 0}},
    {{VXK_WORLD_MIN - 1, 0, 0}, {VXK_WORLD_MIN + 1, 1, 1}},
    {{0, 0, VXK_WORLD_MAX}, {1, 1, VXK_WORLD_MAX + 2}},
    {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}},
};
static const VxkBox ALL_SPACE = {{VXK_WORLD_MIN, VXK_WORLD_MIN, VXK_WORLD_MIN},
                                 {VXK_WORLD_MAX + 1, VXK_WORLD_MAX + 1, VXK_WORLD_MAX + 1}};

// The call is refused with each of the values in a variable, which is then put back.
#define assert_each_refused(values, variable, call, part)                                          \
    for (size_t each = 0; each < COUNT(values); each++) {                                          \
        const __typeof__(variable) kept = variable;                                                \
        (variable) = (__typeof__(variable))(values)[each];                                         \
        assert_refused(call, part);                                                                \
        (variable) = kept;                                                                         \
    }

static void no_function_takes_a_null_handle(void **state) {
    (void)state;
    static Picture picture;
    VxkImage image = image_of(&picture);
    VxkWorld *world = open_world((VxkWorldDef){0});
    VxkView view = usual_view(world);
    vxk_world_close(world);
    const VxkBox box = cube(0, 0, 0, 1);
    VxkMaterialId id = VXK_AIR;
    const char *part = "world is NULL";
    assert_refused(vxk_world_save(NULL, error), part);
    assert_refused(vxk_world_reload(NULL, error), part);
    assert_refused(vxk_world_info(NULL, &(VxkWorldInfo){0}, error), part);
    assert_refused(vxk_claim_file(NULL, "a", VXK_WILL_READ, error), part);
    assert_refused(vxk_world_fingerprint(NULL, (VxkBox){0}, &(uint64_t){0}, error), part);
    assert_refused(vxk_material_add(NULL, &(VxkMaterial){0}, &id, error), part);
    assert_refused(vxk_material_get(NULL, id, &(VxkMaterial){0}, error), part);
    assert_refused(vxk_material_find(NULL, "Rock", &id, error), part);
    assert_refused(vxk_cells_read(NULL, box, &id, error), part);
    assert_refused(vxk_cells_write(NULL, box, &id, error), part);
    assert_refused(vxk_fill_box(NULL, box, id, error), part);
    assert_refused(vxk_fill_sphere(NULL, box.low, 1, id, error), part);
    assert_refused(vxk_revert(NULL, box, error), part);
    assert_refused(vxk_import(NULL, "a.vox", box.low, error), part);
    assert_refused(vxk_undo(NULL, error), part);
    assert_refused(vxk_redo(NULL, error), part);
    assert_refused(vxk_export(NULL, &(VxkExportDef){.path = "a.vox"}, error), part);
    assert_refused(vxk_cast(NULL, &(VxkRay){.direction.x = 1}, &(VxkHit){0}, 1, error), part);
    assert_refused(vxk_view_frame(NULL, &(VxkFraming){.width = 1, .height = 1}, &view, error),
                   part);
    assert_refused(vxk_view_hash(NULL, &view, &(uint64_t){0}, error), part);
    assert_refused(vxk_renderer_create(NULL, NULL, error), part);
    assert_refused(vxk_render(NULL, &view, &image, error), "renderer is NULL");
    assert_refused(vxk_draw(NULL, &view, &image, error), part);
    assert_refused(vxk_draw_file(NULL, "a.png", 1, 1, error), part);
    assert_refused(vxk_video_open(NULL, "a.y4m", 2, 2, 1, 1, error), part);
    assert_refused(vxk_video_write(NULL, &image, error), "video is NULL");
    assert_refused(vxk_video_finish(NULL, error), "video is NULL");
    vxk_world_close(NULL);
    vxk_renderer_destroy(NULL);
    vxk_video_close(NULL);
    assert_int_equal(test_folder_count("."), 0);
}

static void opening_checks_its_def_and_tells_failures_apart(void **state) {
    (void)state;
    assert_refused(vxk_world_open(NULL, error), "def is NULL");
    VxkWorldDef def = {0};
    assert_each_refused(NO_ENUM, def.access, vxk_world_open(&def, error), "access");
    assert_each_refused(NO_ENUM, def.simd, vxk_world_open(&def, error), "simd");
    const int threads[] = {-1, VXK_MAX_THREADS + 1, INT32_MAX};
    assert_each_refused(threads, def.threads, vxk_world_open(&def, error), "threads");
    const int64_t memories[] = {1, 256, -1, INT64_MIN};
    assert_each_refused(memories, def.memory, vxk_world_open(&def, error), "memory");
    assert_refused(vxk_world_open(&(VxkWorldDef){.record_file = "a"}, error), "plays");
    assert_refused(vxk_world_open(&(VxkWorldDef){.access = VXK_READ_ONLY, .plays = true}, error),
                   "read only");
    assert_fails(vxk_world_open(&(VxkWorldDef){.plays = true}, error), VXK_BAD_INPUT, "no game");

    static char long_name[100000];
    memset(long_name, 'a', sizeof long_name - 1);
    assert_fails(vxk_world_open_scene("gone.vox", error), VXK_IO, "gone.vox");
    assert_fails(vxk_world_open_scene("", error), VXK_IO, "");
    assert_fails(vxk_world_open_scene(long_name, error), VXK_BAD_INPUT, "too long");
    assert_fails(vxk_world_open(&(VxkWorldDef){.save = long_name}, error), VXK_BAD_INPUT, "");
    test_write_text("bad.vox", "VOX junk");
    assert_fails(vxk_world_open_scene("bad.vox", error), VXK_BAD_INPUT, "bad.vox");
    test_write_text("bad.gdl", "Voxel = =");
    assert_fails(vxk_world_open_scene("bad.gdl", error), VXK_BAD_GAME, "bad.gdl:1:");

    def = (VxkWorldDef){"game.gdl", .save = "a.world"};
    VxkWorld *world = open_game(def);
    assert_fails(vxk_world_open(&def, error), VXK_IN_USE, "a.world");
    assert_fails(vxk_world_open(&(VxkWorldDef){"game.gdl", .level = "Moon"}, error), VXK_BAD_INPUT,
                 "Moon");
    assert_refused(vxk_world_info(world, NULL, error), "info is NULL");
    assert_refused(vxk_claim_file(world, NULL, VXK_WILL_READ, error), "path is NULL");
    VxkFileUse use = VXK_WILL_READ;
    assert_each_refused(NO_ENUM, use, vxk_claim_file(world, "a", use, error), "use");
    assert_fails(vxk_claim_file(world, "./game.gdl", VXK_WILL_WRITE, error), VXK_BAD_INPUT,
                 "game.gdl");
    vxk_world_close(world);
}

static void materials_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkWorldInfo before, after;
    assert_works(vxk_world_info(world, &before, error));
    VxkMaterial material = {0};
    VxkMaterialId id = VXK_AIR;
#define ADD vxk_material_add(world, &material, &id, error)
    assert_each_refused(NO_LENGTH, material.transparency, ADD, "transparency");
    assert_each_refused(NO_LENGTH, material.shine, ADD, "shine");
    assert_each_refused(NO_LENGTH, material.variation, ADD, "variation");
    assert_each_refused(NO_LENGTH, material.glow, ADD, "glow");
    assert_each_refused(NO_LENGTH, material.roughness, ADD, "roughness");
    assert_each_refused(NO_LENGTH, material.refraction, ADD, "refraction");
    assert_each_refused(NO_LENGTH, material.density, ADD, "density");
    assert_each_refused((bool[]){true}, material.is_cloud, ADD, "cloud");
    assert_each_refused(NO_COLOR, material.color, ADD, "0xRRGGBB");
    char long_name[300] = "";
    const char *names[] = {"Rock", memset(long_name, 'a', sizeof long_name - 1), "\xff",
                           "a\x1b[2J"};
    assert_each_refused(names, material.name, ADD, "name");
    assert_refused(vxk_material_add(world, NULL, &id, error), "material is NULL");
    assert_refused(vxk_material_add(world, &material, NULL, error), "id is NULL");
    assert_refused(vxk_material_get(world, UINT16_MAX, &material, error), "no material 65535");
    assert_refused(vxk_material_get(world, 1, NULL, error), "material is NULL");
    id = 7;
    assert_refused(vxk_material_find(world, NULL, &id, error), "name is NULL");
    assert_refused(vxk_material_find(world, "Rock", NULL, error), "id is NULL");
    assert_refused(vxk_material_find(world, "", &id, error), "no material is named");
    assert_refused(vxk_material_find(world, long_name, &id, error), "no material is named");
    assert_int_equal(id, 7);
    assert_works(vxk_world_info(world, &after, error));
    assert_int_equal(after.material_count, before.material_count);
    vxk_world_close(world);
}

static void refused_edits_change_nothing(void **state) {
    (void)state;
    VxkWorld *world = open_world((VxkWorldDef){0}), *other = open_world((VxkWorldDef){0});
    const VxkMaterialId red = add_color(world, 0xff0000);
    add_color(other, 1);
    const VxkMaterialId foreign = add_color(other, 2);
    assert_works(vxk_fill_box(other, cube(0, 0, 0, 2), foreign, error));
    assert_works(vxk_export(other, &(VxkExportDef){.path = "cube.vox"}, error));
    vxk_world_close(other);

    VxkMaterialId cells[8] = {red};
    for (const VxkBox *box = NO_BOX; box < NO_BOX + COUNT(NO_BOX); box++) {
        assert_refused(vxk_cells_read(world, *box, cells, error), "the box");
        assert_refused(vxk_cells_write(world, *box, cells, error), "the box");
        assert_refused(vxk_fill_box(world, *box, red, error), "the box");
        assert_refused(vxk_revert(world, *box, error), "the box");
        assert_refused(vxk_export(world, &(VxkExportDef){"a.vox", .box = *box}, error), "the box");
    }
    const VxkBox box = cube(0, 0, 0, 2);
    assert_refused(vxk_cells_read(world, ALL_SPACE, cells, error), "too many cells");
    assert_refused(vxk_cells_write(world, ALL_SPACE, cells, error), "too many cells");
    assert_refused(vxk_cells_read(world, box, NULL, error), "cells is NULL");
    assert_refused(vxk_cells_write(world, box, NULL, error), "cells is NULL");
    cells[7] = foreign;
    assert_refused(vxk_cells_write(world, box, cells, error), "material 2");
    VxkMaterialId row[100] = {red, [99] = UINT16_MAX}; // Found only once the first is painted.
    assert_refused(vxk_cells_write(world, (VxkBox){.high = {100, 1, 1}}, row, error), "materials");
    assert_refused(vxk_fill_box(world, box, foreign, error), "no material 2");
    assert_refused(vxk_fill_sphere(world, box.low, 1, foreign, error), "no material 2");
    double radius = 1;
    assert_each_refused(NO_LENGTH, radius, vxk_fill_sphere(world, box.low, radius, red, error),
                        "radius");
    VxkCell cell = {0};
    const int32_t edges[] = {VXK_WORLD_MAX, VXK_WORLD_MIN - 1, INT32_MAX, INT32_MIN};
    assert_each_refused(edges, cell.y, vxk_fill_sphere(world, cell, 1, red, error), "outside");
    assert_refused(vxk_import(world, NULL, cell, error), "path is NULL");
    assert_fails(vxk_import(world, "gone.vox", cell, error), VXK_IO, "gone.vox");
    assert_each_refused(edges, cell.z, vxk_import(world, "cube.vox", cell, error), "outside");
    assert_refused(vxk_undo(world, error), "nothing to undo");
    assert_refused(vxk_redo(world, error), "nothing to redo");
    assert_int_equal(cell_at(world, 0, 0, 0), VXK_AIR);
    vxk_world_close(world);
}

static void a_world_that_is_read_only_takes_no_edit(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){.access = VXK_READ_ONLY});
    const VxkBox box = cube(0, -1, 0, 1);
    VxkMaterialId id = VXK_AIR;
    assert_refused(vxk_material_add(world, &(VxkMaterial){0}, &id, error), "read only");
    assert_refused(vxk_cells_write(world, box, &id, error), "read only");
    assert_refused(vxk_fill_box(world, box, id, error), "read only");
    assert_refused(vxk_fill_sphere(world, box.low, 1, id, error), "read only");
    assert_refused(vxk_revert(world, box, error), "read only");
    assert_refused(vxk_import(world, "a.vox", box.low, error), "read only");
    assert_refused(vxk_undo(world, error), "read only");
    assert_refused(vxk_redo(world, error), "read only");
    assert_works(vxk_world_save(world, error));
    assert_int_equal(test_folder_count("."), 1);
    vxk_world_close(world);
}

static void exports_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkExportDef def = {.box = cube(0, -1, 0, 2)};
    assert_refused(vxk_export(world, NULL, error), "def is NULL");
    assert_refused(vxk_export(world, &def, error), "path is NULL");
    const char *paths[] = {"", "a", "a.doc"};
    assert_each_refused(paths, def.path, vxk_export(world, &def, error), ".vox");
    def.path = "a.vox";
    assert_each_refused(paths, def.extension, vxk_export(world, &def, error), ".vox");
    assert_each_refused((bool[]){true}, def.is_smooth, vxk_export(world, &def, error), "smooth");
    assert_refused(vxk_export(world, &(VxkExportDef){.path = "a.vox"}, error), "endless");
    assert_fails(vxk_export(world, &(VxkExportDef){"a.vox", .box = cube(0, 0, 0, 1 << 20)}, error),
                 VXK_BAD_INPUT, "limit");
    def.path = "gone/a.vox";
    assert_fails(vxk_export(world, &def, error), VXK_IO, "gone/a.vox");
    assert_int_equal(test_folder_count("."), 1);
    for (size_t i = 0; i < COUNT(NO_ENUM); i++) {
        assert_false(vxk_format(NO_ENUM[i], &(VxkFormat){0}));
        assert_false(vxk_backend(NO_ENUM[i], &(VxkBackend){0}));
    }
    assert_false(vxk_format(0, NULL));
    assert_false(vxk_backend(0, NULL));
    vxk_world_close(world);
}

static void one_bad_ray_is_named_and_no_hit_is_written(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkRay rays[] = {{{0, 5, 0}, {0, -1, 0}, 9}, {{0, 5, 0}, {0, -1, 0}, 9}};
    VxkHit hits[] = {{.distance = -1}, {.distance = -1}};
#define CAST vxk_cast(world, rays, hits, 2, error)
    assert_each_refused(NO_PLACE, rays[1].origin.x, CAST, "ray 1");
    assert_each_refused(NO_PLACE, rays[1].origin.z, CAST, "ray 1");
    assert_each_refused(NOT_FINITE, rays[1].direction.x, CAST, "ray 1");
    assert_each_refused((double[]){0}, rays[1].direction.y, CAST, "ray 1");
    assert_each_refused(NO_LENGTH, rays[1].range, CAST, "ray 1");
    assert_each_refused((double[]){0}, rays[1].range, CAST, "ray 1");
    assert_refused(vxk_cast(world, NULL, hits, 2, error), "rays is NULL");
    assert_refused(vxk_cast(world, rays, NULL, 2, error), "hits is NULL");
    assert_refused(vxk_cast(world, rays, hits, SIZE_MAX, error), "count");
    assert_works(vxk_cast(world, NULL, NULL, 0, error));
    assert_close(hits[0].distance, -1, 0);

    rays[0].direction = (VxkVec3){1.5e308, -1.5e308, 0}; // Of any length but zero.
    rays[1].direction = (VxkVec3){0, -5e-324, 0};
    assert_works(CAST);
    assert_close(hits[0].distance, 5 * sqrt(2), 1e-4);
    assert_close(hits[1].distance, 5, 1e-4);
    vxk_world_close(world);
}

static void framings_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkVec3 later = {0};
    VxkFraming framing = {8, 8, true, true, {0, 5, 0}, .later_targets = &later, 1};
    VxkView view;
#define FRAME vxk_view_frame(world, &framing, &view, error)
    assert_each_refused(NO_SIDE, framing.width, FRAME, "width");
    assert_each_refused(NO_SIDE, framing.height, FRAME, "height");
    assert_each_refused(NO_PLACE, framing.eye.x, FRAME, "eye");
    assert_each_refused(NO_PLACE, framing.target.y, FRAME, "target");
    assert_each_refused(NO_PLACE, later.z, FRAME, "later target");
    assert_each_refused((double[]){5}, framing.target.y, FRAME, "no direction");
    assert_each_refused(NO_LENGTH, framing.fov, FRAME, "fov");
    assert_each_refused(NO_LENGTH, framing.ortho_height, FRAME, "ortho_height");
    assert_each_refused((double[]){VXK_ORTHO_FIT}, framing.ortho_height, FRAME, "only a model");
    assert_each_refused(NO_LENGTH, framing.distance, FRAME, "distance");
    assert_each_refused((void *[]){NULL}, framing.later_targets, FRAME, "later_targets is NULL");
    assert_each_refused((size_t[]){SIZE_MAX}, framing.later_target_count, FRAME, "count");
    assert_refused(vxk_view_frame(world, NULL, &view, error), "framing is NULL");
    assert_refused(vxk_view_frame(world, &framing, NULL, error), "view is NULL");
    assert_works(FRAME);
    vxk_world_close(world);
}

// Drawing and hashing must agree on which views are wrong.
static bool draws_or_hashes(VxkWorld *world, const VxkView *view, VxkError *error) {
    static Picture picture;
    VxkImage image = image_of(&picture);
    return vxk_view_hash(world, view, &(uint64_t){0}, error) ||
           vxk_draw(world, view, &image, error);
}

static void views_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkView view = usual_view(world);
#define USE draws_or_hashes(world, &view, error)
    assert_each_refused(NO_PLACE, view.camera.position.y, USE, "the camera is outside");
    assert_each_refused(NO_LENGTH, view.camera.forward.x, USE, "axes");
    assert_each_refused(NO_LENGTH, view.camera.right.y, USE, "axes");
    assert_each_refused(NO_LENGTH, view.camera.up.z, USE, "axes");
    assert_each_refused(NO_LENGTH, view.camera.fov, USE, "fov");
    assert_each_refused(NO_LENGTH, view.camera.ortho_height, USE, "ortho_height");
    assert_each_refused(NO_SIDE, view.width, USE, "width");
    assert_each_refused(NO_SIDE, view.height, USE, "height");
    assert_each_refused(NO_ENUM, view.left, USE, "left");
    assert_each_refused(NO_ENUM, view.top, USE, "top");
    const int samples[] = {-1, VXK_MAX_PATH_SAMPLES + 1, INT32_MIN, INT32_MAX};
    assert_each_refused(samples, view.samples, USE, "samples");
    assert_each_refused(NO_ENUM, view.pass, USE, "pass");
    assert_each_refused(NO_ENUM, view.background, USE, "background");
    assert_each_refused(NO_COLOR, view.background_color, USE, "background_color");
    assert_each_refused(NO_LENGTH, view.distance, USE, "distance");
    assert_each_refused(NO_LENGTH, view.lod, USE, "lod");
    assert_each_refused(NO_ENUM, view.sun, USE, "sun");
    assert_each_refused(NOT_FINITE, view.sun_azimuth, USE, "sun_azimuth");
    assert_each_refused(NO_PLACE, view.sun_elevation, USE, "sun_elevation");
    assert_each_refused((int[]){-2}, view.frame, USE, "frame");
    assert_each_refused(NO_LENGTH, view.ticks, USE, "ticks");
    assert_each_refused(NO_LENGTH, view.blend, USE, "blend");
    assert_each_refused(NO_PLAYER, view.player, USE, "player");
    assert_each_refused((int[]){0}, view.player, USE, "player"); // As in another world's view.
    assert_each_refused((bool[]){true}, view.shows_hud, USE, "HUD");
    view.sun = VXK_SUN_AT_HOURS;
    view.hours = 9;
    assert_each_refused(NO_PLACE, view.hours, USE, "hours");
    assert_refused(vxk_view_hash(world, NULL, &(uint64_t){0}, error), "view is NULL");
    assert_refused(vxk_view_hash(world, &view, NULL, error), "hash is NULL");
    assert_refused(draws_or_hashes(world, &(VxkView){0}, error), "width");
    for (size_t i = 0; i < COUNT(NO_BOX); i++) {
        view.model_box = NO_BOX[i];
        assert_refused(USE, "the box");
    }
    view = usual_view(world);
    const VxkCamera camera = view.camera;
    for (size_t i = 0; i < COUNT(NOT_FINITE); i++) {
        view.camera = vxk_camera_look_at(camera.position, (VxkVec3){NOT_FINITE[i], 0, 0}, 60);
        assert_refused(USE, "camera");
        view.camera = vxk_camera_orbit(camera, (VxkVec3){NOT_FINITE[i], 0, 0}, 30);
        assert_refused(USE, "camera");
        view.camera = vxk_camera_orbit(camera, view.pivot, NOT_FINITE[i]);
        assert_refused(USE, "camera");
    }
    vxk_world_close(world);
}

static void light_and_lens_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkView view = usual_view(world);
    VxkLighting *lighting = &view.lighting;
    assert_each_refused(NO_ENUM, lighting->sky, USE, "sky");
    assert_each_refused((int[]){VXK_PANORAMA}, lighting->sky, USE, "panorama is NULL");
    assert_each_refused(NO_COLOR, lighting->sky_color, USE, "sky_color");
    assert_each_refused(NO_PLACE, lighting->panorama_turn, USE, "panorama_turn");
    assert_each_refused(NO_LENGTH, lighting->sky_strength, USE, "sky_strength");
    assert_each_refused(NO_LENGTH, lighting->sun_strength, USE, "sun_strength");
    assert_each_refused(NO_COLOR, lighting->sun_color, USE, "sun_color");
    assert_each_refused(NO_LENGTH, lighting->sun_size, USE, "sun_size");
    assert_each_refused(NO_ENUM, lighting->ground, USE, "ground");
    const VxkGround grounds[] = {VXK_PAINTED_GROUND, VXK_SHADOW_GROUND};
    assert_each_refused(grounds, lighting->ground, USE, "only a model");
    assert_each_refused(NO_COLOR, lighting->ground_color, USE, "ground_color");
    assert_each_refused(NO_PLACE, view.exposure, USE, "exposure");
    assert_each_refused(NO_LENGTH, view.aperture, USE, "aperture");
    assert_each_refused(NO_LENGTH, view.focus, USE, "focus");
    assert_each_refused(NO_LENGTH, view.bloom, USE, "bloom");
    vxk_world_close(world);
}

static void the_most_extreme_views_that_pass_are_drawn(void **state) {
    (void)state;
    VxkWorld *world = open_world((VxkWorldDef){.memory = PTRDIFF_MAX});
    assert_works(vxk_fill_sphere(world, (VxkCell){0}, 4, add_color(world, 0xff0000), error));
    VxkView view = usual_view(world);
    const struct {
        double *field, value;
    } extremes[] = {{&view.camera.fov, 0.001},
                    {&view.camera.fov, 179.9},
                    {&view.camera.ortho_height, 0.001},
                    {&view.camera.ortho_height, 1e6},
                    {&view.camera.position.x, VXK_WORLD_MIN},
                    {&view.camera.position.y, VXK_WORLD_MAX + 0.9},
                    {&view.distance, 0.001},
                    {&view.distance, VXK_MAX_DISTANCE},
                    {&view.lod, 1024},
                    {&view.lod, 1e-300},
                    {&view.sun_azimuth, 1e308},
                    {&view.sun_elevation, -90},
                    {&view.sun_elevation, 90},
                    {&view.ticks, 0x1p62},
                    {&view.lighting.sky_strength, VXK_MAX_STRENGTH},
                    {&view.lighting.sun_strength, VXK_MAX_STRENGTH},
                    {&view.exposure, -VXK_MAX_EXPOSURE},
                    {&view.exposure, VXK_MAX_EXPOSURE},
                    {&view.pivot.x, NAN},
                    {&view.hours, INFINITY}};
    static Picture picture;
    VxkImage image = image_of(&picture);
    VxkRenderer *tracer = create_renderer(world, "path");
    for (size_t i = 0; i < COUNT(extremes); i++) {
        view = usual_view(world);
        view.samples = 1;
        *extremes[i].field = extremes[i].value;
        assert_works(vxk_draw(world, &view, &image, error) &&
                     vxk_render(tracer, &view, &image, error));
    }
    view = usual_view(world);
    view.samples = 1;
    view.aperture = VXK_MAX_DISTANCE;
    view.lighting.sun_size = VXK_MAX_SUN_SIZE;
    view.bloom = 1;
    const double focuses[] = {0, 5e-324, VXK_MAX_DISTANCE};
    for (size_t i = 0; i < COUNT(focuses); i++) {
        view.focus = focuses[i];
        assert_works(vxk_render(tracer, &view, &image, error));
    }
    vxk_renderer_destroy(tracer);
    view = usual_view(world);
    view.model_box = ALL_SPACE;
    view.frame = INT32_MAX;
    assert_works(vxk_draw(world, &view, &image, error));
    view.camera.ortho_height = 3e38;
    assert_fails(vxk_draw(world, &view, &image, error), VXK_BAD_INPUT, "orthographic");
    vxk_world_close(world);
}

static bool takes_image(VxkWorld *world, VxkVideo *video, const VxkImage *image, VxkError *error) {
    return vxk_draw(world, NULL, image, error) || vxk_image_write(image, "a.png", error) ||
           vxk_video_write(video, image, error);
}

static void images_and_films_are_checked(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkVideo *video;
    assert_works(video = vxk_video_open(world, "a.y4m", 8, 8, 30, 1, error));
    static Picture picture, untouched;
    VxkImage image = image_of(&picture);
#define TAKE takes_image(world, video, &image, error)
    assert_refused(takes_image(world, video, NULL, error), "image is NULL");
    assert_each_refused((void *[]){NULL}, image.pixels, TAKE, "pixels is NULL");
    assert_each_refused(NO_SIDE, image.width, TAKE, "sides");
    assert_each_refused(NO_SIDE, image.height, TAKE, "sides");
    assert_each_refused(NO_ENUM, image.format, TAKE, "format");
    const int64_t strides[] = {1, WIDTH, 4 * WIDTH - 1, -4 * WIDTH, INT64_MAX};
    assert_each_refused(strides, image.stride, TAKE, "stride");
    VxkView view = usual_view(world);
#define DRAW vxk_draw(world, &view, &image, error)
    assert_each_refused((int[]){1}, view.left, DRAW, "reaches outside");
    assert_each_refused((int[]){HEIGHT - 1}, view.height, DRAW, "reaches outside");
    assert_each_refused((int[]){VXK_PASS_DEPTH}, view.pass, DRAW, "VXK_DEPTH");
    assert_each_refused((int[]){VXK_DEPTH}, image.format, DRAW, "VXK_DEPTH");
    image = (VxkImage){1, 1, VXK_LINEAR, .pixels = picture.at};
    assert_each_refused((int[]){VXK_PASS_NORMAL}, view.pass, DRAW, "VXK_LINEAR");
    assert_each_refused((int[]){15}, image.stride, TAKE, "stride");
    image = image_of(&picture);
    assert_memory_equal(&picture, &untouched, sizeof picture);

    assert_refused(vxk_image_write(&image, NULL, error), "path is NULL");
    assert_refused(vxk_image_write(&image, "a.exr", error), "must end in .png");
    assert_refused(vxk_draw_file(world, "a.tiff", 8, 8, error), "must end in .png");
    assert_fails(vxk_image_write(&image, "gone/a.png", error), VXK_IO, "gone/a.png");
    int side = 8;
    assert_each_refused(NO_SIDE, side, vxk_draw_file(world, "a.png", side, 8, error), "sides");
    assert_refused(vxk_draw_file(world, NULL, 8, 8, error), "path is NULL");
    assert_fails(vxk_draw_file(world, "game.gdl", 8, 8, error), VXK_BAD_INPUT, "game.gdl");
    assert_each_refused(NO_SIDE, side, vxk_video_open(world, "b", 8, side, 1, 1, error), "sides");
    assert_refused(vxk_video_open(world, NULL, 8, 8, 1, 1, error), "path is NULL");
    assert_refused(vxk_video_open(world, "b", 8, 8, 0, 1, error), "rate");
    assert_refused(vxk_video_open(world, "b", 8, 8, 1, -1, error), "rate");
    assert_refused(vxk_video_write(video, &image, error), "the film's size");
    assert_works(vxk_video_finish(video, error));
    assert_refused(vxk_video_finish(video, error), "finished");
    assert_refused(vxk_video_write(video, &image, error), "finished");
    vxk_video_close(video);
    assert_int_equal(test_folder_count("."), 2);

    assert_refused(vxk_renderer_create(world, &(VxkRendererDef){.backend = "oil"}, error), "'oil'");
    assert_refused(vxk_renderer_create(world, &(VxkRendererDef){.is_smooth = true}, error),
                   "smooth");
    vxk_world_close(world);
}

static bool count_object(void *count, const VxkObject *object) {
    *(int *)count += object->id != 0;
    return true;
}

static void assert_no_game(VxkWorld *world, const char *part) {
    int number = 0;
    assert_refused(vxk_game_tick(world, 1, error), part);
    assert_refused(vxk_game_button(world, 0, "Go", true, error), part);
    assert_refused(vxk_game_axis(world, 0, "Go", 1, error), part);
    assert_refused(vxk_game_add_player(world, &number, error), part);
    assert_refused(vxk_game_remove_player(world, 0, error), part);
    assert_refused(vxk_game_set_smooth(world, true, error), part);
    assert_refused(vxk_game_restart(world, error), part);
    assert_refused(vxk_game_end_recording(world, error), part);
    assert_refused(vxk_game_info(world, &(VxkGameInfo){0}, error), part);
    assert_refused(vxk_game_hash(world, &(uint64_t){0}, error), part);
    assert_refused(vxk_game_camera(world, 0, 1, 0, &(VxkCamera){0}, error), part);
    assert_refused(vxk_game_objects(world, count_object, &number, error), part);
    assert_refused(vxk_game_object(world, 1, &(VxkObject){0}, error), part);
    assert_refused(vxk_game_level(world, &(VxkObject){0}, error), part);
    assert_refused(vxk_game_player(world, 0, &(VxkPlayer){0}, error), part);
}

static void refused_calls_leave_a_game_as_it_was(void **state) {
    (void)state;
    assert_no_game(NULL, "world is NULL");
    VxkWorld *world = open_game((VxkWorldDef){0});
    assert_no_game(world, "`plays`");
    vxk_world_close(world);

    world = open_game((VxkWorldDef){.plays = true});
    uint64_t before, after;
    assert_works(vxk_game_hash(world, &before, error));
    assert_refused(vxk_game_tick(world, -1, error), "negative");
    int player = 0;
    VxkCamera camera = {0};
    assert_each_refused(NO_PLAYER, player, vxk_game_button(world, player, "Go", true, error),
                        "no player");
    assert_each_refused(NO_PLAYER, player, vxk_game_axis(world, player, "Go", 1, error),
                        "no player");
    assert_each_refused(NO_PLAYER, player, vxk_game_remove_player(world, player, error),
                        "no player");
    assert_each_refused(NO_PLAYER, player, vxk_game_player(world, player, &(VxkPlayer){0}, error),
                        "no player");
    static char long_name[10000];
    const char *name = NULL,
               *names[] = {NULL, "",     "a\nb",
                           "\"", "\xff", memset(long_name, 'a', sizeof long_name - 1)};
    assert_each_refused(names, name, vxk_game_button(world, 0, name, true, error), "name");
    assert_each_refused(names, name, vxk_game_axis(world, 0, name, 1, error), "name");
    double value = 0, blend = 1;
    assert_each_refused(NOT_FINITE, value, vxk_game_axis(world, 0, "Go", value, error), "finite");
#define CAMERA vxk_game_camera(world, player, blend, value, &camera, error)
    assert_each_refused(NO_PLAYER, player, CAMERA, "no player");
    assert_each_refused(NO_LENGTH, blend, CAMERA, "blend");
    assert_each_refused(NOT_FINITE, value, CAMERA, "turn");
    assert_each_refused(NO_LENGTH, camera.fov, CAMERA, "fov");
    VxkObjectId id = 1;
    const VxkObjectId ids[] = {0, 1000, UINT32_MAX};
    assert_each_refused(ids, id, vxk_game_object(world, id, &(VxkObject){0}, error), "no object");
    assert_refused(vxk_game_add_player(world, NULL, error), "player is NULL");
    assert_refused(vxk_game_info(world, NULL, error), "info is NULL");
    assert_refused(vxk_game_hash(world, NULL, error), "hash is NULL");
    assert_refused(vxk_game_camera(world, 0, 1, 0, NULL, error), "camera is NULL");
    assert_refused(vxk_game_objects(world, NULL, NULL, error), "visit is NULL");
    assert_refused(vxk_game_object(world, 1, NULL, error), "object is NULL");
    assert_refused(vxk_game_level(world, NULL, error), "level is NULL");
    assert_refused(vxk_game_player(world, 0, NULL, error), "info is NULL");
    assert_works(vxk_game_hash(world, &after, error));
    assert_int_equal(after, before);

    for (int i = 1; i < VXK_MAX_PLAYERS; i++)
        assert_works(vxk_game_add_player(world, &player, error));
    assert_refused(vxk_game_add_player(world, &player, error), "at most 256");
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(no_function_takes_a_null_handle),
        test_in_folder(opening_checks_its_def_and_tells_failures_apart),
        test_in_folder(materials_are_checked),
        test_in_folder(refused_edits_change_nothing),
        test_in_folder(a_world_that_is_read_only_takes_no_edit),
        test_in_folder(exports_are_checked),
        test_in_folder(one_bad_ray_is_named_and_no_hit_is_written),
        test_in_folder(framings_are_checked),
        test_in_folder(views_are_checked),
        test_in_folder(light_and_lens_are_checked),
        test_in_folder(the_most_extreme_views_that_pass_are_drawn),
        test_in_folder(images_and_films_are_checked),
        test_in_folder(refused_calls_leave_a_game_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
