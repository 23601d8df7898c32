// Textures that are made when first needed, and again when their size changes.
#ifndef TRIANGLE_GL_TEXTURE_H
#define TRIANGLE_GL_TEXTURE_H
#include "triangle/gl/context.h"

#include <stddef.h>

typedef enum {
    TRIANGLE_SURFACES,  // Four words: see shaders/surface.glsl.
    TRIANGLE_LAYERS,    // Layers of those.
    TRIANGLE_FLOATS,    // Four floats.
    TRIANGLE_COLORS,    // Four bytes.
    TRIANGLE_LAMPS,     // Three roots of ten bits.
    TRIANGLE_OVERLAY,   // Four bytes, filled from 0xAARRGGBB.
    TRIANGLE_MATERIALS, // One id.
    TRIANGLE_NOISE,     // One byte, filtered and repeating.
    TRIANGLE_DEPTHS,
    TRIANGLE_SHADOWS, // Layers of depths, read by comparing.
    TRIANGLE_TINTS,   // Layers of colours of five bits, filtered.
} TriangleFormat;

// Starts as {0}.
typedef struct {
    GLuint name;
    int width, height, layers;
} TriangleTexture;

// `layers` counts only for the formats that have them. A new size loses the contents.
void triangle_texture_size(TriangleTexture *texture, TriangleFormat format, int width, int height,
                           int layers);
// Sizes it and fills it. `stride` is in pixels.
void triangle_texture_fill(TriangleTexture *texture, TriangleFormat format, int width, int height,
                           const void *pixels, int stride);
void triangle_texture_free(TriangleTexture *texture);

// An array that shaders read four words at a time. Starts as {0}.
typedef struct {
    GLuint buffer, texture;
} TriangleWords;

void triangle_words_fill(TriangleWords *array, const uint32_t *words, size_t count);
// These two are for an array that was filled from NULL, and so has only its size.
void triangle_words_write(const TriangleWords *array, const uint32_t *words, size_t count);
void triangle_words_copy(const TriangleWords *to, size_t to_first, const TriangleWords *from,
                         size_t from_first, size_t count);
void triangle_words_free(TriangleWords *array);
#endif
