// Defines and looks up names.
#include "core/base/suggest.h"
#include "gdl/check/check.h"

// Each suggestion takes a step for each definition and typed letter. This keeps many mistakes in a
// huge file from taking quadratic time, and is never reached in one written by hand.
enum { MAX_SUGGESTION_STEPS = 2000000 };

static const char *describe(GdlLoader *loader, const GdlDefinition *definition) {
    return definition->kind == GDL_KIND_PLAYER
               ? "the Player"
               : gdl_format(loader, "%s '%s'", gdl_kind_keywords[definition->kind],
                            definition->name);
}

void gdl_report_repeat(GdlLoader *loader, GdlPlace place, const char *what, GdlPlace first) {
    const char *advice = "; to take its place, write Replace before this one";
    gdl_error(loader, place, "%s is already defined at %s%s", what,
              gdl_describe_place(loader, first, place),
              first.file != place.file && !loader->files[place.file].is_library ? advice : "");
}

void gdl_report_nothing_to_replace(GdlLoader *loader, GdlPlace place, const char *what,
                                   const char *nearest) {
    if (loader->is_cut_short) return;
    gdl_error(loader, place, "%s is not defined before this, so it cannot be replaced%s", what,
              nearest ? gdl_did_you_mean(loader, nearest) : "; put Replace after the Include");
}

const GdlEntry *gdl_replace(GdlLoader *loader, GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    if (definition->kind == GDL_KIND_COUNT) return NULL;
    GdlEntry *old = gdl_table_find(loader, gdl_kind_scope(definition->kind), definition->name);
    if (old) {
        entry->index = old->index;
        loader->entries[old->index] = entry;
        gdl_table_set(loader, gdl_kind_scope(definition->kind), definition->name, entry);
        return old;
    }
    CoreSuggestion suggestion = {.typed = definition->name};
    gdl_offer_names(loader, &suggestion, 1U << definition->kind);
    gdl_report_nothing_to_replace(loader, definition->place, describe(loader, definition),
                                  suggestion.best);
    return NULL;
}

void gdl_define(GdlLoader *loader, GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    const GdlEntry *first =
        gdl_table_add(loader, gdl_kind_scope(definition->kind), definition->name, entry);
    if (definition->kind == GDL_KIND_COUNT) return;
    entry->index = loader->entry_count;
    GDL_APPEND(loader, GdlEntry *, loader->entries, loader->entry_count, entry);
    if (first)
        gdl_report_repeat(loader, definition->place, describe(loader, definition),
                          first->definition.place);
}

static GdlEntry *find(const GdlLoader *loader, const char *name, unsigned kinds) {
    for (int kind = 0; kind <= GDL_KIND_COUNT; kind++) {
        GdlEntry *entry =
            kinds >> kind & 1 ? gdl_table_find(loader, gdl_kind_scope((GdlKind)kind), name) : NULL;
        if (entry) return entry;
    }
    return NULL;
}

bool gdl_offer_name(GdlLoader *loader, CoreSuggestion *suggestion, const char *name) {
    if (loader->suggestion_steps >= MAX_SUGGESTION_STEPS) return false;
    if (name) core_suggestion_offer(suggestion, name);
    loader->suggestion_steps += (int)strnlen(suggestion->typed, GDL_MAX_WORD_BYTES) + 1;
    return true;
}

bool gdl_offer_name_alike(GdlLoader *loader, CoreSuggestion *suggestion, const char *name) {
    bool starts_alike = name && (name[0] | ' ') == (suggestion->typed[0] | ' ');
    return gdl_offer_name(loader, suggestion, starts_alike ? name : NULL);
}

void gdl_offer_names(GdlLoader *loader, CoreSuggestion *suggestion, unsigned kinds) {
    for (int i = 0; i < loader->entry_count; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        const char *name = kinds >> definition->kind & 1 ? definition->name : NULL;
        if (!gdl_offer_name(loader, suggestion, name)) return;
    }
}

static const char *help_with(GdlLoader *loader, const GdlName *used, unsigned kinds,
                             const char *also_known) {
    const char *name = used->text;
    CoreSuggestion suggestion = {.typed = name};
    if (also_known) core_suggestion_offer(&suggestion, also_known);
    gdl_offer_names(loader, &suggestion, kinds);
    const GdlEntry *namesake = find(loader, name, ~kinds);
    if (suggestion.best || !namesake) return gdl_suggest(loader, &suggestion);
    const GdlDefinition *other = &namesake->definition;
    return gdl_format(loader, "; that is the name of the %s at %s", gdl_kind_keywords[other->kind],
                      gdl_describe_place(loader, other->place, used->place));
}

GdlEntry *gdl_resolve(GdlLoader *loader, const GdlName *name, unsigned kinds,
                      const char *also_known) {
    GdlEntry *entry = find(loader, name->text, kinds);
    if (entry || loader->is_cut_short || find(loader, name->text, 1U << GDL_KIND_COUNT) ||
        gdl_has_too_many_errors(loader))
        return entry;
    const char *keywords[GDL_KIND_COUNT + 1] = {0};
    for (int kind = 0, count = 0; kind < GDL_KIND_COUNT; kind++)
        if (kinds >> kind & 1) keywords[count++] = gdl_kind_keywords[kind];
    gdl_error(loader, name->place, "no %s is named '%s'%s", gdl_list(loader, keywords),
              gdl_shown(loader, name->text), help_with(loader, name, kinds, also_known));
    return NULL;
}
