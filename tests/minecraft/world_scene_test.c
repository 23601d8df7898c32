// A save works as any scene does: drawn, edited, played in, and reached through the library.
#include "core/os/path.h"
#include "engine/scene/scene.h"
#include "tests/support/anvil.h"
#include "tests/support/films.h"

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
    VxkMaterial material = {0};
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
        VxkWorldInfo info = {0};
        VxkView view = {0};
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
    for (int run = 0; run < 2; run++)
        assert_outcome(
            test_voxkiln("render", "save", "--size", "64x36", "--frames", "0:1", "-o", "f%d.png"),
            1, "chunk 102, 101");
    test_write_text("cell.txt", "0 0 0 ff0000\n");
    assert_outcome(
        test_voxkiln("render", "save", "cell.txt", "--size", "64x36", "-o", "{name}.png"), 1,
        "1 of 2 scenes failed: save\n");
}

static void no_output_may_lie_in_a_save(void **state) {
    (void)state;
    static const char *const commands[] = {"map save -o save/region",
                                           "map save -o save/new/map",
                                           "map save -o new/../save/map",
                                           "map save -o save/new/../../map",
                                           "map save/region -o link/map",
                                           "render save -o save/level.dat",
                                           "render save/region/r.3.3.mca -o save/a.png",
                                           "render mine.world -o save/a.png",
                                           "render save --frames 0:1 -o save/f%d.png",
                                           "render save -o 'save/{name}/a.png'",
                                           "render cell.txt save -o 'save/{name}.png'",
                                           "export save/level.dat -o save/a.vox",
                                           "render save/region/r.3.3.mca -o 'save/{name}/a.png'",
                                           "render cell.txt mine.world -o 'save/{name}.png'",
                                           "render cell.txt level.gdl -o 'save/{name}.png'",
                                           "edit save --world save/a.world"};
    test_write_text("level.gdl", "Landscape L = Model(\"save\" (0, 0, 0) AirVoxel)");
    write_save();
    test_write_text("cell.txt", "0 0 0 ff0000\n");
    assert_shell("ln -s save link && cp -r save copy && echo set 0 90 0 stone | voxkiln edit save "
                 "--world mine.world");
    for (size_t i = 0; i < CORE_COUNT(commands); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "\"$0\" %s </dev/null", commands[i]);
        assert_outcome(test_run("sh", "-c", line, VOXKILN_BINARY), 1, "a save that is only read");
    }
    assert_shell("diff -r save copy && cp save/region/r.3.3.mca . && "
                 "voxkiln render r.3.3.mca --size 8x8 -o a.png && "
                 "voxkiln render save --size 8x8 -o save/../save.png");
}

static void a_box_of_a_save_makes_sprites(void **state) {
    (void)state;
    write_save();
    assert_outcome(test_command("render save --sprites 4 -o a.png"), 1, "or a --box of up to");
    assert_shell("voxkiln render save --sprites 4 --box 1610,20,1610,1629,60,1629 -o a.png");
    CoreImage sheet = test_read_png("a.png");
    for (int row = 0; row < 4; row++) {
        assert_int_equal(test_pixel(&sheet, 32, 64 * row + 40) & 255, 255);
        for (int i = 0; i < 64; i++) assert_int_equal(test_pixel(&sheet, 0, 64 * row + i), 0);
    }
    core_image_free(&sheet);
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
    assert_outcome(test_run("sh", "-c", "echo set 0 90 0 oak_stairs:east | \"$0\" edit mine.world",
                            VOXKILN_BINARY),
                   0, "");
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
        assert_named(world, 0, 90, 0, "oak_stairs");
        vxk_world_close(world);
    }
    const VxkBox box = cube_at(MIDDLE, -20, MIDDLE, 1);
    assert_int_not_equal(fingerprint_of(edited, box),
                         fingerprint_of((VxkWorldDef){.scene = "save"}, box));
}

static void info_lists_the_blocks_that_are_in_use(void **state) {
    (void)state;
    write_save();
    assert_shell(
        "echo set 0 90 0 sponge | voxkiln edit save --world mine.world &&"
        "voxkiln export save -o - --box %d,-64,%d,%d,99,%d | cut -d ' ' -f 4 | sort -u >held &&"
        "voxkiln info save --json >plain && voxkiln info mine.world --json >edited &&"
        "grep -o '\"color\": .*' plain | tr -d '\",#' | cut -d ' ' -f 2 | sort -u | diff - held &&"
        "! grep sponge plain && grep -q sponge edited",
        16 * FIRST, 16 * FIRST, 16 * (FIRST + SIDE), 16 * (FIRST + SIDE));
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

static void a_save_is_framed_whole_if_asked_or_if_it_has_no_spawn(void **state) {
    (void)state;
    write_save();
    assert_outcome(
        test_voxkiln("render", "save", "--ortho", "fit", "--size", "32x18", "-o", "a.png"), 0, "");
    assert_outcome(test_voxkiln("export", "save", "-o", "all.vox"), 0, "");
    VxkWorld *world = open_world((VxkWorldDef){.scene = "save/region"});
    VxkView view = {0};
    assert_true(vxk_view_frame(world, &(VxkFraming){.width = 64, .height = 36}, &view, NULL));
    assert_close(view.pivot.x, MIDDLE, 0);
    assert_true(view.camera.position.z > MIDDLE + 8 * SIDE);
    vxk_world_close(world);
}

static void a_visit_to_the_nether_starts_under_its_roof(void **state) {
    (void)state;
    write_save();
    assert_outcome(test_run("mkdir", "-p", "save/DIM-1/region"), 0, "");
    test_mc_add("save/DIM-1/region", &style, MIDDLE / 8 / 16, MIDDLE / 8 / 16);
    VxkWorld *world = open_world((VxkWorldDef){.scene = "save", .imports.dimension = "nether"});
    VxkView view = {0};
    assert_true(vxk_view_frame(world, &(VxkFraming){.width = 64, .height = 36}, &view, NULL));
    const VxkVec3 eye = view.camera.position;
    assert_int_equal((int)eye.x / 16, MIDDLE / 8 / 16);
    assert_true(eye.y < 54); // The top of the highest hill.
    assert_string_equal(test_mc_block(&style, core_cell((int)eye.x, (int)eye.y, (int)eye.z)).name,
                        "minecraft:air");
    vxk_world_close(world);
}

static void a_region_can_be_stamped_again_and_again(void **state) {
    (void)state;
    test_mc_add(".", &style, 3, 3);
    VxkWorld *world = open_world((VxkWorldDef){0});
    for (int i = 0; i < 7; i++) {
        VxkError error;
        if (!vxk_import(world, "r.0.0.mca", (VxkCell){20 * i, 0, 0}, &error))
            fail_msg("%s", error.message);
        assert_named(world, 20 * i + 15, 0, 15, "stone");
    }
    vxk_world_close(world);
}

// Off the grid of blocks, and partly cut away.
static const char GAME[] =
    "Landscape Land = Box((-3, -99, -3) (3, 10, 3) AirVoxel\n"
    "  Model(\"save\" (-1629, 5, -1639) Box((-50, -40, -50) (50, -39, 50) \"#F00\" AirVoxel)))\n"
    "Level Start = (Landscape = Land)\n"
    "Player = (Appearance = (\"Height\" = 3 \"Scale\" = 0.6))\n";
static const CoreCell shift = {{-1629, 5, -1639}};

static void a_level_has_the_saves_cells_at_every_detail(void **state) {
    (void)state;
    write_save();
    test_write_text("game.gdl", GAME);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    if (!scene) fail_msg("%s", error.message);
    TestMcWorld save;
    assert_true(test_mc_open(&save, "save", (FormatInput){0}));
    const CoreSource level = engine_scene_source(scene);
    void *reader = level.type->open_reader(level.self);
    TestRandom random = {1};
    int solid = 0;
    for (int trial = 0; trial < 60; trial++) {
        const int detail = trial % 6, cube = CORE_BLOCK_LEVEL + detail, half = (1 << detail) / 2;
        const CoreCell origin = core_cell_align(core_cell(test_random_int(&random, -48, 48),
                                                          test_random_int(&random, -30, 70),
                                                          test_random_int(&random, -48, 48)),
                                                cube);
        const CoreBound bound = level.type->bound(reader, origin, cube, detail);
        const CoreBox lamps = level.find_lamps(reader, origin, cube);
        CoreBlock block, own;
        level.type->block(reader, origin, detail, &block);
        CoreCell held = core_cell(1, 1, 1);
        for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
            const CoreCell low = core_cell_add(
                origin, core_cell(i % 16 << detail, i / 256 << detail, i / 16 % 16 << detail));
            const CoreCell sample = core_cell_add(low, core_cell(half, half, half)),
                           there = core_cell_subtract(sample, shift);
            const CoreMaterial *found = &level.palette->materials[block.cells[i]];
            assert_true(!block.cells[i] || core_box_contains(bound.box, low));
            if (detail == 0) assert_int_equal(block.cells[i], level.type->cell(reader, low));
            if (detail == 0 && found->glow > 0) assert_true(core_box_contains(lamps, low));
            if (found->color == 0xff0000) continue;
            if (!core_cell_equal(held, core_cell_align(there, cube)))
                save.source.type->block(save.reader, held = core_cell_align(there, cube), detail,
                                        &own);
            const bool is_cut =
                abs(sample.x) <= 3 && abs(sample.z) <= 3 && sample.y <= 10 && sample.y >= -99;
            const CoreMaterialId expected =
                is_cut ? CORE_AIR
                       : own.cells[core_block_index_of(
                             core_cell(there.x >> detail, there.y >> detail, there.z >> detail))];
            assert_string_equal(found->name, save.palette.materials[expected].name);
            solid += expected != CORE_AIR;
        }
    }
    assert_true(solid > 20000);
    level.type->close_reader(reader);
    test_mc_close(&save);
    engine_scene_close(scene);
}

static void a_player_stands_on_a_save(void **state) {
    (void)state;
    write_save();
    test_write_text("game.gdl", GAME);
    for (int round = 0; round < 2; round++) {
        VxkWorld *world = open_world((VxkWorldDef){.scene = round ? "g.world" : "game.gdl",
                                                   .save = round ? NULL : "g.world",
                                                   .plays = true});
        VxkCamera camera = {0};
        assert_true(vxk_game_tick(world, 120, NULL) && vxk_world_reload(world, NULL) &&
                    vxk_game_tick(world, 120, NULL) &&
                    vxk_game_camera(world, 0, 1, 0, &camera, NULL) && vxk_world_save(world, NULL));
        assert_in_range((int)camera.position.y, 35, TEST_MC_TOP + 5);
        vxk_world_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_save_is_a_landscape_and_a_region_is_a_model),
        test_in_folder(damage_fails_the_command_but_not_the_picture),
        test_in_folder(no_output_may_lie_in_a_save),
        test_in_folder(a_box_of_a_save_makes_sprites),
        test_in_folder(edits_lie_in_our_own_file),
        test_in_folder(info_lists_the_blocks_that_are_in_use),
        test_in_folder(fingerprints_follow_the_chunks_of_their_box),
        test_in_folder(a_save_is_framed_whole_if_asked_or_if_it_has_no_spawn),
        test_in_folder(a_visit_to_the_nether_starts_under_its_roof),
        test_in_folder(a_region_can_be_stamped_again_and_again),
        test_in_folder(a_level_has_the_saves_cells_at_every_detail),
        test_in_folder(a_player_stands_on_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
