// Saved worlds are edits over generated cells, so a version's cells must never change. If a hash
// here fails, undo the change, or add a generator version beside the old one.
#include "tests/support/land.h"

static const char world[] =
    "Heightmap H = Add(Noise(300, 9) Multiply(Noise(90, 40, 1) Ridge(Noise(-50, 8)))\n"
    "  Curve(Noise(70, 1) (-0.5, -3) (0.1, 0) (0.2, 5)) Max(Noise(9, 1) Min(Noise(1, 1) Plane "
    "0)))\n"
    "Landscape Top = Areamap(Slope(Heightmap(H)) (0, 0.7, Voxel(Grass)) Voxel(Sand))\n"
    "Landscape Caves = Volumemap(Add(Noise(20, 5, 20, 4) Noise(0.3, 1)) (1, 9, AirVoxel) "
    "Voxel(Rock))\n"
    "Landscape L = Sea(-2 Voxel(Water) Over(\n"
    "  Volumemap(Add(Depth(Heightmap(H)) Offset(0.5, 1, 2) Noise(15, 3))\n"
    "    (0, 1, Landscape(Top)) (1, 999, Landscape(Caves)) AirVoxel)\n"
    "  Scatter(Heightmap(H) 7 0.6 Where(Noise(40, 1) -0.3, 1)\n"
    "    Sphere((1, 3, 0) 2.5 Voxel(Leaf) AirVoxel) Model(\"m.vox\" (0, 0, 0) AirVoxel))))";

enum { BLOCKS = 48 };

// A sum, so that the order of the blocks does not matter to it. Closes the land.
static uint64_t hash_land(TestLand *land, int stride, int threads) {
    const CoreSourceType *type = land->source.type;
    uint64_t sum = 0;
#pragma omp parallel num_threads(threads) reduction(+ : sum)
    {
        void *reader = type->open_reader(land->source.self);
#pragma omp for schedule(dynamic)
        for (int turn = 0; turn < BLOCKS; turn++) {
            const int32_t places[] = {-16, 0, CORE_WORLD_MIN, CORE_WORLD_MAX - 15};
            int i = turn * stride % BLOCKS;
            CoreBlock block;
            type->block(reader, core_cell(places[i % 4], 16 * (i / 16 - 2), places[i / 4 % 4]), 0,
                        &block);
            uint64_t hash = (uint64_t)i;
            for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++)
                hash = core_mix64(hash + (uint32_t)test_land_color(land, block.cells[cell]));
            sum += hash;
        }
        type->close_reader(reader);
    }
    test_land_close(land);
    return sum;
}

static uint64_t hash_world(uint64_t seed, CoreSimd simd, int stride, int threads) {
    return hash_land(test_land_try(world, seed, simd), stride, threads);
}

static bool state_seed(void *context, const GdlLand *scatter, GdlSeed seed, CoreError *error) {
    (void)scatter;
    (void)error;
    const char *rest = strstr(world, "Where");
    test_land_write(context, "%.*sSeed(", (int)(rest - world), world);
    for (int i = 0; i < seed.count; i++)
        test_land_write(context, "%lld ", (long long)seed.numbers[i]);
    test_land_write(context, ") %s", rest);
    return true;
}

static uint64_t hash_as_version_1(uint64_t seed) {
    TestLand *land = test_land_try(world, seed, core_simd_best());
    GdlLandscapeOptions options = {gdl_game_find(land->game, GDL_KIND_LANDSCAPE, "L")->land,
                                   &land->palette, seed, core_simd_best()};
    TestLandText text = {0};
    assert_true(gdl_visit_version_1_seeds(&options, state_seed, &text, &land->error));
    test_land_close(land);
    return hash_land(test_land_try(text.text, seed, core_simd_best()), 1, 1);
}

static void the_cells_of_version_1_are_pinned(void **state) {
    (void)state;
    assert_int_equal(hash_as_version_1(0), 0x14e2582c2fff8c45U);
    assert_int_equal(hash_as_version_1(UINT64_MAX), 0xcd55daad73aa5803U);
}

static void the_cells_of_this_version_are_pinned(void **state) {
    (void)state;
    assert_int_equal(GDL_GENERATOR_VERSION, 2);
    assert_int_equal(hash_world(0, core_simd_best(), 1, 1), 0x219fa16c321981e4U);
    assert_int_equal(hash_world(UINT64_MAX, core_simd_best(), 1, 1), 0xf98f47c3714b9219U);
}

static void order_threads_and_code_path_change_nothing(void **state) {
    (void)state;
    uint64_t expected = hash_world(5, core_simd_best(), 1, 1);
    assert_int_equal(hash_world(5, CORE_SIMD_PORTABLE, 1, 1), expected);
    assert_int_equal(hash_world(5, core_simd_best(), 29, 1), expected);
    assert_int_equal(hash_world(5, core_simd_best(), 11, 5), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_of_version_1_are_pinned),
        cmocka_unit_test(the_cells_of_this_version_are_pinned),
        cmocka_unit_test(order_threads_and_code_path_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
