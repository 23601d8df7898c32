// A save works as any scene does: drawn, edited, played in, and reached through the library.
#include "core/os/path.h"
#include "engine/scene/scene.h"
#include "tests/support/anvil.h"

#include <stdlib.h>

static const TestMcStyle style = {.age = TEST_MC_1_18, .seed = 5};
enum { FIRST = 100, SIDE = 4, MIDDLE = 16 * FIRST + 8 * SIDE };

static uint64_t write_save(void) {
    const TestPath regions = test_mc_save("save", style.age, core_cell(MIDDLE, 60, MIDDLE));
    uint64_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        test_mc_add(regions.text, &style, FIRST + i % SIDE, FIRST + i / SIDE);
        count += test_mc_count(&style, FIRST + i % SIDE, FIRST + i / SIDE);
    }
    return count;
}

static VxkWorld *open_world(VxkWorldDef def) {
    VxkError error;
    VxkWorld *world = vxk_world_open(&def, &error);
    if (!world) fail_msg("%s", error.message);
    return world;
}

static VxkBox cube_at(int32_t x, int32_t y, int32_t z, int32_t side) {
    return (VxkBox){{x, y, z}, {x + side, y + side, z + side}};
}

static void assert_named(VxkWorld *world, int32_t x, int32_t y, int32_t z, const char *name) {
    VxkMaterialId id;
    VxkMaterial material;
    assert_true(vxk_cells_read(world, cube_at(x, y, z, 1), &id, NULL));
    assert_true(id && vxk_material_get(world, id, &material, NULL));
    assert_string_equal(material.name, name);
}

static uint64_t fingerprint_of(VxkWorldDef def, VxkBox box) {
    VxkWorld *world = open_world(def);
    uint64_t fingerprint;
    assert_true(vxk_world_fingerprint(world, box, &fingerprint, NULL));
    vxk_world_close(world);
    return fingerprint;
}

static void a_save_is_a_landscape_and_a_region_is_a_model(void **state) {
    (void)state;
    char cells[64];
    (void)snprintf(cells, sizeof cells, "\"cells\": %llu,", (unsigned long long)write_save());
    assert_outcome(test_voxkiln("info", "save", "--json"), 0, cells);
    assert_outcome(test_voxkiln("info", "save/region/r.3.3.mca", "--json"), 0, cells);
    for (int is_lone = 0; is_lone < 2; is_lone++) {
        VxkWorld *world =
            open_world((VxkWorldDef){.scene = is_lone ? "save/region/r.3.3.mca" : "save"});
        VxkWorldInfo info;
        VxkView view;
        assert_true(vxk_world_info(world, &info, NULL) &&
                    vxk_view_frame(world, &(VxkFraming){.width = 64, .height = 36}, &view, NULL));
        assert_int_equal(info.is_model, is_lone);
        assert_int_equal(info.bounds.low.x, 16 * FIRST);
        assert_int_equal(view.lod > 0, !is_lone);
        assert_true(view.camera.position.y > TEST_MC_SEA);
        assert_int_equal(fabs(view.camera.position.x - MIDDLE) < 8, !is_lone);
        assert_named(world, MIDDLE, -20, MIDDLE, "stone");
        vxk_world_close(world);
    }
    assert_outcome(test_voxkiln("render", "save", "--renderer", "path", "--samples", "2", "--size",
                                "32x18", "-o", "paths.png"),
                   0, "");
}

static void damage_fails_the_command_but_not_the_picture(void **state) {
    (void)state;
    write_save();
    test_mc_store("save/region", FIRST + 2, FIRST + 1, FORMAT_CHUNK_ZLIB,
                  (CoreBytes){(uint8_t *)"?", 1});
    assert_outcome(test_voxkiln("render", "save", "--size", "64x36", "-o", "a.png"), 1,
                   "r.3.3.mca: chunk 102, 101");
    assert_true(test_file_exists("a.png"));
    assert_outcome(test_voxkiln("check", "save"), 1, "chunk 102, 101");
}

static void edits_lie_in_our_own_file(void **state) {
    (void)state;
    write_save();
    assert_outcome(test_run("cp", "-r", "save", "copy"), 0, "");
    const VxkWorldDef edited = {.scene = "save", .save = "mine.world"};
    VxkWorld *world = open_world(edited);
    VxkMaterialId wool;
    assert_true(vxk_material_find(world, "red_wool", &wool, NULL) &&
                vxk_fill_box(world, cube_at(MIDDLE, -20, MIDDLE, 2), wool, NULL) &&
                vxk_world_save(world, NULL));
    vxk_world_close(world);
    assert_outcome(test_run("diff", "-r", "save", "copy"), 0, "");

    // The game goes on with the save, and the edits stay over it.
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    test_mc_add("save/region", &style, 0, 0);
    const VxkWorldDef ways[] = {edited, {.scene = "mine.world"}};
    for (size_t i = 0; i < CORE_COUNT(ways); i++) {
        world = open_world(ways[i]);
        assert_named(world, MIDDLE, -20, MIDDLE, "red_wool");
        assert_named(world, MIDDLE - 1, -20, MIDDLE, "stone");
        assert_named(world, 0, -20, 0, "stone");
        vxk_world_close(world);
    }
    const VxkBox box = cube_at(MIDDLE, -20, MIDDLE, 1);
    assert_int_not_equal(fingerprint_of(edited, box),
                         fingerprint_of((VxkWorldDef){.scene = "save"}, box));
}

static void fingerprints_follow_the_chunks_of_their_box(void **state) {
    (void)state;
    write_save();
    const VxkWorldDef def = {.scene = "save"};
    const VxkBox changed = cube_at(MIDDLE - 4, 0, MIDDLE - 4, 5),
                 beside = cube_at(MIDDLE - 16, 0, MIDDLE, 16),
                 all = {{VXK_WORLD_MIN, VXK_WORLD_MIN, VXK_WORLD_MIN},
                        {VXK_WORLD_MAX, VXK_WORLD_MAX, VXK_WORLD_MAX}};
    const uint64_t before[] = {fingerprint_of(def, changed), fingerprint_of(def, beside),
                               fingerprint_of(def, all)};
    assert_true(before[0] && before[1] && before[2]);
    assert_int_equal(fingerprint_of(def, cube_at(16 * FIRST - 16, 0, MIDDLE, 16)), 0);
    assert_int_equal(fingerprint_of(def, cube_at(MIDDLE, 1000, MIDDLE, 16)), 0);
    test_mc_add("save/region", &(TestMcStyle){.age = style.age}, MIDDLE / 16, MIDDLE / 16);
    assert_int_not_equal(fingerprint_of(def, changed), before[0]);
    assert_int_equal(fingerprint_of(def, beside), before[1]);
    assert_int_not_equal(fingerprint_of(def, all), before[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_save_is_a_landscape_and_a_region_is_a_model),
        test_in_folder(damage_fails_the_command_but_not_the_picture),
        test_in_folder(edits_lie_in_our_own_file),
        test_in_folder(fingerprints_follow_the_chunks_of_their_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
