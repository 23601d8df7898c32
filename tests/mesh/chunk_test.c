#include "mesh/chunk.h"
#include "tests/support/land.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE };

// One chunk's worth of places, border included.
static CoreCell padded_cell(int index) {
    const int side = MESH_PADDED_SIDE;
    return core_cell(index % side - 1, index / side / side - 1, index / side % side - 1);
}

static CoreCell world_cell(MeshChunkAddress address, CoreCell local) {
    for (int axis = 0; axis < 3; axis++)
        local.at[axis] = address.origin.at[axis] + local.at[axis] * (1 << address.detail);
    return local;
}

static TestLand *open_random(TestRandom *random, CoreCell centre) {
    TestLandText *text = calloc(1, sizeof *text);
    test_land_write_random(text, random, centre);
    TestLand *land = test_land_open("%s", text->text);
    free(text);
    return land;
}

static CoreCell centre_of(int round) {
    const int32_t places[] = {0, 1000000000, CORE_WORLD_MIN, CORE_WORLD_MAX};
    return core_cell(places[round % 4], 0, places[round % 4]);
}

static void a_tree_gives_the_cells_that_rays_see_at_every_level(void **state) {
    (void)state;
    TestRandom random = {1};
    MeshChunk *chunk = mesh_chunk_create();
    int filled = 0;
    for (int round = 0; round < 20; round++) {
        TestLand *land = open_random(&random, centre_of(round));
        SvoTree *tree = svo_tree_create(&(SvoTreeOptions){land->source, 64 << 20, true});
        SvoReader *reader = svo_reader_create(tree);
        MeshChunkAddress address = {centre_of(round), round == 19 ? 16 : round % 3};
        address.origin.y -= round / 4 % 2;
        address.origin = core_cell_align(address.origin, MESH_CHUNK_LEVEL + address.detail);
        mesh_chunk_read_tree(chunk, reader, address, (MeshReading){MESH_ALL_PARTS, MESH_ALL_PARTS});
        assert_false(reader->starved);
        bool is_empty = true;
        for (int i = 0; i < MESH_PADDED_CELLS; i++) {
            CoreCell local = padded_cell(i);
            CoreMaterialId cell =
                svo_reader_cell(reader, world_cell(address, local), address.detail);
            assert_int_equal(chunk->cells[i], cell);
            is_empty &= cell == CORE_AIR || (unsigned)(local.x | local.y | local.z) >= SIDE;
        }
        assert_int_equal(chunk->is_empty, is_empty);
        filled += !is_empty;
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_land_close(land);
    }
    assert_true(filled >= 10);
    mesh_chunk_destroy(chunk);
}

// Is the cell within one of a part of the reading, and by a face unless that part is cornered?
static bool is_asked_for(MeshReading reading, CoreCell cell) {
    for (int i = 0; i < 27; i++) {
        CoreCell step = core_cell(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1),
                 near = core_cell_add(cell, step);
        SvoMask parts =
            abs(step.x) + abs(step.y) + abs(step.z) > 1 ? reading.cornered : reading.parts;
        if ((unsigned)(near.x | near.y | near.z) < SIDE && parts >> mesh_part_of(near) & 1)
            return true;
    }
    return false;
}

static void some_parts_come_with_the_cells_round_them(void **state) {
    (void)state;
    TestRandom random = {3};
    MeshChunk *whole = mesh_chunk_create(), *chunk = mesh_chunk_create();
    int filled = 0;
    for (int round = 0; round < 16; round++) {
        TestLand *land = open_random(&random, core_cell(0, 0, 0));
        SvoTreeOptions options = {land->source, 64 << 20, true};
        SvoTree *tree = svo_tree_create(&options);
        SvoReader *reader = svo_reader_create(tree);
        MeshChunkAddress address = {core_cell(0, round % 2 * -128, 0), round / 2 % 2};
        MeshReading reading = {test_random_bits(&random), 0};
        for (int i = 0; i < round % 4; i++) reading.parts &= test_random_bits(&random);
        reading.cornered = reading.parts & test_random_bits(&random);
        chunk->simd = round % 4 ? core_simd_best() : CORE_SIMD_PORTABLE;
        mesh_chunk_read_tree(chunk, reader, address, reading);
        mesh_chunk_read_tree(whole, reader, address, (MeshReading){MESH_ALL_PARTS, MESH_ALL_PARTS});
        for (int i = 0; i < MESH_PADDED_CELLS; i++) {
            CoreCell cell = padded_cell(i);
            if (!is_asked_for(reading, cell)) continue;
            CoreMaterialId material = whole->cells[i];
            assert_int_equal(chunk->cells[i], material);
            filled += material != CORE_AIR;
            bool is_opaque =
                material && land->source.palette->materials[material].transparency == 0;
            for (int layer = 0, row = mesh_row_index(cell.y, cell.z); layer < MESH_LAYERS; layer++)
                assert_int_equal((unsigned)cell.x < SIDE
                                     ? chunk->rows[layer][row] >> cell.x & 1
                                     : chunk->ends[layer][row] >> (cell.x > 0) & 1,
                                 material && is_opaque == (layer == MESH_OPAQUE));
        }
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_land_close(land);
    }
    assert_true(filled > 100000);
    mesh_chunk_destroy(whole);
    mesh_chunk_destroy(chunk);
}

static void a_source_gives_its_cells_within_the_box(void **state) {
    (void)state;
    TestRandom random = {2};
    MeshChunk *chunk = mesh_chunk_create();
    for (int round = 0; round < 12; round++) {
        TestLand *land = open_random(&random, centre_of(round));
        MeshChunkAddress address = {core_cell_align(centre_of(round), MESH_CHUNK_LEVEL), 0};
        CoreBox box = {world_cell(address, core_cell(-5, round - 1, -1)),
                       world_cell(address, core_cell(70, 40, 65 - round))};
        mesh_chunk_read_source(chunk, &land->source, land->reader, address.origin, box);
        box = core_box_intersect(box, core_box_world());
        for (int i = round; i < MESH_PADDED_CELLS; i += 13) {
            CoreCell cell = world_cell(address, padded_cell(i));
            assert_int_equal(chunk->cells[i], core_box_contains(box, cell)
                                                  ? land->source.type->cell(land->reader, cell)
                                                  : CORE_AIR);
        }
        test_land_close(land);
    }
    mesh_chunk_destroy(chunk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_gives_the_cells_that_rays_see_at_every_level),
        cmocka_unit_test(some_parts_come_with_the_cells_round_them),
        cmocka_unit_test(a_source_gives_its_cells_within_the_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
