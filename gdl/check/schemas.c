#include "gdl/check/schemas.h"

#include "gdl/check/check.h"
#include "gdl/check/data.h"
#include "gdl/check/presentation.h"

const char *const gdl_schema_type_words[] = {"Number",   "String", "Boolean",
                                             "Position", "Any",    NULL};
const GdlTypes gdl_schema_types[] = {GDL_TYPE_NUMBER, GDL_TYPE_STRING, GDL_TYPE_BOOL,
                                     GDL_TYPE_POSITION, GDL_TYPE_ANY};

#define PICTURE "Picture" // Names no kind, but whatever an Image can show.

bool gdl_schema_can_name(GdlKind kind) {
    return gdl_kind_is_object(kind) || kind == GDL_KIND_VOXEL || kind == GDL_KIND_LEVEL ||
           kind == GDL_KIND_SCREEN;
}

static bool is_picture(const char *kind) {
    return core_text_equal_any_case(kind, strlen(kind), PICTURE);
}

static bool is_screen(const char *kind) {
    return strcmp(kind, gdl_kind_keywords[GDL_KIND_SCREEN]) == 0;
}

static void check_pattern(GdlLoader *loader, const GdlPattern *pattern) {
    if (!pattern) return;
    for (int i = 0; i < pattern->kind_count; i++) {
        const GdlName *kind = &pattern->kinds[i];
        if (is_picture(kind->text) || is_screen(kind->text) || gdl_is_kind(loader, kind->text))
            continue;
        CoreSuggestion suggestion = {.typed = kind->text};
        for (const char *const *word = gdl_schema_type_words; *word; word++)
            gdl_offer_name(loader, &suggestion, *word);
        gdl_offer_name(loader, &suggestion, PICTURE);
        for (int own = 0; own < GDL_KIND_COUNT; own++)
            if (gdl_schema_can_name((GdlKind)own))
                gdl_offer_name(loader, &suggestion, gdl_kind_keywords[own]);
        gdl_offer_kinds(loader, &suggestion);
        gdl_error(loader, kind->place, "'%s' is no type, and no kind of definition%s", kind->text,
                  suggestion.best ? gdl_suggest(loader, &suggestion)
                                  : gdl_format(loader, "; the types are %s",
                                               gdl_list(loader, gdl_schema_type_words)));
    }
    check_pattern(loader, pattern->member);
    check_pattern(loader, pattern->key);
    check_pattern(loader, pattern->value);
}

static bool names_kind(GdlLoader *loader, const char *name, const char *kind) {
    if (is_picture(kind)) return gdl_is_picture_name(loader, name);
    if (is_screen(kind)) return gdl_table_find(loader, gdl_kind_scope(GDL_KIND_SCREEN), name);
    return gdl_is_defined(loader, name, kind);
}

static bool takes_name(GdlLoader *loader, const GdlPattern *pattern, const char *name) {
    for (int i = 0; i < pattern->word_count; i++)
        if (strcmp(name, pattern->words[i]) == 0) return true;
    for (int i = 0; i < pattern->kind_count; i++)
        if (names_kind(loader, name, pattern->kinds[i].text)) return true;
    return pattern->types & GDL_TYPE_STRING;
}

// As: no Item or Voxel is named 'Drit'; did you mean 'Dirt'?
static const char *describe_bad_name(GdlLoader *loader, const GdlPattern *pattern,
                                     const char *name) {
    const char *choices[GDL_MAX_ARGUMENTS + 1] = {0};
    CoreSuggestion suggestion = {.typed = name};
    for (int i = 0; i < pattern->kind_count; i++) {
        const char *kind = choices[i] = pattern->kinds[i].text;
        if (is_picture(kind))
            gdl_offer_names(loader, &suggestion, GDL_PICTURED_KINDS);
        else if (is_screen(kind))
            gdl_offer_names(loader, &suggestion, 1U << GDL_KIND_SCREEN);
        else
            gdl_offer_definitions(loader, &suggestion, kind);
    }
    for (int i = 0; i < pattern->word_count; i++) {
        gdl_offer_name(loader, &suggestion, pattern->words[i]);
        choices[pattern->kind_count + i] =
            gdl_format(loader, "\"%s\"", gdl_shown(loader, pattern->words[i]));
    }
    return gdl_format(
        loader, pattern->word_count ? "expected %s, but found \"%s\"%s" : "no %s is named '%s'%s",
        gdl_list(loader, choices), gdl_shown(loader, name), gdl_suggest(loader, &suggestion));
}

static GdlTypes types_of(const GdlPattern *pattern) {
    return pattern->types | (pattern->kind_count + pattern->word_count ? GDL_TYPE_STRING : 0) |
           (pattern->member ? GDL_TYPE_LIST : 0) | (pattern->key ? GDL_TYPE_MAP : 0);
}

// `part` is empty for the attribute's whole value.
static void check_value(GdlLoader *loader, const GdlField *field, const char *part,
                        const GdlPattern *pattern, const GdlValue *value) {
    if (value->type & (pattern->types | GDL_TYPE_NONE) || loader->warning_count > GDL_MAX_MESSAGES)
        return;
    if (!(value->type & types_of(pattern))) {
        gdl_warning(loader, value->place, "%s\"%s\" should be %s, not %s", part,
                    gdl_shown(loader, field->key), gdl_describe_types(loader, types_of(pattern)),
                    gdl_describe_types(loader, value->type));
    } else if (value->type == GDL_TYPE_STRING) {
        if (!takes_name(loader, pattern, value->string))
            gdl_warning(loader, value->place, "%s",
                        describe_bad_name(loader, pattern, value->string));
    } else if (value->type == GDL_TYPE_LIST) {
        for (int i = 0; i < value->count; i++)
            check_value(loader, field, "a member of ", pattern->member, &value->members[i]);
    } else {
        for (int i = 0; i + 1 < value->count; i += 2) {
            check_value(loader, field, "a key of ", pattern->key, &value->members[i]);
            check_value(loader, field, "a value of ", pattern->value, &value->members[i + 1]);
        }
    }
}

// Gives the key that was likely meant, or NULL.
static const char *report_unknown_key(GdlLoader *loader, const GdlSchema *schema,
                                      const GdlProperty *property) {
    CoreSuggestion suggestion = {.typed = property->key};
    for (int i = 0; i < schema->field_count; i++)
        if (!gdl_offer_name(loader, &suggestion, schema->fields[i]->key)) break;
    const char *shown = gdl_shown(loader, property->key);
    gdl_warning(loader, property->place, "no %s has the key \"%s\"%s", schema->kind, shown,
                suggestion.best
                    ? gdl_suggest(loader, &suggestion)
                    : gdl_format(loader, "; to add it, write Schema %s = (\"%s\" = Any)",
                                 schema->kind, shown));
    gdl_note_attribute(loader, property->key, property->place, GDL_ATTRIBUTE_SPELT); // Said once.
    return suggestion.best;
}

// Other scripts may give a voxel, an object or a level any attribute, but a record has no others.
static void check_definition(GdlLoader *loader, const GdlDefinition *definition, const char *kind,
                             const GdlProperties *attributes) {
    const GdlSchema *schema = gdl_find_schema(loader, kind);
    if (!schema || loader->warning_count > GDL_MAX_MESSAGES) return;
    const bool is_data = definition->kind == GDL_KIND_DATA;
    const char *name = is_data ? definition->data->name : definition->name;
    bool is_given[GDL_MAX_ATTRIBUTES] = {false};
    for (int i = 0; i < attributes->count; i++) {
        const GdlProperty *property = &attributes->items[i];
        const GdlField *field = gdl_table_find(loader, schema, property->key);
        if (field) check_value(loader, field, "", field->pattern, &property->value);
        const char *meant = !field && is_data ? report_unknown_key(loader, schema, property) : NULL;
        if (meant) field = gdl_table_find(loader, schema, meant);
        if (field) is_given[field->index] = true;
    }
    for (int i = 0; i < schema->field_count; i++) {
        const GdlField *field = schema->fields[i];
        if (is_given[i]) continue;
        if (field->is_required)
            gdl_warning(loader, definition->place, "this %s needs \"%s\"", kind,
                        gdl_shown(loader, field->key));
        else if (field->defaults_to_name && !takes_name(loader, field->pattern, name))
            gdl_warning(loader, definition->place, "with no \"%s\", this %s's name is used, but %s",
                        gdl_shown(loader, field->key), kind,
                        describe_bad_name(loader, field->pattern, name));
    }
}

void gdl_check_schemas(GdlLoader *loader) {
    for (int i = 0; i < loader->schema_count && !loader->is_cut_short; i++)
        for (int j = 0; j < loader->schemas[i]->field_count; j++)
            check_pattern(loader, loader->schemas[i]->fields[j]->pattern);
    if (loader->error_count > 0) return; // What could not be read may hold what seems missing.
    for (int i = 0; i < loader->entry_count && loader->schema_count > 0; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        const GdlKind kind = definition->kind;
        const char *keyword = gdl_kind_keywords[kind];
        if (kind == GDL_KIND_DATA)
            check_definition(loader, definition, definition->data->kind,
                             &definition->data->attributes);
        if (kind == GDL_KIND_VOXEL)
            check_definition(loader, definition, keyword, &definition->voxel->attributes);
        if (kind == GDL_KIND_LEVEL)
            check_definition(loader, definition, keyword, &definition->level->attributes);
        if (gdl_kind_is_object(kind))
            check_definition(loader, definition, keyword, &definition->object->attributes);
    }
}
