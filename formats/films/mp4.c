#include "core/os/filter.h"
#include "formats/films/film.h"

static const char to_bt709[] =
    "scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

typedef struct {
    CoreOutput output;
    CoreFilter ffmpeg;
    bool is_running;
} Mp4;

// It never hears the file's name, which it might take for an option or a protocol. It chooses the
// codec: H.264 where it has that.
static bool start_ffmpeg(Mp4 *mp4, const FormatFilmOptions *options, CoreError *error) {
    char size[32], rate[32];
    (void)snprintf(size, sizeof size, "%dx%d", options->width, options->height);
    (void)snprintf(rate, sizeof rate, "%d/%d", options->rate.frames, options->rate.seconds);
    const bool can_seek = CORE_FILTER_CAN_REOPEN && mp4->output.target[0] != '\0';
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0", "-vf", to_bt709, "-crf", "18", "-f", "mp4",
        "-movflags", can_seek ? "+faststart" : "+frag_keyframe+empty_moov",
        can_seek ? "file:/dev/fd/1" : "pipe:1", NULL};
    // clang-format on
    return core_filter_start(&mp4->ffmpeg, arguments, &mp4->output, error);
}

static bool open_mp4(void *film, const FormatFilmOptions *options, CoreError *error) {
    Mp4 *mp4 = film;
    if (options->width % 2 || options->height % 2)
        return core_fail_as(error, VXK_BAD_ARGUMENT,
                            "%s: an MP4 needs an even width and height, not %dx%d", options->path,
                            options->width, options->height);
    if (!core_output_open(&mp4->output, options->path, error)) return false;
    mp4->is_running = start_ffmpeg(mp4, options, error);
    if (mp4->is_running) return true;
    core_output_abandon(&mp4->output);
    return core_blame(error, "%s", options->path);
}

static bool finish_ffmpeg(Mp4 *mp4, CoreError *error) {
    const bool was_running = mp4->is_running;
    mp4->is_running = false;
    return (was_running ? core_filter_finish(&mp4->ffmpeg, error)
                        : core_fail_as(error, VXK_IO, "ffmpeg has stopped")) ||
           core_blame(error, "%s", mp4->output.path);
}

static bool write_frame(void *film, const CoreImage *rgba, CoreError *error) {
    Mp4 *mp4 = film;
    if (mp4->is_running &&
        core_filter_send(&mp4->ffmpeg, rgba->rgba, 4 * (size_t)rgba->width * (size_t)rgba->height))
        return true;
    return finish_ffmpeg(mp4, error) &&
           core_fail_as(error, VXK_IO, "%s: ffmpeg has stopped reading", mp4->output.path);
}

static void abandon(void *film) {
    Mp4 *mp4 = film;
    if (mp4->is_running) core_filter_kill(&mp4->ffmpeg);
    core_output_abandon(&mp4->output);
}

static bool commit(void *film, CoreError *error) {
    Mp4 *mp4 = film;
    if (finish_ffmpeg(mp4, error)) return core_output_commit(&mp4->output, error);
    abandon(mp4);
    return false;
}

const FormatFilmType format_mp4_film = {sizeof(Mp4), open_mp4, write_frame, commit, abandon};
