// What GDL says of liquids, and of seas with dry caves.
#include "gdl/landscape/landscape.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#define WATER "Voxel Water = (\"Liquid\" = true) Voxel Rock = \"#888\"\n"
#define LAVA(properties) WATER "Voxel Lava = (\"Liquid\" = true\n" properties ")"

static const GdlVoxel *voxel(const TestGame *loaded, const char *name) {
    return gdl_game_find(loaded->game, GDL_KIND_VOXEL, name)->voxel;
}

static void properties_and_their_defaults(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, LAVA("\"Flows\" = 2 \"FlowSpeed\" = 0.5 \"Meets\" = \"Water Acid\"\n"
                                 "\"Becomes\" = \"Rock Air\"") " Voxel Acid = (\"Liquid\" = true)");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const GdlLiquid *water = &voxel(&loaded, "Water")->liquid;
    const GdlLiquid *lava = &voxel(&loaded, "Lava")->liquid;
    assert_int_equal(water->flows, 7);
    assert_int_equal(water->ticks, 12);
    assert_int_equal(lava->flows, 2);
    assert_int_equal(lava->ticks, 120);
    assert_int_equal(lava->meeting_count, 2);
    assert_int_equal(lava->meetings[0].flow_becomes, voxel(&loaded, "Rock")->material);
    assert_int_equal(lava->meetings[1].other, voxel(&loaded, "Acid")->material);
    assert_int_equal(lava->meetings[1].source_becomes, CORE_AIR);
    assert_int_equal(voxel(&loaded, "Rock")->liquid.material, CORE_AIR);
    assert_false(loaded.palette.has_shapes); // So it is drawn as fast as ever, until it flows.
    test_game_free(&loaded);
}

static void mistakes_name_their_line(void **state) {
    (void)state;
    assert_gdl_messages(LAVA("\"Flows\" = 16"),
                        "3:11: error: \"Flows\" must be a whole number from 0 to 15\n");
    assert_gdl_messages(LAVA("\"Flows\" = 2.5"),
                        "3:11: error: \"Flows\" must be a whole number from 0 to 15\n");
    assert_gdl_messages(LAVA("\"FlowSpeed\" = 0"),
                        "3:15: error: \"FlowSpeed\" must be from 0.1 to 60 cells a second\n");
    assert_gdl_messages(LAVA("\"Meets\" = \"Watr\" \"Becomes\" = \"Rock\""),
                        "3:11: error: no Voxel is named 'Watr'; did you mean 'Water'?\n");
    assert_gdl_messages(LAVA("\"Meets\" = \"Rock\" \"Becomes\" = \"Rock\""),
                        "3:11: error: \"Meets\" names liquids, and 'Rock' is not one\n");
    assert_gdl_messages(LAVA("\"Meets\" = \"Lava\" \"Becomes\" = \"Rock\""),
                        "3:11: error: a liquid cannot meet itself\n");
    assert_gdl_messages(LAVA("\"Meets\" = \"Water\""),
                        "3:11: error: \"Meets\" needs \"Becomes\", to say what happens\n");
    assert_gdl_messages(LAVA("\"Becomes\" = \"Rock\""),
                        "3:13: error: \"Becomes\" needs \"Meets\", to say when\n");
    assert_gdl_messages(
        LAVA("\"Meets\" = \"Water\" \"Becomes\" = \"Rock Air\""),
        "3:31: error: \"Becomes\" must name as many voxels as \"Meets\", which is 1\n");
    assert_gdl_messages("Voxel Sand = (\"Flows\" = 3)",
                        "1:15: error: \"Flows\" is for a voxel that has \"Liquid\" = true, and is "
                        "not \"Passable\"\n");
}

static void a_sea_with_a_bed_leaves_caves_dry(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, WATER "Heightmap Bed = Plane -5\n"
                                  "Landscape Land = Box((0, -9, 0) (0, -9, 0) AirVoxel\n"
                                  "  Heightmap(Heightmap(Bed) Voxel(Rock) AirVoxel))\n"
                                  "Landscape Wet = Sea(0 Voxel(Water) Landscape(Land))\n"
                                  "Landscape Dry = Offset(0, 1, 0)\n"
                                  "  Sea(0 Voxel(Water) Bed(Heightmap(Bed)) Landscape(Land))");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const CoreMaterialId water = voxel(&loaded, "Water")->material;
    for (int is_dry = 0; is_dry < 2; is_dry++) {
        const GdlLandscapeOptions options = {
            .root = gdl_game_find(loaded.game, GDL_KIND_LANDSCAPE, is_dry ? "Dry" : "Wet")->land,
            .palette = &loaded.palette};
        GdlLandscape *landscape = gdl_landscape_create(&options, &(GdlPlace){0}, &(CoreError){0});
        const CoreSource source = gdl_landscape_source(landscape);
        void *reader = source.type->open_reader(source.self);
        for (int y = -10; y < 2; y++)
            assert_int_equal(source.type->cell(reader, core_cell(0, y + is_dry, 0)) == water,
                             (y >= -5 && y < 0) || (y == -9 && !is_dry));
        source.type->close_reader(reader);
        gdl_landscape_destroy(landscape);
    }
    test_game_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_and_their_defaults),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_sea_with_a_bed_leaves_caves_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
