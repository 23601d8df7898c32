// A .vox from a .vox: the same file, with only what its edits and the box change.
#ifndef TRIANGLE_EXPORT_REVISION_REVISION_H
#define TRIANGLE_EXPORT_REVISION_REVISION_H
#include "triangle/export/export.h"

// triangle_export_vox, for a job that has an original.
bool triangle_revise_vox(const TriangleExport *job, CoreOutput *output, TriangleExportNotes *notes,
                         CoreError *error);
#endif
