#include "mesh/chunk.h"

#include "mesh/classify_simd.h"
#include "svo/tree/brick_walk.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE, BLOCKS = SIDE / CORE_BLOCK_SIDE };

MeshChunk *mesh_chunk_create(void) {
    MeshChunk *chunk = calloc(1, sizeof *chunk);
    if (chunk) chunk->simd = core_simd_best();
    return chunk;
}

void mesh_chunk_destroy(MeshChunk *chunk) { free(chunk); }

void mesh_chunk_classify(MeshChunk *chunk) {
    CORE_SIMD_PICK(chunk->simd, mesh_chunk_classify)(chunk);
}

static void start_reading(MeshChunk *chunk, const CorePalette *palette, MeshChunkAddress address,
                          SvoMask parts) {
    chunk->address = address;
    chunk->palette = palette;
    chunk->parts = parts;
    memset(chunk->cells, 0, sizeof chunk->cells);
}

// The chunk's cells, border included, that a box of the world reaches into.
static CoreBox local_box(MeshChunkAddress address, CoreBox box) {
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

// A row of a block takes two stores, which may overlap.
static inline __attribute__((always_inline)) void fill_by(MeshChunk *chunk, const CoreBox *local,
                                                          CoreMaterialId material, int count) {
    CoreMaterialId run[CORE_BLOCK_SIDE / 2];
    for (int x = 0; x < count; x++) run[x] = material;
    const int last = local->high.x - local->low.x - count;
    for (int y = local->low.y; y < local->high.y; y++)
        for (int z = local->low.z; z < local->high.z; z++) {
            CoreMaterialId *row = &chunk->cells[mesh_cell_index(local->low.x, y, z)];
            memcpy(row, run, (size_t)count * sizeof *run);
            memcpy(row + last, run, (size_t)count * sizeof *run);
        }
}

// The box lies within one block.
static void fill(MeshChunk *chunk, const CoreBox *local, CoreMaterialId material) {
    int width = local->high.x - local->low.x;
    if (width >= 8)
        fill_by(chunk, local, material, 8);
    else if (width >= 4)
        fill_by(chunk, local, material, 4);
    else if (width >= 2)
        fill_by(chunk, local, material, 2);
    else if (width == 1)
        fill_by(chunk, local, material, 1);
}

// Of the 6 x 6 x 6 blocks that a chunk and its border reach into, from -1 to 4. Those of one column
// come together, since they share the values of height maps.
enum { BLOCKS_ACROSS = BLOCKS + 2, BLOCK_COUNT = BLOCKS_ACROSS * BLOCKS_ACROSS * BLOCKS_ACROSS };
static CoreCell block_at(int index) {
    return core_cell(index / BLOCKS_ACROSS % BLOCKS_ACROSS - 1, index % BLOCKS_ACROSS - 1,
                     index / BLOCKS_ACROSS / BLOCKS_ACROSS - 1);
}

static CoreCell block_origin(MeshChunkAddress address, CoreCell block) {
    for (int axis = 0; axis < 3; axis++)
        address.origin.at[axis] += block.at[axis] * (CORE_BLOCK_SIDE << address.detail);
    return address.origin;
}

// One block of the tree, on its way into the chunk. All of this counts the chunk's own cells.
typedef struct {
    MeshChunk *chunk;
    const SvoReader *reader;
    CoreBox wanted;
} Copy;

// Four cells at a time, the first in the low bits.
static void paint_leaf(CoreMaterialId *first, SvoMask cells, CoreMaterialId material) {
#pragma GCC unroll 16
    for (int row = 0; row < SVO_LEAF_CELLS / SVO_LEAF_SIDE; row++) {
        CoreMaterialId *at = first + row % 4 * mesh_cell_stride(1) + row / 4 * mesh_cell_stride(2);
        uint64_t four = 0;
        memcpy(&four, at, sizeof four);
        four |= mesh_spread_four(cells >> 4 * row) * material;
        memcpy(at, &four, sizeof four);
    }
}

static void paint_cells(CoreMaterialId *cells, int first, SvoMask rest, CoreMaterialId material) {
    for (; rest; rest &= rest - 1) {
        int cell = __builtin_ctzll(rest);
        cells[first + (cell & 3) + (cell >> 2 & 3) * mesh_cell_stride(1) +
              (cell >> 4) * mesh_cell_stride(2)] = material;
    }
}

SIMD_INLINE void read_leaf(const void *context, SvoRef ref, CoreCell origin,
                           CoreMaterialId inherited) {
    const Copy *copy = context;
    const SvoLeaf *leaf = svo_reader_record(copy->reader, ref);
    SvoVariant variant = svo_ref_variant(ref);
    bool is_inside = (unsigned)(origin.x | origin.y | origin.z) < SIDE;
    SvoMask rest = svo_leaf_occupied(leaf);
    if (!is_inside) rest &= svo_mask_within(copy->wanted, origin, 0);
    int first = mesh_cell_index(origin.x, origin.y, origin.z);
    while (rest) {
        int sample = __builtin_ctzll(rest);
        CoreMaterialId material = svo_leaf_material(leaf, variant, inherited, sample);
        SvoMask alike = rest & svo_leaf_cells_like(leaf, variant, sample);
        rest &= ~alike;
        if (is_inside)
            paint_leaf(&copy->chunk->cells[first], alike, material);
        else
            paint_cells(copy->chunk->cells, first, alike, material);
    }
}

static void read_box(const void *context, const CoreBox *box, CoreMaterialId material) {
    const Copy *copy = context;
    const CoreBox wanted = core_box_intersect(*box, copy->wanted);
    if (!core_box_is_empty(wanted)) fill(copy->chunk, &wanted, material);
}

static void read_brick(MeshChunk *chunk, SvoReader *reader, CoreCell block, CoreBox wanted) {
    CoreCell origin = block_origin(chunk->address, block);
    if (!core_box_contains(core_box_world(), origin)) return;
    SvoPlace place = svo_reader_brick(reader, origin, chunk->address.detail);
    if (svo_ref_variant(place.ref) == SVO_BRANCH)
        svo_walk_brick(reader, place.ref, block_origin((MeshChunkAddress){0}, block), &wanted,
                       (SvoBrickVisitor){read_box, read_leaf, &(Copy){chunk, reader, wanted}});
    if (!svo_ref_is_box(place.ref)) return;
    CoreBox box = core_box_intersect(place.box, core_box_cube(origin, place.level));
    if (core_box_is_empty(box)) return;
    box = core_box_intersect(local_box(chunk->address, box), wanted);
    fill(chunk, &box, svo_reader_box_material(reader, place.ref));
}

// The parts whose place along an axis is this. Any number will do.
static SvoMask parts_at(int axis, int place) {
    return (unsigned)place < BLOCKS ? svo_mask_slice(axis, place) : 0;
}

// A box round the cells of a block that the reading asks for. It may be empty.
static CoreBox wanted_of(CoreCell block, MeshReading reading) {
    SvoMask same[3], near = UINT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        same[axis] = parts_at(axis, block.at[axis]);
        near &=
            parts_at(axis, block.at[axis] - 1) | same[axis] | parts_at(axis, block.at[axis] + 1);
    }
    SvoMask in_line = (same[0] & same[1]) | (same[1] & same[2]) | (same[2] & same[0]);
    SvoMask askers = near & (reading.cornered | (reading.parts & in_line));
    if (!askers) return (CoreBox){0};
    CoreBox box = core_box_cube(block_origin((MeshChunkAddress){0}, block), CORE_BLOCK_LEVEL);
    for (int axis = 0; axis < 3; axis++) {
        if (!(askers & ~parts_at(axis, block.at[axis] - 1)))
            box.high.at[axis] = box.low.at[axis] + 1;
        if (!(askers & ~parts_at(axis, block.at[axis] + 1)))
            box.low.at[axis] = box.high.at[axis] - 1;
    }
    return box;
}

void mesh_chunk_read_tree(MeshChunk *chunk, SvoReader *reader, MeshChunkAddress address,
                          MeshReading reading) {
    start_reading(chunk, reader->tree->source.palette, address, reading.parts);
    for (int index = 0; index < BLOCK_COUNT; index++) {
        CoreBox wanted = wanted_of(block_at(index), reading);
        if (!core_box_is_empty(wanted)) read_brick(chunk, reader, block_at(index), wanted);
    }
    mesh_chunk_classify(chunk);
}

static void read_block(MeshChunk *chunk, const CoreSource *source, void *reader, CoreCell origin,
                       CoreBox box) {
    box = core_box_intersect(box, core_box_cube(origin, CORE_BLOCK_LEVEL));
    if (core_box_is_empty(box)) return;
    CoreBound bound = source->type->bound(reader, origin, CORE_BLOCK_LEVEL, 0);
    box = core_box_intersect(box, bound.box);
    if (core_box_is_empty(box)) return;
    CoreBox local = local_box(chunk->address, box);
    if (core_box_is_empty(local) || bound.fill != CORE_AIR) {
        fill(chunk, &local, bound.fill);
        return;
    }
    CoreBlock block;
    source->type->block(reader, origin, 0, &block);
    const int mask = CORE_BLOCK_SIDE - 1;
    for (int y = local.low.y; y < local.high.y; y++)
        for (int z = local.low.z; z < local.high.z; z++)
            memcpy(&chunk->cells[mesh_cell_index(local.low.x, y, z)],
                   &block.cells[core_block_index(local.low.x & mask, y & mask, z & mask)],
                   (size_t)(local.high.x - local.low.x) * sizeof *block.cells);
}

void mesh_chunk_read_source(MeshChunk *chunk, const CoreSource *source, void *reader,
                            CoreCell origin, CoreBox box) {
    start_reading(chunk, source->palette, (MeshChunkAddress){origin, 0}, MESH_ALL_PARTS);
    box = core_box_intersect(core_box_intersect(box, source->extent), core_box_world());
    for (int index = 0; index < BLOCK_COUNT; index++)
        read_block(chunk, source, reader, block_origin(chunk->address, block_at(index)), box);
    mesh_chunk_classify(chunk);
}
