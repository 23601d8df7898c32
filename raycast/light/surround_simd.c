// It is built for each code path, mostly to get that path's bit-counting instructions.
#include "raycast/light/surround.h"

#include <stdlib.h>

// Its root, times RAYCAST_OPEN_CORNER, must not pass RAYCAST_CORNER_MAX.
#define MOST_OPENNESS 1.38f

static void read_leaves(const RaycastSurround *surround, const RaycastNeighbourhood *near,
                        SvoCellKind kind, SvoMask masks[3][3][3]) {
    const int32_t span = SVO_LEAF_SIDE << near->detail;
    SvoLeaves leaves;
    raycast_tracer_leaves(surround->tracer,
                          core_cell_subtract(near->origin, core_cell(span, span, span)),
                          near->detail, 3, kind, &leaves);
    for (int z = 0; z < 3; z++)
        for (int y = 0; y < 3; y++)
            memcpy(masks[z][y], &leaves.of[svo_mask_index(0, y, z)], sizeof masks[z][y]);
}

static RaycastNeighbourhood *neighbourhood_of(RaycastSurround *surround, CoreCell cell,
                                              int detail) {
    CoreCell origin = core_cell_align(cell, detail + SVO_LEAF_LEVEL);
    RaycastNeighbourhood *near =
        &surround->neighbourhoods[raycast_memo_slot(origin, detail + SVO_LEAF_LEVEL) %
                                  RAYCAST_NEIGHBOURHOOD_MEMO];
    if (near->detail == detail && core_cell_equal(near->origin, origin)) return near;
    near->origin = origin;
    near->detail = detail;
    near->has_leaves = near->has_rows = near->knows_shapes = false;
    return near;
}

static void need_leaves(const RaycastSurround *surround, RaycastNeighbourhood *near) {
    if (!near->has_leaves) read_leaves(surround, near, SVO_OPAQUE_CELLS, near->leaves);
    near->has_leaves = true;
}

// Both halves of a mask are tested as lanes of their own.
SIMD_INLINE int count_open(const SvoMask rays[RAYCAST_OCCLUSION_RAYS], SvoMask cells) {
    typedef SvoMask Masks __attribute__((vector_size(sizeof(Ints))));
    int open = 0;
    SIMD_UNROLL
    for (int first = 0; first < RAYCAST_OCCLUSION_RAYS; first += SIMD_LANES / 2) {
        const Masks crossed = (Masks)ints_load(&rays[first]) & cells;
        const unsigned clear = ints_sign_bits(ints_equal((Ints)crossed, ints(0)));
        open += __builtin_popcount(clear & clear >> 1 & 0x5555);
    }
    return open;
}

// Which of the 3 x 3 cells round a face's own, in its layer, are there: bit u + 3 v.
SIMD_INLINE unsigned read_backing(const SvoMask *leaves, CoreCell own, int axis) {
    unsigned backing = 0;
    SIMD_UNROLL
    for (int bit = 0; bit < 9; bit++) {
        CoreCell at = core_cell_add(own, core_cell(SVO_LEAF_SIDE, SVO_LEAF_SIDE, SVO_LEAF_SIDE));
        at.at[raycast_u_axis(axis)] += bit % 3 - 1;
        at.at[raycast_v_axis(axis)] += bit / 3 - 1;
        const SvoMask leaf = leaves[(at.x >> 2) + 3 * (at.y >> 2) + 9 * (at.z >> 2)];
        backing |= (unsigned)(leaf >> svo_mask_index_of(at, 0) & 1) << bit;
    }
    return backing;
}

// A corner sees four cubes of 4 x 4 x 4 cells, which meet at it. The leaves are slid to make those,
// along one axis after another, so that the corners share most of the work.
SIMD_INLINE void find_openness_along(const RaycastShapes *shapes, const SvoMask *leaves,
                                     CoreCell own, int axis, int side, bool has_rim,
                                     float openness[4]) {
    const int u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis), is_high = side > 0;
    const ptrdiff_t strides[3] = {1, 3, 9};
    SvoMask front[3][3]; // By v and u.
    SIMD_UNROLL
    for (int i = 0; i < 9; i++) {
        const SvoMask *low =
            leaves + i % 3 * strides[u_axis] + i / 3 * strides[v_axis] + is_high * strides[axis];
        front[i / 3][i % 3] =
            svo_mask_slide(*low, low[strides[axis]], axis, own.at[axis] + is_high);
    }
    int open[4] = {0};
    SIMD_UNROLL
    for (int i = 0; i < 4; i++) {
        const int corner_u = i & 1, quarter_u = i >> 1;
        SvoMask column[3];
        SIMD_UNROLL
        for (int v = 0; v < 3; v++)
            column[v] = svo_mask_slide(front[v][quarter_u], front[v][quarter_u + 1], u_axis,
                                       own.at[u_axis] + corner_u);
        SIMD_UNROLL
        for (int k = 0; k < 4; k++) {
            const int corner_v = k & 1, quarter_v = k >> 1,
                      octant = is_high << axis | quarter_u << u_axis | quarter_v << v_axis;
            open[corner_u + 2 * corner_v] += count_open(
                shapes->rays[axis][octant], svo_mask_slide(column[quarter_v], column[quarter_v + 1],
                                                           v_axis, own.at[v_axis] + corner_v));
        }
    }
    const unsigned unbacked = has_rim ? ~read_backing(leaves, own, axis) : 0;
    SIMD_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        // A corner on an outer edge is a little brighter, so that steps show from above too.
        const int count = __builtin_popcount(unbacked >> (corner % 2 + corner / 2 * 3) & 033);
        const float rim = 1 + (MOST_OPENNESS - 1) / 3 * (float)core_min(count, 3);
        openness[corner] = rim * (float)open[corner] / (4 * RAYCAST_OCCLUSION_RAYS);
    }
}

static void find_openness(const RaycastSurround *surround, const SvoMask *leaves, CoreCell cell,
                          int axis, int side, bool has_rim, float openness[4]) {
    const CoreCell own = core_cell(cell.x & 3, cell.y & 3, cell.z & 3);
    if (axis == 0)
        find_openness_along(surround->shapes, leaves, own, 0, side, has_rim, openness);
    else if (axis == 1)
        find_openness_along(surround->shapes, leaves, own, 1, side, has_rim, openness);
    else
        find_openness_along(surround->shapes, leaves, own, 2, side, has_rim, openness);
}

static void add_shapes(const RaycastSurround *surround, RaycastNeighbourhood *near) {
    read_leaves(surround, near, SVO_HALF_FULL_CELLS, near->with_shapes);
    near->knows_shapes = true;
    near->has_shapes = false;
    for (int leaf = 0; leaf < 3 * 3 * 3; leaf++) {
        SvoMask *cells = &near->with_shapes[leaf / 9][leaf / 3 % 3][leaf % 3];
        near->has_shapes |= *cells != 0;
        *cells |= near->leaves[leaf / 9][leaf / 3 % 3][leaf % 3];
    }
}

void raycast_corner_openness(RaycastSurround *surround, CoreCell cell, int axis, int side,
                             bool is_cube, float openness[4]) {
    RaycastNeighbourhood *near = neighbourhood_of(surround, cell, 0);
    need_leaves(surround, near);
    find_openness(surround, (const SvoMask *)near->leaves, cell, axis, side, is_cube, openness);
    if (!is_cube || !surround->tracer->reader->tree->source.palette->has_shapes) return;
    if (!near->knows_shapes) add_shapes(surround, near);
    if (!near->has_shapes) return;
    float among_shapes[4];
    find_openness(surround, (const SvoMask *)near->with_shapes, cell, axis, side, true,
                  among_shapes);
    for (int corner = 0; corner < 4; corner++)
        openness[corner] = (openness[corner] + among_shapes[corner]) / 2;
}

#define EACH_ROW 0x0001000100010001U // Four rows side by side, each a step along Z from the last.

// From afar a stair is as good as a cube, as it will be in a coarse cell.
static void fill_rows(const RaycastSurround *surround, RaycastNeighbourhood *near) {
    SvoMask bulky[3][3][3];
    const bool has_shapes =
        near->detail == 0 && surround->tracer->reader->tree->source.palette->has_shapes;
    if (has_shapes)
        read_leaves(surround, near, SVO_BULKY_CELLS, bulky);
    else
        need_leaves(surround, near);
    for (int z = 0; z < 3; z++)
        for (int y = 0; y < 3; y++) {
            const SvoMask *leaves = has_shapes ? bulky[z][y] : near->leaves[z][y];
            SIMD_UNROLL
            for (int row = 0; row < SVO_LEAF_SIDE; row++) {
                const int shift = SVO_LEAF_SIDE * row;
                const uint64_t four = (leaves[0] >> shift & 15 * EACH_ROW) |
                                      (leaves[1] >> shift & 15 * EACH_ROW) << 4 |
                                      (leaves[2] >> shift & 15 * EACH_ROW) << 8;
                memcpy(&near->rows[SVO_LEAF_SIDE * y + row][SVO_LEAF_SIDE * z], &four, sizeof four);
            }
        }
    near->has_rows = true;
}

// The rows of a neighbourhood, seen from one cell of its middle leaf.
typedef struct {
    const uint16_t (*rows)[12];
    int x, y, z;
} Around;

SIMD_INLINE uint64_t four_rows(const uint16_t *first) {
    uint64_t four;
    memcpy(&four, first, sizeof four);
    return four;
}

// Four rows, starting this many steps from the cell. Their top bits may hold the next row's.
SIMD_INLINE uint64_t rows_from(Around around, int x, int y, int z) {
    return four_rows(&around.rows[around.y + y][around.z + z]) >> (around.x + x);
}

SIMD_INLINE int is_opaque(Around around, int x, int y, int z) {
    return around.rows[around.y + y][around.z + z] >> (around.x + x) & 1;
}

// Far enough out that the steps of a smooth slope do not shade one another. It goes from the face
// through open cells, so it never ends up on the far side of a thin wall.
static CoreCell find_clear_cell(Around around, const float normal[3], int axis, int side) {
    int at[3] = {0, 0, 0};
    at[axis] = side;
    const FloatQuad goal = {2 * normal[0], 2 * normal[1], 2 * normal[2], 0};
    IntQuad place = {at[0], at[1], at[2], 0};
    SIMD_UNROLL
    for (int step = 0; step < 3;
         step++) { // Along the axis with the widest gap, the first if they tie.
        const FloatQuad gap = goal - quad_to_floats(place),
                        size = (FloatQuad)((IntQuad)gap & INT32_MAX);
        const FloatQuad next = {size[1], size[2], size[0], 0},
                        last = {size[2], size[0], size[1], 0};
        const IntQuad is_widest = (size > 0.5f) &
                                  ((size > next) | ((size == next) & (IntQuad){-1, -1, 0, 0})) &
                                  ((size > last) | ((size == last) & (IntQuad){-1, 0, 0, 0}));
        const IntQuad moved = place + (is_widest & ((gap < 0) | 1));
        if (is_opaque(around, moved[0], moved[1], moved[2])) break;
        place = moved;
    }
    return core_cell(place[0], place[1], place[2]);
}

SIMD_INLINE SvoMask find_surface(Around around, const float normal[3]) {
    const int x = normal[0] < 0 ? -2 : 0, y = normal[1] < 0 ? -1 : 1, z = normal[2] < 0 ? -2 : 0;
    SvoMask surface = 0;
    SIMD_UNROLL
    for (int row = -1; row <= 1; row++) {
        const uint64_t covered = rows_from(around, x, row, -1) &
                                 rows_from(around, -1, row + y, -1) & rows_from(around, -1, row, z);
        surface |= (rows_from(around, -1, row, -1) & ~covered & 7 * (EACH_ROW >> 16))
                   << SVO_LEAF_SIDE * (row + 1);
    }
    return surface;
}

// Gives the number of opaque cells in the ball, and the sum of their places from its middle.
SIMD_INLINE int weigh_ball(Around around, const RaycastShapes *shapes, int moment[3]) {
    enum { RADIUS = RAYCAST_BALL_RADIUS };
    // A layer is a byte for each Z, in the order 0 4 1 5 2 6 3 7. These pick the bits of X and Z.
    static const uint64_t x_bits[3] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0},
                          z_bits[3] = {0xffff0000ffff0000, 0xffffffff00000000, 0xff00ff00ff00ff00};
    int solid = 0, x_sums[3] = {0}, z_sums[3] = {0}, y_sum = 0;
    SIMD_UNROLL
    for (int y = 0; y < RAYCAST_BALL_SIDE; y++) {
        const uint64_t layer =
            (rows_from(around, -RADIUS, y - RADIUS, -RADIUS) & four_rows(&shapes->ball[y][0])) |
            (rows_from(around, -RADIUS, y - RADIUS, 4 - RADIUS) & four_rows(&shapes->ball[y][4]))
                << 8;
        const int count = __builtin_popcountll(layer);
        solid += count;
        y_sum += y * count;
        SIMD_UNROLL
        for (int bit = 0; bit < 3; bit++) {
            x_sums[bit] += __builtin_popcountll(layer & x_bits[bit]);
            z_sums[bit] += __builtin_popcountll(layer & z_bits[bit]);
        }
    }
    moment[0] = x_sums[0] + 2 * x_sums[1] + 4 * x_sums[2] - RADIUS * solid;
    moment[1] = y_sum - RADIUS * solid;
    moment[2] = z_sums[0] + 2 * z_sums[1] + 4 * z_sums[2] - RADIUS * solid;
    return solid;
}

RaycastSlope raycast_slope_at(RaycastSurround *surround, CoreCell cell, int detail, int face_axis,
                              int side) {
    // Of the 251 cells in the ball, 148 are solid on a plain.
    enum { BALL_CELLS = 251, OPEN_ON_A_PLAIN = 103 };
    RaycastNeighbourhood *near = neighbourhood_of(surround, cell, detail);
    if (!near->has_rows) fill_rows(surround, near);
    const Around around = {
        (const uint16_t(*)[12])near->rows, SVO_LEAF_SIDE + (cell.x >> detail & 3),
        SVO_LEAF_SIDE + (cell.y >> detail & 3), SVO_LEAF_SIDE + (cell.z >> detail & 3)};
    // The normal points away from the centre of mass.
    int moment[3];
    const int solid = weigh_ball(around, surround->shapes, moment);
    // A thin wall or a lone cell has no slope to speak of, and keeps the way that its face looks.
    enum { LEAST_MOMENT = 70 }; // A plain has 180.
    int strength = abs(moment[0]) + abs(moment[1]) + abs(moment[2]);
    if (strength < LEAST_MOMENT)
        moment[face_axis] =
            -side * core_max(-side * moment[face_axis] + LEAST_MOMENT - strength, 1);
    RaycastSlope slope = {.moment = {moment[0], moment[1], moment[2]},
                          .openness = (float)core_min(BALL_CELLS - solid, OPEN_ON_A_PLAIN) /
                                      OPEN_ON_A_PLAIN};
    raycast_normal_of(moment, slope.normal);
    slope.clear_cell = find_clear_cell(around, slope.normal, face_axis, side);
    slope.surface = find_surface(around, slope.normal);
    return slope;
}
