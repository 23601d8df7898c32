// A .vox from any cells.
#ifndef FORMATS_VOX_WRITE_CUTTER_H
#define FORMATS_VOX_WRITE_CUTTER_H
#include "formats/common/export.h"

bool format_cut_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                    CoreError *error);
#endif
