// What the walk learns from the cells of a brick, held to single cells and single rays.
#include "tests/support/worlds.h"
#include "triangle/cull/outdoors.h"
#include "triangle/cull/sieve.h"

enum { SIDE = CORE_BLOCK_SIDE, WIDTH = 90, HEIGHT = 40 };

static CoreCell cell_at(int index) {
    return core_cell(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE);
}

static bool is_set(const TriangleBrickBits *bits, CoreCell cell) {
    return (unsigned)(cell.x | cell.y | cell.z) < SIDE &&
           bits->leaves[svo_mask_index_of(cell, SVO_LEAF_LEVEL)] >> svo_mask_index_of(cell, 0) & 1;
}

static CoreCell in_world(CoreCell origin, CoreCell cell, int detail) {
    return core_cell_add(origin, core_cell(cell.x << detail, cell.y << detail, cell.z << detail));
}

static void assert_cut_and_eroded(const TriangleBrickBits *bits, int axis, int first, int end) {
    TriangleBrickBits cut = *bits, eroded = *bits;
    triangle_cut_brick(&cut, axis, first, end);
    triangle_erode_brick(&eroded);
    CoreBox bounds = {0};
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        CoreCell cell = cell_at(i);
        bool has_all = true;
        for (int corner = 0; corner < 8; corner++)
            has_all &= is_set(bits, svo_child_origin(cell, 1, corner));
        assert_int_equal(is_set(&eroded, cell), has_all);
        assert_int_equal(is_set(&cut, cell),
                         is_set(bits, cell) && cell.at[axis] >= first && cell.at[axis] < end);
        if (is_set(&cut, cell)) bounds = core_box_join(bounds, core_box_cube(cell, 0));
    }
    assert_true(core_box_equal(triangle_brick_bounds(&cut), bounds));
}

static void a_brick_has_the_bits_of_its_cells(void **state) {
    (void)state;
    TestRandom random = {1};
    int counts[3] = {0};
    for (int round = 0; round < 6; round++) {
        TestWorld *world = test_world_random(&random, core_cell(3, 5, -9), 64);
        TestStudio studio = test_studio_of(world, true);
        SvoReader *reader = svo_reader_create(studio.tree);
        for (int trial = 0; trial < 60; trial++) {
            int detail = trial % 5 / 2;
            SvoCellKind kind = (SvoCellKind)(trial % 3);
            CoreCell origin = core_cell_align(test_random_cell(&random, world->grid.box),
                                              detail + CORE_BLOCK_LEVEL);
            SvoPlace brick = svo_reader_brick(reader, origin, detail);
            TriangleBrickBits bits;
            triangle_read_brick(reader, &brick, kind, &bits);
            for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
                CoreMaterialId id =
                    svo_reader_cell(reader, in_world(origin, cell_at(i), detail), detail);
                const CoreMaterial *material = &world->palette.materials[id];
                bool is_kind = kind == SVO_OPAQUE_CELLS ? material->transparency == 0
                               : kind == SVO_REFLECTING_CELLS
                                   ? material->transparency > 0 || material->shine > 0
                                   : true;
                assert_int_equal(is_set(&bits, cell_at(i)), id != CORE_AIR && is_kind);
                counts[kind] += is_set(&bits, cell_at(i));
            }
            assert_cut_and_eroded(&bits, round % 3, test_random_int(&random, -3, 9),
                                  test_random_int(&random, 7, 19));
        }
        svo_reader_destroy(reader);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    for (int kind = 0; kind < 3; kind++) assert_true(counts[kind] > 5000);
}

static void outdoor_parts_are_those_that_rain_would_reach(void **state) {
    (void)state;
    TestRandom random = {2};
    int buried = 0;
    for (int round = 0; round < 8; round++) {
        TestWorld *world = test_world_random(&random, core_cell(32, 40, 32), 80);
        core_grid_fill(&world->grid, test_box(0, 9 * round, 0, 50, 9 * round + 1, 40), TEST_STONE);
        TestStudio studio = test_studio_of(world, false);
        SvoReader *reader = svo_reader_create(studio.tree);
        SvoMask filled = 0, wet = 0;
        for (int column = 0; column < 64 * 64; column++)
            for (int y = 64 + SIDE - 1, is_open = true; y >= 0; y--) {
                CoreCell cell = core_cell(column % 64, y, column / 64);
                CoreMaterialId id = core_grid_get(&world->grid, cell);
                SvoMask part = y < 64 ? (SvoMask)1 << mesh_part_of(cell) : 0;
                filled |= id != CORE_AIR ? part : 0;
                wet |= is_open ? part : 0;
                is_open &= id == CORE_AIR || world->palette.materials[id].transparency > 0;
            }
        assert_int_equal(triangle_outdoor_parts(reader, (MeshChunkAddress){0}), filled & wet);
        buried += __builtin_popcountll(filled & ~wet);
        svo_reader_destroy(reader);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_true(buried > 20);
}

typedef struct {
    CoreBox boxes[6];
    TriangleBrickBits bits;
} Shapes;

static Shapes random_shapes(TestRandom *random) {
    Shapes shapes = {0};
    const CoreBox brick = core_box_cube(core_cell(0, 0, 0), CORE_BLOCK_LEVEL);
    for (size_t i = 0; i < CORE_COUNT(shapes.boxes); i++) {
        CoreBox box = core_box_cube(test_random_cell(random, brick), (int)i % 3);
        box.high.at[i / 2] += test_random_int(random, 0, 9);
        shapes.boxes[i] = core_box_intersect(box, brick);
        for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++)
            shapes.bits.leaves[leaf] |=
                svo_mask_within(shapes.boxes[i], svo_leaf_origin(brick.low, leaf), 0);
    }
    return shapes;
}

// How far a pixel's ray runs through the box of which it has the most. The brick is at 0.
static double longest_run(const TriangleView *view, const Shapes *shapes, double x, double y) {
    double longest = 0;
    for (size_t i = 0; i < CORE_COUNT(shapes->boxes); i++) {
        double enter = view->is_sun ? -INFINITY : 0, leave = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double offset = view->pixel_size * ((view->left + x) * view->right.at[axis] +
                                                (view->top + y) * view->down.at[axis]);
            double origin = view->fraction.at[axis] + (view->is_parallel ? offset : 0);
            double direction = view->forward.at[axis] + (view->is_parallel ? 0 : offset);
            double low = shapes->boxes[i].low.at[axis], high = shapes->boxes[i].high.at[axis];
            if (view->mirror.side > 0 && view->mirror.axis == axis)
                low = core_clamp_real(view->mirror.plane, low, high);
            double a = (low - origin) / direction, b = (high - origin) / direction;
            enter = fmax(enter, fmin(a, b));
            leave = fmin(leave, fmax(a, b));
        }
        longest = fmax(longest, leave - enter);
    }
    return longest;
}

static TriangleView random_view(TestRandom *random, int round) {
    CoreVec3 back =
        core_vec3_from_angles(test_random_real(random, 0, 360), test_random_real(random, -89, 89));
    double away = round % 5 ? test_random_real(random, 2, 60) : 3000;
    CoreVec3 eye = core_vec3_add(core_vec3(8, 8, 8), core_vec3_scale(back, away));
    CoreCamera camera = core_camera_towards(eye, core_vec3_scale(back, -1), 70);
    TriangleView view = {.fraction = eye,
                         .right = camera.right,
                         .down = camera.up,
                         .forward = camera.forward,
                         .pixel_size = round % 3 ? 0.5 / fmax(away, 10) : 0.5,
                         .left = -WIDTH / 2.0,
                         .top = -HEIGHT / 2.0,
                         .width = WIDTH,
                         .height = HEIGHT,
                         .is_parallel = round % 3 == 0,
                         .is_sun = round % 6 == 0};
    if (round % 3 == 1 && eye.y < 0) view.mirror = (TriangleMirror){1, 1, 6, 0};
    return view;
}

static bool is_open(const TriangleCoverage *coverage, int x, int y) {
    return coverage->words[(size_t)y * coverage->stride + (size_t)x / 64] >> x % 64 & 1;
}

static void the_sieve_is_sure_only_of_what_is_true(void **state) {
    (void)state;
    TestRandom random = {3};
    const double margin = 1.0 / 32;
    TriangleCoverage coverage = {0};
    int deep = 0, deep_closed = 0, missing = 0, known_missing = 0;
    for (int round = 0; round < 120; round++) {
        const Shapes shapes = random_shapes(&random);
        const TriangleView view = random_view(&random, round);
        const CoreSimd simd = round % 4 ? core_simd_best() : CORE_SIMD_PORTABLE;
        const TriangleSieve sieve = {&view, &shapes.bits, core_vec3_scale(view.fraction, -1), 1,
                                     margin};
        assert_true(triangle_coverage_reset(&coverage, &view, true));
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel += 3) {
            int x = pixel % WIDTH, y = pixel / WIDTH;
            bool may_meet = CORE_SIMD_PICK(simd, triangle_sieve_may_meet)(
                &sieve, &(TriangleOutline){.area = {x, y, x + 1, y + 1}}, &coverage);
            for (int i = 0; i < 4 && !may_meet; i++)
                assert_true(longest_run(&view, &shapes, x + (i & 1 ? margin : -margin),
                                        y + (i & 2 ? margin : -margin)) == 0);
            missing += longest_run(&view, &shapes, x, y) == 0;
            known_missing += !may_meet;
        }
        CORE_SIMD_PICK(simd, triangle_sieve_close)
        (&sieve, &(TriangleOutline){.area = triangle_view_area(&view)}, &coverage);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            int x = pixel % WIDTH, y = pixel / WIDTH;
            for (int i = 0; i < 4 && !is_open(&coverage, x, y); i++)
                assert_true(longest_run(&view, &shapes, x + (i & 1 ? margin : -margin),
                                        y + (i & 2 ? margin : -margin)) > 0);
            bool is_deep = longest_run(&view, &shapes, x, y) > 2;
            deep += is_deep;
            deep_closed += is_deep && !is_open(&coverage, x, y);
        }
    }
    print_message("%d of %d deep rays stop, and %d of %d misses are known\n", deep_closed, deep,
                  known_missing, missing);
    assert_true(deep > 10000 && deep_closed > 0.9 * deep && known_missing > 0.7 * missing);
    triangle_coverage_free(&coverage);
}

static void open_pixels_spread_aside_and_down(void **state) {
    (void)state;
    TestRandom random = {4};
    const TriangleView view = {.width = 192, .height = HEIGHT};
    TriangleCoverage coverage = {0};
    for (int round = 0; round < 200; round++) {
        int x = test_random_int(&random, 0, 191), y = test_random_int(&random, 0, HEIGHT - 1);
        assert_true(triangle_coverage_reset(&coverage, &view, false));
        assert_int_equal(triangle_coverage_bounds(&coverage).bottom, 0);
        triangle_coverage_set(&coverage, &(TriangleOutline){.area = {x, y, x + 1, y + 1}}, true);
        triangle_coverage_spread(&coverage, 12, 5);
        TriangleArea area = {core_max(x - 12, 0), y, core_min(x + 13, 192),
                             core_min(y + 6, HEIGHT)};
        TriangleArea found = triangle_coverage_bounds(&coverage);
        assert_memory_equal(&found, &area, sizeof area);
        for (y = area.top; y < area.bottom; y++)
            for (x = area.left; x < area.right; x++) assert_true(is_open(&coverage, x, y));
    }
    triangle_coverage_free(&coverage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brick_has_the_bits_of_its_cells),
        cmocka_unit_test(outdoor_parts_are_those_that_rain_would_reach),
        cmocka_unit_test(the_sieve_is_sure_only_of_what_is_true),
        cmocka_unit_test(open_pixels_spread_aside_and_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
