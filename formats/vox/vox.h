// MagicaVoxel's format: all that its row of the table names.
#ifndef FORMATS_VOX_VOX_H
#define FORMATS_VOX_VOX_H
#include "formats/common/export.h"
#include "formats/vox/read/length.h"
#include "formats/vox/read/vox.h"

bool format_vox_can_revise(const FormatModel *model);
FormatWriter format_vox_write;
FormatWarner format_vox_warn_of_losses;

bool format_vox_make_empty(CoreBytes *file, CoreError *error); // With no models.
#endif
