#include "core/image/hdr_decoder.h"

#include <stdlib.h>
#include <string.h>

// It declares the functions of the formats that are left out.
#pragma GCC diagnostic ignored "-Wunused-function"
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

enum {
    MOST_PIXELS = CORE_IMAGE_MAX_SIDE / 2 * CORE_IMAGE_MAX_SIDE, // It is decoded whole.
    MOST_PIXELS_A_BYTE = 16,                                     // Eight bytes hold a run of 127.
};

typedef struct {
    CoreBytes file;
    size_t at;
    bool is_cut_short;
} Reader;

// Past the end, stb_image would read zeros, as empty runs and for ever. So it gets full runs.
static int take_bytes(void *context, char *bytes, int wanted) {
    Reader *reader = context;
    const size_t left = reader->file.size - reader->at;
    const size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(bytes, reader->file.bytes + reader->at, count);
    memset(bytes + count, 0xff, (size_t)wanted - count);
    reader->at += count;
    // It asks for less than its buffer only when it needs all of that.
    reader->is_cut_short |= count == 0 || (count < (size_t)wanted && wanted <= 4);
    return count ? (int)count : 1;
}

static int is_at_end(void *context) {
    const Reader *reader = context;
    return reader->at == reader->file.size;
}

static const stbi_io_callbacks callbacks = {.read = take_bytes,
                                            .eof = is_at_end}; // It never skips.

bool core_hdr_probe(CoreBytes start) {
    return start.size >= 2 && memcmp(start.bytes, "#?", 2) == 0;
}

static bool check_size(CoreBytes file, CoreError *error) {
    int width = 0, height = 0;
    if (!core_hdr_probe(file)) return core_fail(error, "not a Radiance .hdr picture");
    if (!stbi_info_from_callbacks(&callbacks, &(Reader){.file = file}, &width, &height, NULL))
        return core_fail(error, "the header is not that of a Radiance .hdr picture in RGB with its "
                                "top row first (FORMAT=32-bit_rle_rgbe, and -Y before +X)");
    if (width < 1 || height < 1 || width > CORE_IMAGE_MAX_SIDE || height > CORE_IMAGE_MAX_SIDE ||
        width * height > MOST_PIXELS)
        return core_fail(error, "a picture of %dx%d is outside the range 1x1 to %dx%d", width,
                         height, CORE_IMAGE_MAX_SIDE, MOST_PIXELS / CORE_IMAGE_MAX_SIDE);
    return (size_t)(width * height / MOST_PIXELS_A_BYTE) <= file.size ||
           core_fail(error, "the .hdr file is cut short");
}

// In place, from the last pixel.
static void add_alpha(float *floats, size_t pixels) {
    for (size_t i = pixels; i-- > 0;) {
        for (size_t channel = 3; channel-- > 0;)
            floats[4 * i + channel] = floats[3 * i + channel] < CORE_HDR_BRIGHTEST
                                          ? floats[3 * i + channel]
                                          : CORE_HDR_BRIGHTEST;
        floats[4 * i + 3] = 1;
    }
}

bool core_hdr_decode(CoreImage *image, CoreBytes file, CoreError *error) {
    *image = (CoreImage){0};
    if (!check_size(file, error)) return false;
    Reader reader = {.file = file};
    int width = 0, height = 0;
    // With four channels, the largest picture would pass its limit on bytes.
    float *colors = stbi_loadf_from_callbacks(&callbacks, &reader, &width, &height, NULL, 3);
    if (!colors || reader.is_cut_short) {
        free(colors);
        return core_fail(error, reader.is_cut_short
                                    ? "the .hdr file is cut short"
                                    : "the .hdr file is damaged, or memory ran out");
    }
    const size_t pixels = (size_t)width * (size_t)height;
    float *floats = realloc(colors, pixels * core_pixel_bytes(CORE_IMAGE_LINEAR));
    if (!floats) {
        free(colors);
        return core_fail_out_of_memory(error);
    }
    add_alpha(floats, pixels);
    *image = (CoreImage){width, height, CORE_IMAGE_LINEAR, {.linear = floats}};
    return true;
}
