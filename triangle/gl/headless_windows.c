#include "triangle/gl/headless.h"

#include <epoxy/wgl.h>
#include <stdlib.h>

struct TriangleHeadless {
    HWND window;
    HDC surface;
    HGLRC context;
};

bool triangle_headless_enter(const TriangleHeadless *headless, CoreError *error) {
    return wglMakeCurrent(headless->surface, headless->context) ||
           core_fail_as(error, VXK_NO_OPENGL, "its context cannot be used on this thread");
}

void triangle_headless_leave(const TriangleHeadless *headless) {
    if (wglGetCurrentContext() == headless->context) wglMakeCurrent(NULL, NULL);
}

// A driver gives its newest version to those who ask for none.
static bool create_context(TriangleHeadless *headless, CoreError *error) {
    const PIXELFORMATDESCRIPTOR wish = {sizeof wish, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                        .cColorBits = 24};
    headless->window = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    headless->surface = headless->window ? GetDC(headless->window) : NULL;
    if (headless->surface &&
        SetPixelFormat(headless->surface, ChoosePixelFormat(headless->surface, &wish), &wish))
        headless->context = wglCreateContext(headless->surface);
    return headless->context || core_fail_as(error, VXK_NO_OPENGL, "the driver offers no context");
}

TriangleHeadless *triangle_headless_open(CoreError *error) {
    TriangleHeadless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    CoreError cause;
    if (create_context(headless, &cause) && triangle_headless_enter(headless, &cause) &&
        triangle_gl_accept(&cause))
        return headless;
    triangle_headless_close(headless);
    core_fail_as(error, VXK_NO_OPENGL, "triangles need OpenGL 3.3, but %s", cause.message);
    return NULL;
}

void triangle_headless_close(TriangleHeadless *headless) {
    if (!headless) return;
    if (headless->context) {
        triangle_headless_leave(headless);
        wglDeleteContext(headless->context);
    }
    if (headless->window) DestroyWindow(headless->window);
    free(headless);
}
