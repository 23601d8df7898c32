// A cube of eight cells' centres belongs to the chunk that holds the first of its inside cells.
#include "mesh/smooth.h"

#include "core/base/list.h"
#include "core/cells/marching.h"
#include "mesh/crossings.h"

#include <stdlib.h>

enum {
    SIDE = MESH_CHUNK_SIDE,
    HALF = MESH_STEPS / 2,
    // Dry ground may lie as low as the centres of a sea's top cells, and the sea must not be
    // higher.
    LIQUID_TOP = MESH_STEPS / 16,
    UPPER_CORNERS = 0xcc,
};
static const unsigned FACE_CORNERS[MESH_FACES] = {0x55, 0xaa, 0x33, UPPER_CORNERS, 0x0f, 0xf0};

// Three coordinates in steps, 16 bits each and the first in the low bits. With this added, none is
// negative, so one sum moves all three.
typedef uint64_t Point;
#define POINT_BIAS 0x800080008000U

// A vertex on one edge of a cube, given which end is opaque.
typedef struct {
    Point start, step; // From the cube's lowest corner, and for each step of reach.
    int crossing;      // From the cube's index to that of the edge's reach.
} Vertex;

// A case of the opaque surface, as it is quickest to read.
typedef struct {
    int facet_count;
    struct {
        uint8_t vertices[3], material_corner;
    } facets[CORE_MOST_CASE_FACETS];
} Pattern;

struct MeshSmoother {
    CoreCase cases[CORE_CASES];
    Pattern patterns[CORE_CASES];
    Vertex vertices[2 * CORE_CUBE_EDGES];
    int corner_strides[8];
    MeshCrossings crossings;

    const MeshChunk *chunk;
    unsigned closed_sides;
    MeshFacets *facets; // NULL while they are only counted.
    uint32_t counted;
    bool has_run_out;
};

typedef struct {
    CoreCell low;
    int index; // Of its lowest cell.
} Cube;

static Point point_at(int x, int y, int z) {
    return (Point)x + ((Point)y << 16) + ((Point)z << 32);
}

// That of the highest corner, so that grass is seen and not the soil under it. One material for all
// of a sheet keeps the borders between colours straight.
static int material_corner(unsigned corners) {
    return 31 - __builtin_clz(corners & UPPER_CORNERS ? corners & UPPER_CORNERS : corners);
}

static Pattern pattern_of(const CoreCase *found, unsigned inside) {
    Pattern pattern = {.facet_count = found->facet_count};
    for (int facet = 0; facet < found->facet_count; facet++) {
        for (int i = 0; i < 3; i++) {
            int edge = found->facets[facet].edges[i];
            pattern.facets[facet].vertices[i] =
                (uint8_t)(2 * edge + !(inside >> core_edge_corner(edge) & 1));
        }
        pattern.facets[facet].material_corner =
            (uint8_t)material_corner(found->facets[facet].corners);
    }
    return pattern;
}

static void make_tables(MeshSmoother *smoother) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            smoother->corner_strides[corner] += (corner >> axis & 1) * mesh_cell_stride(axis);
    for (unsigned inside = 0; inside < CORE_CASES; inside++) {
        smoother->cases[inside] = core_derive_case(inside);
        smoother->patterns[inside] = pattern_of(&smoother->cases[inside], inside);
    }
    for (int i = 0; i < 2 * CORE_CUBE_EDGES; i++) {
        int axis = i / 8, low = core_edge_corner(i / 2), from = low | i % 2 << axis;
        Point along = (Point)1 << 16 * axis;
        smoother->vertices[i] = (Vertex){
            point_at(from & 1, from >> 1 & 1, from >> 2) * MESH_STEPS + point_at(HALF, HALF, HALF),
            i % 2 ? -along : along, mesh_crossing_index(smoother->corner_strides[low], axis)};
    }
}

MeshSmoother *mesh_smoother_create(CoreDensity density) {
    MeshSmoother *smoother = calloc(1, sizeof *smoother);
    if (smoother && mesh_crossings_open(&smoother->crossings, density)) {
        make_tables(smoother);
        return smoother;
    }
    free(smoother);
    return NULL;
}

void mesh_smoother_destroy(MeshSmoother *smoother) {
    if (!smoother) return;
    mesh_crossings_close(&smoother->crossings);
    free(smoother);
}

void mesh_facets_free(MeshFacets *facets) {
    free(facets->facets);
    *facets = (MeshFacets){0};
}

static Cube cube_at(CoreCell low) { return (Cube){low, mesh_cell_index(low.x, low.y, low.z)}; }

static CoreCell corner_cell(Cube cube, int corner) {
    return core_cell(cube.low.x + (corner & 1), cube.low.y + (corner >> 1 & 1),
                     cube.low.z + (corner >> 2));
}

static CoreMaterialId corner_material(const MeshSmoother *smoother, Cube cube, int corner) {
    return smoother->chunk->cells[cube.index + smoother->corner_strides[corner]];
}

static unsigned opaque_corners(const MeshSmoother *smoother, Cube cube) {
    unsigned corners = 0;
    for (int corner = 0; corner < 8; corner++)
        corners |= (unsigned)smoother->chunk->is_opaque[corner_material(smoother, cube, corner)]
                   << corner;
    return corners;
}

// How many steps opaque matter reaches, from one corner of a cube towards the next.
static int opaque_reach(MeshSmoother *smoother, Cube cube, int from, int to) {
    if (!smoother->facets)
        return mesh_crossings_ask(&smoother->crossings, smoother->chunk, corner_cell(cube, from),
                                  corner_cell(cube, to));
    return smoother->crossings.reaches[mesh_crossing_index(
        cube.index + smoother->corner_strides[from & to], (from ^ to) >> 1)];
}

// The same for a clear material, whose surface runs on into the opaque cells beside it.
static int clear_reach(MeshSmoother *smoother, Cube cube, int from, int to,
                       CoreMaterialId material) {
    bool is_liquid_top = smoother->chunk->palette->materials[material].liquid && to - from == 2;
    if (corner_material(smoother, cube, from) == material) return is_liquid_top ? LIQUID_TOP : HALF;
    int opaque = opaque_reach(smoother, cube, from, to);
    return is_liquid_top ? core_min(LIQUID_TOP, opaque - 1) : opaque / 2;
}

// In steps from the chunk's origin.
static CoreCell vertex_from(Cube cube, int from, int to, int reach) {
    CoreCell vertex = corner_cell(cube, from);
    for (int axis = 0; axis < 3; axis++)
        vertex.at[axis] =
            vertex.at[axis] * MESH_STEPS + HALF + ((to >> axis & 1) - (from >> axis & 1)) * reach;
    return vertex;
}

static void add_facet(MeshSmoother *smoother, const CoreCell vertices[3], CoreMaterialId material) {
    MeshFacets *facets = smoother->facets;
    if (!facets) {
        smoother->counted++;
        return;
    }
    if (!CORE_RESERVE(facets->facets, facets->capacity, facets->count + 1)) {
        smoother->has_run_out = true;
        return;
    }
    MeshFacet *facet = &facets->facets[facets->count++];
    facet->material = material;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            facet->corners[i][axis] = (int16_t)vertices[i].at[axis];
}

// The closed sides that a cube lies across.
static unsigned closed_across(const MeshSmoother *smoother, Cube cube) {
    unsigned sides = 0;
    for (int axis = 0; axis < 3; axis++)
        sides |= (unsigned)((cube.low.at[axis] == -1) | (cube.low.at[axis] == SIDE - 1) << 1)
                 << 2 * axis;
    return sides & smoother->closed_sides;
}

static bool owns(const MeshSmoother *smoother, Cube cube, unsigned corners) {
    CoreCell first = corner_cell(cube, __builtin_ctz(corners));
    return (unsigned)(first.x | first.y | first.z) < SIDE || closed_across(smoother, cube);
}

// Clear surfaces that overlapped would tint twice, so they stop on a closed side's plane. A liquid
// stays level as it runs into a bank. False if nothing is left of the facet.
static bool trim(CoreCell vertices[3], Cube cube, unsigned sides, bool is_level) {
    CoreVec3 points[3];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) {
            int32_t *at = &vertices[i].at[axis];
            if (sides >> 2 * axis & 1) *at = core_max(*at, 0);
            if (sides >> 2 * axis & 2) *at = core_min(*at, SIDE * MESH_STEPS);
            if (axis == 1 && is_level) *at = core_min(*at, vertex_from(cube, 0, 2, LIQUID_TOP).y);
            points[i].at[axis] = *at;
        }
    CoreVec3 normal = core_vec3_cross(core_vec3_subtract(points[1], points[0]),
                                      core_vec3_subtract(points[2], points[0]));
    return core_vec3_dot(normal, normal) > 0;
}

// `own` are the corners of the clear `material`.
static void march_clear(MeshSmoother *smoother, Cube cube, unsigned inside, unsigned own,
                        CoreMaterialId material) {
    const CoreCase *found = &smoother->cases[inside];
    if (found->facet_count == 0 || !owns(smoother, cube, own)) return;
    bool is_level = smoother->chunk->palette->materials[material].liquid && !(own & UPPER_CORNERS);
    for (int facet = 0; facet < found->facet_count; facet++) {
        if (!(found->facets[facet].corners & own)) continue;
        // With no side closed, only a level facet can be trimmed away, so only its vertices matter.
        if (!smoother->facets && !is_level) {
            smoother->counted++;
            continue;
        }
        CoreCell vertices[3];
        for (int i = 0; i < 3; i++) {
            int edge = found->facets[facet].edges[i], along = 1 << edge / 4;
            int low = core_edge_corner(edge), from = inside >> low & 1 ? low : low | along;
            vertices[i] = vertex_from(cube, from, from ^ along,
                                      clear_reach(smoother, cube, from, from ^ along, material));
        }
        if (trim(vertices, cube, closed_across(smoother, cube), is_level))
            add_facet(smoother, vertices, material);
    }
}

static void march_clear_cube(MeshSmoother *smoother, Cube cube, unsigned opaque) {
    for (unsigned rest = ~opaque & 255; rest;) {
        CoreMaterialId material = corner_material(smoother, cube, __builtin_ctz(rest));
        unsigned own = 0;
        for (int corner = 0; corner < 8; corner++)
            own |= (unsigned)(corner_material(smoother, cube, corner) == material) << corner;
        if (material != CORE_AIR && !mesh_is_shape(smoother->chunk, material))
            march_clear(smoother, cube, opaque | own, own, material);
        rest &= ~own;
    }
}

// Half of a row of cubes. Its corners are four half rows, in the order of a cube's corners.
typedef struct {
    CoreCell low; // Of the first cube.
    uint64_t opaque[4];
} Strip;

static inline unsigned opaque_corners_in(const Strip *strip, int cube) {
    return (unsigned)((strip->opaque[0] >> cube & 3) | (strip->opaque[1] >> cube & 3) << 2 |
                      (strip->opaque[2] >> cube & 3) << 4 | (strip->opaque[3] >> cube & 3) << 6);
}

// A facet is stored as three points, each over the start of the next, and the last with the
// material.
static inline MeshFacet *lay_pattern(const MeshSmoother *smoother, int index, Point origin,
                                     const Pattern *pattern, MeshFacet *facet) {
    const uint8_t *reaches = &smoother->crossings.reaches[mesh_crossing_index(index, 0)];
    const CoreMaterialId *cells = &smoother->chunk->cells[index];
    for (int count = pattern->facet_count, i = 0; i < count; i++, facet++) {
        Point material = cells[smoother->corner_strides[pattern->facets[i].material_corner]];
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            const Vertex *vertex = &smoother->vertices[pattern->facets[i].vertices[corner]];
            Point point = (origin + vertex->start + vertex->step * reaches[vertex->crossing]) ^
                          (POINT_BIAS | material << 48);
            memcpy((char *)facet + corner * sizeof *facet->corners, &point, sizeof point);
        }
    }
    return facet;
}

static void march_opaque_strip(MeshSmoother *smoother, const Strip *strip, uint64_t cubes) {
    enum { MOST_FACETS = (SIDE / 2 + 1) * CORE_MOST_CASE_FACETS };
    MeshFacets *facets = smoother->facets;
    if (facets && !CORE_RESERVE(facets->facets, facets->capacity, facets->count + MOST_FACETS)) {
        smoother->has_run_out = true;
        return;
    }
    const int x = strip->low.x, y = strip->low.y, z = strip->low.z;
    const Point origin = point_at(x, y, z) * MESH_STEPS + POINT_BIAS;
    const bool is_on_border = (unsigned)y >= SIDE - 1 || (unsigned)z >= SIDE - 1;
    MeshFacet *next = facets ? facets->facets + facets->count : NULL;
    for (; cubes; cubes &= cubes - 1) {
        int cube = __builtin_ctzll(cubes);
        unsigned inside = opaque_corners_in(strip, cube);
        if ((is_on_border || (unsigned)(x + cube) >= SIDE - 1) &&
            !owns(smoother, cube_at(core_cell(x + cube, y, z)), inside))
            continue;
        if (next)
            next =
                lay_pattern(smoother, mesh_cell_index(x + cube, y, z),
                            origin + (Point)cube * MESH_STEPS, &smoother->patterns[inside], next);
        else
            smoother->counted += (uint32_t)smoother->patterns[inside].facet_count;
    }
    if (next) facets->count = (uint32_t)(next - facets->facets);
}

// A clear surface lies against air or another clear material.
static void march_clear_strip(MeshSmoother *smoother, const Strip *strip, uint64_t cubes,
                              const uint64_t clear[4]) {
    uint64_t some = 0, air = 0;
    for (int i = 0; i < 4; i++) {
        some |= clear[i];
        air |= ~(clear[i] | strip->opaque[i]);
    }
    cubes &= some | some >> 1;
    if (!smoother->chunk->has_mixed_clear) cubes &= air | air >> 1;
    for (; cubes; cubes &= cubes - 1) {
        int cube = __builtin_ctzll(cubes);
        march_clear_cube(smoother,
                         cube_at(core_cell(strip->low.x + cube, strip->low.y, strip->low.z)),
                         opaque_corners_in(strip, cube));
    }
}

// `wanted` are the cells of the chunk's parts in any of the four rows.
static inline void march_strip(MeshSmoother *smoother, int half, int y, int z, uint64_t wanted,
                               MeshLayer layer) {
    Strip strip = {.low = core_cell(mesh_half_start(half), y, z)};
    uint64_t own[4], some = 0, all = UINT64_MAX;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int row = mesh_row_index(y + i % 2, z + i / 2);
        strip.opaque[i] = mesh_half_row_of(smoother->chunk, MESH_OPAQUE, row, half);
        own[i] = mesh_half_row_of(smoother->chunk, layer, row, half);
        some |= own[i];
        all &= own[i];
    }
    wanted = mesh_half_row(wanted, 0, half);
    uint64_t cubes = (wanted | wanted >> 1) & mesh_half_steps(half) & (some | some >> 1);
    if (layer == MESH_OPAQUE) cubes &= ~(all & all >> 1);
    if (cubes && layer == MESH_OPAQUE) march_opaque_strip(smoother, &strip, cubes);
    if (cubes && layer == MESH_CLEAR) march_clear_strip(smoother, &strip, cubes, own);
}

// The parts that hold a cell at this coordinate or the next.
static SvoMask parts_across(int axis, int low) { return mesh_parts_between(axis, low, low + 1); }

static void march_layer(MeshSmoother *smoother, MeshLayer layer) {
    const MeshChunk *chunk = smoother->chunk;
    for (int y = -1; y < SIDE; y++) {
        SvoMask level = chunk->parts & parts_across(1, y);
        if (!level || !mesh_levels_have_surface(chunk, layer, y)) continue;
        for (int z = -1; z < SIDE; z++) {
            uint64_t wanted = mesh_columns_of(level & parts_across(2, z));
            for (int half = 0; half < 2 && wanted; half++)
                march_strip(smoother, half, y, z, wanted, layer);
        }
    }
}

// The opaque part of one face of a cube. If all of it is opaque, it takes in the `extra` cubes that
// follow along u.
static void add_wall(MeshSmoother *smoother, Cube cube, int face, int extra) {
    int corners[4], count = 0, u = (face / 2 + 1) % 3;
    core_face_corners(face, corners);
    unsigned opaque = opaque_corners(smoother, cube) & FACE_CORNERS[face];
    CoreCell outline[8];
    for (int i = 0; i < 4; i++) {
        int here = corners[i], next = corners[(i + 1) % 4];
        if (opaque >> here & 1) {
            outline[count] = vertex_from(cube, here, here, 0);
            outline[count++].at[u] += (here >> u & 1) * extra * MESH_STEPS;
        }
        if ((opaque >> here & 1) == (opaque >> next & 1)) continue;
        int from = opaque >> here & 1 ? here : next, to = here ^ next ^ from;
        outline[count++] = vertex_from(cube, from, to, opaque_reach(smoother, cube, from, to));
    }
    for (int i = 2; i < count; i++) {
        const CoreCell vertices[3] = {outline[0], outline[i - 1], outline[i]};
        add_facet(smoother, vertices, corner_material(smoother, cube, material_corner(opaque)));
    }
}

static bool is_face_opaque(const MeshSmoother *smoother, CoreCell low, int face) {
    return (opaque_corners(smoother, cube_at(low)) & FACE_CORNERS[face]) == FACE_CORNERS[face];
}

static bool is_wanted(const MeshSmoother *smoother, CoreCell low) {
    return smoother->chunk->parts & parts_across(0, low.x) & parts_across(1, low.y) &
           parts_across(2, low.z);
}

static bool joins_two_parts(int low) { return (low + 1) % MESH_PART_SIDE == 0; }

// Only slivers of a wall are ever seen, near the surface. So deep in it, colours are rough. A run
// keeps within one part, so that it does not depend on which others were read.
static void close_side(MeshSmoother *smoother, int face) {
    int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    CoreCell low = core_cell(0, 0, 0);
    low.at[axis] = face & 1 ? SIDE - 1 : -1;
    for (low.at[v] = -1; low.at[v] < SIDE; low.at[v]++)
        for (low.at[u] = -1; low.at[u] < SIDE;) {
            Cube cube = cube_at(low);
            low.at[u]++;
            if (!is_wanted(smoother, cube.low)) continue;
            bool runs =
                !joins_two_parts(cube.low.at[u]) && is_face_opaque(smoother, cube.low, face);
            while (runs && !joins_two_parts(low.at[u]) && is_face_opaque(smoother, low, face))
                low.at[u]++;
            add_wall(smoother, cube, face, low.at[u] - cube.low.at[u] - 1);
        }
}

static void start_chunk(MeshSmoother *smoother, const MeshChunk *chunk, unsigned closed_sides,
                        MeshFacets *facets) {
    smoother->chunk = chunk;
    smoother->closed_sides = closed_sides;
    smoother->facets = facets;
    smoother->counted = 0;
    smoother->has_run_out = false;
    if (facets) mesh_crossings_find(&smoother->crossings, chunk);
}

bool mesh_smooth(MeshSmoother *smoother, const MeshChunk *chunk, unsigned closed_sides,
                 MeshFacets *facets) {
    facets->count = facets->opaque_count = 0;
    if (chunk->is_empty) return true;
    start_chunk(smoother, chunk, closed_sides, facets);
    march_layer(smoother, MESH_OPAQUE);
    for (int face = 0; face < MESH_FACES; face++)
        if (closed_sides >> face & 1) close_side(smoother, face);
    facets->opaque_count = facets->count;
    march_layer(smoother, MESH_CLEAR);
    return !smoother->has_run_out;
}

uint32_t mesh_count_facets(MeshSmoother *smoother, const MeshChunk *chunk) {
    if (chunk->is_empty) return 0;
    start_chunk(smoother, chunk, 0, NULL);
    march_layer(smoother, MESH_OPAQUE);
    march_layer(smoother, MESH_CLEAR);
    return smoother->counted;
}
