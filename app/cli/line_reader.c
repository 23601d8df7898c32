#include "app/cli/line_reader.h"

#include "core/os/descriptor.h"

#include <errno.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, WIDEST_UNIT = 4 };

static bool fill(AppLineReader *reader, CoreError *error) {
    memmove(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
    reader->end -= reader->start;
    reader->start = 0;
    int64_t count = core_descriptor_read(reader->file, reader->buffer + reader->end,
                                         APP_LINE_BUFFER_BYTES - reader->end);
    if (count < 0) return core_fail_as(error, VXK_IO, "cannot read: %s", strerror(errno));
    reader->end += (size_t)count;
    reader->bytes_read += (size_t)count;
    reader->has_ended = count == 0;
    return true;
}

static uint32_t unit_at(const AppLineReader *reader, size_t at) {
    uint32_t unit = 0;
    for (size_t i = 0; i < reader->unit; i++)
        unit = unit << 8 | reader->buffer[at + (reader->is_big_endian ? i : reader->unit - 1 - i)];
    return unit;
}

// A script starts with a byte order mark or an ASCII character, which tells how wide a unit is.
static void find_encoding(AppLineReader *reader) {
    for (reader->unit = WIDEST_UNIT; reader->unit > 1; reader->unit /= 2)
        for (int is_big = 0; is_big < 2 && reader->unit <= reader->end; is_big++) {
            reader->is_big_endian = is_big;
            uint32_t first = unit_at(reader, 0);
            if (first == BYTE_ORDER_MARK) reader->start = reader->unit;
            if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return;
        }
}

// The place of the next line end, or of the first unit that has not wholly arrived.
static size_t find_line_end(AppLineReader *reader, bool *is_plain) {
    size_t at = reader->start;
    if (reader->unit == 1) {
        reader->buffer[reader->end] = '\n';
        while ((reader->buffer[at] >= ' ' && reader->buffer[at] < 0x7f) ||
               reader->buffer[at] == '\t')
            at++;
    }
    size_t plain_end = at;
    for (; at + reader->unit <= reader->end; at += reader->unit)
        if (unit_at(reader, at) == '\n' || unit_at(reader, at) == '\r') break;
    *is_plain = reader->unit == 1 && at == plain_end;
    return at;
}

static char *take_decoded_line(AppLineReader *reader, char *text) {
    reader->rest = strchr(text, '\n');
    if (reader->rest) *reader->rest++ = '\0';
    return text;
}

static bool decode(AppLineReader *reader, size_t start, size_t end, char **line, CoreError *error) {
    uint8_t marked[WIDEST_UNIT + APP_MAX_LINE_BYTES];
    size_t mark_size = reader->unit > 1 ? reader->unit : 0;
    for (size_t i = 0; i < mark_size; i++)
        marked[reader->is_big_endian ? mark_size - 1 - i : i] = (uint8_t)(BYTE_ORDER_MARK >> 8 * i);
    memcpy(marked + mark_size, reader->buffer + start, end - start);
    core_text_free(&reader->decoded);
    bool has_zero = !mark_size && memchr(marked, 0, end - start);
    if (has_zero && reader->line_number > 1 && core_text_is_ascii_in_utf16(marked, end - start))
        return core_fail(error, CORE_TEXT_MIXED_ADVICE);
    CoreTextResult result =
        has_zero ? CORE_TEXT_BINARY
                 : core_text_decode(marked, mark_size + end - start, &reader->decoded);
    if (result == CORE_TEXT_RTF) return core_fail(error, CORE_TEXT_RTF_ADVICE);
    if (result == CORE_TEXT_OUT_OF_MEMORY) return core_fail_out_of_memory(error);
    if (result != CORE_TEXT_DECODED) return core_fail(error, "this is binary data, not text");
    *line = take_decoded_line(reader, reader->decoded.bytes);
    return true;
}

// Skips the second half of a CR LF, without having waited for it.
static void skip_line_feed(AppLineReader *reader) {
    if (!reader->follows_return || reader->start + reader->unit > reader->end) return;
    if (unit_at(reader, reader->start) == '\n') reader->start += reader->unit;
    reader->follows_return = false;
}

static bool await_line(AppLineReader *reader, size_t *end, bool *is_plain, CoreError *error) {
    while (!reader->unit && reader->end < WIDEST_UNIT && !reader->has_ended)
        if (!fill(reader, error)) return false;
    if (!reader->unit) find_encoding(reader);
    for (;;) {
        skip_line_feed(reader);
        *end = find_line_end(reader, is_plain);
        bool is_whole = *end + reader->unit <= reader->end;
        if (!is_whole) *end = reader->end;
        if (*end - reader->start > APP_MAX_LINE_BYTES)
            return core_fail(error, "a line is at most %d bytes", APP_MAX_LINE_BYTES);
        if (is_whole || reader->has_ended) return true;
        if (!fill(reader, error)) return false;
    }
}

bool app_read_line(AppLineReader *reader, char **line, CoreError *error) {
    reader->line_number++;
    *line = reader->rest ? take_decoded_line(reader, reader->rest) : NULL;
    if (*line) return true;
    size_t end = 0;
    bool is_plain = false;
    if (!await_line(reader, &end, &is_plain, error)) return false;
    size_t start = reader->start;
    if (start == reader->end) return true;
    reader->follows_return = end < reader->end && unit_at(reader, end) == '\r';
    reader->start = end < reader->end ? end + reader->unit : end;
    if (!is_plain) return decode(reader, start, end, line, error);
    reader->buffer[end] = '\0';
    *line = (char *)reader->buffer + start;
    return reader->line_number > 1 || !core_text_is_rtf(*line) ||
           core_fail(error, CORE_TEXT_RTF_ADVICE);
}

void app_line_reader_free(AppLineReader *reader) { core_text_free(&reader->decoded); }
