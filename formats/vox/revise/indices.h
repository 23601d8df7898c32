// Finds colour indices for the materials of edits, in a palette whose own indices must not move.
#ifndef FORMATS_VOX_REVISE_INDICES_H
#define FORMATS_VOX_REVISE_INDICES_H
#include "formats/vox/read/document.h"

typedef struct {
    uint8_t of_material[CORE_MAX_MATERIALS];
    CoreMaterial looks[FORMAT_VOX_COLORS];
    bool is_used[FORMAT_VOX_COLORS];
    bool is_redefined[FORMAT_VOX_COLORS]; // No cell of the file had it.
    bool is_quantised;
} FormatVoxIndices;

// `cells` counts those of each material that need an index. Each takes one that looks the same, or
// else one that is free, the commonest first, or else the nearest. `indices` starts as {0}.
void format_choose_indices(const FormatVoxDocument *document, const CorePalette *palette,
                           const uint32_t *cells, FormatVoxIndices *indices);
#endif
