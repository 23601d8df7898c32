// Writes a line, "x y z rrggbb", for each cell that is not air.
#ifndef FORMATS_EXPORT_TEXT_H
#define FORMATS_EXPORT_TEXT_H
#include "formats/export/export.h"

// `output` is NULL for standard output. The job must report progress. It ends early, and without
// failing, if that says to stop or a write fails: the stream remembers.
bool format_export_text(const FormatExport *job, CoreOutput *output, CoreError *error);
#endif
