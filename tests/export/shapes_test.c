// Shaped cells in each format, as a user exports them.
#include "tests/support/atlases.h"
#include "tests/support/meshes.h"
#include "tests/support/scenes.h"

#define ROOT_2 1.4142135623730951
// A stair, a ramp, and two fences in a row, each apart from the rest. Then the cut-outs.
#define SOLIDS "export yard.gdl --box -2,0,0,3,0,0 "
#define FLOWER "export yard.gdl --box 0,0,2,0,0,2 "
#define ALL "export yard.gdl --box -9,-2,-9,9,9,9 "

static int enter_yard(void **state) {
    if (test_enter_scenes(state) != 0) return -1;
    test_write_png("art.png", TEST_QUARTERS(4, 0xff000000, 0x00ff00ff, 0x0000ffff, 0x808080ff));
    test_write_text(
        "yard.gdl",
        "Voxel Step = (\"Color\" = \"#A00\" \"Shape\" = \"Stair\")\n"
        "Voxel Roof = (\"Color\" = \"#0A0\" \"Shape\" = \"Ramp\")\n"
        "Voxel Rail = (\"Color\" = \"#00A\" \"Shape\" = \"Fence\")\n"
        "Voxel Glass = (\"Color\" = \"#0AA\" \"Shape\" = \"Pane\" \"Transparency\" = 0.5)\n"
        "Voxel Flower = (\"Atlas\" = \"art.png\" \"TileSize\" = 4 \"Tile\" = 0 \"Shape\" = "
        "\"Cross\")\n"
        "Voxel Grate = (\"Atlas\" = \"art.png\" \"TileSize\" = 4 \"Tile\" = 0 \"Shape\" = "
        "\"Ramp\"\n"
        "  \"Glow\" = 2)\n"
        "Landscape Yard = Over(\n"
        "  Box((-2, 0, 0) (-2, 0, 0) Voxel(Step:east:flipped) AirVoxel)\n"
        "  Box((0, 0, 0) (0, 0, 0) Voxel(Roof:south) AirVoxel)\n"
        "  Box((2, 0, 0) (3, 0, 0) Voxel(Rail) AirVoxel)\n"
        "  Box((0, 0, 2) (0, 0, 2) Voxel(Flower) AirVoxel)\n"
        "  Box((2, 0, 2) (2, 0, 2) Voxel(Grate:west:wall) AirVoxel)\n"
        "  Box((-2, 0, 4) (2, 1, 4) Voxel(Glass) AirVoxel)\n"
        "  Box((-2, 0, 6) (2, 0, 6) Voxel(Step:south) AirVoxel)\n"
        "  Heightmap(Plane 0 \"#888\" AirVoxel))\n");
    return 0;
}

// It succeeds, and warns of this. With NULL, it warns of nothing.
static void export(const char *words, const char *warning) {
    TestProcess process = test_command(words);
    if (warning)
        assert_contains(process.err, warning);
    else
        assert_string_equal(process.err, "");
    assert_outcome(process, 0, "");
}

static void check_solids(TestMesh mesh) {
    assert_true(test_mesh_is_closed(&mesh));
    assert_close(test_mesh_area(&mesh), 5.5 + 3 + ROOT_2 + 2.25 + 216 / 256.0, 1e-9);
    assert_close(test_mesh_volume(&mesh), 0.75 + 0.5 + 0.125 + 144 / 4096.0, 1e-9);
    test_mesh_free(&mesh);
}

static void meshes_have_the_true_shapes(void **state) {
    (void)state;
    export(SOLIDS "-o a.glb", NULL);
    export(SOLIDS "-o a.obj", NULL);
    export(SOLIDS "--surface smooth -o b.glb", NULL);
    export(SOLIDS "--surface smooth -o b.obj", NULL);
    check_solids(test_read_glb("a.glb"));
    check_solids(test_read_obj("a.obj"));
    check_solids(test_read_glb("b.glb"));
    check_solids(test_read_obj("b.obj"));
    assert_outcome(test_run("cat", "a.obj"), 0, "\nvn 0 0.707107 -0.707107\n");
    assert_outcome(
        test_run("sh", "-c",
                 "assimp export a.obj theirs.obj && sed -i 's/  */ /g; s/ $//' theirs.obj"),
        0, "");
    check_solids(test_read_obj("theirs.obj"));
}

static void a_voxel_is_one_material_in_all_its_poses(void **state) {
    (void)state;
    export(ALL "-o a.obj", "cut-outs lost their holes; a .glb keeps them");
    assert_outcome(test_run("grep", "-c", "newmtl", "a.mtl"), 0, "7\n");
    export("export yard.gdl --box -2,0,0,-2,0,6 -o a.glb", NULL);
    json_t *root = test_read_glb_json("a.glb");
    assert_int_equal(json_array_size(json_object_get(root, "materials")), 2);
    json_decref(root);
}

static void the_validator_finds_nothing_and_threads_change_nothing(void **state) {
    (void)state;
    export(ALL "--threads 1 -o 1.glb", NULL);
    export(ALL "--threads 3 -o 2.glb", NULL);
    export(ALL "--surface smooth -o 3.glb", NULL);
    assert_outcome(test_run("cmp", "1.glb", "2.glb"), 0, "");
    assert_outcome(test_run("sh", "-c", "node \"$0\" 1.glb", GLTF_VALIDATOR), 0,
                   "0 errors, 0 warnings");
    assert_outcome(test_run("sh", "-c", "node \"$0\" 3.glb", GLTF_VALIDATOR), 0,
                   "0 errors, 0 warnings");
    assert_outcome(test_run("assimp", "info", "1.glb"), 0, "");
}

static size_t offset_of_view(const json_t *root, const CoreBytes *file, size_t view) {
    uint32_t text_bytes;
    memcpy(&text_bytes, file->bytes + 12, sizeof text_bytes);
    const json_t *views = json_object_get(root, "bufferViews");
    return 28 + text_bytes +
           (size_t)json_integer_value(json_object_get(json_array_get(views, view), "byteOffset"));
}

static void a_cut_out_is_masked_by_its_tile(void **state) {
    (void)state;
    export(FLOWER "-o a.glb", NULL);
    json_t *root = test_read_glb_json("a.glb");
    const char *mode;
    int is_two_sided, image_view, image_bytes;
    assert_int_equal(json_unpack(root, "{s:[{s:s s:b}] s:[{s:i}] s:[{} {} {} {s:i}]}", "materials",
                                 "alphaMode", &mode, "doubleSided", &is_two_sided, "images",
                                 "bufferView", &image_view, "bufferViews", "byteLength",
                                 &image_bytes),
                     0);
    assert_string_equal(mode, "MASK");
    assert_true(is_two_sided);

    CoreBytes file = test_read_file("a.glb");
    test_write_file("tile.png", file.bytes + offset_of_view(root, &file, (size_t)image_view),
                    (size_t)image_bytes);
    CoreImage tile = test_read_png("tile.png");
    assert_int_equal(test_pixel(&tile, 0, 0) & 0xff, 0);
    assert_int_equal(test_pixel(&tile, 3, 0), 0x00ff00ff);
    assert_in_range(test_pixel(&tile, 3, 3), 0x7f7f7fff, 0x818181ff);
    // Both sheets show the tile of the south face, upright.
    for (size_t i = 0; i < 8; i++) {
        float vertex[6], place[2];
        memcpy(vertex, file.bytes + offset_of_view(root, &file, 0) + i * sizeof vertex,
               sizeof vertex);
        memcpy(place, file.bytes + offset_of_view(root, &file, 2) + i * sizeof place, sizeof place);
        assert_close(place[0], vertex[0], 0);
        assert_close(place[1], 1 - vertex[1], 0);
    }
    core_image_free(&tile);
    core_bytes_free(&file);
    json_decref(root);
}

static void text_keeps_poses_and_a_vox_has_cubes(void **state) {
    (void)state;
    assert_outcome(test_command(SOLIDS "-o -"), 0, "-2 0 0 aa0000 Stair:east:flipped\n");
    export(SOLIDS "-o a.vox", "a .vox has only cubes, so 4 shaped cells became cubes");
    assert_outcome(test_command("export a.vox -o - | sort -n | tr '\\n' ,"), 0,
                   "-2 0 0 aa0000,0 0 0 00aa00,2 0 0 0000aa,3 0 0 0000aa,");

    test_write_text("script", "set 0 2 0 #123456:5\n");
    assert_outcome(test_command("edit cube.vox --world w <script"), 0, "");
    export("export cube.vox --world w -o b.vox", "1 shaped cell became one");
    assert_outcome(test_command("export b.vox -o -"), 0, "0 2 0 123456\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_have_the_true_shapes),
        cmocka_unit_test(a_voxel_is_one_material_in_all_its_poses),
        cmocka_unit_test(the_validator_finds_nothing_and_threads_change_nothing),
        cmocka_unit_test(a_cut_out_is_masked_by_its_tile),
        cmocka_unit_test(text_keeps_poses_and_a_vox_has_cubes),
    };
    return cmocka_run_group_tests(tests, enter_yard, test_leave_folder);
}
