#include "app/cli/bench_play.h"

#include "app/terminal/progress.h"
#include "core/os/clock.h"

static void add_work(AppPlayTimes *times, const AppStage *stage) {
    const RenderScene *scene = &stage->shot.renderer->drawn.scene;
    const RenderStats *stats = &stage->shot.renderer->stats;
    times->objects += (double)scene->instance_count / times->frames;
    times->lights += (double)scene->light_count / times->frames;
    times->work.nodes += stats->nodes;
    times->work.leaves += stats->leaves;
    times->work.sun_rays += stats->sun_rays;
    times->work.faces_lit += stats->faces_lit;
    times->work.meshes.triangles += stats->meshes.triangles;
    times->work.meshes.other_triangles += stats->meshes.other_triangles;
    times->work.meshes.chunks += stats->meshes.chunks;
    times->work.meshes.chunks_meshed += stats->meshes.chunks_meshed;
}

static bool time_next_frame(AppStage *stage, AppPlayTimes *times, double *ms, CoreError *error) {
    double start = core_clock_seconds();
    if (!app_stage_seek(stage, stage->frame + 1, NULL, error)) return false;
    times->game_ms += 1000 * (core_clock_seconds() - start) / times->frames;
    if (!app_shot_draw(&stage->shot, error)) return false;
    *ms = 1000 * (core_clock_seconds() - start);
    add_work(times, stage);
    return true;
}

bool app_time_play(AppStage *stage, AppPlayTimes *times, CoreError *error) {
    *times = (AppPlayTimes){.frames = stage->film->frames.last - stage->frame};
    if (times->frames == 0) return true;
    double *ms = malloc((size_t)times->frames * sizeof *ms);
    if (!ms) return core_fail_out_of_memory(error);
    AppProgress progress = app_progress_start("Playing");
    bool is_timed = true;
    for (int i = 0; is_timed && i < times->frames; i++) {
        is_timed = time_next_frame(stage, times, &ms[i], error);
        app_progress_report(&progress, (i + 1.0) / times->frames);
    }
    app_progress_finish(&progress);
    if (is_timed) times->ms = app_spread_of(ms, times->frames);
    free(ms);
    return is_timed;
}

void app_print_play(const AppPlayTimes *times) {
    printf("\n%d frame%s of play, with %.0f objects and %.0f lights on average\n\n", times->frames,
           times->frames == 1 ? "" : "s", times->objects, times->lights);
    printf("%-16s %10s\n", "", "ms");
    const char *names[] = {"median", "90th percentile", "worst", "mean", "  of that, game"};
    double ms[] = {times->ms.median, times->ms.p90, times->ms.worst, times->ms.mean,
                   times->game_ms};
    for (size_t i = 0; i < CORE_COUNT(ms); i++) printf("%-16s %10.2f\n", names[i], ms[i]);
}

json_t *app_play_as_json(const AppPlayTimes *times, json_t *work) {
    // clang-format off
    return json_pack("{si sf sf sf sf sf sf sf so}",
        "frames", times->frames,
        "median_ms", times->ms.median,
        "p90_ms", times->ms.p90,
        "worst_ms", times->ms.worst,
        "mean_ms", times->ms.mean,
        "game_ms", times->game_ms,
        "objects", times->objects,
        "lights", times->lights,
        "work", work);
    // clang-format on
}
