// Holds the smooth mesher to one that looks at every cube, and asks the density for every vertex.
#include "core/cells/marching.h"
#include "gdl/landscape/density.h"
#include "mesh/smooth.h"
#include "tests/support/land.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE, HALF = MESH_STEPS / 2, LIQUID_TOP = MESH_STEPS / 16 };
enum { UPPER_CORNERS = 0xcc };

typedef struct {
    const MeshChunk *chunk;
    CoreDensity density;
    void *reader;
    CoreCase cases[CORE_CASES];
    SvoMask parts;
    CoreCell low;              // Of the present cube.
    const MeshFacets *checked; // Each facet that is made must be the next of these.
    uint32_t next;
} Plain;

static CoreCell corner_cell(const Plain *plain, int corner) {
    return core_cell_add(plain->low, core_cell(corner & 1, corner >> 1 & 1, corner >> 2));
}

static CoreMaterialId material_at(const Plain *plain, int corner) {
    CoreCell cell = corner_cell(plain, corner);
    return plain->chunk->cells[mesh_cell_index(cell.x, cell.y, cell.z)];
}

static bool is_in_chunk(CoreCell cell) { return (unsigned)(cell.x | cell.y | cell.z) < SIDE; }

static int opaque_reach(const Plain *plain, int from, int to) {
    MeshChunkAddress address = plain->chunk->address;
    CoreCell ends[2] = {corner_cell(plain, from), corner_cell(plain, to)};
    for (int i = 0, side = 1 << address.detail; i < 6; i++)
        ends[i / 3].at[i % 3] = address.origin.at[i % 3] + ends[i / 3].at[i % 3] * side + side / 2;
    double share = plain->density.type->crossing(plain->reader, ends[0], ends[1]);
    return (int)(2 + share * (MESH_STEPS - 4) + 0.5);
}

// `clear` is air for the opaque surface.
static CoreCell vertex_on(const Plain *plain, int edge, unsigned inside, CoreMaterialId clear) {
    int axis = edge / 4, low = core_edge_corner(edge);
    int from = inside >> low & 1 ? low : low | 1 << axis, to = from ^ 1 << axis;
    bool is_top = plain->chunk->palette->materials[clear].liquid && to - from == 2;
    int reach = is_top ? LIQUID_TOP : HALF;
    if (!clear)
        reach = opaque_reach(plain, from, to);
    else if (material_at(plain, from) != clear)
        reach = is_top ? core_min(reach, opaque_reach(plain, from, to) - 1)
                       : opaque_reach(plain, from, to) / 2;
    CoreCell vertex = corner_cell(plain, from);
    for (int i = 0; i < 3; i++) vertex.at[i] = vertex.at[i] * MESH_STEPS + HALF;
    vertex.at[axis] += to > from ? reach : -reach;
    return vertex;
}

static void check_facet(Plain *plain, const CoreCell vertices[3], CoreMaterialId material) {
    CoreVec3 normal =
        core_vec3_cross(core_cell_corner(core_cell_subtract(vertices[1], vertices[0])),
                        core_cell_corner(core_cell_subtract(vertices[2], vertices[0])));
    if (core_vec3_length(normal) == 0) return;
    assert_true(plain->next < plain->checked->count);
    const MeshFacet *facet = &plain->checked->facets[plain->next++];
    assert_int_equal(facet->material, material);
    for (int i = 0; i < 9; i++)
        assert_int_equal(facet->corners[i / 3][i % 3], vertices[i / 3].at[i % 3]);
}

static void march(Plain *plain, unsigned inside, unsigned own, CoreMaterialId clear) {
    if (!own || !is_in_chunk(corner_cell(plain, __builtin_ctz(own)))) return;
    const CoreCase *found = &plain->cases[inside];
    bool is_level =
        clear && plain->chunk->palette->materials[clear].liquid && !(own & UPPER_CORNERS);
    for (int facet = 0; facet < found->facet_count; facet++) {
        unsigned corners = found->facets[facet].corners;
        if (!(corners & own)) continue;
        CoreCell vertices[3];
        for (int i = 0; i < 3; i++) {
            vertices[i] = vertex_on(plain, found->facets[facet].edges[i], inside, clear);
            if (is_level)
                vertices[i].y =
                    core_min(vertices[i].y, plain->low.y * MESH_STEPS + HALF + LIQUID_TOP);
        }
        if (corners & UPPER_CORNERS) corners &= UPPER_CORNERS;
        check_facet(plain, vertices,
                    clear ? clear : material_at(plain, 31 - __builtin_clz(corners)));
    }
}

static void march_cube(Plain *plain, MeshLayer layer) {
    unsigned opaque = 0, wanted = 0;
    for (int corner = 0; corner < 8; corner++) {
        CoreCell cell = corner_cell(plain, corner);
        opaque |= (unsigned)plain->chunk->is_opaque[material_at(plain, corner)] << corner;
        wanted |= is_in_chunk(cell) && plain->parts >> mesh_part_of(cell) & 1;
    }
    if (wanted && layer == MESH_OPAQUE) march(plain, opaque, opaque, CORE_AIR);
    for (int first = 0; first < 8 && wanted && layer == MESH_CLEAR; first++) {
        CoreMaterialId material = material_at(plain, first);
        if (material == CORE_AIR || opaque >> first & 1) continue;
        unsigned own = 0;
        for (int corner = 0; corner < 8; corner++)
            own |= (unsigned)(material_at(plain, corner) == material) << corner;
        if (__builtin_ctz(own) == first) march(plain, opaque | own, own, material);
    }
}

static void assert_matches(const MeshChunk *whole, CoreDensity density, SvoMask parts,
                           const MeshFacets *facets) {
    Plain plain = {whole, density, density.type->open_reader(density.self), .parts = parts,
                   .checked = facets};
    for (unsigned inside = 0; inside < CORE_CASES; inside++)
        plain.cases[inside] = core_derive_case(inside);
    for (MeshLayer layer = MESH_OPAQUE; layer < MESH_LAYERS; layer++) {
        for (plain.low.y = -1; plain.low.y < SIDE; plain.low.y++)
            for (plain.low.z = -1; plain.low.z < SIDE; plain.low.z++)
                for (plain.low.x = -1; plain.low.x < SIDE; plain.low.x++) march_cube(&plain, layer);
        assert_int_equal(plain.next, layer == MESH_OPAQUE ? facets->opaque_count : facets->count);
    }
    density.type->close_reader(plain.reader);
}

static TestLand *open_land(TestRandom *random, int round, CoreCell centre) {
    if (round % 8 < 2)
        return test_land_open(
            "Voxel Brine = (\"Color\" = \"#00F\" \"Liquid\" = true \"Transparency\" = 0.5)\n"
            "Voxel Ice = (\"Color\" = \"#0FF\" \"Transparency\" = 0.5)\n"
            "Landscape L = Sea(%d Voxel(Brine) Heightmap(Add(Plane 20 Noise(25, 18))\n"
            "  Volumemap(Noise(9, 1) (0.4, 1, Voxel(%s)) Voxel(Rock)) AirVoxel))",
            test_random_int(random, 14, 33), round % 2 ? "Ice" : "Brine");
    TestLandText *text = calloc(1, sizeof *text);
    test_land_write_random(text, random, centre);
    TestLand *land = test_land_open("%s", text->text);
    free(text);
    return land;
}

static void any_parts_have_the_facets_of_the_plain_mesher(void **state) {
    (void)state;
    TestRandom random = {1};
    MeshChunk *whole = mesh_chunk_create(), *chunk = mesh_chunk_create();
    MeshFacets facets = {0};
    uint32_t opaque = 0, clear = 0;
    for (int round = 0; round < test_trials(24); round++) {
        MeshChunkAddress address = {core_cell(round % 2 << 29, 0, 0),
                                    round % 5 == 4 ? round / 5 : 0};
        TestLand *land = open_land(&random, round, address.origin);
        SvoTree *tree = svo_tree_create(&(SvoTreeOptions){land->source, 64 << 20, true});
        SvoReader *reader = svo_reader_create(tree);
        SvoMask parts = round % 3 ? test_random_bits(&random) : MESH_ALL_PARTS;
        mesh_chunk_read_tree(chunk, reader, address, (MeshReading){parts, parts});
        mesh_chunk_read_tree(whole, reader, address, (MeshReading){MESH_ALL_PARTS, MESH_ALL_PARTS});
        CoreDensity density = gdl_landscape_density(land->landscape);
        MeshSmoother *smoother = mesh_smoother_create(density);
        assert_true(mesh_smooth(smoother, chunk, 0, &facets));
        if (!chunk->is_empty) assert_matches(whole, density, parts, &facets);
        assert_int_equal(mesh_count_facets(smoother, chunk), facets.count);
        opaque += facets.opaque_count;
        clear += facets.count - facets.opaque_count;
        mesh_smoother_destroy(smoother);
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_land_close(land);
    }
    assert_true((int)opaque > test_trials(200000) && (int)clear > test_trials(20000));
    mesh_facets_free(&facets);
    mesh_chunk_destroy(whole);
    mesh_chunk_destroy(chunk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_parts_have_the_facets_of_the_plain_mesher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
