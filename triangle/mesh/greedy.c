// Faces are found 64 at a time from the chunk's rows of bits, and merged a plane at a time.
#include "triangle/mesh/greedy.h"

#include "core/list.h"

#include <stdlib.h>

enum { SIDE = TRIANGLE_CHUNK_SIDE, PLANE_FACES = SIDE * SIDE };

// The faces that look one way. A plane's rows run along X, or along Z where the plane cuts X.
typedef struct {
    uint64_t planes[SIDE][SIDE];
    uint64_t used_rows[SIDE];   // Of each plane. Merging leaves both arrays zero again.
    uint32_t looks[SIDE][SIDE]; // Of the plane being merged.
    const TriangleChunk *chunk;
    unsigned closed_sides;
    TriangleLayer layer;
    int face, axis, bit_axis, row_axis;
    int ahead; // From a cell's index to that of the cell that its face looks at.
} Sweep;

static uint64_t without_own_kind(const Sweep *sweep, int row, uint64_t faces) {
    const CoreMaterialId *cells = &sweep->chunk->cells[row * TRIANGLE_PADDED_SIDE + 1];
    if (memcmp(cells, cells + sweep->ahead, SIDE * sizeof *cells) == 0) return 0;
    for (uint64_t rest = faces; rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        faces &= ~((uint64_t)(cells[x] == cells[x + sweep->ahead]) << x);
    }
    return faces;
}

static inline void add_faces(Sweep *sweep, int axis, int y, int z, uint64_t faces) {
    if (axis == 0) {
        for (; faces; faces &= faces - 1) {
            int x = __builtin_ctzll(faces);
            sweep->planes[x][y] |= (uint64_t)1 << z;
            sweep->used_rows[x] |= (uint64_t)1 << y;
        }
        return;
    }
    int plane = axis == 1 ? y : z, row = axis == 1 ? z : y;
    sweep->planes[plane][row] |= faces;
    sweep->used_rows[plane] |= (uint64_t)1 << row;
}

// Inlined for each face, so that the loop has no choices to make.
static inline __attribute__((always_inline)) void find_faces(Sweep *sweep, int face,
                                                             uint64_t levels) {
    const TriangleChunk *chunk = sweep->chunk;
    const uint64_t *own = chunk->rows[sweep->layer];
    bool is_clear = sweep->layer == TRIANGLE_CLEAR;
    for (; levels; levels &= levels - 1)
        for (int y = __builtin_ctzll(levels), z = 0; z < SIDE; z++) {
            int row = triangle_row_index(y, z);
            uint64_t faces = own[row] & ~triangle_opaque_ahead(chunk, row, face);
            if (faces && is_clear) faces = without_own_kind(sweep, row, faces);
            if (faces) add_faces(sweep, face / 2, y, z, faces);
        }
}

static void close_side(Sweep *sweep) {
    int last = sweep->face & 1 ? SIDE - 1 : 0;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++) {
            uint64_t faces = sweep->chunk->rows[TRIANGLE_OPAQUE][triangle_row_index(y, z)];
            if (sweep->axis == 0)
                faces &= (uint64_t)1 << last;
            else if ((sweep->axis == 1 ? y : z) != last)
                continue;
            if (faces) add_faces(sweep, sweep->axis, y, z, faces);
        }
}

// Faces merge only if all of their `look` is the same.
static void find_looks(Sweep *sweep, int plane) {
    const bool *is_opaque = sweep->chunk->is_opaque;
    const int bit_stride = triangle_cell_stride(sweep->bit_axis), ahead = sweep->ahead;
    const uint32_t face = (uint32_t)sweep->face << TRIANGLE_QUAD_FACE_SHIFT;
    bool may_be_seam = plane == 0 || plane == SIDE - 1;
    for (uint64_t rows = sweep->used_rows[plane]; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        int first = triangle_cell_index(0, 0, 0) + plane * triangle_cell_stride(sweep->axis) +
                    row * triangle_cell_stride(sweep->row_axis);
        for (uint64_t rest = sweep->planes[plane][row]; rest; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            const CoreMaterialId *cell = &sweep->chunk->cells[first + bit * bit_stride];
            uint32_t look = face | *cell;
            if (may_be_seam && is_opaque[cell[ahead]]) look |= TRIANGLE_QUAD_SEAM;
            sweep->looks[row][bit] = look;
        }
    }
}

static inline bool are_all(const uint32_t *looks, int count, uint32_t look) {
    for (int i = 0; i < count; i++)
        if (looks[i] != look) return false;
    return true;
}

// Takes the longest run in a row, and then as many rows as repeat it.
static TriangleQuad *merge_plane(Sweep *sweep, int plane, TriangleQuad *quad) {
    uint64_t *faces = sweep->planes[plane];
    const int bit_shift = 6 * sweep->bit_axis, row_shift = 6 * sweep->row_axis;
    const int run_shift = sweep->axis == 2 ? 18 : 24, rows_shift = 18 + 24 - run_shift;
    for (uint64_t rows = sweep->used_rows[plane]; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        for (uint64_t rest = faces[row]; rest;) {
            int first = __builtin_ctzll(rest), end = first + 1, end_row = row + 1;
            uint32_t look = sweep->looks[row][first];
            while (end < SIDE && rest >> end & 1 && sweep->looks[row][end] == look) end++;
            uint64_t run = UINT64_MAX >> (SIDE - (end - first)) << first;
            rest &= ~run;
            while (end_row < SIDE && (faces[end_row] & run) == run &&
                   are_all(&sweep->looks[end_row][first], end - first, look))
                faces[end_row++] &= ~run;
            int place = plane << 6 * sweep->axis | first << bit_shift | row << row_shift |
                        (end - first - 1) << run_shift | (end_row - row - 1) << rows_shift;
            *quad++ = (TriangleQuad){(uint32_t)place, look};
        }
        faces[row] = 0;
    }
    sweep->used_rows[plane] = 0;
    return quad;
}

static bool make_room_for_plane(TriangleQuads *quads) {
    return CORE_RESERVE(quads->quads, quads->capacity, quads->count + PLANE_FACES);
}

// `levels` has a bit for each y at which the layer may have a face.
static bool mesh_face(Sweep *sweep, int face, uint64_t levels, TriangleQuads *quads) {
    sweep->face = face;
    sweep->axis = face / 2;
    sweep->bit_axis = sweep->axis == 0 ? 2 : 0;
    sweep->row_axis = sweep->axis == 1 ? 2 : 1;
    sweep->ahead = (face & 1 ? 1 : -1) * triangle_cell_stride(sweep->axis);
#pragma GCC unroll 6
    for (int constant = 0; constant < TRIANGLE_FACES; constant++)
        if (face == constant) find_faces(sweep, constant, levels);
    if (sweep->layer == TRIANGLE_OPAQUE && sweep->closed_sides >> face & 1) close_side(sweep);
    for (int plane = 0; plane < SIDE; plane++) {
        if (!sweep->used_rows[plane]) continue;
        if (!make_room_for_plane(quads)) return false;
        find_looks(sweep, plane);
        quads->count =
            (uint32_t)(merge_plane(sweep, plane, quads->quads + quads->count) - quads->quads);
    }
    return true;
}

static uint64_t filled_levels(const TriangleChunk *chunk, TriangleLayer layer) {
    uint64_t levels = 0;
    for (int y = 0; y < SIDE; y++) {
        const uint64_t *rows = &chunk->rows[layer][triangle_row_index(y, 0)];
        uint64_t filled = 0;
        for (int z = 0; z < SIDE; z++) filled |= rows[z];
        levels |= (uint64_t)(filled != 0) << y;
    }
    return levels;
}

bool triangle_mesh_greedy(const TriangleChunk *chunk, unsigned closed_sides, TriangleQuads *quads) {
    Sweep sweep = {.chunk = chunk, .closed_sides = closed_sides};
    quads->count = 0;
    uint32_t *start = quads->starts;
    for (sweep.layer = TRIANGLE_OPAQUE; sweep.layer < TRIANGLE_LAYERS; sweep.layer++) {
        uint64_t levels = filled_levels(chunk, sweep.layer);
        for (int face = 0; face < TRIANGLE_FACES; face++) {
            *start++ = quads->count;
            if (levels && !mesh_face(&sweep, face, levels, quads)) return false;
        }
    }
    *start = quads->count;
    return true;
}

void triangle_quads_free(TriangleQuads *quads) {
    free(quads->quads);
    *quads = (TriangleQuads){0};
}

void triangle_quad_corners(TriangleQuad quad, CoreCell corners[4]) {
    int axis = triangle_quad_face(quad) / 2, is_up = triangle_quad_face(quad) & 1;
    CoreCell first = triangle_quad_cell(quad);
    first.at[axis] += is_up;
    for (int corner = 0; corner < 4; corner++) corners[corner] = first;
    int along_u = is_up ? 1 : 3, along_v = is_up ? 3 : 1;
    corners[along_u].at[(axis + 1) % 3] += triangle_quad_width(quad);
    corners[along_v].at[(axis + 2) % 3] += triangle_quad_height(quad);
    corners[2].at[(axis + 1) % 3] += triangle_quad_width(quad);
    corners[2].at[(axis + 2) % 3] += triangle_quad_height(quad);
}
