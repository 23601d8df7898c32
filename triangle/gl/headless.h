// An OpenGL context with no window and no display, through EGL.
#ifndef TRIANGLE_GL_HEADLESS_H
#define TRIANGLE_GL_HEADLESS_H
#include "triangle/gl/api.h"

typedef struct TriangleHeadless TriangleHeadless;

// NULL on failure, with a message that says what is missing.
TriangleHeadless *triangle_headless_open(CoreError *error);
void triangle_headless_close(TriangleHeadless *headless); // Accepts NULL.

// Makes it this thread's current context.
const TriangleGl *triangle_headless_use(const TriangleHeadless *headless);
#endif
