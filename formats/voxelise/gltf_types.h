// Assimp takes a glTF's property that is of the wrong type, or length, for one that is left out.
#ifndef FORMATS_VOXELISE_GLTF_TYPES_H
#define FORMATS_VOXELISE_GLTF_TYPES_H
#include "core/base/error.h"

#include <jansson.h>

// Checks the properties that decide a mesh's cells. The error gives the path to one, but no file.
bool format_check_gltf_types(json_t *root, CoreError *error);
#endif
