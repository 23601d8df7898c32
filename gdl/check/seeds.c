// Scatters of one spacing are numbered in the file's order, so that nothing about their things can
// move their sites. Those of different spacings never coincide anyway.
#include "gdl/check/seeds.h"

#include <inttypes.h>

static const char stated_scope = 0, count_scope = 0;

static const char *key_of(GdlLoader *loader, const GdlLand *scatter, int64_t number) {
    return gdl_format(loader, "%.0f %" PRId64, scatter->number, number);
}

static void reserve_stated(GdlLoader *loader, const GdlLand *scatter) {
    GdlSeed *seed = scatter->seed;
    if (seed->count == 1)
        gdl_table_add(loader, &stated_scope, key_of(loader, scatter, seed->numbers[0]), seed);
}

// One that states its seed takes a turn too, so that stating it leaves the others alone.
static void deal(GdlLoader *loader, const GdlLand *scatter) {
    int64_t *first = GDL_NEW(loader, int64_t);
    int64_t *count = gdl_table_add(loader, &count_scope, key_of(loader, scatter, 0), first);
    if (!count) count = first;
    ++*count;
    GdlSeed *seed = scatter->seed;
    if (seed->count) return;
    while (gdl_table_find(loader, &stated_scope, key_of(loader, scatter, *count))) ++*count;
    GDL_APPEND(loader, int64_t, seed->numbers, seed->count, *count);
}

typedef void Visitor(GdlLoader *loader, const GdlLand *scatter);

static void visit_land(GdlLoader *loader, const GdlLand *land, Visitor *visit) {
    if (land->kind == GDL_LAND_SCATTER) visit(loader, land);
    for (int i = 0; land->kind != GDL_LAND_REFERENCE && i < land->branch_count; i++)
        visit_land(loader, land->branches[i], visit);
}

static void visit_scatters(GdlLoader *loader, Visitor *visit) {
    for (int i = 0; i < loader->entry_count; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        if (definition->kind == GDL_KIND_LANDSCAPE) visit_land(loader, definition->land, visit);
    }
}

void gdl_seed_scatters(GdlLoader *loader) {
    visit_scatters(loader, reserve_stated);
    visit_scatters(loader, deal);
}
