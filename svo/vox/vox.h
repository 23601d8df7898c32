// Reads MagicaVoxel files. The file's cell (x, y, z), which is Z up, becomes (x, z, -y - 1).
#ifndef SVO_VOX_VOX_H
#define SVO_VOX_VOX_H
#include "core/grid.h"

typedef struct SvoVox SvoVox;

// Do the bytes start as a MagicaVoxel file does?
bool svo_vox_has_magic(const uint8_t *bytes, size_t size);

// Adds the materials in use to `palette`, which must outlive the result. `name` is for messages.
// NULL on failure. The bytes are not kept.
SvoVox *svo_vox_read(const uint8_t *bytes, size_t size, const char *name, CorePalette *palette,
                     CoreError *error);
void svo_vox_destroy(SvoVox *vox); // Accepts NULL.

// The visible instances, placed. The source's extent is the tight box of their cells.
CoreSource svo_vox_source(const SvoVox *vox);
uint64_t svo_vox_cell_count(const SvoVox *vox);

// A dense copy, moved so that its lowest corner is (0, 0, 0).
bool svo_vox_to_grid(const SvoVox *vox, CoreGrid *grid, CoreError *error);
#endif
