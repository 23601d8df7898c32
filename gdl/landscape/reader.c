#include "gdl/landscape/reader.h"

#include <stdlib.h>

enum { ALIGNMENT = 32 };

GdlReader *gdl_reader_open(const GdlLandscape *landscape) {
    size_t slots = (size_t)landscape->cache_slot_count, ways = GDL_KEPT_FOOTPRINTS;
    while (ways > 1 && ways * slots * sizeof(GdlKeptColumns) > landscape->reader_cache) ways /= 2;
    size_t scratch_bytes = (size_t)landscape->fields.count * sizeof(GdlFieldScratch);
    // calloc leaves pages untouched until they are used, which aligned_alloc and memset would not.
    char *memory = calloc(1, ALIGNMENT + sizeof(GdlReader) + scratch_bytes +
                                 ways * slots * sizeof(GdlKeptColumns));
    if (!memory) return NULL;
    GdlReader *reader = (void *)(memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT));
    reader->memory = memory;
    reader->landscape = landscape;
    reader->scratch = (void *)(reader + 1);
    reader->kept_columns = (void *)(reader->scratch + landscape->fields.count);
    reader->ways = (uint32_t)ways;
    reader->point_turn = reader->columns_turn = gdl_reader_turn(reader);
    for (int i = 0; i < GDL_MAX_IMPORTED; i++) {
        const GdlImported *imported = landscape->imported[i];
        if (!imported) continue;
        reader->imported[i] = imported->source.type->open_reader(imported->source.self);
        if (reader->imported[i]) continue;
        gdl_reader_close(reader);
        return NULL;
    }
    return reader;
}

void gdl_reader_close(GdlReader *reader) {
    if (!reader) return;
    for (int i = 0; i < GDL_MAX_IMPORTED; i++) {
        const GdlImported *imported = reader->landscape->imported[i];
        if (imported && reader->imported[i])
            imported->source.type->close_reader(reader->imported[i]);
    }
    free(reader->memory);
}

void gdl_reader_move(GdlReader *reader, GdlFootprint footprint) {
    if (gdl_footprint_equal(reader->footprint, footprint)) return;
    reader->footprint = footprint;
    reader->columns_turn = gdl_reader_turn(reader);
}
