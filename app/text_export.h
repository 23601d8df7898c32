// Writes a line, "x y z rrggbb", for each cell that is not air.
#ifndef APP_TEXT_EXPORT_H
#define APP_TEXT_EXPORT_H
#include "triangle/export/export.h"

// `output` is NULL for standard output. The job must report progress. It ends early, and without
// failing, if that says to stop or a write fails: the stream remembers.
bool app_export_text(const TriangleExport *job, CoreOutput *output, CoreError *error);
#endif
