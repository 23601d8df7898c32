// Numbers, positions, strings, constant lists and maps, lists of properties, and uses of names.
#include "gdl/behavior/datum.h"
#include "gdl/parse/parser.h"

#include <inttypes.h>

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

// The same for keys that are equal, as 1 and 1.0 are.
static const char *spell_key(GdlLoader *loader, const GdlValue *key) {
    if (key->type == GDL_TYPE_STRING) return gdl_format(loader, "\"%s", key->string);
    if (key->type == GDL_TYPE_BOOL) return key->truth ? "true" : "false";
    if (key->type == GDL_TYPE_INT) return gdl_format(loader, "%" PRId64, key->integer);
    if (key->type == GDL_TYPE_FLOAT)
        return gdl_format(loader, key->real == floor(key->real) ? "%.0f" : "%a", key->real + 0.0);
    const CoreVec3 at = key->position;
    return gdl_format(loader, "%a %a %a", at.x + 0.0, at.y + 0.0, at.z + 0.0);
}

static void check_keys(GdlLoader *loader, const GdlValue *map) {
    if (map->count % 2)
        gdl_error(loader, map->members[map->count - 1].place, "this key has no value after it");
    for (int i = 0; i + 1 < map->count; i += 2) {
        const GdlValue *key = &map->members[i];
        if (!(key->type & GDL_TYPE_KEY))
            gdl_error(loader, key->place, "a map's key cannot be %s",
                      gdl_describe_types(loader, key->type));
        else if (gdl_table_add(loader, &map->members->place, spell_key(loader, key), loader))
            gdl_error(loader, key->place, "the map already has this key");
    }
}

void gdl_reject_named_key(GdlParser *parser) {
    const GdlToken *after = &parser->tokens[1];
    const bool is_colon = after->kind == GDL_TOKEN_BAD_CHARACTER && after->text[0] == ':';
    if ((is_colon || gdl_token_is(after, "=")) && !gdl_at(parser, ")") &&
        !gdl_at_definition(parser))
        gdl_fail(parser, after->place,
                 "a Map has a comma after each key, as in Map(\"Log\", 2, \"Coal\", 1)");
}

static GdlValue parse_constant(GdlParser *parser, int nesting);

static GdlValue parse_member(GdlParser *parser, int nesting) {
    if (!gdl_at(parser, "None")) return parse_constant(parser, nesting);
    return (GdlValue){.type = GDL_TYPE_NONE, .place = gdl_advance(parser).place};
}

// Reads "List(a, b)" or "Map(key, value)".
static GdlValue parse_collection(GdlParser *parser, int nesting) {
    GdlLoader *loader = parser->loader;
    const int mistakes = parser->mistakes;
    GdlValue value = {gdl_at(parser, "Map") ? GDL_TYPE_MAP : GDL_TYPE_LIST, gdl_here(parser),
                      .members = NULL};
    if (nesting > GDL_MAX_NESTING)
        gdl_fail(parser, value.place,
                 gdl_format(loader, "lists and maps are nested at most %d deep", GDL_MAX_NESTING));
    if (parser->is_lost) return value;
    gdl_advance(parser);
    GdlGroup group = gdl_open(parser);
    for (bool has_more = !gdl_at(parser, ")"); has_more; has_more = gdl_accept(parser, ",")) {
        if (value.type == GDL_TYPE_MAP && value.count % 2 == 0) gdl_reject_named_key(parser);
        const GdlValue member = parse_member(parser, nesting + 1);
        value.size += 1 + (member.type & GDL_TYPE_COLLECTION ? member.size : 0);
        GDL_APPEND(loader, GdlValue, value.members, value.count, member);
        if (value.count > GDL_MAX_LIST_LENGTH || value.size > GDL_MAX_VALUE_SIZE)
            gdl_fail(
                parser, member.place,
                gdl_format(loader,
                           "a list or a map holds at most %d values, or %d with those inside it",
                           GDL_MAX_LIST_LENGTH, GDL_MAX_VALUE_SIZE));
    }
    if (!gdl_at(parser, ")")) gdl_fail_expecting(parser, "',' or ')'");
    gdl_close(parser, group);
    if (value.type == GDL_TYPE_MAP && parser->mistakes == mistakes) check_keys(loader, &value);
    return value;
}

// `nesting` is 1 outside any list or map.
static GdlValue parse_constant(GdlParser *parser, int nesting) {
    GdlValue value = {.type = GDL_TYPE_POSITION, .place = gdl_here(parser)};
    if (gdl_at(parser, "-") || gdl_at(parser, "+")) return gdl_parse_signed_number(parser);
    if ((gdl_at(parser, "List") || gdl_at(parser, "Map")) && gdl_token_is(&parser->tokens[1], "("))
        return parse_collection(parser, nesting);
    if (gdl_at(parser, "("))
        value.position = parse_any_position(parser);
    else if (gdl_at_key(parser) || !gdl_accept_literal(parser, &value))
        gdl_fail_expecting(parser, "a number, a string, true, false, a position, a List or a Map");
    return value;
}

static GdlValue parse_value(GdlParser *parser) {
    GdlValue value = parse_constant(parser, 1);
    if (gdl_at(parser, ",") && value.type == GDL_TYPE_INT &&
        parser->tokens[1].kind == GDL_TOKEN_INT)
        gdl_fail(parser, gdl_here(parser), CORE_TEXT_DECIMAL_ADVICE);
    return value;
}

// A value with anything else after it was probably misread, so it is not kept to be judged.
static bool at_end_of_value(const GdlParser *parser) {
    const GdlToken *next = &parser->tokens[gdl_at(parser, ",") ? 1 : 0];
    return next->kind == GDL_TOKEN_STRING || gdl_token_is(next, ")") ||
           (parser->entry->definition.kind == GDL_KIND_DATA && gdl_token_is(next, "Extends")) ||
           (parser->entry->definition.kind == GDL_KIND_VOXEL && gdl_token_is(next, "Attr"));
}

// If a ')' is missing, the word is more likely the next field. Otherwise its meaning is plain, so
// reading goes on.
GdlValue gdl_parse_quoted_name(GdlParser *parser) {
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
    GdlValue key = gdl_parse_quoted_name(parser);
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
    while (gdl_list_continues(parser, group, gdl_at_key)) parse_property(parser, properties);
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
    return gdl_at_key(parser) || starts_attributes(parser);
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

static bool starts_base(const GdlParser *parser) {
    return gdl_token_is(&parser->tokens[0], "Extends") && gdl_token_is(&parser->tokens[1], "=");
}

static bool starts_data_field(const GdlParser *parser) {
    return gdl_at_key(parser) || starts_base(parser);
}

static void parse_base(GdlParser *parser, GdlData *data) {
    const GdlPlace place = gdl_advance(parser).place;
    if (data->base.text) gdl_fail(parser, place, "Extends is already given");
    gdl_expect(parser, "=");
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD))
        gdl_fail_expecting(parser,
                           gdl_format(parser->loader, "the name of another %s", data->kind));
    gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_DATA, .name = &data->base});
    if (!parser->is_lost)
        data->base.text = gdl_data_title(parser->loader, data->kind, data->base.text);
}

void gdl_parse_data(GdlParser *parser, GdlData *data) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_data_field)) {
        if (starts_base(parser))
            parse_base(parser, data);
        else
            parse_property(parser, &data->attributes);
    }
    gdl_close(parser, group);
}

void gdl_parse_inventory(GdlParser *parser, GdlObject *player) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, gdl_at_key)) {
        GdlSlot *slot = GDL_NEW(parser->loader, GdlSlot);
        slot->name = parse_key(parser, &player->slot_count).string;
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_ITEM, .name = &slot->item});
        GDL_APPEND(parser->loader, GdlSlot *, player->inventory, player->slot_count, slot);
    }
    gdl_close(parser, group);
}

void gdl_parse_parts(GdlParser *parser, GdlObject *object) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, gdl_at_key)) {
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
