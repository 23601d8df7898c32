#include "triangle/gl/context.h"

#include "core/os/process.h"

#include <stdio.h>

void triangle_gl_limit_threads(int threads) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", threads == 1 ? 0 : threads); // 0 is the caller's own.
    if (threads > 0) core_process_default_variable("LP_NUM_THREADS", text);
}

bool triangle_gl_accept(CoreError *error) {
#ifndef _WIN32
    // Libepoxy takes the oldest functions from one of these, whoever made the context.
    if (!core_process_load_library("libGL.so.1") && !core_process_load_library("libOpenGL.so.0"))
        return core_fail_as(error, VXK_NO_OPENGL,
                            "neither libGL.so.1 nor libOpenGL.so.0 can be loaded");
#endif
    return epoxy_gl_version() >= 33 ||
           core_fail_as(error, VXK_NO_OPENGL, "the driver's OpenGL is older");
}

const char *triangle_gl_renderer(void) {
    const GLubyte *name = glGetString(GL_RENDERER);
    return name ? (const char *)name : "unknown";
}

bool triangle_gl_check(CoreError *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return core_fail_as(error, VXK_NO_MEMORY,
                            "OpenGL is out of memory: lower the budget or the size");
    return code == GL_NO_ERROR ||
           core_fail_as(error, VXK_NO_OPENGL, "OpenGL reported error 0x%04x", code);
}
