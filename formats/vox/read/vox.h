// Reads MagicaVoxel files. The file's cell (x, y, z), which is Z up, becomes (x, z, -y - 1).
#ifndef FORMATS_VOX_READ_VOX_H
#define FORMATS_VOX_READ_VOX_H
#include "formats/common/model.h"
#include "formats/vox/read/document.h"

FormatVoxLimits format_vox_default_limits(void);

// Its source has the visible instances, placed, and exact bounds. A coarse cell is solid if any
// cell in it is, and is coloured as from above. The still has each node at its earliest key.
// NULL on failure.
FormatModel *format_vox_read(const FormatInput *input, CoreError *error);
FormatModel *format_vox_read_within(const FormatInput *input, FormatVoxLimits limits,
                                    CoreError *error);

// All that the file says. NULL if that was not kept, or if the model is of another format.
const FormatVoxDocument *format_vox_document(const FormatModel *model);
#endif
