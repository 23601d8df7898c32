#include "gdl/parse/schemas.h"

#include "gdl/check/data.h"
#include "gdl/check/schemas.h"

static const GdlPattern *parse_pattern(GdlParser *parser);

// The engine's own kinds are keywords, and so match in any letter case.
static const char *read_kind(GdlParser *parser) {
    const GdlToken word = gdl_advance(parser);
    const int kind = gdl_token_find(&word, gdl_kind_keywords);
    return kind >= 0 && gdl_schema_can_name((GdlKind)kind) ? gdl_kind_keywords[kind]
                                                           : gdl_token_text(parser, &word);
}

static void parse_collection(GdlParser *parser, GdlPattern *pattern) {
    const bool is_map = gdl_at(parser, "Map");
    const GdlPlace place = gdl_advance(parser).place;
    if (is_map ? pattern->key : pattern->member)
        gdl_fail(parser, place, "give one List or Map, and put the choices inside it");
    const GdlGroup group = gdl_open(parser);
    *(is_map ? &pattern->key : &pattern->member) = parse_pattern(parser);
    if (is_map) {
        gdl_expect(parser, ",");
        pattern->value = parse_pattern(parser);
    }
    gdl_close(parser, group);
}

static void parse_choice(GdlParser *parser, GdlPattern *pattern) {
    GdlLoader *loader = parser->loader;
    const int type = gdl_token_find(&parser->tokens[0], gdl_schema_type_words);
    if (gdl_at_kind(parser, GDL_TOKEN_STRING) && !gdl_at_key(parser)) {
        GDL_APPEND(loader, const char *, pattern->words, pattern->word_count,
                   gdl_parse_string(parser, "a string").string);
    } else if (!gdl_at_kind(parser, GDL_TOKEN_WORD)) {
        gdl_fail_expecting(parser, "what it holds, such as Number, Item or List(String)");
    } else if (gdl_at(parser, "List") || gdl_at(parser, "Map")) {
        parse_collection(parser, pattern);
    } else if (type >= 0) {
        pattern->types |= gdl_schema_types[type];
        gdl_advance(parser);
    } else {
        GdlName kind = {.place = gdl_here(parser)};
        kind.text = read_kind(parser);
        GDL_APPEND(loader, GdlName, pattern->kinds, pattern->kind_count, kind);
    }
}

static const GdlPattern *parse_pattern(GdlParser *parser) {
    GdlPattern *pattern = GDL_NEW(parser->loader, GdlPattern);
    if (!gdl_enter(parser)) return pattern;
    int count = 0;
    do {
        if (count++ == GDL_MAX_ARGUMENTS)
            gdl_fail(parser, gdl_here(parser),
                     gdl_format(parser->loader, "there are at most %d choices", GDL_MAX_ARGUMENTS));
        parse_choice(parser, pattern);
    } while (gdl_accept(parser, "or"));
    gdl_leave(parser);
    return pattern;
}

// A later Schema takes over a key, so that a mod can allow more.
static void set_field(GdlLoader *loader, GdlSchema *schema, GdlField *field) {
    const GdlField *old = gdl_table_find(loader, schema, field->key);
    field->index = old ? old->index : schema->field_count;
    if (old)
        schema->fields[old->index] = field;
    else
        GDL_APPEND(loader, GdlField *, schema->fields, schema->field_count, field);
    gdl_table_set(loader, schema, field->key, field);
}

static void parse_field(GdlParser *parser, GdlSchema *schema) {
    GdlLoader *loader = parser->loader;
    const int mistakes = parser->mistakes;
    const GdlValue key = gdl_parse_quoted_name(parser);
    gdl_expect(parser, "=");
    GdlField *field = GDL_NEW(loader, GdlField);
    *field = (GdlField){key.string, key.place, .is_required = gdl_accept(parser, "Required")};
    field->pattern = parse_pattern(parser);
    field->defaults_to_name = gdl_accept(parser, "Else");
    if (field->defaults_to_name) gdl_expect(parser, "Name");
    if (schema->field_count == GDL_MAX_ATTRIBUTES)
        gdl_fail(parser, key.place,
                 gdl_format(loader, "a kind has at most %d keys", GDL_MAX_ATTRIBUTES));
    if (!key.string || parser->mistakes != mistakes) return;
    const GdlField *first = gdl_table_add(loader, parser->entry, key.string, field);
    if (first)
        gdl_error(loader, key.place, "\"%s\" is already given at %s", gdl_shown(loader, key.string),
                  gdl_describe_place(loader, first->place, key.place));
    else
        set_field(loader, schema, field);
}

bool gdl_at_schema(const GdlParser *parser) {
    return gdl_token_is(&parser->tokens[0], GDL_SCHEMA_KEYWORD);
}

void gdl_parse_schema(GdlParser *parser) {
    GdlLoader *loader = parser->loader;
    parser->entry->definition.kind = GDL_KIND_COUNT;
    const GdlPlace place = gdl_advance(parser).place;
    if (parser->replaces)
        gdl_error(loader, place, "a Schema needs no Replace: it takes over the keys that it gives");
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD)) {
        gdl_fail_expecting(parser, "the kind that it describes, as in Schema Recipe = (...)");
        return;
    }
    GdlSchema *schema = gdl_open_schema(loader, read_kind(parser));
    gdl_expect(parser, "=");
    const GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, gdl_at_key)) parse_field(parser, schema);
    gdl_close(parser, group);
}
