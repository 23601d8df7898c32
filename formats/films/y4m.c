#include "formats/films/film.h"
#include "formats/films/yuv_simd.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FormatFilmOptions options;
    CoreOutput output;
    uint8_t *frame; // Its marker, and then its planes.
} Y4m;

static const char marker[] = "FRAME\n";
enum { MARKER_BYTES = sizeof marker - 1 };

// Each row of chroma adds up to zero, so grey is exactly 128.
static const FormatYuvMatrix bt601 = {
    {16829, 33039, 6416}, {-9714, -19070, 28784}, {28784, -24103, -4681}};
static const FormatYuvMatrix bt709 = {
    {11966, 40254, 4064}, {-6596, -22188, 28784}, {28784, -26145, -2639}};

static bool is_high_definition(const CoreImage *image) {
    return image->width >= 1280 || image->height > 576;
}

static size_t halved(int side) { return ((size_t)side + 1) / 2; }

static size_t frame_bytes(const FormatFilmOptions *options) {
    return MARKER_BYTES + (size_t)options->width * (size_t)options->height +
           2 * halved(options->width) * halved(options->height);
}

static void abandon(void *film) {
    Y4m *stream = film;
    free(stream->frame);
    core_output_abandon(&stream->output);
}

static bool open_y4m(void *film, const FormatFilmOptions *options, CoreError *error) {
    Y4m *stream = film;
    stream->options = *options;
    if (!core_output_open(&stream->output, options->path, error)) return false;
    stream->frame = malloc(frame_bytes(options));
    if (!stream->frame) {
        abandon(stream);
        return core_fail_out_of_memory(error);
    }
    memcpy(stream->frame, marker, MARKER_BYTES);
    char header[128];
    int length = snprintf(
        header, sizeof header, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
        options->width, options->height, options->rate.frames, options->rate.seconds);
    (void)core_output_write(&stream->output, header, (size_t)length);
    return true;
}

static void convert(Y4m *stream, const CoreImage *image) {
    void (*convert_rows)(const FormatYuvRows *) =
        CORE_SIMD_PICK(stream->options.simd, format_convert_rows);
    size_t width = (size_t)image->width, height = (size_t)image->height;
    size_t columns = halved(image->width), pairs = halved(image->height);
    uint8_t *luma = stream->frame + MARKER_BYTES, *blue = luma + width * height;
#pragma omp parallel for num_threads(stream->options.threads) schedule(dynamic, 16)
    for (size_t pair = 0; pair < pairs; pair++) {
        size_t upper = 2 * pair * width, lower = 2 * pair + 1 < height ? upper + width : upper;
        convert_rows(&(FormatYuvRows){.rgba = {image->rgba + 4 * upper, image->rgba + 4 * lower},
                                      .luma = {luma + upper, luma + lower},
                                      .blue = blue + pair * columns,
                                      .red = blue + (pairs + pair) * columns,
                                      .width = width,
                                      .matrix = is_high_definition(image) ? bt709 : bt601});
    }
}

static bool write_frame(void *film, const CoreImage *image, CoreError *error) {
    Y4m *stream = film;
    CoreOutput *output = &stream->output;
    convert(stream, image);
    if (core_output_write(output, stream->frame, frame_bytes(&stream->options)) &&
        core_output_flush(output))
        return true;
    return core_fail_as(error, VXK_IO, "%s: cannot write: %s", output->path,
                        output->failure == EPIPE
                            ? "the program that was reading it has closed the pipe"
                            : strerror(output->failure));
}

static bool commit(void *film, CoreError *error) {
    Y4m *stream = film;
    free(stream->frame);
    return core_output_commit(&stream->output, error);
}

const FormatFilmType format_y4m_film = {sizeof(Y4m), open_y4m, write_frame, commit, abandon};
