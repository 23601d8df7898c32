// A libEGL.so.1 for a machine with any set of drivers. Its contexts can only say what they are.
#ifndef TESTS_TRIANGLE_FAKE_EGL_H
#define TESTS_TRIANGLE_FAKE_EGL_H
#include <stdbool.h>

typedef struct {
    const char *name;  // NULL if it does not start.
    int major_version; // 2 or 4.
    int contexts;      // That are open.
} FakeDriver;

// The first serves the surfaceless platform, and the rest are devices.
void fake_egl_install(FakeDriver *drivers, int count);
// Its glGetString, which libepoxy would look for in another library.
const unsigned char *fake_gl_string(unsigned what);
#endif
