#include "triangle/mesh/chunk.h"

#include <stdlib.h>

enum { SIDE = TRIANGLE_CHUNK_SIDE, BLOCKS = SIDE / CORE_BLOCK_SIDE };

TriangleChunk *triangle_chunk_create(void) { return calloc(1, sizeof(TriangleChunk)); }
void triangle_chunk_destroy(TriangleChunk *chunk) { free(chunk); }

static void classify_row(TriangleChunk *chunk, int row) {
    const CoreMaterialId *cells = &chunk->cells[row * TRIANGLE_PADDED_SIDE + 1];
    uint64_t opaque = 0, filled = 0;
    if (memcmp(cells, cells + 1, (SIDE - 1) * sizeof *cells) == 0) {
        opaque = chunk->is_opaque[cells[0]] ? UINT64_MAX : 0;
        filled = cells[0] != CORE_AIR ? UINT64_MAX : 0;
    } else {
        for (int x = SIDE - 1; x >= 0; x--) {
            opaque = opaque * 2 + chunk->is_opaque[cells[x]];
            filled = filled * 2 + (cells[x] != CORE_AIR);
        }
    }
    chunk->rows[TRIANGLE_OPAQUE][row] = opaque;
    chunk->rows[TRIANGLE_CLEAR][row] = filled & ~opaque;
    chunk->opaque_ends[row] =
        (uint8_t)(chunk->is_opaque[cells[-1]] | chunk->is_opaque[cells[SIDE]] << 1);
}

void triangle_chunk_classify(TriangleChunk *chunk, const CorePalette *palette,
                             TriangleChunkAddress address) {
    chunk->address = address;
    chunk->palette = palette;
    for (uint32_t id = 1; id < palette->count; id++)
        chunk->is_opaque[id] = palette->materials[id].transparency == 0;
    for (int row = 0; row < TRIANGLE_PADDED_ROWS; row++) classify_row(chunk, row);
    uint64_t filled = 0;
    for (int y = 0; y < SIDE; y++)
        for (int row = triangle_row_index(y, 0); row < triangle_row_index(y, SIDE); row++)
            filled |= chunk->rows[TRIANGLE_OPAQUE][row] | chunk->rows[TRIANGLE_CLEAR][row];
    chunk->is_empty = filled == 0;
}

// The chunk's cells, border included, that a box of the world reaches into.
static CoreBox local_box(TriangleChunkAddress address, CoreBox box) {
    box = core_box_align(box, address.detail);
    for (int axis = 0; axis < 3; axis++) {
        int64_t origin = address.origin.at[axis];
        int64_t low = (box.low.at[axis] - origin) >> address.detail;
        int64_t high = (box.high.at[axis] - origin) >> address.detail;
        box.low.at[axis] = (int32_t)(low < -1 ? -1 : low);
        box.high.at[axis] = (int32_t)(high > SIDE + 1 ? SIDE + 1 : high);
    }
    return box;
}

static void fill(TriangleChunk *chunk, CoreBox local, CoreMaterialId material) {
    if (core_box_is_empty(local)) return;
    CoreMaterialId row[TRIANGLE_PADDED_SIDE];
    int width = local.high.x - local.low.x;
    for (int x = 0; x < width; x++) row[x] = material;
    for (int y = local.low.y; y < local.high.y; y++)
        for (int z = local.low.z; z < local.high.z; z++)
            memcpy(&chunk->cells[triangle_cell_index(local.low.x, y, z)], row,
                   (size_t)width * sizeof *row);
}

// Of the 6 x 6 x 6 blocks that a chunk and its border reach into. Those of one column come
// together, since they share the values of height maps.
enum { BLOCKS_ACROSS = BLOCKS + 2, BLOCK_COUNT = BLOCKS_ACROSS * BLOCKS_ACROSS * BLOCKS_ACROSS };
static CoreCell block_origin(TriangleChunkAddress address, int index) {
    int32_t span = CORE_BLOCK_SIDE << address.detail;
    return core_cell(address.origin.x + (index / BLOCKS_ACROSS % BLOCKS_ACROSS - 1) * span,
                     address.origin.y + (index % BLOCKS_ACROSS - 1) * span,
                     address.origin.z + (index / BLOCKS_ACROSS / BLOCKS_ACROSS - 1) * span);
}

static void read_leaf(TriangleChunk *chunk, const SvoReader *reader, SvoPlace place,
                      CoreMaterialId inherited) {
    TriangleChunkAddress address = chunk->address;
    const SvoLeaf *leaf = svo_reader_record(reader, place.ref);
    SvoVariant variant = svo_ref_variant(place.ref);
    CoreCell first = core_cell((place.origin.x - address.origin.x) >> address.detail,
                               (place.origin.y - address.origin.y) >> address.detail,
                               (place.origin.z - address.origin.z) >> address.detail);
    const CoreBox padded = {core_cell(-1, -1, -1), core_cell(SIDE + 1, SIDE + 1, SIDE + 1)};
    SvoMask rest = svo_leaf_occupied(leaf) & svo_mask_within(padded, first, 0);
    int start = triangle_cell_index(first.x, first.y, first.z);
    while (rest) {
        int sample = __builtin_ctzll(rest);
        CoreMaterialId material = svo_leaf_material(leaf, variant, inherited, sample);
        SvoMask alike = rest & svo_leaf_cells_like(leaf, variant, sample);
        for (rest &= ~alike; alike; alike &= alike - 1) {
            int cell = __builtin_ctzll(alike);
            chunk->cells[start + (cell & 3) + (cell >> 2 & 3) * triangle_cell_stride(1) +
                         (cell >> 4) * triangle_cell_stride(2)] = material;
        }
    }
}

static void read_node(TriangleChunk *chunk, const SvoReader *reader, SvoPlace place,
                      CoreMaterialId inherited) {
    CoreBox local = local_box(
        chunk->address, core_box_intersect(place.box, core_box_cube(place.origin, place.level)));
    if (core_box_is_empty(local)) return;
    if (svo_ref_is_box(place.ref)) fill(chunk, local, svo_reader_box_material(reader, place.ref));
    if (svo_ref_is_leaf(place.ref)) read_leaf(chunk, reader, place, inherited);
    if (svo_ref_variant(place.ref) != SVO_BRANCH) return;
    const SvoBranch *branch = svo_reader_record(reader, place.ref);
    for (int child = 0; child < 8; child++) {
        SvoPlace part = {.ref = svo_branch_child(branch, child), .level = place.level - 1};
        if (svo_ref_variant(part.ref) == SVO_EMPTY) continue;
        part.origin = svo_child_origin(place.origin, place.level, child);
        part.box = svo_branch_box(branch, child, place.origin, chunk->address.detail);
        read_node(chunk, reader, part, branch->material);
    }
}

void triangle_chunk_read_tree(TriangleChunk *chunk, SvoReader *reader,
                              TriangleChunkAddress address) {
    chunk->address = address;
    memset(chunk->cells, 0, sizeof chunk->cells);
    for (int index = 0; index < BLOCK_COUNT; index++) {
        CoreCell origin = block_origin(address, index);
        if (core_box_contains(core_box_world(), origin))
            read_node(chunk, reader, svo_reader_brick(reader, origin, address.detail), CORE_AIR);
    }
    triangle_chunk_classify(chunk, reader->tree->source.palette, address);
}

static void read_block(TriangleChunk *chunk, const CoreSource *source, void *reader,
                       CoreCell origin, CoreBox box) {
    box = core_box_intersect(box, core_box_cube(origin, CORE_BLOCK_LEVEL));
    if (core_box_is_empty(box)) return;
    CoreBound bound = source->type->bound(reader, origin, CORE_BLOCK_LEVEL, 0);
    box = core_box_intersect(box, bound.box);
    if (core_box_is_empty(box)) return;
    CoreBox local = local_box(chunk->address, box);
    if (core_box_is_empty(local) || bound.fill != CORE_AIR) {
        fill(chunk, local, bound.fill);
        return;
    }
    CoreBlock block;
    source->type->block(reader, origin, 0, &block);
    const int mask = CORE_BLOCK_SIDE - 1;
    for (int y = local.low.y; y < local.high.y; y++)
        for (int z = local.low.z; z < local.high.z; z++)
            memcpy(&chunk->cells[triangle_cell_index(local.low.x, y, z)],
                   &block.cells[core_block_index(local.low.x & mask, y & mask, z & mask)],
                   (size_t)(local.high.x - local.low.x) * sizeof *block.cells);
}

void triangle_chunk_read_source(TriangleChunk *chunk, const CoreSource *source, void *reader,
                                CoreCell origin, CoreBox box) {
    chunk->address = (TriangleChunkAddress){origin, 0};
    memset(chunk->cells, 0, sizeof chunk->cells);
    box = core_box_intersect(core_box_intersect(box, source->extent), core_box_world());
    for (int index = 0; index < BLOCK_COUNT; index++)
        read_block(chunk, source, reader, block_origin(chunk->address, index), box);
    triangle_chunk_classify(chunk, source->palette, chunk->address);
}
