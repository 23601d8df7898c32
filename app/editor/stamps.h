// The models that can be stamped. Only the one in use is in memory.
#ifndef APP_EDITOR_STAMPS_H
#define APP_EDITOR_STAMPS_H
#include "engine/scene/world.h"

enum { APP_SKETCH_SIDE = 48 }; // A preview of this many cells a side is drawn within a frame.

// Starts as {0}.
typedef struct {
    EngineScene *scene;
    bool is_far; // The scene is a server's, so its path names no folder here.
    char **paths;
    int count, capacity;
    // The one last prepared, if `is_ready`. Both grids start at (0, 0, 0).
    bool is_ready;
    int index, turns;
    CoreGrid model;
    CoreGrid sketch; // Each of its cells is solid if any in a cube of the model's is.
    int sketch_step; // The side of that cube.
} AppStamps;

// Lists the models beside the scene, after those already known. Call again after a reload.
bool app_stamps_attach(AppStamps *stamps, EngineScene *scene, CoreError *error);
void app_stamps_free(AppStamps *stamps);

// Reads the file, even if it is listed already, and gives its place in the list.
bool app_stamps_add(AppStamps *stamps, const char *path, int *index, CoreError *error);
// Each turn is a quarter, clockwise as seen from above.
bool app_stamps_prepare(AppStamps *stamps, int index, int turns, CoreError *error);
const char *app_stamps_name(const AppStamps *stamps, int index); // Without its folder.
#endif
