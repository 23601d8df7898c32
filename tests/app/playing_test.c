// What the window asks of a scene: saving as it goes, and reloading.
#include "app/world.h"
#include "tests/support/scripts.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

static AppSceneOptions options_for(const char *name, AppSceneUse use, const char *world) {
    AppSceneOptions options = app_scene_default_options();
    options.name = name;
    options.use = use;
    options.world = world;
    return options;
}

static AppScene *open_scene(AppSceneOptions options) {
    AppScene *scene = app_scene_open(&options);
    assert_non_null(scene);
    return scene;
}

static void place(AppScene *scene, int x, CoreMaterialId material) {
    SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(core_cell(x, 5, 0), 0), .material = material};
    CoreError error;
    assert_true(svo_edits_apply(app_scene_edits(scene), &edit, &error));
}

static uint32_t color_at(const AppScene *scene, int x) {
    CoreSource source = app_scene_source(scene);
    void *reader = source.type->open_reader(source.self);
    CoreMaterialId material = source.type->cell(reader, core_cell(x, 5, 0));
    source.type->close_reader(reader);
    return core_palette_get(source.palette, material)->color;
}

static AppSaveNews await_news(AppScene *scene, double now, CoreError *error) {
    AppSaveNews news = APP_SAVE_QUIET;
    while (news == APP_SAVE_QUIET) news = app_scene_autosave(scene, now, error);
    return news;
}

static TestPath default_world(const char *name, uint64_t seed) {
    AppSceneOptions options = options_for(name, APP_PLAY, NULL);
    options.seed = seed;
    AppScene *scene = open_scene(options);
    TestPath path = test_path("", app_scene_world_path(scene));
    app_scene_close(scene);
    return path;
}

static void each_scene_and_seed_has_a_world_in_the_data_folder(void **state) {
    assert_outcome(test_run("sh", "-c", "mkdir other && cp plain.gdl other"), 0, "");
    assert_int_equal(setenv("XDG_DATA_HOME", test_path(*state, "data").text, true), 0);
    TestPath first = default_world("plain.gdl", 0);
    assert_contains(first.text, "/data/voxkiln/worlds/plain-");
    assert_string_equal(default_world("other/../plain.gdl", 0).text, first.text);
    default_world("other/plain.gdl", 0);
    default_world("plain.gdl", 1);
    app_scene_close(open_scene(options_for("cube.vox", APP_PLAY_UNSAVED, NULL)));
    assert_int_equal(test_folder_count("data/voxkiln/worlds"), 3);
    assert_false(setenv("XDG_DATA_HOME", "relative", true) || setenv("HOME", *state, true));
    assert_contains(default_world("plain.gdl", 0).text, "/.local/share/voxkiln/worlds/plain-");
}

static void changes_are_saved_every_few_seconds(void **state) {
    (void)state;
    CoreError error;
    AppSavedView view = {{{1e9, -2.5, 3}}, 270, -45, 40}, found;
    AppScene *scene = open_scene(options_for("plain.gdl", APP_PLAY, "w"));
    assert_false(app_scene_saved_view(scene, &found));
    assert_int_equal(app_scene_voxel_count(scene), 2);
    place(scene, 1, app_scene_voxel(scene, 1));
    app_scene_set_view(scene, &view);
    assert_int_equal(await_news(scene, 100, &error), APP_SAVE_FINISHED);
    place(scene, 2, app_scene_voxel(scene, 0));
    assert_int_equal(app_scene_autosave(scene, 101, &error), APP_SAVE_QUIET);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n");
    assert_int_equal(await_news(scene, 100 + APP_AUTOSAVE_SECONDS, &error), APP_SAVE_FINISHED);
    app_scene_close(scene);

    scene = open_scene(options_for("w", APP_PLAY_UNSAVED, NULL));
    assert_true(app_scene_saved_view(scene, &found));
    assert_memory_equal(&found, &view, sizeof view);
    assert_int_equal(app_scene_watched_count(scene), 0);
    place(scene, 1, CORE_AIR);
    assert_true(app_scene_save(scene, &error));
    app_scene_close(scene);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n2 5 0 55aa44\n");
}

static void a_failed_save_is_reported_and_tried_again(void **state) {
    (void)state;
    CoreError error;
    struct rlimit usual;
    AppScene *scene = open_scene(options_for("plain.gdl", APP_PLAY, "w"));
    place(scene, 1, app_scene_voxel(scene, 1));
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}), 0);
    AppSaveNews news = await_news(scene, 0, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(news, APP_SAVE_FAILED);
    assert_contains(error.message, "w: cannot save");
    assert_int_equal(await_news(scene, APP_AUTOSAVE_SECONDS, &error), APP_SAVE_FINISHED);
    app_scene_close(scene);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n");
}

static void reload_with(AppScene **scene, const char *text) {
    AppReloadFailure failure;
    test_write_text("g.gdl", text);
    AppScene *next = app_scene_reload(*scene, &failure);
    assert_non_null(next);
    app_scene_close(*scene);
    *scene = next;
}

static void check_reload_fails(AppScene *scene, const char *text, int line, const char *cause) {
    AppReloadFailure failure;
    test_write_text("g.gdl", text);
    assert_null(app_scene_reload(scene, &failure));
    assert_int_equal(failure.line, line);
    assert_contains(failure.text, cause);
}

static void check_reloading(AppSceneUse use, const char *world) {
    CoreError error;
    AppSavedView view = {{{1, 2, 3}}, 4, 5, 6}, found;
    test_write_text("g.gdl", "Voxel A = \"#111\"\nLandscape L = AirVoxel\n");
    AppScene *scene = open_scene(options_for("g.gdl", use, world));
    place(scene, 1, app_scene_voxel(scene, 0));
    app_scene_set_view(scene, &view);
    check_reload_fails(scene, "Voxel A = \"#111\"\nLandscape L = Voxel(B)\n", 2, "g.gdl:2:");
    check_reload_fails(scene, "", 0, "the file is empty");
    check_reload_fails(scene, "Voxel A = \"#999\"", 0, "defines no Landscape");
    check_reload_fails(scene, "Landscape L = Model(\"b.vox\" (0, 0, 0) AirVoxel)", 1, "b.vox");
    assert_int_equal(app_scene_watched_count(scene), 2);
    assert_string_equal(app_scene_watched_path(scene, 1), "b.vox");
    assert_int_equal(color_at(scene, 1), 0x111111);
    place(scene, 2, app_scene_voxel(scene, 0));
    assert_int_equal(app_scene_autosave(scene, 0, &error), APP_SAVE_QUIET);
    reload_with(&scene, "Voxel B = \"#222\" Voxel A = \"#333\"\n"
                        "Landscape Renamed = Model(\"cube.vox\" (9, 5, 0) AirVoxel)\n");
    assert_string_equal(app_scene_watched_path(scene, 1), "cube.vox");
    assert_true(color_at(scene, 1) == 0x333333 && color_at(scene, 9) == 0x80);
    assert_true(app_scene_saved_view(scene, &found) && found.speed == view.speed);
    place(scene, 3, app_scene_voxel(scene, 0));
    check_reload_fails(scene, "oops", 1, "error");
    assert_true(app_scene_save(scene, &error));
    app_scene_close(scene);
}

static void a_reload_keeps_the_edits_and_an_error_keeps_the_last_version(void **state) {
    (void)state;
    check_reloading(APP_PLAY_UNSAVED, NULL);
    check_reloading(APP_PLAY, "w");
    assert_export("w --box 0,5,0,9,5,0",
                  "1 5 0 333333\n2 5 0 333333\n3 5 0 222222\n9 5 0 000080\n");
}

static void place_as_step(AppScene *scene, int x, CoreMaterialId material) {
    svo_edits_begin_step(app_scene_edits(scene));
    place(scene, x, material);
    svo_edits_end_step(app_scene_edits(scene));
}

static void undo_and_redo_outlast_a_reload(void **state) {
    (void)state;
    CoreError error;
    CoreMaterialId bare;
    test_write_text("g.gdl", "Voxel A = \"#111\" Voxel B = \"#222\" Landscape L = AirVoxel");
    AppScene *scene = open_scene(options_for("g.gdl", APP_PLAY, "w"));
    assert_true(core_palette_add(app_scene_growable_palette(scene),
                                 &(CoreMaterial){.color = 0x333333}, &bare, &error));
    const CoreMaterialId coats[] = {app_scene_voxel(scene, 0), app_scene_voxel(scene, 1), bare};
    for (size_t i = 0; i < CORE_COUNT(coats); i++) place_as_step(scene, 1, coats[i]);
    assert_true(svo_edits_undo(app_scene_edits(scene), &error));
    reload_with(&scene, "Voxel C = \"#999\" Voxel A = \"#444\" Landscape Renamed = AirVoxel");
    reload_with(&scene, "Voxel A = \"#555\" Landscape Renamed = AirVoxel");
    SvoEdits *edits = app_scene_edits(scene);
    assert_true(svo_edits_undoable(edits) == 2 && svo_edits_redo(edits, &error));
    const uint32_t colors[] = {0x333333, 0x222222, 0x555555};
    for (size_t i = 0; i < CORE_COUNT(colors); i++) {
        assert_int_equal(color_at(scene, 1), colors[i]);
        assert_true(svo_edits_undo(edits, &error));
    }
    assert_true(app_scene_save(scene, &error));
    app_scene_close(scene);
    assert_outcome(test_command("verify w"), 0, "ok, 0 edited cells");
}

static void a_reload_that_removes_the_level_says_so(void **state) {
    (void)state;
    test_write_text("g.gdl", "Landscape A = AirVoxel Landscape B = AirVoxel");
    AppScene *scene = open_scene(options_for("g.gdl", APP_PLAY_UNSAVED, NULL));
    place_as_step(scene, 1, CORE_AIR);
    reload_with(&scene, "Landscape A = AirVoxel");
    assert_contains(app_scene_notice(scene), "no level 'B' now; its edits are kept");
    assert_int_equal(svo_edits_undoable(app_scene_edits(scene)), 0);
    reload_with(&scene, "Landscape C = AirVoxel");
    assert_null(app_scene_notice(scene));
    app_scene_close(scene);
}

static void a_world_that_cannot_be_written_may_still_be_looked_at(void **state) {
    (void)state;
    AppScene *writer = open_scene(options_for("plain.gdl", APP_EDIT, "w"));
    assert_outcome(test_command("play w"), 1, "To look without saving: voxkiln play --no-save w");
    app_scene_close(open_scene(options_for("w", APP_PLAY_UNSAVED, NULL)));
    app_scene_close(writer);
    assert_outcome(test_command("play plain.gdl --world cube.vox 2>&1 | grep -c no-save"), 1, "");
}

static void the_seed_view_and_looks_of_format_1_still_read(void **state) {
    (void)state;
    AppSavedView view = {{{1.5, 30, -2}}, 90, -20, 40}, found;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/world/format-1.world", "w"), 0, "");
    test_write_text("g.gdl", "Landscape Ground = AirVoxel");
    AppScene *scene = open_scene(options_for("g.gdl", APP_PLAY_UNSAVED, "w"));
    assert_contains(app_scene_notice(scene), "differs");
    assert_int_equal(app_scene_seed(scene), 7);
    assert_true(app_scene_saved_view(scene, &found));
    assert_memory_equal(&found, &view, sizeof view);
    const CoreMaterial *glass = core_palette_get(app_scene_palette(scene), 2);
    assert_string_equal(glass->name, "Glass");
    assert_true(glass->color == 0x88ccff && glass->transparency == 0.5F && glass->shine == 0.25F);
    app_scene_close(scene);
}

static size_t tree_budget(AppSceneUse use) {
    AppScene *scene = open_scene(options_for("plain.gdl", use, NULL));
    SvoTree *tree = app_scene_create_tree(scene, 0);
    size_t budget = svo_tree_usage(tree).budget;
    svo_tree_destroy(tree);
    app_scene_close(scene);
    return budget;
}

static void the_tree_shares_the_budget_only_with_a_world(void **state) {
    (void)state;
    assert_int_equal(tree_budget(APP_READ), 256 << 20);
    assert_int_equal(tree_budget(APP_PLAY_UNSAVED), 192 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(each_scene_and_seed_has_a_world_in_the_data_folder),
        test_with_scenes(changes_are_saved_every_few_seconds),
        test_with_scenes(a_failed_save_is_reported_and_tried_again),
        test_with_scenes(a_reload_keeps_the_edits_and_an_error_keeps_the_last_version),
        test_with_scenes(undo_and_redo_outlast_a_reload),
        test_with_scenes(a_reload_that_removes_the_level_says_so),
        test_with_scenes(a_world_that_cannot_be_written_may_still_be_looked_at),
        test_with_scenes(the_seed_view_and_looks_of_format_1_still_read),
        test_with_scenes(the_tree_shares_the_budget_only_with_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
