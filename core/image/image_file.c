#include "core/image/image_file.h"

#include "core/image/exr_encoder.h"
#include "core/image/gif_encoder.h"
#include "core/image/jpeg_encoder.h"
#include "core/image/png_decoder.h"
#include "core/image/png_encoder.h"
#include "core/math/maths.h"
#include "core/os/path.h"

#include <assert.h>
#include <libdeflate.h>
#include <stdlib.h>

enum {
    MAX_PNG_BYTES = INT32_MAX, // Twice the size of the largest picture.
    SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, // Length, type and checksum.
    HEADER_BYTES = 13,
    HEADER_END = SIGNATURE_BYTES + CHUNK_FRAME_BYTES + HEADER_BYTES,
};

// The file is opened only once there are bytes for it. Compressing takes seconds, and a Ctrl-C in
// that time would otherwise leave a temporary file behind.
typedef struct {
    const char *path;
    CoreError *error;
    CoreOutput output;
    bool has_bytes, is_open;
} Sink;

static void receive(void *context, const void *bytes, size_t size) {
    Sink *sink = context;
    if (!sink->has_bytes) sink->is_open = core_output_open(&sink->output, sink->path, sink->error);
    sink->has_bytes = true;
    if (sink->is_open) (void)core_output_write(&sink->output, bytes, size);
}

typedef struct {
    uint8_t bytes[CHUNK_FRAME_BYTES + sizeof "Comment" + CORE_IMAGE_MAX_NOTE_BYTES];
    size_t size;
} NoteChunk;

static NoteChunk note_chunk(const char *note) {
    static const char start[] = "tEXtComment";
    size_t length = strlen(note), checked = sizeof start + length;
    assert(length <= CORE_IMAGE_MAX_NOTE_BYTES);
    NoteChunk chunk = {.size = 4 + checked + 4};
    core_put_big(chunk.bytes, checked - 4, 4);
    memcpy(chunk.bytes + 4, start, sizeof start);
    memcpy(chunk.bytes + 4 + sizeof start, note, length + 1);
    core_put_big(chunk.bytes + 4 + checked, libdeflate_crc32(0, chunk.bytes + 4, checked), 4);
    return chunk;
}

// When out of memory, the encoders send nothing.
static void encode_png(const CoreImage *image, const char *note, Sink *sink) {
    CoreBytes file = core_png_encode(image);
    if (!file.bytes) return;
    receive(sink, file.bytes, HEADER_END);
    if (note) {
        NoteChunk chunk = note_chunk(note);
        receive(sink, chunk.bytes, chunk.size);
    }
    receive(sink, file.bytes + HEADER_END, file.size - HEADER_END);
    core_bytes_free(&file);
}

static void encode_exr(const CoreImage *image, Sink *sink) {
    CoreBytes file = core_exr_encode(image);
    if (file.bytes) receive(sink, file.bytes, file.size);
    core_bytes_free(&file);
}

static void encode_pfm(const CoreImage *image, Sink *sink) {
    const bool is_color = image->format == CORE_IMAGE_LINEAR;
    const size_t width = (size_t)image->width, channels = is_color ? 3 : 1,
                 stride = is_color ? 4 : 1;
    uint8_t *row = malloc(4 * channels * width);
    if (!row) return;
    char header[64];
    int length = snprintf(header, sizeof header, "P%c\n%d %d\n-1.0\n", is_color ? 'F' : 'f',
                          image->width, image->height);
    receive(sink, header, (size_t)length);
    for (size_t y = (size_t)image->height; y-- > 0;) {
        const float *pixel = image->linear + y * width * stride;
        uint8_t *to = row;
        for (size_t x = 0; x < width; x++, pixel += stride)
            for (size_t i = 0; i < 4 * channels; i++)
                *to++ = (uint8_t)(core_float_bits(pixel[i / 4]) >> i % 4 * 8);
        receive(sink, row, 4 * channels * width);
    }
    free(row);
}

bool core_image_write(const CoreImage *image, const char *path, CoreError *error) {
    return core_image_write_noted(image, NULL, path, error);
}

bool core_image_names_jpeg(const char *path) {
    return core_path_has_extension(path, ".jpg") || core_path_has_extension(path, ".jpeg");
}

static bool names_lossy_picture(const char *path) {
    return core_image_names_jpeg(path) || core_path_has_extension(path, ".gif");
}

bool core_image_is_written_as_png(CoreImageFormat format, const char *path) {
    return format == CORE_IMAGE_RGBA && !names_lossy_picture(path);
}

static void encode_lossily(const CoreImage *image, int quality, Sink *sink) {
    if (core_image_names_jpeg(sink->path)
            ? core_jpeg_encode(image, quality ? quality : CORE_USUAL_JPEG_QUALITY, receive, sink)
            : core_gif_encode(image, receive, sink))
        return;
    if (sink->is_open) core_output_abandon(&sink->output);
    sink->has_bytes = false;
}

const char *core_image_wanted_extensions(CoreImageFormat format, const char *path) {
    const char *usual = format == CORE_IMAGE_RGBA ? ".png" : ".pfm";
    const bool is_linear = format == CORE_IMAGE_LINEAR;
    if (!core_path_extension(path) || core_path_has_extension(path, usual) ||
        (format == CORE_IMAGE_RGBA && names_lossy_picture(path)) ||
        (is_linear && core_path_has_extension(path, ".exr")) ||
        core_path_status(path).kind == CORE_PATH_SPECIAL)
        return NULL;
    return is_linear ? ".exr or .pfm" : format == CORE_IMAGE_RGBA ? ".png, .jpg or .gif" : usual;
}

bool core_image_write_noted(const CoreImage *image, const char *note, const char *path,
                            CoreError *error) {
    return core_image_write_graded(image, note, 0, path, error);
}

bool core_image_write_graded(const CoreImage *image, const char *note, int quality,
                             const char *path, CoreError *error) {
    const char *wanted = core_image_wanted_extensions(image->format, path);
    if (wanted)
        return core_fail_as(error, VXK_BAD_ARGUMENT,
                            "%s: for these pixels, the name must end in %s", path, wanted);
    Sink sink = {.path = path, .error = error};
    if (core_image_is_written_as_png(image->format, path))
        encode_png(image, note, &sink);
    else if (image->format == CORE_IMAGE_RGBA)
        encode_lossily(image, quality, &sink);
    else if (image->format == CORE_IMAGE_LINEAR && core_path_has_extension(path, ".exr"))
        encode_exr(image, &sink);
    else
        encode_pfm(image, &sink);
    if (!sink.has_bytes)
        return core_fail_as(error, VXK_NO_MEMORY, "%s: cannot encode: out of memory", path);
    return sink.is_open && core_output_commit(&sink.output, error);
}

static bool is_png(CoreBytes start) {
    return start.size >= 4 && memcmp(start.bytes, "\x89PNG", 4) == 0;
}

// Any other file, however long, reads as empty.
static bool read_if_png(const char *path, CoreBytes *file, CoreError *error) {
    return core_file_read_probed(path, MAX_PNG_BYTES, is_png, 0, file, error);
}

bool core_image_read_png(CoreImage *image, const char *path, CoreError *error) {
    *image = (CoreImage){0};
    CoreBytes file;
    bool decoded = read_if_png(path, &file, error) &&
                   core_png_decode(image, &file, path, CORE_IMAGE_MAX_SIDE, error);
    core_bytes_free(&file);
    return decoded;
}

bool core_png_has_note(const char *path, const char *note) {
    CoreBytes file;
    bool has_note = read_if_png(path, &file, &(CoreError){0}) && core_png_has_comment(file, note);
    core_bytes_free(&file);
    return has_note;
}
