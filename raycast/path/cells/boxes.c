// A box starts as the largest gap in its brick, and grows for as long as a summed-volume table says
// that it is empty. That is slow, so most empty bricks take a neighbour's box instead.
#include "raycast/path/cells/boxes.h"

enum { ALL_AXES = 7, FRESH_EVERY = 8, SPANS = 10 };

typedef uint32_t Quad __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct {
    PathBrick *bricks;
    CoreCell size;
    uint32_t *sums; // Of the cells before each corner.
    uint32_t *gaps; // By brick: four bits for each axis's low side, under four for its high one.
    int32_t strides[3];
} Grid;

static size_t corner_count(CoreCell size) {
    return (size_t)(size.x + 1) * (size_t)(size.y + 1) * (size_t)(size.z + 1);
}

size_t path_box_scratch_words(CoreCell size) { return corner_count(size) + path_brick_count(size); }

static void sum_row(const Grid *grid, int y, int z) {
    static const Quad within[16] = {{0, 0, 0, 0}, {1, 1, 1, 1}, {0, 1, 1, 1}, {1, 2, 2, 2},
                                    {0, 0, 1, 1}, {1, 1, 2, 2}, {0, 1, 2, 2}, {1, 2, 3, 3},
                                    {0, 0, 0, 1}, {1, 1, 1, 2}, {0, 1, 1, 2}, {1, 2, 2, 3},
                                    {0, 0, 1, 2}, {1, 1, 2, 3}, {0, 1, 2, 3}, {1, 2, 3, 4}};
    const ptrdiff_t row = grid->strides[1], layer = grid->strides[2];
    const PathBrick *brick = grid->bricks + path_brick_index(grid->size, core_cell(0, y, z));
    const int half = z >> 1 & 1, shift = 4 * (y & 3) + 16 * (z & 1);
    uint32_t *sums = grid->sums + (z + 1) * layer + (y + 1) * row;
    Quad run = {0};
    *sums++ = 0;
    for (int x = 0; x < grid->size.x; x += 4, sums += 4, brick++) {
        const Quad cells = within[brick->filled[half] >> shift & 15];
        *(Quad *)sums = run + cells + *(Quad *)(sums - row) + *(Quad *)(sums - layer) -
                        *(Quad *)(sums - row - layer);
        run += cells[3];
    }
}

static void sum_cells(const Grid *grid) {
    memset(grid->sums, 0, (size_t)grid->strides[2] * sizeof *grid->sums);
    for (int z = 0; z < grid->size.z; z++) {
        memset(grid->sums + (ptrdiff_t)(z + 1) * grid->strides[2], 0,
               (size_t)grid->strides[1] * sizeof *grid->sums);
        for (int y = 0; y < grid->size.y; y++) sum_row(grid, y, z);
    }
}

static uint32_t largest_gap(uint64_t filled) {
    // Longest first.
    static const uint8_t lows[SPANS] = {0, 0, 1, 0, 1, 2, 0, 1, 2, 3},
                         highs[SPANS] = {4, 3, 4, 2, 3, 4, 1, 2, 3, 4};
    static const uint8_t along_x[SPANS] = {15, 7, 14, 3, 6, 12, 1, 2, 4, 8};
    static const uint16_t along_y[SPANS] = {0xffff, 0x0fff, 0xfff0, 0x00ff, 0x0ff0,
                                            0xff00, 0x000f, 0x00f0, 0x0f00, 0xf000};
    // The longest run of clear bits in a nibble, as an index of the spans.
    static const uint8_t clear_span[15] = {0, 2, 5, 5, 3, 7, 6, 9, 1, 4, 6, 8, 3, 7, 6};
    if (filled == UINT64_MAX) return 0;
    uint32_t gap = 0;
    int best = 0;
    for (int x = 0; x < SPANS; x++)
        for (int y = 0; y < SPANS; y++) {
            const int area = (highs[x] - lows[x]) * (highs[y] - lows[y]);
            if (4 * area <= best) break;
            const uint64_t met = filled & (along_x[x] * 0x1111U & along_y[y]) * 0x0001000100010001U;
            const int layers = ((uint16_t)met != 0) | ((uint16_t)(met >> 16) != 0) << 1 |
                               ((uint16_t)(met >> 32) != 0) << 2 | (met >> 48 != 0) << 3;
            if (layers == 15) continue;
            const int z = clear_span[layers], volume = area * (highs[z] - lows[z]);
            if (volume <= best) continue;
            best = volume;
            gap = (uint32_t)(lows[x] | highs[x] << 4 | lows[y] << 8 | highs[y] << 12 |
                             lows[z] << 16 | highs[z] << 20);
        }
    return gap;
}

// A box as it grows, in its octant's mirrored axes.
typedef struct {
    const uint32_t *near; // Its near corner in the table,
    int32_t steps[3];     // and how a cell along each axis moves that.
    int32_t size[3], most[3];
} Box;

static inline bool is_empty(const Box *box, const int32_t size[3]) {
    const ptrdiff_t x = (ptrdiff_t)size[0] * box->steps[0], y = (ptrdiff_t)size[1] * box->steps[1];
    const uint32_t *near = box->near, *far = near + (ptrdiff_t)size[2] * box->steps[2];
    return near[0] - near[x] - near[y] + near[x + y] == far[0] - far[x] - far[y] + far[x + y];
}

static inline bool can_grow(const Box *box, int axes, int by, int32_t size[3]) {
    PATH_EACH_AXIS (axis)
        size[axis] = core_min(box->size[axis] + (by & -(axes >> axis & 1)), box->most[axis]);
    return is_empty(box, size);
}

static inline int free_axes(const Box *box, int axes) {
    int32_t size[3];
    PATH_EACH_AXIS (axis)
        if (axes >> axis & 1)
            axes &= ~((box->size[axis] == box->most[axis] || !can_grow(box, 1 << axis, 1, size))
                      << axis);
    return axes;
}

// Along all these axes at once, as far as it can. True if it has reached its limit on each.
static inline bool grow_together(Box *box, int axes) {
    int32_t size[3];
    const bool is_open = can_grow(box, axes, PATH_FARTHEST_REACH, size);
    if (!is_open) {
        int good = 0, step = 1;
        for (; can_grow(box, axes, step, size); step *= 2) good = step;
        for (step /= 4; step > 0; step /= 2)
            good += can_grow(box, axes, good + step, size) ? step : 0;
        can_grow(box, axes, good, size);
    }
    memcpy(box->size, size, sizeof size);
    return is_open;
}

static void grow(Box *box) {
    for (int axes = free_axes(box, ALL_AXES); axes && !grow_together(box, axes);) {
        const int left = free_axes(box, axes);
        // Only a corner is blocked. Land is flat, so height gives way first.
        axes = left != axes ? left : axes & 2 ? axes & ~2 : axes & (axes - 1);
    }
}

// An empty brick takes the best box that holds it, of the neighbours behind it. 0 if there is none.
static uint32_t inherit(const PathBrick *brick, int octant, CoreCell place,
                        const ptrdiff_t behind[3]) {
    const uint32_t near_sides = 3 | 3 << PATH_AXIS_BITS | 3 << 2 * PATH_AXIS_BITS;
    uint32_t best = 0;
    float least = INFINITY;
    PATH_EACH_AXIS (back) {
        if (place.at[back] == 0) continue;
        const int shift = PATH_AXIS_BITS * back;
        uint32_t box = brick[behind[back]].boxes[octant] & ~(3U << shift);
        if (box & near_sides || (box >> (shift + 2) & PATH_FARTHEST_REACH) < 8) continue;
        box -= 4U << (shift + 2);
        float reach[3];
        PATH_EACH_AXIS (axis)
            reach[axis] = (float)(box >> (PATH_AXIS_BITS * axis + 2) & PATH_FARTHEST_REACH);
        if (reach[0] < 4 || reach[1] < 4 || reach[2] < 4) continue;
        const float narrowness = (reach[0] * reach[1] + (reach[0] + reach[1]) * reach[2]) /
                                 (reach[0] * reach[1] * reach[2]);
        if (narrowness < least) least = narrowness, best = box;
    }
    return best;
}

// `place` is the brick's corner, mirrored.
static uint32_t grow_from_gap(const Grid *grid, int octant, CoreCell place, uint32_t gap) {
    Box box = {.near = grid->sums};
    int32_t near[3];
    PATH_EACH_AXIS (axis) {
        const int low = (int)(gap >> 8 * axis & 15), high = (int)(gap >> (8 * axis + 4) & 15);
        const bool is_mirrored = octant >> axis & 1;
        near[axis] = is_mirrored ? 4 - high : low;
        const int start = place.at[axis] + near[axis], side = grid->size.at[axis];
        box.near += (ptrdiff_t)(is_mirrored ? side - start : start) * grid->strides[axis];
        box.steps[axis] = is_mirrored ? -grid->strides[axis] : grid->strides[axis];
        box.size[axis] = high - low;
        box.most[axis] = core_min(side - start, PATH_FARTHEST_REACH - near[axis]);
    }
    grow(&box);
    uint32_t packed = 0;
    PATH_EACH_AXIS (axis)
        packed |= (uint32_t)(near[axis] | (near[axis] + box.size[axis]) << 2)
                  << PATH_AXIS_BITS * axis;
    return packed;
}

static void find_octant(const Grid *grid, int octant) {
    const CoreCell size = grid->size;
    const ptrdiff_t strides[3] = {1, size.x / 4, (ptrdiff_t)(size.x / 4) * (size.y / 4)};
    ptrdiff_t behind[3], first = 0;
    PATH_EACH_AXIS (axis) {
        behind[axis] = octant >> axis & 1 ? strides[axis] : -strides[axis];
        if (octant >> axis & 1) first += (size.at[axis] / 4 - 1) * strides[axis];
    }
    CoreCell place;
    for (place.z = 0; place.z < size.z; place.z += 4)
        for (place.y = 0; place.y < size.y; place.y += 4) {
            ptrdiff_t index = first - place.z / 4 * behind[2] - place.y / 4 * behind[1];
            for (place.x = 0; place.x < size.x; place.x += 4, index -= behind[0]) {
                if (!grid->gaps[index]) continue;
                PathBrick *brick = &grid->bricks[index];
                const bool may_inherit = !path_brick_filled(brick) &&
                                         (place.x + place.y + place.z) / 4 % FRESH_EVERY != 0;
                const uint32_t box = may_inherit ? inherit(brick, octant, place, behind) : 0;
                brick->boxes[octant] =
                    box ? box : grow_from_gap(grid, octant, place, grid->gaps[index]);
            }
        }
}

void path_find_boxes(PathBrick *bricks, CoreCell size, uint32_t *scratch, int threads) {
    uint32_t *sums = scratch;
    const Grid grid = {bricks, size, sums, .gaps = sums + corner_count(size),
                       .strides = {1, size.x + 1, (size.x + 1) * (size.y + 1)}};
    const ptrdiff_t count = (ptrdiff_t)path_brick_count(size);
#pragma omp parallel num_threads(threads) if (threads > 1)
    {
#pragma omp single nowait
        sum_cells(&grid);
#pragma omp for schedule(dynamic, 4096)
        for (ptrdiff_t index = 0; index < count; index++)
            grid.gaps[index] = largest_gap(path_brick_filled(&bricks[index]));
#pragma omp for schedule(dynamic)
        for (int octant = 0; octant < 8; octant++) find_octant(&grid, octant);
    }
}
