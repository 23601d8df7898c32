// Undoes DEFLATE, within a limit.
#ifndef FORMATS_COMMON_INFLATE_H
#define FORMATS_COMMON_INFLATE_H
#include "core/base/bytes.h"

typedef enum { FORMAT_GZIP, FORMAT_ZLIB } FormatWrapping;

// One thread's state and room, which is reused from one stream to the next. Starts as {0}.
typedef struct {
    struct libdeflate_decompressor *decompressor;
    uint8_t *room;
    size_t capacity;
    size_t taken; // Of the last stream's bytes. Others may follow it.
} FormatInflater;

// `*plain` lies in the inflater until its next use, and may be changed. A stream that holds more
// than `limit` bytes is refused as soon as it has given that many. The error names no file.
bool format_inflate(FormatInflater *inflater, FormatWrapping wrapping, const uint8_t *packed,
                    size_t size, size_t limit, CoreBytes *plain, CoreError *error);
void format_inflater_free(FormatInflater *inflater);

bool format_is_gzip(CoreBytes start);
// For a probe: fills `room` with the first bytes that a file's start holds, inflated if it is gzip,
// and gives their count.
size_t format_peek(CoreBytes start, uint8_t *room, size_t capacity);
#endif
