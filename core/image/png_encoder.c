#include "core/image/png_encoder.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFLATE_LEVEL = 2,
    // Each byte less the one above. Trying all five filters on a row takes longer than deflating
    // it.
    FILTER_UP = 2,
};

static unsigned char *deflate_rows(const unsigned char *rows, int size, int *packed_size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor) return NULL;
    size_t room = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    unsigned char *packed = malloc(room);
    if (packed)
        *packed_size = (int)libdeflate_zlib_compress(compressor, rows, (size_t)size, packed, room);
    libdeflate_free_compressor(compressor);
    return packed;
}

// The packaged library has its own slow deflate built in, so we compile a private copy.
#define STBIW_ZLIB_COMPRESS(rows, size, packed_size, level) deflate_rows(rows, size, packed_size)
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

static bool is_opaque(const CoreImage *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t alpha = UINT8_MAX;
    for (size_t i = 0; i < count; i++) alpha &= image->rgba[4 * i + 3];
    return alpha == UINT8_MAX;
}

static uint8_t *copy_without_alpha(const CoreImage *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    const uint8_t *rgba = image->rgba;
    uint8_t *rgb = malloc(3 * count + 1);
    if (!rgb) return NULL;
    // The next pixel replaces the fourth byte.
    for (size_t i = 0; i < count; i++) memcpy(rgb + 3 * i, rgba + 4 * i, 4);
    return rgb;
}

CoreBytes core_png_encode(const CoreImage *image) {
    // The setting is a global of stb's, which this writes once, before any thread reads it.
#pragma omp critical(png_filter)
    if (stbi_write_force_png_filter != FILTER_UP) stbi_write_force_png_filter = FILTER_UP;
    bool drops_alpha = is_opaque(image);
    uint8_t *rgb = drops_alpha ? copy_without_alpha(image) : NULL;
    if (drops_alpha && !rgb) return (CoreBytes){0};
    int size = 0;
    uint8_t *bytes = stbi_write_png_to_mem(rgb ? rgb : image->rgba, 0, image->width, image->height,
                                           rgb ? 3 : 4, &size);
    free(rgb);
    uint8_t *ended = bytes ? realloc(bytes, (size_t)size + 1) : NULL;
    if (!ended) {
        free(bytes);
        return (CoreBytes){0};
    }
    ended[size] = 0;
    return (CoreBytes){ended, (size_t)size};
}
