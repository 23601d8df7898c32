#include "gdl/parse/parser.h"

#include "core/base/spelling.h"
#include "gdl/syntax/schema.h"

#include <inttypes.h>

static bool is_padded(const GdlToken *number) {
    return (number->kind == GDL_TOKEN_INT || number->kind == GDL_TOKEN_FLOAT) &&
           number->length > 1 && number->text[0] == '0' && number->text[1] >= '0' &&
           number->text[1] <= '9';
}

// Nobody means 1 and 0 by "1,000", nor 0 and 5 by "0,05".
static void warn_of_split_number(GdlParser *parser) {
    const GdlToken *before = &parser->previous, *after = &parser->tokens[1];
    if (!gdl_at(parser, ",") || before->kind != GDL_TOKEN_INT || is_padded(before) ||
        !is_padded(after) || before->text + before->length + 1 != after->text)
        return;
    gdl_warning(
        parser->loader, before->place,
        "'%.*s' is read as two numbers; thousands have no separator, and " CORE_TEXT_DECIMAL_ADVICE,
        (int)(before->length + 1 + after->length), before->text);
    parser->split_numbers++;
}

GdlToken gdl_advance(GdlParser *parser) {
    warn_of_split_number(parser);
    parser->has_decimal_comma |= gdl_at_decimal_comma(parser);
    if (gdl_token_is(&parser->tokens[0], "(") || gdl_token_is(&parser->tokens[0], ")"))
        parser->has_decimal_comma = false;
    parser->previous = parser->tokens[0];
    if (gdl_token_is(&parser->previous, "(") || gdl_token_is(&parser->previous, "="))
        parser->is_guessing = false;
    parser->parentheses += gdl_token_is(&parser->previous, "(");
    parser->parentheses -= gdl_token_is(&parser->previous, ")");
    for (int i = 1; i < GDL_LOOKAHEAD; i++) parser->tokens[i - 1] = parser->tokens[i];
    parser->tokens[GDL_LOOKAHEAD - 1] = gdl_lexer_next(&parser->lexer);
    return parser->previous;
}

bool gdl_token_is(const GdlToken *token, const char *spelling) {
    const int case_bit = 'a' - 'A'; // Most comparisons end at the first letter.
    return (token->kind == GDL_TOKEN_WORD || token->kind == GDL_TOKEN_SYMBOL) &&
           (token->text[0] | case_bit) == (spelling[0] | case_bit) &&
           core_text_equal_any_case(token->text, token->length, spelling);
}

int gdl_token_find(const GdlToken *token, const char *const *keywords) {
    for (int i = 0; keywords[i]; i++)
        if (gdl_token_is(token, keywords[i])) return i;
    return -1;
}

bool gdl_at(const GdlParser *parser, const char *spelling) {
    return !parser->is_lost && gdl_token_is(&parser->tokens[0], spelling);
}

bool gdl_at_kind(const GdlParser *parser, GdlTokenKind kind) {
    if (parser->is_lost || parser->tokens[0].kind != kind) return false;
    // A word that heads a definition at the start of a line is no name: the name is missing.
    return !(parser->tokens[0].starts_line && gdl_at_definition(parser));
}

bool gdl_at_colon(const GdlParser *parser) {
    return gdl_at_kind(parser, GDL_TOKEN_BAD_CHARACTER) && parser->tokens[0].text[0] == ':';
}

bool gdl_at_key(const GdlParser *parser) {
    return parser->tokens[0].kind == GDL_TOKEN_STRING && gdl_token_is(&parser->tokens[1], "=");
}

bool gdl_at_decimal_comma(const GdlParser *parser) {
    const GdlToken *before = &parser->previous, *after = &parser->tokens[1];
    return before->kind == GDL_TOKEN_INT && after->kind == GDL_TOKEN_INT &&
           gdl_token_is(&parser->tokens[0], ",") &&
           before->text + before->length + 1 == after->text;
}

bool gdl_at_spaced_comma(const GdlParser *parser) {
    return gdl_at(parser, ",") && parser->tokens[0].text + 1 < parser->tokens[1].text &&
           strchr(" \t\n", parser->tokens[0].text[1]);
}

bool gdl_accept(GdlParser *parser, const char *spelling) {
    if (!gdl_at(parser, spelling)) return false;
    gdl_advance(parser);
    return true;
}

void gdl_expect(GdlParser *parser, const char *spelling) {
    if (!gdl_accept(parser, spelling) && !parser->is_lost)
        gdl_fail_expecting(parser, gdl_format(parser->loader, "'%s'", spelling));
}

const char gdl_spellings_scope = 0;

// A name keeps the form of accents that it first has in the game. Bringing all to one normal form
// would rename what saved games hold.
const char *gdl_token_text(GdlParser *parser, const GdlToken *token) {
    char *text = gdl_copy_text(parser->loader, token->text, token->length);
    if (token->length > GDL_MAX_WORD_BYTES || core_spelling_is_ascii(text)) return text;
    const char *first = gdl_table_add(parser->loader, &gdl_spellings_scope, text, text);
    return first ? first : text;
}

int gdl_parse_keyword(GdlParser *parser, const char *const *keywords, const char *what) {
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || gdl_at_definition(parser)) {
        gdl_fail_expecting(parser, what);
        return -1;
    }
    GdlToken word = gdl_advance(parser);
    int index = gdl_token_find(&word, keywords);
    if (index >= 0) return index;

    GdlLoader *loader = parser->loader;
    const char *typed = gdl_token_text(parser, &word), *nearest = gdl_nearest(typed, keywords);
    const char *help = nearest ? gdl_did_you_mean(loader, nearest)
                               : gdl_format(loader, "; use %s", gdl_list(loader, keywords));
    gdl_fail(parser, word.place,
             gdl_format(loader, "expected %s, but found '%s'%s", what, typed, help));
    if (!nearest) return -1;
    parser->is_lost = false;
    parser->is_guessing = true;
    for (index = 0; keywords[index] != nearest;) index++;
    return index;
}

int gdl_parse_field_name(GdlParser *parser, const char *const *keywords, GdlPlace *seen) {
    GdlPlace place = gdl_here(parser);
    int index = gdl_parse_keyword(parser, keywords, "a field");
    if (index < 0) return index;
    if (seen[index].line)
        gdl_fail(parser, place,
                 gdl_format(parser->loader, "%s is already given at %d:%d", keywords[index],
                            seen[index].line, seen[index].column));
    else
        seen[index] = place;
    gdl_expect(parser, "=");
    return index;
}

GdlGroup gdl_open(GdlParser *parser) {
    GdlGroup group = {gdl_at(parser, "(") ? parser->parentheses : -1, parser->last_open};
    if (group.outside >= 0) parser->last_open = gdl_here(parser);
    gdl_expect(parser, "(");
    return group;
}

static bool at_end_of(const GdlParser *parser, GdlGroup group) {
    return parser->tokens[0].kind == GDL_TOKEN_END ||
           (parser->parentheses == group.outside + 1 && gdl_token_is(&parser->tokens[0], ")"));
}

void gdl_close(GdlParser *parser, GdlGroup group) {
    if (group.outside < 0) return;
    if (!gdl_accept(parser, ")")) {
        gdl_fail_expecting(parser, "')'");
        if (gdl_can_recover(parser)) {
            while (!at_end_of(parser, group)) gdl_advance(parser);
            gdl_advance(parser);
            parser->is_lost = false;
        }
    }
    parser->last_open = group.outer_open;
}

// A comma between items is the commonest slip, and leaves no doubt about what was meant.
static void skip_comma(GdlParser *parser) {
    if (!gdl_at(parser, ",")) return;
    gdl_fail(parser, gdl_advance(parser).place,
             "the items of this list have no commas between them");
    parser->is_lost = !gdl_can_recover(parser);
}

bool gdl_list_continues(GdlParser *parser, GdlGroup group, bool (*starts_item)(const GdlParser *)) {
    skip_comma(parser);
    if (parser->is_lost && starts_item && group.outside >= 0 && gdl_can_recover(parser)) {
        while (!at_end_of(parser, group) &&
               !(parser->parentheses == group.outside + 1 && starts_item(parser)))
            gdl_advance(parser);
        parser->is_lost = false;
    }
    if (parser->is_lost || gdl_at(parser, ")")) return false;
    if (!gdl_at_definition(parser)) return true;
    gdl_fail_expecting(parser, "')'");
    parser->balance = GDL_UNBALANCED;
    return false;
}

bool gdl_enter(GdlParser *parser) {
    if (parser->depth == GDL_MAX_DEPTH) gdl_fail_too_deep(parser);
    if (parser->is_lost) return false;
    parser->depth++;
    parser->entry->depth = core_max(parser->entry->depth, parser->depth);
    return true;
}

void gdl_leave(GdlParser *parser) { parser->depth--; }

void gdl_reject_bare_name(GdlParser *parser, const char *const *keywords, GdlKind kind) {
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || gdl_token_find(&parser->tokens[0], keywords) >= 0)
        return;
    const char *name = gdl_token_text(parser, &parser->tokens[0]);
    if (!gdl_table_find(parser->loader, gdl_kind_scope(kind), name)) return;
    gdl_fail(parser, gdl_here(parser),
             gdl_format(parser->loader, "a name cannot stand alone here; did you mean '%s(%s)'?",
                        gdl_kind_keywords[kind], name));
}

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
    const bool has_word_beside = tokens[1].kind == GDL_TOKEN_WORD && !tokens[1].starts_line;
    return gdl_at_include(parser) ||
           (has_word_beside &&
            (gdl_token_is(&tokens[0], GDL_REPLACE_KEYWORD) ||
             gdl_token_is(&tokens[0], GDL_SCHEMA_KEYWORD)) &&
            (tokens[2].kind == GDL_TOKEN_WORD || gdl_token_is(&tokens[2], "="))) ||
           (kind >= 0 && gdl_kind_takes_parameters((GdlKind)kind) &&
            tokens[1].kind == GDL_TOKEN_WORD && gdl_token_is(&tokens[2], "("));
}

// "Data Recipe Planks =" is one token longer than the rest. In "Link Data Item Key =", Data is a
// name.
static bool at_data(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    if (!gdl_token_is(&tokens[0], "Data") || tokens[1].kind != GDL_TOKEN_WORD ||
        tokens[2].kind != GDL_TOKEN_WORD || gdl_token_find(&tokens[1], gdl_kind_keywords) >= 0)
        return false;
    GdlLexer ahead = parser->lexer;
    const GdlToken fourth = gdl_lexer_next(&ahead);
    return gdl_token_is(&fourth, "=");
}

bool gdl_at_definition(const GdlParser *parser) {
    const GdlToken *tokens = parser->tokens;
    if (tokens[0].kind == GDL_TOKEN_END || at_head_in_margin(parser) || at_data(parser))
        return true;
    if (gdl_token_is(&tokens[1], "="))
        return gdl_token_is(&tokens[2], "(") &&
               (gdl_token_is(&tokens[0], "Player") ||
                (gdl_token_is(&tokens[0], GDL_FACE_KEYWORD) && tokens[0].starts_line));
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
