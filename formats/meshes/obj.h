// Writes a Wavefront OBJ mesh, with its colours in a side file.
#ifndef FORMATS_MESHES_OBJ_H
#define FORMATS_MESHES_OBJ_H
#include "formats/common/export.h"

FormatWriter format_obj_write;
FormatWarner format_obj_warn;

// The .mtl beside a path that ends in ".obj", with a name that an OBJ file can refer to.
// If the name had to change, it ends in a hash of the old one. `obj_path` must fit in PATH_MAX.
void format_mtl_path(const char *obj_path, char mtl_path[PATH_MAX]);
#endif
