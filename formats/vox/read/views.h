// A .vox file's cameras (rCAM) and the settings of MagicaVoxel's renderer (rOBJ).
#ifndef FORMATS_VOX_READ_VIEWS_H
#define FORMATS_VOX_READ_VIEWS_H
#include "formats/vox/read/document.h"

// They do not change the cells, so no fault in them stops a file from opening: it becomes their
// `doubt`. `*views` is NULL if it has no such chunks, and else the caller's to free. False when out
// of memory.
bool format_vox_read_views(const FormatVoxDocument *document, const FormatInput *input,
                           FormatViews **views);
#endif
