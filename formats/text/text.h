// A line, "x y z rrggbb", for each cell that is not air.
#ifndef FORMATS_TEXT_TEXT_H
#define FORMATS_TEXT_TEXT_H
#include "formats/common/export.h"

// It ends early, and without failing, if the host cancels or a write fails: the stream remembers.
FormatWriter format_text_write;

// Goxel's text is the same but for its heading, and has Z up.
bool format_text_probe(CoreBytes start);
FormatModel *format_text_read(const FormatInput *input, CoreError *error);
#endif
