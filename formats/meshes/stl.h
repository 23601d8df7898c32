// Writes binary STL, for printing: one closed skin round all that is not air, with Z up.
#ifndef FORMATS_MESHES_STL_H
#define FORMATS_MESHES_STL_H
#include "formats/common/export.h"

FormatWriter format_stl_write;
FormatWarner format_stl_warn;
#endif
