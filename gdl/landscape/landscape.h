// A landscape expression, compiled once, as a source of cells.
#ifndef GDL_LANDSCAPE_LANDSCAPE_H
#define GDL_LANDSCAPE_LANDSCAPE_H
#include "core/cells/source.h"
#include "core/simd/cpu.h"
#include "gdl/landscape/syntax.h"

// A version's full-detail cells never change, because saved worlds are edits over them. Version 1
// differs only in its Scatters' seeds, which it took from the cells and colours of their things.
enum { GDL_GENERATOR_VERSION = 2 };

typedef struct GdlLandscape GdlLandscape;

typedef struct {
    const GdlLand *root; // It and the palette must outlive the landscape.
    const CorePalette *palette;
    uint64_t seed;
    CoreSimd simd;
} GdlLandscapeOptions;

// NULL on failure, with the cause in `error` and the expression at fault in `place`.
GdlLandscape *gdl_landscape_create(const GdlLandscapeOptions *options, GdlPlace *place,
                                   CoreError *error);
void gdl_landscape_destroy(GdlLandscape *landscape); // Accepts NULL.

// Each reader keeps the columns that it lately worked out. The most is enough for the footprints
// that a tile of rays comes back to, and is the default. This holds for those opened from now on.
enum { GDL_MOST_READER_CACHE = 17 << 16 };
void gdl_landscape_limit_caches(GdlLandscape *landscape, size_t bytes_a_reader);

CoreSource gdl_landscape_source(const GdlLandscape *landscape);

// Visits each Scatter of a landscape once, with the seed that puts its things where version 1 did.
// The numbers last for the call. Fails if the landscape does not compile, or `visit` fails.
typedef bool GdlSeedVisitor(void *context, const GdlLand *scatter, GdlSeed seed, CoreError *error);
bool gdl_visit_version_1_seeds(const GdlLandscapeOptions *options, GdlSeedVisitor *visit,
                               void *context, CoreError *error);
#endif
