#include "triangle/gl/texture.h"

static const struct {
    GLint stored;
    GLenum channels, type;
} formats[] = {
    [TRIANGLE_SURFACES] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [TRIANGLE_FLOATS] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TRIANGLE_COLORS] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TRIANGLE_LAMPS] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    [TRIANGLE_OVERLAY] = {GL_RGBA8, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV},
    [TRIANGLE_MATERIALS] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    [TRIANGLE_NOISE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [TRIANGLE_DEPTHS] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    [TRIANGLE_SHADOWS] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
};

void triangle_texture_size(const TriangleGl *gl, TriangleTexture *texture, TriangleFormat format,
                           int width, int height, int layers) {
    bool is_shadow = format == TRIANGLE_SHADOWS;
    GLenum kind = is_shadow ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    if (!texture->name) gl->GenTextures(1, &texture->name);
    gl->BindTexture(kind, texture->name);
    if (texture->width == width && texture->height == height && texture->layers >= layers) return;
    *texture = (TriangleTexture){texture->name, width, height, layers};
    GLint filter = is_shadow || format == TRIANGLE_NOISE ? GL_LINEAR : GL_NEAREST;
    GLint wrap = format == TRIANGLE_NOISE ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    if (is_shadow) {
        gl->TexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->TexImage3D(kind, 0, formats[format].stored, width, height, layers, 0,
                       formats[format].channels, formats[format].type, NULL);
    } else {
        gl->TexImage2D(kind, 0, formats[format].stored, width, height, 0, formats[format].channels,
                       formats[format].type, NULL);
    }
}

void triangle_texture_fill(const TriangleGl *gl, TriangleTexture *texture, TriangleFormat format,
                           int width, int height, const void *pixels, int stride) {
    triangle_texture_size(gl, texture, format, width, height, 1);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, formats[format].channels,
                      formats[format].type, pixels);
}

void triangle_texture_free(const TriangleGl *gl, TriangleTexture *texture) {
    if (texture->name) gl->DeleteTextures(1, &texture->name);
    *texture = (TriangleTexture){0};
}

void triangle_words_fill(const TriangleGl *gl, TriangleWords *array, const uint32_t *words,
                         size_t count) {
    triangle_words_free(gl, array);
    gl->GenBuffers(1, &array->buffer);
    gl->BindBuffer(GL_TEXTURE_BUFFER, array->buffer);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *words), words, GL_STATIC_DRAW);
    gl->GenTextures(1, &array->texture);
    gl->BindTexture(GL_TEXTURE_BUFFER, array->texture);
    gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, array->buffer);
}

void triangle_words_write(const TriangleGl *gl, const TriangleWords *array, const uint32_t *words,
                          size_t count) {
    gl->BindBuffer(GL_TEXTURE_BUFFER, array->buffer);
    gl->BufferSubData(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)(count * sizeof *words), words);
}

void triangle_words_copy(const TriangleGl *gl, const TriangleWords *to, size_t to_first,
                         const TriangleWords *from, size_t from_first, size_t count) {
    const GLintptr each = sizeof(uint32_t);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->buffer);
    gl->BindBuffer(GL_TEXTURE_BUFFER, to->buffer);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_TEXTURE_BUFFER, (GLintptr)from_first * each,
                          (GLintptr)to_first * each, (GLsizeiptr)count * each);
}

void triangle_words_free(const TriangleGl *gl, TriangleWords *array) {
    if (!array->buffer) return;
    gl->DeleteTextures(1, &array->texture);
    gl->DeleteBuffers(1, &array->buffer);
    *array = (TriangleWords){0};
}
