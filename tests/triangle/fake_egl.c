#include "tests/triangle/fake_egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <string.h>

// Each display is a driver, and so is each device.
static struct {
    FakeDriver *drivers, *current;
    int count;
} machine; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): as in any EGL.

void fake_egl_install(FakeDriver *drivers, int count) {
    machine.drivers = drivers;
    machine.count = count;
}

static EGLDisplay get_platform_display(EGLenum platform, void *device, const EGLint *attributes) {
    (void)attributes;
    return platform == EGL_PLATFORM_DEVICE_EXT ? device : machine.drivers;
}

const char *eglQueryString(EGLDisplay dpy, EGLint name) {
    if (name == EGL_VERSION) return "1.5";
    return dpy ? "" : "EGL_EXT_platform_base EGL_EXT_device_base";
}

EGLDisplay eglGetCurrentDisplay(void) { return machine.current; }
EGLContext eglGetCurrentContext(void) { return machine.current; }

EGLDisplay eglGetDisplay(EGLNativeDisplayType display_id) {
    (void)display_id;
    return EGL_NO_DISPLAY;
}

// NOLINTNEXTLINE(readability-non-const-parameter): EGL's own signature.
EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor) {
    (void)major;
    (void)minor;
    return ((FakeDriver *)dpy)->name != NULL;
}

EGLBoolean eglBindAPI(EGLenum api) { return api == EGL_OPENGL_API; }

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    (void)config;
    (void)share_context;
    (void)attrib_list;
    ((FakeDriver *)dpy)->contexts++;
    return dpy;
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx) {
    ((FakeDriver *)dpy)->contexts--;
    return dpy == ctx;
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
    (void)dpy;
    machine.current = ctx;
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

const unsigned char *fake_gl_string(unsigned what) {
    const char *version = machine.current->major_version == 4 ? "4.6" : "2.1";
    return (const unsigned char *)(what == GL_RENDERER ? machine.current->name : version);
}

typedef void (*AnyFunction)(void);

AnyFunction eglGetProcAddress(const char *name) {
    if (strcmp(name, "eglQueryDevicesEXT") == 0) return (AnyFunction)list_devices;
    if (strcmp(name, "eglQueryDeviceStringEXT") == 0) return (AnyFunction)describe_device;
    return strcmp(name, "eglGetPlatformDisplayEXT") == 0 ? (AnyFunction)get_platform_display : NULL;
}
