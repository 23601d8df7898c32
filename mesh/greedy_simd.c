// Finds faces 64 at a time from the chunk's rows of bits, level by level, and hands them to
// merge.h.
#include "mesh/greedy_simd.h"

#include "core/os/memory.h"
#include "mesh/merge.h"
#include "mesh/rows.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE };
#define PART_STARTS 0x0001000100010001U

// Between calls, every line is empty and no front has a quad.
struct MeshMerger {
    MeshFront fronts[2][2];      // Of X and then Y, and of Z.
    MeshLine level;              // The present one, for X and then for Z.
    MeshLine across_y[SIDE + 1]; // By Z. They are merged once all levels are in.
    MeshFourWords turning[SIDE]; // By Z: what `level` needs for X, with its bits along X.
};

// The rows of a level that may have a face. Most others are wholly buried, or air.
SIMD_INLINE uint64_t exposed_rows(const MeshChunk *chunk, MeshLayer layer, int y) {
    const int first = mesh_row_index(y, 0);
    uint64_t exposed = 0;
    for (int part = 0; part < SIDE; part += MESH_PART_SIDE) {
        const MeshFourWords *own = (const MeshFourWords *)&chunk->rows[layer][first + part];
        const uint64_t wanted = mesh_row_in_parts(chunk->parts, y, part);
        if (!mesh_words_used((own[0] | own[1] | own[2] | own[3]) & wanted)) continue;
        SIMD_UNROLL
        for (int z = part; z < part + MESH_PART_SIDE; z += 4, own++) {
            const uint64_t *opaque = &chunk->rows[MESH_OPAQUE][first + z];
            const uint8_t *ends = &chunk->ends[MESH_OPAQUE][first + z];
            const MeshFourWords row = *(const MeshFourWords *)opaque;
            const uint64_t both_ends = ends[0] & ends[1] & ends[2] & ends[3];
            MeshFourWords hidden = (row << 1 | (both_ends & 1)) & (row >> 1 | both_ends >> 1 << 63);
            SIMD_UNROLL
            for (int step = 1; step <= MESH_PADDED_SIDE; step += MESH_PADDED_SIDE - 1)
                hidden &= *(const MeshFourWords *)(opaque - step) &
                          *(const MeshFourWords *)(opaque + step);
            exposed |= mesh_words_used(*own & wanted & ~hidden) << z;
        }
    }
    return exposed;
}

SIMD_INLINE uint64_t faces_of(const MeshChunk *chunk, MeshLayer layer, int row, uint64_t own,
                              int face) {
    uint64_t faces = own & ~mesh_opaque_ahead(chunk, row, face);
    if (layer == MESH_OPAQUE) return faces;
    return faces & ~mesh_cells_alike(mesh_row_cells(chunk, row),
                                     (face & 1 ? 1 : -1) * mesh_cell_stride(face / 2));
}

SIMD_INLINE void set_plane(MeshLine *line, int plane, const uint64_t faces[2], uint64_t like_last,
                           uint64_t like_last_line) {
    SIMD_UNROLL
    for (int is_up = 0; is_up < 2; is_up++) {
        line->faces[is_up][plane] = faces[is_up];
        line->used[is_up] |= (uint64_t)(faces[is_up] != 0) << plane;
    }
    line->like_last[plane] = like_last;
    line->like_last_line[plane] = like_last_line;
}

// Gives the values of X at which faces look down that axis, and up it, in the first two words.
SIMD_INLINE MeshFourWords read_level(const MeshMerge *merge, MeshLayer layer, int y,
                                     MeshMerger *merger) {
    const MeshChunk *chunk = merge->chunk;
    const MeshFaceRows *left_out = merge->left_out;
    MeshFourWords any = {0};
    for (uint64_t rest = exposed_rows(chunk, layer, y); rest; rest &= rest - 1) {
        const int z = __builtin_ctzll(rest), row = mesh_row_index(y, z);
        const uint64_t own = chunk->rows[layer][row] & mesh_row_in_parts(chunk->parts, y, z);
        uint64_t faces[MESH_FACES], alike[3];
        SIMD_UNROLL
        for (int face = 0; face < MESH_FACES; face++)
            faces[face] = faces_of(chunk, layer, row, own, face);
        if (__builtin_expect(left_out != NULL, 0)) {
            SIMD_UNROLL
            for (int face = 0; face < MESH_FACES; face++) faces[face] &= ~left_out->of[row][face];
        }
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            alike[axis] = mesh_cells_alike(mesh_row_cells(chunk, row), -mesh_cell_stride(axis));
        any |= merger->turning[z] = (MeshFourWords){faces[0], faces[1], alike[2], alike[1]};
        set_plane(&merger->across_y[z], y, faces + 2, alike[0], alike[2]);
        set_plane(&merger->level, z, faces + 4, alike[0], alike[1]);
    }
    return any;
}

// Three of the six rounds that swap the rows and columns of four squares of bits. They stay among
// eight rows, `stride` apart, which fit in registers.
SIMD_INLINE void swap_blocks(MeshFourWords eight[8], int stride) {
    SIMD_UNROLL
    for (int half = 4; half > 0; half /= 2) {
        const int shift = half * stride;
        const uint64_t low = UINT64_MAX / (((uint64_t)1 << shift) + 1);
        SIMD_UNROLL
        for (int i = 0; i < 8; i++) {
            if (i & half) continue;
            MeshFourWords moved = (eight[i] >> shift ^ eight[i + half]) & low;
            eight[i] ^= moved << shift;
            eight[i + half] ^= moved;
        }
    }
}

// Faces that look along X have their runs along Z, so their bits are turned. This clears `rows`.
SIMD_INLINE void turn_level(MeshFourWords rows[SIDE], MeshLine *line) {
    MeshFourWords eight[8];
    for (int first = 0; first < 8; first++) {
        SIMD_UNROLL
        for (int i = 0; i < 8; i++) eight[i] = rows[first + 8 * i];
        swap_blocks(eight, 8);
        SIMD_UNROLL
        for (int i = 0; i < 8; i++) rows[first + 8 * i] = eight[i];
    }
    for (int first = 0; first < SIDE; first += 8) {
        SIMD_UNROLL
        for (int i = 0; i < 8; i++) eight[i] = rows[first + i];
        swap_blocks(eight, 1);
        SIMD_UNROLL
        for (int i = 0; i < 8; i++) {
            rows[first + i] = (MeshFourWords){0};
            line->faces[0][first + i] = eight[i][0];
            line->faces[1][first + i] = eight[i][1];
            line->like_last[first + i] = eight[i][2];
            line->like_last_line[first + i] = eight[i][3];
        }
    }
}

static __attribute__((noinline)) bool merge_line(const MeshMerge *merge, MeshMerger *merger,
                                                 MeshLine *next, int axis, int line,
                                                 uint32_t flags) {
    // Inlined for each axis, so that the loops have no choices to make.
    if (axis == 0) return mesh_merge_line(merge, merger->fronts[0], next, 0, line, flags);
    if (axis == 1) return mesh_merge_line(merge, merger->fronts[0], next, 1, line, flags);
    return mesh_merge_line(merge, merger->fronts[1], next, 2, line, flags);
}

SIMD_INLINE bool mesh_layer(const MeshMerge *merge, MeshMerger *merger, MeshLayer layer) {
    for (int y = 0; y <= SIDE; y++) {
        MeshFourWords any = {0};
        if (y < SIDE) any = read_level(merge, layer, y, merger);
        if (!merge_line(merge, merger, &merger->level, 2, y, 0)) return false;
        if (any[0] | any[1]) turn_level(merger->turning, &merger->level);
        merger->level.used[0] = any[0];
        merger->level.used[1] = any[1];
        if (!merge_line(merge, merger, &merger->level, 0, y, 0)) return false;
    }
    for (int z = 0; z <= SIDE; z++)
        if (!merge_line(merge, merger, &merger->across_y[z], 1, z, 0)) return false;
    return true;
}

// One line of the faces on a closed side that opaque cells beyond it would hide.
static void read_seam(const MeshChunk *chunk, int face, int index, MeshLine *line) {
    const int axis = face / 2, plane = face & 1 ? SIDE - 1 : 0;
    const int run_stride = mesh_cell_stride(mesh_run_axis(axis));
    const int line_stride = mesh_cell_stride(mesh_line_axis(axis));
    uint64_t faces[2] = {0}, like_last = 0, like_last_line = 0;
    for (int along = 0; along < (axis == 0 ? SIDE : 1); along++) {
        const int y = axis == 1 ? plane : index, z = axis == 0 ? along : axis == 1 ? index : plane;
        const int row = mesh_row_index(y, z);
        const CoreMaterialId *cells = mesh_row_cells(chunk, row);
        uint64_t hidden = chunk->rows[MESH_OPAQUE][row] & mesh_opaque_ahead(chunk, row, face) &
                          mesh_row_in_parts(chunk->parts, y, z);
        if (axis > 0) {
            faces[face & 1] = hidden;
            like_last = mesh_cells_alike(cells, -run_stride);
            like_last_line = mesh_cells_alike(cells, -line_stride);
        } else if (hidden >> plane & 1) {
            faces[face & 1] |= (uint64_t)1 << z;
            like_last |= (uint64_t)(cells[plane] == cells[plane - run_stride]) << z;
            like_last_line |= (uint64_t)(cells[plane] == cells[plane - line_stride]) << z;
        }
    }
    set_plane(line, plane, faces, like_last, like_last_line);
}

static bool mesh_seams(const MeshMerge *merge, MeshMerger *merger, unsigned closed_sides) {
    for (int face = 0; face < MESH_FACES; face++)
        for (int line = 0; line <= SIDE && closed_sides >> face & 1; line++) {
            if (line < SIDE) read_seam(merge->chunk, face, line, &merger->level);
            if (!merge_line(merge, merger, &merger->level, face / 2, line, MESH_QUAD_SEAM))
                return false;
        }
    return true;
}

bool SIMD_NAME(mesh_greedy)(const MeshChunk *chunk, MeshMerging merging, MeshQuads *quads) {
    quads->count = quads->opaque_count = 0;
    if (!quads->merger) {
        quads->merger = core_allocate_aligned(_Alignof(MeshMerger), sizeof *quads->merger);
        if (!quads->merger) return false;
        memset(quads->merger, 0, sizeof *quads->merger);
    }
    const MeshMerge merge = {chunk, quads, merging.keeps_parts_apart ? PART_STARTS : 1,
                             merging.left_out};
    if (mesh_layer(&merge, quads->merger, MESH_OPAQUE) &&
        mesh_seams(&merge, quads->merger, merging.closed_sides)) {
        quads->opaque_count = quads->count;
        if (mesh_layer(&merge, quads->merger, MESH_CLEAR)) return true;
    }
    mesh_quads_free(quads); // The merger was left part of the way through.
    return false;
}
