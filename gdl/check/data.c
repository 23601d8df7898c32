#include "gdl/check/data.h"

#include "gdl/behavior/pure.h"

static const GdlKind readable[] = {GDL_KIND_NPC, GDL_KIND_ITEM, GDL_KIND_PLAYER, GDL_KIND_VOXEL,
                                   GDL_KIND_LEVEL};
static const char kind_scope = 0, name_scope = 0, asked_scope = 0;

// The kind that a script knows it by. NULL if scripts cannot read it.
static const char *kind_of(const GdlDefinition *definition) {
    if (definition->kind == GDL_KIND_DATA) return definition->data->kind;
    for (size_t i = 0; i < CORE_COUNT(readable); i++)
        if (definition->kind == readable[i]) return gdl_kind_keywords[definition->kind];
    return NULL;
}

GdlSchema *gdl_find_schema(const GdlLoader *loader, const char *kind) {
    return gdl_table_find(loader, (const void *)&loader->schemas, kind);
}

GdlSchema *gdl_open_schema(GdlLoader *loader, const char *kind) {
    GdlSchema *schema = gdl_find_schema(loader, kind);
    if (schema) return schema;
    schema = GDL_NEW(loader, GdlSchema);
    schema->kind = kind;
    gdl_table_add(loader, (const void *)&loader->schemas, kind, schema);
    GDL_APPEND(loader, GdlSchema *, loader->schemas, loader->schema_count, schema);
    return schema;
}

void gdl_declare_data(GdlLoader *loader) {
    for (int i = 0, count = 0; i < loader->entry_count; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        if (definition->kind != GDL_KIND_DATA) continue;
        gdl_table_add(loader, &kind_scope, definition->data->kind, loader);
        gdl_table_add(loader, &name_scope, definition->data->name, loader);
        if (count++ == GDL_MAX_LIST_LENGTH)
            gdl_error(loader, definition->place, "a game has at most %d Data definitions",
                      GDL_MAX_LIST_LENGTH);
    }
}

void gdl_check_data(GdlLoader *loader, GdlEntry *entry) {
    GdlData *data = entry->definition.data;
    gdl_note_attributes(loader, &data->attributes);
    const GdlDefinition *base = data->base.target;
    if (base)
        gdl_inherit_attributes(loader, &data->base, &data->attributes, &base->data->attributes);
    gdl_check_attribute_count(loader, &data->attributes);
    for (int i = 0; i < data->attributes.count; i++)
        gdl_load_named_files(loader, &data->attributes.items[i].value);
}

bool gdl_is_kind(const GdlLoader *loader, const char *kind) {
    for (size_t i = 0; i < CORE_COUNT(readable); i++)
        if (strcmp(kind, gdl_kind_keywords[readable[i]]) == 0) return true;
    return gdl_table_find(loader, &kind_scope, kind) || gdl_find_schema(loader, kind);
}

// A landscape may be a level.
bool gdl_is_defined(GdlLoader *loader, const char *name, const char *kind) {
    for (size_t i = 0; i < CORE_COUNT(readable); i++) {
        if (kind && strcmp(kind, gdl_kind_keywords[readable[i]]) != 0) continue;
        if (gdl_table_find(loader, gdl_kind_scope(readable[i]), name) ||
            (readable[i] == GDL_KIND_LEVEL &&
             gdl_table_find(loader, gdl_kind_scope(GDL_KIND_LANDSCAPE), name)))
            return true;
    }
    return kind ? gdl_table_find(loader, gdl_kind_scope(GDL_KIND_DATA),
                                 gdl_data_title(loader, kind, name))
                : gdl_table_find(loader, &name_scope, name);
}

void gdl_offer_kinds(GdlLoader *loader, CoreSuggestion *suggestion) {
    for (int i = 0; i < loader->entry_count; i++)
        if (!gdl_offer_name(loader, suggestion, kind_of(&loader->entries[i]->definition))) return;
    for (int i = 0; i < loader->schema_count; i++)
        if (!gdl_offer_name(loader, suggestion, loader->schemas[i]->kind)) return;
}

static void warn_of_kind(GdlLoader *loader, const GdlValue *kind) {
    CoreSuggestion suggestion = {.typed = kind->string};
    gdl_offer_kinds(loader, &suggestion);
    gdl_warning(loader, kind->place, "no Data is of the kind '%s'%s",
                gdl_shown(loader, kind->string), gdl_suggest(loader, &suggestion));
}

void gdl_offer_definitions(GdlLoader *loader, CoreSuggestion *suggestion, const char *kind) {
    for (int i = 0; i < loader->entry_count; i++) {
        const GdlDefinition *other = &loader->entries[i]->definition;
        const char *its_kind = kind_of(other);
        const char *its_name = other->kind == GDL_KIND_DATA ? other->data->name : other->name;
        const bool fits = its_kind && (!kind || strcmp(kind, its_kind) == 0);
        if (!gdl_offer_name(loader, suggestion, fits ? its_name : NULL)) break;
    }
}

static const char *suggest_name(GdlLoader *loader, const char *name, const char *kind) {
    CoreSuggestion suggestion = {.typed = name};
    gdl_offer_definitions(loader, &suggestion, kind);
    return gdl_suggest(loader, &suggestion);
}

// NULL unless the call has this argument, and it is a string that is written out.
static const GdlValue *written_string(const GdlCall *call, int index) {
    const GdlExpression *argument = index < call->argument_count ? call->arguments[index] : NULL;
    return argument && argument->kind == GDL_EXPRESSION_LITERAL &&
                   argument->literal.type == GDL_TYPE_STRING
               ? &argument->literal
               : NULL;
}

// With a kind, a call may be asking whether a mod or a game has defined something. So that is only
// a warning, and none in the library.
void gdl_check_definition_names(GdlLoader *loader, const GdlCall *call) {
    if (loader->is_cut_short) return;
    const int last = gdl_builtin_parameter_count(call->builtin) - 1;
    const GdlValue *kind = written_string(call, last);
    const GdlValue *name = last > 0 ? written_string(call, 0) : NULL;
    if (name && !gdl_needs_definition(name->string)) name = NULL;
    if (name && call->argument_count <= last && !gdl_is_defined(loader, name->string, NULL))
        gdl_error(loader, name->place, "no definition is named '%s'%s",
                  gdl_shown(loader, name->string), suggest_name(loader, name->string, NULL));
    if (kind) gdl_table_add(loader, &asked_scope, kind->string, loader);
    if (!kind || loader->files[kind->place.file].is_library) return;
    if (!gdl_is_kind(loader, kind->string))
        warn_of_kind(loader, kind);
    else if (name && !gdl_is_defined(loader, name->string, kind->string))
        gdl_warning(loader, name->place, "no %s is named '%s'%s", kind->string,
                    gdl_shown(loader, name->string),
                    suggest_name(loader, name->string, kind->string));
}

static bool is_asked_for(const GdlLoader *loader, const char *kind) {
    return gdl_table_find(loader, &asked_scope, kind);
}

// The kind in use that this one is a slip for, or NULL.
static const char *intended_kind(GdlLoader *loader, const char *kind) {
    CoreSuggestion suggestion = {.typed = kind};
    for (int i = 0; i < loader->schema_count; i++)
        if (!gdl_offer_name_alike(loader, &suggestion, loader->schemas[i]->kind)) break;
    for (int i = 0; i < loader->entry_count; i++) {
        const GdlDefinition *other = &loader->entries[i]->definition;
        const bool fits = other->kind == GDL_KIND_DATA && is_asked_for(loader, other->data->kind);
        if (!gdl_offer_name_alike(loader, &suggestion, fits ? other->data->kind : NULL)) break;
    }
    return suggestion.best;
}

void gdl_check_data_kinds(GdlLoader *loader) {
    for (int i = 0; i < loader->entry_count && loader->error_count == 0; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        const char *kind = definition->kind == GDL_KIND_DATA ? definition->data->kind : NULL;
        if (!kind || is_asked_for(loader, kind) || gdl_find_schema(loader, kind)) continue;
        const char *intended = intended_kind(loader, kind);
        if (intended)
            gdl_warning(loader, definition->place, "nothing lists Data of the kind '%s'%s", kind,
                        gdl_did_you_mean(loader, intended));
    }
}
