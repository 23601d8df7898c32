#include "formats/minecraft/nbt/writer.h"

#include "core/base/list.h"

#include <assert.h>

// NULL once memory has run out.
static uint8_t *extend(FormatNbtWriter *writer, size_t size) {
    writer->has_run_out = writer->has_run_out || !CORE_RESERVE(writer->bytes, writer->capacity,
                                                               (size_t)writer->size + size);
    if (writer->has_run_out) return NULL;
    writer->size += (int)size;
    return writer->bytes + writer->size - size;
}

static void put_number(FormatNbtWriter *writer, uint64_t number, int size) {
    uint8_t *at = extend(writer, (size_t)size);
    if (at) core_put_big(at, number, size);
}

static void put_bytes(FormatNbtWriter *writer, const void *bytes, size_t size) {
    uint8_t *at = size ? extend(writer, size) : NULL;
    if (at) memcpy(at, bytes, size);
}

static void put_text(FormatNbtWriter *writer, const char *text) {
    assert(strlen(text) <= UINT16_MAX);
    put_number(writer, strlen(text), 2);
    put_bytes(writer, text, strlen(text));
}

static void put_head(FormatNbtWriter *writer, const char *name, FormatNbtType type) {
    if (!name) return;
    put_number(writer, type, 1);
    put_text(writer, name);
}

void format_nbt_put_integer(FormatNbtWriter *writer, const char *name, FormatNbtType type,
                            int64_t number) {
    assert(type >= FORMAT_NBT_BYTE && type <= FORMAT_NBT_LONG);
    put_head(writer, name, type);
    put_number(writer, (uint64_t)number, 1 << (type - FORMAT_NBT_BYTE));
}

void format_nbt_put_string(FormatNbtWriter *writer, const char *name, const char *text) {
    put_head(writer, name, FORMAT_NBT_STRING);
    put_text(writer, text);
}

void format_nbt_put_array(FormatNbtWriter *writer, const char *name, FormatNbtType type,
                          const void *items, size_t count) {
    put_head(writer, name, type);
    put_number(writer, count, 4);
    if (type == FORMAT_NBT_BYTES) put_bytes(writer, items, count);
    for (size_t i = 0; type == FORMAT_NBT_INTS && i < count; i++)
        put_number(writer, (uint32_t)((const int32_t *)items)[i], 4);
    for (size_t i = 0; type == FORMAT_NBT_LONGS && i < count; i++)
        put_number(writer, ((const uint64_t *)items)[i], 8);
}

void format_nbt_put_list(FormatNbtWriter *writer, const char *name, FormatNbtType item_type,
                         size_t count) {
    put_head(writer, name, FORMAT_NBT_LIST);
    put_number(writer, item_type, 1);
    put_number(writer, count, 4);
}

void format_nbt_put_compound(FormatNbtWriter *writer, const char *name) {
    put_head(writer, name, FORMAT_NBT_COMPOUND);
}

void format_nbt_put_end(FormatNbtWriter *writer) { put_number(writer, FORMAT_NBT_NONE, 1); }
