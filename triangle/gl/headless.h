// An OpenGL context that shows nothing: through EGL, or in a hidden window on Windows.
#ifndef TRIANGLE_GL_HEADLESS_H
#define TRIANGLE_GL_HEADLESS_H
#include "triangle/gl/context.h"

typedef struct TriangleHeadless TriangleHeadless;

// It is left current. NULL on failure, with a message that says what is missing.
TriangleHeadless *triangle_headless_open(CoreError *error);
void triangle_headless_close(TriangleHeadless *headless); // Accepts NULL.

// Makes it this thread's current context, until it is left. One thread at a time may be in it.
bool triangle_headless_enter(const TriangleHeadless *headless, CoreError *error);
void triangle_headless_leave(const TriangleHeadless *headless);
#endif
