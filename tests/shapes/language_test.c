// Shapes and poses in games, edit scripts and saves.
#include "tests/support/gdl_games.h"
#include "tests/support/land.h"
#include "tests/support/scripts.h"

static void check_message(const char *text, int line, const char *part) {
    TestGame loaded;
    test_game_load(&loaded, text);
    assert_int_equal(gdl_game_message_count(loaded.game), 1);
    assert_int_equal(gdl_game_message(loaded.game, 0)->place.line, line);
    assert_contains(gdl_game_message(loaded.game, 0)->text, part);
    test_game_free(&loaded);
}

#define LAND "Landscape L = AirVoxel\n"
#define MODEL "Voxel A = (\"Shape\" = \"Model\""

static void mistakes_name_their_line(void **state) {
    (void)state;
    check_message(LAND "Voxel A = (\n\"Shape\" = \"Stairs\")", 3, "did you mean 'Stair'?");
    check_message(LAND "Voxel A = (\"Shape\" = \"Layer\"\n\"Thickness\" = 0.5)", 3, "sixteenths");
    check_message(LAND "Voxel A = (\"Shape\" = \"Slab\"\n\"Thickness\" = 3)", 3, "does nothing");
    check_message(LAND MODEL ")", 2, "needs cells");
    check_message(LAND MODEL "\n\"Chunk\" = \"0\")", 3, "at least one cell");
    check_message(LAND MODEL "\n\"Chunk\" = \"1\"\n\"Palette\" = \"A\")", 4, "is a model itself");
    check_message(LAND MODEL " \"Width\" = 33\n\"Chunk\" = \"111111111111111111111111111111111\")",
                  3, "at most 32 cells");
    check_message("Voxel A = \"#888\"\nLandscape L = Voxel(A:est)", 2, "did you mean");
    check_message("Voxel A = \"#888\"\nLandscape L = Voxel(A:)", 2, "a direction, a tilt");
    check_message(
        LAND "Voxel A = \"#888\"\nRule R = For Player Action Level.SetVoxel((0, 0, 0), \"A:up\")",
        3, "after a colon");
    check_message(LAND
                  "Voxel A = \"#888\"\nHandler H = On(\"Used\") For Voxel(A:east) Action Log(1)",
                  3, "in all its poses");
    check_message(
        LAND
        "Voxel A = (Attr = (\"Age\" = 0))\nHandler H = On(\"Used\") With(\"Age\") Action Log(1)",
        3, "write 'For Voxel'");
    check_message("Voxel A = (\"Shape\" = \"Fence\")\nLandscape L = Voxel(A:east:wall)", 2,
                  "only flips");
    check_message(LAND "Rule R = For Player Action Level.SetVoxel((0, 0, 0), \"A:east\")\nVoxel A "
                       "= (\"Shape\" = \"Pane\")",
                  2, "only flips");
}

static void a_scattered_thing_turns_its_cells(void **state) {
    (void)state;
    TestLand *land = test_land_open(
        "Voxel Step = (\"Color\" = \"#111\" \"Shape\" = \"Stair\")\n"
        "Landscape L = Scatter(Plane 0 8 1 Box((0, 0, 0) (0, 0, 0) Voxel(Step:east:flipped)\n"
        "  Box((1, 0, 0) (1, 0, 0) Voxel(Rock) AirVoxel)))");
    const int32_t ahead[CORE_TURNS][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    unsigned turns = 0;
    for (int32_t z = 0; z < 48; z++)
        for (int32_t x = 0; x < 48; x++) {
            if (test_land_at(land, x, 0, z) != 0x111111) continue;
            const CoreMaterialId id = land->source.type->cell(land->reader, core_cell(x, 0, z));
            const CorePose pose = land->palette.materials[id].pose;
            assert_int_equal(pose.tilt, CORE_FLIPPED);
            assert_int_not_equal(
                test_land_at(land, x + ahead[pose.turn][0], 0, z + ahead[pose.turn][1]), TEST_AIR);
            turns |= 1U << pose.turn;
        }
    assert_int_equal(turns, 15);
    test_land_close(land);
}

#define CELLS "g.gdl --world w --box 0,0,0,9,0,0"

static void write_game(const char *voxel) {
    char text[256];
    (void)snprintf(text, sizeof text, "%s\n" LAND, voxel);
    test_write_text("g.gdl", text);
}

static void changing_a_shape_and_back_loses_nothing(void **state) {
    (void)state;
    const char *const stair = "Voxel Oak = (\"Color\" = \"#111\" \"Shape\" = \"Stair\")";
    const char *const others[] = {"Voxel Oak = \"#111\"", "", "Voxel Oak = (\"Shape\" = \"Fence\")",
                                  "Voxel Oak = (\"Shape\" = \"Model\" \"Chunk\" = \"1\")"};
    const char *const cells = "0 0 0 111111 Stair\n1 0 0 111111 Stair:east:flipped\n"
                              "2 0 0 111111 Stair:west:wall\n3 0 0 ff0000 Cube:3\n";
    write_game(stair);
    assert_edits("g.gdl --world w", "set 0 0 0 Oak:north\nset 1 0 0 Oak:flipped:east\n"
                                    "set 2 0 0 Oak:wall:west\nset 3 0 0 #f00:3\n");
    assert_export(CELLS, cells);
    assert_outcome(test_script("w", "set 0 0 0 Oak:up"), 1, "'Oak:up': after a colon");
    for (size_t i = 0; i < CORE_COUNT(others); i++) {
        write_game(others[i]);
        assert_edits("g.gdl --world w", i % 2 ? "set 0 1 0 #fff" : "set 0 1 0 #000");
        write_game(stair);
        assert_edits("g.gdl --world w", "set 0 1 0 air");
        assert_export(CELLS, cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_scattered_thing_turns_its_cells),
        test_in_folder(changing_a_shape_and_back_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
