// What saving a frame of a film costs, against drawing it.
#include "app/film/frame_files.h"
#include "core/os/clock.h"
#include "formats/films/film.h"
#include "tests/bench/bench.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const BenchView VIEWS[] = {
    {"film-terrain", VOXKILN_SOURCE_DIR "/tests/bench/scenes/terrain.gdl",
     .eye = {{170.5, 187.5, 280.5}}, .look_at = {{600, -20, 400}}},
    {"film-building", VOXKILN_SOURCE_DIR "/tests/bench/scenes/building.gdl",
     .eye = {{3.5, 38.5, 29.5}}, .look_at = {{40, 33, 12}}},
    {"film-highlands", VOXKILN_SOURCE_DIR "/scenes/highlands.gdl", .uses_scene_camera = true},
};

typedef struct {
    BenchStage *stage;
    void *stream;
    AppFrameFiles *files;
    char folder[32];
    double frame_ms, y4m_ms, png_ms, png_bytes;
} Trial;

static bool time_y4m(Trial *trial, CoreError *error) {
    double start = core_clock_seconds();
    if (!format_y4m_film.write(trial->stream, &trial->stage->color, error)) return false;
    trial->y4m_ms = fmin(trial->y4m_ms, 1000 * (core_clock_seconds() - start));
    return true;
}

static void name_file(const Trial *trial, int frame, char name[PATH_MAX]) {
    (void)snprintf(name, PATH_MAX, "%s/%d.png", trial->folder, frame);
}

// A frame for each thread, as `render` saves them: compressed, written and synced.
static bool time_png(Trial *trial, CoreError *error) {
    int count = trial->stage->options.tuning.threads;
    char name[PATH_MAX];
    double seconds = 0;
    bool is_saved = true;
    for (int frame = 0; is_saved && frame < count; frame++) {
        name_file(trial, frame, name);
        is_saved = bench_stage_time(trial->stage, BENCH_LIT_FRAME, 1, &trial->frame_ms, error);
        double start = core_clock_seconds();
        is_saved = is_saved &&
                   app_frame_files_add(trial->files, &trial->stage->color, name, 0, error) &&
                   (frame + 1 < count || app_frame_files_flush(trial->files, error));
        seconds += core_clock_seconds() - start;
    }
    trial->png_ms = fmin(trial->png_ms, 1000 * seconds / count);
    for (int frame = 0; frame < count; frame++) {
        struct stat status;
        name_file(trial, frame, name);
        if (stat(name, &status) == 0) trial->png_bytes = (double)status.st_size;
        (void)unlink(name);
    }
    return is_saved;
}

static bool print_row(Trial *trial, const BenchView *view, int threads, int repeats,
                      CoreError *error) {
    BenchStage *stage = trial->stage;
    stage->options.tuning.threads = threads;
    trial->frame_ms = trial->y4m_ms = trial->png_ms = INFINITY;
    // How fast a pipe empties is up to its reader.
    FormatFilmOptions stream = {"/dev/null", BENCH_WIDTH, BENCH_HEIGHT,
                                {30, 1},     threads,     stage->options.tuning.simd};
    trial->stream = calloc(1, format_y4m_film.size);
    if (!trial->stream || !format_y4m_film.open(trial->stream, &stream, error)) {
        if (!trial->stream) core_fail_out_of_memory(error);
        free(trial->stream);
        return false;
    }
    trial->files = app_frame_files_create(&stage->color, 0, threads);
    bool measured = trial->files || core_fail_out_of_memory(error);
    for (int repeat = 0; measured && repeat <= repeats; repeat++)
        measured = bench_stage_time(stage, BENCH_LIT_FRAME, 1, &trial->frame_ms, error) &&
                   time_y4m(trial, error) && time_png(trial, error);
    app_frame_files_destroy(trial->files);
    format_y4m_film.abandon(trial->stream);
    free(trial->stream);
    if (measured)
        printf("| %s | %d | %.1f | %.2f | %.1f%% | %.1f | %.2f | %.0f |\n", view->name, threads,
               trial->frame_ms, trial->y4m_ms, 100 * trial->y4m_ms / trial->frame_ms, trial->png_ms,
               trial->png_ms / trial->frame_ms, trial->png_bytes / 1024);
    return measured;
}

static bool print_rows(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                       CoreError *error) {
    Trial trial = {stage, .folder = "/tmp/voxkiln-film-XXXXXX"};
    if (!mkdtemp(trial.folder))
        return core_fail(error, "%s: cannot create: %s", trial.folder, strerror(errno));
    int cores = render_thread_count(0);
    bool measured = bench_stage_reset(stage, error) &&
                    print_row(&trial, view, 1, options->repeats, error) &&
                    bench_stage_save(stage, view, options, error) &&
                    (cores == 1 || print_row(&trial, view, cores, options->repeats, error));
    (void)rmdir(trial.folder);
    return measured;
}

bool bench_films(const BenchOptions *options, CoreError *error) {
    static const char heading[] =
        "| View | Threads | Frame, ms | Y4M, ms | Of a frame (target: under 20%) | PNG, ms | In "
        "frames (target: at most 3) | PNG, KB |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), print_rows}, options,
                             error);
}
