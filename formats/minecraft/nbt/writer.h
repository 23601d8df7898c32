// Builds uncompressed NBT data in memory.
#ifndef FORMATS_MINECRAFT_NBT_WRITER_H
#define FORMATS_MINECRAFT_NBT_WRITER_H
#include "formats/minecraft/nbt/nbt.h"

// Starts as {0}. Once memory has run out nothing more is put, so check only at the end.
typedef struct {
    uint8_t *bytes; // Freed with free().
    int size, capacity;
    bool has_run_out;
} FormatNbtWriter;

// A NULL name puts an item of a list.
void format_nbt_put_integer(FormatNbtWriter *writer, const char *name, FormatNbtType type,
                            int64_t number);
void format_nbt_put_string(FormatNbtWriter *writer, const char *name, const char *text);
// Of uint8_t, int32_t or uint64_t, as the type says.
void format_nbt_put_array(FormatNbtWriter *writer, const char *name, FormatNbtType type,
                          const void *items, size_t count);
// Its items follow, and nothing ends it.
void format_nbt_put_list(FormatNbtWriter *writer, const char *name, FormatNbtType item_type,
                         size_t count);
void format_nbt_put_compound(FormatNbtWriter *writer, const char *name);
void format_nbt_put_end(FormatNbtWriter *writer); // Of a compound.
#endif
