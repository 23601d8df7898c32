// Reads Qubicle's binary files, which have Y up. In one that is left-handed, z becomes -z - 1.
#ifndef FORMATS_QUBICLE_QB_H
#define FORMATS_QUBICLE_QB_H
#include "formats/common/model.h"

bool format_qb_probe(CoreBytes start);
// Where matrices overlap, the later one's cells win. NULL on failure.
FormatModel *format_qb_read(const FormatInput *input, CoreError *error);
#endif
