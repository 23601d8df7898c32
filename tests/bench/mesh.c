#include "tests/bench/mesh.h"

#include <stdlib.h>

enum { SIDE = CORE_BLOCK_SIDE, MAX_CELLS = 1 << 30 }; // At three bits a cell, 384 MB.

typedef uint16_t Word; // One row of a block.

// The solid cells as planes across one axis. Rows follow the next axis and columns the last.
typedef struct {
    int axis, planes, rows, words_a_row;
    Word *words;
} Stack;

static size_t words_a_plane(const Stack *stack) {
    return (size_t)stack->rows * (size_t)stack->words_a_row;
}
static Word *plane_at(const Stack *stack, int plane) {
    return stack->words + (size_t)plane * words_a_plane(stack);
}
static Word *word_at(const Stack *stack, Word *plane, int row, int column) {
    return plane + (size_t)row * (size_t)stack->words_a_row + column / SIDE;
}

// Whole blocks around all that is solid.
static CoreBox solid_box(const CoreSource *source, void *reader) {
    CoreBox box = {0};
    for (int octant = 0; octant < 8; octant++) {
        CoreCell origin;
        for (int axis = 0; axis < 3; axis++)
            origin.at[axis] = octant >> axis & 1 ? 0 : CORE_WORLD_MIN;
        CoreBound bound = source->type->bound(reader, origin, CORE_WORLD_LEVEL - 1, 0);
        box = core_box_join(box, core_box_intersect(bound.box, source->extent));
    }
    return core_box_align(box, CORE_BLOCK_LEVEL);
}

// `corner` is the block's, counted from the stacks' own.
static void add_block(Stack stacks[3], const CoreBlock *block, CoreCell corner) {
    Word bits[3][SIDE][SIDE] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            for (int x = 0; x < SIDE; x++) {
                int solid = block->cells[core_block_index(x, y, z)] != CORE_AIR;
                bits[0][x][y] |= (Word)(solid << z);
                bits[1][y][z] |= (Word)(solid << x);
                bits[2][z][x] |= (Word)(solid << y);
            }
    for (int axis = 0; axis < 3; axis++)
        for (int plane = 0; plane < SIDE; plane++)
            for (int row = 0; row < SIDE; row++)
                *word_at(&stacks[axis], plane_at(&stacks[axis], corner.at[axis] + plane),
                         corner.at[(axis + 1) % 3] + row, corner.at[(axis + 2) % 3]) =
                    bits[axis][plane][row];
}

// It never asks for a block's bound, so a wrong bound in the tree shows as a disagreement.
static bool read_stacks(Stack stacks[3], const CoreSource *source, void *reader, CoreBox box,
                        CoreError *error) {
    if (core_box_volume(box) > MAX_CELLS)
        return core_fail(
            error, "the scene is too large to mesh: its box must hold at most %d cells", MAX_CELLS);
    CoreCell size =
        core_cell(box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z);
    for (int axis = 0; axis < 3; axis++) {
        Stack *stack = &stacks[axis];
        *stack = (Stack){axis, size.at[axis], size.at[(axis + 1) % 3],
                         size.at[(axis + 2) % 3] / SIDE, NULL};
        // One more plane, after the last, is room to work in.
        stack->words = calloc(((size_t)stack->planes + 1) * words_a_plane(stack), sizeof(Word));
        if (!stack->words) return core_fail_out_of_memory(error);
    }
    for (int z = 0; z < size.z; z += SIDE)
        for (int x = 0; x < size.x; x += SIDE)
            for (int y = 0; y < size.y; y += SIDE) {
                CoreBlock block;
                CoreCell origin = core_cell(box.low.x + x, box.low.y + y, box.low.z + z);
                source->type->block(reader, origin, 0, &block);
                add_block(stacks, &block, core_cell(x, y, z));
            }
    return true;
}

// If a row has `width` unmerged faces from this column on, clears them.
static bool take_run(const Stack *stack, Word *faces, int row, int column, int width) {
    if (row >= stack->rows || column + width > stack->words_a_row * SIDE) return false;
    for (int at = column; at < column + width; at++)
        if (!(*word_at(stack, faces, row, at) >> at % SIDE & 1)) return false;
    for (int at = column; at < column + width; at++)
        *word_at(stack, faces, row, at) ^= (Word)(1 << at % SIDE);
    return true;
}

static BenchQuad *new_quad(BenchMesh *mesh) {
    if (mesh->count == mesh->capacity) {
        size_t capacity = 2 * mesh->capacity + 1024;
        BenchQuad *quads = realloc(mesh->quads, capacity * sizeof *quads);
        if (!quads) return NULL;
        mesh->quads = quads;
        mesh->capacity = capacity;
    }
    return &mesh->quads[mesh->count++];
}

// Takes the widest run from this face on, and then as many rows of it as there are.
static bool merge_from(BenchMesh *mesh, const Stack *stack, Word *faces, int position, int row,
                       int column) {
    int width = 0, height = 1;
    while (take_run(stack, faces, row, column + width, 1)) width++;
    while (take_run(stack, faces, row + height, column, width)) height++;
    BenchQuad *quad = new_quad(mesh);
    for (int k = 0; quad && k < 4; k++) {
        quad->corners[k][stack->axis] = (float)position;
        quad->corners[k][(stack->axis + 1) % 3] = (float)(row + (k >= 2) * height);
        quad->corners[k][(stack->axis + 2) % 3] = (float)(column + (k == 1 || k == 2) * width);
    }
    return quad != NULL;
}

// The faces of one plane's cells that look towards `side`, which is -1 or 1.
static bool mesh_plane(BenchMesh *mesh, const Stack *stack, int plane, int side) {
    Word *faces = plane_at(stack, stack->planes);
    const Word *solid = plane_at(stack, plane);
    bool is_outermost = plane + side < 0 || plane + side >= stack->planes;
    const Word *cover = is_outermost ? NULL : plane_at(stack, plane + side);
    size_t words = words_a_plane(stack);
    for (size_t i = 0; i < words; i++) faces[i] = cover ? (Word)(solid[i] & ~cover[i]) : solid[i];
    for (size_t i = 0; i < words; i++)
        while (faces[i]) {
            int row = (int)i / stack->words_a_row;
            int column = (int)i % stack->words_a_row * SIDE + __builtin_ctz(faces[i]);
            if (!merge_from(mesh, stack, faces, plane + (side > 0), row, column)) return false;
        }
    return true;
}

static bool mesh_stacks(BenchMesh *mesh, const Stack stacks[3], CoreError *error) {
    for (int axis = 0; axis < 3; axis++)
        for (int side = -1; side <= 1; side += 2)
            for (int plane = 0; plane < stacks[axis].planes; plane++)
                if (!mesh_plane(mesh, &stacks[axis], plane, side))
                    return core_fail_out_of_memory(error);
    return true;
}

bool bench_mesh_build(BenchMesh *mesh, const CoreSource *source, CoreError *error) {
    void *reader = source->type->open_reader(source->self);
    if (!reader) return core_fail_out_of_memory(error);
    CoreBox box = solid_box(source, reader);
    mesh->origin = box.low;
    Stack stacks[3] = {0};
    bool built = core_box_is_empty(box) ? core_fail(error, "the scene is empty")
                                        : read_stacks(stacks, source, reader, box, error) &&
                                              mesh_stacks(mesh, stacks, error);
    for (int axis = 0; axis < 3; axis++) free(stacks[axis].words);
    source->type->close_reader(reader);
    return built;
}
