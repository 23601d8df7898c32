#include "formats/minecraft/schematics/sponge_writer.h"

#include "core/base/list.h"
#include "core/cells/joins.h"
#include "formats/common/walk.h"
#include "formats/minecraft/blocks/naming.h"
#include "formats/minecraft/nbt/writer.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <xxhash.h>

enum { VERSION = 2, DATA_VERSION = 3955, COMPRESSION_LEVEL = 6, MOST_VARINT_BYTES = 3 };

typedef struct {
    const FormatExport *job;
    FormatExportNotes *notes;
    FormatBlockNamer *namer;
    CoreGrid grid; // Of places in `states`.
    struct {
        FormatNamedBlock *at;
        int count, capacity;
    } states;
    CoreIndex index;
    struct {
        uint16_t place; // 0 until it is met.
        bool is_cubed;
    } of_material[CORE_MAX_MATERIALS];
    CoreError *error;
    bool has_failed;
} Writer;

static bool add_state(Writer *writer, const FormatNamedBlock *state, uint16_t *place) {
    const uint64_t hash = XXH3_64bits(state->text, strlen(state->text));
    CORE_EACH_CANDIDATE (known, &writer->index, hash)
        if (strcmp(writer->states.at[known].text, state->text) == 0) {
            *place = (uint16_t)known;
            return true;
        }
    *place = (uint16_t)writer->states.count;
    return CORE_APPEND(writer->states, *state) && core_index_add(&writer->index, hash, *place);
}

static bool meet_material(Writer *writer, CoreMaterialId id) {
    FormatNamedBlock state;
    format_name_block(writer->namer, writer->job->source.palette, id, &state);
    if (!add_state(writer, &state, &writer->of_material[id].place))
        return core_fail_out_of_memory(writer->error);
    writer->of_material[id].is_cubed = state.is_cubed;
    writer->notes->is_quantised |= state.is_nearest;
    writer->notes->material_count++;
    return true;
}

static bool take_part(void *context, const CoreBlockPart *part) {
    Writer *writer = context;
    const CoreBox box = part->box;
    writer->has_failed = true;
    if (!format_export_proceed(writer->job, (FormatStretch){0, 0.8}, part->progress, writer->error))
        return false;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const CoreMaterialId id = core_block_part_cell(part, x, y, z);
                if (id == CORE_AIR) continue;
                if (!writer->of_material[id].place && !meet_material(writer, id)) return false;
                writer->grid.cells[core_grid_index(&writer->grid, core_cell(x, y, z))] =
                    writer->of_material[id].place;
                writer->notes->cubed_count += writer->of_material[id].is_cubed;
            }
    writer->has_failed = false;
    return true;
}

static void put_cells(const Writer *writer, FormatNbtWriter *nbt) {
    const CoreBox box = writer->grid.box;
    const size_t widest = writer->states.count > 0x80 ? MOST_VARINT_BYTES : 1;
    uint8_t *data = malloc((size_t)core_box_volume(box) * widest + 1), *end = data;
    nbt->has_run_out |= !data;
    if (!data) return;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                end = core_put_varint(
                    end, writer->grid.cells[core_grid_index(&writer->grid, core_cell(x, y, z))]);
    format_nbt_put_array(nbt, "BlockData", FORMAT_NBT_BYTES, data, (size_t)(end - data));
    free(data);
}

static void put_schematic(const Writer *writer, FormatNbtWriter *nbt) {
    static const char *const sides[] = {"Width", "Height", "Length"};
    const CoreBox box = writer->grid.box;
    format_nbt_put_compound(nbt, "Schematic");
    format_nbt_put_integer(nbt, "Version", FORMAT_NBT_INT, VERSION);
    format_nbt_put_integer(nbt, "DataVersion", FORMAT_NBT_INT, DATA_VERSION);
    for (int axis = 0; axis < 3; axis++)
        format_nbt_put_integer(nbt, sides[axis], FORMAT_NBT_SHORT,
                               box.high.at[axis] - box.low.at[axis]);
    format_nbt_put_integer(nbt, "PaletteMax", FORMAT_NBT_INT, writer->states.count);
    format_nbt_put_compound(nbt, "Palette");
    for (int place = 0; place < writer->states.count; place++)
        format_nbt_put_integer(nbt, writer->states.at[place].text, FORMAT_NBT_INT, place);
    format_nbt_put_end(nbt);
    put_cells(writer, nbt);
    format_nbt_put_list(nbt, "BlockEntities", FORMAT_NBT_COMPOUND, 0);
    format_nbt_put_end(nbt);
}

static bool write_packed(const Writer *writer, CoreOutput *output) {
    FormatNbtWriter nbt = {0};
    put_schematic(writer, &nbt);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t room =
        compressor ? libdeflate_gzip_compress_bound(compressor, (size_t)nbt.size) : 0;
    uint8_t *packed = room && !nbt.has_run_out ? malloc(room) : NULL;
    const bool is_packed = packed != NULL;
    if (packed)
        core_output_write(
            output, packed,
            libdeflate_gzip_compress(compressor, nbt.bytes, (size_t)nbt.size, packed, room));
    free(packed);
    libdeflate_free_compressor(compressor);
    free(nbt.bytes);
    return is_packed || core_fail_out_of_memory(writer->error);
}

static bool gather(Writer *writer) {
    const FormatExport *job = writer->job;
    CoreBox box = job->box;
    if (core_box_equal(box, core_box_world())) {
        void *reader = job->source.type->open_reader(job->source.self);
        if (!reader) return core_fail_out_of_memory(writer->error);
        box = core_source_bounds(&job->source, reader);
        job->source.type->close_reader(reader);
    }
    // The format has no size 0.
    const bool is_empty = core_box_is_empty(box);
    if (is_empty) box = (CoreBox){.high = core_cell(1, 1, 1)};
    const uint32_t limit =
        job->limit && job->limit < CORE_GRID_MAX_CELLS ? job->limit : CORE_GRID_MAX_CELLS;
    for (int axis = 0; axis < 3; axis++)
        if ((int64_t)box.high.at[axis] - box.low.at[axis] > UINT16_MAX ||
            core_box_volume(box) > limit)
            return core_fail(writer->error,
                             "a schematic holds at most %u cells, air too, and %d along a side; "
                             "choose a smaller box",
                             limit, UINT16_MAX);
    writer->namer = format_block_namer_create(writer->error);
    if (!writer->namer || !core_grid_create(&writer->grid, box, writer->error)) return false;
    if (!add_state(writer, &(FormatNamedBlock){.text = "minecraft:air"}, &(uint16_t){0}) ||
        !(is_empty || core_walk_cells(core_joined_source(&job->source), box,
                                      (CoreCellVisitor){NULL, take_part, writer})))
        return core_fail_out_of_memory(writer->error);
    writer->notes->is_empty = writer->notes->material_count == 0;
    return !writer->has_failed;
}

bool format_sponge_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                         CoreError *error) {
    Writer *writer = calloc(1, sizeof *writer);
    if (!writer) return core_fail_out_of_memory(error);
    writer->job = job;
    writer->notes = notes;
    writer->error = error;
    const bool is_written = gather(writer) && write_packed(writer, outputs.main);
    format_block_namer_destroy(writer->namer);
    core_grid_free(&writer->grid);
    core_index_free(&writer->index);
    free(writer->states.at);
    free(writer);
    return is_written;
}

void format_sponge_warn(const CoreHost *host, const char *path, const FormatExportNotes *notes) {
    if (notes->is_quantised)
        core_warn(host,
                  "%s: materials that are not Minecraft's became the blocks nearest in colour",
                  path);
    if (notes->lacks_entities)
        core_warn(host,
                  "%s: entities and block entities are left out, so chests are empty and signs "
                  "are blank",
                  path);
    if (notes->cubed_count)
        core_warn(host, "%s: Minecraft has no such shapes, so %llu of the cells became cubes", path,
                  (unsigned long long)notes->cubed_count);
}
