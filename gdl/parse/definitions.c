// The file as a list of definitions, and the fields of objects and levels.
#include "gdl/check/check.h"
#include "gdl/parse/face.h"
#include "gdl/parse/parser.h"
#include "gdl/parse/schemas.h"
#include "gdl/parse/screens.h"

enum {
    APPEARANCE,
    ATTR,
    TREE,
    CAMERA,
    INVENTORY,
    LANDSCAPE,
    SPAWN_POINT,
    PARTS,
    BASE,
    FIELD_COUNT
};

static const char *const field_keywords[FIELD_COUNT + 1] = {
    "Appearance",       "Attr",  "BehaviorTree", "Camera", "Inventory", "Landscape",
    "PlayerSpawnPoint", "Parts", "Extends"};

enum { OBJECT_FIELDS = 1 << APPEARANCE | 1 << ATTR | 1 << PARTS | 1 << BASE };

static const unsigned fields_of_kind[GDL_KIND_COUNT] = {
    [GDL_KIND_ITEM] = OBJECT_FIELDS,
    [GDL_KIND_NPC] = OBJECT_FIELDS | 1 << TREE,
    [GDL_KIND_PLAYER] = OBJECT_FIELDS | 1 << TREE | 1 << CAMERA | 1 << INVENTORY,
    [GDL_KIND_LEVEL] = 1 << LANDSCAPE | 1 << SPAWN_POINT | 1 << ATTR,
};

static void parse_object_field(GdlParser *parser, const GdlDefinition *definition, int field) {
    GdlObject *object = definition->object;
    GdlKind base_kind = definition->kind == GDL_KIND_ITEM ? GDL_KIND_ITEM : GDL_KIND_NPC;
    if (field == BASE) gdl_parse_use(parser, (GdlUse){.kind = base_kind, .name = &object->base});
    if (field == PARTS) gdl_parse_parts(parser, object);
    if (field == APPEARANCE) gdl_parse_properties(parser, &object->appearance.properties);
    if (field == ATTR) gdl_parse_properties(parser, &object->attributes);
    if (field == CAMERA) gdl_parse_properties(parser, &object->camera.properties);
    if (field == INVENTORY) gdl_parse_inventory(parser, object);
    if (field == TREE)
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_TREE, .name = &object->tree});
}

static void parse_level_field(GdlParser *parser, GdlLevelSyntax *level, int field) {
    if (field == ATTR) gdl_parse_properties(parser, &level->attributes);
    if (field == LANDSCAPE)
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_LANDSCAPE, .name = &level->landscape});
    if (field == SPAWN_POINT) {
        level->spawn_point = (GdlValue){.type = GDL_TYPE_POSITION, .place = gdl_here(parser)};
        level->spawn_point.position = gdl_parse_world_position(parser);
    }
}

static bool starts_field(const GdlParser *parser) {
    return gdl_token_find(&parser->tokens[0], field_keywords) >= 0 &&
           gdl_token_is(&parser->tokens[1], "=");
}

static void parse_fields(GdlParser *parser, GdlDefinition *definition) {
    const char *keywords[FIELD_COUNT + 1] = {0};
    int fields[FIELD_COUNT] = {0};
    for (int field = 0, count = 0; field < FIELD_COUNT; field++) {
        if (!(fields_of_kind[definition->kind] >> field & 1)) continue;
        fields[count] = field;
        keywords[count++] = field_keywords[field];
    }
    GdlPlace seen[FIELD_COUNT] = {{0}};
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_field)) {
        int index = gdl_parse_field_name(parser, keywords, seen);
        if (index < 0) continue;
        if (definition->kind == GDL_KIND_LEVEL)
            parse_level_field(parser, definition->level, fields[index]);
        else
            parse_object_field(parser, definition, fields[index]);
    }
    gdl_close(parser, group);
}

static GdlVoxel *parse_voxel(GdlParser *parser) {
    GdlVoxel *voxel = GDL_NEW(parser->loader, GdlVoxel);
    if (gdl_at(parser, "(")) {
        gdl_parse_voxel_properties(parser, voxel);
        return voxel;
    }
    const char *expected = "a colour such as \"#4A3\", or '('";
    if (gdl_token_is(&parser->tokens[1], "=")) gdl_fail_expecting(parser, expected);
    GdlValue color = gdl_parse_string(parser, expected);
    GdlProperty property = {"Color", color.place, color};
    if (color.string)
        GDL_APPEND(parser->loader, GdlProperty, voxel->properties.items, voxel->properties.count,
                   property);
    return voxel;
}

static void parse_body(GdlParser *parser, GdlDefinition *definition) {
    switch (definition->kind) {
    case GDL_KIND_VOXEL:
        definition->voxel = parse_voxel(parser);
        break;
    case GDL_KIND_HEIGHTMAP:
    case GDL_KIND_VOLUMEMAP:
        definition->map = gdl_parse_map(parser, definition->kind == GDL_KIND_VOLUMEMAP);
        break;
    case GDL_KIND_LANDSCAPE:
        definition->land = gdl_parse_land(parser);
        break;
    case GDL_KIND_TREE:
    case GDL_KIND_DECORATOR:
    case GDL_KIND_HANDLER:
    case GDL_KIND_RULE:
        if (definition->kind == GDL_KIND_HANDLER) gdl_parse_trigger(parser, &definition->trigger);
        if (definition->kind == GDL_KIND_RULE) gdl_parse_subject(parser, &definition->subject);
        definition->tree = gdl_parse_tree(parser);
        break;
    case GDL_KIND_FUNCTION:
        definition->function = GDL_NEW(parser->loader, GdlFunction);
        definition->function->body = gdl_parse_expression(parser);
        break;
    case GDL_KIND_DATA:
        gdl_parse_data(parser, definition->data);
        break;
    case GDL_KIND_SCREEN:
        gdl_parse_screen(parser, definition);
        break;
    case GDL_KIND_LEVEL:
        definition->level = GDL_NEW(parser->loader, GdlLevelSyntax);
        parse_fields(parser, definition);
        break;
    default:
        definition->object = GDL_NEW(parser->loader, GdlObject);
        parse_fields(parser, definition);
    }
}

// The kind is GDL_KIND_COUNT if it cannot be read.
static GdlKind parse_kind(GdlParser *parser) {
    int kind = gdl_token_find(&parser->tokens[0], gdl_kind_keywords);
    if (kind >= 0) {
        gdl_advance(parser);
    } else if (gdl_at(parser, ")")) {
        gdl_fail(parser, gdl_advance(parser).place, "this ')' closes nothing");
    } else if (gdl_at_kind(parser, GDL_TOKEN_WORD) && gdl_token_is(&parser->tokens[1], "=")) {
        gdl_fail_expecting(parser, "a kind of definition, such as Voxel");
    } else {
        kind = gdl_parse_keyword(parser, gdl_kind_keywords, "a definition");
    }
    return kind < 0 ? GDL_KIND_COUNT : (GdlKind)kind;
}

// This holds even when lost, so that uses of a definition with a faulty keyword are not errors too.
static bool at_new_name(const GdlParser *parser) {
    return parser->tokens[0].kind == GDL_TOKEN_WORD &&
           (gdl_token_is(&parser->tokens[1], "=") || !gdl_at_definition(parser));
}

// Reads the "Recipe Planks" of "Data Recipe Planks =".
static void parse_data_name(GdlParser *parser, GdlDefinition *definition) {
    const GdlToken *tokens = parser->tokens;
    if (tokens[0].kind != GDL_TOKEN_WORD || tokens[1].kind != GDL_TOKEN_WORD) {
        gdl_fail(
            parser, gdl_here(parser),
            "Data takes a kind of your choice and then a name, as in Data Recipe Planks = (...)");
        return;
    }
    GdlData *data = GDL_NEW(parser->loader, GdlData);
    *data = (GdlData){.kind = gdl_token_text(parser, &tokens[0]),
                      .name = gdl_token_text(parser, &tokens[1])};
    const int taken = gdl_token_find(&tokens[0], gdl_kind_keywords);
    if (taken >= 0 &&
        (gdl_kind_is_object((GdlKind)taken) || taken == GDL_KIND_VOXEL || taken == GDL_KIND_LEVEL))
        gdl_error(parser->loader, tokens[0].place,
                  "%s is a kind of its own; give this Data another, or give the %s an Attr",
                  gdl_kind_keywords[taken], gdl_kind_keywords[taken]);
    definition->data = data;
    definition->name = gdl_data_title(parser->loader, data->kind, data->name);
    gdl_advance(parser);
    definition->place = gdl_advance(parser).place;
}

static void define(GdlParser *parser) {
    GdlLoader *loader = parser->loader;
    const GdlEntry *old = parser->replaces ? gdl_replace(loader, parser->entry) : NULL;
    if (!old)
        gdl_define(loader, parser->entry);
    else if (old->definition.kind == GDL_KIND_SCREEN)
        gdl_forget_screen(loader, &old->definition);
}

static void parse_definition(GdlParser *parser) {
    GdlDefinition *definition = &parser->entry->definition;
    definition->place = gdl_here(parser);
    definition->kind = parse_kind(parser);
    if (definition->kind == GDL_KIND_PLAYER) {
        definition->name = gdl_kind_keywords[GDL_KIND_PLAYER];
    } else if (definition->kind == GDL_KIND_DATA) {
        parse_data_name(parser, definition);
    } else if (at_new_name(parser)) {
        definition->place = gdl_here(parser);
        definition->name = gdl_token_text(parser, &parser->tokens[0]);
        gdl_advance(parser);
    } else {
        gdl_fail_expecting(parser, "a name");
    }
    if (!definition->name) return;
    define(parser);
    if (definition->kind == GDL_KIND_COUNT) return;
    if (gdl_kind_takes_parameters(definition->kind) && gdl_at(parser, "("))
        gdl_parse_parameters(parser, definition);
    gdl_expect(parser, "=");
    parse_body(parser, definition);
}

static bool at_hyphen(const GdlParser *parser) {
    const GdlToken *before = &parser->previous, *after = &parser->tokens[1];
    return gdl_token_is(&parser->tokens[0], "-") && after->kind == GDL_TOKEN_WORD &&
           before->text + before->length + 1 == after->text;
}

// A string is a path in the game's folder. A name, which may have hyphens, is a part of the
// standard library or a shipped game.
static void parse_include(GdlParser *parser) {
    GdlLoader *loader = parser->loader;
    gdl_advance(parser);
    GdlToken token = gdl_advance(parser);
    const bool is_part = token.kind == GDL_TOKEN_WORD;
    while (is_part && at_hyphen(parser)) {
        gdl_advance(parser);
        token.length += 1 + gdl_advance(parser).length;
    }
    if (gdl_add_include(loader, gdl_token_text(parser, &token), is_part, token.place))
        gdl_parse_file(loader, loader->file_count - 1);
}

void gdl_parse_file(GdlLoader *loader, int file) {
    GdlParser parser = {.loader = loader,
                        .lexer = {loader->files[file].text.bytes, {1, 1, file}, 0}};
    for (int i = 0; i < GDL_LOOKAHEAD; i++) gdl_advance(&parser);
    if (parser.tokens[0].kind == GDL_TOKEN_END)
        gdl_warning(loader, gdl_here(&parser), "the file defines nothing");

    while (parser.tokens[0].kind != GDL_TOKEN_END && !gdl_has_too_many_errors(loader)) {
        if (gdl_at_include(&parser)) {
            parse_include(&parser);
            continue;
        }
        parser.entry = GDL_NEW(loader, GdlEntry);
        parser.scope = NULL;
        parser.parentheses = 0;
        parser.is_lost = parser.is_guessing = false;
        parser.balance = GDL_BALANCE_UNKNOWN;
        parser.replaces = gdl_accept(&parser, GDL_REPLACE_KEYWORD);
        if (gdl_at_schema(&parser))
            gdl_parse_schema(&parser);
        else
            (gdl_at_face(&parser) ? gdl_parse_face : parse_definition)(&parser);
        if (!parser.entry->is_broken) continue;
        parser.entry->is_misshapen = !gdl_can_recover(&parser);
        gdl_skip_to_definition(&parser);
    }
}
