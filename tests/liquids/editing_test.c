// Liquids in a world that is edited while no game runs.
#include "tests/api/using.h"

#define LAKE                                                                                       \
    "Voxel Rock = \"#888\" Voxel Water = (\"Color\" = \"#27C\" \"Liquid\" = true)\n"               \
    "Landscape Lake = Sea(0 Voxel(Water) Heightmap(Plane -3 Voxel(Rock) AirVoxel))\n"

enum { ROCK = 1, WATER };

static VxkWorld *open_lake(VxkWorldDef def) {
    test_write_text(def.scene = "lake.gdl", LAKE);
    return open_world(def);
}

static TestProcess run_script(const char *script) {
    test_write_text("lake.gdl", LAKE);
    test_write_text("script.txt", script);
    return test_run("sh", "-c", "\"$0\" edit lake.gdl --world lake.world < script.txt",
                    VOXKILN_BINARY);
}

static void assert_flowing(VxkWorld *world, int32_t x, int32_t y, int32_t z) {
    const VxkMaterialId cell = cell_at(world, x, y, z);
    assert_int_not_equal(cell, WATER);
    assert_string_equal(material_of(world, cell).name, "Water");
}

static void a_script_leaves_liquids_at_rest(void **state) {
    (void)state;
    assert_outcome(run_script("box 0 -6 0 3 -4 3 air\n"
                              // A dry room, whose walls come after it.
                              "box 10 -3 0 14 -1 4 air\nbox 9 -3 -1 9 -1 5 Rock\n"
                              "box 15 -3 -1 15 -1 5 Rock\nbox 9 -3 -1 15 -1 -1 Rock\n"
                              "box 9 -3 5 15 -1 5 Rock\n"
                              // A spring in a new cave.
                              "box 0 -20 0 30 -10 2 air\nset 0 -10 0 Water\n"),
                   0, "saved");
    VxkWorld *world = open_lake((VxkWorldDef){.save = "lake.world", .access = VXK_READ_ONLY});
    assert_int_equal(cell_at(world, 3, -6, 3), WATER);
    assert_int_equal(cell_at(world, 10, -3, 0), VXK_AIR);
    assert_flowing(world, 7, -20, 0);
    assert_int_equal(cell_at(world, 8, -20, 0), VXK_AIR);
    assert_int_equal(cell_at(world, 1, -10, 0), VXK_AIR);
    vxk_world_close(world);

    assert_outcome(run_script("set 0 -10 0 air\n"), 0, "saved");
    world = open_lake((VxkWorldDef){.save = "lake.world", .access = VXK_READ_ONLY});
    assert_int_equal(cell_at(world, 7, -20, 0), VXK_AIR);
    vxk_world_close(world);
}

static void a_vast_edit_is_kept_with_a_warning(void **state) {
    (void)state;
    TestProcess process = run_script("box -99999 -9 -99999 99999 -4 99999 air\n");
    assert_int_equal(process.status, 0);
    assert_contains(process.err, "too large for liquids");
    test_process_free(&process);
}

static void the_library_reads_liquids_at_rest(void **state) {
    (void)state;
    VxkWorld *world = open_lake((VxkWorldDef){0});
    assert_works(vxk_fill_sphere(world, (VxkCell){0, -4, 0}, 3, VXK_AIR, error));
    assert_int_equal(cell_at(world, 0, -7, 0), WATER);
    assert_works(vxk_fill_box(world, cube(20, 6, 0, 1), WATER, error));
    assert_flowing(world, 20, 0, 0);
    assert_int_equal(cell_at(world, 21, 0, 0), VXK_AIR);
    assert_works(vxk_undo(world, error));
    assert_int_equal(cell_at(world, 20, 0, 0), VXK_AIR);
    assert_works(vxk_undo(world, error));
    assert_int_equal(cell_at(world, 0, -7, 0), ROCK);
    assert_works(vxk_redo(world, error));
    assert_int_equal(cell_at(world, 0, -7, 0), WATER);
    assert_works(vxk_redo(world, error));
    assert_flowing(world, 20, 0, 0);
    vxk_world_close(world);
}

static void the_starter_has_dry_caves_under_its_lakes(void **state) {
    (void)state;
    enum { SIDE = 256, DEPTH = 32, LAYER = SIDE * SIDE };
    VxkWorld *world = open_world((VxkWorldDef){.scene = "starter", .access = VXK_READ_ONLY});
    static VxkMaterialId cells[LAYER * DEPTH];
    assert_works(vxk_cells_read(world, (VxkBox){{0, -DEPTH, 0}, {SIDE, 0, SIDE}}, cells, error));
    int dry = 0;
    for (int column = 0; column < LAYER; column++) {
        int lakes = 0, beds = 0;
        for (int y = DEPTH - 1; y >= 0; y--) {
            const VxkMaterialId cell = cells[y * LAYER + column];
            const bool is_wet = cell != VXK_AIR && material_of(world, cell).is_liquid;
            assert_false(is_wet && beds > 0);
            lakes += is_wet;
            beds += cell != VXK_AIR && !is_wet;
            dry += cell == VXK_AIR && lakes > 0;
        }
    }
    assert_true(dry > 1000);
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_script_leaves_liquids_at_rest),
        test_in_folder(a_vast_edit_is_kept_with_a_warning),
        test_in_folder(the_library_reads_liquids_at_rest),
        test_in_folder(the_starter_has_dry_caves_under_its_lakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
