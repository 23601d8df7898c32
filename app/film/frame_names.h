// Checks, before a film is drawn, that none of its frames would replace a file that is in use.
#ifndef APP_FILM_FRAME_NAMES_H
#define APP_FILM_FRAME_NAMES_H
#include "app/film/options.h"
#include "app/film/pattern.h"

typedef struct {
    VxkWorld *world;
    const AppPattern *pattern;
    AppFrames frames;
    bool has_stamp_files; // One beside each, for a format that has no room for a stamp.
    AppGuard *guard;      // May be NULL.
} AppFrameNames;

bool app_check_frame_name(const AppFrameNames *names, int32_t frame, CoreError *error);
// Looks only at the names that are taken, since a range may hold a billion.
bool app_check_frame_names(const AppFrameNames *names, CoreError *error);
#endif
