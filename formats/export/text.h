// Writes a line, "x y z rrggbb", for each cell that is not air.
#ifndef FORMATS_EXPORT_TEXT_H
#define FORMATS_EXPORT_TEXT_H
#include "formats/export/export.h"

// It ends early, and without failing, if the host cancels or a write fails: the stream remembers.
bool format_export_text(const FormatExport *job, CoreOutput *output, CoreError *error);
#endif
