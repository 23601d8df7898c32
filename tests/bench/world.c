// What a saved world costs: scripts, opening, reloading, and a long flight within a budget.
#include "engine/scene/world.h"
#include "app/cli/commands.h"
#include "core/os/clock.h"
#include "tests/bench/bench.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SCATTER_SIDE = 1 << 16,
    FLIGHT_CELLS = 1000000,
    FLIGHT_STEP = 1000,
    FLIGHT_HEIGHT = 500,
    FLIGHT_MEGABYTES = 64,
};

static const BenchView GROUND = {"world", BENCH_HIGHLANDS, .eye = {{940.5, 318.5, 830.5}},
                                 .look_at = {{1300, 200, 0}}};

typedef struct {
    char folder[PATH_MAX], world[PATH_MAX + 16], script[PATH_MAX + 16];
} Scratch;

static double milliseconds_since(double start) { return 1000 * (core_clock_seconds() - start); }

static bool write_script(const char *path, int cells, CoreError *error) {
    FILE *script = fopen(path, "w");
    for (int i = 0; script && i < cells; i++) {
        uint64_t bits = core_mix64((uint64_t)i + 1);
        (void)fprintf(script, "set %d %d %d %s\n", (int)(bits % SCATTER_SIDE) - SCATTER_SIDE / 2,
                      (int)(bits >> 16 & 1023),
                      (int)((bits >> 32) % SCATTER_SIDE) - SCATTER_SIDE / 2,
                      bits >> 63 ? "Rock" : "air");
    }
    return (script && fclose(script) == 0) || core_fail(error, "%s: cannot write", path);
}

// The command itself, with the script as its input and its "saved" kept out of our table.
static bool run_edit(Scratch *scratch, double *ms, CoreError *error) {
    int input = open(scratch->script, O_RDONLY), sink = open("/dev/null", O_WRONLY);
    int table = dup(STDOUT_FILENO);
    double start = core_clock_seconds();
    bool is_done = input >= 0 && sink >= 0 && table >= 0 && dup2(input, STDIN_FILENO) >= 0 &&
                   dup2(sink, STDOUT_FILENO) >= 0 &&
                   app_command_edit(4, (char *[]){"edit", (BENCH_HIGHLANDS), "--world",
                                                  scratch->world, NULL}) == APP_DONE;
    *ms = milliseconds_since(start);
    (void)dup2(table, STDOUT_FILENO);
    const int files[] = {input, sink, table};
    for (size_t i = 0; i < CORE_COUNT(files); i++) (void)close(files[i]);
    return is_done || core_fail(error, "edit failed");
}

// Gives the stage another scene, or fails for NULL. The old one must outlive its tree.
static bool change_scene(BenchStage *stage, EngineScene *scene, CoreError *error) {
    if (!scene) return core_fail(error, "the scene does not open");
    EngineScene *old = stage->scene;
    stage->scene = scene;
    bool is_reset = bench_stage_reset(stage, error);
    engine_scene_close(old);
    return is_reset;
}

static EngineScene *open_world(const Scratch *scratch, EngineSceneUse use, size_t megabytes) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = BENCH_HIGHLANDS;
    options.world = scratch->world;
    options.use = use;
    if (megabytes) options.memory = megabytes << 20;
    return engine_scene_open(&options, &(CoreError){0});
}

static bool time_opening(const Scratch *scratch, int repeats, double *open_ms, double *frame_ms,
                         CoreError *error) {
    for (int i = 0; i < repeats; i++) {
        double start = core_clock_seconds();
        EngineScene *scene = open_world(scratch, ENGINE_READ, 0);
        *open_ms = fmin(*open_ms, milliseconds_since(start));
        if (!scene) return core_fail(error, "the world does not open");
        engine_scene_close(scene);
    }
    BenchStage stage = {0};
    bool is_timed = bench_stage_open(&stage, &GROUND, error) &&
                    change_scene(&stage, open_world(scratch, ENGINE_READ, 0), error) &&
                    bench_stage_time(&stage, BENCH_LIT_FRAME, 1, frame_ms, error);
    bench_stage_close(&stage);
    return is_timed;
}

static bool bench_scripts(Scratch *scratch, const BenchOptions *options, CoreError *error) {
    static const int counts[] = {0, 1000000, 10000000};
    printf("| Scattered cells | edit, ms | Ratio to the row above | File, MB | Open, ms | First "
           "frame, ms |\n|--:|--:|--:|--:|--:|--:|\n");
    double previous_ms = 0;
    for (size_t row = 0; row < CORE_COUNT(counts); row++) {
        int cells = counts[row] / options->shrink;
        double edit_ms, open_ms = INFINITY, frame_ms = INFINITY;
        struct stat file = {0};
        (void)remove(scratch->world);
        if (!write_script(scratch->script, cells, error) || !run_edit(scratch, &edit_ms, error) ||
            !time_opening(scratch, options->repeats, &open_ms, &frame_ms, error))
            return false;
        (void)stat(scratch->world, &file);
        printf("| %d | %.0f | ", cells, edit_ms);
        if (row > 1) printf("%.1f ", edit_ms / previous_ms);
        printf("| %.1f | %.2f | %.0f |\n", bench_megabytes((size_t)file.st_size), open_ms,
               frame_ms);
        previous_ms = edit_ms;
    }
    putchar('\n');
    return true;
}

static bool place_ball(EngineScene *scene, CoreVec3 eye, CoreError *error) {
    SvoEdit ball = {.kind = SVO_EDIT_SPHERE,
                    .cell =
                        core_cell((int32_t)eye.x + 200, (int32_t)eye.y - 60, (int32_t)eye.z - 200),
                    .radius = 32,
                    .material = engine_scene_voxel(scene, 0)};
    return svo_edits_apply(engine_scene_edits(scene), &ball, error);
}

static bool bench_reload(BenchStage *stage, const Scratch *scratch, const BenchOptions *options,
                         CoreError *error) {
    double reload_ms = INFINITY, shown_ms = INFINITY, frame_ms = INFINITY;
    if (!change_scene(stage, open_world(scratch, ENGINE_PLAY, 0), error) ||
        !place_ball(stage->scene, GROUND.eye, error))
        return false;
    for (int i = 0; i < bench_few_repeats(options); i++) {
        EngineReloadFailure failure;
        double start = core_clock_seconds(), first_ms = INFINITY;
        if (!change_scene(stage, engine_scene_reload(stage->scene, &failure), error)) return false;
        reload_ms = fmin(reload_ms, milliseconds_since(start));
        if (!bench_stage_time(stage, BENCH_LIT_FRAME, 1, &first_ms, error)) return false;
        shown_ms = fmin(shown_ms, milliseconds_since(start));
    }
    if (!bench_stage_time(stage, BENCH_LIT_FRAME, options->repeats, &frame_ms, error)) return false;
    printf("| Reload, ms | Until it shows, ms | A frame, ms | In frames |\n|--:|--:|--:|--:|\n"
           "| %.1f | %.1f | %.1f | %.1f |\n\n",
           reload_ms, shown_ms, frame_ms, shown_ms / frame_ms);
    return true;
}

static bool bench_flight(BenchStage *stage, const Scratch *scratch, const BenchOptions *options,
                         CoreError *error) {
    int cells = FLIGHT_CELLS / options->shrink, frames = 0;
    size_t most_tree = 0, most_edits = 0, most = 0;
    double longest_save_ms = 0, unused = 0;
    if (!change_scene(stage, open_world(scratch, ENGINE_PLAY, FLIGHT_MEGABYTES), error))
        return false;
    EngineScene *scene = stage->scene;
    stage->options.tuning.threads = 0;
    for (int x = 0; x <= cells; x += FLIGHT_STEP, frames++) {
        CoreVec3 eye = core_vec3(x, FLIGHT_HEIGHT, 0.5);
        stage->camera = core_camera_towards(eye, core_vec3(1, -0.3, 0), CORE_DEFAULT_FOV);
        if (!place_ball(scene, eye, error) ||
            !bench_stage_time(stage, BENCH_LIT_FRAME, 1, &unused, error))
            return false;
        size_t tree = svo_tree_bytes(stage->tree), edits = engine_scene_edit_bytes(scene);
        if (tree > most_tree) most_tree = tree;
        if (edits > most_edits) most_edits = edits;
        if (tree + edits > most) most = tree + edits;
        double start = core_clock_seconds();
        if (engine_scene_autosave(scene, start, error) == ENGINE_SAVE_FAILED) return false;
        longest_save_ms = fmax(longest_save_ms, milliseconds_since(start));
    }
    printf(
        "| Flight, cells | Frames | Budget, MB | Most held, MB | Tree | Edits | Longest pause to "
        "save, ms |\n|--:|--:|--:|--:|--:|--:|--:|\n| %d | %d | %d | %.1f | %.1f | %.1f | %.2f |\n",
        cells, frames, FLIGHT_MEGABYTES, bench_megabytes(most), bench_megabytes(most_tree),
        bench_megabytes(most_edits), longest_save_ms);
    return most <= (size_t)FLIGHT_MEGABYTES << 20 ||
           core_fail(error, "the flight broke its budget");
}

static bool wants(const BenchOptions *options, const char *name) {
    return bench_wants(options, &(BenchView){.name = name, .scene = BENCH_HIGHLANDS});
}

static bool in_new_world(bool (*run)(BenchStage *, const Scratch *, const BenchOptions *,
                                     CoreError *),
                         const Scratch *scratch, const BenchOptions *options, CoreError *error) {
    BenchStage stage = {0};
    (void)remove(scratch->world);
    bool is_done = bench_stage_open(&stage, &GROUND, error) && run(&stage, scratch, options, error);
    bench_stage_close(&stage);
    return is_done;
}

bool bench_world(const BenchOptions *options, CoreError *error) {
    Scratch scratch;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(scratch.folder, sizeof scratch.folder, "%s/voxkiln-XXXXXX",
                   temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch.folder)) return core_fail(error, "cannot create %s", scratch.folder);
    (void)snprintf(scratch.world, sizeof scratch.world, "%s/bench.world", scratch.folder);
    (void)snprintf(scratch.script, sizeof scratch.script, "%s/script.txt", scratch.folder);
    bool is_done =
        (!wants(options, "world-scripts") || bench_scripts(&scratch, options, error)) &&
        (!wants(options, "world-reload") || in_new_world(bench_reload, &scratch, options, error)) &&
        (!wants(options, "world-flight") || in_new_world(bench_flight, &scratch, options, error));
    (void)remove(scratch.world);
    (void)remove(scratch.script);
    (void)remove(scratch.folder);
    return is_done;
}
