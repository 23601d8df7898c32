// Cells that were read from a file, whatever its format.
#ifndef FORMATS_COMMON_MODEL_H
#define FORMATS_COMMON_MODEL_H
#include "core/cells/grid.h"
#include "formats/common/damage.h"
#include "formats/common/views.h"

typedef struct FormatModel FormatModel;

// As the functions of the same names, below.
typedef struct {
    void (*destroy)(FormatModel *model);
    CoreSource (*source)(const FormatModel *model);
    uint64_t (*cell_count)(const FormatModel *model);
    // Called only for a model whose `last_frame` is not 0.
    bool (*show_frames)(FormatModel *model, int32_t first, int32_t last, CorePalette *palette,
                        CoreError *error);
    bool (*hash_frame)(const FormatModel *model, int32_t frame, uint64_t *hash, CoreError *error);
} FormatModelType;

// Of a model that reads its files as it is looked at.
typedef struct {
    CoreBox (*measure)(const FormatModel *model);                   // For format_model_box.
    uint64_t (*fingerprint)(const FormatModel *model, CoreBox box); // See vxk_world_fingerprint.
    void (*tell)(const FormatModel *model);
    // Sets, by id, the materials that it added in case it held them, and those that it does hold.
    void (*list_materials)(const FormatModel *model, bool *is_spare, bool *is_held);
} FormatLazyType;

// A place to be in and not an exhibit. It may be too large to read whole, so its extent is loose.
typedef struct {
    bool is_one;
    bool is_roofed; // It has no sky, so a visit starts inside it and not over it.
    bool has_spawn; // Otherwise `spawn` is only some land near its middle.
    CoreCell spawn;
} FormatLandscape;

// The first member of each format's own struct.
struct FormatModel {
    const FormatModelType *type;
    int32_t last_frame;  // Of its last key. 0 if nothing moves.
    FormatViews *views;  // NULL if its file has none. format_model_destroy frees them.
    bool lacks_entities; // Its file has, or may have, Minecraft's, which are not read.
    // These are for a model that reads its files as it is looked at.
    const FormatLazyType *lazy;
    FormatDamage *damage; // format_model_destroy frees it.
    size_t memory;        // What it may come to take of the input's, which others then go without.
    uint64_t digest;      // Changes when the files that it reads by path do.
    FormatLandscape landscape;
};

void format_model_destroy(FormatModel *model); // Accepts NULL.

// Tells the input's host what reading has met since the last call. On its thread. Accepts NULL.
void format_model_tell(const FormatModel *model);

// With Y up, and but for a landscape, the tight box of the cells as its extent.
CoreSource format_model_source(const FormatModel *model);
// These two read all of a lazy model, once.
CoreBox format_model_box(const FormatModel *model);         // Tight.
uint64_t format_model_cell_count(const FormatModel *model); // Of those that are not air.
// A dense copy, moved so that its lowest corner is (0, 0, 0).
bool format_model_to_grid(const FormatModel *model, CoreGrid *grid, CoreError *error);

// An animated model starts as a still. These two change its cells, so nothing may be reading them,
// and trees of it must be made anew. `palette` is the one that it was read with. After a failure,
// only destroy it.
bool format_model_show_frame(FormatModel *model, int32_t frame, CorePalette *palette,
                             CoreError *error);
// All frames at once, or a sample of very many: the room that the animation takes.
bool format_model_show_sweep(FormatModel *model, CorePalette *palette, CoreError *error);
// Frames that have the same hash show the same.
bool format_model_hash_frame(const FormatModel *model, int32_t frame, uint64_t *hash,
                             CoreError *error);
#endif
