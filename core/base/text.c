#include "core/base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a, EN_DASH = 0x2013, MINUS_SIGN = 0x2212 };
enum { NEXT_LINE = 0x85 }; // Becomes '\n', and is never the second half of a CR LF.
enum { FIRST_LIGATURE = 0xfb00, LAST_LIGATURE = 0xfb04, MOST_CHARACTER_BYTES = 4 };

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static int32_t plain_form(int32_t character, void *unused) {
    (void)unused;
    if (character >= ' ' && character <= '~') return character;
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) return NEXT_LINE;
    if (category == UTF8PROC_CATEGORY_ZS || character == '\f' || character == '\v') return ' ';
    return character == MINUS_SIGN || character == 0x2010 || character == 0x2011 ? '-' : character;
}

// Joined files have a byte order mark in the middle, and pasted text brings soft hyphens,
// zero-width spaces and marks of direction. UTF8PROC_IGNORE would drop the joiners too, which
// spell words.
static bool is_invisible(uint32_t character) {
    return character == BYTE_ORDER_MARK || character == 0xad || character == 0x200b ||
           character == 0x2060 || is_within(character, 0x200e, 0x200f);
}

static uint32_t next_visible(const char **cursor) {
    uint32_t character = core_text_next(cursor);
    while (is_invisible(character)) character = core_text_next(cursor);
    return character;
}

// A word processor turns " -5" into a dash too. In "1–5" or between words, a dash stays.
static bool is_dash_for_minus(uint32_t previous, uint32_t character, const char *rest) {
    return character == EN_DASH && (previous <= ' ' || previous == ',') &&
           is_within(next_visible(&rest), '0', '9');
}

// In place, as nothing grows. UTF8PROC_COMPAT would split ligatures too, but turns "m²" into "m2".
static size_t tidy_pasted(char *text) {
    static const char *const ligatures[] = {"ff", "fi", "fl", "ffi", "ffl"};
    char *out = text;
    const char *rest = text;
    for (uint32_t previous = 0, character; (character = next_visible(&rest));
         previous = character) {
        if (is_dash_for_minus(previous, character, rest))
            *out++ = '-';
        else if (is_within(character, FIRST_LIGATURE, LAST_LIGATURE))
            for (const char *at = ligatures[character - FIRST_LIGATURE]; *at;) *out++ = *at++;
        else if (character != DOS_END_OF_FILE || *rest)
            out += utf8proc_encode_char((int32_t)character, (uint8_t *)out);
    }
    *out = '\0';
    return (size_t)(out - text);
}

size_t core_text_valid_length(const uint8_t *bytes, size_t size) {
    size_t length = 0;
    while (length < size && bytes[length]) {
        utf8proc_ssize_t step =
            utf8proc_iterate(bytes + length, (utf8proc_ssize_t)(size - length), &(int32_t){0});
        if (step < 0) break;
        length += (size_t)step;
    }
    return length;
}

CoreTextResult core_text_decode(const uint8_t *bytes, size_t size, CoreText *text) {
    *text = (CoreText){0};
    size_t valid = core_text_valid_length(bytes, size);
    uint8_t *mapped = NULL;
    if (utf8proc_map_custom(bytes, (utf8proc_ssize_t)valid, &mapped, UTF8PROC_NLF2LF, plain_form,
                            NULL) < 0)
        return CORE_TEXT_OUT_OF_MEMORY;
    *text = (CoreText){(char *)mapped, tidy_pasted((char *)mapped)};
    if (strncmp(text->bytes, "{\\rtf", strlen("{\\rtf")) != 0)
        return valid == size ? CORE_TEXT_DECODED : CORE_TEXT_NOT_UTF8;
    core_text_free(text);
    return CORE_TEXT_RTF;
}

bool core_text_fail(CoreTextResult result, CoreError *error) {
    assert(result != CORE_TEXT_DECODED);
    if (result == CORE_TEXT_OUT_OF_MEMORY) return core_fail_out_of_memory(error);
    return core_fail(error, result == CORE_TEXT_RTF ? CORE_TEXT_RTF_ADVICE : CORE_TEXT_UTF8_ADVICE);
}

bool core_text_accept(const uint8_t *bytes, size_t size, const char *name, CoreText *text,
                      CoreError *error) {
    CoreTextResult result = core_text_decode(bytes, size, text);
    if (result == CORE_TEXT_DECODED) return true;
    size_t line = 1;
    for (size_t i = 0; i < text->size; i++) line += text->bytes[i] == '\n';
    core_text_free(text);
    core_text_fail(result, error);
    return core_blame(error, "%s:%zu", name, line);
}

void core_text_free(CoreText *text) {
    free(text->bytes);
    *text = (CoreText){0};
}

uint32_t core_text_next(const char **cursor) {
    if (!**cursor) return 0;
    if (!(**cursor & 0x80))
        return (uint8_t) * (*cursor)++; // The lexer asks for each several times.
    int32_t character;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)*cursor,
                         (utf8proc_ssize_t)strnlen(*cursor, MOST_CHARACTER_BYTES), &character);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)character : CORE_TEXT_REPLACEMENT;
}

bool core_text_is_quote(uint32_t character) {
    return character == '"' || is_within(character, 0x201c, 0x201f);
}

bool core_text_is_control(uint32_t character) {
    bool reorders = is_within(character, 0x202a, 0x202e) || is_within(character, 0x2066, 0x2069);
    return utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_CC || reorders;
}

int core_text_width(uint32_t character) {
    return core_text_is_control(character) ? 1 : utf8proc_charwidth((int32_t)character);
}

const char *core_text_decimal_hint(const char *text) {
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        if (comma > text && is_within((uint8_t)comma[-1], '0', '9') &&
            is_within((uint8_t)comma[1], '0', '9'))
            return "; " CORE_TEXT_DECIMAL_ADVICE;
    return "";
}

static int32_t next_in_lower_case(const char **cursor) {
    return utf8proc_tolower((int32_t)core_text_next(cursor));
}

bool core_text_equal_any_case(const char *text, size_t length, const char *word) {
    for (const char *end = text + length; text < end;)
        if (!*word || next_in_lower_case(&text) != next_in_lower_case(&word)) return false;
    return !*word;
}

const char *core_text_printable(const char *text, char *out, size_t capacity) {
    size_t used = 0, before_dots = 0;
    while (*text) {
        uint32_t character = core_text_next(&text);
        uint8_t bytes[MOST_CHARACTER_BYTES];
        size_t length = (size_t)utf8proc_encode_char(
            core_text_is_control(character) ? '?' : (int32_t)character, bytes);
        if (used + length >= capacity) {
            memcpy(out + before_dots, "...", sizeof "...");
            return out;
        }
        memcpy(out + used, bytes, length);
        used += length;
        if (used + sizeof "..." <= capacity) before_dots = used;
    }
    out[used] = '\0';
    return out;
}

static void replace_controls(char *text, const char *kept) {
    for (const char *next = text; *text;) {
        uint32_t character = core_text_next(&next);
        if ((character == CORE_TEXT_REPLACEMENT || core_text_is_control(character)) &&
            !strchr(kept, *text))
            memset(text, '?', (size_t)(next - text));
        text += next - text;
    }
}

void core_make_printable(char *text) { replace_controls(text, ""); }
void core_make_lines_printable(char *text) { replace_controls(text, "\n\t"); }
