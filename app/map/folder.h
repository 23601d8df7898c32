// A map's files. Each says near its start that it is ours, and no other is replaced or removed.
// A tile is tiles/LEVEL/X/Y.png, and at level 0 also Y.js, which names its cells.
#ifndef APP_MAP_FOLDER_H
#define APP_MAP_FOLDER_H
#include "app/map/plan.h"
#include "core/base/bytes.h"
#include "core/image/image.h"

#include <limits.h>

#define APP_MAP_MARK "voxkiln map "

enum { APP_LONGEST_MAP_FOLDER = PATH_MAX - 512 };

typedef struct {
    char text[PATH_MAX];
} AppMapPath;

AppMapPath app_map_path(const char *folder, const char *format, ...) CORE_PRINTF(2, 3);
// Is it missing, empty or marked? If not, the error says so.
bool app_map_may_replace(const char *path, CoreError *error);
bool app_map_refuse_to_replace(const char *path, CoreError *error); // Always false.

// Reads only the ends of its files. Fails if another's file is in the way.
bool app_tile_check(const char *folder, const AppMapNode *node, bool *is_stale, CoreError *error);
// `script` is {0} above level 0. Threads may write different tiles at once.
bool app_tile_write(const char *folder, const AppMapNode *node, const CoreImage *image,
                    CoreBytes script, CoreError *error);
bool app_tile_read(const char *folder, AppTile tile, CoreImage *image); // False if it is damaged.

// Removes the tiles of earlier maps that this one does not have, and counts them.
bool app_map_remove_unplanned(const char *folder, const AppMapPlan *plan, int *count,
                              CoreError *error);
#endif
