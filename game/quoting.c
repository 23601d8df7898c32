#include "game/quoting.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

static bool is_bare(const char *text) {
    for (const char *at = text; *at; at++)
        if ((uint8_t)*at <= ' ' || (uint8_t)*at > '~' || strchr("\"\\#", *at)) return false;
    return text[0] != '\0';
}

static char *write_quoted(char *at, const char *text, uint8_t last_plain) {
    *at++ = '"';
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        const bool is_plain = byte >= ' ' && byte <= last_plain && byte != 0x7f;
        if (!is_plain || byte == '"' || byte == '\\') *at++ = '\\';
        *at++ = is_plain ? *text : 'x';
        if (is_plain) continue;
        *at++ = hex_digits[byte >> 4];
        *at++ = hex_digits[byte & 15];
    }
    return stpcpy(at, "\"");
}

// Reading a file changes some characters, such as dashes and spaces, and refuses others.
static bool is_read_unchanged(const char *word) {
    CoreText read;
    bool is_same =
        core_text_decode((const uint8_t *)word, strlen(word), &read) == CORE_TEXT_DECODED &&
        strcmp(read.bytes, word) == 0;
    core_text_free(&read);
    while (*word) is_same &= !core_text_is_control(core_text_next(&word));
    return is_same;
}

char *game_quote(char *at, const char *text) {
    if (is_bare(text)) return stpcpy(at, text);
    char *end = write_quoted(at, text, UINT8_MAX);
    return is_read_unchanged(at) ? end : write_quoted(at, text, '~');
}

// 0 if what follows the backslash is no escape.
static char read_escape(char **cursor) {
    const char *at = *cursor;
    if (at[0] == '"' || at[0] == '\\') return *(*cursor)++;
    if (at[0] != 'x' || strspn(at + 1, hex_digits) < 2) return 0;
    *cursor += strlen("xHH");
    return (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

const char *game_unquote(char **cursor, CoreError *error) {
    char *text = ++*cursor, *end = text;
    for (char byte; (byte = *(*cursor)++) != '"'; *end++ = byte) {
        const bool is_escape = byte == '\\';
        if (is_escape) byte = read_escape(cursor);
        if (byte) continue;
        core_fail(error, is_escape ? "a backslash starts \\\", \\\\ or a byte from \\x01 to \\xff"
                                   : "a quote is not closed");
        return NULL;
    }
    *end = '\0';
    return text;
}
