#include "gdl/landscape/landscape.h"

#include "gdl/landscape/bound.h"
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/compiler.h"
#include "gdl/landscape/layers.h"
#include "gdl/landscape/scatter.h"

#include <stdlib.h>

_Static_assert(GDL_KEPT_FOOTPRINTS * sizeof(GdlKeptColumns) <= GDL_MOST_READER_CACHE,
               "all must fit");

// The parts of compiling that evaluate the landscape.
static bool survey(GdlLandscape *landscape, GdlPlace *place, CoreError *error) {
    GdlReader *reader = gdl_reader_open(landscape);
    if (!reader) return core_fail_out_of_memory(error);
    bool done = gdl_bake_things(landscape, reader, place, error);
    if (done) landscape->extent = gdl_step_extent(reader, landscape->root);
    done = done && (gdl_find_layers(landscape, reader) || core_fail_out_of_memory(error));
    gdl_reader_close(reader);
    return done;
}

static GdlLandscape *create(const GdlLandscapeOptions *options, bool is_version_1, GdlPlace *place,
                            CoreError *error) {
    *place = options->root->place;
    GdlLandscape *landscape = malloc(sizeof *landscape);
    if (!landscape) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *landscape = (GdlLandscape){.reader_cache = GDL_MOST_READER_CACHE,
                                .palette = options->palette,
                                .seed = options->seed,
                                .simd = options->simd,
                                .is_version_1 = is_version_1};
    if (gdl_compile(landscape, options->root, place, error) && survey(landscape, place, error))
        return landscape;
    gdl_landscape_destroy(landscape);
    return NULL;
}

GdlLandscape *gdl_landscape_create(const GdlLandscapeOptions *options, GdlPlace *place,
                                   CoreError *error) {
    return create(options, false, place, error);
}

static int compare_places(const void *a, const void *b) {
    GdlPlace first = (*(GdlScatter *const *)a)->form->place;
    GdlPlace second = (*(GdlScatter *const *)b)->form->place;
    if (first.file != second.file) return first.file - second.file;
    return first.line != second.line ? first.line - second.line : first.column - second.column;
}

bool gdl_visit_version_1_seeds(const GdlLandscapeOptions *options, GdlSeedVisitor *visit,
                               void *context, CoreError *error) {
    GdlLandscape *landscape = create(options, true, &(GdlPlace){0}, error);
    if (!landscape) return false;
    GdlList *scatters = &landscape->scatters; // A form is here once for each offset.
    if (scatters->count)
        qsort(scatters->items, (size_t)scatters->count, sizeof *scatters->items, compare_places);
    bool is_done = true;
    const GdlLand *last = NULL;
    for (int i = 0; is_done && i < scatters->count; i++) {
        const GdlScatter *scatter = scatters->items[i];
        if (scatter->form != last) is_done = visit(context, scatter->form, scatter->seed, error);
        last = scatter->form;
    }
    gdl_landscape_destroy(landscape);
    return is_done;
}

void gdl_landscape_destroy(GdlLandscape *landscape) {
    if (!landscape) return;
    for (int i = 0; i < landscape->memory.count; i++) free(landscape->memory.items[i]);
    const GdlList lists[] = {landscape->memory,          landscape->fields,
                             landscape->steps,           landscape->things,
                             landscape->scatters,        landscape->covered_layers,
                             landscape->visible_scatters};
    for (size_t i = 0; i < CORE_COUNT(lists); i++) free(lists[i].items);
    free(landscape);
}

void gdl_landscape_limit_caches(GdlLandscape *landscape, size_t bytes_a_reader) {
    landscape->reader_cache = bytes_a_reader;
}

static void *open_reader(const void *self) { return gdl_reader_open(self); }
static void close_reader(void *reader) { gdl_reader_close(reader); }

static CoreMaterialId read_cell(void *opened, CoreCell cell) {
    GdlReader *reader = opened;
    return gdl_step_at(reader, reader->landscape->root, cell);
}

static void read_block(void *opened, CoreCell origin, int detail, CoreBlock *block) {
    GdlReader *reader = opened;
    gdl_read_block(reader, reader->landscape->root, origin, detail, block);
}

static CoreBound read_bound(void *reader, CoreCell origin, int level, int coarsest) {
    return gdl_read_bound(reader, origin, level, coarsest);
}

CoreSource gdl_landscape_source(const GdlLandscape *landscape) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block,
                                        read_bound};
    return (CoreSource){.type = &type,
                        .self = landscape,
                        .palette = landscape->palette,
                        .find_lamps = gdl_find_lamps,
                        .has_veins = landscape->root->glow & GDL_GLOWS_IN_VEINS,
                        .extent = landscape->extent,
                        .sound = gdl_has_liquid(landscape) ? gdl_read_soundings : NULL};
}
