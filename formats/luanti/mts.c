#include "formats/luanti/mts.h"

#include "formats/common/cells.h"
#include "formats/common/inflate.h"
#include "formats/luanti/nodes.h"
#include "formats/minecraft/blocks/blocks.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAST_VERSION = 4, MOST_NODES = 1 << 27, NODE_BYTES = 4 };

typedef struct {
    char name[FORMAT_NODE_NAME_BYTES];
    bool is_over_door;
    // By whether it is the top of a door, and its turn. One more than the id, or 0 until it is met.
    uint32_t ids[2][FORMAT_NODE_TURNS];
} Kind;

typedef struct {
    const FormatInput *input;
    CoreError *error;
    CoreByteReader bytes;
    int version;
    size_t size[3], count;
    Kind *kinds;
    size_t kind_count;
    // Every node's kind in two bytes, then every node's chance, then every node's param2. x changes
    // fastest, and z slowest.
    CoreBytes nodes;
    FormatInflater inflater;
    FormatBlocks *blocks;
    FormatCells *cells;
} Reader;

bool format_mts_probe(CoreBytes start) {
    return start.size >= 5 && !memcmp(start.bytes, "MTSM", 5);
}

static bool fail(const Reader *reader, const char *cause) {
    return core_fail(reader->error, "%s: byte %zu: %s", reader->input->name,
                     reader->input->file.size - reader->bytes.left,
                     reader->bytes.has_run_out ? "the file is cut short" : cause);
}

static bool read_heading(Reader *reader) {
    CoreByteReader *bytes = &reader->bytes;
    if (!format_mts_probe(reader->input->file))
        return fail(reader, "it does not start as a Luanti schematic does");
    (void)core_take_bytes(bytes, 4);
    reader->version = (int)core_take_big(bytes, 2);
    if (reader->version < 1 || reader->version > LAST_VERSION)
        return fail(reader, "only versions 1 to 4 can be read");
    for (int axis = 0; axis < 3; axis++) reader->size[axis] = core_take_big(bytes, 2);
    const uint64_t count = (uint64_t)reader->size[0] * reader->size[1] * reader->size[2];
    const int limit = MOST_NODES >> reader->input->limit_shift;
    if (count > (uint64_t)limit)
        return core_fail(reader->error, "%s: is %zux%zux%zu, and the limit is %d nodes",
                         reader->input->name, reader->size[0], reader->size[1], reader->size[2],
                         limit);
    reader->count = count;
    if (reader->version >= 3) (void)core_take_bytes(bytes, reader->size[1]); // Each layer's chance.
    return true;
}

static bool read_kinds(Reader *reader) {
    CoreByteReader *bytes = &reader->bytes;
    reader->kind_count = core_take_big(bytes, 2);
    reader->kinds = calloc(reader->kind_count + 1, sizeof *reader->kinds);
    if (!reader->kinds) return format_fail_out_of_memory(reader->input, reader->error);
    for (size_t i = 0; i < reader->kind_count && !bytes->has_run_out; i++) {
        const size_t length = core_take_big(bytes, 2);
        const uint8_t *name = core_take_bytes(bytes, length);
        Kind *kind = &reader->kinds[i];
        if (name) (void)snprintf(kind->name, sizeof kind->name, "%.*s", (int)length, name);
        kind->is_over_door = strcmp(kind->name, "doors:hidden") == 0;
    }
    return !bytes->has_run_out || fail(reader, "");
}

static bool inflate_nodes(Reader *reader) {
    if (!format_inflate(&reader->inflater, FORMAT_ZLIB, reader->bytes.at, reader->bytes.left,
                        reader->count * NODE_BYTES, &reader->nodes, reader->error))
        return core_blame(reader->error, "%s", reader->input->name);
    return reader->nodes.size == reader->count * NODE_BYTES ||
           fail(reader, "it has fewer nodes than its size says");
}

// Version 1 has no chances. Version 4 has them in seven bits, and those between in eight.
static bool is_never_placed(const Reader *reader, size_t node) {
    const uint8_t chance = reader->nodes.bytes[2 * reader->count + node];
    return reader->version == LAST_VERSION ? (chance & 127) == 0
                                           : reader->version > 1 && chance < 2;
}

static Kind *kind_of(const Reader *reader, size_t node) {
    const size_t index = core_get_big(reader->nodes.bytes + 2 * node, 2);
    return index < reader->kind_count ? &reader->kinds[index] : NULL;
}

static CoreMaterialId material_of(const Reader *reader, Kind *kind, size_t node, size_t y) {
    const bool is_over_door = kind->is_over_door && y > 0;
    if (is_over_door) kind = kind_of(reader, node -= reader->size[0]);
    const int turn = reader->nodes.bytes[3 * reader->count + node] % FORMAT_NODE_TURNS;
    uint32_t *id = &kind->ids[is_over_door][turn];
    if (!*id) {
        const FormatNodeBlock state =
            (is_over_door ? format_block_over_door : format_block_of_node)(kind->name, turn);
        *id = 1U + format_blocks_of_text(reader->blocks, format_word(state.text));
    }
    return (CoreMaterialId)(*id - 1);
}

static bool place_nodes(Reader *reader) {
    for (size_t row = 0, node = 0; node < reader->count; row++) {
        const size_t y = row % reader->size[1], z = row / reader->size[1];
        for (size_t x = 0; x < reader->size[0]; x++, node++) {
            Kind *kind = kind_of(reader, node);
            if (!kind)
                return core_fail(reader->error, "%s: the node at %zu, %zu, %zu has no name",
                                 reader->input->name, x, y, z);
            const CoreMaterialId id =
                is_never_placed(reader, node) ? CORE_AIR : material_of(reader, kind, node, y);
            if (id != CORE_AIR && !format_cells_set(reader->cells, (int64_t)x, (int64_t)y,
                                                    -1 - (int64_t)z, id, reader->error))
                return false;
        }
    }
    return format_blocks_check(reader->blocks, reader->error);
}

FormatModel *format_mts_read(const FormatInput *input, CoreError *error) {
    Reader reader = {input, error, .bytes = {input->file.bytes, input->file.size, false}};
    if (read_heading(&reader) && read_kinds(&reader) && inflate_nodes(&reader))
        reader.blocks = format_blocks_open(input, error);
    if (reader.blocks) reader.cells = format_cells_create(input, error);
    const bool is_whole = reader.cells && place_nodes(&reader);
    if (is_whole) format_blocks_warn(reader.blocks, input->host, input->name);
    format_blocks_close(reader.blocks);
    format_inflater_free(&reader.inflater);
    free(reader.kinds);
    return format_cells_finish(reader.cells, is_whole);
}
