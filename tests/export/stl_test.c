// STL files are skins that a slicer can fill.
#include "tests/support/films.h"
#include "tests/support/meshes.h"

#include <stdio.h>

enum { HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };

static TestMesh read_stl(const char *path) {
    CoreBytes file = test_read_file(path);
    assert_int_equal(file.size,
                     HEADER_BYTES +
                         TRIANGLE_BYTES * core_get_little(file.bytes + HEADER_BYTES - 4, 4));
    TestMesh mesh = {0};
    for (size_t at = HEADER_BYTES; at < file.size; at += TRIANGLE_BYTES) {
        float numbers[4][3];
        CoreVec3 v[4];
        memcpy(numbers, file.bytes + at, sizeof numbers);
        for (int i = 0; i < 4; i++) v[i] = core_vec3(numbers[i][0], numbers[i][1], numbers[i][2]);
        const CoreVec3 normal =
            core_vec3_cross(core_vec3_subtract(v[2], v[1]), core_vec3_subtract(v[3], v[1]));
        assert_close(core_vec3_dot(core_vec3_normalize(normal), v[0]), 1, 1e-5);
        test_mesh_add(&mesh, v[1], v[2], v[3]);
    }
    core_bytes_free(&file);
    return mesh;
}

// Towers of falling heights in both directions, so that no two cells meet only along an edge.
static void towers_of_any_materials_are_watertight_with_z_up(void **state) {
    (void)state;
    static const char *const materials[] = {"#f00", "#0f0", "Glass", "Mist"};
    test_write_text("air.gdl", "Voxel Glass = (\"Transparency\" = 0.5)\n"
                               "Voxel Mist = (\"Cloud\" = true)\n"
                               "Landscape L = Heightmap(Plane -100 \"#888\" AirVoxel)\n");
    TestRandom random = {11};
    for (int trial = 0; trial < test_trials(6); trial++) {
        FILE *script = fopen("script", "w");
        int heights[6][6], cells = 0;
        for (int x = 0; x < 6; x++)
            for (int z = 0; z < 6; z++) {
                const int most = core_min(x ? heights[x - 1][z] : 20, z ? heights[x][z - 1] : 20);
                cells += heights[x][z] = most - (x + z > 0 && test_random_int(&random, 0, 2) == 0);
                (void)fprintf(script, "box %d 0 %d %d %d %d %s\n", x - 3, z, x - 3,
                              heights[x][z] - 1, z, materials[test_random_int(&random, 0, 3)]);
            }
        assert_int_equal(fclose(script), 0);
        assert_shell(
            "voxkiln edit air.gdl --world %d.world < script; e() { voxkiln export %d.world "
            "--box -9,0,-9,9,30,9 \"$@\"; }; e -o a.stl; e --surface smooth -o b.stl",
            trial, trial);
        TestMesh mesh = read_stl("a.stl"), smooth = read_stl("b.stl");
        test_mesh_assert_watertight(&mesh);
        test_mesh_assert_watertight(&smooth);
        assert_close(test_mesh_volume(&mesh), cells, 1e-6);
        CoreVec3 low, high;
        test_mesh_bounds(&mesh, &low, &high);
        assert_true(low.x == -3 && low.y == -6 && low.z == 0 && high.y == 0 && high.z == 20);
        test_mesh_free(&mesh);
        test_mesh_free(&smooth);
    }
}

static void shapes_join_the_ground_and_plants_are_left_out(void **state) {
    (void)state;
    test_write_text("yard.gdl",
                    "Voxel Step = (\"Shape\" = \"Stair\") Voxel Roof = (\"Shape\" = \"Ramp\")\n"
                    "Voxel Flower = (\"Shape\" = \"Cross\")\n"
                    "Landscape Yard = Over(Box((0, 0, 0) (0, 0, 0) Voxel(Step) AirVoxel)\n"
                    "  Box((2, 0, 0) (2, 0, 0) Voxel(Roof) AirVoxel)\n"
                    "  Box((4, 0, 0) (4, 0, 0) Voxel(Flower) AirVoxel)\n"
                    "  Heightmap(Plane 0 \"#888\" AirVoxel))\n");
    assert_shell("voxkiln export yard.gdl --box -1,-1,-1,5,3,1 -o a.stl");
    TestMesh mesh = read_stl("a.stl");
    test_mesh_assert_watertight(&mesh);
    assert_close(test_mesh_volume(&mesh), 21 + 0.75 + 0.5, 1e-6);
    test_mesh_free(&mesh);
}

// Their corners lie anywhere along a long edge, on either side of 0. A torch that leans is apart,
// and puts all on the finest lattice.
static void small_shapes_cut_long_edges(void **state) {
    (void)state;
    test_write_text("air.gdl", "Voxel Torch = (\"Shape\" = \"Torch\")\n"
                               "Landscape L = Heightmap(Plane -100 \"#888\" AirVoxel)\n");
    TestRandom random = {20};
    FILE *script = fopen("script", "w");
    (void)fputs("box -40 -1 -1 39 -1 -1 #888\nset 0 9 9 Torch:east:wall\n", script);
    double volume = 80;
    for (int x = -40; x < 40; x++) {
        const int height = test_random_int(&random, 0, 15);
        if (height) (void)fprintf(script, "set %d 0 -1 #f00:%d\n", x, height);
        volume += height / 16.0;
    }
    assert_int_equal(fclose(script), 0);
    assert_shell("voxkiln edit air.gdl --world w < script; "
                 "voxkiln export w --box -50,-5,-5,50,15,15 -o all.stl; "
                 "voxkiln export w --box -5,5,5,5,15,15 -o torch.stl");
    TestMesh all = read_stl("all.stl"), torch = read_stl("torch.stl");
    test_mesh_assert_watertight(&all);
    assert_close(test_mesh_volume(&all) - test_mesh_volume(&torch), volume, 1e-4);
    test_mesh_free(&all);
    test_mesh_free(&torch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(towers_of_any_materials_are_watertight_with_z_up),
        test_with_films(shapes_join_the_ground_and_plants_are_left_out),
        test_with_films(small_shapes_cut_long_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
