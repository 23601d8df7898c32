// Writes binary glTF. A transform puts centred vertices back, so there is nothing to warn of.
#ifndef FORMATS_GLTF_GLB_H
#define FORMATS_GLTF_GLB_H
#include "formats/common/export.h"

FormatWriter format_glb_write;
#endif
