// Atlases, and the tiles that voxels take from them. A fault in the art is only a warning.
#ifndef GDL_CHECK_ATLASES_H
#define GDL_CHECK_ATLASES_H
#include "gdl/check/check.h"

enum {
    // Each is decoded whole while the game loads, which takes up to 64 MB with its maps.
    GDL_MAX_ATLAS_SIDE = 2048,
    GDL_MAX_ATLASES = 16,
};

typedef struct GdlAtlas {
    const char *path, *shown;
    bool is_library;
    CoreImage maps[CORE_MAP_COUNT]; // All {0} if it could not be read.
    struct GdlTileNames *names;     // Read when first needed.
} GdlAtlas;

// `path` is NULL for the standard library's. Gives NULL if it cannot be used, and warns at `place`
// the first time.
GdlAtlas *gdl_load_atlas(GdlLoader *loader, const char *path, GdlPlace place);
// The tile's number, or -1 after a warning.
int gdl_find_named_tile(GdlLoader *loader, GdlAtlas *atlas, const GdlValue *name);
// Any text is a list of names, so a world gets only the words that the game has used.
void gdl_keep_tile_names(GdlLoader *loader);
void gdl_free_atlases(GdlLoader *loader);

// Cuts a voxel's tiles (textures.c). False if it has none. Unless the voxel has a "Color", sets the
// material's to their mean.
bool gdl_read_texture(GdlLoader *loader, const GdlProperties *properties, CoreMaterial *material,
                      CoreTexture *texture);
#endif
