// OpenGL 3.3, through libepoxy, which loads it at the first call. So the program starts without it.
// Libepoxy aborts at a call that it cannot make: call nothing until triangle_gl_accept has passed.
#ifndef TRIANGLE_GL_CONTEXT_H
#define TRIANGLE_GL_CONTEXT_H
#include "core/base/error.h"

#include <epoxy/gl.h>

// Mesa's software rasteriser has threads of its own. Call this before any context is made.
void triangle_gl_limit_threads(int threads);
// Fails unless the thread's current context can be reached, and is of version 3.3 or later.
bool triangle_gl_accept(CoreError *error);
// The driver's name for what draws, such as a card. It lasts as long as the context.
const char *triangle_gl_renderer(void);
// Fails if any call has failed since the last check.
bool triangle_gl_check(CoreError *error);
#endif
