// Real play, beside another build of the program. Both film the same walk on to a pipe. A program
// waits while its frame is unread, so they can take turns of a second or two on the same machine.
#include "app/window/spread.h"
#include "core/os/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/child.h"

#include <stdlib.h>
#include <time.h>

#define SIZE "1920x1080"
#define WALK_OF(game) VOXKILN_SOURCE_DIR "/tests/bench/walks/" game "_held_out.txt"
#define FIRST_TICK "600"

enum { FRAMES = 240, FRAMES_A_TURN = 30 };
enum { FRAME_BYTES = sizeof "FRAME\n" - 1 + 1920 * 1080 * 3 / 2 };

static const struct {
    BenchView view;
    const char *input;
} WALKS[] = {
    {{"play-sheeponia", .scene = "sheeponia"}, WALK_OF("sheeponia")},
    {{"play-forge", .scene = "forge"}, WALK_OF("forge")},
    {{"play-nightfall", .scene = "nightfall"}, WALK_OF("nightfall")},
    {{"play-homestead", .scene = "homestead"}, WALK_OF("homestead")},
};

// Its film is always at a frame of which one byte has been read.
typedef struct {
    BenchChild child;
    double ms[FRAMES]; // The best of each frame after the first, over the runs.
    uint8_t last_frame[FRAME_BYTES];
} Side;

typedef struct {
    Side sides[BENCH_SIDES];
    int frames;
    size_t compared_bytes, same_bytes; // Of the last frame of each turn.
} Race;

static bool read_bytes(Side *side, uint8_t *bytes, size_t count, CoreError *error) {
    return bench_child_read(&side->child, bytes, count) == count ||
           core_fail(error, "the film from %s ended early", side->child.program);
}

static bool start_film(Race *race, Side *side, const char *program, const char *game,
                       const char *input, CoreError *error) {
    char frames[32];
    (void)snprintf(frames, sizeof frames, "0:%d", race->frames);
    const char *words[] = {program,    "render",  game,  "--size", SIZE, "--ticks",
                           FIRST_TICK, "--input", input, "--fps",  "60", "--frames",
                           frames,     "-o",      "-",   NULL};
    if (!bench_child_start(&side->child, words, error)) return false;
    uint8_t byte;
    do
        if (!read_bytes(side, &byte, 1, error)) return false;
    while (byte != '\n');
    return read_bytes(side, &byte, 1, error);
}

// From the last byte of one frame to the first of the next, which leaves out the pipe.
static bool time_frame(Race *race, Side *side, int frame, CoreError *error) {
    if (!read_bytes(side, side->last_frame + 1, FRAME_BYTES - 1, error)) return false;
    double start = core_clock_seconds();
    if (frame == race->frames) return true;
    if (!read_bytes(side, side->last_frame, 1, error)) return false;
    side->ms[frame] = fmin(side->ms[frame], 1000 * (core_clock_seconds() - start));
    return true;
}

static bool take_turn(Race *race, Side *side, int first, CoreError *error) {
    // The other's idle threads spin for a while before they sleep.
    (void)nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    for (int frame = first; frame < first + FRAMES_A_TURN && frame <= race->frames; frame++)
        if (!time_frame(race, side, frame, error)) return false;
    return true;
}

static void compare_last_frames(Race *race) {
    const Side *before = &race->sides[BENCH_BEFORE], *now = &race->sides[BENCH_NOW];
    for (size_t i = 0; i < FRAME_BYTES; i++)
        race->same_bytes += before->last_frame[i] == now->last_frame[i];
    race->compared_bytes += FRAME_BYTES;
}

static bool run(Race *race, const BenchOptions *options, const char *game, const char *input,
                CoreError *error) {
    bool is_timed = true;
    for (int i = 0; is_timed && i < BENCH_SIDES; i++)
        is_timed = start_film(race, &race->sides[i], options->programs[i], game, input, error);
    for (int first = 0; first <= race->frames; first += FRAMES_A_TURN) {
        for (int i = 0; is_timed && i < BENCH_SIDES; i++)
            is_timed = take_turn(race, &race->sides[i], first, error);
        compare_last_frames(race);
    }
    CoreError second;
    for (int i = 0; i < BENCH_SIDES; i++)
        is_timed &= bench_child_finish(&race->sides[i].child, is_timed ? error : &second);
    return is_timed;
}

static void print_row(Race *race, const char *name) {
    Side *before = &race->sides[BENCH_BEFORE], *now = &race->sides[BENCH_NOW];
    AppSpread a = app_spread_of(before->ms, race->frames), b = app_spread_of(now->ms, race->frames);
    double same = (double)race->same_bytes / (double)race->compared_bytes;
    printf("| %s | %.1f, %.1f, %.1f | %.1f, %.1f, %.1f | %.2f, %.2f, %.2f | %.3f%% |\n", name,
           a.median, a.p90, a.worst, b.median, b.p90, b.worst, a.median / b.median, a.p90 / b.p90,
           a.worst / b.worst, floor(1e5 * same) / 1e3);
}

// An earlier program may lack a game.
static bool ships(const char *program, const char *game) {
    BenchChild child;
    char list[4096] = "";
    if (!bench_child_start(&child, (const char *[]){program, "--scenes", NULL}, &(CoreError){0}))
        return false;
    (void)bench_child_read(&child, list, sizeof list - 1);
    return bench_child_finish(&child, &(CoreError){0}) && strstr(list, game);
}

bool bench_against_play(const BenchOptions *options, CoreError *error) {
    Race *race = calloc(1, sizeof *race);
    if (!race) return core_fail_out_of_memory(error);
    race->frames = core_max(FRAMES / options->shrink, 1);
    bool is_timed = true;
    int rows = 0;
    for (size_t i = 0; is_timed && i < CORE_COUNT(WALKS); i++) {
        if (!bench_wants(options, &WALKS[i].view)) continue;
        if (rows++ == 0)
            printf("At " SIZE " on every core: the median, 90th percentile and worst frame.\n\n"
                   "| Walk | Before, ms | Now, ms | Gain | Same bytes |\n|---|--:|--:|--:|--:|\n");
        if (!ships(options->programs[BENCH_BEFORE], WALKS[i].view.scene)) {
            printf("| %s | It has no such game | | | |\n", WALKS[i].view.name);
            continue;
        }
        race->compared_bytes = race->same_bytes = 0;
        for (int frame = 0; frame < BENCH_SIDES * FRAMES; frame++)
            race->sides[frame / FRAMES].ms[frame % FRAMES] = INFINITY;
        for (int round = 0; is_timed && round < bench_fewest_repeats(options); round++)
            is_timed = run(race, options, WALKS[i].view.scene, WALKS[i].input, error);
        if (is_timed) print_row(race, WALKS[i].view.name);
    }
    if (rows == 0) printf("No view matches.\n");
    free(race);
    return is_timed;
}
