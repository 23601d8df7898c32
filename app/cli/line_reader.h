// Reads text a line at a time, as it arrives, in any encoding that core/base/text.h knows.
#ifndef APP_CLI_LINE_READER_H
#define APP_CLI_LINE_READER_H
#include "core/base/text.h"

// Room for the longest path in the widest encoding. A longer line is not a script's.
enum { APP_MAX_LINE_BYTES = 1 << 16, APP_LINE_BUFFER_BYTES = 4 * APP_MAX_LINE_BYTES };

// Starts as {0} but for `file`. It is large.
typedef struct {
    int file;
    uint64_t line_number, bytes_read;
    uint8_t buffer[APP_LINE_BUFFER_BYTES + 1];
    size_t start, end;
    bool has_ended, follows_return;
    size_t unit; // The bytes of an ASCII character. 0 until the first have arrived.
    bool is_big_endian;
    CoreText decoded;
    char *rest; // Of `decoded`, if that held more than one line.
} AppLineReader;

// Gives UTF-8 without its line end, which the caller may change until the next call; NULL after
// the last line. Waits for no more input than that line.
bool app_read_line(AppLineReader *reader, char **line, CoreError *error);
void app_line_reader_free(AppLineReader *reader);
#endif
