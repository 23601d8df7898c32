// What creatures cost: to simulate, as their number grows at one density, and to draw.
#include "engine/session/session.h"
#include "tests/bench/bench.h"
#include "tests/support/objects.h"

#include <stdio.h>
#include <time.h>

#define FLOCKS VOXKILN_SOURCE_DIR "/tests/bench/scenes/flocks.gdl"

// Ticks differ, as creatures think and the population is reviewed, so a second of them is timed.
enum { SETTLING_TICKS = 240, TIMED_TICKS = GAME_TICKS_PER_SECOND };

static const BenchView TICKS = {.name = "game-ticks", .scene = FLOCKS};
// These eyes are relative to the player's, and look towards `look_at`.
static const BenchView ANIMALS[] = {
    {"game-animals-above", FLOCKS, .eye = {{0, 14, 0}}, .look_at = {{0, 13, -4}}},
    {"game-animals-level", FLOCKS, .eye = {{0, 2, -8}}, .look_at = {{0, 1.8, -12}}},
};

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    double tick_ms;
} Flock;

static bool open_flock(Flock *flock, const char *level, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = FLOCKS;
    options.level = level;
    options.use = ENGINE_PLAY_UNSAVED;
    *flock = (Flock){.scene = engine_scene_open(&options, error), .tick_ms = INFINITY};
    if (!flock->scene) return core_fail(error, "cannot open the scene %s", FLOCKS);
    flock->session = engine_game_open(flock->scene, &(EngineGameOptions){0}, error);
    return flock->session && engine_game_run(flock->session, SETTLING_TICKS, error);
}

static void close_flock(const Flock *flock) {
    engine_game_close(flock->session);
    engine_scene_close(flock->scene);
}

static int count_sheep(const Flock *flock) {
    const Game *game = engine_game(flock->session);
    int count = 0;
    for (int i = 0; i < game_object_count(game); i++) {
        GameObjectInfo info;
        count += game_object_info(game, game_object_at(game, i), &info) && info.is_awake &&
                 strcmp(info.kind, "Sheep") == 0;
    }
    return count;
}

// All runs on one thread. By the wall clock, interruptions would spare the shorter runs more.
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool time_ticks(Flock *flock, CoreError *error) {
    double start = thread_seconds();
    for (int i = 0; i < TIMED_TICKS; i++)
        if (!engine_game_tick(flock->session, error)) return false;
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
static bool time_frames(BenchStage *stage, const BenchView *view, const Flock *flock,
                        const BenchOptions *options, CoreError *error) {
    double bare_ms = INFINITY, full_ms = INFINITY, wall_ms = INFINITY;
    for (int i = 0; i <= options->repeats; i++) {
        if (!engine_game_tick(flock->session, error)) return false;
        stage->options.scene.instance_count = 0;
        double start = thread_seconds();
        if (!bench_stage_time(stage, BENCH_LIT_FRAME, 1, &wall_ms, error)) return false;
        double middle = thread_seconds();
        if (!engine_game_show(flock->session, 0, &stage->camera, 1, &stage->options, error) ||
            !bench_stage_time(stage, BENCH_LIT_FRAME, 1, &wall_ms, error))
            return false;
        bare_ms = fmin(bare_ms, 1000 * (middle - start));
        full_ms = fmin(full_ms, 1000 * (thread_seconds() - middle));
    }
    printf("| %s | %d | %d | %.1f | %.1f | %.0f%% |\n", view->name, count_sheep(flock),
           stage->options.scene.instance_count, bare_ms, full_ms, 100 * (full_ms / bare_ms - 1));
    return bench_stage_save(stage, view, options, error);
}

// The stage shows the same file's first level, so the land and the palette agree.
static bool bench_animals(const BenchView *view, const BenchOptions *options, CoreError *error) {
    BenchStage stage = {0};
    Flock flock = {0};
    bool is_timed = open_flock(&flock, "InView", error) && bench_stage_open(&stage, view, error) &&
                    bench_stage_reset(&stage, error);
    if (is_timed) {
        CoreCamera player = game_camera(engine_game(flock.session), 0, 1, CORE_DEFAULT_FOV);
        stage.camera.position = core_vec3_add(stage.camera.position, player.position);
        is_timed = time_frames(&stage, view, &flock, options, error);
    }
    bench_stage_close(&stage);
    close_flock(&flock);
    return is_timed;
}

bool bench_game(const BenchOptions *options, CoreError *error) {
    bool wants_ticks = bench_wants(options, &TICKS);
    if (wants_ticks && !bench_ticks(options, error)) return false;
    int count = 0;
    for (const BenchView *view = ANIMALS; view < ANIMALS + CORE_COUNT(ANIMALS); view++) {
        if (!bench_wants(options, view)) continue;
        if (count++ == 0)
            printf("%s| View | Animals | Models | Frame without, ms | Frame with, ms | Added |\n"
                   "|---|--:|--:|--:|--:|--:|\n",
                   wants_ticks ? "\n" : "");
        if (!bench_animals(view, options, error)) return false;
    }
    if (count == 0 && !wants_ticks) printf("No view matches.\n");
    return true;
}
