#include "tests/support/worlds.h"
#include "triangle/mesh/greedy.h"

#include <stdlib.h>

enum { SIDE = TRIANGLE_CHUNK_SIDE, CELLS = SIDE * SIDE * SIDE };

static CoreCell step(CoreCell cell, int axis, int by) {
    cell.at[axis] += by;
    return cell;
}

static bool is_opaque(const TestWorld *world, CoreCell cell) {
    CoreMaterialId material = core_grid_get(&world->grid, cell);
    return material != CORE_AIR && world->palette.materials[material].transparency == 0;
}

// The slow twin: the look of one face of one cell, or 0 if it is hidden.
static uint32_t look_of(const TestWorld *world, CoreCell cell, int face, unsigned closed_sides) {
    int axis = face / 2;
    CoreCell ahead = step(cell, axis, face & 1 ? 1 : -1);
    CoreMaterialId material = core_grid_get(&world->grid, cell);
    uint32_t look = material | (uint32_t)face << TRIANGLE_QUAD_FACE_SHIFT;
    if (material == CORE_AIR) return 0;
    if (is_opaque(world, ahead)) {
        bool is_closed = closed_sides >> face & 1 && (unsigned)ahead.at[axis] >= SIDE;
        return is_closed && is_opaque(world, cell) ? look | TRIANGLE_QUAD_SEAM : 0;
    }
    return core_grid_get(&world->grid, ahead) == material ? 0 : look;
}

typedef struct {
    TriangleMerging merging;
    SvoMask parts;
    CoreSimd simd;
} Way;

static TriangleQuads mesh(const TestWorld *world, Way way) {
    TriangleChunk *chunk = triangle_chunk_create();
    chunk->simd = way.simd;
    CoreSource source = core_grid_source(&world->grid, &world->palette);
    void *reader = source.type->open_reader(source.self);
    triangle_chunk_read_source(chunk, &source, reader, core_cell(0, 0, 0), core_box_world());
    source.type->close_reader(reader);
    TriangleQuads quads = {0};
    chunk->parts = way.parts;
    assert_true(triangle_mesh_greedy(chunk, way.merging, &quads));
    triangle_chunk_destroy(chunk);
    return quads;
}

static void spread(TriangleQuad quad, uint32_t *looks) {
    int axis = triangle_quad_face(quad) / 2;
    for (int u = 0; u < triangle_quad_width(quad); u++)
        for (int v = 0; v < triangle_quad_height(quad); v++) {
            CoreCell at =
                step(step(triangle_quad_cell(quad), (axis + 1) % 3, u), (axis + 2) % 3, v);
            assert_true((at.x | at.y | at.z) < SIDE);
            uint32_t *look = &looks[at.x + SIDE * (at.y + SIDE * at.z)];
            assert_int_equal(*look, 0);
            *look = quad.look;
        }
}

static void assert_matches_twin(const TestWorld *world, Way way) {
    TriangleQuads quads = mesh(world, way);
    assert_int_equal(quads.starts[0], 0);
    assert_int_equal(quads.starts[CORE_COUNT(quads.starts) - 1], quads.count);
    for (int face = 0; face < TRIANGLE_FACES; face++) {
        uint32_t *looks = calloc(CELLS, sizeof *looks);
        for (int layer = 0; layer < TRIANGLE_LAYERS; layer++) {
            const uint32_t *start = &quads.starts[TRIANGLE_FACES * layer + face];
            for (uint32_t i = start[0]; i < start[1]; i++) {
                assert_int_equal(is_opaque(world, triangle_quad_cell(quads.quads[i])),
                                 layer == TRIANGLE_OPAQUE);
                spread(quads.quads[i], looks);
            }
        }
        for (int i = 0; i < CELLS; i++) {
            CoreCell cell = core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
            assert_int_equal(looks[i], way.parts >> triangle_part_of(cell) & 1
                                           ? look_of(world, cell, face, way.merging.closed_sides)
                                           : 0);
        }
        free(looks);
    }
    triangle_quads_free(&quads);
}

static TestWorld *empty_world(void) {
    return test_world_create((CoreBox){core_cell(-2, -2, -2), core_cell(66, 66, 66)});
}

static TestWorld *random_world(TestRandom *random, bool has_specks) {
    TestWorld *world = empty_world();
    for (int i = 0; i < 40 + has_specks * 100000; i++) {
        CoreBox box = core_box_cube(test_random_cell(random, world->grid.box), 0);
        if (i < 40)
            box = core_box_join(box, core_box_cube(test_random_cell(random, world->grid.box), 3));
        if (i < 20) box.low.at[i % 3] = -2;
        core_grid_fill(&world->grid, box, (CoreMaterialId)test_random_int(random, 0, TEST_WATER));
    }
    return world;
}

static void quads_cover_each_visible_face_once(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int round = 0; round < 20; round++) {
        TestWorld *world = random_world(&random, round % 4 == 3);
        unsigned closed = round < 4 ? 0 : (unsigned)test_random_int(&random, 0, 63);
        assert_matches_twin(world,
                            (Way){{closed, round % 5 > 2},
                                  round % 5 > 3 ? test_random_bits(&random) : TRIANGLE_ALL_PARTS,
                                  round % 3 ? core_simd_best() : CORE_SIMD_PORTABLE});
        test_world_destroy(world);
    }
}

static void a_part_has_the_same_quads_whichever_others_are_meshed(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int round = 0; round < 8; round++) {
        TestWorld *world = random_world(&random, round % 2);
        TriangleMerging merging = {(unsigned)test_random_int(&random, 0, 63), true};
        SvoMask parts = test_random_bits(&random);
        TriangleQuads all = mesh(world, (Way){merging, TRIANGLE_ALL_PARTS, CORE_SIMD_PORTABLE});
        TriangleQuads some = mesh(world, (Way){merging, parts, core_simd_best()});
        uint32_t next = 0;
        for (uint32_t i = 0; i < all.count; i++) {
            if (!(parts >> triangle_part_of(triangle_quad_cell(all.quads[i])) & 1)) continue;
            assert_true(next < some.count);
            assert_memory_equal(&some.quads[next++], &all.quads[i], sizeof(TriangleQuad));
        }
        assert_true(next == some.count && next > 100);
        triangle_quads_free(&all);
        triangle_quads_free(&some);
        test_world_destroy(world);
    }
}

static uint32_t count_quads(const TestWorld *world, unsigned closed_sides) {
    TriangleQuads quads =
        mesh(world, (Way){{closed_sides, false}, TRIANGLE_ALL_PARTS, core_simd_best()});
    uint32_t count = quads.count;
    triangle_quads_free(&quads);
    return count;
}

static void faces_merge_as_far_as_they_can(void **state) {
    (void)state;
    TestWorld *world = empty_world();
    assert_int_equal(count_quads(world, 63), 0);
    core_grid_fill(&world->grid, core_box_cube(core_cell(0, 0, 0), 6), TEST_STONE);
    assert_int_equal(count_quads(world, 0), 6);
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    assert_int_equal(count_quads(world, 0), 0);
    assert_int_equal(count_quads(world, 63), 6);
    core_grid_fill(&world->grid, core_box_cube(core_cell(8, 8, 8), 4), CORE_AIR);
    assert_int_equal(count_quads(world, 0), 6);
    core_grid_fill(&world->grid, world->grid.box, TEST_WATER);
    assert_int_equal(count_quads(world, 63), 0);
    test_world_destroy(world);
}

static void a_chequerboard_of_glass_has_the_most_quads(void **state) {
    (void)state;
    TestWorld *world = empty_world();
    for (int i = 0; i < CELLS; i++) {
        CoreCell cell = core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        world->grid.cells[core_grid_index(&world->grid, cell)] =
            (cell.x ^ cell.y ^ cell.z) & 1 ? TEST_GLASS : TEST_RED_GLASS;
    }
    assert_int_equal(count_quads(world, 0), TRIANGLE_FACES * CELLS);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_cover_each_visible_face_once),
        cmocka_unit_test(a_part_has_the_same_quads_whichever_others_are_meshed),
        cmocka_unit_test(faces_merge_as_far_as_they_can),
        cmocka_unit_test(a_chequerboard_of_glass_has_the_most_quads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
