#include "mesh/crossings.h"

#include "core/cells/marching.h"

enum { SIDE = MESH_CHUNK_SIDE };
_Static_assert((int)MESH_STEPS == CORE_MARCHING_STEPS, "a reach is in a facet's steps");

bool mesh_crossings_open(MeshCrossings *crossings, CoreDensity density) {
    crossings->density = density;
    crossings->reader = density.type ? density.type->open_reader(density.self) : NULL;
    memset(crossings->reaches, core_reach_of(0.5), sizeof crossings->reaches);
    return !density.type || crossings->reader;
}

void mesh_crossings_close(MeshCrossings *crossings) {
    if (crossings->density.type) crossings->density.type->close_reader(crossings->reader);
}

// The cell of the world at the centre of one of the chunk's.
static inline CoreCell sample_cell(MeshChunkAddress address, CoreCell local) {
    int32_t side = 1 << address.detail;
    return core_cell(address.origin.x + local.x * side + side / 2,
                     address.origin.y + local.y * side + side / 2,
                     address.origin.z + local.z * side + side / 2);
}

static bool pins_ground(const MeshChunk *chunk, CoreCell cell) {
    const CoreMaterialId id = chunk->cells[mesh_cell_index(cell.x, cell.y, cell.z)];
    return mesh_is_shape(chunk, id) && core_pins_surface(chunk->palette, id);
}

int mesh_crossings_ask(const MeshCrossings *crossings, const MeshChunk *chunk, CoreCell inside,
                       CoreCell outside) {
    if (!crossings->density.type || pins_ground(chunk, outside)) return core_reach_of(0.5);
    const MeshChunkAddress address = chunk->address;
    return core_reach_of(crossings->density.type->crossing(
        crossings->reader, sample_cell(address, inside), sample_cell(address, outside)));
}

bool mesh_levels_have_surface(const MeshChunk *chunk, MeshLayer layer, int y) {
    const int first = mesh_row_index(y, -1), end = mesh_row_index(core_min(y + 2, SIDE + 1), -1);
    uint64_t some = 0, all = UINT64_MAX;
    unsigned all_ends = 3;
    for (int row = first; row < end; row++) {
        some |= chunk->rows[layer][row] | chunk->ends[layer][row];
        all &= chunk->rows[layer][row];
        all_ends &= chunk->ends[layer][row];
    }
    bool is_full = all == UINT64_MAX && all_ends == 3;
    return some && (!is_full || (layer == MESH_CLEAR && chunk->has_mixed_clear));
}

// Half a row's cells that are within one of the chunk's parts, and those that are opaque.
typedef struct {
    uint64_t near, opaque;
} HalfRow;

static inline HalfRow read_half_row(const MeshChunk *chunk, int half, int y, int z) {
    if (y > SIDE || z > SIDE) return (HalfRow){0};
    uint64_t own = mesh_columns_of(chunk->parts & mesh_parts_near(1, y) & mesh_parts_near(2, z));
    return (HalfRow){mesh_half_row(own | own << 1 | own >> 1, (own & 1) | own >> 63 << 1, half),
                     mesh_half_row_of(chunk, MESH_OPAQUE, mesh_row_index(y, z), half)};
}

static void ask_for_waiting(MeshCrossings *crossings) {
    double shares[CORE_DENSITY_BATCH];
    crossings->density.type->crossings(crossings->reader, crossings->lines, crossings->waiting,
                                       shares);
    for (int i = 0; i < crossings->waiting; i++)
        crossings->reaches[crossings->places[i]] = core_reach_of(shares[i]);
    crossings->waiting = 0;
}

// The lines that run up an axis from these cells of a half row.
static inline __attribute__((always_inline)) void find_along(MeshCrossings *crossings,
                                                             const MeshChunk *chunk, CoreCell first,
                                                             int axis, HalfRow own, HalfRow next) {
    const CoreCell start = sample_cell(chunk->address, first);
    const int32_t side = 1 << chunk->address.detail;
    const int index = mesh_cell_index(first.x, first.y, first.z);
    for (uint64_t rest = own.near & next.near & (own.opaque ^ next.opaque); rest;
         rest &= rest - 1) {
        const int bit = __builtin_ctzll(rest), out = (int)(own.opaque >> bit & 1) * side,
                  in = side - out;
        const int32_t x = start.x + bit * side;
        crossings->lines[crossings->waiting] = (CoreLine){
            core_cell(x + (axis == 0) * in, start.y + (axis == 1) * in, start.z + (axis == 2) * in),
            core_cell(x + (axis == 0) * out, start.y + (axis == 1) * out,
                      start.z + (axis == 2) * out)};
        crossings->places[crossings->waiting++] = mesh_crossing_index(index + bit, axis);
        if (crossings->waiting == CORE_DENSITY_BATCH) ask_for_waiting(crossings);
    }
}

static void find_in_half_row(MeshCrossings *crossings, const MeshChunk *chunk, int half, int y,
                             int z) {
    const CoreCell first = core_cell(mesh_half_start(half), y, z);
    HalfRow own = read_half_row(chunk, half, y, z);
    find_along(crossings, chunk, first, 0, own, (HalfRow){own.near >> 1, own.opaque >> 1});
    own.near &= ~(uint64_t)half; // The cell that both halves have.
    find_along(crossings, chunk, first, 1, own, read_half_row(chunk, half, y + 1, z));
    find_along(crossings, chunk, first, 2, own, read_half_row(chunk, half, y, z + 1));
}

typedef struct {
    MeshCrossings *crossings;
    const MeshChunk *chunk;
} Pinner;

static bool pin_round(void *context, CoreCell cell) {
    const Pinner *pinner = context;
    const int index = mesh_cell_index(cell.x, cell.y, cell.z);
    for (int axis = 0; axis < 3 && pins_ground(pinner->chunk, cell); axis++) {
        uint8_t *reaches = pinner->crossings->reaches;
        reaches[mesh_crossing_index(index, axis)] = core_reach_of(0.5);
        if (cell.at[axis] >= 0)
            reaches[mesh_crossing_index(index - mesh_cell_stride(axis), axis)] = core_reach_of(0.5);
    }
    return true;
}

void mesh_crossings_find(MeshCrossings *crossings, const MeshChunk *chunk) {
    if (!crossings->density.type) return;
    for (int y = -1; y <= SIDE; y++) {
        if (!mesh_levels_have_surface(chunk, MESH_OPAQUE, y)) continue;
        for (int z = -1; z <= SIDE; z++)
            for (int half = 0; half < 2; half++) find_in_half_row(crossings, chunk, half, y, z);
    }
    if (crossings->waiting) ask_for_waiting(crossings);
    mesh_each_shape(chunk, pin_round, &(Pinner){crossings, chunk});
}
