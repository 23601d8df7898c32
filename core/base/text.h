// UTF-8 text as people save and paste it, brought to one form.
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
    CORE_TEXT_NOT_UTF8, // Or it has a zero byte, as UTF-16 does. What came before is decoded.
    CORE_TEXT_RTF,      // Rich text. None of it is decoded.
    CORE_TEXT_OUT_OF_MEMORY,
} CoreTextResult;

#define CORE_TEXT_UTF8_ADVICE "this is not UTF-8 text; save the file as UTF-8"
#define CORE_TEXT_RTF_ADVICE                                                                       \
    "this file is rich text (RTF); save it as plain text (in TextEdit, Format > Make Plain Text)"

// Reads UTF-8, with or without a byte order mark.
// Every line end becomes '\n', every kind of space but the tab ' ', a hyphen, U+2212 or a dash
// that starts a number '-', and a ligature its letters. Invisible marks are dropped. Curly quotes
// stay, as only the reader knows which of them end a string. Accents keep their form, as saved
// worlds know names by it: core/base/spelling.h compares them.
CoreTextResult core_text_decode(const uint8_t *bytes, size_t size, CoreText *text);
void core_text_free(CoreText *text);                          // Safe after any result.
bool core_text_fail(CoreTextResult result, CoreError *error); // Gives the cause alone.
// The same, where any fault is an error that names the file and the line.
bool core_text_accept(const uint8_t *bytes, size_t size, const char *name, CoreText *text,
                      CoreError *error);
// How many of the first bytes are UTF-8, with no zero among them.
size_t core_text_valid_length(const uint8_t *bytes, size_t size);

enum { CORE_TEXT_REPLACEMENT = 0xfffd };

// Steps over one character of NUL-terminated UTF-8, but not over the NUL. A byte that belongs to
// no character reads as CORE_TEXT_REPLACEMENT.
uint32_t core_text_next(const char **cursor);

bool core_text_is_quote(uint32_t character);   // A double quote, straight or curly.
bool core_text_is_control(uint32_t character); // It would steer a terminal. Includes the tab.
int core_text_width(uint32_t character); // In a terminal's columns: 0, 1 or 2. A control has 1.

#define CORE_TEXT_DECIMAL_ADVICE "a decimal is written with a point, as in 0.5"
// To end a message about a faulty number with: that advice if a comma joins two digits, else "".
const char *core_text_decimal_hint(const char *text);

// Compares `length` bytes with the whole of `word`, in any case of its letters.
bool core_text_equal_any_case(const char *text, size_t length, const char *word);

// Copies text for a terminal, with '?' for each control character. What does not fit ends in "...".
// capacity >= 4. Returns `out`.
const char *core_text_printable(const char *text, char *out, size_t capacity);
// In place: control codes, and bytes that are not UTF-8, become '?'. Lines keep their ends and
// tabs.
void core_make_printable(char *text);
void core_make_lines_printable(char *text);
#endif
