#include "triangle/cull/sieve.h"

#include "core/simd/simd_eight.h"

enum { SIDE = CORE_BLOCK_SIDE, LANES = 8, FRACTION_BITS = 16 };
#define FARTHEST 4096.0f // Cells aside from the brick, so that fixed point cannot overflow.
#define STEEPEST 64.0f

// A slice across each axis runs along these.
static const int U_AXIS[3] = {2, 0, 0}, V_AXIS[3] = {1, 2, 1};

// Cell (u, v) of a slice is bit u + 16 v.
typedef struct {
    union {
        Ints8 whole;
        uint64_t four_rows[SIDE / 4];
    } all[SIDE];
    unsigned used;
} Slices;

// All in the brick's cells, from its corner.
typedef struct {
    const TriangleSieve *sieve;
    // A ray's origin or direction is the first, and the others for each pixel across and down.
    float origin[3][3], direction[3][3];
    float mirror_plane;
    int32_t margin; // In fixed point.
    Slices slices[3];
    unsigned sliced_axes;
} Rays;

SIMD_INLINE SvoMask swap_bits(SvoMask bits, SvoMask lower, int shift) {
    SvoMask moved = (bits >> shift ^ bits) & lower;
    return bits ^ moved ^ moved << shift;
}

// Swaps an axis with Z.
SIMD_INLINE SvoMask turn_leaf(SvoMask cells, int axis) {
    if (axis == 0) return swap_bits(swap_bits(cells, 0x0000aaaa0000aaaa, 15), 0xcccccccc, 30);
    if (axis == 1) return swap_bits(swap_bits(cells, 0x0000f0f00000f0f0, 12), 0xff00ff00, 24);
    return cells;
}

static void cut_slices(const TriangleBrickBits *bits, int axis, Slices *slices) {
    *slices = (Slices){.used = 0};
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
        if (!bits->leaves[leaf]) continue;
        const SvoMask cells = turn_leaf(bits->leaves[leaf], axis);
        const int u = leaf >> 2 * U_AXIS[axis] & 3, v = leaf >> 2 * V_AXIS[axis] & 3;
        const int first = SVO_LEAF_SIDE * (leaf >> 2 * axis & 3);
        SIMD_UNROLL
        for (int i = 0; i < SVO_LEAF_SIDE; i++) {
            uint64_t square = cells >> 16 * i & 0xffff, halves = square | square << 24;
            slices->all[first + i].four_rows[v] |= ((halves | halves << 12) & 0x000f000f000f000f)
                                                   << 4 * u;
            slices->used |= (unsigned)(square != 0) << (first + i);
        }
    }
}

// Sets the eight cells round each one, within its slice.
static void widen_slices(Slices *slices) {
    const uint64_t first_column = 0x0001000100010001;
    for (unsigned rest = slices->used; rest; rest &= rest - 1) {
        uint64_t *rows = slices->all[__builtin_ctz(rest)].four_rows, before = 0;
        for (int i = 0; i < SIDE / 4; i++) {
            uint64_t own = rows[i], after = i + 1 < SIDE / 4 ? rows[i + 1] : 0;
            uint64_t tall =
                own | own << SIDE | own >> SIDE | before >> 3 * SIDE | after << 3 * SIDE;
            rows[i] = tall | (tall << 1 & ~first_column) | (tall & ~first_column) >> 1;
            before = own;
        }
    }
}

SIMD_INLINE Floats8 at_pixels(const float terms[3], Floats8 x, float y) {
    return terms[0] + terms[2] * y + terms[1] * x;
}

// Eight rays as they cross the middles of the slices: where at the first, and how far to each next.
typedef struct {
    Ints8 u, v, u_step, v_step; // In fixed point, less the margin.
    Floats8 ahead, ahead_step;  // Positive once the ray has started.
} Track;

SIMD_INLINE Ints8 to_fixed(Floats8 value, float most, Ints8 *is_sound) {
    *is_sound &= floats8_less(floats8_abs(value), floats8(most));
    return ints8_truncate(floats8_clamp(value, -most, most) * (1 << FRACTION_BITS));
}

// Gives the lanes whose numbers fit.
SIMD_INLINE unsigned lay_track(const Rays *rays, int axis, Floats8 x, float y, Track *track) {
    const TriangleView *view = rays->sieve->view;
    Floats8 time_step = 1 / at_pixels(rays->direction[axis], x, y);
    Floats8 gap = 0.5f - at_pixels(rays->origin[axis], x, y);
    Floats8 u_step = at_pixels(rays->direction[U_AXIS[axis]], x, y) * time_step;
    Floats8 v_step = at_pixels(rays->direction[V_AXIS[axis]], x, y) * time_step;
    Ints8 is_sound = ints8(-1);
    track->u =
        to_fixed(at_pixels(rays->origin[U_AXIS[axis]], x, y) + gap * u_step, FARTHEST, &is_sound) -
        rays->margin;
    track->v =
        to_fixed(at_pixels(rays->origin[V_AXIS[axis]], x, y) + gap * v_step, FARTHEST, &is_sound) -
        rays->margin;
    track->u_step = to_fixed(u_step, STEEPEST, &is_sound);
    track->v_step = to_fixed(v_step, STEEPEST, &is_sound);
    track->ahead = view->is_sun ? floats8(INFINITY) : gap * time_step;
    track->ahead_step = time_step;
    if (view->mirror.side) {
        Floats8 rise = at_pixels(rays->direction[view->mirror.axis], x, y);
        Floats8 start =
            (rays->mirror_plane - at_pixels(rays->origin[view->mirror.axis], x, y)) / rise;
        is_sound &= floats8_less(floats8(0), rise * (float)view->mirror.side);
        track->ahead -= floats8_max(start, floats8(0));
    }
    return ints8_sign_bits(is_sound);
}

// The lanes that stop in one slice.
SIMD_INLINE unsigned stopped_in(const Rays *rays, const Track *track, Ints8 cells, int slice,
                                unsigned open) {
    const Ints8 u = track->u + track->u_step * slice, v = track->v + track->v_step * slice;
    const Ints8 column = u >> FRACTION_BITS, row = v >> FRACTION_BITS;
    const Ints8 last_column = (u + 2 * rays->margin) >> FRACTION_BITS;
    const Ints8 last_row = (v + 2 * rays->margin) >> FRACTION_BITS;
    Ints8 stops = ints8_equal((column | row | last_column | last_row) & -SIDE, ints8(0)) &
                  ints8_bit_of(cells, column + SIDE * row);
    if (!(ints8_sign_bits(stops) & open)) return 0;
    return ints8_sign_bits(
        stops & ints8_bit_of(cells, last_column + SIDE * row) &
        ints8_bit_of(cells, column + SIDE * last_row) &
        ints8_bit_of(cells, last_column + SIDE * last_row) &
        floats8_less(floats8(0), track->ahead + track->ahead_step * (float)slice));
}

// The lanes that are on a cell of a widened slice, or beside one at its rim.
SIMD_INLINE unsigned passing_in(const Rays *rays, const Track *track, Ints8 cells, int slice) {
    const Ints8 column = (track->u + rays->margin + track->u_step * slice) >> FRACTION_BITS;
    const Ints8 row = (track->v + rays->margin + track->v_step * slice) >> FRACTION_BITS;
    const Ints8 near_column = ints8_min(ints8_max(column, ints8(0)), ints8(SIDE - 1));
    const Ints8 near_row = ints8_min(ints8_max(row, ints8(0)), ints8(SIDE - 1));
    return ints8_sign_bits(ints8_bit_of(cells, near_column + SIDE * near_row) &
                           ints8_less(ints8(-2), ints8_min(column, row)) &
                           ints8_less(ints8_max(column, row), ints8(SIDE + 1)));
}

// Those that stray less than a cell, margin and all, from where they cross the middle of a slice.
SIMD_INLINE unsigned steady_lanes(const Rays *rays, const Track *track) {
    const Ints8 step = ints8_max(ints8_max(track->u_step, -track->u_step),
                                 ints8_max(track->v_step, -track->v_step));
    return ints8_sign_bits(ints8_less((step >> 1) + rays->margin, ints8(1 << FRACTION_BITS)));
}

SIMD_INLINE int main_axis(const Rays *rays, float x, float y) {
    float sizes[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        sizes[axis] = fabsf(rays->direction[axis][0] + rays->direction[axis][1] * x +
                            rays->direction[axis][2] * y);
    return sizes[0] >= sizes[1] && sizes[0] >= sizes[2] ? 0 : sizes[1] >= sizes[2] ? 1 : 2;
}

// Of the eight pixels from (x, y), gives those of `open` that surely stop, or else that may meet.
SIMD_INLINE unsigned sift_eight(Rays *rays, float x, float y, unsigned open, bool must_stop) {
    const int axis = main_axis(rays, x + 0.5f * LANES, y);
    Slices *slices = &rays->slices[axis];
    if (!(rays->sliced_axes >> axis & 1)) {
        cut_slices(rays->sieve->cells, axis, slices);
        if (!must_stop) widen_slices(slices);
        rays->sliced_axes |= 1U << axis;
    }
    Track track;
    unsigned tried =
        open & lay_track(rays, axis, x + floats8_from_ints(SIMD_EIGHT_INDEX), y, &track);
    if (!must_stop) tried &= steady_lanes(rays, &track);
    unsigned left = tried;
    for (unsigned rest = slices->used; rest && left; rest &= rest - 1) {
        const int slice = __builtin_ctz(rest);
        const Ints8 cells = slices->all[slice].whole;
        left &= ~(must_stop ? stopped_in(rays, &track, cells, slice, left)
                            : passing_in(rays, &track, cells, slice));
    }
    return (must_stop ? tried : open) & ~left;
}

// Pixels count from the area's corner. False if the margin is too wide for anything to be sure.
static bool aim_rays(Rays *rays, const TriangleSieve *sieve, TriangleArea area) {
    const TriangleView *view = sieve->view;
    const double left = view->left + area.left, top = view->top + area.top;
    const double step = view->is_parallel ? view->pixel_size / sieve->cell : view->pixel_size;
    for (int axis = 0; axis < 3; axis++) {
        double across = view->right.at[axis] * step, down = view->down.at[axis] * step;
        double origin = -sieve->corner.at[axis] / sieve->cell, direction = view->forward.at[axis];
        *(view->is_parallel ? &origin : &direction) += left * across + top * down;
        float *moving = view->is_parallel ? rays->origin[axis] : rays->direction[axis];
        float *fixed = view->is_parallel ? rays->direction[axis] : rays->origin[axis];
        rays->origin[axis][0] = (float)origin;
        rays->direction[axis][0] = (float)direction;
        moving[1] = (float)across;
        moving[2] = (float)down;
        fixed[1] = fixed[2] = 0;
    }
    rays->sieve = sieve;
    rays->sliced_axes = 0;
    rays->mirror_plane =
        (float)((triangle_mirror_plane(view) - sieve->corner.at[view->mirror.axis]) / sieve->cell);
    // A pixel's diagonal, on a slanted slice, and then what floats and fixed point round by.
    double farthest = core_vec3_length(sieve->corner) / sieve->cell + 2 * SIDE;
    double margin =
        2.5 * sieve->margin * step * (view->is_parallel ? 1 : farthest) + 2e-6 * farthest + 1e-3;
    rays->margin = (int32_t)(fmin(margin, 1) * (1 << FRACTION_BITS));
    return margin < 0.5;
}

SIMD_INLINE bool sift(const TriangleSieve *sieve, const TriangleOutline *outline,
                      TriangleCoverage *coverage, bool must_stop) {
    Rays rays;
    if (!aim_rays(&rays, sieve, outline->area)) return !must_stop;
    uint64_t any = 0;
    for (int y = outline->area.top; y < outline->area.bottom && (must_stop || !any); y++) {
        uint64_t *row = coverage->words + (size_t)y * coverage->stride;
        int first = outline->area.left, end = outline->area.right;
        if (!triangle_any_in_span(row, first, end)) continue;
        triangle_outline_span(outline, y, &first, &end);
        for (int word = first >> 6; first < end && 64 * word < end; word++)
            for (uint64_t rest = row[word] & triangle_span_in_word(word, first, end); rest;) {
                int bit = __builtin_ctzll(rest);
                uint64_t found =
                    sift_eight(&rays, (float)(64 * word + bit - outline->area.left),
                               (float)(y - outline->area.top), rest >> bit & 0xff, must_stop);
                if (must_stop) row[word] &= ~(found << bit);
                any |= found;
                rest &= ~((uint64_t)0xff << bit);
            }
    }
    return any != 0;
}

bool SIMD_NAME(triangle_sieve_close)(const TriangleSieve *sieve, const TriangleOutline *outline,
                                     TriangleCoverage *coverage) {
    return sift(sieve, outline, coverage, true);
}

bool SIMD_NAME(triangle_sieve_may_meet)(const TriangleSieve *sieve, const TriangleOutline *outline,
                                        TriangleCoverage *coverage) {
    return sift(sieve, outline, coverage, false);
}
