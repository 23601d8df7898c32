// A camera's path: keys from a text file, joined smoothly.
#ifndef APP_FILM_PATH_H
#define APP_FILM_PATH_H
#include "core/base/error.h"
#include "core/math/maths.h"

enum { APP_MAX_FRAME = 999999999 }; // It fits 32 bits.

typedef struct {
    int32_t frame;
    CoreVec3 camera, look_at; // Never the same point.
} AppPathKey;

typedef struct {
    AppPathKey *keys; // In order of frame. At least one, once it is read.
    size_t count;
    int capacity;
} AppPath;

// One key a line, `FRAME X,Y,Z X,Y,Z`. The path starts as {0}; free it even after a failure.
bool app_path_read(AppPath *path, const char *file_name, CoreError *error);
void app_path_free(AppPath *path);

// Exactly on the keys, with no jump in velocity, and never outside the box of the two keys on
// either side. Before the first key and after the last, the camera rests.
AppPathKey app_path_at(const AppPath *path, int32_t frame);
#endif
