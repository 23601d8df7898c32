// A .vox from a .vox: the same file, with only what its edits and the box change.
#ifndef FORMATS_VOX_REVISE_REVISION_H
#define FORMATS_VOX_REVISE_REVISION_H
#include "formats/common/export.h"

// For a job whose original is a .vox that kept its document.
bool format_revise_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                       CoreError *error);
#endif
