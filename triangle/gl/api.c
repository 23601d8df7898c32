#include "triangle/gl/api.h"

#include "core/math/maths.h"

#include <stddef.h>

bool triangle_gl_load(TriangleGl *gl, void *(*find)(const char *name), CoreError *error) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ROW(name, type) {"gl" #name, offsetof(TriangleGl, name)},
        TRIANGLE_GL_FUNCTIONS(ROW)
#undef ROW
    };
    for (size_t i = 0; i < CORE_COUNT(functions); i++) {
        void *address = find(functions[i].name);
        if (!address)
            return core_fail_as(error, VXK_NO_OPENGL, "the driver lacks %s", functions[i].name);
        memcpy((char *)gl + functions[i].offset, &address, sizeof address);
    }
    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    return 10 * major + minor >= 33 ||
           core_fail_as(error, VXK_NO_OPENGL, "the driver's OpenGL is older");
}

const char *triangle_gl_renderer(const TriangleGl *gl) {
    const GLubyte *name = gl->GetString(GL_RENDERER);
    return name ? (const char *)name : "unknown";
}

bool triangle_gl_check(const TriangleGl *gl, CoreError *error) {
    GLenum code = gl->GetError();
    if (code == GL_OUT_OF_MEMORY)
        return core_fail_as(error, VXK_NO_MEMORY,
                            "OpenGL is out of memory: lower the budget or the size");
    return code == GL_NO_ERROR ||
           core_fail_as(error, VXK_NO_OPENGL, "OpenGL reported error 0x%04x", code);
}
