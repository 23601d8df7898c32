// Fills a window with a picture that is already on the GPU, under pixels that the CPU drew.
#ifndef TRIANGLE_GL_SCREEN_H
#define TRIANGLE_GL_SCREEN_H
#include "triangle/gl/program.h"
#include "triangle/gl/texture.h"

// Starts as {0}.
typedef struct {
    TriangleProgram program;
    TriangleTexture overlay;
    GLuint vertices;
} TriangleScreen;

// The overlay is as large as the window: 0xAARRGGBB with premultiplied alpha, top row first.
// `picture` is a texture of any size, or 0 for black.
bool triangle_screen_show(TriangleScreen *screen, GLuint picture, const uint32_t *overlay,
                          int width, int height, CoreError *error);
void triangle_screen_free(TriangleScreen *screen);
#endif
