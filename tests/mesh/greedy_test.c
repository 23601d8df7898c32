#include "mesh/greedy.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE, CELLS = SIDE * SIDE * SIDE };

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
    uint32_t look = material | (uint32_t)face << MESH_QUAD_FACE_SHIFT;
    if (material == CORE_AIR) return 0;
    if (is_opaque(world, ahead)) {
        bool is_closed = closed_sides >> face & 1 && (unsigned)ahead.at[axis] >= SIDE;
        return is_closed && is_opaque(world, cell) ? look | MESH_QUAD_SEAM : 0;
    }
    return core_grid_get(&world->grid, ahead) == material ? 0 : look;
}

typedef struct {
    MeshMerging merging;
    SvoMask parts;
    CoreSimd simd;
} Way;

static void mesh_into(const TestWorld *world, Way way, MeshQuads *quads) {
    MeshChunk *chunk = mesh_chunk_create();
    chunk->simd = way.simd;
    CoreSource source = core_grid_source(&world->grid, &world->palette);
    void *reader = source.type->open_reader(source.self);
    mesh_chunk_read_source(chunk, &source, reader, core_cell(0, 0, 0), core_box_world());
    source.type->close_reader(reader);
    chunk->parts = way.parts;
    assert_true(mesh_greedy(chunk, way.merging, quads));
    mesh_chunk_destroy(chunk);
}

static MeshQuads mesh(const TestWorld *world, Way way) {
    MeshQuads quads = {0};
    mesh_into(world, way, &quads);
    return quads;
}

// The looks of the faces of one plane that are not merged yet, by line and then along it.
typedef uint32_t Plane[SIDE][SIDE];

static bool is_cut(Way way, int at) {
    return at == SIDE || (way.merging.keeps_parts_apart && at % MESH_PART_SIDE == 0);
}

static bool are_all(const uint32_t *looks, int count, uint32_t look) {
    for (int i = 0; i < count; i++)
        if (looks[i] != look) return false;
    return true;
}

static CoreCell cell_in_plane(int axis, int plane, int line, int along) {
    return axis == 0   ? core_cell(plane, line, along)
           : axis == 1 ? core_cell(along, plane, line)
                       : core_cell(along, line, plane);
}

// Takes the longest run in a line, and then as many lines as repeat it.
static MeshQuad take_quad(Plane looks, Way way, int axis, int plane, int line, int first) {
    uint32_t look = looks[line][first];
    int run = 1, lines = 1;
    while (!is_cut(way, first + run) && looks[line][first + run] == look) run++;
    while (!is_cut(way, line + lines) && are_all(&looks[line + lines][first], run, look)) lines++;
    for (int i = 0; i < lines; i++) memset(&looks[line + i][first], 0, (size_t)run * sizeof look);
    CoreCell cell = cell_in_plane(axis, plane, line, first),
             size = cell_in_plane(axis, 1, lines, run);
    return (MeshQuad){(uint32_t)(cell.x | cell.y << 6 | cell.z << 12 |
                                 (size.at[(axis + 1) % 3] - 1) << 18 |
                                 (size.at[(axis + 2) % 3] - 1) << 24),
                      look};
}

static size_t mesh_plainly(const TestWorld *world, Way way, MeshQuad *quads) {
    size_t count = 0;
    for (int i = 0; i < MESH_FACES * SIDE; i++) {
        int face = i / SIDE, plane = i % SIDE;
        Plane looks;
        for (int j = 0; j < SIDE * SIDE; j++) {
            CoreCell cell = cell_in_plane(face / 2, plane, j / SIDE, j % SIDE);
            looks[j / SIDE][j % SIDE] = way.parts >> mesh_part_of(cell) & 1
                                            ? look_of(world, cell, face, way.merging.closed_sides)
                                            : 0;
        }
        for (int j = 0; j < SIDE * SIDE; j++)
            if (looks[j / SIDE][j % SIDE])
                quads[count++] = take_quad(looks, way, face / 2, plane, j / SIDE, j % SIDE);
    }
    return count;
}

static int compare_quads(const void *a, const void *b) { return memcmp(a, b, sizeof(MeshQuad)); }

static void assert_matches_twin(const TestWorld *world, Way way, MeshQuads *quads) {
    mesh_into(world, way, quads);
    for (uint32_t i = 0; i < quads->count; i++)
        assert_int_equal(is_opaque(world, mesh_quad_cell(quads->quads[i])),
                         i < quads->opaque_count);
    MeshQuad *plain = calloc((size_t)MESH_FACES * CELLS, sizeof *plain);
    assert_int_equal(quads->count, mesh_plainly(world, way, plain));
    qsort(plain, quads->count, sizeof *plain, compare_quads);
    qsort(quads->quads, quads->count, sizeof *plain, compare_quads);
    assert_memory_equal(quads->quads, plain, quads->count * sizeof *plain);
    free(plain);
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

static void quads_are_those_of_the_plain_mesher(void **state) {
    (void)state;
    TestRandom random = {1};
    MeshQuads quads = {0}; // One chunk must leave nothing behind for the next.
    for (int round = 0; round < 20; round++) {
        TestWorld *world = random_world(&random, round % 4 == 3);
        unsigned closed = round < 4 ? 0 : (unsigned)test_random_int(&random, 0, 63);
        assert_matches_twin(world,
                            (Way){{closed, round % 5 > 2, NULL},
                                  round % 5 > 3 ? test_random_bits(&random) : MESH_ALL_PARTS,
                                  round % 3 ? core_simd_best() : CORE_SIMD_PORTABLE},
                            &quads);
        test_world_destroy(world);
    }
    mesh_quads_free(&quads);
}

static void a_part_has_the_same_quads_whichever_others_are_meshed(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int round = 0; round < 8; round++) {
        TestWorld *world = random_world(&random, round % 2);
        MeshMerging merging = {(unsigned)test_random_int(&random, 0, 63), true, NULL};
        SvoMask parts = test_random_bits(&random);
        MeshQuads all = mesh(world, (Way){merging, MESH_ALL_PARTS, CORE_SIMD_PORTABLE});
        MeshQuads some = mesh(world, (Way){merging, parts, core_simd_best()});
        uint32_t next = 0;
        for (uint32_t i = 0; i < all.count; i++) {
            if (!(parts >> mesh_part_of(mesh_quad_cell(all.quads[i])) & 1)) continue;
            assert_true(next < some.count);
            assert_memory_equal(&some.quads[next++], &all.quads[i], sizeof(MeshQuad));
        }
        assert_true(next == some.count && next > 100);
        mesh_quads_free(&all);
        mesh_quads_free(&some);
        test_world_destroy(world);
    }
}

static uint32_t count_quads(const TestWorld *world, unsigned closed_sides) {
    MeshQuads quads =
        mesh(world, (Way){{closed_sides, false, NULL}, MESH_ALL_PARTS, core_simd_best()});
    uint32_t count = quads.count;
    mesh_quads_free(&quads);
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
    assert_int_equal(count_quads(world, 0), MESH_FACES * CELLS);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_are_those_of_the_plain_mesher),
        cmocka_unit_test(a_part_has_the_same_quads_whichever_others_are_meshed),
        cmocka_unit_test(faces_merge_as_far_as_they_can),
        cmocka_unit_test(a_chequerboard_of_glass_has_the_most_quads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
