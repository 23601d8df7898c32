// The JSON of a .gltf or a .glb, before and after Assimp has seen it. Errors name no file.
#ifndef FORMATS_VOXELISE_GLTF_TEXT_H
#define FORMATS_VOXELISE_GLTF_TEXT_H
#include "core/base/bytes.h"
#include "formats/voxelise/mesh.h"

// Checks its types, and gives a copy with "1" for "1.0": glTF allows either for a whole number,
// and Assimp only the first. The copy is {0} if nothing differs.
bool format_tidy_gltf(CoreBytes file, FormatMeshKind kind, CoreBytes *tidy, CoreError *error);

// Fails with the line if it is not JSON, where Assimp would only say that it knows no such format.
bool format_check_json(CoreBytes file, CoreError *error);
#endif
