// What creatures cost: to simulate, as their number grows at one density, and to draw.
#include "app/game_session.h"
#include "core/clock.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <time.h>

#define FLOCKS VOXKILN_SOURCE_DIR "/tests/bench/scenes/flocks.gdl"

// Ticks differ, as creatures think and the population is reviewed, so a second of them is timed.
enum { SETTLING_TICKS = 240, TIMED_TICKS = GAME_TICKS_PER_SECOND, EYE_HEIGHT = 14 };

static const BenchView TICKS = {.name = "game-ticks", .scene = FLOCKS};
static const BenchView ANIMALS = {"game-animals", FLOCKS, .uses_scene_camera = true};

typedef struct {
    AppScene *scene;
    AppGameSession *session;
    double tick_ms;
} Flock;

static bool open_flock(Flock *flock, const char *level, CoreError *error) {
    AppSceneOptions options = app_scene_default_options();
    options.name = FLOCKS;
    options.level = level;
    options.use = APP_PLAY_UNSAVED;
    *flock = (Flock){app_scene_open(&options), .tick_ms = INFINITY};
    if (!flock->scene) return core_fail(error, "cannot open the scene %s", FLOCKS);
    flock->session = app_game_open(flock->scene, &(AppGameOptions){0}, error);
    return flock->session && app_game_run(flock->session, SETTLING_TICKS, error);
}

static void close_flock(const Flock *flock) {
    app_game_close(flock->session);
    app_scene_close(flock->scene);
}

static int count_sheep(const Flock *flock) {
    const Game *game = app_game(flock->session);
    int count = 0;
    for (int i = 0; i < game_object_count(game); i++) {
        GameObjectInfo info;
        count += game_object_info(game, game_object_at(game, i), &info) && info.is_awake &&
                 strcmp(info.kind, "Sheep") == 0;
    }
    return count;
}

// A tick runs on one thread. By the wall clock, interruptions would spare the shorter runs more.
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool time_ticks(Flock *flock, CoreError *error) {
    double start = thread_seconds();
    for (int i = 0; i < TIMED_TICKS; i++)
        if (!app_game_tick(flock->session, error)) return false;
    flock->tick_ms = fmin(flock->tick_ms, 1000 * (thread_seconds() - start) / TIMED_TICKS);
    return true;
}

static bool bench_ticks(const BenchOptions *options, CoreError *error) {
    Flock flocks[2] = {0};
    bool is_timed =
        open_flock(&flocks[0], "Thousand", error) && open_flock(&flocks[1], "TenThousand", error);
    for (int i = 0; is_timed && i < options->repeats; i++)
        is_timed = time_ticks(&flocks[0], error) && time_ticks(&flocks[1], error);
    if (is_timed)
        printf("| Sheep awake | Tick, ms | Each, ns | Of 1/60 s | Against the first row |\n"
               "|--:|--:|--:|--:|--:|\n");
    for (const Flock *flock = flocks; is_timed && flock < flocks + 2; flock++)
        printf("| %d | %.3f | %.0f | %.1f%% | %.2f |\n", count_sheep(flock), flock->tick_ms,
               1e6 * flock->tick_ms / count_sheep(flock),
               flock->tick_ms * GAME_TICKS_PER_SECOND / 10, flock->tick_ms / flocks[0].tick_ms);
    close_flock(&flocks[0]);
    close_flock(&flocks[1]);
    return is_timed;
}

// The animals move between frames, as they do in play. Listing them is timed too.
static bool time_frames(BenchStage *stage, const Flock *flock, const BenchOptions *options,
                        CoreError *error) {
    double bare_ms = INFINITY, full_ms = INFINITY;
    for (int i = 0; i <= options->repeats; i++) {
        stage->options.instance_count = 0;
        if (!bench_stage_time(stage, BENCH_LIT_FRAME, 1, &bare_ms, error) ||
            !app_game_tick(flock->session, error))
            return false;
        double start = core_clock_seconds(), ignored = INFINITY;
        if (!app_game_show(flock->session, 1, true, &stage->options, error) ||
            !bench_stage_time(stage, BENCH_LIT_FRAME, 1, &ignored, error))
            return false;
        full_ms = fmin(full_ms, 1000 * (core_clock_seconds() - start));
    }
    printf("| Animals | Models | Frame without, ms | Frame with, ms | Added |\n"
           "|--:|--:|--:|--:|--:|\n| %d | %d | %.1f | %.1f | %.0f%% |\n",
           count_sheep(flock), stage->options.instance_count, bare_ms, full_ms,
           100 * (full_ms / bare_ms - 1));
    return bench_stage_save(stage, &ANIMALS, options, error);
}

// The stage shows the same file's first level, so the land and the palette agree.
static bool bench_animals(const BenchOptions *options, CoreError *error) {
    BenchStage stage = {0};
    Flock flock = {0};
    bool is_timed = open_flock(&flock, "InView", error) &&
                    bench_stage_open(&stage, &ANIMALS, error) && bench_stage_reset(&stage, error);
    if (is_timed) {
        CoreVec3 eye = game_camera(app_game(flock.session), 1, CORE_DEFAULT_FOV).position;
        eye.y += EYE_HEIGHT;
        stage.camera = core_camera_towards(eye, core_vec3(0, -0.25, -1), CORE_DEFAULT_FOV);
        is_timed = time_frames(&stage, &flock, options, error);
    }
    bench_stage_close(&stage);
    close_flock(&flock);
    return is_timed;
}

bool bench_game(const BenchOptions *options, CoreError *error) {
    bool wants_ticks = bench_wants(options, &TICKS), wants_animals = bench_wants(options, &ANIMALS);
    if (!wants_ticks && !wants_animals) printf("No view matches.\n");
    if (wants_ticks && !bench_ticks(options, error)) return false;
    if (wants_ticks && wants_animals) putchar('\n');
    return !wants_animals || bench_animals(options, error);
}
