// Saved worlds, as the commands see them.
#include "tests/support/saves.h"
#include "tests/support/scripts.h"

#include <sys/stat.h>

#define ROW " --box 0,5,0,9,5,0"
#define KEPT_WORLD VOXKILN_SOURCE_DIR "/tests/world/format-1.world"

static void a_world_works_alone(void **state) {
    assert_int_equal(mkdir("game", 0700), 0);
    assert_int_equal(rename("cube.vox", "game/a.vox"), 0);
    test_write_text("game/g.gdl", "Landscape L = Model(\"a.vox\" (9, 5, 0) AirVoxel)\n");
    assert_edits("game/g.gdl --world game.vox", "set 1 5 0 #111\n");
    assert_edits("game/a.vox --world model.txt", "box -2 -2 -2 1 1 0 air\nbox -2 -2 1 1 0 1 air\n"
                                                 "box -2 1 1 0 1 1 air\nset 900 0 0 #222\n");
    test_folder_remove("game");
    assert_export("game.vox" ROW, "1 5 0 111111\n9 5 0 000080\n");
    assert_export("model.txt", "1 1 1 000080\n900 0 0 222222\n");
    assert_outcome(test_command("check game.vox"), 0, "ok");
    assert_outcome(test_command("export model.txt -o model.txt"), 1, "would replace the input");
    assert_outcome(test_command("info game.vox --world model.txt"), 1, "is a world itself");
    assert_edits("model.txt", "box 0 0 0 9999 9999 9999 #333\n");
    assert_outcome(test_command("export model.txt -o /dev/null/a.txt"), 1, "the limit is");
    assert_int_equal(test_folder_count(*state), 4);
}

static void readers_never_create_or_change_a_world(void **state) {
    static const char *const commands[] = {"render --size 8x8 -o /dev/null", "check", "info",
                                           ("export -o -" ROW), "bench --size 8x8 --repeat 1"};
    assert_edits("plain.gdl --world w", "set 1 5 0 Clay\n");
    assert_outcome(test_run("sh", "-c", "echo >>plain.gdl"), 0, "");
    CoreBytes before = test_read_file("w");
    int count = test_folder_count(*state);
    for (size_t i = 0; i < CORE_COUNT(commands); i++) {
        char words[256];
        (void)snprintf(words, sizeof words, "%s plain.gdl --world absent", commands[i]);
        assert_outcome(test_command(words), 1, "absent: cannot read: No such file");
        (void)snprintf(words, sizeof words, "%s plain.gdl --world w 2>&1", commands[i]);
        assert_outcome(test_command(words), 0, "w: the scene differs");
    }
    assert_outcome(test_command("verify absent"), 1, "absent: cannot read");
    assert_outcome(test_command("verify w"), 0, "w: ok, 1 edited cell in 1 page\n");
    assert_outcome(test_command("render plain.gdl --world w -o w"), 1, "would replace the input");
    assert_outcome(test_script("plain.gdl --level Moon --world absent", ""), 1, "no level");
    assert_outcome(test_script("plain.gdl --world no/folder", ""), 1, "no/folder: cannot write");
    assert_outcome(test_script("plain.gdl --world cube.vox", ""), 1, "is not a saved world");
    test_check_unchanged("w", before);
    assert_int_equal(test_folder_count(*state), count);
}

static void pictures_and_reports_show_the_edits(void **state) {
    (void)state;
    assert_edits("plain.gdl --world w", "box -1 3 -1 1 3 1 #123456\n");
    assert_outcome(test_command("render w --pass albedo --size 9x9 -o a.png"), 0, "");
    CoreImage image = test_read_png("a.png");
    assert_int_equal(test_pixel(&image, 4, 4), 0x123456ff);
    assert_int_equal(test_pixel(&image, 0, 0), 0x55aa44ff);
    core_image_free(&image);
    json_t *report = test_json_of(test_command("info w --json"), 0);
    assert_close(test_json_number(json_object_get(report, "edits"), "cells"), 9, 0);
    json_decref(report);
}

static void the_saved_seed_is_used(void **state) {
    (void)state;
    assert_edits("plain.gdl --seed -5 --world w", "");
    TestProcess fresh = test_command("export plain.gdl --seed -5 --level Hills --box 0,-9,0,9,9,9 "
                                     "-o - | LC_ALL=C sort");
    assert_export("w --level Hills --box 0,-9,0,9,9,9", fresh.out);
    assert_export("plain.gdl --world w --level Hills --box 0,-9,0,9,9,9", fresh.out);
    test_process_free(&fresh);
    assert_outcome(test_command("check w --seed -5"), 0, "ok");
    assert_outcome(test_script("w --seed 0", ""), 1, "made with seed 18446744073709551611, not 0");
}

static void save_game(const char *text) {
    test_write_text("g.gdl", text);
    assert_outcome(test_script("g.gdl --world w 2>&1", ""), 0, "the edits are kept");
}

static void materials_go_by_name_and_then_by_their_last_look(void **state) {
    (void)state;
    test_write_text("g.gdl", "Voxel A = \"#111\" Voxel B = \"#222\" Landscape L = AirVoxel");
    assert_edits("g.gdl --world w", "set 1 5 0 A\nset 2 5 0 B\nset 3 5 0 #111\n");
    save_game("Voxel C = \"#333\" Voxel B = \"#222\" Voxel A = \"#111\" Landscape L = AirVoxel");
    assert_export("w" ROW, "1 5 0 111111\n2 5 0 222222\n3 5 0 111111\n");
    save_game("Voxel B = \"#222\" Voxel A = \"#444\" Landscape L = AirVoxel");
    assert_export("g.gdl --world w" ROW, "1 5 0 444444\n2 5 0 222222\n3 5 0 111111\n");
    save_game("Voxel Renamed = \"#555\" Landscape L = AirVoxel");
    assert_export("w" ROW, "1 5 0 444444\n2 5 0 222222\n3 5 0 111111\n");
    save_game("Voxel B = \"#666\" Landscape L = AirVoxel");
    assert_export("w" ROW, "1 5 0 444444\n2 5 0 666666\n3 5 0 111111\n");
    assert_outcome(test_command("verify w"), 0, "ok, 3 edited cells");
}

static void each_level_keeps_its_edits(void **state) {
    (void)state;
    test_write_text("g.gdl", "Landscape A = AirVoxel Landscape B = AirVoxel");
    assert_edits("g.gdl --world w --level A", "set 1 5 0 #111\n");
    assert_edits("w --level B", "set 2 5 0 #222\n");
    save_game("Landscape B = AirVoxel Landscape Renamed = AirVoxel");
    assert_export("w --level Renamed" ROW, "1 5 0 111111\n");
    test_write_text("g.gdl", "Landscape Renamed = AirVoxel");
    assert_outcome(test_script("g.gdl --world w 2>&1", ""), 0, "no level 'B' now");
    assert_export("w" ROW, "1 5 0 111111\n");
    save_game("Landscape Renamed = AirVoxel Landscape B = AirVoxel");
    assert_export("w --level B" ROW, "2 5 0 222222\n");
}

static void edits_follow_a_landscape_into_the_one_that_uses_it(void **state) {
    (void)state;
    test_write_text("g.gdl", "Landscape A = AirVoxel");
    assert_edits("g.gdl --world w", "set 1 5 0 #111\n");
    save_game("Landscape A = AirVoxel Landscape B = AirVoxel");
    save_game("Landscape A = AirVoxel Landscape B = Landscape(A)");
    assert_export("w" ROW, "1 5 0 111111\n");
    save_game("Landscape B = AirVoxel Landscape C = AirVoxel");
    assert_edits("w --level C", "set 2 5 0 #222\n");
    save_game("Landscape B = AirVoxel Landscape C = Landscape(B)");
    assert_export("w" ROW, "2 5 0 222222\n");
    save_game("Landscape B = AirVoxel Level B = (Landscape = B) Level D = (Landscape = B)");
    assert_export("w --level B" ROW, "1 5 0 111111\n");
    save_game("Landscape B = AirVoxel Level B = (Landscape = B) Level D = (Landscape = B) "
              "Level E = (Landscape = B)");
    save_game("Landscape B = AirVoxel Level E = (Landscape = B)");
    assert_export("w" ROW, "");
}

static void damage_fails_whatever_meets_it_and_is_never_overwritten(void **state) {
    (void)state;
    static const char *const damages[] = {
        ("UPDATE records SET checksum = checksum + 1 WHERE hex(key) GLOB '????[01]?*' AND "
         "hex(key) NOT GLOB '????1F*'"),
        "DELETE FROM records WHERE hex(key) GLOB '????[01]?*' AND hex(key) NOT GLOB '????1F*'",
        "DELETE FROM records WHERE hex(key) GLOB '????1F*'"};
    for (size_t i = 0; i < CORE_COUNT(damages); i++) {
        (void)remove("w");
        assert_edits("plain.gdl --world w", "sphere 0 -30 0 30 Clay\n");
        test_run_sql("w", damages[i]);
        CoreBytes before = test_read_file("w");
        assert_outcome(test_command("verify w"), 1, "w: edits/High, ");
        assert_outcome(test_command("render w --size 32x32 -o out.png"), 1, "is damaged");
        assert_outcome(test_command("export w --box -9,-9,-9,9,9,9 -o out.txt"), 1, "is damaged");
        assert_outcome(test_command("export w --box -9,-9,-9,9,9,9 -o -"), 1, "is damaged");
        assert_outcome(test_command("info w"), 1, "is damaged");
        assert_outcome(test_script("w", "set 0 -2 0 air\n"), 1, "is damaged");
        assert_false(test_file_exists("out.png") || test_file_exists("out.txt"));
        test_check_unchanged("w", before);
    }
}

// Never make this file again: it stands for the worlds that people have.
static void a_world_of_format_1_opens_as_it_always_did(void **state) {
    (void)state;
    assert_outcome(test_run("cp", KEPT_WORLD, "w"), 0, "");
    assert_outcome(test_command("verify w"), 0, "ok, 1000002018823 edited cells");
    assert_outcome(test_command("export w --box -40,-40,-40,40,40,40 -o - | LC_ALL=C sort | cksum"),
                   0, "3075457779 4639386");
    assert_export("w --box -1073741824,99,7,-1073741820,99,7", "-1073741824 99 7 88ccff\n");
    assert_export("w --box 999999,2000,-1000001,1000001,2001,-1000000",
                  "1000000 2000 -1000000 123456\n999999 2000 -1000000 123456\n");
    assert_export("w --level Sky" ROW, "1 5 0 777777\n9 5 0 000080\n");
    assert_edits("w --level Sky", "set 2 5 0 Glass\n");
    assert_export("w --level Sky" ROW, "1 5 0 777777\n2 5 0 88ccff\n9 5 0 000080\n");
}

static void assert_format(int format) {
    enum { USER_VERSION_END = 63 };
    CoreBytes file = test_read_file("w");
    assert_int_equal(file.bytes[USER_VERSION_END], format);
    core_bytes_free(&file);
}

static void only_a_save_migrates_a_world_of_format_1(void **state) {
    (void)state;
    assert_outcome(test_run("cp", KEPT_WORLD, "w"), 0, "");
    CoreBytes before = test_read_file("w");
    assert_format(1);
    assert_outcome(test_command("verify w"), 0, "ok, ");
    assert_export("w --level Sky" ROW, "1 5 0 777777\n9 5 0 000080\n");
    assert_outcome(test_script("w", "set 2 5 0 Nothing\n"), 1, "Nothing");
    test_check_unchanged("w", before);
    assert_edits("w --level Sky", "set 2 5 0 Glass\n");
    assert_format(2);
    assert_outcome(test_command("verify w"), 0, "ok, 1000002018824 edited cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(a_world_works_alone),
        test_with_scenes(readers_never_create_or_change_a_world),
        test_with_scenes(pictures_and_reports_show_the_edits),
        test_with_scenes(the_saved_seed_is_used),
        test_with_scenes(materials_go_by_name_and_then_by_their_last_look),
        test_with_scenes(each_level_keeps_its_edits),
        test_with_scenes(edits_follow_a_landscape_into_the_one_that_uses_it),
        test_with_scenes(damage_fails_whatever_meets_it_and_is_never_overwritten),
        test_with_scenes(a_world_of_format_1_opens_as_it_always_did),
        test_with_scenes(only_a_save_migrates_a_world_of_format_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
