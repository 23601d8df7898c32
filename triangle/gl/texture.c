#include "triangle/gl/texture.h"

static const struct {
    GLint stored;
    GLenum channels, type;
} formats[] = {
    [TRIANGLE_SURFACES] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [TRIANGLE_LAYERS] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [TRIANGLE_FLOATS] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TRIANGLE_COLORS] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TRIANGLE_LAMPS] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    [TRIANGLE_OVERLAY] = {GL_RGBA8, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV},
    [TRIANGLE_MATERIALS] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    [TRIANGLE_NOISE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [TRIANGLE_DEPTHS] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    [TRIANGLE_SHADOWS] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    [TRIANGLE_TINTS] = {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1},
};

void triangle_texture_size(TriangleTexture *texture, TriangleFormat format, int width, int height,
                           int layers) {
    bool is_shadow = format == TRIANGLE_SHADOWS, is_map = is_shadow || format == TRIANGLE_TINTS;
    GLenum kind = is_map || format == TRIANGLE_LAYERS ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    if (!texture->name) glGenTextures(1, &texture->name);
    glBindTexture(kind, texture->name);
    if (texture->width == width && texture->height == height && texture->layers >= layers) return;
    *texture = (TriangleTexture){texture->name, width, height, layers};
    GLint filter = is_map || format == TRIANGLE_NOISE ? GL_LINEAR : GL_NEAREST;
    GLint wrap = format == TRIANGLE_NOISE ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    if (is_shadow) glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    if (kind == GL_TEXTURE_2D_ARRAY) {
        glTexImage3D(kind, 0, formats[format].stored, width, height, layers, 0,
                     formats[format].channels, formats[format].type, NULL);
    } else {
        glTexImage2D(kind, 0, formats[format].stored, width, height, 0, formats[format].channels,
                     formats[format].type, NULL);
    }
}

void triangle_texture_fill(TriangleTexture *texture, TriangleFormat format, int width, int height,
                           const void *pixels, int stride) {
    triangle_texture_size(texture, format, width, height, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, formats[format].channels,
                    formats[format].type, pixels);
}

void triangle_texture_free(TriangleTexture *texture) {
    if (texture->name) glDeleteTextures(1, &texture->name);
    *texture = (TriangleTexture){0};
}

void triangle_words_fill(TriangleWords *array, const uint32_t *words, size_t count) {
    triangle_words_free(array);
    glGenBuffers(1, &array->buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, array->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *words), words, GL_STATIC_DRAW);
    glGenTextures(1, &array->texture);
    glBindTexture(GL_TEXTURE_BUFFER, array->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, array->buffer);
}

void triangle_words_write(const TriangleWords *array, const uint32_t *words, size_t count) {
    glBindBuffer(GL_TEXTURE_BUFFER, array->buffer);
    glBufferSubData(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)(count * sizeof *words), words);
}

void triangle_words_copy(const TriangleWords *to, size_t to_first, const TriangleWords *from,
                         size_t from_first, size_t count) {
    const GLintptr each = sizeof(uint32_t);
    glBindBuffer(GL_COPY_READ_BUFFER, from->buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, to->buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_TEXTURE_BUFFER, (GLintptr)from_first * each,
                        (GLintptr)to_first * each, (GLsizeiptr)count * each);
}

void triangle_words_free(TriangleWords *array) {
    if (!array->buffer) return;
    glDeleteTextures(1, &array->texture);
    glDeleteBuffers(1, &array->buffer);
    *array = (TriangleWords){0};
}
