#include "formats/common/inflate.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LEAST_ROOM = 1 << 16,
    GROWTH = 8,        // A stream that outgrows its room starts again, so this is steep.
    MOST_RATIO = 1032, // DEFLATE can do no better.
    GZIP_LEAST_BYTES = 18,
    GZIP_WINDOW = 16 + MAX_WBITS,
};

static bool make_room(FormatInflater *inflater, size_t capacity) {
    if (inflater->room && capacity <= inflater->capacity) return true;
    free(inflater->room);
    inflater->room = malloc(capacity + 1);
    inflater->capacity = inflater->room ? capacity : 0;
    return inflater->room != NULL;
}

static size_t guess_size(FormatWrapping wrapping, const uint8_t *packed, size_t size) {
    if (wrapping == FORMAT_GZIP && size >= GZIP_LEAST_BYTES) {
        size_t stated = core_get_little(packed + size - 4, 4);
        if (stated && stated / MOST_RATIO <= size) return stated;
    }
    return size < LEAST_ROOM / GROWTH ? LEAST_ROOM : size * GROWTH;
}

static bool fail_past_limit(size_t limit, CoreError *error) {
    bool is_round = limit && limit % (1 << 20) == 0;
    return core_fail(error, "its compressed data holds more than the limit of %zu %s",
                     is_round ? limit >> 20 : limit, is_round ? "MB" : "bytes");
}

bool format_inflate(FormatInflater *inflater, FormatWrapping wrapping, const uint8_t *packed,
                    size_t size, size_t limit, CoreBytes *plain, CoreError *error) {
    *plain = (CoreBytes){0};
    if (!inflater->decompressor) inflater->decompressor = libdeflate_alloc_decompressor();
    if (!inflater->decompressor) return core_fail_out_of_memory(error);
    __typeof__(&libdeflate_gzip_decompress_ex) decompress =
        wrapping == FORMAT_GZIP ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
    for (size_t room = guess_size(wrapping, packed, size);; room *= GROWTH) {
        if (room < inflater->capacity) room = inflater->capacity;
        if (room > limit) room = limit;
        if (!make_room(inflater, room)) return core_fail_out_of_memory(error);
        size_t length;
        enum libdeflate_result result = decompress(inflater->decompressor, packed, size,
                                                   inflater->room, room, &inflater->taken, &length);
        if (result == LIBDEFLATE_SUCCESS) {
            inflater->room[length] = 0;
            *plain = (CoreBytes){inflater->room, length};
            return true;
        }
        // Some releases read zeros past the end of a stream that is cut short.
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE || room / MOST_RATIO > size)
            return core_fail(error, "its compressed data is damaged or cut short");
        if (room == limit) return fail_past_limit(limit, error);
    }
}

void format_inflater_free(FormatInflater *inflater) {
    libdeflate_free_decompressor(inflater->decompressor);
    free(inflater->room);
    *inflater = (FormatInflater){0};
}

bool format_is_gzip(CoreBytes start) {
    return start.size >= 3 && memcmp(start.bytes, "\x1f\x8b\x08", 3) == 0;
}

// libdeflate cannot stop part way, so this is zlib's.
size_t format_peek(CoreBytes start, uint8_t *room, size_t capacity) {
    if (!format_is_gzip(start)) {
        size_t size = start.size < capacity ? start.size : capacity;
        if (size) memcpy(room, start.bytes, size);
        return size;
    }
    z_stream stream = {.next_in = start.bytes,
                       .avail_in = start.size < UINT_MAX ? (uInt)start.size : UINT_MAX,
                       .next_out = room,
                       .avail_out = (uInt)capacity};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK) return 0;
    (void)inflate(&stream, Z_SYNC_FLUSH);
    (void)inflateEnd(&stream);
    return capacity - stream.avail_out;
}
