#include "core/cells/grid.h"
#include "core/cells/marching.h"
#include "gdl/landscape/density.h"
#include "mesh/smooth.h"
#include "tests/support/land.h"
#include "tests/support/meshes.h"

#include <stdlib.h>

typedef struct {
    MeshChunk *chunk;
    MeshSmoother *smoother;
    MeshFacets facets;
    TestMesh meshes[MESH_LAYERS];
} Bench;

static Bench open_bench(const TestLand *land) {
    CoreDensity density = land ? gdl_landscape_density(land->landscape) : (CoreDensity){0};
    return (Bench){.chunk = mesh_chunk_create(), .smoother = mesh_smoother_create(density)};
}

static void close_bench(Bench *bench) {
    mesh_chunk_destroy(bench->chunk);
    mesh_smoother_destroy(bench->smoother);
    mesh_facets_free(&bench->facets);
    for (int layer = 0; layer < MESH_LAYERS; layer++) test_mesh_free(&bench->meshes[layer]);
}

static void add_chunk(Bench *bench, unsigned closed_sides) {
    assert_true(mesh_smooth(bench->smoother, bench->chunk, closed_sides, &bench->facets));
    MeshChunkAddress address = bench->chunk->address;
    for (uint32_t i = 0; i < bench->facets.count; i++) {
        const MeshFacet *facet = &bench->facets.facets[i];
        bool is_opaque = i < bench->facets.opaque_count;
        assert_int_equal(bench->chunk->is_opaque[facet->material], is_opaque);
        CoreVec3 at[3];
        double step = ldexp(1.0 / MESH_STEPS, address.detail);
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                at[corner].at[axis] = address.origin.at[axis] + facet->corners[corner][axis] * step;
        test_mesh_add(&bench->meshes[!is_opaque], at[0], at[1], at[2]);
    }
}

// A cube round a corner that eight chunks share.
static void add_round(Bench *bench, const CoreSource *source, CoreCell corner, int reach) {
    void *reader = source->type->open_reader(source->self);
    CoreBox box = {core_cell(corner.x - reach, corner.y - reach, corner.z - reach),
                   core_cell(corner.x + reach, corner.y + reach, corner.z + reach)};
    for (int i = 0; i < 8; i++) {
        CoreCell origin = corner;
        for (int axis = 0; axis < 3; axis++) origin.at[axis] -= (i >> axis & 1) * MESH_CHUNK_SIDE;
        mesh_chunk_read_source(bench->chunk, source, reader, origin, box);
        add_chunk(bench, 0);
    }
    source->type->close_reader(reader);
}

static void each_case_uses_just_the_edges_that_its_surface_crosses(void **state) {
    (void)state;
    for (unsigned inside = 0; inside < CORE_CASES; inside++) {
        CoreCase found = core_derive_case(inside);
        unsigned used = 0;
        for (int i = 0; i < 3 * found.facet_count; i++)
            used |= 1U << found.facets[i / 3].edges[i % 3];
        for (int edge = 0; edge < CORE_CUBE_EDGES; edge++) {
            int low = core_edge_corner(edge), high = low | 1 << edge / 4;
            assert_int_equal(used >> edge & 1, (inside >> low ^ inside >> high) & 1);
        }
    }
}

// Noise this dense meets every case beside every other that can share a face with it.
static void noise_is_watertight_across_chunks(void **state) {
    (void)state;
    TestRandom random = {1};
    CorePalette palette = {0};
    CoreMaterialId ids[2];
    CoreError error;
    CoreGrid grid;
    assert_true(core_palette_add(&palette, &(CoreMaterial){.color = 1}, &ids[0], &error));
    assert_true(core_palette_add(&palette, &(CoreMaterial){.transparency = 0.5f}, &ids[1], &error));
    assert_true(core_grid_create(&grid, core_box_cube(core_cell(-16, -16, -16), 5), &error));
    CoreSource source = core_grid_source(&grid, &palette);
    for (int round = 0; round < 4; round++) {
        int layer = round == 3 ? MESH_CLEAR : MESH_OPAQUE;
        for (int i = 0; i < 1 << 15; i++)
            grid.cells[i] =
                test_random_int(&random, 0, 9) < 3 + round % 3 * 2 ? ids[layer] : CORE_AIR;
        Bench bench = open_bench(NULL);
        add_round(&bench, &source, core_cell(0, 0, 0), 16);
        test_mesh_assert_watertight(&bench.meshes[layer]);
        assert_true(test_mesh_volume(&bench.meshes[layer]) > 1000);
        close_bench(&bench);
    }
    core_grid_free(&grid);
    core_palette_free(&palette);
}

static void random_landscapes_are_watertight(void **state) {
    (void)state;
    TestRandom random = {2};
    size_t triangles = 0;
    for (int round = 0; round < 24; round++) {
        CoreCell centre = core_cell(round % 2 * 1000000000, 0, round % 3 * -64000);
        TestLandText *text = calloc(1, sizeof *text);
        test_land_write_random(text, &random, centre);
        TestLand *land = test_land_open("%s", text->text);
        Bench bench = open_bench(land);
        add_round(&bench, &land->source, centre, 12);
        test_mesh_assert_watertight(&bench.meshes[MESH_OPAQUE]);
        triangles += bench.meshes[MESH_OPAQUE].count;
        close_bench(&bench);
        test_land_close(land);
        free(text);
    }
    assert_true(triangles > 50000);
}

static void add_from_tree(Bench *bench, const TestLand *land, MeshChunkAddress address,
                          unsigned closed_sides) {
    SvoTree *tree = svo_tree_create(&(SvoTreeOptions){land->source, 64 << 20, true});
    SvoReader *reader = svo_reader_create(tree);
    mesh_chunk_read_tree(bench->chunk, reader, address,
                         (MeshReading){MESH_ALL_PARTS, MESH_ALL_PARTS});
    add_chunk(bench, closed_sides);
    svo_reader_destroy(reader);
    svo_tree_destroy(tree);
}

// Where a contour passes close to the centre of a cell, facets are thin, and rounding tilts them.
static void gentle_slopes_have_no_steps(void **state) {
    (void)state;
    TestLand *land =
        test_land_open("Landscape L = Heightmap(Add(Plane 30 Noise(200, 4)) Voxel(Rock) AirVoxel)");
    Bench bench = open_bench(land);
    add_from_tree(&bench, land, (MeshChunkAddress){.detail = 0}, 0);
    const TestMesh *mesh = &bench.meshes[MESH_OPAQUE];
    TestMesh steep = {0};
    for (size_t i = 0; i < mesh->count; i++) {
        const CoreVec3 *at = mesh->triangles[i];
        CoreVec3 normal =
            core_vec3_cross(core_vec3_subtract(at[1], at[0]), core_vec3_subtract(at[2], at[0]));
        if (normal.y < 0.97 * core_vec3_length(normal)) test_mesh_add(&steep, at[0], at[1], at[2]);
    }
    assert_close(test_mesh_area(mesh), 64 * 64, 150);
    assert_close(test_mesh_area(&steep), 0, 1);
    test_mesh_free(&steep);
    close_bench(&bench);
    test_land_close(land);
}

static void a_sphere_is_round_at_every_level(void **state) {
    (void)state;
    for (int detail = 0; detail <= 6; detail += 3) {
        int side = 1 << detail, middle = 32 * side;
        double radius = 20.3 * side, centre = middle + (detail == 0 ? 0.5 : 0);
        TestLand *land =
            test_land_open("Landscape L = Sphere((%d, %d, %d) %f Voxel(Rock) AirVoxel)", middle,
                           middle, middle, radius);
        Bench bench = open_bench(land);
        add_from_tree(&bench, land, (MeshChunkAddress){.detail = detail}, 0);
        const TestMesh *mesh = &bench.meshes[MESH_OPAQUE];
        test_mesh_assert_watertight(mesh);
        assert_close(test_mesh_area(mesh) / (4 * CORE_PI * radius * radius), 1, 0.005);
        for (size_t i = 0; i < mesh->count; i++)
            assert_close(core_vec3_length(core_vec3_subtract(mesh->triangles[i][0],
                                                             core_vec3(centre, centre, centre))),
                         radius, 0.02 * side);
        close_bench(&bench);
        test_land_close(land);
    }
}

static void closed_sides_make_a_chunk_a_closed_solid(void **state) {
    (void)state;
    TestLand *land = test_land_open(
        "Landscape L = Volumemap(Add(Noise(50, 4) Noise(5, 1)) (0, 9, Voxel(Rock)) AirVoxel)");
    Bench bench = open_bench(land);
    add_from_tree(&bench, land, (MeshChunkAddress){core_cell(-128, 0, 128), 1}, 63);
    TestMesh *mesh = &bench.meshes[MESH_OPAQUE];
    // Walls have T-junctions, so edges cannot be paired. But any hole would leave area over.
    CoreVec3 sum = {0}, low, high;
    for (size_t i = 0; i < mesh->count; i++) {
        const CoreVec3 *at = mesh->triangles[i];
        sum = core_vec3_add(sum, core_vec3_cross(core_vec3_subtract(at[1], at[0]),
                                                 core_vec3_subtract(at[2], at[0])));
    }
    assert_close(core_vec3_length(sum), 0, 0);
    assert_close(test_mesh_volume(mesh) / (130 * 130 * 130), 0.5, 0.2);
    test_mesh_bounds(mesh, &low, &high);
    assert_close(low.x, -129, 0);
    assert_close(high.y, 129, 0);
    close_bench(&bench);
    test_land_close(land);
}

static void a_sea_is_level_and_ends_on_closed_sides(void **state) {
    (void)state;
    const char *const grounds[] = {"Plane 3", "Add(Plane 20 Noise(25, 14))"};
    for (size_t i = 0; i < CORE_COUNT(grounds); i++) {
        TestLand *land = test_land_open(
            "Voxel Brine = (\"Color\" = \"#00F\" \"Liquid\" = true \"Transparency\" = 0.5)\n"
            "Landscape L = Sea(20 Voxel(Brine) Heightmap(%s Voxel(Sand) AirVoxel))",
            grounds[i]);
        Bench bench = open_bench(land);
        add_from_tree(&bench, land, (MeshChunkAddress){0}, 63);
        CoreVec3 low, high;
        test_mesh_bounds(&bench.meshes[MESH_CLEAR], &low, &high);
        assert_close(high.y, 19.5625, 0);
        assert_close(low.y, high.y, 0.05);
        if (i == 0) assert_close(test_mesh_area(&bench.meshes[MESH_CLEAR]), 64 * 64, 0);
        close_bench(&bench);
        test_land_close(land);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_uses_just_the_edges_that_its_surface_crosses),
        cmocka_unit_test(noise_is_watertight_across_chunks),
        cmocka_unit_test(random_landscapes_are_watertight),
        cmocka_unit_test(gentle_slopes_have_no_steps),
        cmocka_unit_test(a_sphere_is_round_at_every_level),
        cmocka_unit_test(closed_sides_make_a_chunk_a_closed_solid),
        cmocka_unit_test(a_sea_is_level_and_ends_on_closed_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
