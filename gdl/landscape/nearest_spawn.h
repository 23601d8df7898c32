// Finds where a landscape puts an NPC or an Item, however far that is from any player.
#ifndef GDL_LANDSCAPE_NEAREST_SPAWN_H
#define GDL_LANDSCAPE_NEAREST_SPAWN_H
#include "gdl/landscape/spawns.h"

typedef struct {
    const char *kind;
    CoreVec3 from;
    double radius; // Measured to a cell's middle.
    // Told of each part of the work, in cells or boxes looked at. False ends the search.
    bool (*may_work)(void *context, int64_t amount);
    void *context;
} GdlSpawnSearch;

// The finder is the landscape's. False if there is none, the search was ended, or memory is short.
bool gdl_find_nearest_spawn(const GdlLandscape *landscape, GdlSpawnFinder *finder,
                            GdlSpawnSearch search, CoreCell *cell);
#endif
