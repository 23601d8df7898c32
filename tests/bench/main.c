// Runs the benchmarks and prints their tables as Markdown. docs/performance.md has the method.
#include "app/options/command.h"
#include "tests/bench/bench.h"

#include <stdio.h>

enum { DEFAULT_REPEATS = 25, MAX_REPEATS = 10000 };

static const struct {
    const char *name, *title;
    bool (*run)(const BenchOptions *options, CoreError *error);
    bool needs_other_program;
} TABLES[] = {
    {"embree", "Primary rays against Embree", bench_primary, false},
    {"bounces", "Bounce rays against Embree", bench_bounces, false},
    {"cycles", "The path tracer against Cycles", bench_cycles, false},
    {"paths", "The cost of a path", bench_paths, false},
    {"landscape", "An endless landscape", bench_landscape, false},
    {"smooth", "Smooth play", bench_play, false},
    {"chunks", "Meshing a chunk", bench_chunks, false},
    {"renderers", "The three renderers", bench_renderers, false},
    {"lights", "Lights", bench_lights, false},
    {"shapes", "Shaped cells", bench_shapes, false},
    {"minecraft", "Minecraft worlds", bench_minecraft, false},
    {"films", "Films", bench_films, false},
    {"edits", "Edits", bench_edits, false},
    {"worlds", "Saved worlds", bench_world, false},
    {"creatures", "Creatures", bench_game, false},
    {"company", "Many players", bench_company, false},
    {"guests", "Many guests", bench_guests, false},
    {"together", "Playing together", bench_together, false},
    {"collapse", "Collapse", bench_collapse, false},
    {"liquids", "Liquids", bench_liquids, false},
    {"screens", "A full inventory", bench_screens, false},
    {"api", "The library against the inner paths", bench_api, false},
    {"scaling", "Ten times the input", bench_scaling, false},
    {"play", "Real play, before and now", bench_against_play, true},
    {"first", "The first picture, before and now", bench_against_first, true},
};

enum { TABLE_COUNT = CORE_COUNT(TABLES), EVERY_TABLE = -1 };

static bool parse(BenchOptions *options, int *table, int argc, char **argv, AppStatus *status) {
    const char *names[TABLE_COUNT + 1] = {0};
    for (int i = 0; i < TABLE_COUNT; i++) names[i] = TABLES[i].name;
    BenchView *extra = &options->extra;
    AppCommand command = {.name = "benchmark",
                          .about =
                              "Time the raycaster against Embree, and on an endless landscape.",
                          .example = "--only terrain --repeat 50"};
    app_add_option(
        &command, "table", "NAME",
        "Only one: embree, bounces, cycles, paths, landscape, smooth, chunks, "
        "renderers, lights, shapes, minecraft, films, edits, "
        "worlds, creatures, company, guests, together, collapse, liquids, screens, api or "
        "scaling; with --against, play or first.",
        app_choice_value(table, names));
    app_add_option(&command, "against", "PROGRAM",
                   "Time real play and first pictures beside this build of voxkiln. ./run takes a "
                   "commit too, and builds it.",
                   app_text_value(&options->programs[BENCH_BEFORE]));
    app_add_option(&command, "only", "TEXT", "Only the views whose name contains this.",
                   app_text_value(&options->filter));
    app_add_option(&command, "repeat", "N", "Take the best of N frames. Default 25.",
                   app_integer_value(&options->repeats, 1, MAX_REPEATS));
    app_add_option(&command, "shrink", "N",
                   "Divide the sizes of saved worlds and the lengths of play by N.",
                   app_integer_value(&options->shrink, 1, MAX_REPEATS));
    app_add_option(&command, "pictures", "FOLDER", "Save a PNG of each view there.",
                   app_text_value(&options->pictures));
    app_add_option(&command, "scene", "FILE", "Add a view of this bounded scene, named 'extra'.",
                   app_text_value(&extra->scene));
    VxkVec3 eye = {0}, look_at = {0};
    app_add_option(&command, "camera", "X,Y,Z", "The eye of that view. Default: the scene's own.",
                   app_point_value(&eye));
    app_add_option(&command, "look-at", "X,Y,Z", "What it looks at. Default 0,0,0.",
                   app_point_value(&look_at));
    app_add_option(&command, "fov", "DEG", "Its lens. Default 70.", app_fov_value(&extra->fov));
    if (!app_command_parse(&command, argc, argv, status)) return false;
    extra->eye = core_vec3(eye.x, eye.y, eye.z);
    extra->look_at = core_vec3(look_at.x, look_at.y, look_at.z);
    extra->uses_scene_camera = !app_was_given(&command, "camera");
    const char *mistake = NULL;
    bool has_other_program = options->programs[BENCH_BEFORE] != NULL;
    if (*table != EVERY_TABLE && TABLES[*table].needs_other_program != has_other_program) {
        mistake =
            has_other_program ? "that table takes no --against" : "that table needs --against";
    } else if (extra->uses_scene_camera) {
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
    BenchOptions options = {.repeats = DEFAULT_REPEATS,
                            .shrink = 1,
                            .extra.name = "extra",
                            .programs[BENCH_NOW] = VOXKILN_BINARY};
    int chosen = EVERY_TABLE;
    AppStatus status;
    if (!parse(&options, &chosen, argc, argv, &status)) return (int)status;
    if (core_simd_best() == CORE_SIMD_PORTABLE)
        return (int)app_error("the benchmark needs a processor with AVX2");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%dx%d, %s, best of %d frames.\n", BENCH_WIDTH, BENCH_HEIGHT,
           core_simd_name(core_simd_best()), options.repeats);
    bool has_other_program = options.programs[BENCH_BEFORE] != NULL;
    for (int i = 0; i < TABLE_COUNT; i++) {
        if (chosen == EVERY_TABLE ? TABLES[i].needs_other_program != has_other_program
                                  : i != chosen)
            continue;
        CoreError error;
        printf("\n### %s\n\n", TABLES[i].title);
        if (!TABLES[i].run(&options, &error)) return (int)app_error("%s", error.message);
    }
    return APP_DONE;
}
