#include "gdl/parse/lexer.h"

#include "core/base/c_locale.h"
#include "gdl/load/loader.h"

#include <errno.h>
#include <stdlib.h>

enum { EN_DASH = 0x2013, CLOSING_QUOTE = 0x201d };

static uint32_t peek(const char *at) { return core_text_next(&at); }

static void step(GdlLexer *lexer) {
    lexer->place = gdl_place_after(lexer->place, core_text_next(&lexer->at));
}

static void step_to(GdlLexer *lexer, const char *end) {
    while (lexer->at < end) step(lexer);
}

static bool is_digit(uint32_t character) { return character >= '0' && character <= '9'; }

// Of any script: past Latin-1, whatever lies outside the blocks of punctuation and symbols.
static bool is_letter(uint32_t character) {
    static const uint32_t ranges[][2] = {{'A', 'Z'},       {'a', 'z'},         {'_', '_'},
                                         {0xc0, 0xd6},     {0xd8, 0xf6},       {0xf8, 0x1fff},
                                         {0x2c00, 0x2dff}, {0x3005, 0x3007},   {0x3040, 0xd7ff},
                                         {0xf900, 0xfdff}, {0x10000, 0x1efff}, {0x20000, 0x3ffff}};
    for (size_t i = 0; i < CORE_COUNT(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

static const char *skip_word(const char *at) {
    while (is_letter(peek(at)) || is_digit(peek(at))) core_text_next(&at);
    return at;
}

static const char *skip_digits(const char *at) {
    while (is_digit(peek(at))) at++;
    return at;
}

static const char *skip_line(const char *at) {
    while (*at && *at != '\n') at++;
    return at;
}

// NULL if the comment never ends.
static const char *skip_comment(const char *at) {
    for (at += 2; *at; at++)
        if (at[0] == '*' && at[1] == '/') return at + 2;
    return NULL;
}

// Stops at a token, or at a comment that never ends.
static void skip_space(GdlLexer *lexer) {
    for (;;) {
        const char *at = lexer->at;
        if (*at == ' ' || *at == '\t' || *at == '\n')
            step(lexer);
        else if (at[0] == '/' && at[1] == '/')
            step_to(lexer, skip_line(at));
        else if (at[0] == '/' && at[1] == '*' && skip_comment(at))
            step_to(lexer, skip_comment(at));
        else
            return;
    }
}

static const char *scan_number(GdlToken *token) {
    const char *whole_end = skip_digits(token->text);
    const char *end = *whole_end == '.' ? skip_digits(whole_end + 1) : whole_end;
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (is_digit(peek(exponent))) end = skip_digits(exponent);
    }
    if (is_letter(peek(end)) || *end == '.') {
        token->kind = GDL_TOKEN_BAD_NUMBER;
        return skip_word(end + (*end == '.'));
    }
    token->kind = GDL_TOKEN_LONG_WORD;
    if (end - token->text > GDL_MAX_WORD_BYTES) return end;

    token->kind = end == whole_end ? GDL_TOKEN_INT : GDL_TOKEN_FLOAT;
    token->real = core_strtod(token->text, NULL);
    errno = 0;
    if (token->kind == GDL_TOKEN_INT) token->integer = strtoll(token->text, NULL, 10);
    if (errno == ERANGE || token->real > GDL_MAX_REAL) token->kind = GDL_TOKEN_HUGE_NUMBER;
    return end;
}

// Any quote closes a string that a curly one opened. Between straight quotes, a pair of curly
// ones is part of the text, and a lone closing one is a word processor's doing.
static const char *find_closing_quote(const char *at, bool is_straight) {
    for (bool is_in_pair = false; *at; core_text_next(&at)) {
        uint32_t character = peek(at);
        if (!core_text_is_quote(character)) continue;
        if (character == '"' || !is_straight || (character == CLOSING_QUOTE && !is_in_pair)) break;
        is_in_pair = !is_in_pair;
    }
    return at;
}

static const char *scan_string(GdlToken *token) {
    bool is_straight = core_text_next(&token->text) == '"';
    const char *end = find_closing_quote(token->text, is_straight);
    token->length = (size_t)(end - token->text);
    token->kind = core_text_next(&end) ? GDL_TOKEN_STRING : GDL_TOKEN_OPEN_STRING;
    // Only a colour can have a word right after it. Otherwise that quote opens the next string,
    // and saying so here keeps the rest of the file from turning inside out.
    bool runs_on = *end == '#' || end != skip_word(end);
    bool is_one_word =
        skip_word(token->text + (*token->text == '#')) == token->text + token->length;
    if (runs_on && !is_one_word) token->kind = GDL_TOKEN_OPEN_STRING;
    return token->kind == GDL_TOKEN_STRING ? end : skip_line(token->text);
}

static const char *scan_symbol(GdlToken *token) {
    const char *at = token->text;
    uint32_t character = core_text_next(&at);
    token->kind = GDL_TOKEN_SYMBOL;
    token->length = 1;
    if (character == EN_DASH) { // What a word processor makes of a minus.
        token->text = "-";
    } else if (character == '/' && *at == '*') {
        token->kind = GDL_TOKEN_OPEN_COMMENT;
        at += strlen(at);
    } else if ((strchr("<>=!", *token->text) && *at == '=') ||
               (strchr("&|", *token->text) && *at == *token->text)) {
        token->length = 2;
        at++;
    } else if (!strchr("()=,.+-*/%<>!", *token->text)) {
        token->kind = GDL_TOKEN_BAD_CHARACTER;
        token->length = (size_t)(at - token->text);
    }
    return at;
}

static const char *scan(GdlToken *token) {
    const char *at = token->text, *end = at;
    uint32_t first = peek(at);
    if (is_letter(first)) {
        end = skip_word(at);
        token->kind = end - at > GDL_MAX_WORD_BYTES ? GDL_TOKEN_LONG_WORD : GDL_TOKEN_WORD;
    } else if (is_digit(first) || (first == '.' && is_digit(peek(at + 1)))) {
        end = scan_number(token);
    } else if (first) {
        return core_text_is_quote(first) ? scan_string(token) : scan_symbol(token);
    }
    token->length = (size_t)(end - at);
    return end;
}

GdlToken gdl_lexer_next(GdlLexer *lexer) {
    GdlPlace previous_end = lexer->place;
    skip_space(lexer);
    GdlToken token = {.kind = GDL_TOKEN_END, .place = lexer->place, .text = lexer->at};
    token.starts_line = token.place.line != lexer->last_line;
    step_to(lexer, scan(&token));
    // What is missing at the end of the file belongs right after the last token.
    if (token.kind == GDL_TOKEN_END) token.place = lexer->place = previous_end;
    token.end = lexer->place;
    lexer->last_line = lexer->place.line;
    return token;
}
