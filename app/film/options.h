// The options of `render` that make a film.
#ifndef APP_FILM_OPTIONS_H
#define APP_FILM_OPTIONS_H
#include "app/film/path.h"
#include "app/options/shot.h"

// ffmpeg's arguments for a film that names its colours, from a stream of any size.
#define APP_FFMPEG_EXAMPLE                                                                         \
    "ffmpeg -i - -vf \\\n"                                                                         \
    "    \"colormatrix=bt601:bt709:enable='lt(w,1280)*lte(h,576)',\\\n"                            \
    "    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1\""

typedef struct {
    int32_t frames, seconds;
} AppFrameRate;

typedef struct {
    int32_t first, last; // Both included.
} AppFrames;

typedef struct {
    AppFrames frames;
    bool plays_animation; // In place of those, all of the model's.
    const char *path;
    bool has_turntable;
    int turn_frames, day_frames; // The latter is 0 if no day passes.
    AppFrameRate rate;
    double ticks_per_frame; // NAN for real time.
    bool is_one_file;       // By -o as it was typed, before a scene's name is filled in.
} AppFilmOptions;

AppValue app_frames_value(AppFrames *frames);
AppValue app_ticks_per_frame_value(double *ticks);

void app_add_film(AppCommand *command, AppFilmOptions *options); // Sets the defaults too.
bool app_wants_film(const AppCommand *command);
bool app_is_one_file_film(const char *output); // Y4M, MP4, or a GIF whose name has no number.

// For a still too. Prints what is wrong.
AppStatus app_check_film(const AppCommand *command, const AppRenderOptions *render,
                         const AppFilmOptions *film);

// Those of --frames, where `all` is up to `last_of_model`; or else all of the path, one turn or one
// day, whichever ends last.
AppFrames app_film_frames(const AppCommand *command, const AppFilmOptions *options,
                          const AppPath *path, int32_t last_of_model);
// How many ticks the game has had since frame 0. Between two ticks, it has a fraction.
double app_film_ticks(const AppFilmOptions *options, int32_t frame);
#endif
