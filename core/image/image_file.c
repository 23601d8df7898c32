#include "core/image/image_file.h"

#include "core/image/png_encoder.h"
#include "core/math/maths.h"

#include <assert.h>
#include <errno.h>
#include <libdeflate.h>
#include <stb_image.h>
#include <stdlib.h>

enum {
    MAX_PNG_BYTES = INT32_MAX, // stb_image counts bytes in an int.
    SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, // Length, type and checksum.
    HEADER_BYTES = 13,
    HEADER_END = SIGNATURE_BYTES + CHUNK_FRAME_BYTES + HEADER_BYTES,
};

static size_t pixel_count(const CoreImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

// The file is opened only once there are bytes for it. Compressing takes seconds, and a Ctrl-C in
// that time would otherwise leave a temporary file behind.
typedef struct {
    const char *path;
    CoreError *error;
    CoreOutput output;
    bool has_bytes, is_open;
} Sink;

static void receive(Sink *sink, const void *bytes, size_t size) {
    if (!sink->has_bytes) sink->is_open = core_output_open(&sink->output, sink->path, sink->error);
    sink->has_bytes = true;
    if (sink->is_open) (void)core_output_write(&sink->output, bytes, size);
}

static void put_big_endian(uint8_t *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(number >> (24 - 8 * i));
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
    put_big_endian(chunk.bytes, (uint32_t)checked - 4);
    memcpy(chunk.bytes + 4, start, sizeof start);
    memcpy(chunk.bytes + 4 + sizeof start, note, length + 1);
    put_big_endian(chunk.bytes + 4 + checked, libdeflate_crc32(0, chunk.bytes + 4, checked));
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

static void encode_pfm(const CoreImage *image, Sink *sink) {
    size_t width = (size_t)image->width;
    uint8_t *row = malloc(4 * width);
    if (!row) return;
    char header[64];
    int length = snprintf(header, sizeof header, "Pf\n%d %d\n-1.0\n", image->width, image->height);
    receive(sink, header, (size_t)length);
    for (size_t y = (size_t)image->height; y-- > 0;) {
        for (size_t i = 0; i < 4 * width; i++)
            row[i] = (uint8_t)(core_float_bits(image->depth[y * width + i / 4]) >> i % 4 * 8);
        receive(sink, row, 4 * width);
    }
    free(row);
}

bool core_image_write(const CoreImage *image, const char *path, CoreError *error) {
    return core_image_write_noted(image, NULL, path, error);
}

bool core_image_write_noted(const CoreImage *image, const char *note, const char *path,
                            CoreError *error) {
    Sink sink = {.path = path, .error = error};
    if (image->format == CORE_IMAGE_DEPTH)
        encode_pfm(image, &sink);
    else
        encode_png(image, note, &sink);
    if (!sink.has_bytes)
        return core_fail_as(error, VXK_NO_MEMORY, "%s: cannot encode: out of memory", path);
    return sink.is_open && core_output_commit(&sink.output, error);
}

static uint32_t read_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_whole_chunk(CoreBytes file, size_t at) {
    return file.size - at >= CHUNK_FRAME_BYTES &&
           read_big_endian(file.bytes + at) <= file.size - at - CHUNK_FRAME_BYTES;
}

size_t core_png_length(CoreBytes file) {
    size_t at = SIGNATURE_BYTES;
    for (bool is_last = false; !is_last && has_whole_chunk(file, at);) {
        is_last = memcmp(file.bytes + at + 4, "IEND", 4) == 0;
        at += CHUNK_FRAME_BYTES + read_big_endian(file.bytes + at);
    }
    return at;
}

// stb_image ignores checksums, and would decode a damaged file into a wrong picture.
static bool check_chunks(CoreBytes file, const char *path, CoreError *error) {
    for (size_t at = SIGNATURE_BYTES; has_whole_chunk(file, at);) {
        size_t length = read_big_endian(file.bytes + at);
        const uint8_t *type = file.bytes + at + 4;
        if (libdeflate_crc32(0, type, 4 + length) != read_big_endian(type + 4 + length))
            return core_fail(error, "%s: the PNG chunk at byte %zu is damaged", path, at);
        if (memcmp(type, "IEND", 4) == 0) return true;
        at += CHUNK_FRAME_BYTES + length;
    }
    return core_fail(error, "%s: the PNG file is cut short", path);
}

// Keeps stb_image away from its other decoders, and from sizes that would exhaust memory.
static bool check_header(CoreBytes file, const char *path, int max_side, CoreError *error) {
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    const size_t length = sizeof start - 1;
    if (file.size < length + HEADER_BYTES || memcmp(file.bytes, start, length) != 0)
        return core_fail(error, "%s: not a PNG file", path);
    uint32_t width = read_big_endian(file.bytes + length);
    uint32_t height = read_big_endian(file.bytes + length + 4);
    if (width && height && width <= (uint32_t)max_side && height <= (uint32_t)max_side) return true;
    return core_fail(error, "%s: a picture of %ux%u is outside the range 1x1 to %dx%d", path, width,
                     height, max_side, max_side);
}

static bool decode_png(CoreImage *image, CoreBytes file, const char *path, CoreError *error) {
    int width, height, channels;
    errno = 0; // stb_image does not always say that an allocation failed.
    uint8_t *rgba =
        stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, &channels, 4);
    // Its reason for failing is not passed on, since that can quote bytes of the file.
    if (!rgba)
        return core_fail_as(error, VXK_NO_MEMORY, "%s: %s", path,
                            errno == ENOMEM ? "out of memory" : "the PNG data is damaged");
    bool created = core_image_create(image, width, height, CORE_IMAGE_RGBA, error);
    if (created) memcpy(image->rgba, rgba, 4 * pixel_count(image));
    stbi_image_free(rgba);
    return created;
}

bool core_image_decode_png(CoreImage *image, CoreBytes file, const char *path, int max_side,
                           CoreError *error) {
    *image = (CoreImage){0};
    return check_header(file, path, max_side, error) && check_chunks(file, path, error) &&
           decode_png(image, file, path, error);
}

// Any other file, however long, reads as empty.
static bool read_if_png(const char *path, CoreBytes *file, CoreError *error) {
    return core_file_read_marked(path, MAX_PNG_BYTES, "\x89PNG", 0, file, error);
}

bool core_image_read_png(CoreImage *image, const char *path, CoreError *error) {
    *image = (CoreImage){0};
    CoreBytes file;
    bool decoded = read_if_png(path, &file, error) &&
                   core_image_decode_png(image, file, path, CORE_IMAGE_MAX_SIDE, error);
    core_bytes_free(&file);
    return decoded;
}

bool core_png_has_note(const char *path, const char *note) {
    NoteChunk chunk = note_chunk(note);
    CoreBytes file;
    CoreError ignored;
    bool has_note = read_if_png(path, &file, &ignored) && file.size > HEADER_END + chunk.size &&
                    memcmp(file.bytes + HEADER_END, chunk.bytes, chunk.size) == 0 &&
                    check_header(file, path, CORE_IMAGE_MAX_SIDE, &ignored) &&
                    check_chunks(file, path, &ignored);
    core_bytes_free(&file);
    return has_note;
}
