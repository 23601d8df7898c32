#include "triangle/gl/headless.h"

#define EGL_NO_X11
#include <epoxy/egl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CARDS = 32 };

struct TriangleHeadless {
    EGLDisplay display;
    EGLContext context;
};

bool triangle_headless_enter(const TriangleHeadless *headless, CoreError *error) {
    return (eglBindAPI(EGL_OPENGL_API) &&
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context)) ||
           core_fail_as(error, VXK_NO_OPENGL, "EGL cannot use its context on this thread");
}

void triangle_headless_leave(const TriangleHeadless *headless) {
    if (eglGetCurrentContext() == headless->context)
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static bool create_context(TriangleHeadless *headless, CoreError *error) {
    // clang-format off
    const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                             EGL_NONE};
    // clang-format on
    if (eglBindAPI(EGL_OPENGL_API))
        headless->context =
            eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes);
    return headless->context ||
           core_fail_as(error, VXK_NO_OPENGL, "the EGL driver offers no such context");
}

static void destroy_context(TriangleHeadless *headless) {
    if (!headless->context) return;
    triangle_headless_leave(headless);
    eglDestroyContext(headless->display, headless->context);
    headless->context = NULL;
}

// Displays are shared by the whole process, so none is ever terminated.
static bool try_display(TriangleHeadless *headless, EGLDisplay display, CoreError *error) {
    if (!display || !eglInitialize(display, NULL, NULL)) return false;
    headless->display = display;
    if (create_context(headless, error) && triangle_headless_enter(headless, error) &&
        triangle_gl_accept(error))
        return true;
    destroy_context(headless);
    return false;
}

static bool has_extension(const char *name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static EGLDisplay display_of(EGLenum platform, void *device) {
    if (!has_extension("EGL_EXT_platform_base")) return EGL_NO_DISPLAY;
    return eglGetPlatformDisplayEXT(platform, device, NULL);
}

// The graphics cards of EGL_EXT_platform_device, which is how NVIDIA's driver works with no
// display.
static int list_cards(EGLDeviceEXT cards[MAX_CARDS]) {
    EGLint count = 0;
    if (!has_extension("EGL_EXT_device_base") || !eglQueryDevicesEXT(MAX_CARDS, cards, &count))
        return 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(cards[i], EGL_EXTENSIONS);
        if (!extensions || !strstr(extensions, "EGL_MESA_device_software"))
            cards[kept++] = cards[i];
    }
    return kept;
}

// Mesa falls back on these by itself, when it has no driver for the card.
static bool is_software(void) {
    const char *name = triangle_gl_renderer();
    return strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

static bool find_context(TriangleHeadless *headless, CoreError *error) {
    if (!epoxy_has_egl()) return core_fail_as(error, VXK_NO_OPENGL, "libEGL.so.1 cannot be loaded");
    core_fail_as(error, VXK_NO_OPENGL, "EGL has no driver that works");
    EGLDisplay surfaceless = display_of(EGL_PLATFORM_SURFACELESS_MESA, NULL);
    bool has_context = try_display(headless, surfaceless, error);
    if (has_context && (!is_software() || getenv("LIBGL_ALWAYS_SOFTWARE"))) return true;
    EGLDeviceEXT cards[MAX_CARDS];
    int count = list_cards(cards);
    if (has_context && count == 0) return true;
    destroy_context(headless);
    for (int i = 0; i < count; i++)
        if (try_display(headless, display_of(EGL_PLATFORM_DEVICE_EXT, cards[i]), error))
            return true;
    // Some makers' drivers have only the default.
    return try_display(headless, has_context ? surfaceless : eglGetDisplay(EGL_DEFAULT_DISPLAY),
                       error);
}

TriangleHeadless *triangle_headless_open(CoreError *error) {
    TriangleHeadless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    CoreError cause;
    if (find_context(headless, &cause)) return headless;
    free(headless);
    core_fail_as(error, VXK_NO_OPENGL,
                 "triangles need OpenGL 3.3, but %s. On Debian, libegl1, libopengl0, libegl-mesa0 "
                 "and libgl1-mesa-dri provide it with no GPU",
                 cause.message);
    return NULL;
}

void triangle_headless_close(TriangleHeadless *headless) {
    if (headless) destroy_context(headless);
    free(headless);
}
