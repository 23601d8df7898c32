// Reads MagicaVoxel files. The file's cell (x, y, z), which is Z up, becomes (x, z, -y - 1).
#ifndef SVO_VOX_VOX_H
#define SVO_VOX_VOX_H
#include "core/grid.h"

typedef struct SvoVox SvoVox;
typedef struct SvoVoxDocument SvoVoxDocument;

// Do the bytes start as a MagicaVoxel file does?
bool svo_vox_has_magic(const uint8_t *bytes, size_t size);
// The other format that is called .vox. svo_vox_read refuses it by name.
bool svo_vox_is_slab6(const uint8_t *bytes, size_t size);

// Adds the materials in use to `palette`, which must outlive the result. `name` is for messages.
// NULL on failure. The bytes are not kept.
SvoVox *svo_vox_read(const uint8_t *bytes, size_t size, const char *name, CorePalette *palette,
                     CoreError *error);
void svo_vox_destroy(SvoVox *vox); // Accepts NULL.

// Instances can hold instances, so a file of a few kilobytes can ask for any amount of work.
typedef struct {
    uint32_t depth;  // Of the scene graph, which is walked by recursion.
    uint32_t visits; // To its nodes, counting a shared node each time that it is reached.
    uint64_t cells;  // Of all instances, counting those that overlap: bounds the time.
    uint32_t blocks; // Occupied cubes of 16 cells a side, at 4 KB each: bounds the memory.
} SvoVoxLimits;

SvoVoxLimits svo_vox_default_limits(void);

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *name;
    SvoVoxLimits limits;
    bool keeps_document;
    // Generator 1 passed over the chunks that a wrong length hides, and its worlds stand on that.
    bool is_first_generator;
} SvoVoxOptions;

// svo_vox_read, with other options than the default ones.
SvoVox *svo_vox_read_with(const SvoVoxOptions *options, CorePalette *palette, CoreError *error);

// What was dropped or guessed, each with the file's name and the place. NULL past the last.
const char *svo_vox_warning(const SvoVox *vox, int index);
// All that the file says, if the options kept it.
const SvoVoxDocument *svo_vox_document(const SvoVox *vox);

// The visible instances, placed. The source's extent is the tight box of their cells, and its
// bounds are exact. A coarse cell is solid if any cell in it is, and is coloured as from above.
CoreSource svo_vox_source(const SvoVox *vox);
uint64_t svo_vox_cell_count(const SvoVox *vox);

// An animated file starts as a still, with each node at its earliest key. These change its cells,
// so nothing may be reading them, and trees of it must be made anew. `palette` is the one that it
// was read with. After a failure, only destroy it.
int32_t svo_vox_last_frame(const SvoVox *vox); // Of its last key. 0 if nothing moves.
bool svo_vox_show_frame(SvoVox *vox, int32_t frame, CorePalette *palette, CoreError *error);
// All frames at once, or a sample of very many: the room that the animation takes.
bool svo_vox_show_sweep(SvoVox *vox, CorePalette *palette, CoreError *error);
// A hash of where the models are in a frame, so that frames that show the same can be told.
bool svo_vox_hash_frame(const SvoVox *vox, int32_t frame, uint64_t *hash, CoreError *error);

// A dense copy, moved so that its lowest corner is (0, 0, 0).
bool svo_vox_to_grid(const SvoVox *vox, CoreGrid *grid, CoreError *error);
#endif
