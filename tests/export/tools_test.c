// Other people's programs judge our files: Khronos' glTF validator, and assimp.
#include "tests/support/meshes.h"
#include "tests/support/scenes.h"

#define POND "export pond.gdl --box -12,-9,-12,11,15,11 "

static int enter_pond(void **state) {
    if (test_enter_scenes(state) != 0) return -1;
    test_write_text(
        "pond.gdl",
        "Voxel Water = (\"Color\" = \"#38B\" \"Liquid\" = true \"Transparency\" = 0.75)\n"
        "Voxel Lampé = (\"Color\" = \"#FF8000\" \"Glow\" = 4)\n"
        "Voxel Ember = (\"Color\" = \"#F00\" \"Glow\" = 0.5)\n"
        "Voxel Steel = (\"Color\" = \"#FFF\" \"Shine\" = 1)\n"
        "Voxel Gem = (\"Transparency\" = 1 \"Refraction\" = 2.4 \"Density\" = 0.5 \"Glow\" = 2)\n"
        "Voxel Mist = (\"Cloud\" = true)\n"
        "Landscape Optics = Box((0, 0, 0) (1, 1, 1) Voxel(Gem) Voxel(Mist))\n"
        "Landscape Pond = Sphere((0, 10, 0) 2 Voxel(Lampé) Box((5, 9, 5) (6, 9, 6) Voxel(Ember)\n"
        "  Box((-6, 9, 5) (-5, 9, 6) Voxel(Steel)\n"
        "  Sea(0 Voxel(Water) Heightmap(Noise(14, 6) \"#5A4\" AirVoxel)))))\n");
    return 0;
}

static void the_validator_finds_nothing(void **state) {
    (void)state;
    const char *const exports[] = {
        POND "-o 1.glb",
        POND "--surface smooth -o 2.glb",
        "export empty.vox -o 3.glb",
        "export pond.gdl --level Optics --box -2,-2,-2,3,3,3 -o 0.glb",
        "export cube.vox -o 4.glb",
        "export pond.gdl --box 1000000000,-9,0,1000000020,9,9 --surface smooth -o 5.glb",
        "export sheeponia --box -2376,-8,-3216,-2345,95,-3185 -o 6.glb",
    };
    for (size_t i = 0; i < CORE_COUNT(exports); i++)
        assert_outcome(test_command(exports[i]), 0, "");
    assert_outcome(test_run("sh", "-c", "node \"$0\" *.glb", GLTF_VALIDATOR), 0,
                   "6.glb: 0 errors, 0 warnings");
    // It does notice a fault: here, vertices outside their stated bounds.
    const char *spoil = "LC_ALL=C sed 's/\"max\":.2/\"max\":[1/' 4.glb >bad && node \"$0\" bad";
    assert_outcome(test_run("sh", "-c", spoil, GLTF_VALIDATOR), 1, "ACCESSOR_MAX_MISMATCH");
}

static void assimp_reads_the_same_shape(void **state) {
    (void)state;
    const char *const exports[] = {POND "-o a.glb", POND "--surface smooth -o a.glb",
                                   POND "-o a.obj", POND "--surface smooth -o a.obj"};
    for (size_t i = 0; i < CORE_COUNT(exports); i++) {
        const char *path = i < 2 ? "a.glb" : "a.obj";
        assert_outcome(test_command(exports[i]), 0, "");
        assert_outcome(test_run("assimp", "export", path, "theirs.obj"), 0, "");
        TestMesh ours = i < 2 ? test_read_glb(path) : test_read_obj(path);
        assert_outcome(test_run("sed", "-i", "s/  */ /g; s/ $//", "theirs.obj"), 0, "");
        TestMesh theirs = test_read_obj("theirs.obj");
        assert_close(test_mesh_area(&theirs), test_mesh_area(&ours), 0.01);
        assert_close(test_mesh_volume(&theirs), test_mesh_volume(&ours), 0.01);
        assert_outcome(test_run("cat", "theirs.mtl"), 0, "newmtl Lampé.");
        assert_outcome(test_run("cat", "theirs.mtl"), 0, "\nd 0.25\n");
        test_mesh_free(&ours);
        test_mesh_free(&theirs);
    }
}

static void glb_colours_are_linear_and_lamps_glow(void **state) {
    (void)state;
    assert_outcome(test_command("export pond.gdl --box 0,10,0,0,10,0 -o a.glb"), 0, "");
    json_t *root = test_read_glb_json("a.glb");
    double base[2], emitted[2], strength;
    assert_int_equal(json_unpack(root, "{s:[{s:{s:[FF]} s:[FF] s:{s:{s:F}}}]}", "materials",
                                 "pbrMetallicRoughness", "baseColorFactor", &base[0], &base[1],
                                 "emissiveFactor", &emitted[0], &emitted[1], "extensions",
                                 "KHR_materials_emissive_strength", "emissiveStrength", &strength),
                     0);
    assert_close(base[0], 1, 1e-6);
    assert_close(base[1], 0.2158605, 1e-6);
    assert_close(emitted[1] * strength, 4 * base[1], 1e-6);
    json_decref(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validator_finds_nothing),
        cmocka_unit_test(assimp_reads_the_same_shape),
        cmocka_unit_test(glb_colours_are_linear_and_lamps_glow),
    };
    return cmocka_run_group_tests(tests, enter_pond, test_leave_folder);
}
