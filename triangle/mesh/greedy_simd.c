// Faces are found 64 at a time from the chunk's rows of bits, and cut into runs of one material. A
// run joins the quad of the line before it if the two have the same ends and material.
#include "triangle/mesh/greedy.h"

#include "core/list.h"
#include "triangle/mesh/rows.h"

#include <stdlib.h>

enum { SIDE = TRIANGLE_CHUNK_SIDE, ROWS = SIDE * SIDE };
enum { KEY_LAST_SHIFT = 20, KEY_LINE_SHIFT = 26 }; // Above a quad's `look`.
#define PART_STARTS 0x0001000100010001U

// A row of the chunk that has some face.
typedef struct {
    uint64_t own;   // Its cells of the layer, within the chunk's parts.
    uint64_t alike; // The cells that may share a run with the one before, along X.
    int y, z;
} Row;

// Runs of faces in one plane. They lie along X, or along Z where the plane cuts X.
typedef struct {
    uint64_t firsts, lasts;
    int plane, line; // The second is Z where the plane cuts Y, and otherwise Y.
} Line;

typedef struct {
    Line all[ROWS + 1]; // One more is written than is kept.
    int count;
} Lines;

typedef uint64_t FourWords __attribute__((vector_size(32), aligned(8)));

struct TriangleMerger {
    Row rows[ROWS + 1];
    int row_count;
    Lines lines[2]; // That face down an axis, and up it.
    // The last run that started at each place of each plane, and its quad.
    struct {
        uint32_t key, quad;
    } open[SIDE][SIDE];
};

typedef struct {
    const TriangleChunk *chunk;
    TriangleMerger *merger;
    TriangleLayer layer;
    uint64_t cuts; // The coordinates, on any axis, at which no quad goes on from the one before.
} Sweep;

SIMD_INLINE void find_rows(const Sweep *sweep) {
    const TriangleChunk *chunk = sweep->chunk;
    Row *rows = sweep->merger->rows;
    int count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int first = 0; first < SIDE; first += TRIANGLE_PART_SIDE) {
            const uint64_t *own = &chunk->rows[sweep->layer][triangle_row_index(y, 0)];
            uint64_t wanted = triangle_row_in_parts(chunk->parts, y, first), any = 0;
            SIMD_UNROLL
            for (int i = 0; i < TRIANGLE_PART_SIDE; i++) any |= own[first + i];
            for (int z = first; z < first + TRIANGLE_PART_SIDE && any & wanted; z++) {
                uint64_t hidden = UINT64_MAX;
                SIMD_UNROLL
                for (int face = 0; face < TRIANGLE_FACES; face++)
                    hidden &= triangle_opaque_ahead(chunk, triangle_row_index(y, z), face);
                rows[count] = (Row){own[z] & wanted, 0, y, z};
                count += (own[z] & wanted & ~hidden) != 0;
            }
        }
    for (Row *row = rows; row < rows + count; row++)
        row->alike =
            ~sweep->cuts &
            triangle_cells_alike(triangle_row_cells(chunk, triangle_row_index(row->y, row->z)), -1);
    sweep->merger->row_count = count;
}

SIMD_INLINE uint64_t faces_of(const Sweep *sweep, const Row *row, int face) {
    int index = triangle_row_index(row->y, row->z);
    uint64_t faces = row->own & ~triangle_opaque_ahead(sweep->chunk, index, face);
    if (sweep->layer == TRIANGLE_OPAQUE) return faces;
    return faces & ~triangle_cells_alike(triangle_row_cells(sweep->chunk, index),
                                         (face & 1 ? 1 : -1) * triangle_cell_stride(face / 2));
}

SIMD_INLINE void add_line(Lines *lines, uint64_t faces, uint64_t alike, int plane, int line) {
    uint64_t joined = faces & faces << 1 & alike;
    lines->all[lines->count] = (Line){faces & ~joined, faces & ~(joined >> 1), plane, line};
    lines->count += faces != 0;
}

SIMD_INLINE void list_along_x(const Sweep *sweep, int axis) {
    TriangleMerger *merger = sweep->merger;
    for (const Row *row = merger->rows; row < merger->rows + merger->row_count; row++) {
        SIMD_UNROLL
        for (int is_up = 0; is_up < 2; is_up++)
            add_line(&merger->lines[is_up], faces_of(sweep, row, 2 * axis + is_up), row->alike,
                     axis == 1 ? row->y : row->z, axis == 1 ? row->z : row->y);
    }
}

// Swaps the rows and the columns of four squares of bits.
SIMD_INLINE void transpose(FourWords rows[SIDE]) {
    uint64_t low = UINT32_MAX;
    SIMD_UNROLL
    for (int half = SIDE / 2; half > 0; half /= 2, low ^= low << half)
        for (int block = 0; block < SIDE; block += 2 * half)
            for (int i = block; i < block + half; i++) {
                FourWords moved = (rows[i] >> half ^ rows[i + half]) & low;
                rows[i] ^= moved << half;
                rows[i + half] ^= moved;
            }
}

// Faces that look along X have their runs along Z, so each level's bits are turned first.
SIMD_INLINE void list_along_z(const Sweep *sweep) {
    TriangleMerger *merger = sweep->merger;
    const Row *row = merger->rows, *end = row + merger->row_count;
    while (row < end) {
        FourWords level[SIDE] = {{0}};
        const int y = row->y;
        for (; row < end && row->y == y; row++) {
            const CoreMaterialId *cells =
                triangle_row_cells(sweep->chunk, triangle_row_index(y, row->z));
            level[row->z] = (FourWords){faces_of(sweep, row, 0), faces_of(sweep, row, 1),
                                        triangle_cells_alike(cells, -triangle_cell_stride(2)), 0};
        }
        transpose(level);
        for (int x = 0; x < SIDE; x++) {
            add_line(&merger->lines[0], level[x][0], level[x][2] & ~sweep->cuts, x, y);
            add_line(&merger->lines[1], level[x][1], level[x][2] & ~sweep->cuts, x, y);
        }
    }
}

// The faces on a closed side that opaque cells beyond it would hide.
static void list_seams(const Sweep *sweep, int face, Lines *lines) {
    const TriangleChunk *chunk = sweep->chunk;
    const int axis = face / 2, plane = face & 1 ? SIDE - 1 : 0;
    for (int line = 0; line < SIDE; line++) {
        uint64_t faces = 0, alike = 0;
        for (int along = 0; along < (axis == 0 ? SIDE : 1); along++) {
            int y = axis == 1 ? plane : line, z = axis == 0 ? along : axis == 1 ? line : plane;
            int row = triangle_row_index(y, z);
            const CoreMaterialId *cells = triangle_row_cells(chunk, row);
            uint64_t hidden = chunk->rows[TRIANGLE_OPAQUE][row] &
                              triangle_opaque_ahead(chunk, row, face) &
                              triangle_row_in_parts(chunk->parts, y, z);
            faces |= axis == 0 ? (hidden >> plane & 1) << z : hidden;
            alike |= axis == 0
                         ? (uint64_t)(cells[plane] == cells[plane - TRIANGLE_PADDED_SIDE]) << z
                         : triangle_cells_alike(cells, -1);
        }
        add_line(lines, faces, alike & ~sweep->cuts, plane, line);
    }
}

// With no branch for a run: whether it goes on from the line before would be a guess.
SIMD_INLINE uint32_t merge_line(const Sweep *sweep, const Line *line, int axis, uint32_t look,
                                TriangleQuad *quads, uint32_t count) {
    const int run_axis = axis == 0 ? 2 : 0, line_axis = axis == 1 ? 2 : 1;
    const int run_shift = axis == 2 ? 18 : 24, lines_shift = 18 + 24 - run_shift;
    const CoreMaterialId *cells =
        &sweep->chunk
             ->cells[triangle_cell_index(0, 0, 0) + line->plane * triangle_cell_stride(axis) +
                     line->line * triangle_cell_stride(line_axis)];
    const uint32_t place = (uint32_t)(line->plane << 6 * axis | line->line << 6 * line_axis);
    const uint32_t line_key = (uint32_t)line->line << KEY_LINE_SHIFT;
    const uint32_t step = (uint32_t)(~sweep->cuts >> line->line & 1) << KEY_LINE_SHIFT;
    __typeof__(**sweep->merger->open) *open = sweep->merger->open[line->plane];
    uint64_t firsts = line->firsts, lasts = line->lasts;
    do {
        size_t first = (size_t)__builtin_ctzll(firsts), last = (size_t)__builtin_ctzll(lasts);
        uint32_t own_look = look | cells[first * (size_t)triangle_cell_stride(run_axis)];
        uint32_t key = own_look | (uint32_t)last << KEY_LAST_SHIFT | line_key;
        uint32_t goes_on = open[first].key + step == key;
        uint32_t quad = count ^ ((count ^ open[first].quad) & -goes_on);
        quads[count].place =
            place | (uint32_t)(first << 6 * run_axis | (last - first) << run_shift);
        quads[count].look = own_look;
        quads[quad].place += goes_on << lines_shift;
        open[first].key = key;
        open[first].quad = quad;
        count += 1 - goes_on;
        lasts &= lasts - 1;
    } while (firsts &= firsts - 1);
    return count;
}

// Empties the list.
SIMD_INLINE bool merge_lines(const Sweep *sweep, Lines *lines, int axis, uint32_t look,
                             TriangleQuads *quads) {
    const Line *end = lines->all + lines->count;
    lines->count = 0;
    size_t most = quads->count;
    for (const Line *line = lines->all; line < end; line++)
        most += (size_t)__builtin_popcountll(line->firsts);
    if (!CORE_RESERVE(quads->quads, quads->capacity, most)) return false;
    const Sweep own = *sweep; // No store can change a copy, so it stays in registers.
    TriangleQuad *all = quads->quads;
    uint32_t count = quads->count;
    for (const Line *line = lines->all; line < end; line++)
        count = merge_line(&own, line, axis, look, all, count);
    quads->count = count;
    return true;
}

SIMD_INLINE bool mesh_axis(const Sweep *sweep, int axis, unsigned closed_sides,
                           TriangleQuads *quads) {
    Lines *lines = sweep->merger->lines;
    lines[0].count = lines[1].count = 0;
    if (axis == 0)
        list_along_z(sweep);
    else
        list_along_x(sweep, axis);
    for (int face = 2 * axis; face < 2 * axis + 2; face++, lines++) {
        uint32_t look = (uint32_t)face << TRIANGLE_QUAD_FACE_SHIFT;
        quads->starts[TRIANGLE_FACES * (int)sweep->layer + face] = quads->count;
        if (!merge_lines(sweep, lines, axis, look, quads)) return false;
        if (!(closed_sides >> face & 1)) continue;
        list_seams(sweep, face, lines);
        if (!merge_lines(sweep, lines, axis, look | TRIANGLE_QUAD_SEAM, quads)) return false;
    }
    return true;
}

// Inlined for each layer and axis, so that the loops have no choices to make.
SIMD_INLINE bool mesh_layer(Sweep sweep, TriangleLayer layer, unsigned closed_sides,
                            TriangleQuads *quads) {
    sweep.layer = layer;
    find_rows(&sweep);
    return mesh_axis(&sweep, 0, closed_sides, quads) && mesh_axis(&sweep, 1, closed_sides, quads) &&
           mesh_axis(&sweep, 2, closed_sides, quads);
}

bool SIMD_NAME(triangle_mesh_greedy)(const TriangleChunk *chunk, TriangleMerging merging,
                                     TriangleQuads *quads) {
    quads->count = 0;
    if (!quads->merger) quads->merger = malloc(sizeof *quads->merger);
    if (!quads->merger) return false;
    memset(quads->merger->open, 0, sizeof quads->merger->open);
    Sweep sweep = {chunk, quads->merger, .cuts = merging.keeps_parts_apart ? PART_STARTS : 1};
    if (!mesh_layer(sweep, TRIANGLE_OPAQUE, merging.closed_sides, quads) ||
        !mesh_layer(sweep, TRIANGLE_CLEAR, 0, quads))
        return false;
    quads->starts[CORE_COUNT(quads->starts) - 1] = quads->count;
    return true;
}
