#include "app/film/options.h"

#include "app/film/pattern.h"
#include "core/os/descriptor.h"

#define MIN_RATE 0.001
#define MAX_RATE 1000.0
#define MAX_TICKS_PER_FRAME 1e6

enum { DEFAULT_RATE = 30, DEFAULT_TURN_FRAMES = 120, MAX_RATE_TERM = 1000000 };

static bool read_frames(const AppValue *value, const char *text, CoreError *error) {
    int32_t ends[2] = {0};
    if (!core_read_integers(text, ':', 0, APP_MAX_FRAME, ends, 2, error)) return false;
    *(AppFrames *)value->target = (AppFrames){ends[0], ends[1]};
    return ends[0] <= ends[1] || core_fail(error, "the last frame comes before the first");
}

static bool read_frames_or_all(const AppValue *value, const char *text, CoreError *error) {
    AppFilmOptions *options = value->target;
    const AppValue range = app_frames_value(&options->frames);
    options->plays_animation = strcmp(text, "all") == 0;
    return options->plays_animation || range.read(&range, text, error);
}

static int32_t common_divisor(int32_t a, int32_t b) { return b ? common_divisor(b, a % b) : a; }

static bool read_rate(const AppValue *value, const char *text, CoreError *error) {
    int32_t terms[2] = {0, 1000};
    if (strchr(text, '/')) {
        if (!core_read_integers(text, '/', 1, MAX_RATE_TERM, terms, 2, error)) return false;
    } else {
        double rate = 0;
        AppValue number = app_real_value(&rate, MIN_RATE, MAX_RATE);
        if (!number.read(&number, text, error)) return false;
        terms[0] = (int32_t)floor(rate * terms[1] + 0.5);
    }
    int32_t divisor = common_divisor(terms[0], terms[1]);
    *(AppFrameRate *)value->target = (AppFrameRate){terms[0] / divisor, terms[1] / divisor};
    double rate = (double)terms[0] / terms[1];
    return (rate >= MIN_RATE && rate <= MAX_RATE) ||
           core_fail(error, "%g is outside the range %g to %g", rate, MIN_RATE, MAX_RATE);
}

AppValue app_frames_value(AppFrames *frames) {
    return (AppValue){.read = read_frames, .target = frames};
}

AppValue app_ticks_per_frame_value(double *ticks) {
    return app_real_value(ticks, 0, MAX_TICKS_PER_FRAME);
}

void app_add_film(AppCommand *command, AppFilmOptions *options) {
    *options = (AppFilmOptions){.turn_frames = DEFAULT_TURN_FRAMES, .rate = {DEFAULT_RATE, 1}};
    app_add_option(
        command, "frames", "A:B",
        "Draw these frames of a film, both included; finished ones are kept. A model "
        "plays its animation, and 'all' is all of that. Default: all of the path, turn or day.",
        (AppValue){.read = read_frames_or_all, .target = options});
    app_add_option(command, "path", "FILE",
                   "Move the camera through keys, one a line: FRAME X,Y,Z X,Y,Z (camera, look-at).",
                   app_text_value(&options->path));
    app_add_flag(command, "turntable", "Circle the model, or the --look-at point.",
                 &options->has_turntable);
    app_add_option(command, "turn-frames", "N", "The frames in one such circle. Default 120.",
                   app_integer_value(&options->turn_frames, 1, APP_MAX_FRAME));
    app_add_option(command, "day-frames", "N", "Let 24 hours pass in N frames, from --time.",
                   app_integer_value(&options->day_frames, 1, APP_MAX_FRAME));
    app_add_option(command, "fps", "RATE", "Frames a second, as 24 or 30000/1001. Default 30.",
                   (AppValue){.read = read_rate, .target = &options->rate});
    app_add_option(command, "ticks-per-frame", "N",
                   "With --ticks, the game's speed in a film. Default: real time, 60 / RATE.",
                   app_ticks_per_frame_value(&options->ticks_per_frame));
    options->ticks_per_frame = NAN;
}

bool app_wants_film(const AppCommand *command) {
    return app_was_given(command, "frames") || app_was_given(command, "path") ||
           app_was_given(command, "turntable") || app_was_given(command, "day-frames");
}

// NULL unless the name is of a format that can only be a film.
static const char *video_format_of(const char *output) {
    if (strcmp(output, "-") == 0 || core_path_has_extension(output, ".y4m")) return "Y4M";
    return core_path_has_extension(output, ".mp4") ? "MP4" : NULL;
}

static bool is_numbered(const char *output) {
    AppPattern pattern;
    return app_pattern_parse(&pattern, output, &(CoreError){0}) && pattern.digits;
}

bool app_is_one_file_film(const char *output) {
    return video_format_of(output) ||
           (core_path_has_extension(output, ".gif") && !is_numbered(output));
}

static AppStatus check_still(const AppCommand *command, const char *output) {
    static const char needs_film[] = "--frames A:B, --path FILE or --turntable";
    static const char *const film_only[] = {"fps", "ticks-per-frame"};
    for (size_t i = 0; i < CORE_COUNT(film_only); i++)
        if (app_was_given(command, film_only[i]))
            return app_usage_error(command, "--%s is for a film: give %s", film_only[i],
                                   needs_film);
    if (strcmp(output, "-") == 0)
        return app_usage_error(command,
                               "-o needs a file, or /dev/stdout, for one picture; for a Y4M film, "
                               "give %s",
                               needs_film);
    if (video_format_of(output))
        return app_usage_error(command, "-o '%.200s': for %s film, give %s", output,
                               *video_format_of(output) == 'Y' ? "a Y4M" : "an MP4", needs_film);
    if (is_numbered(output))
        app_warning("%s: is one picture of that very name; for a film, give %s", output,
                    needs_film);
    return APP_DONE;
}

static AppStatus check_one_file(const AppCommand *command, const AppRenderOptions *render) {
    const char *video = video_format_of(render->output);
    if (render->view.pass == VXK_PASS_DEPTH)
        return app_usage_error(command, "%s cannot hold --pass depth: give -o out%%04d.pfm",
                               video ? video : "GIF");
    if (video && render->view.background.kind == VXK_TRANSPARENT)
        return app_usage_error(command, "%s has no transparency: give -o out%%04d.png, or a .gif",
                               video);
    if (strcmp(render->output, "-") == 0 && core_descriptor_is_terminal(CORE_STANDARD_OUTPUT))
        return app_usage_error(command, "-o - would write a film to the terminal: pipe it to a "
                                        "program such as ffmpeg, as the help shows");
    return APP_DONE;
}

static AppStatus check_pattern(const AppCommand *command, const char *output,
                               const AppFilmOptions *film) {
    AppPattern pattern;
    CoreError error;
    if (!app_pattern_parse(&pattern, output, &error))
        return app_usage_error(command, "-o '%.200s': %s", output, error.message);
    if (pattern.digits || (app_was_given(command, "frames") && !film->plays_animation &&
                           film->frames.first == film->frames.last))
        return APP_DONE;
    return app_usage_error(command,
                           "-o '%.200s': a film needs numbered files, as out%%04d.png; "
                           "or a .gif, .mp4 or .y4m file; or - for Y4M on standard output",
                           output);
}

AppStatus app_check_film(const AppCommand *command, const AppRenderOptions *render,
                         const AppFilmOptions *film) {
    static const char *const needs[][2] = {{"turn-frames", "turntable"},
                                           {"ticks-per-frame", "ticks"}};
    static const char *const clashes[][3] = {{"path", "turntable", "move the camera"},
                                             {"path", "camera", "place the camera"},
                                             {"path", "look-at", "aim the camera"},
                                             {"day-frames", "sun", "place the sun"}};
    if (!app_check_needs(command, needs, CORE_COUNT(needs))) return APP_WRONG_USAGE;
    for (size_t i = 0; i < CORE_COUNT(clashes); i++)
        if (app_was_given(command, clashes[i][0]) && app_was_given(command, clashes[i][1]))
            return app_usage_error(command, "--%s and --%s both %s: give one of them",
                                   clashes[i][0], clashes[i][1], clashes[i][2]);
    if (render->view.vantage.has_angles && film->path)
        return app_usage_error(command, "--path and --view both aim the camera: give one of them");
    if (!app_wants_film(command)) return check_still(command, render->output);
    return app_is_one_file_film(render->output) ? check_one_file(command, render)
                                                : check_pattern(command, render->output, film);
}

AppFrames app_film_frames(const AppCommand *command, const AppFilmOptions *options,
                          const AppPath *path, int32_t last_of_model) {
    if (options->plays_animation) return (AppFrames){0, core_min(last_of_model, APP_MAX_FRAME)};
    if (app_was_given(command, "frames")) return options->frames;
    AppFrames frames = {0, options->has_turntable ? options->turn_frames - 1 : 0};
    if (path->count) frames = (AppFrames){path->keys[0].frame, path->keys[path->count - 1].frame};
    frames.last = core_max(frames.last, options->day_frames - 1);
    return frames;
}

double app_film_ticks(const AppFilmOptions *options, int32_t frame) {
    if (!isnan(options->ticks_per_frame)) return frame * options->ticks_per_frame;
    return (double)frame * VXK_TICKS_PER_SECOND * options->rate.seconds / options->rate.frames;
}
