// What each frame of a film shows. A frame follows from its number and the options alone, so any
// range of frames can be drawn anywhere.
#ifndef APP_FILM_STAGE_H
#define APP_FILM_STAGE_H
#include "app/film/options.h"

typedef struct {
    // The caller sets these, opens and closes the shot, and leaves the rest zero.
    AppShot shot;
    const AppFilmOptions *film;
    const AppPath *path; // With no keys if there is no --path.

    VxkView first;     // Of frame 0,
    const char *level; // in this level.
    bool has_warned_of_end;
    int32_t frame;
} AppStage;

AppStatus app_stage_open(AppStage *stage); // Prints what is wrong.
// Gives the shot the view of a frame, which may not be before the last one. `stamp` may be NULL,
// and receives a hash of all that decides the frame's pixels.
bool app_stage_seek(AppStage *stage, int32_t frame, uint64_t *stamp, VxkError *error);
#endif
