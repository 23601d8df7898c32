// Reads the cells of a tree or a source into a chunk.
// A chunk is about 750 KB of scratch space. Keep one for each thread, and read into it again and
// again; any number of threads may read their own chunks at once.
#ifndef MESH_CHUNK_H
#define MESH_CHUNK_H
#include "mesh/chunk_layout.h"
#include "svo/tree/reader.h"

MeshChunk *mesh_chunk_create(void);        // NULL when out of memory.
void mesh_chunk_destroy(MeshChunk *chunk); // Accepts NULL.

typedef struct {
    SvoMask parts;    // They come with the cells that share a face with them.
    SvoMask cornered; // These of them also with those at their edges and corners, as for smoothing.
} MeshReading;

// The cells that the raycaster sees at this level of detail. It builds the nodes that it needs, so
// check `reader->starved` afterwards. A change within one of its cells of a part makes that stale.
void mesh_chunk_read_tree(MeshChunk *chunk, SvoReader *reader, MeshChunkAddress address,
                          MeshReading reading);

// Full detail with no tree, and air outside `box`. `reader` is this thread's, of the source.
// Fences join only if the source is a core_joined_source.
void mesh_chunk_read_source(MeshChunk *chunk, const CoreSource *source, void *reader,
                            CoreCell origin, CoreBox box);

// Works out the rest of a chunk from its `cells`, `parts` and `palette`. Both readers end with
// this.
void mesh_chunk_classify(MeshChunk *chunk);
#endif
