// Finds colour indices for the materials of edits, in a palette whose own indices must not move.
#ifndef TRIANGLE_EXPORT_REVISION_INDICES_H
#define TRIANGLE_EXPORT_REVISION_INDICES_H
#include "svo/vox/document.h"

typedef struct {
    uint8_t of_material[CORE_MAX_MATERIALS];
    CoreMaterial looks[SVO_VOX_COLORS];
    bool is_used[SVO_VOX_COLORS];
    bool is_redefined[SVO_VOX_COLORS]; // No cell of the file had it.
    bool is_quantised;
} TriangleVoxIndices;

// `cells` counts those of each material that need an index. Each takes one that looks the same, or
// else one that is free, the commonest first, or else the nearest. `indices` starts as {0}.
void triangle_choose_indices(const SvoVoxDocument *document, const CorePalette *palette,
                             const uint32_t *cells, TriangleVoxIndices *indices);
#endif
