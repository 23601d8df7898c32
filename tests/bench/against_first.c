// The first picture of a scene, beside another build of the program. They take turns.
#include "core/image/png_decoder.h"
#include "core/os/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/child.h"

#include <jansson.h>

typedef struct {
    BenchView view;
    const char *renderer;
} Picture;

static const Picture PICTURES[] = {
    {{"first-sheeponia", .scene = "sheeponia"}, "raycast"},
    {{"first-forge", .scene = "forge"}, "raycast"},
    {{"first-nightfall", .scene = "nightfall"}, "raycast"},
    {{"first-highlands", .scene = BENCH_HIGHLANDS}, "raycast"},
    {{"first-hybrid", .scene = "sheeponia"}, "hybrid"},
    {{"first-triangle", .scene = "sheeponia"}, "triangle"},
};

enum { MOST_OUTPUT = 8 * BENCH_WIDTH * BENCH_HEIGHT }; // Twice a PNG that did not compress.

typedef struct {
    double command_ms, frame_ms;
    CoreImage image;
} Side;

// Allocates the output, even on failure.
static bool run(const char *const *words, CoreBytes *output, CoreError *error) {
    BenchChild child;
    output->bytes = malloc(MOST_OUTPUT);
    if (!output->bytes) return core_fail_out_of_memory(error);
    if (!bench_child_start(&child, words, error)) return false;
    output->size = bench_child_read(&child, output->bytes, MOST_OUTPUT);
    return bench_child_finish(&child, error);
}

static bool time_command(const char *program, const Picture *picture, Side *side,
                         CoreError *error) {
    const char *words[] = {program,           "render", picture->view.scene, "--renderer",
                           picture->renderer, "-o",     "/dev/stdout",       NULL};
    CoreBytes png = {0};
    double start = core_clock_seconds();
    bool is_timed = run(words, &png, error);
    side->command_ms = fmin(side->command_ms, 1000 * (core_clock_seconds() - start));
    core_image_free(&side->image);
    is_timed = is_timed && core_png_decode(&side->image, &png, program, BENCH_WIDTH, error);
    free(png.bytes);
    return is_timed;
}

static bool time_frame(const char *program, const Picture *picture, Side *side, CoreError *error) {
    const char *words[] = {program, "bench", picture->view.scene, "--repeat", "1", "--json", NULL};
    CoreBytes text = {0};
    bool has_run = run(words, &text, error);
    json_t *report = has_run ? json_loadb((const char *)text.bytes, text.size, 0, NULL) : NULL;
    double ms = json_number_value(json_object_get(report, "first_frame_ms"));
    side->frame_ms = fmin(side->frame_ms, ms);
    json_decref(report);
    free(text.bytes);
    return has_run && (ms > 0 || core_fail(error, "%s gave no first_frame_ms", program));
}

static double percent_same(const CoreImage *a, const CoreImage *b) {
    if (a->width != b->width || a->height != b->height) return 0;
    size_t same = 0, count = (size_t)a->width * (size_t)a->height;
    for (size_t i = 0; i < count; i++) same += memcmp(a->rgba + 4 * i, b->rgba + 4 * i, 4) == 0;
    return 100 * (double)same / (double)count;
}

static void print_row(const Picture *picture, const Side *before, const Side *now) {
    printf("| %s | %s | %.0f | %.0f | %.2f |", picture->view.name, picture->renderer,
           before->command_ms, now->command_ms, before->command_ms / now->command_ms);
    if (isfinite(now->frame_ms))
        printf(" %.0f | %.0f | %.2f |", before->frame_ms, now->frame_ms,
               before->frame_ms / now->frame_ms);
    else
        printf(" | | |");
    printf(" %.3f%% |\n", floor(1000 * percent_same(&before->image, &now->image)) / 1000);
}

// Triangles take seconds, so they are drawn once, and all but nothing of that is the frame.
static bool measure(const Picture *picture, const BenchOptions *options, CoreError *error) {
    Side sides[BENCH_SIDES] = {{INFINITY, INFINITY, {0}}, {INFINITY, INFINITY, {0}}};
    bool casts_rays = strcmp(picture->renderer, "raycast") == 0, is_timed = true;
    int rounds = casts_rays ? 2 * bench_few_repeats(options) : 1;
    for (int turn = 0; is_timed && turn < BENCH_SIDES * rounds; turn++) {
        const char *program = options->programs[turn % BENCH_SIDES];
        Side *side = &sides[turn % BENCH_SIDES];
        is_timed = time_command(program, picture, side, error) &&
                   (!casts_rays || time_frame(program, picture, side, error));
    }
    if (is_timed) print_row(picture, &sides[BENCH_BEFORE], &sides[BENCH_NOW]);
    for (int i = 0; i < BENCH_SIDES; i++) core_image_free(&sides[i].image);
    return is_timed;
}

bool bench_against_first(const BenchOptions *options, CoreError *error) {
    const Picture extra = {options->extra, "raycast"};
    int rows = 0;
    for (size_t i = 0; i <= CORE_COUNT(PICTURES); i++) {
        const Picture *picture = i < CORE_COUNT(PICTURES) ? &PICTURES[i] : &extra;
        if (!bench_wants(options, &picture->view)) continue;
        if (rows++ == 0)
            printf("On every core, in ms: all of `render`, and its frame alone.\n\n"
                   "| View | Renderer | Command before | Now | Gain | Frame before | Now | Gain | "
                   "Same pixels |\n|---|---|--:|--:|--:|--:|--:|--:|--:|\n");
        if (!measure(picture, options, error)) return false;
    }
    if (rows == 0) printf("No view matches.\n");
    return true;
}
