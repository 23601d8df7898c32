// Finds all that a shell encloses, however its triangles were wound.
#ifndef FORMATS_VOXELISE_INSIDE_H
#define FORMATS_VOXELISE_INSIDE_H
#include "formats/voxelise/shell.h"

// Sorts the shell's cells, and gives for each how many cells straight under it are enclosed: they
// have no way out through the faces of cells. The caller frees that. NULL when out of memory.
uint16_t *format_find_inside(FormatShell *shell);
#endif
