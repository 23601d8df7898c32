// Merges faces into rectangles, a line at a time and in four planes at once, for greedy_simd.c.
//
// A quad starts as the longest run of one material that is left in a line, and goes on through as
// many lines as repeat all of it. Whether a quad goes on is worked out on bits, with no branch.
#ifndef MESH_MERGE_H
#define MESH_MERGE_H
#include "core/base/list.h"
#include "core/simd/simd_eight.h"
#include "mesh/chunk_layout.h"
#include "mesh/quads.h"

enum { MESH_PLANES = MESH_CHUNK_SIDE, MESH_LINES_BACK = 3 };

typedef uint64_t MeshFourWords __attribute__((vector_size(32), aligned(8), may_alias));

// Runs lie along X, or along Z where the planes cut X. Lines follow one another along Y, or along Z
// where the planes cut Y.
SIMD_INLINE int mesh_run_axis(int axis) { return axis == 0 ? 2 : 0; }
SIMD_INLINE int mesh_line_axis(int axis) { return axis == 1 ? 2 : 1; }

// One line of every plane of an axis. Merging leaves `faces` and `used` zero again.
typedef struct {
    _Alignas(64) uint64_t faces[2][MESH_PLANES]; // That look down the axis, and up it.
    // The cells of the same material as the one before in the line, and as that in the line before.
    uint64_t like_last[MESH_PLANES], like_last_line[MESH_PLANES];
    uint64_t used[2]; // The planes with any face.
} MeshLine;

// The quads of one face that reach the last line, in every plane. Starts as {0}.
typedef struct {
    _Alignas(64) uint64_t firsts[MESH_PLANES];
    uint64_t lasts[MESH_PLANES], cover[MESH_PLANES];
    // For each line, the faces whose quads came on from the one before. It is read backwards.
    uint64_t came_on[MESH_LINES_BACK + MESH_CHUNK_SIDE + 1][MESH_PLANES];
    uint64_t used;
} MeshFront;

// The quads that did not go on into a line.
typedef struct {
    _Alignas(64) uint64_t firsts[MESH_PLANES];
    uint64_t lasts[MESH_PLANES];
    uint64_t ages[2][MESH_PLANES]; // In binary, how many lines each has before its last, up to 3.
    uint64_t planes;
} MeshEnded;

typedef struct {
    const MeshChunk *chunk;
    MeshQuads *quads;
    uint64_t cuts; // The coordinates, on any axis, at which no quad goes on from the one before.
    const MeshFaceRows *left_out;
} MeshMerge;

SIMD_INLINE MeshFourWords *mesh_four_at(uint64_t *words) { return (MeshFourWords *)words; }

// A bit for each word that is not zero.
SIMD_INLINE uint64_t mesh_words_used(MeshFourWords words) {
    const Ints8 signs = (Ints8)(words | -words);
    return ints8_sign_bits((Ints8){signs[1], signs[3], signs[5], signs[7], signs[1], signs[3],
                                   signs[5], signs[7]}) &
           15;
}

// All the faces of the quads that go on. A carry runs from a quad's first face to its last if all
// of them `fit`, and the answer then spreads back in doubling steps.
SIMD_INLINE MeshFourWords mesh_going_on(MeshFourWords firsts, MeshFourWords lasts,
                                        MeshFourWords fit, bool are_short) {
    MeshFourWords inner = fit & ~lasts, going = (inner + (firsts & fit)) & lasts & fit;
    SIMD_UNROLL
    for (int step = 1; step < MESH_CHUNK_SIDE; step *= 2) {
        if (step == MESH_PART_SIDE && are_short) break;
        going |= going >> step & inner;
        inner &= inner >> step;
    }
    return going;
}

SIMD_INLINE void mesh_count_back(MeshFront *front, int line, int plane, MeshEnded *ended) {
    _Static_assert(MESH_LINES_BACK == 3, "these are the three lines before this one");
    MeshFourWords one = *mesh_four_at(&front->came_on[line + 2][plane]);
    MeshFourWords two = one & *mesh_four_at(&front->came_on[line + 1][plane]);
    MeshFourWords three = two & *mesh_four_at(&front->came_on[line][plane]);
    *mesh_four_at(&ended->ages[0][plane]) = one ^ two ^ three;
    *mesh_four_at(&ended->ages[1][plane]) = two;
}

SIMD_INLINE void mesh_advance(const MeshMerge *merge, MeshFront *front, MeshLine *next, int is_up,
                              int line, MeshEnded *ended) {
    const uint64_t cuts = merge->cuts, is_joined = cuts >> (line & 63) & 1 ? 0 : UINT64_MAX;
    uint64_t fours = front->used | next->used[is_up], planes = 0;
    fours |= fours >> 1;
    for (fours = (fours | fours >> 2) & 0x1111111111111111; fours; fours &= fours - 1) {
        const int plane = __builtin_ctzll(fours);
        MeshFourWords faces = *mesh_four_at(&next->faces[is_up][plane]);
        MeshFourWords firsts = *mesh_four_at(&front->firsts[plane]);
        MeshFourWords lasts = *mesh_four_at(&front->lasts[plane]);
        MeshFourWords fit = faces & *mesh_four_at(&front->cover[plane]) &
                            *mesh_four_at(&next->like_last_line[plane]) & is_joined;
        MeshFourWords going = mesh_going_on(firsts, lasts, fit, cuts != 1);
        MeshFourWords fresh = faces & ~going;
        MeshFourWords joined = fresh & fresh << 1 & *mesh_four_at(&next->like_last[plane]) & ~cuts;
        mesh_count_back(front, line, plane, ended);
        *mesh_four_at(&ended->firsts[plane]) = firsts & ~going;
        *mesh_four_at(&ended->lasts[plane]) = lasts;
        *mesh_four_at(&front->firsts[plane]) = (firsts & going) | (fresh & ~joined);
        *mesh_four_at(&front->lasts[plane]) = (lasts & going) | (fresh & ~(joined >> 1));
        *mesh_four_at(&front->cover[plane]) = faces;
        *mesh_four_at(&front->came_on[MESH_LINES_BACK + line][plane]) = going;
        *mesh_four_at(&next->faces[is_up][plane]) = (MeshFourWords){0};
        planes |= mesh_words_used(firsts & ~going) << plane;
    }
    ended->planes = planes;
    front->used = next->used[is_up];
    next->used[is_up] = 0;
}

// Gives 64 times the plane, plus the first face, of each quad. How many a plane has would be a
// guess, so four are written at a time, and those past the count are of no use.
SIMD_INLINE size_t mesh_list_ended(const MeshEnded *ended, uint32_t *list) {
    size_t count = 0;
    for (uint64_t planes = ended->planes; planes; planes &= planes - 1) {
        const int plane = __builtin_ctzll(planes);
        uint64_t firsts = ended->firsts[plane];
        uint32_t *next = list + count;
        count += (size_t)__builtin_popcountll(firsts);
        do {
            SIMD_UNROLL
            for (int i = 0; i < 4; i++, firsts &= firsts - 1)
                *next++ = (uint32_t)(MESH_CHUNK_SIDE * plane +
                                     __builtin_ctzll(firsts | (uint64_t)1 << 63));
        } while (firsts);
    }
    return count;
}

SIMD_INLINE void mesh_write_ended(const MeshMerge *merge, const MeshFront *front,
                                  const MeshEnded *ended, int axis, int last_line, uint32_t look) {
    const int run_axis = mesh_run_axis(axis), line_axis = mesh_line_axis(axis);
    const int run_shift = axis == 2 ? 18 : 24, lines_shift = 18 + 24 - run_shift;
    const size_t one_line_more = ((size_t)1 << lines_shift) - ((size_t)1 << 6 * line_axis);
    const CoreMaterialId *cells =
        &merge->chunk->cells[mesh_cell_index(0, 0, 0) + last_line * mesh_cell_stride(line_axis)];
    uint32_t list[MESH_PLANES * MESH_CHUNK_SIDE + 4];
    const size_t count = mesh_list_ended(ended, list);
    MeshQuad *quad = merge->quads->quads + merge->quads->count;
    merge->quads->count += (uint32_t)count;
    for (const uint32_t *at = list; at < list + count; at++, quad++) {
        const size_t plane = *at / MESH_CHUNK_SIDE, first = *at % MESH_CHUNK_SIDE;
        size_t age =
            (ended->ages[0][plane] >> first & 1) + 2 * (ended->ages[1][plane] >> first & 1);
        if (__builtin_expect(age == 3, 0))
            while (front->came_on[(size_t)(MESH_LINES_BACK + last_line) - age][plane] >> first & 1)
                age++;
        quad->place =
            (uint32_t)((plane << 6 * axis) + (first << 6 * run_axis) + age * one_line_more) +
            ((uint32_t)__builtin_ctzll(ended->lasts[plane] >> first) << run_shift) +
            ((uint32_t)last_line << 6 * line_axis);
        quad->look = look | cells[plane * (size_t)mesh_cell_stride(axis) +
                                  first * (size_t)mesh_cell_stride(run_axis)];
    }
}

// Takes in line 0 to 63 of both faces of an axis, or line 64, which must be empty and ends all
// quads. `flags` go in their looks. False when out of memory.
SIMD_INLINE bool mesh_merge_line(const MeshMerge *merge, MeshFront fronts[2], MeshLine *next,
                                 int axis, int line, uint32_t flags) {
    MeshQuads *quads = merge->quads;
    for (int is_up = 0; is_up < 2; is_up++) {
        if (!(fronts[is_up].used | next->used[is_up])) continue;
        if (!CORE_RESERVE(quads->quads, quads->capacity,
                          quads->count + MESH_PLANES * MESH_CHUNK_SIDE))
            return false;
        MeshEnded ended;
        mesh_advance(merge, &fronts[is_up], next, is_up, line, &ended);
        mesh_write_ended(merge, &fronts[is_up], &ended, axis, line - 1,
                         flags | (uint32_t)(2 * axis + is_up) << MESH_QUAD_FACE_SHIFT);
    }
    return true;
}
#endif
