// Which automatic save a game gets, after it has been moved, copied, edited or replaced.
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/scene/world.h"
#include "tests/support/saves.h"
#include "tests/support/scripts.h"

#include <inttypes.h>
#include <stdlib.h>

#define SAVES "data/voxkiln/worlds"
#define FARM                                                                                       \
    "Voxel Soil = \"#642\"\nHeightmap Hills = Add(Noise(160, 8) Noise(30, 1))\n"                   \
    "Landscape Farm = Heightmap(Heightmap(Hills) Voxel(Soil) AirVoxel)\n"
#define CAVE                                                                                       \
    "Landscape Cave = Sphere((0, 0, 0) 9 AirVoxel Box((-20, -20, -20) (20, 20, 20) \"#777\" "      \
    "AirVoxel))"

#define assert_shell(command) assert_outcome(test_run("sh", "-c", command), 0, "")

static void start(const char *folder) {
    assert_int_equal(setenv("XDG_DATA_HOME", test_path(folder, "data").text, true), 0);
    assert_shell("mkdir -p home/a far/away");
    test_write_text("home/a/game.gdl", FARM);
}

// Gives the height at which the last play left the view, or 0, and leaves it, and a hole, at
// `height`.
static int play_in(const char *name, const char *world, int height) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.use = ENGINE_PLAY;
    options.world = world;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    EngineSavedView view = {0};
    engine_scene_saved_view(scene, &view);
    int found = (int)view.position.y;
    SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(core_cell(0, height, 0), 0), .material = CORE_AIR};
    assert_true(svo_edits_apply(engine_scene_edits(scene), &edit, &(CoreError){0}));
    view.position.y = height;
    engine_scene_set_view(scene, &view);
    assert_true(engine_scene_save(scene, &(CoreError){0}));
    engine_scene_close(scene);
    return found;
}

#define assert_plays(name, from, to) assert_int_equal(play_in(name, NULL, to), from)

static void a_save_follows_its_game_through_moves_and_edits(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    assert_shell("mv home/a home/b");
    assert_plays("home/b", 1, 2);
    assert_shell("mv home/b far/away/c && sed -i 's/160/90/; s/Soil/Clay/g' far/away/c/game.gdl");
    assert_plays("far/away/c", 2, 3);
    assert_shell("mv far/away/c/game.gdl home/farm.gdl && chmod 555 home");
    assert_plays("home/farm.gdl", 3, 4);
    assert_shell("chmod 755 home && for i in $(seq 99); do echo \"Voxel V$i = \\\"#123\\\"\"; done "
                 ">>home/farm.gdl");
    assert_plays("home/farm.gdl", 4, 5);
    assert_int_equal(test_folder_count(SAVES), 1);
    assert_int_equal(test_folder_count("home"), 1);
}

static void a_game_that_moved_to_another_disk_goes_on_in_a_copy(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    assert_shell("cp -r home/a far/away && rm -r home/a && cp -r far/away/a far/twin");
    assert_plays("far/away/a", 1, 2);
    assert_plays("far/away/a", 2, 3);
    assert_plays("far/twin", 0, 9);
}

static void another_game_at_the_old_path_has_its_own_save(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    assert_shell("mv home/a home/b && cp -r home/b home/a");
    assert_plays("home/a", 0, 2);
    assert_plays("home/b", 1, 3);
    test_write_text("cave.gdl", CAVE);
    assert_shell("cat cave.gdl >home/b/game.gdl");
    assert_plays("home/b", 0, 4);
    test_write_text("home/b/game.gdl", FARM);
    assert_plays("home/b", 3, 5);
    assert_plays("home/a", 2, 6);
}

static void a_copy_of_a_game_that_is_still_there_starts_afresh(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    assert_shell("cp -a home/a home/b && cp -a home/a far/away && cp -al home/a home/linked &&"
                 "cp home/a/game.gdl home/a/other.gdl");
    assert_plays("home/b", 0, 2);
    assert_plays("far/away/a", 0, 3);
    assert_plays("home/linked", 0, 4);
    assert_plays("home/a/other.gdl", 0, 5);
    assert_plays("home/a", 1, 6);
}

static void games_made_by_new_are_known_by_their_ids(void **state) {
    start(*state);
    assert_outcome(test_command("new home/n"), 0, "");
    assert_plays("home/n", 0, 1);
    assert_shell("mv home/n far/away");
    assert_outcome(test_command("new home/n"), 0, "");
    assert_plays("home/n", 0, 2);
    assert_shell("cd far/away/n && sed -i '/Game id/!d' game.gdl &&"
                 "echo 'Landscape L = AirVoxel Level Start = (Landscape = L)' >>game.gdl");
    assert_plays("far/away/n", 1, 3);
    assert_plays("starter", 0, 4);
    assert_shell("cp home/n/game.gdl kept && sed -i '/Game id/d' home/n/game.gdl");
    assert_plays("home/n", 2, 5);
    assert_shell("cp kept home/n/game.gdl");
    assert_plays("home/n", 5, 6);
}

static void a_model_is_known_by_its_cells(void **state) {
    start(*state);
    assert_plays("cube.vox", 0, 1);
    assert_shell("mv cube.vox home/box.vox");
    assert_plays("home/box.vox", 1, 2);
    assert_edits("home/box.vox --world w", "set 0 0 0 air\n");
    assert_outcome(test_command("export w -o home/box.vox"), 0, "");
    assert_plays("home/box.vox", 2, 3);
    assert_outcome(test_command("export home/a --box 0,-30,0,20,-10,20 -o home/box.vox"), 0, "");
    assert_plays("home/box.vox", 0, 4);
}

// As the first release left one: of format 1, and named for the game's path alone.
static TestPath leave_old_save(const char *game) {
    char real[PATH_MAX], name[64];
    test_write_text(
        game, "Landscape T = Box((0,0,0) (0,4,0) \"#753\" Sphere((0,5,0) 2.6 \"#283\" AirVoxel))\n"
              "Landscape L = Over(Heightmap(Plane 0 \"#5A4\" AirVoxel) Scatter(Plane 0 12 0.5 "
              "Landscape(T)))\n");
    assert_true(core_path_resolve(game, real));
    (void)snprintf(name, sizeof name, "game-%012" PRIx64 "-seed0.world",
                   engine_hash_scene_identity(real));
    TestPath save = test_path(SAVES, name);
    assert_shell("mkdir -p " SAVES " && sleep 0.02");
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/world/generator-1.world", save.text),
                   0, "");
    return save;
}

static bool has_old_edit(const char *name) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.use = ENGINE_PLAY;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    SvoEditsUsage usage = {0};
    CoreError error;
    assert_true(scene && svo_edits_survey(engine_scene_edits(scene), &usage, &error) &&
                engine_scene_save(scene, &error));
    engine_scene_close(scene);
    return usage.cells == 1;
}

static void a_save_of_the_first_release_is_found_in_place(void **state) {
    start(*state);
    assert_int_equal(engine_hash_scene_identity("/games/farm/game.gdl"), 0xdc971282932dU);
    leave_old_save("home/a/game.gdl");
    assert_shell("cp -a home/a home/b && sed -i s/#283/#284/ home/a/game.gdl");
    assert_false(has_old_edit("home/b"));
    assert_true(has_old_edit("home/a"));
    assert_int_equal(test_folder_count(SAVES), 2);
    assert_shell("ls " SAVES "/game-*.world " SAVES "/b-*.world");
}

static void a_save_of_the_first_release_is_found_after_a_move(void **state) {
    start(*state);
    TestPath save = leave_old_save("home/a/game.gdl");
    CoreBytes before = test_read_file(save.text);
    assert_shell("mv home/a far/away/b && mkdir home/a");
    test_write_text("home/a/game.gdl", CAVE);
    assert_false(has_old_edit("home/a"));
    assert_true(has_old_edit("far/away/b"));
    assert_true(has_old_edit("far/away/b"));
    assert_int_equal(test_folder_count(SAVES), 3);
    test_check_unchanged(save.text, before);
}

static void a_moved_game_keeps_its_save_when_a_neighbour_takes_its_path(void **state) {
    start(*state);
    leave_old_save("home/a/game.gdl");
    assert_shell("mkdir home/b && mv home/a/game.gdl home/b");
    test_write_text("home/a/game.gdl", CAVE);
    assert_true(has_old_edit("home/b"));
    assert_false(has_old_edit("home/a"));

    assert_shell("mkdir home/c && rm -r " SAVES);
    leave_old_save("home/c/game.gdl");
    assert_shell("mv home/c home/d && cp -r home/a home/c");
    assert_true(has_old_edit("home/d"));

    test_write_text("far/farm.gdl", FARM);
    assert_plays("far/farm.gdl", 0, 1);
    assert_shell("cp far/farm.gdl far/away && cat home/a/game.gdl >far/farm.gdl");
    assert_plays("far/away/farm.gdl", 1, 2);
}

static void text_may_move_into_included_files_and_back(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    assert_shell("cd home/a && mkdir parts && cp game.gdl parts/land.gdl &&"
                 "echo 'Include \"parts/land.gdl\" Include \"all.gdl\"' >all.gdl &&"
                 "echo 'Include \"all.gdl\"' >game.gdl");
    assert_plays("home/a", 1, 2);
    test_write_text("home/a/parts/land.gdl", CAVE);
    assert_plays("home/a", 2, 3);
    test_write_text("home/a/game.gdl", CAVE);
    assert_plays("home/a", 3, 4);
    assert_int_equal(test_folder_count(SAVES), 1);
}

#define ID(digit) "// Game id: 000000000000000" #digit "\n"

static void an_id_may_move_into_an_included_file(void **state) {
    start(*state);
    test_write_text("home/a/game.gdl", FARM ID(1));
    assert_plays("home/a", 0, 1);
    test_write_text("home/a/game.gdl", "Include \"other.gdl\" Include \"land.gdl\"");
    test_write_text("home/a/other.gdl", "Voxel V = \"#123\"" ID(3));
    test_write_text("home/a/land.gdl", CAVE ID(1));
    assert_plays("home/a", 1, 2);
    assert_plays("home/a", 2, 3);
    test_write_text("home/a/land.gdl", CAVE ID(2));
    assert_plays("home/a", 0, 4);
}

static void a_game_with_no_id_may_include_a_file_that_has_one(void **state) {
    start(*state);
    assert_plays("home/a", 0, 1);
    test_write_text("home/a/game.gdl", "Include \"other.gdl\"\n" FARM);
    test_write_text("home/a/other.gdl", "Voxel V = \"#123\"" ID(3));
    assert_plays("home/a", 1, 2);
    test_write_text("home/a/game.gdl", FARM);
    assert_plays("home/a", 2, 3);
}

static void a_moved_game_takes_neither_of_two_saves_that_fit_it(void **state) {
    start(*state);
    leave_old_save("home/a/game.gdl");
    leave_old_save("far/away/game.gdl");
    assert_shell("mkdir -p other/place && mv home/a other/place");
    TestProcess play =
        test_run("env", "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play", "other/place/a", "--mute",
                 "--size", "16x16", "--distance", "16", "--ticks", "1");
    assert_contains(play.err, "may be another game's save");
    assert_outcome(play, 0, "");
    assert_false(has_old_edit("other/place/a"));
    assert_true(has_old_edit("far/away"));
}

static void a_save_that_is_given_once_stays_the_games(void **state) {
    start(*state);
    TestPath save = leave_old_save("home/a/game.gdl");
    test_write_text("home/a/game.gdl", CAVE);
    assert_plays("home/a", 0, 1);
    assert_shell("sleep 0.02");
    assert_int_equal(play_in("home/a", save.text, 2), 0);
    assert_plays("home/a", 2, 3);
}

static void a_damaged_save_is_reported_and_not_passed_over(void **state) {
    start(*state);
    test_write_text(leave_old_save("home/a/game.gdl").text, "scribble");
    assert_outcome(test_command("play home/a"), 1, "is not a saved world");
    assert_int_equal(test_folder_count(SAVES), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_moved_game_keeps_its_save_when_a_neighbour_takes_its_path),
        test_in_folder(text_may_move_into_included_files_and_back),
        test_in_folder(an_id_may_move_into_an_included_file),
        test_in_folder(a_game_with_no_id_may_include_a_file_that_has_one),
        test_in_folder(a_save_follows_its_game_through_moves_and_edits),
        test_in_folder(a_game_that_moved_to_another_disk_goes_on_in_a_copy),
        test_in_folder(another_game_at_the_old_path_has_its_own_save),
        test_in_folder(a_copy_of_a_game_that_is_still_there_starts_afresh),
        test_in_folder(games_made_by_new_are_known_by_their_ids),
        test_with_scenes(a_model_is_known_by_its_cells),
        test_in_folder(a_save_of_the_first_release_is_found_in_place),
        test_in_folder(a_save_of_the_first_release_is_found_after_a_move),
        test_in_folder(a_moved_game_takes_neither_of_two_saves_that_fit_it),
        test_in_folder(a_save_that_is_given_once_stays_the_games),
        test_in_folder(a_damaged_save_is_reported_and_not_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
