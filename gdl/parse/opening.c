#include "gdl/parse/opening.h"

#include "gdl/parse/parser.h"
#include "gdl/syntax/schema.h"

static bool may_follow_include(const GdlToken *token) {
    static const char *const words[] = {"Include", GDL_FACE_KEYWORD, GDL_REPLACE_KEYWORD,
                                        GDL_SCHEMA_KEYWORD, NULL};
    return token->kind == GDL_TOKEN_END || gdl_token_find(token, words) >= 0 ||
           gdl_token_find(token, gdl_kind_keywords) >= 0;
}

// Stricter than the parser, since a sentence may start with "Include" or "Item price =".
static bool is_head(const GdlToken tokens[5]) {
    if (gdl_token_is(&tokens[0], "Include"))
        return tokens[1].kind == GDL_TOKEN_STRING ||
               (tokens[1].kind == GDL_TOKEN_WORD &&
                may_follow_include(&tokens[gdl_token_is(&tokens[2], "-") ? 4 : 2]));
    if (gdl_token_is(&tokens[0], GDL_SCHEMA_KEYWORD))
        return tokens[1].kind == GDL_TOKEN_WORD && gdl_token_is(&tokens[2], "=") &&
               gdl_token_is(&tokens[3], "(");
    int kind = gdl_token_find(&tokens[0], gdl_kind_keywords);
    if (kind == GDL_KIND_PLAYER || gdl_token_is(&tokens[0], GDL_FACE_KEYWORD))
        return gdl_token_is(&tokens[1], "=") && gdl_token_is(&tokens[2], "(");
    if (kind < 0 || tokens[1].kind != GDL_TOKEN_WORD) return false;
    if (kind == GDL_KIND_DATA)
        return tokens[2].kind == GDL_TOKEN_WORD && gdl_token_is(&tokens[3], "=") &&
               gdl_token_is(&tokens[4], "(");
    if (gdl_token_is(&tokens[2], "(")) return gdl_kind_takes_parameters((GdlKind)kind);
    bool has_fields = kind == GDL_KIND_ITEM || kind == GDL_KIND_NPC || kind == GDL_KIND_LEVEL;
    return gdl_token_is(&tokens[2], "=") && (!has_fields || gdl_token_is(&tokens[3], "("));
}

GdlOpening gdl_opening_of(const char *text, GdlPlace *place) {
    GdlLexer lexer = {text, {1, 1, place->file}, 0};
    GdlToken tokens[6];
    for (size_t i = 0; i < CORE_COUNT(tokens); i++) tokens[i] = gdl_lexer_next(&lexer);
    *place = tokens[0].place;
    if (tokens[0].kind == GDL_TOKEN_END) return GDL_ONLY_COMMENTS;
    return is_head(tokens + gdl_token_is(&tokens[0], GDL_REPLACE_KEYWORD))
               ? GDL_OPENS_WITH_DEFINITION
               : GDL_OPENS_OTHERWISE;
}
