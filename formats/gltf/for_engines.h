// Binary glTF whose meshes share one material, with the palette as its texture.
#ifndef FORMATS_GLTF_FOR_ENGINES_H
#define FORMATS_GLTF_FOR_ENGINES_H
#include "formats/common/export.h"

FormatWriter format_glb_write_for_engines;
#endif
