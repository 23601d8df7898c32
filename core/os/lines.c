// NOLINTNEXTLINE(bugprone-reserved-identifier): for fopencookie.
#define _GNU_SOURCE
#include "core/os/lines.h"

#include "core/base/text.h"
#include "core/os/descriptor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool core_line_has_slash_comment(const char *line) {
    const char *slashes = strstr(line, "//");
    // They may lie in a true comment, whose '#' starts no colour, or in a path.
    for (const char *at = line; slashes && at < slashes; at++)
        if (*at == '#' && !strchr("0123456789abcdefABCDEF", at[1])) return false;
    return slashes && (slashes == line || strchr(" \t", slashes[-1]) || strchr(" \t", slashes[2]));
}

static bool read_line(const CoreLineReader *reader, CoreTextLine *line, CoreError *error) {
    bool has_slashes = reader->comment_advice && core_line_has_slash_comment(line->text);
    if (!reader->read(reader->context, *line, error))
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
        line->text = strsep(&rest, "\n");
        if (rest || result == CORE_TEXT_DECODED) is_read = read_line(reader, line, error);
    }
    core_text_free(&text);
    return is_read && (result == CORE_TEXT_DECODED || core_text_fail(result, error));
}

// Cuts the end off a line that needs no decoding, which would take longer than most edits do.
static bool trim_if_plain(char *bytes, size_t size) {
    char *end = bytes;
    while ((*end >= ' ' && *end <= 'z') || *end == '\t') end++; // Rich text starts with '{'.
    const char *last = end + (*end == '\r');
    if (*last != '\n' || last != bytes + size - 1) return false;
    *end = '\0';
    return true;
}

static bool fail_to_read(CoreError *error) {
    if (errno == EMSGSIZE)
        return core_fail(error, "a line is at most %d bytes", CORE_MAX_LINE_BYTES);
    if (errno == ENOMEM) return core_fail_out_of_memory(error);
    return core_fail_as(error, VXK_IO, "cannot read: %s", strerror(errno));
}

// Closes the stream, which is NULL if there was no memory for one.
static bool read_stream(const CoreLineReader *reader, FILE *stream, CoreTextLine *line,
                        CoreError *error) {
    if (!stream) return core_fail_out_of_memory(error);
    char *bytes = NULL;
    size_t capacity = 0;
    bool is_read = true;
    for (ssize_t size; is_read && (size = getline(&bytes, &capacity, stream)) > 0;) {
        if (ferror(stream)) break;
        line->bytes_read += (size_t)size;
        if (trim_if_plain(bytes, (size_t)size)) {
            line->text = bytes;
            is_read = read_line(reader, line, error);
        } else {
            is_read = decode_and_read(reader, bytes, (size_t)size, line, error);
        }
    }
    is_read = is_read && (feof(stream) || fail_to_read(error));
    free(bytes);
    (void)fclose(stream);
    return is_read;
}

bool core_lines_read(CoreLineReader reader, const char *name, const uint8_t *bytes, size_t size,
                     CoreError *error) {
    CoreTextLine line = {.number = 1};
    return size == 0 || read_stream(&reader, fmemopen((void *)bytes, size, "r"), &line, error) ||
           core_blame(error, "%s:%" PRIu64, name, line.number);
}

bool core_lines_read_file(CoreLineReader reader, const char *path, size_t limit, CoreError *error) {
    CoreBytes file;
    bool is_read = core_file_read(path, limit, &file, error) &&
                   core_lines_read(reader, path, file.bytes, file.size, error);
    core_bytes_free(&file);
    return is_read;
}

static bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

// getline has no limit of its own, and would fill the memory with a line that never ends.
// `context` counts the bytes of the line in hand. One that lies within a block is short enough.
static ssize_t read_within_limit(void *context, char *bytes, size_t size) {
    size_t *line_bytes = context;
    int64_t count = core_descriptor_read(CORE_STANDARD_INPUT, bytes,
                                         size < CORE_MAX_LINE_BYTES ? size : CORE_MAX_LINE_BYTES);
    int64_t first_end = 0, last_start = count;
    while (first_end < count && !is_line_end(bytes[first_end])) first_end++;
    *line_bytes += (size_t)first_end;
    if (*line_bytes > CORE_MAX_LINE_BYTES) {
        errno = EMSGSIZE;
        return -1;
    }
    if (first_end >= count) return count;
    while (!is_line_end(bytes[last_start - 1])) last_start--;
    *line_bytes = (size_t)(count - last_start);
    return count;
}

bool core_lines_read_standard_input(CoreLineReader reader, CoreError *error) {
    size_t line_bytes = 0;
    FILE *stream =
        fopencookie(&line_bytes, "r", (cookie_io_functions_t){.read = read_within_limit});
    CoreTextLine line = {.number = 1};
    return read_stream(&reader, stream, &line, error) ||
           core_blame(error, "standard input, line %" PRIu64, line.number);
}
