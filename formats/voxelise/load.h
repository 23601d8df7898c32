// Reads a mesh's file, and the side files that it names.
#ifndef FORMATS_VOXELISE_LOAD_H
#define FORMATS_VOXELISE_LOAD_H
#include "formats/common/input.h"
#include "formats/voxelise/assimp.h"
#include "formats/voxelise/mesh.h"

// Every index in it is sound and every corner finite. A texture or a library of materials that
// cannot be read is warned of. Free it even after a failure.
bool format_mesh_load(FormatMesh *mesh, const FormatInput *input, FormatMeshKind kind,
                      CoreError *error);
void format_mesh_free(FormatMesh *mesh);
#endif
