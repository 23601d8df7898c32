#include "app/cli/bench_play.h"
#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/terminal/progress.h"
#include "core/image/image_file.h"
#include "core/os/clock.h"

enum { DEFAULT_REPEAT = 20, MAX_REPEAT = 100000 }; // The most is an hour of frames at 30 a second.

typedef struct {
    int repeat;
    bool json;
    AppRenderOptions render; // Its output may be NULL.
    AppFilmOptions film;
} BenchOptions;

typedef struct {
    double first_frame_ms, primary_ms, frame_ms;
    size_t hits;
    RenderStats first, primary, frame;
    SvoUsage usage;
    AppPlayTimes play;
} Timings;

static double milliseconds_since(double start) { return 1000 * (core_clock_seconds() - start); }

static size_t count_hits(const CoreImage *depth) {
    size_t hits = 0, count = (size_t)depth->width * (size_t)depth->height;
    for (size_t i = 0; i < count; i++) hits += isfinite(depth->depth[i]) != 0;
    return hits;
}

// Frames and primary rays take turns, so that a busy spell on the machine touches both alike.
static bool time_later_frames(AppShot *shot, int repeat, Timings *timings, CoreError *error) {
    VxkView primary = shot->view;
    primary.left = primary.top = 0;
    primary.samples = 1;
    primary.pass = VXK_PASS_DEPTH;
    CoreImage depth;
    if (!core_image_create(&depth, primary.width, primary.height, CORE_IMAGE_DEPTH, error))
        return false;
    VxkImage depths = {depth.width, depth.height, VXK_DEPTH, .pixels = depth.depth};
    AppProgress progress = app_progress_start("Timing");
    bool is_drawn = true;
    timings->primary_ms = timings->frame_ms = HUGE_VAL;
    for (int i = 0; i < repeat && is_drawn; i++) {
        double start = core_clock_seconds();
        is_drawn = app_shot_draw(shot, error);
        timings->frame_ms = fmin(timings->frame_ms, milliseconds_since(start));
        if (is_drawn) timings->frame = shot->renderer->stats;
        start = core_clock_seconds();
        is_drawn = is_drawn && vxk_render(shot->renderer, &primary, &depths, error);
        timings->primary_ms = fmin(timings->primary_ms, milliseconds_since(start));
        if (is_drawn) timings->primary = shot->renderer->stats;
        app_progress_report(&progress, (i + 1.0) / repeat);
    }
    app_progress_finish(&progress);
    timings->hits = count_hits(&depth);
    if (is_drawn) timings->usage = svo_tree_usage(engine_renderer_tree(shot->renderer->built));
    core_image_free(&depth);
    return is_drawn;
}

static json_t *work_as_json(const RenderStats *stats) {
    const RenderMeshStats *meshes = &stats->meshes;
    return json_pack("{sIsIsIsIsIsIsIsI}", "node_visits", (json_int_t)stats->nodes, "leaf_visits",
                     (json_int_t)stats->leaves, "sun_rays", (json_int_t)stats->sun_rays,
                     "faces_lit", (json_int_t)stats->faces_lit, "triangles",
                     (json_int_t)meshes->triangles, "other_triangles",
                     (json_int_t)meshes->other_triangles, "chunks", (json_int_t)meshes->chunks,
                     "chunks_meshed", (json_int_t)meshes->chunks_meshed);
}

static json_t *timings_as_json(const Timings *timings, const RenderOptions *options) {
    size_t world_bytes = timings->usage.reserved_bytes + timings->primary.meshes.mesh_bytes;
    // clang-format off
    json_t *report = json_pack("{sf sf sf sI sI si ss si si sI sI ss? s{so so so}}",
        "first_frame_ms", timings->first_frame_ms,
        "primary_ms", timings->primary_ms,
        "frame_ms", timings->frame_ms,
        "hits", (json_int_t)timings->hits,
        "world_bytes", (json_int_t)world_bytes,
        "threads", timings->frame.threads,
        "simd", core_simd_name(options->tuning.simd),
        "width", options->view.width,
        "height", options->view.height,
        "light_bytes", (json_int_t)timings->frame.light_bytes,
        "mesh_bytes", (json_int_t)timings->primary.meshes.mesh_bytes,
        "gl_renderer", timings->frame.meshes.gl_renderer,
        "work", "first_frame", work_as_json(&timings->first),
                "primary", work_as_json(&timings->primary),
                "frame", work_as_json(&timings->frame));
    // clang-format on
    const AppPlayTimes *play = &timings->play;
    if (play->frames == 0) return report;
    json_t *of_play = app_play_as_json(play, work_as_json(&play->work));
    if (json_object_set_new(report, "play", of_play) == 0) return report;
    json_decref(report);
    return NULL;
}

static void print_row(const char *name, double milliseconds, const RenderStats *stats) {
    printf("%-12s %10.2f %12llu %12llu %10llu %10llu\n", name, milliseconds,
           (unsigned long long)stats->nodes, (unsigned long long)stats->leaves,
           (unsigned long long)stats->sun_rays, (unsigned long long)stats->faces_lit);
}

static void print_mesh_row(const char *name, double milliseconds, const RenderMeshStats *stats) {
    printf("%-12s %10.2f %12llu %12llu %10llu %10llu\n", name, milliseconds,
           (unsigned long long)stats->triangles, (unsigned long long)stats->other_triangles,
           (unsigned long long)stats->chunks, (unsigned long long)stats->chunks_meshed);
}

static void print_mesh_timings(const Timings *timings, double pixels) {
    printf("%-12s %10s %12s %12s %10s %10s\n", "", "ms", "triangles", "for light", "chunks",
           "meshed");
    print_mesh_row("first frame", timings->first_frame_ms, &timings->first.meshes);
    print_mesh_row("later frame", timings->frame_ms, &timings->frame.meshes);
    print_mesh_row("depth pass", timings->primary_ms, &timings->primary.meshes);
    printf("\n%.1f frames a second, on %s\n", 1000 / timings->frame_ms,
           timings->frame.meshes.gl_renderer);
    printf("%zu pixels hit (%.1f%%); %.1f MB of octree; %.1f MB of meshes\n", timings->hits,
           100 * (double)timings->hits / pixels, (double)timings->usage.reserved_bytes / 0x1p20,
           (double)timings->primary.meshes.mesh_bytes / 0x1p20);
}

static void print_timings(const Timings *timings, const VxkRenderer *renderer, int repeat) {
    const RenderOptions *options = &renderer->drawn;
    double pixels = (double)options->view.width * options->view.height;
    printf("%dx%d, %s, %d thread%s, best of %d\n\n", options->view.width, options->view.height,
           core_simd_name(options->tuning.simd), timings->frame.threads,
           timings->frame.threads == 1 ? "" : "s", repeat);
    if (engine_about(renderer->options.technique)->draws_meshes) {
        print_mesh_timings(timings, pixels);
        return;
    }
    printf("%-12s %10s %12s %12s %10s %10s\n", "", "ms", "node visits", "leaf visits", "sun rays",
           "faces lit");
    print_row("first frame", timings->first_frame_ms, &timings->first);
    print_row("later frame", timings->frame_ms, &timings->frame);
    print_row("primary rays", timings->primary_ms, &timings->primary);
    printf("\n%.1f frames a second; %.1f million primary rays a second\n", 1000 / timings->frame_ms,
           pixels / timings->primary_ms / 1000);
    printf("%zu pixels hit (%.1f%%); %.1f MB of world data; %.1f MB of cached light\n",
           timings->hits, 100 * (double)timings->hits / pixels,
           (double)timings->usage.reserved_bytes / 0x1p20,
           (double)timings->frame.light_bytes / 0x1p20);
}

// Goes on from a shot that has drawn its view.
static AppStatus finish(AppShot *shot, const BenchOptions *options, Timings *timings) {
    const char *path = options->render.output;
    CoreError error;
    if (!time_later_frames(shot, options->repeat, timings, &error) ||
        (path && !vxk_image_write(&shot->image, path, &error)))
        return app_fail(&error);
    if (options->json)
        return app_json_print(timings_as_json(timings, &shot->renderer->drawn),
                              APP_JSON_MEASUREMENTS);
    print_timings(timings, shot->renderer, options->repeat);
    if (timings->play.frames) app_print_play(&timings->play);
    return APP_DONE;
}

static bool time_first_frame(AppShot *shot, Timings *timings, CoreError *error) {
    double start = core_clock_seconds();
    if (!app_shot_draw(shot, error)) return false;
    timings->first_frame_ms = milliseconds_since(start);
    timings->first = shot->renderer->stats;
    return true;
}

static AppStatus bench(AppStage *stage, const BenchOptions *options) {
    AppShot *shot = &stage->shot;
    bool has_game = app_was_given(shot->command, "ticks");
    AppStatus status = options->render.output ? app_shot_check_output(shot) : APP_DONE;
    if (status == APP_DONE)
        status = has_game
                     ? app_stage_open(stage)
                     : app_shot_frame(shot, app_view_framing(shot->command, &options->render.view));
    if (status != APP_DONE) return status;
    Timings timings = {0};
    CoreError error;
    bool is_timed = (!has_game || app_stage_seek(stage, stage->film->frames.first, NULL, &error)) &&
                    time_first_frame(shot, &timings, &error) &&
                    (!has_game || app_time_play(stage, &timings.play, &error));
    return is_timed ? finish(shot, options, &timings) : app_fail(&error);
}

static AppStatus check_play(const AppCommand *command, AppFrames frames) {
    static const char *const needs[][2] = {
        {"input", "ticks"}, {"frames", "ticks"}, {"ticks-per-frame", "frames"}};
    if (!app_check_needs(command, needs, CORE_COUNT(needs))) return APP_WRONG_USAGE;
    int32_t timed = frames.last - frames.first;
    if (app_was_given(command, "frames") && (timed < 1 || timed > MAX_REPEAT))
        return app_usage_error(command, "--frames A:B: B must be 1 to %d frames after A",
                               MAX_REPEAT);
    return APP_DONE;
}

static void add_options(AppCommand *command, BenchOptions *options) {
    app_add_option(command, "repeat", "N", "How many later frames to time. Default 20.",
                   app_integer_value(&options->repeat, 1, MAX_REPEAT));
    app_add_flag(command, "json", "Print one JSON object.", &options->json);
    app_add_output(command, "Save the last frame too.", &options->render.output)->is_required =
        false;
    app_add_view(command, &options->render.view);
    app_add_ticks(command, &options->render);
    app_add_option(command, "frames", "A:B",
                   "With --ticks, play on through these frames, and time each one after A.",
                   app_frames_value(&options->film.frames));
    app_add_option(command, "ticks-per-frame", "N",
                   "The game's speed in those frames. Default 1, as at 60 frames a second.",
                   app_ticks_per_frame_value(&options->film.ticks_per_frame));
    app_add_scene(command, &options->render.scene);
}

AppStatus app_command_bench(int argc, char **argv) {
    AppCommand command = {
        .name = "bench",
        .about = "Time one view: the first frame from an empty octree, then the best of later "
                 "frames and of their primary rays alone. With --frames, time real play too.",
        .example = "sheeponia --threads 1 --json\n"
                   "  voxkiln bench sheeponia --ticks 0 --input walk.txt --frames 0:240",
    };
    BenchOptions options = {.repeat = DEFAULT_REPEAT, .film.ticks_per_frame = 1};
    AppRenderOptions *render = &options.render;
    add_options(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    status = check_play(&command, options.film.frames);
    if (status == APP_DONE) status = app_check_shot(&command, render);
    if (status != APP_DONE) return status;
    AppStage stage = {
        {.command = &command, .options = render}, &options.film, .path = &(AppPath){0}};
    status = app_shot_open(&stage.shot, render->scene.host);
    if (status == APP_DONE) status = bench(&stage, &options);
    app_shot_close(&stage.shot);
    return status;
}
