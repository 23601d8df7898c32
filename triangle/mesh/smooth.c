// A cube of eight cells' centres belongs to the chunk that holds the first of its inside cells.
#include "triangle/mesh/smooth.h"

#include "core/list.h"
#include "triangle/mesh/cases.h"

#include <stdlib.h>

enum {
    SIDE = TRIANGLE_CHUNK_SIDE,
    HALF = TRIANGLE_STEPS / 2,
    // Vertices keep this far from the centres of cells, so that no two ever meet. Any farther,
    // and a gentle slope would show a step of steep slivers at each contour.
    MARGIN = 2,
    // Dry ground may lie as low as the centres of a sea's top cells, and the sea must not be
    // higher.
    LIQUID_TOP = TRIANGLE_STEPS / 16,
    UPPER_CORNERS = 0xcc,
};
static const unsigned FACE_CORNERS[TRIANGLE_FACES] = {0x55, 0xaa, 0x33, UPPER_CORNERS, 0x0f, 0xf0};

struct TriangleSmoother {
    CoreDensity density;
    void *density_reader;
    TriangleCase cases[TRIANGLE_CASES];
    int corner_strides[8];
    // In steps from the opaque cell, by axis and the index of the lower cell. 0 until asked for.
    uint8_t crossings[3][TRIANGLE_PADDED_CELLS];

    const TriangleChunk *chunk;
    unsigned closed_sides;
    TriangleFacets *facets; // NULL while they are only counted.
    uint32_t counted;
    bool has_run_out;
};

typedef struct {
    CoreCell low;
    int index; // Of its lowest cell.
} Cube;

TriangleSmoother *triangle_smoother_create(CoreDensity density) {
    TriangleSmoother *smoother = calloc(1, sizeof *smoother);
    if (!smoother) return NULL;
    smoother->density = density;
    if (density.type) smoother->density_reader = density.type->open_reader(density.self);
    if (density.type && !smoother->density_reader) {
        free(smoother);
        return NULL;
    }
    for (unsigned inside = 0; inside < TRIANGLE_CASES; inside++)
        smoother->cases[inside] = triangle_derive_case(inside);
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            smoother->corner_strides[corner] += (corner >> axis & 1) * triangle_cell_stride(axis);
    return smoother;
}

void triangle_smoother_destroy(TriangleSmoother *smoother) {
    if (!smoother) return;
    if (smoother->density.type) smoother->density.type->close_reader(smoother->density_reader);
    free(smoother);
}

void triangle_facets_free(TriangleFacets *facets) {
    free(facets->facets);
    *facets = (TriangleFacets){0};
}

static Cube cube_at(CoreCell low) { return (Cube){low, triangle_cell_index(low.x, low.y, low.z)}; }

static CoreCell corner_cell(Cube cube, int corner) {
    return core_cell(cube.low.x + (corner & 1), cube.low.y + (corner >> 1 & 1),
                     cube.low.z + (corner >> 2));
}

static CoreMaterialId corner_material(const TriangleSmoother *smoother, Cube cube, int corner) {
    return smoother->chunk->cells[cube.index + smoother->corner_strides[corner]];
}

static unsigned opaque_corners(const TriangleSmoother *smoother, Cube cube) {
    unsigned corners = 0;
    for (int corner = 0; corner < 8; corner++)
        corners |= (unsigned)smoother->chunk->is_opaque[corner_material(smoother, cube, corner)]
                   << corner;
    return corners;
}

// The cell of the world at the centre of one of the chunk's.
static CoreCell sample_cell(TriangleChunkAddress address, CoreCell local) {
    int32_t side = 1 << address.detail;
    for (int axis = 0; axis < 3; axis++)
        local.at[axis] = address.origin.at[axis] + local.at[axis] * side + side / 2;
    return local;
}

// How many steps opaque matter reaches, from one corner of a cube towards the next.
static int opaque_reach(TriangleSmoother *smoother, Cube cube, int from, int to) {
    if (!smoother->density.type) return HALF;
    uint8_t *known =
        &smoother->crossings[(from ^ to) >> 1][cube.index + smoother->corner_strides[from & to]];
    if (*known) return *known;
    TriangleChunkAddress address = smoother->chunk->address;
    double share = smoother->density.type->crossing(smoother->density_reader,
                                                    sample_cell(address, corner_cell(cube, from)),
                                                    sample_cell(address, corner_cell(cube, to)));
    *known = (uint8_t)(MARGIN + share * (TRIANGLE_STEPS - 2 * MARGIN) + 0.5);
    return *known;
}

// The same for a clear material, whose surface runs on into the opaque cells beside it.
static int clear_reach(TriangleSmoother *smoother, Cube cube, int from, int to,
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
        vertex.at[axis] = vertex.at[axis] * TRIANGLE_STEPS + HALF +
                          ((to >> axis & 1) - (from >> axis & 1)) * reach;
    return vertex;
}

static void add_facet(TriangleSmoother *smoother, const CoreCell vertices[3],
                      CoreMaterialId material) {
    TriangleFacets *facets = smoother->facets;
    if (!facets) {
        smoother->counted++;
        return;
    }
    if (!CORE_RESERVE(facets->facets, facets->capacity, facets->count + 1)) {
        smoother->has_run_out = true;
        return;
    }
    TriangleFacet *facet = &facets->facets[facets->count++];
    facet->material = material;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            facet->corners[i][axis] = (int16_t)vertices[i].at[axis];
}

// That of the highest corner, so that grass is seen and not the soil under it. One material for all
// of a sheet keeps the borders between colours straight.
static CoreMaterialId sheet_material(const TriangleSmoother *smoother, Cube cube,
                                     unsigned corners) {
    unsigned highest = corners & UPPER_CORNERS ? corners & UPPER_CORNERS : corners;
    return corner_material(smoother, cube, 31 - __builtin_clz(highest));
}

// The closed sides that a cube lies across.
static unsigned closed_across(const TriangleSmoother *smoother, Cube cube) {
    unsigned sides = 0;
    for (int axis = 0; axis < 3; axis++)
        sides |= (unsigned)((cube.low.at[axis] == -1) | (cube.low.at[axis] == SIDE - 1) << 1)
                 << 2 * axis;
    return sides & smoother->closed_sides;
}

static bool owns(const TriangleSmoother *smoother, Cube cube, unsigned corners) {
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
            if (sides >> 2 * axis & 2) *at = core_min(*at, SIDE * TRIANGLE_STEPS);
            if (axis == 1 && is_level) *at = core_min(*at, vertex_from(cube, 0, 2, LIQUID_TOP).y);
            points[i].at[axis] = *at;
        }
    CoreVec3 normal = core_vec3_cross(core_vec3_subtract(points[1], points[0]),
                                      core_vec3_subtract(points[2], points[0]));
    return core_vec3_dot(normal, normal) > 0;
}

// `own` are the corners of the clear `material`, or with air the opaque ones.
static void march(TriangleSmoother *smoother, Cube cube, unsigned inside, unsigned own,
                  CoreMaterialId material) {
    const TriangleCase *found = &smoother->cases[inside];
    if (found->facet_count == 0 || !owns(smoother, cube, own)) return;
    bool is_level =
        material && smoother->chunk->palette->materials[material].liquid && !(own & UPPER_CORNERS);
    for (int facet = 0; facet < found->facet_count; facet++) {
        unsigned corners = found->facets[facet].corners;
        if (!(corners & own)) continue;
        // With no side closed, only a level facet can be trimmed away, so only its vertices matter.
        if (!smoother->facets && !is_level) {
            smoother->counted++;
            continue;
        }
        CoreCell vertices[3];
        for (int i = 0; i < 3; i++) {
            int edge = found->facets[facet].edges[i], along = 1 << edge / 4;
            int low = triangle_edge_corner(edge), from = inside >> low & 1 ? low : low | along;
            int reach = material ? clear_reach(smoother, cube, from, from ^ along, material)
                                 : opaque_reach(smoother, cube, from, from ^ along);
            vertices[i] = vertex_from(cube, from, from ^ along, reach);
        }
        if (!material)
            add_facet(smoother, vertices, sheet_material(smoother, cube, corners));
        else if (trim(vertices, cube, closed_across(smoother, cube), is_level))
            add_facet(smoother, vertices, material);
    }
}

static void march_cube(TriangleSmoother *smoother, CoreCell low, TriangleLayer layer) {
    Cube cube = cube_at(low);
    unsigned opaque = opaque_corners(smoother, cube);
    if (layer == TRIANGLE_OPAQUE) {
        march(smoother, cube, opaque, opaque, CORE_AIR);
        return;
    }
    for (unsigned rest = ~opaque & 255; rest;) {
        CoreMaterialId material = corner_material(smoother, cube, __builtin_ctz(rest));
        unsigned own = 0;
        for (int corner = 0; corner < 8; corner++)
            own |= (unsigned)(corner_material(smoother, cube, corner) == material) << corner;
        if (material != CORE_AIR) march(smoother, cube, opaque | own, own, material);
        rest &= ~own;
    }
}

// The cubes from (-1, y, z) to (63, y, z). Bits rule out most of those between the two ends.
static void march_row(TriangleSmoother *smoother, int y, int z, TriangleLayer layer) {
    const TriangleChunk *chunk = smoother->chunk;
    const CoreMaterialId *first = &chunk->cells[triangle_cell_index(-1, y, z)];
    uint64_t some = 0, all = UINT64_MAX;
    bool is_uniform = memcmp(first, first + 1, (SIDE + 1) * sizeof *first) == 0;
    for (int i = 0; i < 4; i++) {
        uint64_t cells = chunk->rows[layer][triangle_row_index(y + i / 2, z + i % 2)];
        some |= cells;
        all &= layer == TRIANGLE_OPAQUE ? cells : 0;
        is_uniform = is_uniform && memcmp(first, first + smoother->corner_strides[2 * i],
                                          TRIANGLE_PADDED_SIDE * sizeof *first) == 0;
    }
    if (is_uniform) return;
    march_cube(smoother, core_cell(-1, y, z), layer);
    for (uint64_t mixed = (some | some >> 1) & ~(all & all >> 1) & UINT64_MAX >> 1; mixed;
         mixed &= mixed - 1)
        march_cube(smoother, core_cell(__builtin_ctzll(mixed), y, z), layer);
    march_cube(smoother, core_cell(SIDE - 1, y, z), layer);
}

// The opaque part of one face of a cube. If all of it is opaque, it takes in the `extra` cubes that
// follow along u.
static void add_wall(TriangleSmoother *smoother, Cube cube, int face, int extra) {
    int corners[4], count = 0, u = (face / 2 + 1) % 3;
    triangle_face_corners(face, corners);
    unsigned opaque = opaque_corners(smoother, cube) & FACE_CORNERS[face];
    CoreCell outline[8];
    for (int i = 0; i < 4; i++) {
        int here = corners[i], next = corners[(i + 1) % 4];
        if (opaque >> here & 1) {
            outline[count] = vertex_from(cube, here, here, 0);
            outline[count++].at[u] += (here >> u & 1) * extra * TRIANGLE_STEPS;
        }
        if ((opaque >> here & 1) == (opaque >> next & 1)) continue;
        int from = opaque >> here & 1 ? here : next, to = here ^ next ^ from;
        outline[count++] = vertex_from(cube, from, to, opaque_reach(smoother, cube, from, to));
    }
    for (int i = 2; i < count; i++) {
        const CoreCell vertices[3] = {outline[0], outline[i - 1], outline[i]};
        add_facet(smoother, vertices, sheet_material(smoother, cube, opaque));
    }
}

static bool is_face_opaque(const TriangleSmoother *smoother, CoreCell low, int face) {
    return (opaque_corners(smoother, cube_at(low)) & FACE_CORNERS[face]) == FACE_CORNERS[face];
}

// Only slivers of a wall are ever seen, near the surface. So deep in it, colours are rough.
static void close_side(TriangleSmoother *smoother, int face) {
    enum { LONGEST_RUN = 16 };
    int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    CoreCell low = core_cell(0, 0, 0);
    low.at[axis] = face & 1 ? SIDE - 1 : -1;
    for (low.at[v] = -1; low.at[v] < SIDE; low.at[v]++)
        for (low.at[u] = -1; low.at[u] < SIDE;) {
            Cube cube = cube_at(low);
            int end = core_min(low.at[u] + LONGEST_RUN, SIDE);
            bool is_full = is_face_opaque(smoother, low, face);
            low.at[u]++;
            while (is_full && low.at[u] < end && is_face_opaque(smoother, low, face)) low.at[u]++;
            add_wall(smoother, cube, face, low.at[u] - cube.low.at[u] - 1);
        }
}

static void march_layer(TriangleSmoother *smoother, TriangleLayer layer) {
    for (int y = -1; y < SIDE; y++)
        for (int z = -1; z < SIDE; z++) march_row(smoother, y, z, layer);
}

static void start_chunk(TriangleSmoother *smoother, const TriangleChunk *chunk,
                        unsigned closed_sides, TriangleFacets *facets) {
    smoother->chunk = chunk;
    smoother->closed_sides = closed_sides;
    smoother->facets = facets;
    smoother->counted = 0;
    smoother->has_run_out = false;
    if (smoother->density.type) memset(smoother->crossings, 0, sizeof smoother->crossings);
}

bool triangle_mesh_smooth(TriangleSmoother *smoother, const TriangleChunk *chunk,
                          unsigned closed_sides, TriangleFacets *facets) {
    facets->count = facets->opaque_count = 0;
    if (chunk->is_empty) return true;
    start_chunk(smoother, chunk, closed_sides, facets);
    march_layer(smoother, TRIANGLE_OPAQUE);
    for (int face = 0; face < TRIANGLE_FACES; face++)
        if (closed_sides >> face & 1) close_side(smoother, face);
    facets->opaque_count = facets->count;
    march_layer(smoother, TRIANGLE_CLEAR);
    return !smoother->has_run_out;
}

uint32_t triangle_count_facets(TriangleSmoother *smoother, const TriangleChunk *chunk) {
    if (chunk->is_empty) return 0;
    start_chunk(smoother, chunk, 0, NULL);
    march_layer(smoother, TRIANGLE_OPAQUE);
    march_layer(smoother, TRIANGLE_CLEAR);
    return smoother->counted;
}
