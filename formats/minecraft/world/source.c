#include "formats/minecraft/world/source.h"

#include "formats/minecraft/world/coarse.h"

#include <stdlib.h>

// A tree bounds the neighbours of each cube that it enters, so only small cubes may read chunks.
enum {
    OUTLINED_LEVEL = CORE_BLOCK_LEVEL + 1,
    REGION_CELL_LEVEL = CORE_BLOCK_LEVEL + FORMAT_REGION_LEVEL
};

static void *open_reader(const void *self) {
    FormatStoreReader *reader = malloc(sizeof *reader);
    if (reader) *reader = format_store_reader((FormatStore *)self);
    return reader;
}

static void close_reader(void *reader) {
    format_store_reader_free(reader);
    free(reader);
}

// Of the block that holds the cell. NULL if it is all air.
static const FormatSection *find_section(FormatStoreReader *reader, CoreCell cell) {
    const CoreBox block = core_box_cube(core_cell_align(cell, CORE_BLOCK_LEVEL), CORE_BLOCK_LEVEL);
    if (!core_box_overlaps(block, reader->store->extent)) return NULL;
    return format_chunk_section(format_store_chunk(reader, format_chunk_holding(cell)), cell.y);
}

static CoreMaterialId read_cell(void *context, CoreCell cell) {
    FormatStoreReader *reader = context;
    const FormatSection *section = find_section(reader, cell);
    if (!section) return CORE_AIR;
    const int index = core_block_index_of(cell);
    return format_section_tint(section, reader->store->blocks, index,
                               section->ids[format_section_index(section, (unsigned)index)]);
}

static void read_block(void *context, CoreCell origin, int detail, CoreBlock *block) {
    FormatStoreReader *reader = context;
    const FormatSection *section = detail ? NULL : find_section(reader, origin);
    if (detail)
        format_read_coarse(reader, origin, detail, block);
    else if (section)
        format_section_read(section, reader->store->blocks, block);
    else
        memset(block, 0, sizeof *block);
}

// Of the part's sections in one chunk: from the lowest that glows to the highest.
static CoreBox narrow_to_lamps(CoreBox part, uint32_t glowing) {
    while (part.low.y < part.high.y && !(glowing >> (part.low.y >> CORE_BLOCK_LEVEL & 31) & 1))
        part.low.y = (part.low.y | (CORE_BLOCK_SIDE - 1)) + 1;
    while (part.low.y < part.high.y &&
           !(glowing >> ((part.high.y - 1) >> CORE_BLOCK_LEVEL & 31) & 1))
        part.high.y = (part.high.y - 1) & -CORE_BLOCK_SIDE;
    return part;
}

static CoreBox bound_by_outlines(FormatStoreReader *reader, CoreBox within, bool of_lamps) {
    const CoreBox chunks = format_chunks_of(within);
    CoreBox bound = {0};
    for (int32_t z = chunks.low.z; z < chunks.high.z; z++)
        for (int32_t x = chunks.low.x; x < chunks.high.x; x++) {
            const CoreCell chunk = core_cell(x, 0, z);
            const FormatOutline outline = format_store_outline(reader, chunk);
            const CoreBox part = core_box_intersect(
                format_cells_of(core_box_cube(chunk, 0), outline.low_y, outline.high_y), within);
            bound = core_box_join(bound, of_lamps ? narrow_to_lamps(part, outline.glowing) : part);
        }
    return core_box_is_empty(bound) ? (CoreBox){0} : bound;
}

static CoreBox bound_cells(FormatStoreReader *reader, CoreCell origin, int level, bool of_lamps) {
    FormatStore *store = reader->store;
    const CoreBox within = core_box_intersect(core_box_cube(origin, level), store->extent);
    if (core_box_is_empty(within)) return (CoreBox){0};
    if (level <= (store->is_surveyed ? REGION_CELL_LEVEL : OUTLINED_LEVEL))
        return bound_by_outlines(reader, within, of_lamps);
    const CoreBox chunks =
        level <= REGION_CELL_LEVEL
            ? format_regions_bound(&store->regions, format_chunks_of(within))
            : format_regions_bound_roughly(&store->regions, format_chunks_of(within));
    if (core_box_is_empty(chunks)) return (CoreBox){0};
    return core_box_intersect(format_cells_of(chunks, within.low.y, within.high.y), within);
}

static CoreBound bound(void *reader, CoreCell origin, int level, int coarsest) {
    const CoreBox box = bound_cells(reader, origin, level, false);
    if (core_box_is_empty(box)) return (CoreBound){0};
    if (level > CORE_BLOCK_LEVEL) return (CoreBound){.box = core_box_align(box, coarsest)};
    const FormatSection *section = find_section(reader, origin);
    if (!section) return (CoreBound){0};
    if (section->words || section->biomes) return (CoreBound){.box = box};
    return (CoreBound){core_box_cube(origin, level), section->ids[0]};
}

static CoreBox find_lamps(void *reader, CoreCell origin, int level) {
    return bound_cells(reader, origin, level, true);
}

CoreSource format_store_source(FormatStore *store) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    return (CoreSource){.type = &type,
                        .self = store,
                        .palette = store->palette,
                        .extent = store->extent,
                        .sound = format_sound_coarse,
                        .find_lamps = find_lamps,
                        .has_veins = !store->is_surveyed};
}
