#include "formats/vox/read/volume.h"

#include <stdlib.h>

// Which child of a cube of side 2^level holds the cell?
static unsigned child_towards(CoreCell cell, int level) {
    unsigned bits[3];
    for (int axis = 0; axis < 3; axis++)
        bits[axis] = (uint32_t)(cell.at[axis] - CORE_WORLD_MIN) >> (level - 1) & 1;
    return bits[0] | bits[2] << 1 | bits[1] << 2;
}

static CoreCell child_corner(CoreCell corner, int child, int32_t child_side) {
    return core_cell(corner.x + (child & 1) * child_side, corner.y + (child >> 2) * child_side,
                     corner.z + (child >> 1 & 1) * child_side);
}

uint8_t *format_vox_volume_touch(FormatVoxVolume *volume, CoreCell cell) {
    FormatVoxCube **link = &volume->root;
    for (int level = CORE_WORLD_LEVEL;; level--) {
        bool is_leaf = level == CORE_BLOCK_LEVEL;
        if (!*link) {
            *link = calloc(1, sizeof **link + (is_leaf ? CORE_BLOCK_CELLS : 0));
            if (!*link) return NULL;
            volume->block_count += is_leaf;
        }
        if (is_leaf) return (*link)->cells;
        link = &(*link)->children[child_towards(cell, level)];
    }
}

const FormatVoxCube *format_vox_volume_find(const FormatVoxVolume *volume, CoreCell cell,
                                            int level) {
    if (!core_box_contains(core_box_world(), cell)) return NULL;
    const FormatVoxCube *cube = volume->root;
    for (int above = CORE_WORLD_LEVEL; cube && above > level; above--)
        cube = cube->children[child_towards(cell, above)];
    return cube;
}

static void free_cube(FormatVoxCube *cube) {
    if (!cube) return;
    for (int child = 0; child < 8; child++) free_cube(cube->children[child]);
    free(cube);
}

void format_vox_volume_free(FormatVoxVolume *volume) {
    free_cube(volume->root);
    *volume = (FormatVoxVolume){0};
}

// Coarse cells.

// Of the solid ones among four; the first wins a tie.
static uint8_t commonest(const uint8_t colors[4]) {
    if (colors[0] && (colors[0] == colors[1] || colors[0] == colors[2] || colors[0] == colors[3]))
        return colors[0];
    if (colors[1] && (colors[1] == colors[2] || colors[1] == colors[3])) return colors[1];
    if (colors[2] && colors[2] == colors[3]) return colors[2];
    for (int i = 0; i < 3; i++)
        if (colors[i]) return colors[i];
    return colors[3];
}

// Any solid child makes a solid cell, so thin walls last. Upper ones go first, so lawns stay green.
static uint8_t merge_children(const uint8_t colors[8]) {
    uint8_t upper = commonest(colors + 4);
    return upper ? upper : commonest(colors);
}

// A cube of side 2^level within a leaf, as one cell.
static uint8_t merge_cells(const uint8_t *corner, int level) {
    if (level == 0) return *corner;
    uint8_t colors[8];
    for (int child = 0; child < 8; child++) {
        CoreCell step = child_corner(core_cell(0, 0, 0), child, 1 << (level - 1));
        const uint8_t *part = corner + core_block_index(step.x, step.y, step.z);
        colors[child] = level == 1 ? *part : merge_cells(part, level - 1);
    }
    return merge_children(colors);
}

static void paint_leaf(const FormatVoxCube *leaf, int detail, uint8_t *corner) {
    int side = CORE_BLOCK_SIDE >> detail;
    for (int y = 0; y < side; y++)
        for (int z = 0; z < side; z++)
            for (int x = 0; x < side; x++) {
                int index = core_block_index(x, y, z);
                corner[index] = merge_cells(&leaf->cells[index << detail], detail);
            }
}

// Writes a cube of side 2^level into a block of that detail, from `corner` on.
static void paint(const FormatVoxCube *cube, int level, int detail, uint8_t *corner) {
    if (!cube) return;
    if (level == detail) {
        *corner = cube->color;
    } else if (level == CORE_BLOCK_LEVEL) {
        paint_leaf(cube, detail, corner);
    } else {
        for (int child = 0; child < 8; child++) {
            CoreCell step = child_corner(core_cell(0, 0, 0), child, 1 << (level - 1 - detail));
            paint(cube->children[child], level - 1, detail,
                  corner + core_block_index(step.x, step.y, step.z));
        }
    }
}

void format_vox_volume_block(const FormatVoxVolume *volume, CoreCell origin, int detail,
                             uint8_t cells[CORE_BLOCK_CELLS]) {
    const FormatVoxCube *cube = format_vox_volume_find(volume, origin, CORE_BLOCK_LEVEL + detail);
    if (cube && detail == 0) {
        memcpy(cells, cube->cells, CORE_BLOCK_CELLS);
        return;
    }
    memset(cells, 0, CORE_BLOCK_CELLS);
    paint(cube, CORE_BLOCK_LEVEL + detail, detail, cells);
}

// Summaries.

static void finish_leaf(FormatVoxVolume *volume, FormatVoxCube *leaf, CoreCell corner) {
    leaf->color = merge_cells(leaf->cells, CORE_BLOCK_LEVEL);
    uint32_t occupied[3] = {0}; // A bit for each slice that has a solid cell.
    int solid = 0, alike = 0;
    for (int y = 0; y < CORE_BLOCK_SIDE; y++)
        for (int z = 0; z < CORE_BLOCK_SIDE; z++)
            for (int x = 0; x < CORE_BLOCK_SIDE; x++) {
                uint8_t color = leaf->cells[core_block_index(x, y, z)];
                if (!color) continue;
                occupied[0] |= 1U << x;
                occupied[1] |= 1U << y;
                occupied[2] |= 1U << z;
                volume->cells_of_color[color]++;
                solid++;
                alike += color == leaf->color;
            }
    for (int axis = 0; axis < 3; axis++) {
        leaf->box.low.at[axis] = corner.at[axis] + __builtin_ctz(occupied[axis]);
        leaf->box.high.at[axis] = corner.at[axis] + (32 - __builtin_clz(occupied[axis]));
    }
    if (alike == solid && solid == core_box_volume(leaf->box)) leaf->fill = leaf->color;
}

static void finish_cube(FormatVoxVolume *volume, FormatVoxCube *cube, CoreCell corner, int level) {
    if (level == CORE_BLOCK_LEVEL) {
        finish_leaf(volume, cube, corner);
        return;
    }
    uint8_t colors[8] = {0};
    for (int i = 0; i < 8; i++) {
        FormatVoxCube *child = cube->children[i];
        if (!child) continue;
        finish_cube(volume, child, child_corner(corner, i, 1 << (level - 1)), level - 1);
        cube->box = core_box_join(cube->box, child->box);
        colors[i] = child->color;
    }
    cube->color = merge_children(colors);
    // The children's boxes do not overlap, so those of one colour fill the box if they add up to
    // it.
    double filled = 0;
    for (int i = 0; i < 8; i++)
        if (cube->children[i] && cube->children[i]->fill == cube->color)
            filled += core_box_volume(cube->children[i]->box);
    if (filled == core_box_volume(cube->box)) cube->fill = cube->color;
}

void format_vox_volume_finish(FormatVoxVolume *volume) {
    if (volume->root) finish_cube(volume, volume->root, core_box_world().low, CORE_WORLD_LEVEL);
}
