#ifndef FORMATS_VOX_READ_LENGTH_H
#define FORMATS_VOX_READ_LENGTH_H
#include "core/os/file.h"

// The size of a .vox that has been read, without whatever follows its last chunk.
size_t format_vox_length(CoreBytes file);
#endif
