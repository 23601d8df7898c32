// Text files as people save them, brought to one form.
#ifndef CORE_BASE_TEXT_H
#define CORE_BASE_TEXT_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes; // Valid UTF-8, whose only NUL is the one after it.
    size_t size;
} CoreText;

typedef enum {
    CORE_TEXT_DECODED,
    CORE_TEXT_HAS_NUL, // Text, but damaged. What came before its first NUL is decoded.
    CORE_TEXT_MIXED,   // UTF-16 follows another encoding. What came before it is decoded.
    CORE_TEXT_RTF,     // Rich text, whose markup is decoded.
    CORE_TEXT_BINARY,
    CORE_TEXT_OUT_OF_MEMORY,
} CoreTextResult;

#define CORE_TEXT_MIXED_ADVICE "the file turns to UTF-16 here; save all of it in one encoding"
#define CORE_TEXT_RTF_ADVICE                                                                       \
    "this file is rich text (RTF); save it as plain text (in TextEdit, Format > Make Plain Text)"

// Reads UTF-8 and UTF-16 with or without a byte order mark, UTF-32 with one, and Windows-1252,
// even with lines of UTF-8 in it.
// Every line end becomes '\n', every kind of space but the tab ' ', a hyphen, U+2212 or a dash
// that starts a number '-', and a ligature its letters. Invisible marks are dropped. Curly quotes
// stay, as only the reader knows which of them end a string.
CoreTextResult core_text_decode(const uint8_t *bytes, size_t size, CoreText *text);
// The same for a file that holds `kind`, such as "input events". Any fault is an error.
bool core_text_accept(const uint8_t *bytes, size_t size, const char *name, const char *kind,
                      CoreText *text, CoreError *error);
bool core_text_read_file(const char *path, size_t limit, const char *kind, CoreText *text,
                         CoreError *error);
void core_text_free(CoreText *text); // Safe after any result.

// For a reader of one line at a time, to name the causes that core_text_decode does.
bool core_text_is_rtf(const char *text);                             // Of the first line.
bool core_text_is_ascii_in_utf16(const uint8_t *bytes, size_t size); // Mostly, in either order.

// Games have // for comments, so people try it in the files of lines too. Ask before the line is
// cut up, and if it then cannot be read, give the advice as the cause.
bool core_text_has_slash_comment(const char *line);
#define CORE_TEXT_COMMENT_ADVICE "in this file a comment starts with #, not //"

enum { CORE_TEXT_REPLACEMENT = 0xfffd };

// Steps over one character of NUL-terminated UTF-8, but not over the NUL. A byte that belongs to
// no character reads as CORE_TEXT_REPLACEMENT.
uint32_t core_text_next(const char **cursor);

bool core_text_is_quote(uint32_t character);   // A double quote, straight or curly.
bool core_text_is_control(uint32_t character); // It would steer a terminal. Includes the tab.
int core_text_width(uint32_t character);       // In a terminal's columns: 0, 1 or 2.

#define CORE_TEXT_DECIMAL_ADVICE "a decimal is written with a point, as in 0.5"
// To end a message about a faulty number with: that advice if a comma joins two digits, else "".
const char *core_text_decimal_hint(const char *text);

// Compares `length` bytes with the whole of `word`, in any case of the ASCII letters.
bool core_text_equal_any_case(const char *text, size_t length, const char *word);

// Copies text for a terminal, with '?' for each control character. What does not fit ends in "...".
// capacity >= 4. Returns `out`.
const char *core_text_printable(const char *text, char *out, size_t capacity);
// In place: control codes, and bytes that are not UTF-8, become '?'. Lines keep their ends and
// tabs.
void core_make_printable(char *text);
void core_make_lines_printable(char *text);
#endif
