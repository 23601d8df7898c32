#include "core/base/text.h"

#include "core/math/maths.h"
#include "core/os/file.h"

#include <stdlib.h>

enum { BYTE_ORDER_MARK = 0xfeff, LAST_CHARACTER = 0x10ffff, DOS_END_OF_FILE = 0x1a };
enum { EN_DASH = 0x2013, MINUS_SIGN = 0x2212 };

typedef struct {
    const uint8_t *at, *end;
    int unit_bytes; // 1, 2 or 4.
    bool is_big_endian, is_windows_1252;
    const uint8_t *line_end; // In Windows-1252, of the line that `is_line_utf8` tells of.
    bool is_line_utf8;
} Reader;

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static bool is_character(uint32_t number) {
    return number <= LAST_CHARACTER && !is_within(number, 0xd800, 0xdfff);
}

// The length of the well-formed sequence at `bytes`, or 0. It stops at a NUL.
static size_t read_utf8(const uint8_t *bytes, size_t available, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > available) return 0;
    *character &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *character = *character << 6 | (bytes[i] & 0x3fU);
    }
    return *character >= smallest[length] && is_character(*character) ? length : 0;
}

static char *write_utf8(char *out, uint32_t character) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(leads[tail] | character >> 6 * tail);
    while (tail--) *out++ = (char)(0x80 | (character >> 6 * tail & 0x3f));
    return out;
}

static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t from_0x80[32] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return is_within(byte, 0x80, 0x9f) ? from_0x80[byte - 0x80] : byte;
}

// A vote, because a Windows-1252 pair can pass for UTF-8, and UTF-8 can hold a stray byte.
static bool looks_like_windows_1252(const uint8_t *bytes, size_t size) {
    size_t sequences = 0, strays = 0;
    for (size_t i = 0; i < size;) {
        uint32_t character;
        size_t length = read_utf8(bytes + i, size - i, &character);
        sequences += length > 1;
        strays += length == 0;
        i += length ? length : 1;
    }
    return strays > 0 && strays >= sequences;
}

// A capital that ends a word, as in "CAFÉ" before a curly quote or a no-break space, passes for
// UTF-8. Only after Â and Ã is such a pair more likely to be that.
static bool may_be_windows_1252(const uint8_t *sequence, size_t length) {
    return length == 2 && sequence[0] > 0xc3 &&
           strchr("\x85\x92\x93\x94\x96\x97\x99\xa0\xab\xad\xae\xbb", sequence[1]);
}

// A Windows-1252 file may hold lines that another program added in UTF-8.
static void start_line(Reader *reader) {
    const uint8_t *at = reader->at;
    bool has_stray = false, has_sequence = false;
    for (uint32_t character = 0; at < reader->end && character != '\n' && character != '\r';) {
        size_t length = read_utf8(at, (size_t)(reader->end - at), &character);
        has_stray |= length == 0;
        has_sequence |= length > 1 && !may_be_windows_1252(at, length);
        at += length ? length : 1;
    }
    reader->line_end = at;
    reader->is_line_utf8 = has_sequence && !has_stray;
}

// In UTF-16, every ASCII character has a zero byte on the same side: 0 or 1. -1 if they are not on
// one side, or are no more than `few`.
static int side_of_zeros(const uint8_t *bytes, size_t size, size_t few) {
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++) zeros[i % 2] += bytes[i] == 0;
    for (int side = 0; side < 2; side++)
        if (zeros[side] > 4 * zeros[1 - side] && zeros[side] > few) return side;
    return -1;
}

bool core_text_is_ascii_in_utf16(const uint8_t *bytes, size_t size) {
    return side_of_zeros(bytes, size, size / 4) >= 0;
}

// Where whole lines of single bytes give way to UTF-16, as PowerShell's >> leaves them; or 0.
static size_t start_of_appended_utf16(const uint8_t *bytes, size_t size) {
    enum { LEAST_BYTES = 8, MARK_AND_LETTER = 3 };
    const uint8_t *zero = size ? memchr(bytes, 0, size) : NULL;
    if (!zero || bytes[0] >= 0xfe) return 0;
    size_t first = (size_t)(zero - bytes), start = first;
    while (start > 0 && bytes[start - 1] != '\n') start--;
    size_t rest = size - start;
    bool is_utf16 = rest >= LEAST_BYTES && side_of_zeros(zero, size - first, rest / 4) == 0;
    return start >= LEAST_BYTES && first - start <= MARK_AND_LETTER && is_utf16 ? start : 0;
}

static Reader detect_encoding(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *mark;
        size_t length;
        int unit_bytes;
        bool is_big_endian;
    } marks[] = {{"\xff\xfe\0\0", 4, 4, false},
                 {"\0\0\xfe\xff", 4, 4, true},
                 {"\xff\xfe", 2, 2, false},
                 {"\xfe\xff", 2, 2, true},
                 {"\xef\xbb\xbf", 3, 1, false}};
    for (size_t i = 0; i < CORE_COUNT(marks); i++)
        if (size >= marks[i].length && memcmp(bytes, marks[i].mark, marks[i].length) == 0)
            return (Reader){bytes, bytes + size, marks[i].unit_bytes,
                            .is_big_endian = marks[i].is_big_endian};

    int side = side_of_zeros(bytes, size, size / 32);
    if (side >= 0) return (Reader){bytes, bytes + size, 2, .is_big_endian = side == 0};
    return (Reader){bytes, bytes + size, 1, .is_windows_1252 = looks_like_windows_1252(bytes, size),
                    .line_end = bytes};
}

static uint32_t read_unit(Reader *reader) {
    if (reader->end - reader->at < reader->unit_bytes) {
        reader->at = reader->end;
        return CORE_TEXT_REPLACEMENT;
    }
    uint32_t unit = 0;
    for (int i = 0; i < reader->unit_bytes; i++)
        unit = unit << 8 | reader->at[reader->is_big_endian ? i : reader->unit_bytes - 1 - i];
    reader->at += reader->unit_bytes;
    return unit;
}

static uint32_t read_character(Reader *reader) {
    uint32_t character;
    if (reader->unit_bytes == 1) {
        size_t length = read_utf8(reader->at, (size_t)(reader->end - reader->at), &character);
        if (reader->is_windows_1252 && reader->at == reader->line_end) start_line(reader);
        if ((reader->is_windows_1252 && !reader->is_line_utf8) || length == 0)
            return from_windows_1252(*reader->at++);
        reader->at += length;
        return character;
    }
    character = read_unit(reader);
    if (is_within(character, 0xd800, 0xdbff)) {
        Reader ahead = *reader;
        uint32_t low = read_unit(&ahead);
        if (!is_within(low, 0xdc00, 0xdfff)) return CORE_TEXT_REPLACEMENT;
        *reader = ahead;
        return 0x10000 + ((character - 0xd800) << 10) + (low - 0xdc00);
    }
    return is_character(character) ? character : CORE_TEXT_REPLACEMENT;
}

static uint32_t plain_form(uint32_t character) {
    if (character == '\r' || character == 0x85 || is_within(character, 0x2028, 0x2029)) return '\n';
    if (character == '\f' || character == '\v' || character == 0xa0 || character == 0x202f ||
        character == 0x205f || character == 0x3000 || is_within(character, 0x2000, 0x200a))
        return ' ';
    return character == MINUS_SIGN || is_within(character, 0x2010, 0x2011) ? '-' : character;
}

// Joined files have a byte order mark in the middle, and pasted text brings soft hyphens,
// zero-width spaces and marks of direction. The joiners U+200C and U+200D stay: they spell words.
static bool is_invisible(uint32_t character) {
    return character == BYTE_ORDER_MARK || character == 0xad || character == 0x200b ||
           character == 0x2060 || is_within(character, 0x200e, 0x200f);
}

// Invisible only if nothing else is left.
static uint32_t read_visible(Reader *reader) {
    uint32_t character = read_character(reader);
    while (is_invisible(character) && reader->at != reader->end) character = read_character(reader);
    return character;
}

static char *write_plainly(char *out, uint32_t character) {
    static const char *const ligatures[] = {"ff", "fi", "fl", "ffi", "ffl"};
    if (is_invisible(character)) return out;
    if (is_within(character, 0xfb00, 0xfb04)) return stpcpy(out, ligatures[character - 0xfb00]);
    return write_utf8(out, plain_form(character));
}

// A word processor turns " -5" into a dash too. In "1–5" or between words, a dash stays.
static bool is_dash_for_minus(uint32_t previous, uint32_t character, Reader ahead) {
    if (character != EN_DASH || ahead.at == ahead.end) return false;
    previous = plain_form(previous);
    return (previous <= ' ' || previous == ',') && is_within(read_visible(&ahead), '0', '9');
}

static bool is_foreign_to_text(uint32_t character) {
    if (character == '\t' || character == '\n') return false;
    return character == CORE_TEXT_REPLACEMENT ||
           (character < 0xa0 && core_text_is_control(character));
}

bool core_text_is_rtf(const char *text) { return strncmp(text, "{\\rtf", strlen("{\\rtf")) == 0; }

bool core_text_has_slash_comment(const char *line) {
    const char *slashes = strstr(line, "//");
    // They may lie in a true comment, whose '#' starts no colour, or in a path.
    for (const char *at = line; slashes && at < slashes; at++)
        if (*at == '#' && !strchr("0123456789abcdefABCDEF", at[1])) return false;
    return slashes && (slashes == line || strchr(" \t", slashes[-1]) || strchr(" \t", slashes[2]));
}

CoreTextResult core_text_decode(const uint8_t *bytes, size_t size, CoreText *text) {
    *text = (CoreText){0};
    // No byte of any encoding grows to more than three.
    char *start = size < SIZE_MAX / 4 ? malloc(3 * size + 1) : NULL, *out = start;
    if (!start) return CORE_TEXT_OUT_OF_MEMORY;
    const size_t appended = start_of_appended_utf16(bytes, size);
    if (appended) size = appended;
    Reader reader = size ? detect_encoding(bytes, size) : (Reader){0};
    size_t characters = 0, foreign = 0;
    uint32_t previous = 0;
    for (; reader.at != reader.end; characters++) {
        uint32_t character = read_visible(&reader);
        if (is_dash_for_minus(previous, character, reader)) character = MINUS_SIGN;
        bool is_dropped = (character == '\n' && previous == '\r') ||
                          (character == DOS_END_OF_FILE && reader.at == reader.end);
        if (!is_dropped) out = write_plainly(out, character);
        foreign += is_foreign_to_text(plain_form(character));
        previous = character;
    }
    // A few stray codes are for the reader to point at. Random bytes have one in eight.
    if (foreign > 2 + characters / 20) {
        free(start);
        return CORE_TEXT_BINARY;
    }
    *out = '\0';
    *text = (CoreText){start, strlen(start)};
    if (text->size > 0 && core_text_is_rtf(start)) return CORE_TEXT_RTF;
    if (appended) return CORE_TEXT_MIXED;
    return start + text->size == out ? CORE_TEXT_DECODED : CORE_TEXT_HAS_NUL;
}

bool core_text_accept(const uint8_t *bytes, size_t size, const char *name, const char *kind,
                      CoreText *text, CoreError *error) {
    CoreTextResult result = core_text_decode(bytes, size, text);
    if (result == CORE_TEXT_DECODED) return true;
    size_t line = 1;
    for (size_t i = 0; i < text->size; i++) line += text->bytes[i] == '\n';
    core_text_free(text);
    if (result == CORE_TEXT_OUT_OF_MEMORY) return core_fail_out_of_memory(error);
    if (result == CORE_TEXT_BINARY)
        return core_fail(error, "%s: is not a text file of %s: it holds binary data", name, kind);
    if (result == CORE_TEXT_RTF) return core_fail(error, "%s: " CORE_TEXT_RTF_ADVICE, name);
    if (result == CORE_TEXT_MIXED)
        return core_fail(error, "%s:%zu: " CORE_TEXT_MIXED_ADVICE, name, line);
    return core_fail(error, "%s: is not a text file of %s: line %zu holds a zero byte", name, kind,
                     line);
}

bool core_text_read_file(const char *path, size_t limit, const char *kind, CoreText *text,
                         CoreError *error) {
    CoreBytes file;
    *text = (CoreText){0};
    bool is_read = core_file_read(path, limit, &file, error) &&
                   core_text_accept(file.bytes, file.size, path, kind, text, error);
    core_bytes_free(&file);
    return is_read;
}

void core_text_free(CoreText *text) {
    free(text->bytes);
    *text = (CoreText){0};
}

uint32_t core_text_next(const char **cursor) {
    if (!**cursor) return 0;
    uint32_t character;
    size_t length = read_utf8((const uint8_t *)*cursor, SIZE_MAX, &character);
    *cursor += length ? length : 1;
    return length ? character : CORE_TEXT_REPLACEMENT;
}

bool core_text_is_quote(uint32_t character) {
    return character == '"' || is_within(character, 0x201c, 0x201f);
}

bool core_text_is_control(uint32_t character) {
    bool reorders = is_within(character, 0x202a, 0x202e) || is_within(character, 0x2066, 0x2069);
    return character < ' ' || is_within(character, 0x7f, 0x9f) || reorders;
}

// The common ranges only. wcwidth knows them all, but needs a locale.
int core_text_width(uint32_t character) {
    static const struct {
        uint32_t first, last;
        int width;
    } ranges[] = {
        {0x0300, 0x036f, 0},   {0x0591, 0x05bd, 0},   {0x064b, 0x065f, 0},   {0x0e31, 0x0e31, 0},
        {0x0e34, 0x0e3a, 0},   {0x0e47, 0x0e4e, 0},   {0x1100, 0x115f, 2},   {0x1ab0, 0x1aff, 0},
        {0x1dc0, 0x1dff, 0},   {0x200b, 0x200f, 0},   {0x2060, 0x2064, 0},   {0x20d0, 0x20ff, 0},
        {0x3099, 0x309a, 0},   {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},
        {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},   {0xff01, 0xff60, 2},   {0xffe0, 0xffe6, 2},
        {0x1f300, 0x1f6ff, 2}, {0x1f900, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
    };
    for (size_t i = 0; i < CORE_COUNT(ranges); i++)
        if (is_within(character, ranges[i].first, ranges[i].last)) return ranges[i].width;
    return 1;
}

const char *core_text_decimal_hint(const char *text) {
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        if (comma > text && is_within((uint8_t)comma[-1], '0', '9') &&
            is_within((uint8_t)comma[1], '0', '9'))
            return "; " CORE_TEXT_DECIMAL_ADVICE;
    return "";
}

static int upper_case(char letter) { return letter >= 'a' && letter <= 'z' ? letter - 32 : letter; }

bool core_text_equal_any_case(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (!word[i] || upper_case(text[i]) != upper_case(word[i])) return false;
    return !word[length];
}

const char *core_text_printable(const char *text, char *out, size_t capacity) {
    size_t used = 0, before_dots = 0;
    while (*text) {
        uint32_t character = core_text_next(&text);
        char bytes[4];
        char *end = write_utf8(bytes, core_text_is_control(character) ? '?' : character);
        size_t length = (size_t)(end - bytes);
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
