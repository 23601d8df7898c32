// The part of `bench` that times real play: the game's ticks, and a whole picture after them.
#ifndef APP_CLI_BENCH_PLAY_H
#define APP_CLI_BENCH_PLAY_H
#include "app/film/stage.h"
#include "app/window/spread.h"
#include "engine/api/world.h"

#include <jansson.h>

typedef struct {
    int frames;
    AppSpread ms;
    double game_ms;         // The mean part of a frame that goes on ticks and on listing objects.
    double objects, lights; // Likewise means.
    RenderStats work;       // The sum.
} AppPlayTimes;

// Times the frames after the one that the stage is at, up to the last of its film.
bool app_time_play(AppStage *stage, AppPlayTimes *times, CoreError *error);
void app_print_play(const AppPlayTimes *times);
json_t *app_play_as_json(const AppPlayTimes *times, json_t *work); // Takes that reference.

#endif
