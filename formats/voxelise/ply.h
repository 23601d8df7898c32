// Assimp believes a PLY file's heading: it spins on a count that is too high, and makes up what is
// missing.
#ifndef FORMATS_VOXELISE_PLY_H
#define FORMATS_VOXELISE_PLY_H
#include "formats/common/input.h"

// Fails unless the heading is sound, and the file could hold just what that lists.
bool format_ply_check(const FormatInput *input, CoreError *error);
#endif
