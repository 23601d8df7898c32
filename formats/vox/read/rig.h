// A .vox file's scene graph, as a rig: a part for each transform that is not hidden.
#ifndef FORMATS_VOX_READ_RIG_H
#define FORMATS_VOX_READ_RIG_H
#include "formats/common/rig.h"

FormatRigReader format_vox_read_rig; // It needs a model that has kept its file.
#endif
