// Promises that hold whatever the input was.
#ifndef TESTS_FUZZ_CHECKS_H
#define TESTS_FUZZ_CHECKS_H
#include "core/cells/source.h"

// Every material is within the ranges that the renderers count on.
void fuzz_check_palette(const CorePalette *palette);
// Around this cell, a source's cells, blocks and bounds agree, and its materials exist.
void fuzz_check_source(CoreSource source, CoreCell near);
#endif
