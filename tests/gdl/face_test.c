// The Game definition.
#include "gdl/syntax/face.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define LAND "Voxel Grass = \"#5A4\" Landscape Plain = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n"

static void every_field_is_read(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Game = (Title = \"Dig\" Subtitle = \"Deeper\" Icon = \"Grass\"\n"
                            "  Music = \"Night\" Editor = false RandomSeed = true\n"
                            "  Keys = (\"Use\" = \"R\")\n"
                            "  Camera = (\"Position\" = (1, 2, 3) \"LookAt\" = (4, 5, 6)))\n" LAND);
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const GdlFace *face = gdl_game_face(loaded.game);
    assert_string_equal(face->title.string, "Dig");
    assert_string_equal(face->subtitle.string, "Deeper");
    assert_string_equal(face->icon.string, "Grass");
    assert_string_equal(face->music.string, "Night");
    assert_string_equal(face->keys.items[0].value.string, "R");
    assert_true(face->forbids_editor && face->has_random_seed && face->has_view);
    assert_true(core_vec3_equal(face->look_at, core_vec3(4, 5, 6)));
    test_game_free(&loaded);
}

static void game_is_still_a_free_name(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded,
                   LAND "Level Game = (Landscape = Plain)\nNPC\nGame = (BehaviorTree = Game\n"
                        "Appearance = (\"Fill\" = true))\nBehaviorTree Game = Action Wait(1)");
    assert_int_equal(gdl_game_error_count(loaded.game), 0);
    assert_null(gdl_game_face(loaded.game));
    test_game_free(&loaded);
}

static void each_mistake_is_one_message_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Game = (Titel = \"A\")", "did you mean 'Title'"},
        {"Game = (Title = A)", "a text in double quotes"},
        {"Game = (Title = \"A\" Title = \"B\")", "Title is already given"},
        {"Game = () Game = ()", "already defined"},
        {"Game = (Editor = 0)", "true or false"},
        {"Game = (Music = \"Nigt\")", "did you mean 'Night'"},
        {"Game = (Icon = \"Gras\")", "did you mean 'Grass'"},
        {"Game = (Keys = (\"Use\" = 1))", "must be a string"},
        {"Game = (Camera = (\"LookAt\" = (0, 0, 0)))", "needs both"},
        {"Game = (Camera = (\"LookAt\" = (0, 0, 0) \"Position\" = (0, 0, 0)))", "its own position"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, LAND "%s\nVoxel Last = \"#111\"", cases[i][0]);
        TestGame loaded;
        test_game_load(&loaded, text);
        assert_int_equal(gdl_game_error_count(loaded.game), 1);
        assert_contains(gdl_game_message(loaded.game, 0)->summary, cases[i][1]);
        assert_contains(gdl_game_message(loaded.game, 0)->text, ":2:");
        test_game_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_read),
        cmocka_unit_test(game_is_still_a_free_name),
        cmocka_unit_test(each_mistake_is_one_message_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
