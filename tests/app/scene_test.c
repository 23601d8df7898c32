#include "tests/support/scenes.h"

#include <sys/stat.h>
#include <unistd.h>

static void the_type_goes_by_content(void **state) {
    (void)state;
    assert_false(rename("cube.vox", "cube.gdl") || rename("plain.gdl", "plain.vox"));
    assert_outcome(test_command("check cube.gdl"), 0, "ok, 64 cells");
    assert_outcome(test_command("check plain.vox"), 0, "ok, 7 definitions");
    assert_outcome(test_command("check /dev/stdin <cube.gdl"), 0, "ok, 64 cells");
    test_write_file("other", "GIF89a\x10\0\x10\0\xf7\0", 12);
    assert_outcome(test_command("check other"), 1,
                   "other: not a file that can be opened, but a GIF");
    test_write_text("nothing", "");
    assert_outcome(test_command("check nothing"), 1, "nothing: the file is empty");
}

static void a_folder_stands_for_its_game(void **state) {
    (void)state;
    assert_outcome(test_command("check ."), 1, ".: is a folder with no game.gdl");
    assert_outcome(test_command("new mine"), 0, "");
    assert_outcome(test_command("check mine"), 0, "mine/game.gdl: ok");
    assert_int_equal(rename("mine/game.gdl", "mine/mine.gdl"), 0);
    assert_outcome(test_command("check mine/"), 0, "mine/mine.gdl: ok");
    assert_int_equal(rename("mine/mine.gdl", "mine/Game.GDL"), 0);
    assert_outcome(test_command("check mine"), 0, "mine/Game.GDL: ok");
    assert_outcome(test_command("new highlands"), 0, "");
    assert_outcome(test_command("check highlands"), 0, "highlands/game.gdl: ok");
    assert_int_equal(remove("highlands/game.gdl"), 0);
    assert_outcome(test_command("check highlands"), 0, "scenes/highlands.gdl: ok");
}

static void mistyped_names_get_a_suggestion(void **state) {
    (void)state;
    assert_outcome(test_command("check ./cbue.vox"), 1, "did you mean './cube.vox'?");
    assert_outcome(test_command("check plain"), 1, "did you mean 'plain.gdl'?");
    assert_outcome(test_command("check plain.gdl --level hils"), 1, "did you mean 'Hills'?");
    assert_outcome(test_command("check plain.gdl --level Moon"), 1, "it has High, Buried, Hills");
    assert_outcome(test_command("check cube.vox --level High"), 1, "no levels");
}

static void shipped_scenes_are_found_from_the_program(void **state) {
    (void)state;
    const char *install = "mkdir -p copy/bin copy/scenes/deep && cp \"$0\" copy/bin/voxkiln && "
                          "cp plain.gdl copy/scenes/meadow.gdl && ln -s copy/bin/voxkiln link && "
                          "cp plain.gdl copy/scenes/deep/deep.gdl";
    assert_outcome(test_run("sh", "-c", install, VOXKILN_BINARY), 0, "");
    assert_outcome(test_run("./link", "check", "meadow"), 0, "copy/scenes/meadow.gdl: ok");
    assert_outcome(test_run("./link", "check", "deep"), 0, "copy/scenes/deep/deep.gdl: ok");
    assert_outcome(test_run("./link", "check", "medow"), 1, "did you mean 'meadow'?");
    assert_int_equal(rename("cube.vox", "meadow"), 0);
    assert_outcome(test_run("./link", "check", "meadow"), 0, "64 cells");
    test_folder_remove("copy/scenes");
    assert_outcome(test_run("./link", "check", "sheeponia"), 1, "scenes are missing from");
}

static TestProcess export_game_with_model(const char *name) {
    char text[2 * PATH_MAX];
    (void)snprintf(text, sizeof text, "Landscape L = Model(\"%s\" (7, 8, 9) AirVoxel)\n", name);
    test_write_text("game/game.gdl", text);
    return test_command("export game/game.gdl --box 0,0,0,7,8,9 -o -");
}

static void models_come_only_from_the_games_folder(void **state) {
    (void)state;
    assert_false(mkdir("game", 0700) || mkdir("game/art", 0700) || mkdir("game2", 0700) ||
                 link("cube.vox", "game/art/a.vox") || link("cube.vox", "game2/b.vox") ||
                 symlink("../game2/b.vox", "game/link.vox") || mkfifo("game/pipe.vox", 0600));
    assert_outcome(export_game_with_model("art/a.vox"), 0, "7 8 9 000080\n");
    assert_outcome(export_game_with_model("./art/../art/a.vox"), 0, "7 8 9 000080\n");
    assert_outcome(export_game_with_model("cube.vox"), 1, "cube.vox: cannot read");
    assert_outcome(export_game_with_model("../cube.vox"), 1, "outside the game's folder");
    assert_outcome(export_game_with_model("art/../../absent.vox"), 1, "outside the game's folder");
    assert_outcome(export_game_with_model(test_path(*state, "cube.vox").text), 1, "outside");
    assert_outcome(export_game_with_model("link.vox"), 1, "links outside");
    assert_outcome(export_game_with_model("pipe.vox"), 1, "is not a file");
}

static void check_reports_every_error(void **state) {
    (void)state;
    test_write_text("bad.gdl", "Voxel Rock = \"#88\"\nLandscape L = Voxel(Rokc)\n");
    TestProcess check = test_command("check bad.gdl");
    assert_string_equal(check.out, "");
    assert_contains(check.err, "bad.gdl:1:14: error");
    assert_contains(check.err, "bad.gdl:2:21: error");
    assert_outcome(check, 1, "2 errors");
    assert_outcome(test_command("render bad.gdl -o a.png"), 1, "2 errors");
}

static void a_game_with_no_landscape_checks_but_does_not_render(void **state) {
    (void)state;
    test_write_text("library.gdl", "Voxel Rock = \"#888\"\n");
    assert_outcome(test_command("check library.gdl"), 0, "ok, 1 definition\n");
    assert_outcome(test_command("info library.gdl"), 0, "Levels: none");
    assert_outcome(test_command("render library.gdl -o a.png"), 1, "no Landscape");
}

static void a_slab6_file_is_refused_by_name(void **state) {
    (void)state;
    const uint8_t slab6[12 + 8 + 768] = {[0] = 2, [4] = 2, [8] = 2};
    test_write_file("old.vox", slab6, sizeof slab6);
    assert_outcome(test_voxkiln("check", "old.vox"), 1, "SLAB6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_slab6_file_is_refused_by_name),
        test_with_scenes(the_type_goes_by_content),
        test_with_scenes(a_folder_stands_for_its_game),
        test_with_scenes(mistyped_names_get_a_suggestion),
        test_with_scenes(shipped_scenes_are_found_from_the_program),
        test_with_scenes(models_come_only_from_the_games_folder),
        test_with_scenes(check_reports_every_error),
        test_with_scenes(a_game_with_no_landscape_checks_but_does_not_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
