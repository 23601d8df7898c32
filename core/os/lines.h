// Reads a text file a line at a time: input events, camera paths, keys and edit scripts.
#ifndef CORE_OS_LINES_H
#define CORE_OS_LINES_H
#include "core/os/file.h"

enum { CORE_MAX_LINE_BYTES = 1 << 16 }; // Of standard input, which may never end. Fits any path.

typedef struct {
    char *text; // As core_text_decode leaves it, with no line end. It may be cut up, but not kept.
    uint64_t number, bytes_read;
} CoreTextLine;

typedef struct {
    // Its error gives the cause alone. The place is then put before it.
    bool (*read)(void *context, CoreTextLine line, CoreError *error);
    void *context;
    const char *comment_advice; // Optional. The cause, if a line with a // comment cannot be read.
} CoreLineReader;

// All stop at the first line that fails, or is not UTF-8.
bool core_lines_read(CoreLineReader reader, const char *name, const uint8_t *bytes, size_t size,
                     CoreError *error);
bool core_lines_read_file(CoreLineReader reader, const char *path, size_t limit, CoreError *error);
// Each line is read as soon as its line feed has arrived.
bool core_lines_read_standard_input(CoreLineReader reader, CoreError *error);

// Games have // for comments, so people try it in these files too.
bool core_line_has_slash_comment(const char *line);
#define CORE_LINE_COMMENT_ADVICE "in this file a comment starts with #, not //"
#define CORE_LINE_LONE_COMMENT_ADVICE CORE_LINE_COMMENT_ADVICE ", and goes on a line of its own"
#endif
