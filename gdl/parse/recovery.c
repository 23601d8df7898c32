// Reports syntax errors, and finds where parsing can resume.
#include "gdl/parse/parser.h"

#include <inttypes.h>

void gdl_fail(GdlParser *parser, GdlPlace place, const char *message) {
    if (parser->is_lost) return;
    gdl_error(parser->loader, place, "%s", message);
    parser->is_lost = parser->entry->is_broken = true;
    parser->mistakes++;
}

void gdl_fail_too_deep(GdlParser *parser) {
    if (parser->is_lost) return;
    gdl_fail(parser, gdl_here(parser),
             gdl_format(parser->loader, "this is nested more than %d deep", GDL_MAX_DEPTH));
    parser->balance = GDL_UNBALANCED; // Its neighbours would only repeat the error.
}

// Those of other languages, human or not, and what is mistaken for them.
static bool is_other_quote(uint32_t character) {
    for (const char *quotes = "'`´‘’‚‛′″«»‹›「」『』＂＇"; *quotes;)
        if (core_text_next(&quotes) == character) return true;
    return false;
}

// Past ASCII, the code tells a character from those that look like it.
static const char *show_character(GdlLoader *loader, uint32_t character, const char *text) {
    if (core_text_is_control(character) || core_text_width(character) == 0)
        return gdl_format(loader, "U+%04" PRIX32, character);
    if (character > 0x7f) return gdl_format(loader, "'%s' (U+%04" PRIX32 ")", text, character);
    return character == '\'' ? "\"'\"" : gdl_format(loader, "'%s'", text);
}

static const char *describe_character(GdlLoader *loader, const char *text) {
    static const struct {
        uint32_t character;
        const char *help;
    } hints[] = {
        {'&', "did you mean '&&'?"},
        {'|', "did you mean '||'?"},
        {'#', "a colour goes in double quotes, and a comment starts with //"},
        {';', "nothing separates definitions, or the items of a list"},
        {':', "did you mean '='?"},
        {'{', "GDL groups with ( and )"},
        {'[', "GDL groups with ( and )"},
    };
    const char *cursor = text;
    uint32_t character = core_text_next(&cursor);
    const char *message =
        gdl_format(loader, "unexpected character %s", show_character(loader, character, text));
    if (is_other_quote(character))
        return gdl_format(loader, "%s; a string goes in double quotes", message);
    for (size_t i = 0; i < CORE_COUNT(hints); i++)
        if (hints[i].character == character)
            return gdl_format(loader, "%s; %s", message, hints[i].help);
    return message;
}

// In "(0,5, 2, 0)" the comma that is one too many comes after the one at fault.
static bool follows_decimal_comma(const GdlParser *parser) {
    return gdl_token_is(&parser->tokens[0], ",") &&
           (gdl_at_decimal_comma(parser) || parser->has_decimal_comma);
}

static const char *describe_mismatch(GdlParser *parser, const char *what) {
    GdlLoader *loader = parser->loader;
    const GdlToken *token = &parser->tokens[0];
    const char *text = gdl_shown(loader, gdl_token_text(parser, token));
    switch (token->kind) {
    case GDL_TOKEN_BAD_CHARACTER:
        return describe_character(loader, gdl_token_text(parser, token));
    case GDL_TOKEN_BAD_NUMBER:
        return gdl_format(loader, "'%s' is not a number, and a name starts with a letter", text);
    case GDL_TOKEN_HUGE_NUMBER:
        return "this number is too large; the limit is 2^63 - 1 for a whole number, or else 1e38";
    case GDL_TOKEN_LONG_WORD:
        return gdl_format(loader, "a name or a number is at most %d bytes long",
                          GDL_MAX_WORD_BYTES);
    case GDL_TOKEN_OPEN_STRING:
        return "this string has no closing quote";
    case GDL_TOKEN_OPEN_COMMENT:
        return "this comment has no closing */";
    case GDL_TOKEN_STRING:
        return gdl_format(loader, "expected %s, but found the string \"%s\"", what, text);
    default:
        return gdl_format(loader, "expected %s, but found '%s'%s", what, text,
                          follows_decimal_comma(parser) ? "; " CORE_TEXT_DECIMAL_ADVICE : "");
    }
}

// The definition stops short: the place to look is its end, not the start of the next.
static void fail_at_end(GdlParser *parser, const char *what) {
    GdlLoader *loader = parser->loader;
    const char *message =
        gdl_format(loader, "expected %s before the %s", what,
                   parser->tokens[0].kind == GDL_TOKEN_END ? "end of the file" : "next definition");
    if (parser->parentheses > 0)
        message = gdl_format(loader, "%s; the '(' at %d:%d is still open", message,
                             parser->last_open.line, parser->last_open.column);
    gdl_fail(parser, parser->previous.end, message);
}

void gdl_fail_expecting(GdlParser *parser, const char *what) {
    if (parser->is_lost) return;
    if (parser->is_guessing) {
        parser->is_lost = parser->entry->is_broken = true;
        parser->mistakes++;
    } else if (gdl_at_definition(parser)) {
        fail_at_end(parser, what);
    } else {
        gdl_fail(parser, gdl_here(parser), describe_mismatch(parser, what));
    }
}

bool gdl_at_include(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    return gdl_token_is(&tokens[0], "Include") &&
           (tokens[1].kind == GDL_TOKEN_STRING || tokens[1].kind == GDL_TOKEN_WORD) &&
           !gdl_token_is(&tokens[2], "=");
}

// "Include x" and "BehaviorTree Name(" could be parts of a tree, but not at the margin.
static bool at_head_in_margin(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    if (tokens[0].place.column != 1 || gdl_token_is(&parser->previous, "Link") ||
        gdl_token_is(&parser->previous, "="))
        return false;
    int kind = gdl_token_find(&tokens[0], gdl_kind_keywords);
    return gdl_at_include(parser) ||
           (kind >= 0 && gdl_kind_takes_parameters((GdlKind)kind) &&
            tokens[1].kind == GDL_TOKEN_WORD && gdl_token_is(&tokens[2], "("));
}

bool gdl_at_definition(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    if (tokens[0].kind == GDL_TOKEN_END || at_head_in_margin(parser)) return true;
    if (gdl_token_is(&tokens[1], "="))
        return gdl_token_is(&tokens[0], "Player") && gdl_token_is(&tokens[2], "(");
    if (tokens[1].kind != GDL_TOKEN_WORD || !gdl_token_is(&tokens[2], "=")) return false;
    // In "Landscape = Level Attr = ...", the landscape is named Level.
    bool is_field_value = parser->parentheses > 0 && gdl_token_is(&parser->previous, "=");
    return !is_field_value && gdl_token_find(&tokens[0], gdl_kind_keywords) >= 0;
}

// Also where a definition with a faulty head seems to start, so that its name is not lost.
static bool at_likely_definition(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    if (gdl_at_definition(parser)) return true;
    if (!tokens[0].starts_line || tokens[0].kind != GDL_TOKEN_WORD) return false;
    if (tokens[1].kind != GDL_TOKEN_WORD || tokens[1].starts_line) return false;
    return gdl_token_is(&tokens[2], "=") || gdl_token_find(&tokens[0], gdl_kind_keywords) >= 0;
}

bool gdl_can_recover(GdlParser *parser) {
    if (gdl_has_too_many_errors(parser->loader)) return false;
    if (parser->balance == GDL_BALANCE_UNKNOWN) {
        GdlParser ahead = *parser;
        while (ahead.parentheses >= 0 && !at_likely_definition(&ahead)) gdl_advance(&ahead);
        parser->balance = ahead.parentheses == 0 ? GDL_BALANCED : GDL_UNBALANCED;
    }
    return parser->balance == GDL_BALANCED;
}

void gdl_skip_to_definition(GdlParser *parser) {
    while (!at_likely_definition(parser))
        parser->loader->is_cut_short |= gdl_advance(parser).kind == GDL_TOKEN_OPEN_COMMENT;
}
