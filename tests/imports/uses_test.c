// Imported models as scenes, stamps and parts of games, and in saved worlds.
#include "formats/common/damage.h"
#include "tests/support/anvil.h"
#include "tests/support/films.h"
#include "tests/support/imports.h"

#include <stdlib.h>

#define shell(script) test_shell("%s", "cells() { voxkiln export \"$@\" -o - | sort; }; " script)
#define assert_prints(script, text) assert_outcome(shell(script), 0, text)

static void write_box(const char *folder, const char *library) {
    TestBytes file = {0};
    test_put_text(&file, "#%600s\nmtllib %s\nusemtl m\n", "Too long for a probe.", library);
    test_put_obj_box(&file, core_cell(0, 0, 0), core_cell(1, 1, 1));
    test_save_bytes(folder, "box.obj", &file);
    test_write_text(test_path(folder, "box.mtl").text, "newmtl m\nKd 1 0 0\n");
}

static void a_world_keeps_a_meshs_options_and_side_files(void **state) {
    (void)state;
    write_box(".", "box.mtl");
    assert_prints("voxkiln edit box.obj --cells 5 --fill solid --world a.world; "
                  "cells box.obj --world a.world | grep -c ff0000",
                  "125\n");
    TestProcess other = shell("cells box.obj --world a.world --cells 4 | wc -l");
    assert_contains(other.err, "the scene differs");
    assert_outcome(other, 0, "64\n");
    assert_prints("rm box.obj box.mtl; cells a.world | grep -c ff0000", "125\n");
    other = shell("cells a.world --cells 4 | wc -l");
    assert_contains(other.err, "apply only to stamps");
    assert_outcome(other, 0, "125\n");
}

static void a_world_keeps_a_height_images_colours(void **state) {
    (void)state;
    TestBytes heights = {0}, colors = {0};
    test_put_png(&heights, 2, 1, (uint16_t[]){100, 300}, true);
    test_put_png(&colors, 1, 1, (uint8_t[]){1, 2, 3, 255}, false);
    test_save_bytes(".", "h.png", &heights);
    test_save_bytes(".", "c.png", &colors);
    assert_outcome(shell("voxkiln render h.png --colors c.png -o c.png"), 1, "c.png");
    assert_prints(
        "voxkiln edit h.png --height-scale 0.25 --colors c.png --world a.world; rm h.png c.png; "
        "cells a.world | grep -c 010203",
        "52\n");
}

static void a_world_keeps_a_saves_path_and_each_dimensions_edits(void **state) {
    (void)state;
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(0, 0, 0));
    test_mc_add(regions.text, &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    assert_prints(
        "mkdir save/DIM-1; cp -r save/region save/DIM-1; "
        "echo 'set 0 200 0 #111111' | voxkiln edit save --dimension nether --world a.world; "
        "echo 'set 1 200 0 #222222' | voxkiln edit a.world --dimension overworld; "
        "for name in minecraft:the_nether overworld; do "
        "cells a.world --dimension $name --box 0,200,0,1,200,0; echo -; done; voxkiln verify "
        "a.world",
        "0 200 0 111111\n-\n1 200 0 222222\n-\n");
    assert_outcome(shell("mv save moved; voxkiln check a.world"), 1, "its model is no longer at");
    assert_prints("voxkiln edit moved --world a.world; cells a.world --box 0,200,0,1,200,0",
                  "1 200 0 222222\n");
}

static void with_no_dimension_it_is_the_overworld(void **state) {
    (void)state;
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(0, 0, 0));
    test_mc_add(regions.text, &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    assert_prints(
        "mkdir save/DIM-1; cp -r save/region save/DIM-1; "
        "put() { echo set $1 200 0 '#111111' | voxkiln edit $2 $3 2>>said; }; "
        "put 0 'save --world a.world' '--dimension nether'; put 1 'save --world a.world'; "
        "put 2 'save --world a.world' '--dimension DIM-1'; put 3 a.world; "
        "for option in '' '--dimension nether'; do "
        "cells a.world $option --box 0,200,0,3,200,0; done; ! grep . said",
        "1 200 0 111111\n3 200 0 111111\n0 200 0 111111\n2 200 0 111111\n");
}

static void any_block_can_be_set_by_its_state(void **state) {
    (void)state;
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(0, 0, 0));
    test_mc_add(regions.text, &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    test_write_text("a.txt", "0 0 0 808080\n");
    test_write_text("edits", "set 0 200 0 gold_block\n"
                             "set 1 200 0 minecraft:stone\n"
                             "set 2 200 0 oak_stairs[facing=east,half=top,powered=true]\n"
                             "set 3 200 0 minecraft:birch_stairs:west\n"
                             "set 4 200 0 snow\n"
                             "set 5 200 0 poppy\n"
                             "set 6 200 0 stone\n"
                             "set 6 200 0 minecraft:air\n");
    assert_prints("voxkiln export a.txt -o a.schem 2>/dev/null; for scene in a.schem save; do "
                  "voxkiln edit $scene --world $scene.world <edits; "
                  "cells $scene.world --box 0,200,0,6,200,0 >$scene.txt; done; "
                  "cmp a.schem.txt save.txt; cut -d ' ' -f 1,5 save.txt",
                  "0\n1\n2 Stair:east:flipped\n3 Stair:west\n4 Cube:2\n5 Cross\n");
    assert_prints(
        "voxkiln export a.schem.world --box 0,200,0,6,200,0 -o b.schem; gzip -dc <b.schem | "
        "grep -aoE 'minecraft:(gold_block|poppy|oak_stairs.facing=east)' | sort",
        "minecraft:gold_block\nminecraft:oak_stairs[facing=east\nminecraft:poppy\n");
    static const char *const slips[][2] = {{"gold_blok", "the name of a block"},
                                           {"minecraft:gold_blok", "did you mean 'gold_block'"},
                                           {"oak_stairs[facing=eest]", "unknown value 'eest'"},
                                           {"oak_stairs[facing=up]", "unknown value 'up'"},
                                           {"oak_stairs[facng=east]", "did you mean 'facing'"},
                                           {"oak_stairs[east]", "NAME=VALUE"},
                                           {"oak_stairs[", "to end with ']'"}};
    for (size_t i = 0; i < CORE_COUNT(slips); i++)
        assert_outcome(test_shell("echo 'set 0 0 0 %s' | voxkiln edit a.schem.world", slips[i][0]),
                       1, slips[i][1]);
    VxkWorld *world = vxk_world_open(&(VxkWorldDef){.scene = "a.schem", .save = "c.world"}, NULL);
    VxkMaterialId plain, spaced;
    assert_true(vxk_material_find(world, "minecraft:red_wool", &spaced, NULL) &&
                vxk_material_find(world, "red_wool", &plain, NULL) && plain && plain == spaced);
    vxk_world_close(world);
}

static void a_game_reads_one_file_in_two_ways_and_keeps_it(void **state) {
    (void)state;
    assert_prints("mkdir art", "");
    write_box("art", "box.mtl");
    test_write_text(
        "game.gdl",
        "Landscape L = Model(\"art/box.obj\" Import(\"Cells\" = 4 \"Solid\" = true) (0, 0, 0)\n"
        "    Model(\"art/box.obj\" Import(\"Cells\" = 3) (10, 0, 0) AirVoxel))\n"
        "Item Crate = (Appearance = (\"Model\" = \"art/box.obj\" \"Cells\" = 2) Attr = ())");
    assert_prints("voxkiln edit game.gdl --world a.world; rm -r art; "
                  "cells a.world --box 0,0,0,20,9,9 | grep -c ff0000",
                  "90\n");
}

static void a_mesh_reads_nothing_outside_its_folder(void **state) {
    (void)state;
    assert_prints("mkdir inner; ln -s ../box.mtl inner/link.mtl", "");
    write_box(".", "box.mtl");
    const char *const names[] = {"../box.mtl", "link.mtl"};
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        write_box("inner", names[i]);
        assert_prints("rm inner/box.mtl", "");
        TestProcess process = shell(
            "cells inner/box.obj --cells 1 | grep -vc ff0000; "
            "echo 'stamp inner/box.obj 9 9 9' | voxkiln edit box.obj --cells 1 --world a.world; "
            "cells a.world | grep -c ff0000");
        assert_contains(process.err, "outside");
        assert_null(strstr(process.out, "2\n"));
        assert_outcome(process, 0, "1\n");
    }
}

static void the_library_stamps_with_options(void **state) {
    (void)state;
    write_box(".", "box.mtl");
    VxkError error;
    VxkWorld *world = vxk_world_open(&(VxkWorldDef){.imports.cells = 2}, &error);
    assert_non_null(world);
    assert_true(vxk_import(world, "box.obj", (VxkCell){0, 0, 0}, &error));
    assert_true(
        vxk_import_as(world, "box.obj", &(VxkImportDef){.cells = 3}, (VxkCell){4, 0, 0}, &error));
    assert_false(
        vxk_import_as(world, "box.obj", &(VxkImportDef){.cells = -1}, (VxkCell){0, 0, 0}, &error));
    assert_int_equal(error.status, VXK_BAD_ARGUMENT);
    VxkMaterialId row[8];
    assert_true(vxk_cells_read(world, (VxkBox){{0, 0, 0}, {8, 1, 1}}, row, &error));
    for (int x = 0; x < 8; x++) assert_int_equal(row[x] != VXK_AIR, "##..###."[x] == '#');
    vxk_world_close(world);
}

static void our_own_meshes_read_back_as_their_cells(void **state) {
    (void)state;
    TestBytes cells = {0};
    TestRandom random = {1};
    test_put_text(&cells, "0 0 0 102030\n11 4 6 f0e0d0\n");
    for (int i = 1; i < 12 * 5 * 7 - 1; i++)
        if (test_random_int(&random, 0, 3) == 0)
            test_put_text(&cells, "%d %d %d %06x\n", i % 12, i / 12 % 5, i / 60, i % 7 * 0x172b05);
    test_save_bytes(".", "a.txt", &cells);
    assert_prints("cells a.txt >want; for kind in obj glb; do voxkiln export a.txt -o b.$kind; "
                  "cells b.$kind --cells 12 | cmp - want; done; "
                  "voxkiln export a.txt -o b.stl; cells b.stl --cells 12 | cut -d' ' -f1-3 | cmp - "
                  "<(cut -d' ' -f1-3 want)",
                  "");
}

static void only_a_mesh_loads_assimp(void **state) {
    (void)state;
    test_write_text("a.txt", "0 0 0 ffffff\n");
    write_box(".", "box.mtl");
    assert_prints("LD_DEBUG=files voxkiln check box.obj 2>log; grep -q libassimp log", "");
    assert_outcome(shell("LD_DEBUG=files voxkiln check a.txt 2>log; grep -q libassimp log"), 1, "");
}

static void hear(void *context, VxkMessageKind kind, const char *text) {
    assert_int_equal(kind, VXK_SKIPPED);
    assert_contains(text, ++*(int *)context <= FORMAT_MOST_DAMAGE_TOLD ? "chunk" : "more parts");
}

static void damage_is_told_once_and_within_reason(void **state) {
    (void)state;
    int heard = 0;
    FormatDamage *damage =
        format_damage_create(&(FormatInput){.name = "a", .host = &(CoreHost){hear, NULL, &heard}});
    for (int i = 0; i < 6; i++) format_damage_note(damage, "chunk %d", i % 3);
    assert_int_equal(heard, 0);
    format_damage_tell(damage);
    assert_int_equal(heard, 3);
    for (int i = 0; i < 1000; i++) format_damage_note(damage, "chunk %d", i);
    format_damage_destroy(damage);
    assert_int_equal(heard, FORMAT_MOST_DAMAGE_TOLD + 1);
}

// Of the files in these formats, each must open, and have the count that the table gives.
static void the_corpus_has_its_counts(void **state) {
    (void)state;
    const char *corpus = getenv("VOXKILN_FORMAT_CORPUS");
    if (!corpus || !*corpus) skip();
    CoreBytes table = test_read_file(test_path(corpus, "expected.tsv").text);
    int rows = 0;
    for (char *rest, *line = strtok_r((char *)table.bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char name[256], count[32], wanted[64];
        assert_int_equal(sscanf(line, "%255[^\t] %31s", name, count), 2);
        const char *extension = strrchr(name, '.');
        if (strcmp(count, "0") == 0) count[0] = '-'; // It counts no layer that is a shape.
        if (!extension || !strstr(".mts .qb .gox .png .ply .stl .obj .glb .gltf", extension))
            continue;
        (void)snprintf(wanted, sizeof wanted, "ok, %s%s", count[0] == '-' ? "" : count,
                       count[0] == '-' ? "" : " cells");
        assert_outcome(test_voxkiln("check", test_path(corpus, name).text), 0, wanted);
        rows++;
    }
    assert_true(rows > 0);
    core_bytes_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_world_keeps_a_meshs_options_and_side_files),
        test_in_folder(a_world_keeps_a_height_images_colours),
        test_in_folder(a_world_keeps_a_saves_path_and_each_dimensions_edits),
        test_in_folder(with_no_dimension_it_is_the_overworld),
        test_in_folder(any_block_can_be_set_by_its_state),
        test_in_folder(a_game_reads_one_file_in_two_ways_and_keeps_it),
        test_in_folder(a_mesh_reads_nothing_outside_its_folder),
        test_in_folder(the_library_stamps_with_options),
        test_in_folder(our_own_meshes_read_back_as_their_cells),
        test_in_folder(only_a_mesh_loads_assimp),
        cmocka_unit_test(damage_is_told_once_and_within_reason),
        cmocka_unit_test(the_corpus_has_its_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
