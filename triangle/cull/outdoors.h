// The parts of a chunk that lie under open air: the lie of the land, without the caves beneath it.
#ifndef TRIANGLE_CULL_OUTDOORS_H
#define TRIANGLE_CULL_OUTDOORS_H
#include "mesh/chunk.h"

// Those that hold a cell with nothing opaque over it, up to one brick above the chunk. It builds
// the nodes that it needs, and none below those parts.
SvoMask triangle_outdoor_parts(SvoReader *reader, MeshChunkAddress address);
#endif
