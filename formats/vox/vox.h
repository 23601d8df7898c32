// Reads MagicaVoxel files. The file's cell (x, y, z), which is Z up, becomes (x, z, -y - 1).
#ifndef FORMATS_VOX_VOX_H
#define FORMATS_VOX_VOX_H
#include "core/cells/grid.h"

typedef struct FormatVox FormatVox;
typedef struct FormatVoxDocument FormatVoxDocument;

// Do the bytes start as a MagicaVoxel file does?
bool format_vox_has_magic(const uint8_t *bytes, size_t size);
// The other format that is called .vox. format_vox_read refuses it by name.
bool format_vox_is_slab6(const uint8_t *bytes, size_t size);

// Adds the materials in use to `palette`, which must outlive the result. `name` is for messages.
// NULL on failure. The bytes are not kept.
FormatVox *format_vox_read(const uint8_t *bytes, size_t size, const char *name,
                           CorePalette *palette, CoreError *error);
void format_vox_destroy(FormatVox *vox); // Accepts NULL.

// Instances can hold instances, so a file of a few kilobytes can ask for any amount of work.
typedef struct {
    uint32_t depth;  // Of the scene graph, which is walked by recursion.
    uint32_t visits; // To its nodes, counting a shared node each time that it is reached.
    uint64_t cells;  // Of all instances, counting those that overlap: bounds the time.
    uint32_t blocks; // Occupied cubes of 16 cells a side, at 4 KB each: bounds the memory.
} FormatVoxLimits;

FormatVoxLimits format_vox_default_limits(void);

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *name;
    FormatVoxLimits limits;
    bool keeps_document;
    // Generator 1 passed over the chunks that a wrong length hides, and its worlds stand on that.
    bool is_first_generator;
} FormatVoxOptions;

// format_vox_read, with other options than the default ones.
FormatVox *format_vox_read_with(const FormatVoxOptions *options, CorePalette *palette,
                                CoreError *error);

// What was dropped or guessed, each with the file's name and the place. NULL past the last.
const char *format_vox_warning(const FormatVox *vox, int index);
// All that the file says, or NULL if that was not kept.
const FormatVoxDocument *format_vox_document(const FormatVox *vox);

// The visible instances, placed. The source's extent is the tight box of their cells, and its
// bounds are exact. A coarse cell is solid if any cell in it is, and is coloured as from above.
CoreSource format_vox_source(const FormatVox *vox);
uint64_t format_vox_cell_count(const FormatVox *vox);

// An animated file starts as a still, with each node at its earliest key. These change its cells,
// so nothing may be reading them, and trees of it must be made anew. `palette` is the one that it
// was read with. After a failure, only destroy it.
int32_t format_vox_last_frame(const FormatVox *vox); // Of its last key. 0 if nothing moves.
bool format_vox_show_frame(FormatVox *vox, int32_t frame, CorePalette *palette, CoreError *error);
// All frames at once, or a sample of very many: the room that the animation takes.
bool format_vox_show_sweep(FormatVox *vox, CorePalette *palette, CoreError *error);
// A hash of where the models are in a frame, so that frames that show the same can be told.
bool format_vox_hash_frame(const FormatVox *vox, int32_t frame, uint64_t *hash, CoreError *error);

// A dense copy, moved so that its lowest corner is (0, 0, 0).
bool format_vox_to_grid(const FormatVox *vox, CoreGrid *grid, CoreError *error);
#endif
