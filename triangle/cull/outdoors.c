#include "triangle/cull/outdoors.h"

#include "triangle/cull/brick.h"

// The columns of cells that are still open: the lowest layer of each of a brick's columns of
// leaves.
typedef struct {
    SvoMask at[4][4];
} Columns;

// False once none is open.
static bool pass_through(const TriangleBrickBits *opaque, Columns *open) {
    SvoMask any = 0;
    for (int z = 0; z < 4; z++)
        for (int x = 0; x < 4; x++) {
            SvoMask cells = 0;
            for (int y = 0; y < 4; y++) cells |= opaque->leaves[svo_mask_index(x, y, z)];
            cells |= cells >> 8;
            any |= open->at[z][x] &= ~(cells | cells >> 4);
        }
    return any != 0;
}

static SvoMask parts_in_column(SvoReader *reader, MeshChunkAddress address, int x, int z) {
    const int32_t span = MESH_PART_SIDE << address.detail;
    Columns open;
    for (int i = 0; i < 16; i++) open.at[i / 4][i % 4] = svo_mask_slice(1, 0);
    SvoMask parts = 0;
    for (int y = 4; y >= 0; y--) {
        CoreCell origin = core_cell_add(address.origin, core_cell(x * span, y * span, z * span));
        if (!core_box_contains(core_box_world(), origin)) continue;
        SvoPlace brick = svo_reader_brick(reader, origin, address.detail);
        if (brick.ref == SVO_EMPTY ||
            !core_box_overlaps(brick.box, core_box_cube(origin, brick.level)))
            continue;
        if (y < 4) parts |= (SvoMask)1 << svo_mask_index(x, y, z);
        TriangleBrickBits opaque;
        triangle_read_brick(reader, &brick, SVO_OPAQUE_CELLS, &opaque);
        if (!pass_through(&opaque, &open)) break;
    }
    return parts;
}

SvoMask triangle_outdoor_parts(SvoReader *reader, MeshChunkAddress address) {
    SvoMask parts = 0;
    for (int column = 0; column < 16; column++)
        parts |= parts_in_column(reader, address, column % 4, column / 4);
    return parts;
}
