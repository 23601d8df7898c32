// Numbers, positions, strings, lists of properties, and uses of names.
#include "gdl/parse/parser.h"

static int parse_sign(GdlParser *parser) {
    if (gdl_accept(parser, "-")) return -1;
    gdl_accept(parser, "+");
    return 1;
}

static bool at_number(const GdlParser *parser) {
    return gdl_at_kind(parser, GDL_TOKEN_INT) || gdl_at_kind(parser, GDL_TOKEN_FLOAT);
}

GdlValue gdl_parse_signed_number(GdlParser *parser) {
    GdlPlace place = gdl_here(parser);
    int sign = parse_sign(parser);
    GdlValue value = {.type = GDL_TYPE_INT};
    if (!at_number(parser) || !gdl_accept_literal(parser, &value))
        gdl_fail_expecting(parser, "a number");
    if (value.type == GDL_TYPE_INT)
        value.integer *= sign;
    else
        value.real *= sign;
    value.place = place;
    return value;
}

double gdl_parse_number(GdlParser *parser) {
    GdlValue value = gdl_parse_signed_number(parser);
    return gdl_value_number(&value);
}

int64_t gdl_parse_integer(GdlParser *parser) {
    int sign = parse_sign(parser);
    if (gdl_at_kind(parser, GDL_TOKEN_INT)) return sign * gdl_advance(parser).integer;
    gdl_fail_expecting(parser, "a whole number");
    return -1;
}

// Each coordinate lies in [low, high), or else `complaint` is reported, once.
static CoreVec3 parse_position_within(GdlParser *parser, double low, double high,
                                      const char *complaint) {
    CoreVec3 position = core_vec3(0, 0, 0);
    if (!gdl_at(parser, "(")) gdl_fail_expecting(parser, "a position (x, y, z)");
    GdlGroup group = gdl_open(parser);
    for (int axis = 0; axis < 3; axis++) {
        if (axis > 0) gdl_expect(parser, ",");
        GdlPlace place = gdl_here(parser);
        position.at[axis] = gdl_parse_number(parser);
        if (!complaint || (position.at[axis] >= low && position.at[axis] < high)) continue;
        gdl_error(parser->loader, place, "%s, whose cells run from %d to %d", complaint,
                  CORE_WORLD_MIN, CORE_WORLD_MAX);
        complaint = NULL;
    }
    gdl_close(parser, group);
    return position;
}

static CoreVec3 parse_any_position(GdlParser *parser) {
    return parse_position_within(parser, 0, 0, NULL);
}

CoreVec3 gdl_parse_world_position(GdlParser *parser) {
    return parse_position_within(parser, CORE_WORLD_MIN, CORE_WORLD_MAX + 1.0,
                                 "this position is outside the world");
}

CoreVec3 gdl_parse_offset(GdlParser *parser) {
    const double width = ldexp(1, CORE_WORLD_LEVEL);
    return parse_position_within(parser, 1 - width, width, "this offset is wider than the world");
}

GdlValue gdl_parse_string(GdlParser *parser, const char *what) {
    GdlValue value = {.type = GDL_TYPE_STRING, .place = gdl_here(parser), .string = NULL};
    if (!gdl_at_kind(parser, GDL_TOKEN_STRING) || !gdl_accept_literal(parser, &value))
        gdl_fail_expecting(parser, what);
    return value;
}

bool gdl_accept_literal(GdlParser *parser, GdlValue *value) {
    const GdlToken *token = &parser->tokens[0];
    if (gdl_at_kind(parser, GDL_TOKEN_INT))
        *value = (GdlValue){GDL_TYPE_INT, token->place, .integer = token->integer};
    else if (gdl_at_kind(parser, GDL_TOKEN_FLOAT))
        *value = (GdlValue){GDL_TYPE_FLOAT, token->place, .real = token->real};
    else if (gdl_at_kind(parser, GDL_TOKEN_STRING))
        *value = (GdlValue){GDL_TYPE_STRING, token->place, .string = gdl_token_text(parser, token)};
    else if (gdl_at(parser, "true") || gdl_at(parser, "false"))
        *value = (GdlValue){GDL_TYPE_BOOL, token->place, .truth = gdl_at(parser, "true")};
    else
        return false;
    gdl_advance(parser);
    return true;
}

static bool starts_key(const GdlParser *parser) {
    return parser->tokens[0].kind == GDL_TOKEN_STRING && gdl_token_is(&parser->tokens[1], "=");
}

static GdlValue parse_value(GdlParser *parser) {
    GdlValue value = {.type = GDL_TYPE_POSITION, .place = gdl_here(parser)};
    if (gdl_at(parser, "-") || gdl_at(parser, "+")) return gdl_parse_signed_number(parser);
    if (gdl_at(parser, "("))
        value.position = parse_any_position(parser);
    else if (starts_key(parser) || !gdl_accept_literal(parser, &value))
        gdl_fail_expecting(parser, "a number, a string, true, false or a position");

    if (gdl_at(parser, ",") && value.type == GDL_TYPE_INT &&
        parser->tokens[1].kind == GDL_TOKEN_INT)
        gdl_fail(parser, gdl_here(parser), CORE_TEXT_DECIMAL_ADVICE);
    return value;
}

// A value with anything else after it was probably misread, so it is not kept to be judged.
static bool at_end_of_value(const GdlParser *parser) {
    const GdlToken *next = &parser->tokens[gdl_at(parser, ",") ? 1 : 0];
    return next->kind == GDL_TOKEN_STRING || gdl_token_is(next, ")") ||
           (parser->entry->definition.kind == GDL_KIND_VOXEL && gdl_token_is(next, "Attr"));
}

// If a ')' is missing, the word is more likely the next field. Otherwise its meaning is plain, so
// reading goes on.
static GdlValue parse_quoted_name(GdlParser *parser) {
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || !gdl_token_is(&parser->tokens[1], "=") ||
        !gdl_can_recover(parser))
        return gdl_parse_string(parser, "a name in double quotes");
    GdlToken word = gdl_advance(parser);
    GdlValue name = {GDL_TYPE_STRING, word.place, .string = gdl_token_text(parser, &word)};
    gdl_error(parser->loader, word.place,
              "this name needs double quotes: write \"%s\" =", name.string);
    return name;
}

// Reads `"key" =`. Its string is NULL if it is faulty, or if the list already has it.
static GdlValue parse_key(GdlParser *parser, const void *list) {
    GdlValue key = parse_quoted_name(parser);
    gdl_expect(parser, "=");
    if (!key.string) return key;
    GdlPlace *place = GDL_NEW(parser->loader, GdlPlace);
    *place = key.place;
    const GdlPlace *first = gdl_table_add(parser->loader, list, key.string, place);
    if (!first) return key;
    gdl_error(parser->loader, key.place, "\"%s\" is already given at %d:%d",
              gdl_shown(parser->loader, key.string), first->line, first->column);
    key.string = NULL;
    return key;
}

static void parse_property(GdlParser *parser, GdlProperties *properties) {
    int mistakes = parser->mistakes;
    GdlValue key = parse_key(parser, properties);
    GdlProperty property = {key.string, key.place, parse_value(parser)};
    if (key.string && parser->mistakes == mistakes && at_end_of_value(parser))
        GDL_APPEND(parser->loader, GdlProperty, properties->items, properties->count, property);
}

void gdl_parse_properties(GdlParser *parser, GdlProperties *properties) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_key)) parse_property(parser, properties);
    gdl_close(parser, group);
}

GdlProperties gdl_parse_import(GdlParser *parser) {
    GdlProperties import = {0};
    if (gdl_accept(parser, "Import")) gdl_parse_properties(parser, &import);
    return import;
}

// It stands among keys that have quotes, so it may have them too.
static bool starts_attributes(const GdlParser *parser) {
    const GdlToken *word = &parser->tokens[0];
    bool is_quoted = word->kind == GDL_TOKEN_STRING && word->length == strlen("Attr") &&
                     memcmp(word->text, "Attr", word->length) == 0 &&
                     gdl_token_is(&parser->tokens[2], "(");
    return (is_quoted || gdl_token_is(word, "Attr")) && gdl_token_is(&parser->tokens[1], "=");
}

static bool starts_voxel_field(const GdlParser *parser) {
    return starts_key(parser) || starts_attributes(parser);
}

void gdl_parse_voxel_properties(GdlParser *parser, GdlVoxel *voxel) {
    GdlPlace seen = {0};
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_voxel_field)) {
        if (!starts_attributes(parser)) {
            parse_property(parser, &voxel->properties);
            continue;
        }
        GdlPlace place = gdl_advance(parser).place;
        if (seen.line)
            gdl_error(parser->loader, place, "Attr is already given at %d:%d", seen.line,
                      seen.column);
        seen = place;
        gdl_expect(parser, "=");
        gdl_parse_properties(parser, &voxel->attributes);
    }
    gdl_close(parser, group);
}

void gdl_parse_inventory(GdlParser *parser, GdlObject *player) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_key)) {
        GdlSlot *slot = GDL_NEW(parser->loader, GdlSlot);
        slot->name = parse_key(parser, &player->slot_count).string;
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_ITEM, .name = &slot->item});
        GDL_APPEND(parser->loader, GdlSlot *, player->inventory, player->slot_count, slot);
    }
    gdl_close(parser, group);
}

void gdl_parse_parts(GdlParser *parser, GdlObject *object) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_key)) {
        GdlPart *part = GDL_NEW(parser->loader, GdlPart);
        part->name = parse_key(parser, &object->part_count).string;
        gdl_parse_properties(parser, &part->appearance.properties);
        if (part->name)
            GDL_APPEND(parser->loader, GdlPart *, object->parts, object->part_count, part);
    }
    gdl_close(parser, group);
}

void gdl_parse_use(GdlParser *parser, GdlUse use) {
    if (parser->is_lost) return;
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || gdl_token_is(&parser->tokens[1], "=")) {
        const char *kind = gdl_kind_keywords[use.kind];
        bool takes_an = use.kind == GDL_KIND_ITEM || use.kind == GDL_KIND_NPC;
        gdl_fail_expecting(
            parser, gdl_format(parser->loader, "the name of %s %s", takes_an ? "an" : "a", kind));
        return;
    }
    GdlToken word = gdl_advance(parser);
    if (!use.name) use.name = GDL_NEW(parser->loader, GdlName);
    *use.name = (GdlName){gdl_token_text(parser, &word), word.place, NULL};
    use.depth = parser->depth;
    GDL_APPEND(parser->loader, GdlUse, parser->entry->uses, parser->entry->use_count, use);
}
