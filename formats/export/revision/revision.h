// A .vox from a .vox: the same file, with only what its edits and the box change.
#ifndef FORMATS_EXPORT_REVISION_REVISION_H
#define FORMATS_EXPORT_REVISION_REVISION_H
#include "formats/export/export.h"

// format_export_vox, for a job that has an original.
bool format_revise_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                       CoreError *error);
#endif
