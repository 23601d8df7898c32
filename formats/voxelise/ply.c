#include "formats/voxelise/ply.h"

#include "core/math/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 256 };

// Of a property in binary. A list takes at least the one byte of its length.
static int least_bytes_of(const char *type) {
    static const char *const types[][5] = {{"short", "ushort", "int16", "uint16"},
                                           {"int", "uint", "float", "int32", "float32"},
                                           {"double", "float64"}};
    for (size_t i = 0; i < CORE_COUNT(types); i++)
        for (size_t k = 0; k < CORE_COUNT(types[i]) && types[i][k]; k++)
            if (strcmp(type, types[i][k]) == 0) return 2 << i;
    return 1;
}

typedef struct {
    CoreByteReader rest;
    unsigned number; // Of the last line that was taken.
    int words;       // In all of it.
    char start[LINE_BYTES];
} Lines;

// Passes over blank ones, and is false at the end of the file.
static bool take_line(Lines *lines) {
    CoreByteReader *rest = &lines->rest;
    for (lines->words = 0; lines->words == 0 && rest->left; lines->number++) {
        const uint8_t *at = rest->at;
        size_t length = 0;
        for (; length < rest->left && at[length] != '\n' && at[length] != '\r'; length++)
            lines->words += at[length] > ' ' && (length == 0 || at[length - 1] <= ' ');
        const size_t kept = length < LINE_BYTES ? length : LINE_BYTES - 1;
        memcpy(lines->start, at, kept);
        lines->start[kept] = '\0';
        const bool is_pair =
            length + 1 < rest->left && at[length] == '\r' && at[length + 1] == '\n';
        (void)core_take_bytes(rest, length + (length < rest->left) + is_pair);
    }
    return lines->words > 0;
}

// The first three of a line.
typedef struct {
    char at[3][LINE_BYTES];
} Words;

// False once the heading or the file has ended.
static bool take_words(Lines *lines, Words *words) {
    *words = (Words){0};
    if (!take_line(lines)) return false;
    (void)sscanf(lines->start, "%255s %255s %255s", words->at[0], words->at[1], words->at[2]);
    return strcmp(words->at[0], "end_header") != 0;
}

static bool fail_short(const FormatInput *input, double elements, CoreError *error) {
    return core_fail(error, "%s: is cut short: its heading lists %.0f elements", input->name,
                     elements);
}

// Each element has a line, with a word or more for each property.
static bool check_text(const FormatInput *input, Lines heading, Lines body, double elements,
                       CoreError *error) {
    uint64_t count = 0;
    int properties = 0;
    for (bool goes_on = true; goes_on;) {
        Words words;
        goes_on = take_words(&heading, &words);
        properties += strcmp(words.at[0], "property") == 0;
        if (goes_on && strcmp(words.at[0], "element") != 0) continue;
        for (; count > 0; count--) {
            if (!take_line(&body)) return fail_short(input, elements, error);
            if (body.words < properties)
                return core_fail(error, "%s:%u: the heading lists %d values for this line",
                                 input->name, body.number, properties);
        }
        count = strtoull(words.at[2], NULL, 10);
        properties = 0;
    }
    return true;
}

bool format_ply_check_length(const FormatInput *input, CoreError *error) {
    const Lines heading = {.rest = {input->file.bytes, input->file.size, false}};
    Lines lines = heading;
    Words words;
    bool is_text = false;
    double count = 0, elements = 0, bytes = 0;
    while (take_words(&lines, &words)) {
        if (strcmp(words.at[0], "format") == 0) is_text = strcmp(words.at[1], "ascii") == 0;
        if (strcmp(words.at[0], "element") == 0)
            elements += count = (double)strtoull(words.at[2], NULL, 10);
        if (strcmp(words.at[0], "property") == 0) bytes += count * least_bytes_of(words.at[1]);
    }
    if (!words.at[0][0])
        return core_fail(error, "%s: its heading has no 'end_header'", input->name);
    if (is_text) return check_text(input, heading, lines, elements, error);
    return fmax(elements, bytes) <= (double)lines.rest.left || fail_short(input, elements, error);
}
