// Reads Goxel's files. The file's cell (x, y, z), which is Z up, becomes (x, z, -y - 1).
#ifndef FORMATS_GOXEL_GOX_H
#define FORMATS_GOXEL_GOX_H
#include "formats/goxel/document.h"

// The visible layers, from the first up: stored cells, shapes, and clones of either. NULL on
// failure.
FormatModel *format_gox_read(const FormatInput *input, CoreError *error);
#endif
