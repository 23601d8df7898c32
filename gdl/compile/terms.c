#include "gdl/compile/terms.h"

static void add(GdlLoader *loader, GdlGlossaryEntry term) {
    GDL_APPEND(loader, GdlGlossaryEntry, loader->program.terms, loader->program.term_count, term);
}

static GdlGlossaryEntry term_of(const GdlDefinition *definition) {
    if (definition->kind == GDL_KIND_DATA)
        return (GdlGlossaryEntry){definition->data->kind, definition->data->name,
                                  definition->data->attributes};
    return (GdlGlossaryEntry){gdl_kind_keywords[definition->kind], definition->name,
                              definition->kind == GDL_KIND_VOXEL ? definition->voxel->attributes
                                                                 : definition->object->attributes};
}

static void add_kind(GdlLoader *loader, GdlKind kind) {
    for (int i = 0; i < loader->entry_count; i++)
        if (loader->entries[i]->definition.kind == kind)
            add(loader, term_of(&loader->entries[i]->definition));
}

// A game may have levels that it does not define.
static void add_levels(GdlLoader *loader) {
    for (int i = 0; i < loader->level_count; i++) {
        const char *name = loader->levels[i].name;
        const GdlEntry *entry = gdl_table_find(loader, gdl_kind_scope(GDL_KIND_LEVEL), name);
        add(loader,
            (GdlGlossaryEntry){gdl_kind_keywords[GDL_KIND_LEVEL], name,
                               entry ? entry->definition.level->attributes : (GdlProperties){0}});
    }
}

void gdl_list_terms(GdlLoader *loader) {
    if (gdl_table_add(loader, &loader->program.terms, "", loader)) return;
    add_kind(loader, GDL_KIND_NPC);
    add_kind(loader, GDL_KIND_ITEM);
    add_kind(loader, GDL_KIND_PLAYER);
    add_kind(loader, GDL_KIND_VOXEL);
    add_levels(loader);
    add_kind(loader, GDL_KIND_DATA);
}
