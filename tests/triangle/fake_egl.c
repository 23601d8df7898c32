#include "tests/triangle/fake_egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <string.h>

// Each display is a driver, and so is each device.
static struct { // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): as in any EGL.
    FakeDriver *drivers, *current;
    int count;
} machine;

void fake_egl_install(FakeDriver *drivers, int count) {
    machine.drivers = drivers;
    machine.count = count;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native, const EGLAttrib *attributes) {
    (void)attributes;
    return platform == EGL_PLATFORM_DEVICE_EXT ? native : machine.drivers;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType native) {
    (void)native;
    return EGL_NO_DISPLAY;
}

// NOLINTNEXTLINE(readability-non-const-parameter): EGL's own signature.
EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
    (void)major;
    (void)minor;
    return ((FakeDriver *)display)->name != NULL;
}

EGLBoolean eglBindAPI(EGLenum api) { return api == EGL_OPENGL_API; }

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint *wishes) {
    (void)config;
    (void)shared;
    (void)wishes;
    ((FakeDriver *)display)->contexts++;
    return display;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
    ((FakeDriver *)display)->contexts--;
    return display == context;
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
    (void)display;
    machine.current = context;
    return draw == read;
}

static EGLBoolean list_devices(EGLint capacity, EGLDeviceEXT *devices, EGLint *count) {
    for (*count = 0; *count < capacity && *count + 1 < machine.count; ++*count)
        devices[*count] = &machine.drivers[*count + 1];
    return EGL_TRUE;
}

static const char *describe_device(EGLDeviceEXT device, EGLint what) {
    const char *name = ((FakeDriver *)device)->name;
    bool is_software = what == EGL_EXTENSIONS && name && strcmp(name, "llvmpipe") == 0;
    return is_software ? "EGL_MESA_device_software" : "EGL_EXT_device_drm";
}

static const GLubyte *get_string(GLenum what) {
    return what == GL_RENDERER ? (const GLubyte *)machine.current->name : NULL;
}

static void get_integer(GLenum what, GLint *value) {
    *value = what == GL_MAJOR_VERSION ? machine.current->major_version : 0;
}

typedef void (*AnyFunction)(void);

AnyFunction eglGetProcAddress(const char *name) {
    if (strcmp(name, "eglQueryDevicesEXT") == 0) return (AnyFunction)list_devices;
    if (strcmp(name, "eglQueryDeviceStringEXT") == 0) return (AnyFunction)describe_device;
    if (strcmp(name, "glGetString") == 0) return (AnyFunction)get_string;
    return (AnyFunction)get_integer; // No other is called.
}
