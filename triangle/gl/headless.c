#include "triangle/gl/headless.h"

#include "core/os/process.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libEGL.so.1"
enum { MAX_CARDS = 32 };

struct TriangleHeadless {
    TriangleGl gl;
    EGLDisplay display;
    EGLContext context;
    PFNEGLMAKECURRENTPROC make_current;
    PFNEGLDESTROYCONTEXTPROC destroy_context;
};

static void *open_library(void) { return core_process_load_library(LIBRARY); }

// ISO C has no cast from a symbol's address to a function.
static bool find_egl(const char *name, void *function) {
    void *library = open_library(),
         *address = library ? core_process_find_symbol(library, name) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static void *find_gl(const char *name) {
    PFNEGLGETPROCADDRESSPROC get_address = NULL;
    if (!find_egl("eglGetProcAddress", &get_address)) return NULL;
    void (*function)(void) = get_address(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static bool find_extension(const char *name, void *function) {
    void *address = find_gl(name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool create_context(TriangleHeadless *headless, CoreError *error) {
    PFNEGLBINDAPIPROC bind_api = NULL;
    PFNEGLCREATECONTEXTPROC create = NULL;
    // clang-format off
    const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                             EGL_NONE};
    // clang-format on
    if (find_egl("eglBindAPI", &bind_api) && find_egl("eglCreateContext", &create) &&
        find_egl("eglMakeCurrent", &headless->make_current) &&
        find_egl("eglDestroyContext", &headless->destroy_context) && bind_api(EGL_OPENGL_API))
        headless->context = create(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes);
    return (headless->context && headless->make_current(headless->display, EGL_NO_SURFACE,
                                                        EGL_NO_SURFACE, headless->context)) ||
           core_fail_as(error, VXK_NO_OPENGL, "the EGL driver offers no such context");
}

static void destroy_context(TriangleHeadless *headless) {
    if (!headless->context) return;
    headless->make_current(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    headless->destroy_context(headless->display, headless->context);
    headless->context = NULL;
}

// Displays are shared by the whole process, so none is ever terminated.
static bool try_display(TriangleHeadless *headless, EGLDisplay display, CoreError *error) {
    PFNEGLINITIALIZEPROC initialize = NULL;
    if (!display || !find_egl("eglInitialize", &initialize) || !initialize(display, NULL, NULL))
        return false;
    headless->display = display;
    if (create_context(headless, error) && triangle_gl_load(&headless->gl, find_gl, error))
        return true;
    destroy_context(headless);
    return false;
}

// The graphics cards of EGL_EXT_platform_device, which is how NVIDIA's driver works with no
// display.
static int list_cards(EGLDeviceEXT cards[MAX_CARDS]) {
    PFNEGLQUERYDEVICESEXTPROC list = NULL;
    PFNEGLQUERYDEVICESTRINGEXTPROC describe = NULL;
    EGLint count = 0;
    if (!find_extension("eglQueryDevicesEXT", &list) ||
        !find_extension("eglQueryDeviceStringEXT", &describe) || !list(MAX_CARDS, cards, &count))
        return 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(cards[i], EGL_EXTENSIONS);
        if (!extensions || !strstr(extensions, "EGL_MESA_device_software"))
            cards[kept++] = cards[i];
    }
    return kept;
}

// Mesa falls back on these by itself, when it has no driver for the card.
static bool is_software(const TriangleGl *gl) {
    const char *name = triangle_gl_renderer(gl);
    return strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

static bool find_context(TriangleHeadless *headless, CoreError *error) {
    PFNEGLGETPLATFORMDISPLAYPROC get_platform_display = NULL;
    PFNEGLGETDISPLAYPROC get_display = NULL;
    if (!open_library()) return core_fail_as(error, VXK_NO_OPENGL, "%s cannot be loaded", LIBRARY);
    if (!find_egl("eglGetPlatformDisplay", &get_platform_display) ||
        !find_egl("eglGetDisplay", &get_display))
        return core_fail_as(error, VXK_NO_OPENGL, "%s is older than EGL 1.5", LIBRARY);
    core_fail_as(error, VXK_NO_OPENGL, "EGL has no driver that works");
    EGLDisplay surfaceless = get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    bool has_context = try_display(headless, surfaceless, error);
    if (has_context && (!is_software(&headless->gl) || getenv("LIBGL_ALWAYS_SOFTWARE")))
        return true;
    EGLDeviceEXT cards[MAX_CARDS];
    int count = list_cards(cards);
    if (has_context && count == 0) return true;
    destroy_context(headless);
    for (int i = 0; i < count; i++)
        if (try_display(headless, get_platform_display(EGL_PLATFORM_DEVICE_EXT, cards[i], NULL),
                        error))
            return true;
    // Some makers' drivers have only the default.
    return try_display(headless, has_context ? surfaceless : get_display(EGL_DEFAULT_DISPLAY),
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
                 "triangles need OpenGL 3.3, but %s. On Debian, libegl1, libegl-mesa0 and "
                 "libgl1-mesa-dri provide it with no GPU",
                 cause.message);
    return NULL;
}

void triangle_headless_close(TriangleHeadless *headless) {
    if (headless) destroy_context(headless);
    free(headless);
}

const TriangleGl *triangle_headless_use(const TriangleHeadless *headless) {
    headless->make_current(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
    return &headless->gl;
}
