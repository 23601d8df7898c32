#include "core/os/lines.h"

#include "core/base/list.h"
#include "core/base/text.h"
#include "core/os/descriptor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_BYTES = 256 };

bool core_line_has_slash_comment(const char *line) {
    const char *slashes = strstr(line, "//");
    // They may lie in a true comment, whose '#' starts no colour, or in a path.
    for (const char *at = line; slashes && at < slashes; at++)
        if (*at == '#' && !strchr("0123456789abcdefABCDEF", at[1])) return false;
    return slashes && (slashes == line || strchr(" \t", slashes[-1]) || strchr(" \t", slashes[2]));
}

static bool read_line(const CoreLineReader *reader, char *text, CoreTextLine *line,
                      CoreError *error) {
    bool has_slashes = reader->comment_advice && core_line_has_slash_comment(text);
    if (!reader->read(reader->context, (CoreTextLine){text, line->number, line->bytes_read}, error))
        return has_slashes && core_fail(error, "%s", reader->comment_advice);
    line->number++;
    return true;
}

// It holds several lines if they end in something other than a line feed.
static bool decode_and_read(const CoreLineReader *reader, const char *bytes, size_t size,
                            CoreTextLine *line, CoreError *error) {
    CoreText text;
    CoreTextResult result = core_text_decode((const uint8_t *)bytes, size, &text);
    bool is_read = true;
    for (char *rest = text.bytes; is_read && rest && *rest;) {
        char *start = rest;
        rest = strchr(rest, '\n');
        if (rest) *rest++ = '\0';
        if (rest || result == CORE_TEXT_DECODED) is_read = read_line(reader, start, line, error);
    }
    core_text_free(&text);
    return is_read && (result == CORE_TEXT_DECODED || core_text_fail(result, error));
}

// Copies a short line that needs no decoding, which would take longer than most edits do.
static bool copy_if_plain(const char *bytes, size_t size, char copy[PLAIN_BYTES]) {
    if (size > PLAIN_BYTES || bytes[size - 1] != '\n') return false;
    const size_t length = size - 1 - (size > 1 && bytes[size - 2] == '\r');
    for (size_t i = 0; i < length; i++) // Rich text starts with '{'.
        if ((bytes[i] < ' ' || bytes[i] > 'z') && bytes[i] != '\t') return false;
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return true;
}

static bool read_lines(const CoreLineReader *reader, const char *bytes, size_t size,
                       CoreTextLine *line, CoreError *error) {
    char plain[PLAIN_BYTES] = "";
    for (size_t length; size > 0; bytes += length, size -= length) {
        const char *end = memchr(bytes, '\n', size);
        length = end ? (size_t)(end + 1 - bytes) : size;
        line->bytes_read += length;
        if (!(copy_if_plain(bytes, length, plain)
                  ? read_line(reader, plain, line, error)
                  : decode_and_read(reader, bytes, length, line, error)))
            return false;
    }
    return true;
}

bool core_lines_read(CoreLineReader reader, const char *name, const uint8_t *bytes, size_t size,
                     CoreError *error) {
    CoreTextLine line = {.number = 1};
    return read_lines(&reader, (const char *)bytes, size, &line, error) ||
           core_blame(error, "%s:%" PRIu64, name, line.number);
}

bool core_lines_read_file(CoreLineReader reader, const char *path, size_t limit, CoreError *error) {
    CoreBytes file;
    bool is_read = core_file_read(path, limit, &file, error) &&
                   core_lines_read(reader, path, file.bytes, file.size, error);
    core_bytes_free(&file);
    return is_read;
}

// What has arrived since the last line feed.
typedef struct {
    char *at;
    int count, capacity;
    int line_bytes; // Since that, or a carriage return.
} Waiting;

// Takes in so many more bytes, and reads the lines that they finish.
static bool take_in(const CoreLineReader *reader, Waiting *waiting, int count, CoreTextLine *line,
                    CoreError *error) {
    int finished = 0;
    for (const int end = waiting->count + count;
         waiting->count < end && waiting->line_bytes <= CORE_MAX_LINE_BYTES;) {
        const char byte = waiting->at[waiting->count++];
        waiting->line_bytes = byte == '\n' || byte == '\r' ? 0 : waiting->line_bytes + 1;
        if (byte == '\n') finished = waiting->count;
    }
    if (!read_lines(reader, waiting->at, (size_t)finished, line, error)) return false;
    waiting->count -= finished;
    if (finished) memmove(waiting->at, waiting->at + finished, (size_t)waiting->count);
    return waiting->line_bytes <= CORE_MAX_LINE_BYTES ||
           core_fail(error, "a line is at most %d bytes", CORE_MAX_LINE_BYTES);
}

static bool read_input(const CoreLineReader *reader, Waiting *waiting, CoreTextLine *line,
                       CoreError *error) {
    for (;;) {
        if (waiting->count > INT_MAX / 4 ||
            !CORE_RESERVE(waiting->at, waiting->capacity, waiting->count + CORE_MAX_LINE_BYTES))
            return core_fail_out_of_memory(error);
        const int64_t count = core_descriptor_read(
            CORE_STANDARD_INPUT, waiting->at + waiting->count, CORE_MAX_LINE_BYTES);
        if (count < 0) return core_fail_as(error, VXK_IO, "cannot read: %s", strerror(errno));
        if (count == 0) return read_lines(reader, waiting->at, (size_t)waiting->count, line, error);
        if (!take_in(reader, waiting, (int)count, line, error)) return false;
    }
}

bool core_lines_read_standard_input(CoreLineReader reader, CoreError *error) {
    Waiting waiting = {0};
    CoreTextLine line = {.number = 1};
    const bool is_read = read_input(&reader, &waiting, &line, error);
    free(waiting.at);
    return is_read || core_blame(error, "standard input, line %" PRIu64, line.number);
}
