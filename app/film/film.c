#include "app/film/film.h"

#include "app/film/frame_files.h"
#include "app/film/frame_names.h"
#include "app/film/stage.h"
#include "app/terminal/progress.h"
#include "core/os/path.h"
#include "core/os/signals.h"

typedef struct {
    AppStage stage;
    AppFrames frames;
    int threads;
    AppPattern pattern;
    AppFrameNames names;
    CoreInterrupts interrupts;
    bool holds_interrupts;
    AppProgress progress;
    char label[48];
    int32_t drawn, kept, replaced;
} Film;

static bool is_interrupted(void *context) {
    const Film *film = context;
    return film->holds_interrupts && core_interrupts_are_waiting(&film->interrupts);
}

// Kept frames take no time, so they are left out, or the time left would be too short.
static void report_progress(void *context, double fraction_of_frame) {
    Film *film = context;
    double to_draw = film->frames.last - film->frames.first + 1 - film->kept;
    (void)snprintf(film->label, sizeof film->label, "Frame %d of %d:%d", film->stage.frame,
                   film->frames.first, film->frames.last);
    app_progress_report(&film->progress, (film->drawn + fraction_of_frame) / to_draw);
}

static bool draw(Film *film, CoreError *error) {
    if (film->drawn == 0) film->progress = app_progress_start(film->label);
    if (!app_stage_draw(&film->stage, error)) return false;
    report_progress(film, 1);
    film->drawn++;
    return true;
}

static bool seek(Film *film, int32_t frame, uint64_t *stamp, CoreError *error) {
    return is_interrupted(film) ? core_fail(error, "the film was abandoned")
                                : app_stage_seek(&film->stage, frame, stamp, error);
}

static bool write_stream(Film *film, CoreError *error) {
    AppStage *stage = &film->stage;
    FormatY4mOptions options = {stage->render->output,
                                stage->first.image_size.width,
                                stage->first.image_size.height,
                                stage->film->rate,
                                film->threads,
                                stage->first.options.tuning.simd};
    FormatY4m stream;
    if (!format_y4m_open(&stream, &options, error)) return false;
    for (int32_t frame = film->frames.first; frame <= film->frames.last; frame++) {
        if (seek(film, frame, NULL, error) && draw(film, error) &&
            format_y4m_write(&stream, &stage->canvas.image, error))
            continue;
        format_y4m_abandon(&stream);
        return false;
    }
    return format_y4m_commit(&stream, error);
}

static bool write_file(Film *film, AppFrameFiles *files, CoreImageFormat format, int32_t frame,
                       CoreError *error) {
    char name[PATH_MAX];
    uint64_t stamp = 0;
    app_pattern_name(&film->pattern, frame, name);
    // A folder that cannot be listed has hidden it from the check of all names.
    if (!app_check_frame_name(&film->names, frame, error) || !seek(film, frame, &stamp, error))
        return false;
    AppFrameState state = app_frame_state(name, format, stamp);
    if (state == APP_FRAME_FINISHED) {
        film->kept++;
        return true;
    }
    if (state == APP_FRAME_OTHER && film->pattern.digits && film->replaced++ == 0) {
        app_progress_finish(&film->progress);
        app_warning("%s: is from another scene or other options, or is damaged; it is drawn again, "
                    "as are any more like it",
                    name);
    }
    return draw(film, error) &&
           app_frame_files_add(files, &film->stage.canvas.image, name, stamp, error);
}

static bool write_files(Film *film, CoreError *error) {
    const AppView *view = &film->stage.first;
    CoreImage like = {view->image_size.width, view->image_size.height,
                      .format = film->names.is_depth ? CORE_IMAGE_DEPTH : CORE_IMAGE_RGBA};
    // Now the stamps of the input file are known too.
    if (film->stage.render->game.input && !app_check_frame_names(&film->names, error)) return false;
    AppFrameFiles *files = app_frame_files_create(&like, film->threads);
    if (!files) return core_fail_out_of_memory(error);
    bool is_written = true;
    for (int32_t frame = film->frames.first; is_written && frame <= film->frames.last; frame++)
        is_written = write_file(film, files, like.format, frame, error);
    CoreError second; // The frames before a failure are good.
    is_written &= app_frame_files_flush(files, is_written ? error : &second);
    app_frame_files_destroy(files);
    return is_written;
}

// A write to a pipe can wait for ever, and leaves no temporary file to be cleared up.
static bool is_ordinary_file(const char *name) {
    CorePathKind kind = core_path_status(name).kind;
    return strcmp(name, "-") != 0 && (kind == CORE_PATH_UNREACHABLE || kind == CORE_PATH_FILE);
}

static void print_ending(Film *film, bool is_done, const CoreError *error) {
    app_progress_finish(&film->progress);
    if (film->kept)
        (void)fprintf(stderr, "voxkiln: kept %d finished frame%s, and drew %d\n", film->kept,
                      film->kept == 1 ? "" : "s", film->drawn);
    if (!is_done && !is_interrupted(film)) engine_game_print_error(error);
    if (!is_done && is_interrupted(film) && film->pattern.digits)
        (void)fprintf(stderr, "voxkiln: stopped at frame %d; the same command goes on from there\n",
                      film->frames.first + film->kept + film->drawn);
}

static AppStatus check_files(Film *film, const char *first_name, bool is_stream) {
    const AppStage *stage = &film->stage;
    CoreManifest *manifest = engine_scene_manifest(stage->scene);
    CoreError error;
    if (!core_manifest_add(manifest, stage->film->path, CORE_INPUT, &error))
        return app_error("%s", error.message);
    if (is_stream) return app_check_output(manifest, first_name) ? APP_DONE : APP_FAILED;
    film->names = (AppFrameNames){manifest, &film->pattern, film->frames,
                                  stage->first.options.view.pass == RENDER_PASS_DEPTH};
    if (!app_check_frame_names(&film->names, &error) ||
        !core_file_check_writable(first_name, &error))
        return app_error("%s", error.message);
    return app_check_picture_name(stage->command, first_name, film->names.is_depth);
}

static AppStatus shoot(Film *film) {
    AppStage *stage = &film->stage;
    const char *name = stage->render->output;
    bool is_stream = app_is_y4m(name);
    char first_name[PATH_MAX];
    CoreError error;
    if (!is_stream) {
        if (!app_pattern_parse(&film->pattern, name, &error)) return app_error("%s", error.message);
        app_pattern_name(&film->pattern, film->frames.first, first_name);
        name = first_name;
    }
    // Before the check, which makes a file; and before there are other threads, so that they hold
    // them too.
    film->holds_interrupts = is_ordinary_file(name);
    if (film->holds_interrupts) film->interrupts = core_interrupts_hold();
    AppStatus status = check_files(film, name, is_stream);
    if (status == APP_DONE) status = app_stage_open(stage);
    if (status == APP_DONE) {
        app_warn_if_empty(stage->scene);
        bool is_done = (is_stream ? write_stream : write_files)(film, &error);
        print_ending(film, is_done, &error);
        if (!is_done) status = APP_FAILED;
    }
    app_stage_close(stage);
    if (film->holds_interrupts) core_interrupts_release(&film->interrupts);
    return status;
}

// So that a frame on a key is the still of that camera, in its lens and light too.
static void take_camera_from_key(AppCommand *command, AppViewOptions *view, const AppPathKey *key) {
    view->camera = key->camera;
    view->look_at = key->look_at;
    for (int i = 0; i < command->option_count; i++) {
        AppOption *option = &command->options[i];
        option->was_given |=
            strcmp(option->name, "camera") == 0 || strcmp(option->name, "look-at") == 0;
    }
}

static AppStatus render_along(AppCommand command, AppRenderOptions render,
                              const AppFilmOptions *options, const AppPath *path) {
    if (path->count) take_camera_from_key(&command, &render.view, path->keys);
    Film film = {.stage = {&command, &render, options, path, .report_progress = report_progress,
                           .should_stop = is_interrupted, .context = &film},
                 .frames = app_film_frames(&command, options, path),
                 .threads = render_thread_count(render.scene.threads)};
    AppStatus status;
    film.stage.scene =
        app_view_open(&command, &render.scene, &render.view, &film.stage.first, &status);
    if (film.stage.scene) status = shoot(&film);
    engine_scene_close(film.stage.scene);
    return status;
}

AppStatus app_render_film(const AppCommand *command, const AppRenderOptions *render,
                          const AppFilmOptions *options) {
    AppPath path = {0};
    CoreError error;
    AppStatus status = !options->path || app_path_read(&path, options->path, &error)
                           ? render_along(*command, *render, options, &path)
                           : app_error("%s", error.message);
    app_path_free(&path);
    return status;
}
