// Runs the benchmarks and prints their tables as Markdown. docs/performance.md has the method.
#include "app/commands/command.h"
#include "tests/bench/bench.h"

#include <stdio.h>

enum { DEFAULT_REPEATS = 25, MAX_REPEATS = 10000 };

static bool parse(BenchOptions *options, int argc, char **argv, AppStatus *status) {
    BenchView *extra = &options->extra;
    AppCommand command = {.name = "benchmark",
                          .about =
                              "Time the raycaster against Embree, and on an endless landscape.",
                          .example = "--only terrain --repeat 50"};
    app_add_option(&command, "only", "TEXT", "Only the views whose name contains this.",
                   app_text_value(&options->filter));
    app_add_option(&command, "repeat", "N", "Take the best of N frames. Default 25.",
                   app_integer_value(&options->repeats, 1, MAX_REPEATS));
    app_add_option(&command, "shrink", "N", "Divide the sizes of the saved worlds by N.",
                   app_integer_value(&options->shrink, 1, MAX_REPEATS));
    app_add_option(&command, "pictures", "FOLDER", "Save a PNG of each view there.",
                   app_text_value(&options->pictures));
    app_add_option(&command, "scene", "FILE", "Add a view of this bounded scene, named 'extra'.",
                   app_text_value(&extra->scene));
    app_add_option(&command, "camera", "X,Y,Z", "The eye of that view. Default: the scene's own.",
                   app_point_value(&extra->eye));
    app_add_option(&command, "look-at", "X,Y,Z", "What it looks at. Default 0,0,0.",
                   app_point_value(&extra->look_at));
    if (!app_command_parse(&command, argc, argv, status)) return false;
    extra->uses_scene_camera = !app_was_given(&command, "camera");
    const char *mistake = NULL;
    if (extra->uses_scene_camera) {
        if (app_was_given(&command, "look-at")) mistake = "--look-at needs --camera";
    } else if (!extra->scene) {
        mistake = "--camera needs --scene";
    } else if (core_vec3_length(core_vec3_subtract(extra->look_at, extra->eye)) == 0) {
        mistake = "--camera and --look-at are the same point";
    }
    if (mistake) *status = app_usage_error(&command, "%s", mistake);
    return !mistake;
}

int main(int argc, char **argv) {
    static const struct {
        const char *title;
        bool (*run)(const BenchOptions *options, CoreError *error);
    } benchmarks[] = {
        {"Primary rays against Embree", bench_primary},
        {"An endless landscape", bench_landscape},
        {"Smooth play", bench_play},
        {"Meshing a chunk", bench_chunks},
        {"The three renderers", bench_renderers},
        {"Lights", bench_lights},
        {"Films", bench_films},
        {"Edits", bench_edits},
        {"Saved worlds", bench_world},
        {"Creatures", bench_game},
        {"Collapse", bench_collapse},
        {"Ten times the input", bench_scaling},
    };
    BenchOptions options = {.repeats = DEFAULT_REPEATS, .shrink = 1, .extra.name = "extra"};
    AppStatus status;
    if (!parse(&options, argc, argv, &status)) return (int)status;
    if (core_simd_best() != CORE_SIMD_AVX2)
        return (int)app_error("the benchmark needs a processor with AVX2");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%dx%d, best of %d frames.\n", BENCH_WIDTH, BENCH_HEIGHT, options.repeats);
    for (size_t i = 0; i < CORE_COUNT(benchmarks); i++) {
        CoreError error;
        printf("\n### %s\n\n", benchmarks[i].title);
        if (!benchmarks[i].run(&options, &error)) return (int)app_error("%s", error.message);
    }
    return APP_DONE;
}
