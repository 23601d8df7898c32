// A save holds a material's name and colour, but not its boxes or tiles. The name of a block that
// was stamped into it gives those back.
#ifndef FORMATS_MINECRAFT_BLOCKS_RESTORE_H
#define FORMATS_MINECRAFT_BLOCKS_RESTORE_H
#include "formats/common/input.h"

// Adds to the input's palette those that are blocks, and that it lacks.
bool format_restore_blocks(const FormatInput *input, const CoreMaterial *saved, int count,
                           CoreError *error);
#endif
