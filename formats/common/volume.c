#include "formats/common/volume.h"

#include "core/cells/block_box.h"
#include "core/math/common_level.h"

#include <stdlib.h>

// A value is an index or a material, as the volume's cells are.
typedef uint16_t Value;

struct FormatCube {
    FormatCube *children[8];
    CoreBox box;   // Exactly around the solid cells.
    Value fill;    // Of the whole box, or 0 if it varies or has air.
    Value coarse;  // Of the cube as one cell.
    Value cells[]; // In a leaf only: its cells, which are bytes unless the volume is wide.
};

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

// The next leaf is seldom far from the last, so the way down starts where their ways part.
void *format_volume_touch(FormatVolume *volume, CoreCell cell) {
    int level = volume->path[CORE_BLOCK_LEVEL]
                    ? core_max(core_common_level(cell, volume->path_cell), CORE_BLOCK_LEVEL)
                    : CORE_WORLD_LEVEL;
    FormatCube **link = level == CORE_WORLD_LEVEL ? &volume->root : &volume->path[level];
    volume->path_cell = cell;
    for (;; level--) {
        bool is_leaf = level == CORE_BLOCK_LEVEL;
        if (!*link) {
            *link = calloc(1, sizeof **link +
                                  (is_leaf ? (size_t)CORE_BLOCK_CELLS << volume->is_wide : 0));
            if (!*link) return volume->path[CORE_BLOCK_LEVEL] = NULL;
            volume->block_count += is_leaf;
        }
        volume->path[level] = *link;
        if (is_leaf) return (*link)->cells;
        link = &(*link)->children[child_towards(cell, level)];
    }
}

// The cube of side 2^level that holds `cell`, or NULL if it is all air.
static const FormatCube *find(const FormatVolume *volume, CoreCell cell, int level) {
    if (!core_box_contains(core_box_world(), cell)) return NULL;
    const FormatCube *cube = volume->root;
    for (int above = CORE_WORLD_LEVEL; cube && above > level; above--)
        cube = cube->children[child_towards(cell, above)];
    return cube;
}

static void free_cube(FormatCube *cube) {
    if (!cube) return;
    for (int child = 0; child < 8; child++) free_cube(cube->children[child]);
    free(cube);
}

void format_volume_free(FormatVolume *volume) {
    free_cube(volume->root);
    *volume = (FormatVolume){0};
}

static const Value *values_of(const FormatVolume *volume, const FormatCube *leaf, CoreBlock *room) {
    if (volume->is_wide) return leaf->cells;
    const uint8_t *bytes = (const uint8_t *)leaf->cells;
#pragma omp simd
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) room->cells[i] = bytes[i];
    return room->cells;
}

// Coarse cells.

// Of the solid ones among four; the first wins a tie.
static Value commonest(const Value four[4]) {
    if (four[0] && (four[0] == four[1] || four[0] == four[2] || four[0] == four[3])) return four[0];
    if (four[1] && (four[1] == four[2] || four[1] == four[3])) return four[1];
    if (four[2] && four[2] == four[3]) return four[2];
    for (int i = 0; i < 3; i++)
        if (four[i]) return four[i];
    return four[3];
}

// Any solid child makes a solid cell, so thin walls last. Upper ones go first, so lawns stay green.
CoreMaterialId format_merge_children(const CoreMaterialId children[8]) {
    Value upper = commonest(children + 4);
    return upper ? upper : commonest(children);
}

// A cube of side 2^level within a leaf, as one cell. Its lower half is read only if it counts.
static Value merge_cells(const Value *corner, int level) {
    if (level == 0) return *corner;
    const int half = 1 << (level - 1);
    Value merged = 0;
    for (int y = half; y >= 0 && !merged; y -= half) {
        Value four[4];
        for (int i = 0; i < 4; i++) {
            const Value *part = corner + core_block_index(i % 2 * half, y, i / 2 * half);
            four[i] = level == 1 ? *part : merge_cells(part, level - 1);
        }
        merged = commonest(four);
    }
    return merged;
}

static void paint_leaf(const FormatVolume *volume, const FormatCube *leaf, int detail,
                       Value *corner) {
    CoreBlock room;
    const Value *values = values_of(volume, leaf, &room);
    int side = CORE_BLOCK_SIDE >> detail;
    for (int y = 0; y < side; y++)
        for (int z = 0; z < side; z++)
            for (int x = 0; x < side; x++) {
                int index = core_block_index(x, y, z);
                corner[index] = merge_cells(&values[index << detail], detail);
            }
}

// Writes a cube of side 2^level into a block of that detail, from `corner` on.
static void paint(const FormatVolume *volume, const FormatCube *cube, int level, int detail,
                  Value *corner) {
    if (!cube) return;
    if (level == detail) {
        *corner = cube->coarse;
    } else if (level == CORE_BLOCK_LEVEL) {
        paint_leaf(volume, cube, detail, corner);
    } else {
        for (int child = 0; child < 8; child++) {
            CoreCell step = child_corner(core_cell(0, 0, 0), child, 1 << (level - 1 - detail));
            paint(volume, cube->children[child], level - 1, detail,
                  corner + core_block_index(step.x, step.y, step.z));
        }
    }
}

// Summaries. Each is false if the cube is all air.

static bool finish_leaf(FormatVolume *volume, FormatCube *leaf, CoreCell corner) {
    CoreBlock room;
    const Value *values = values_of(volume, leaf, &room);
    const Value coarse = leaf->coarse = merge_cells(values, CORE_BLOCK_LEVEL);
    if (!coarse) return false;
    int solid = 0, alike = 0;
#pragma omp simd reduction(+ : solid, alike)
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        solid += values[i] != 0;
        alike += values[i] == coarse;
    }
    if (!volume->is_wide) {
        for (int i = 0; i < CORE_BLOCK_CELLS; i++) volume->has_index[values[i]] = true;
        volume->has_index[0] = false;
    }
    const CoreBox own = core_block_box(values);
    leaf->box = (CoreBox){core_cell_add(corner, own.low), core_cell_add(corner, own.high)};
    if (alike == solid && solid == core_box_volume(leaf->box)) leaf->fill = leaf->coarse;
    volume->cell_count += (uint64_t)solid;
    return true;
}

static bool finish_branch(FormatCube *cube) {
    Value children[8] = {0};
    for (int i = 0; i < 8; i++) {
        if (!cube->children[i]) continue;
        cube->box = core_box_join(cube->box, cube->children[i]->box);
        children[i] = cube->children[i]->coarse;
    }
    cube->coarse = format_merge_children(children);
    // The children's boxes do not overlap, so those of one value fill the box if they add up to it.
    double filled = 0;
    for (int i = 0; i < 8; i++)
        if (cube->children[i] && cube->children[i]->fill == cube->coarse)
            filled += core_box_volume(cube->children[i]->box);
    if (filled == core_box_volume(cube->box)) cube->fill = cube->coarse;
    return cube->coarse != 0;
}

static void finish_cube(FormatVolume *volume, FormatCube **link, CoreCell corner, int level) {
    FormatCube *cube = *link;
    if (!cube) return;
    bool is_leaf = level == CORE_BLOCK_LEVEL;
    for (int i = 0; !is_leaf && i < 8; i++)
        finish_cube(volume, &cube->children[i], child_corner(corner, i, 1 << (level - 1)),
                    level - 1);
    if (is_leaf ? finish_leaf(volume, cube, corner) : finish_branch(cube)) return;
    volume->block_count -= is_leaf;
    free(cube);
    *link = NULL;
}

void format_volume_finish(FormatVolume *volume) {
    volume->path[CORE_BLOCK_LEVEL] = NULL;
    finish_cube(volume, &volume->root, core_box_world().low, CORE_WORLD_LEVEL);
}

// The source. It needs no scratch space, so it is its own reader.

static void *share_volume(const void *self) { return (void *)self; }
static void keep_volume(void *reader) { (void)reader; }

static CoreMaterialId material_of(const FormatVolume *volume, Value value) {
    return volume->is_wide ? value : volume->material_of[value];
}

static CoreMaterialId read_cell(void *reader, CoreCell cell) {
    const FormatVolume *volume = reader;
    const FormatCube *leaf = find(volume, cell, CORE_BLOCK_LEVEL);
    if (!leaf) return CORE_AIR;
    int index = core_block_index_of(cell);
    return volume->is_wide ? leaf->cells[index]
                           : volume->material_of[((const uint8_t *)leaf->cells)[index]];
}

static void read_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    const FormatVolume *volume = reader;
    const FormatCube *cube = find(volume, origin, CORE_BLOCK_LEVEL + detail);
    const Value *values = block->cells;
    if (cube && detail == 0) {
        values = values_of(volume, cube, block);
    } else {
        memset(block, 0, sizeof *block);
        paint(volume, cube, CORE_BLOCK_LEVEL + detail, detail, block->cells);
    }
    if (!volume->is_wide)
        for (int i = 0; i < CORE_BLOCK_CELLS; i++) block->cells[i] = volume->material_of[values[i]];
    else if (values != block->cells)
        memcpy(block->cells, values, sizeof block->cells);
}

static CoreBound read_bound(void *reader, CoreCell origin, int level, int coarsest) {
    const FormatVolume *volume = reader;
    const FormatCube *cube = find(volume, origin, level);
    if (!cube) return (CoreBound){.box = {origin, origin}};
    if (cube->fill) return (CoreBound){cube->box, material_of(volume, cube->fill)};
    return (CoreBound){.box = core_box_align(cube->box, coarsest)};
}

CoreSource format_volume_source(const FormatVolume *volume, const CorePalette *palette) {
    static const CoreSourceType type = {share_volume, keep_volume, read_cell, read_block,
                                        read_bound};
    CoreSource source = {.type = &type, .self = volume, .palette = palette};
    if (volume->root) source.extent = volume->root->box;
    return source;
}
