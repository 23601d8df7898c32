// Reads Luanti's schematics. They are left-handed, so z becomes -z - 1, which keeps north to the
// north.
#ifndef FORMATS_LUANTI_MTS_H
#define FORMATS_LUANTI_MTS_H
#include "formats/common/model.h"

bool format_mts_probe(CoreBytes start);
// It has every node that has any chance of being placed. NULL on failure.
FormatModel *format_mts_read(const FormatInput *input, CoreError *error);
#endif
