// A landscape expression, compiled once, as a source of cells.
#ifndef GDL_LANDSCAPE_LANDSCAPE_H
#define GDL_LANDSCAPE_LANDSCAPE_H
#include "core/cpu.h"
#include "core/source.h"
#include "gdl/landscape/syntax.h"

// A version's full-detail cells never change, because saved worlds are edits over them.
enum { GDL_GENERATOR_VERSION = 1 };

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

CoreSource gdl_landscape_source(const GdlLandscape *landscape);
#endif
