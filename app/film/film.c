#include "app/film/film.h"

#include "app/film/frame_files.h"
#include "app/film/frame_names.h"
#include "app/film/stage.h"
#include "app/terminal/progress.h"
#include "core/image/image_file.h"
#include "core/os/folders.h"
#include "core/os/path.h"
#include "core/os/signals.h"

typedef struct {
    AppStage stage;
    AppFrames frames;
    AppPattern pattern;
    AppFrameNames names;
    CoreInterrupts interrupts;
    bool holds_interrupts;
    AppProgress progress;
    VxkHost terminal;
    char label[48];
    int32_t drawn, kept, replaced;
    uint64_t skipped_before; // By other scenes.
} Film;

static bool is_interrupted(const Film *film) {
    return film->holds_interrupts && core_interrupts_are_waiting(&film->interrupts);
}

// Kept frames take no time, so they are left out, or the time left would be too short.
static void report_progress(Film *film, double fraction_of_frame) {
    double to_draw = film->frames.last - film->frames.first + 1 - film->kept;
    (void)snprintf(film->label, sizeof film->label, "Frame %d of %d:%d", film->stage.frame,
                   film->frames.first, film->frames.last);
    app_progress_report(&film->progress, (film->drawn + fraction_of_frame) / to_draw);
}

static bool goes_on(void *context, VxkTask task, double fraction) {
    Film *film = context;
    if (task == VXK_RENDERING)
        report_progress(film, fraction);
    else
        film->terminal.progress(film->terminal.context, task, fraction);
    return !is_interrupted(film);
}

static bool draw(Film *film, CoreError *error) {
    if (film->drawn == 0) film->progress = app_progress_start(film->label);
    if (!app_shot_draw(&film->stage.shot, error)) return false;
    film->drawn++;
    return true;
}

static bool seek(Film *film, int32_t frame, uint64_t *stamp, CoreError *error) {
    return is_interrupted(film) ? core_fail_as(error, VXK_CANCELLED, "the film was abandoned")
                                : app_stage_seek(&film->stage, frame, stamp, error);
}

static bool write_stream(Film *film, const char *path, CoreError *error) {
    const AppShot *shot = &film->stage.shot;
    AppFrameRate rate = film->stage.film->rate;
    VxkVideo *video = vxk_video_open(shot->world, path, shot->image.width, shot->image.height,
                                     rate.frames, rate.seconds, error);
    bool is_written = video != NULL;
    for (int32_t frame = film->frames.first; is_written && frame <= film->frames.last; frame++)
        is_written = seek(film, frame, NULL, error) && draw(film, error) &&
                     vxk_video_write(video, &shot->image, error);
    // Traced paths take too long to throw away.
    const bool keeps_part = !is_written && is_interrupted(film) && film->drawn > 0 &&
                            app_view_traces_paths(&shot->options->view);
    CoreError second;
    if (keeps_part && vxk_video_finish(video, &second)) {
        app_progress_finish(&film->progress);
        app_warning("%s: was interrupted, and holds the first %d frames", path, film->drawn);
    }
    is_written = is_written && vxk_video_finish(video, error);
    vxk_video_close(video);
    return is_written;
}

static bool make_folders(const Film *film, const char *frame_name, CoreError *error) {
    return !film->pattern.digits || core_folders_create_for(frame_name, CORE_FOLDER_SHARED, error);
}

static bool write_file(Film *film, AppFrameFiles *files, CoreImageFormat format, int32_t frame,
                       CoreError *error) {
    char name[PATH_MAX];
    uint64_t stamp = 0;
    app_pattern_name(&film->pattern, frame, name);
    // A folder that cannot be listed has hidden it from the check of all names.
    if (!app_check_frame_name(&film->names, frame, error) || !make_folders(film, name, error) ||
        !seek(film, frame, &stamp, error))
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
    if (!draw(film, error)) return false;
    // Damage is told once, but its hole may be in any later frame, so those are never finished.
    if (app_skipped_count() != film->skipped_before) stamp = ~stamp;
    VxkImage *drawn = &film->stage.shot.image;
    CoreImage image = {drawn->width, drawn->height, format, {drawn->pixels}};
    bool is_added = app_frame_files_add(files, &image, name, stamp, error);
    drawn->pixels = image.rgba;
    return is_added;
}

static bool write_files(Film *film, CoreError *error) {
    const AppShot *shot = &film->stage.shot;
    CoreImage like = {shot->image.width, shot->image.height,
                      .format = (CoreImageFormat)shot->image.format};
    VxkWorldInfo info;
    if (!vxk_world_info(shot->world, &info, error)) return false;
    AppFrameFiles *files = app_frame_files_create(&like, shot->options->quality, info.threads);
    if (!files) return core_fail_out_of_memory(error);
    bool is_written = true;
    for (int32_t frame = film->frames.first; is_written && frame <= film->frames.last; frame++)
        is_written = write_file(film, files, like.format, frame, error);
    CoreError second; // The frames before a failure are good.
    is_written &= app_frame_files_flush(files, is_written ? error : &second);
    app_frame_files_destroy(files);
    return is_written;
}

static void print_ending(Film *film, bool is_done, const CoreError *error) {
    app_progress_finish(&film->progress);
    if (film->kept)
        (void)fprintf(stderr, "voxkiln: kept %d finished frame%s, and drew %d\n", film->kept,
                      film->kept == 1 ? "" : "s", film->drawn);
    if (!is_done && !is_interrupted(film)) app_fail(error);
    if (!is_done && is_interrupted(film) && film->pattern.digits)
        (void)fprintf(stderr, "voxkiln: stopped at frame %d; the same command goes on from there\n",
                      film->frames.first + film->kept + film->drawn);
}

static AppStatus check_files(Film *film, const char *first_name, bool is_stream) {
    const AppShot *shot = &film->stage.shot;
    const char *path = film->stage.film->path;
    CoreError error;
    film->names = (AppFrameNames){
        shot->world, &film->pattern, film->frames,
        !core_image_is_written_as_png((CoreImageFormat)shot->image.format, first_name),
        shot->options->guard};
    if ((path && !vxk_claim_file(shot->world, path, VXK_WILL_READ, &error)) ||
        !(is_stream ? vxk_claim_file(shot->world, first_name, VXK_CHECK_WRITE, &error)
                    : app_check_frame_names(&film->names, &error)))
        return app_fail(&error);
    const AppStatus status =
        is_stream ? APP_DONE
                  : app_check_picture_name(shot->command, first_name, shot->image.format);
    if (status != APP_DONE) return status;
    return make_folders(film, first_name, &error) && core_file_check_writable(first_name, &error)
               ? APP_DONE
               : app_fail(&error);
}

static AppStatus shoot(Film *film) {
    AppStage *stage = &film->stage;
    const char *name = stage->shot.options->output;
    bool is_stream = stage->film->is_one_file;
    char first_name[PATH_MAX];
    CoreError error;
    if (!is_stream) {
        if (!app_pattern_parse(&film->pattern, name, &error)) return app_error("%s", error.message);
        app_pattern_name(&film->pattern, film->frames.first, first_name);
        name = first_name;
    }
    // Before the check, which makes a file; and before there are other threads, so that they hold
    // them too.
    film->holds_interrupts = app_is_ordinary_output(name);
    if (strcmp(name, "-") == 0) name = APP_STANDARD_OUTPUT_PATH;
    if (film->holds_interrupts) film->interrupts = core_interrupts_hold();
    AppStatus status = check_files(film, name, is_stream);
    if (status == APP_DONE) status = app_stage_open(stage);
    if (status == APP_DONE) {
        app_warn_if_empty(stage->shot.world);
        bool is_done = is_stream ? write_stream(film, name, &error) : write_files(film, &error);
        print_ending(film, is_done, &error);
        if (!is_done) status = APP_FAILED;
    }
    if (film->holds_interrupts) core_interrupts_release(&film->interrupts);
    return status;
}

// So that a frame on a key is the still of that camera, in its lens and light too.
static void take_camera_from_key(AppCommand *command, AppViewOptions *view, const AppPathKey *key) {
    view->camera = (VxkVec3){key->camera.x, key->camera.y, key->camera.z};
    view->look_at = (VxkVec3){key->look_at.x, key->look_at.y, key->look_at.z};
    for (int i = 0; i < command->option_count; i++) {
        AppOption *option = &command->options[i];
        option->was_given |=
            strcmp(option->name, "camera") == 0 || strcmp(option->name, "look-at") == 0;
    }
}

static AppStatus render_along(AppCommand command, AppRenderOptions render,
                              const AppFilmOptions *options, const AppPath *path) {
    if (path->count) take_camera_from_key(&command, &render.view, path->keys);
    Film film = {.stage = {{.command = &command, .options = &render}, options, .path = path},
                 .terminal = render.scene.host,
                 .skipped_before = app_skipped_count()};
    AppStatus status =
        app_shot_open(&film.stage.shot, (VxkHost){app_print_message, goes_on, &film});
    VxkWorldInfo info = {0};
    vxk_world_info(film.stage.shot.world, &info, NULL);
    film.frames = app_film_frames(&command, options, path, info.last_frame);
    if (status == APP_DONE) status = shoot(&film);
    app_shot_close(&film.stage.shot);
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
