// Smooth play: how steady frames are in flight, and what reuse saves on foot. As in the window, a
// frame is a tick of the game and a picture, on all threads.
#include "app/window/painter.h"
#include "app/window/spread.h"
#include "core/os/clock.h"
#include "engine/session/session.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_FRAMES = 40, FRAMES = 600, WALK_FRAMES = 240 };

static const BenchView FLIGHT = {.name = "play-flight", .scene = BENCH_FLIGHT};
static const BenchView WALK = {.name = "play-walk", .scene = "sheeponia"};

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    AppPainter painters[2]; // Without reuse, and with it.
    double ms[2][FRAMES]; // The best of each frame over the runs, which sheds the machine's noise.
    int width, height, frames, provisional_frames;
} Play;

static bool open_play(Play *play, const BenchView *view, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = view->scene;
    options.use = ENGINE_PLAY_UNSAVED;
    play->scene = engine_scene_open(&options, &(CoreError){0});
    if (!play->scene) return core_fail(error, "cannot open the scene %s", view->scene);
    for (int i = 0; i < 2; i++)
        play->painters[i] = (AppPainter){.scene = play->scene, .reuses = i, .is_hurried = i};
    play->session = engine_game_open(play->scene, &(EngineGameOptions){0}, error);
    return play->session != NULL;
}

static void close_play(Play *play) {
    for (int i = 0; i < 2; i++) app_painter_free(&play->painters[i]);
    engine_game_close(play->session);
    engine_scene_close(play->scene);
    play->session = NULL;
}

static bool time_frame(Play *play, int frame, CoreError *error) {
    double start = core_clock_seconds();
    RenderOptions options = engine_scene_render_options(play->scene);
    options.view.width = play->width;
    options.view.height = play->height;
    if (!engine_game_tick(play->session, error)) return false;
    CoreCamera camera = game_camera(engine_game(play->session), 0, 1, CORE_DEFAULT_FOV);
    if (!engine_game_show(play->session, 0, &camera, 1, &options, error)) return false;
    double tick = core_clock_seconds() - start;
    for (int i = 0; i < 2; i++) {
        start = core_clock_seconds();
        if (!app_painter_draw(&play->painters[i], &camera, &options, true, error)) return false;
        double ms = 1000 * (tick + core_clock_seconds() - start);
        if (frame >= 0) play->ms[i][frame] = fmin(play->ms[i][frame], ms);
    }
    play->provisional_frames += frame >= 0 && play->painters[1].stats.provisional_tiles > 0;
    return true;
}

static void print_rows(Play *play, const BenchView *view) {
    double whole = app_spread_of(play->ms[0], play->frames).median;
    for (int i = 0; i < 2; i++) {
        AppSpread ms = app_spread_of(play->ms[i], play->frames);
        printf("| %s | %dx%d | %s | %.1f | %.1f | %.2f | %.2f | %d%% |\n", view->name, play->width,
               play->height, i ? "on" : "off", ms.median, ms.p99, ms.p99 / ms.median,
               ms.median / whole, i * 100 * play->provisional_frames / play->frames);
    }
}

static bool walk_and_turn(const Play *play, CoreError *error) {
    GameInputEvent events[2] = {{.kind = GAME_INPUT_AXIS, .text = "Vertical", .value = 1},
                                {.kind = GAME_INPUT_AXIS, .text = "Mouse X", .value = 0.2}};
    return engine_game_send(play->session, &events[0], error) &&
           engine_game_send(play->session, &events[1], error);
}

static bool run(Play *play, const BenchView *view, const BenchOptions *options, CoreError *error) {
    play->provisional_frames = 0;
    bool is_timed = open_play(play, view, error) && (view != &WALK || walk_and_turn(play, error));
    for (int frame = -WARM_FRAMES; is_timed && frame < play->frames; frame++)
        is_timed = time_frame(play, frame, error);
    is_timed = is_timed && bench_stage_save(&(BenchStage){.color = play->painters[1].picture}, view,
                                            options, error);
    close_play(play);
    return is_timed;
}

static bool measure(const BenchView *view, const BenchOptions *options, CoreError *error) {
    Play play = view == &WALK
                    ? (Play){.width = 1920, .height = 1080, .frames = WALK_FRAMES}
                    : (Play){.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .frames = FRAMES};
    play.frames = core_max(play.frames / options->shrink, 1);
    for (int frame = 0; frame < play.frames; frame++)
        play.ms[0][frame] = play.ms[1][frame] = INFINITY;
    for (int i = 0; i < bench_few_repeats(options); i++)
        if (!run(&play, view, options, error)) return false;
    print_rows(&play, view);
    return true;
}

bool bench_play(const BenchOptions *options, CoreError *error) {
    bool flies = bench_wants(options, &FLIGHT), walks = bench_wants(options, &WALK);
    printf(flies || walks
               ? "| View | Size | Reuse | Median, ms | 99th percentile, ms | Ratio | Median, of "
                 "a whole frame | Frames with coarser tiles |\n|---|---|---|--:|--:|--:|--:|--:|\n"
               : "No view matches.\n");
    return (!flies || measure(&FLIGHT, options, error)) &&
           (!walks || measure(&WALK, options, error));
}
