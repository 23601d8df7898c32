#ifndef SVO_VOX_LENGTH_H
#define SVO_VOX_LENGTH_H
#include "core/file.h"

// The size of a .vox that has been read, without whatever follows its last chunk.
size_t svo_vox_length(CoreBytes file);
#endif
