// What the window asks of a scene: saving as it goes, and reloading.
#include "engine/scene/world.h"
#include "tests/support/scripts.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

static EngineSceneOptions options_for(const char *name, EngineSceneUse use, const char *world) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.use = use;
    options.world = world;
    return options;
}

static EngineScene *open_scene(EngineSceneOptions options) {
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    return scene;
}

static void place(EngineScene *scene, int x, CoreMaterialId material) {
    SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(core_cell(x, 5, 0), 0), .material = material};
    CoreError error;
    assert_true(svo_edits_apply(engine_scene_edits(scene), &edit, &error));
}

static uint32_t color_at(const EngineScene *scene, int x) {
    CoreSource source = engine_scene_source(scene);
    void *reader = source.type->open_reader(source.self);
    CoreMaterialId material = source.type->cell(reader, core_cell(x, 5, 0));
    source.type->close_reader(reader);
    return core_palette_get(source.palette, material)->color;
}

static EngineSaveNews await_news(EngineScene *scene, double now, CoreError *error) {
    EngineSaveNews news = ENGINE_SAVE_QUIET;
    while (news == ENGINE_SAVE_QUIET) news = engine_scene_autosave(scene, now, error);
    return news;
}

static TestPath default_world(const char *name, uint64_t seed) {
    EngineSceneOptions options = options_for(name, ENGINE_PLAY, NULL);
    options.seed = seed;
    EngineScene *scene = open_scene(options);
    TestPath path = test_path("", engine_scene_world_path(scene));
    engine_scene_close(scene);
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
    engine_scene_close(open_scene(options_for("cube.vox", ENGINE_PLAY_UNSAVED, NULL)));
    assert_int_equal(test_folder_count("data/voxkiln/worlds"), 3);
    assert_false(setenv("XDG_DATA_HOME", "relative", true) || setenv("HOME", *state, true));
    assert_contains(default_world("plain.gdl", 0).text, "/.local/share/voxkiln/worlds/plain-");
}

static void changes_are_saved_every_few_seconds(void **state) {
    (void)state;
    CoreError error;
    EngineSavedView view = {{{1e9, -2.5, 3}}, 270, -45, 40}, found;
    EngineScene *scene = open_scene(options_for("plain.gdl", ENGINE_PLAY, "w"));
    assert_false(engine_scene_saved_view(scene, &found));
    assert_int_equal(engine_scene_voxel_count(scene), 2);
    place(scene, 1, engine_scene_voxel(scene, 1));
    engine_scene_set_view(scene, &view);
    assert_int_equal(await_news(scene, 100, &error), ENGINE_SAVE_FINISHED);
    place(scene, 2, engine_scene_voxel(scene, 0));
    assert_int_equal(engine_scene_autosave(scene, 101, &error), ENGINE_SAVE_QUIET);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n");
    assert_int_equal(await_news(scene, 100 + ENGINE_AUTOSAVE_SECONDS, &error),
                     ENGINE_SAVE_FINISHED);
    engine_scene_close(scene);

    scene = open_scene(options_for("w", ENGINE_PLAY_UNSAVED, NULL));
    assert_true(engine_scene_saved_view(scene, &found));
    assert_memory_equal(&found, &view, sizeof view);
    assert_int_equal(engine_scene_watched_count(scene), 0);
    place(scene, 1, CORE_AIR);
    assert_true(engine_scene_save(scene, &error));
    engine_scene_close(scene);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n2 5 0 55aa44\n");
}

static void a_failed_save_is_reported_and_tried_again(void **state) {
    (void)state;
    CoreError error;
    struct rlimit usual;
    EngineScene *scene = open_scene(options_for("plain.gdl", ENGINE_PLAY, "w"));
    place(scene, 1, engine_scene_voxel(scene, 1));
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}), 0);
    EngineSaveNews news = await_news(scene, 0, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(news, ENGINE_SAVE_FAILED);
    assert_contains(error.message, "w: cannot save");
    assert_int_equal(await_news(scene, ENGINE_AUTOSAVE_SECONDS, &error), ENGINE_SAVE_FINISHED);
    engine_scene_close(scene);
    assert_export("w --box 0,5,0,9,5,0", "1 5 0 ff0000\n");
}

static void reload_with(EngineScene **scene, const char *text) {
    EngineReloadFailure failure;
    test_write_text("g.gdl", text);
    EngineScene *next = engine_scene_reload(*scene, &failure);
    assert_non_null(next);
    engine_scene_close(*scene);
    *scene = next;
}

static void check_reload_fails(EngineScene *scene, const char *text, int line, const char *cause) {
    EngineReloadFailure failure;
    test_write_text("g.gdl", text);
    assert_null(engine_scene_reload(scene, &failure));
    assert_int_equal(failure.line, line);
    assert_contains(failure.first.message, cause);
}

static void check_reloading(EngineSceneUse use, const char *world) {
    CoreError error;
    EngineSavedView view = {{{1, 2, 3}}, 4, 5, 6}, found;
    test_write_text("g.gdl", "Voxel A = \"#111\"\nLandscape L = AirVoxel\n");
    EngineScene *scene = open_scene(options_for("g.gdl", use, world));
    place(scene, 1, engine_scene_voxel(scene, 0));
    engine_scene_set_view(scene, &view);
    check_reload_fails(scene, "Voxel A = \"#111\"\nLandscape L = Voxel(B)\n", 2, "g.gdl:2:");
    check_reload_fails(scene, "", 0, "the file is empty");
    check_reload_fails(scene, "Voxel A = \"#999\"", 0, "defines no Landscape");
    check_reload_fails(scene, "Landscape L = Model(\"b.vox\" (0, 0, 0) AirVoxel)", 1, "b.vox");
    assert_int_equal(engine_scene_watched_count(scene), 2);
    assert_string_equal(engine_scene_watched_path(scene, 1), "b.vox");
    assert_int_equal(color_at(scene, 1), 0x111111);
    place(scene, 2, engine_scene_voxel(scene, 0));
    assert_int_equal(engine_scene_autosave(scene, 0, &error), ENGINE_SAVE_QUIET);
    reload_with(&scene, "Voxel B = \"#222\" Voxel A = \"#333\"\n"
                        "Landscape Renamed = Model(\"cube.vox\" (9, 5, 0) AirVoxel)\n");
    assert_string_equal(engine_scene_watched_path(scene, 1), "cube.vox");
    assert_true(color_at(scene, 1) == 0x333333 && color_at(scene, 9) == 0x80);
    assert_true(engine_scene_saved_view(scene, &found) && found.speed == view.speed);
    place(scene, 3, engine_scene_voxel(scene, 0));
    check_reload_fails(scene, "oops", 1, "error");
    assert_true(engine_scene_save(scene, &error));
    engine_scene_close(scene);
}

static void a_reload_keeps_the_edits_and_an_error_keeps_the_last_version(void **state) {
    (void)state;
    check_reloading(ENGINE_PLAY_UNSAVED, NULL);
    check_reloading(ENGINE_PLAY, "w");
    assert_export("w --box 0,5,0,9,5,0",
                  "1 5 0 333333\n2 5 0 333333\n3 5 0 222222\n9 5 0 000080\n");
}

static void place_as_step(EngineScene *scene, int x, CoreMaterialId material) {
    svo_edits_begin_step(engine_scene_edits(scene));
    place(scene, x, material);
    svo_edits_end_step(engine_scene_edits(scene));
}

static void undo_and_redo_outlast_a_reload(void **state) {
    (void)state;
    CoreError error;
    CoreMaterialId bare;
    test_write_text("g.gdl", "Voxel A = \"#111\" Voxel B = \"#222\" Landscape L = AirVoxel");
    EngineScene *scene = open_scene(options_for("g.gdl", ENGINE_PLAY, "w"));
    assert_true(core_palette_add(engine_scene_growable_palette(scene),
                                 &(CoreMaterial){.color = 0x333333}, &bare, &error));
    const CoreMaterialId coats[] = {engine_scene_voxel(scene, 0), engine_scene_voxel(scene, 1),
                                    bare};
    for (size_t i = 0; i < CORE_COUNT(coats); i++) place_as_step(scene, 1, coats[i]);
    assert_true(svo_edits_undo(engine_scene_edits(scene), &error));
    reload_with(&scene, "Voxel C = \"#999\" Voxel A = \"#444\" Landscape Renamed = AirVoxel");
    reload_with(&scene, "Voxel A = \"#555\" Landscape Renamed = AirVoxel");
    SvoEdits *edits = engine_scene_edits(scene);
    assert_true(svo_edits_undoable(edits) == 2 && svo_edits_redo(edits, &error));
    const uint32_t colors[] = {0x333333, 0x222222, 0x555555};
    for (size_t i = 0; i < CORE_COUNT(colors); i++) {
        assert_int_equal(color_at(scene, 1), colors[i]);
        assert_true(svo_edits_undo(edits, &error));
    }
    assert_true(engine_scene_save(scene, &error));
    engine_scene_close(scene);
    assert_outcome(test_command("verify w"), 0, "ok, 0 edited cells");
}

static void a_reload_that_removes_the_level_says_so(void **state) {
    (void)state;
    test_write_text("g.gdl", "Landscape A = AirVoxel Landscape B = AirVoxel");
    EngineScene *scene = open_scene(options_for("g.gdl", ENGINE_PLAY_UNSAVED, NULL));
    place_as_step(scene, 1, CORE_AIR);
    reload_with(&scene, "Landscape A = AirVoxel");
    assert_contains(engine_scene_notice(scene), "no level 'B' now; its edits are kept");
    assert_int_equal(svo_edits_undoable(engine_scene_edits(scene)), 0);
    reload_with(&scene, "Landscape C = AirVoxel");
    assert_null(engine_scene_notice(scene));
    engine_scene_close(scene);
}

static void a_world_that_cannot_be_written_may_still_be_looked_at(void **state) {
    (void)state;
    EngineScene *writer = open_scene(options_for("plain.gdl", ENGINE_EDIT, "w"));
    assert_outcome(test_command("play w"), 1, "To look without saving: voxkiln play --no-save w");
    engine_scene_close(open_scene(options_for("w", ENGINE_PLAY_UNSAVED, NULL)));
    engine_scene_close(writer);
    assert_outcome(test_command("play plain.gdl --world cube.vox 2>&1 | grep -c no-save"), 1, "");
}

static void the_seed_view_and_looks_of_format_1_still_read(void **state) {
    (void)state;
    EngineSavedView view = {{{1.5, 30, -2}}, 90, -20, 40}, found;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/world/format-1.world", "w"), 0, "");
    test_write_text("g.gdl", "Landscape Ground = AirVoxel");
    EngineScene *scene = open_scene(options_for("g.gdl", ENGINE_PLAY_UNSAVED, "w"));
    assert_contains(engine_scene_notice(scene), "differs");
    assert_int_equal(engine_scene_seed(scene), 7);
    assert_true(engine_scene_saved_view(scene, &found));
    assert_memory_equal(&found, &view, sizeof view);
    const CoreMaterial *glass = core_palette_get(engine_scene_palette(scene), 2);
    assert_string_equal(glass->name, "Glass");
    assert_true(glass->color == 0x88ccff && glass->transparency == 0.5F && glass->shine == 0.25F);
    engine_scene_close(scene);
}

static size_t tree_budget(EngineSceneUse use) {
    EngineScene *scene = open_scene(options_for("plain.gdl", use, NULL));
    SvoTree *tree = engine_scene_create_tree(scene, 0);
    size_t budget = svo_tree_usage(tree).budget;
    svo_tree_destroy(tree);
    engine_scene_close(scene);
    return budget;
}

static void the_tree_shares_the_budget_only_with_a_world(void **state) {
    (void)state;
    assert_in_range(tree_budget(ENGINE_READ), 240 << 20, 256 << 20); // The landscape has the rest.
    assert_int_equal(tree_budget(ENGINE_READ) - tree_budget(ENGINE_PLAY_UNSAVED), 64 << 20);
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
