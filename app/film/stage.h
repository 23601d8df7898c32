// What each frame of a film shows. A frame follows from its number and the options alone, so any
// range of frames can be drawn anywhere.
#ifndef APP_FILM_STAGE_H
#define APP_FILM_STAGE_H
#include "app/film/options.h"

typedef struct {
    // The caller sets these, and leaves the rest zero. All outlive the stage.
    const AppCommand *command;
    const AppRenderOptions *render;
    const AppFilmOptions *film;
    const AppPath *path; // With no keys if there is no --path.
    EngineScene *scene;
    AppView first; // As app_view_open gave it; then the view of frame 0 in the current level.
    // Both optional, as in RenderOptions. The second is also asked between ticks.
    void (*report_progress)(void *context, double fraction);
    bool (*should_stop)(void *context);
    void *context;

    EngineGameSession *session; // NULL without --ticks.
    bool has_left_level, has_warned_of_end, is_players_view;
    CoreVec3 pivot;
    uint64_t options_hash;
    int32_t frame;
    double blend;              // Between the game's last two ticks.
    uint64_t pose, drawn_pose; // Of an animated model: in this frame, and in the canvas.
    AppView view;
    AppCanvas canvas;
    RenderStats stats; // Of the picture in it.
} AppStage;

// Prints what is wrong. Close the stage even after a failure, and do not move it.
AppStatus app_stage_open(AppStage *stage);
void app_stage_close(AppStage *stage);

// Goes to a frame, which may not be before the last one. `stamp` may be NULL, and receives a hash
// of all that decides the frame's pixels.
bool app_stage_seek(AppStage *stage, int32_t frame, uint64_t *stamp, CoreError *error);
bool app_stage_draw(AppStage *stage, CoreError *error); // That frame, into the canvas's image.
#endif
