#include "tests/support/warnings.h"

#include "tests/support/testing.h"

#include <stdio.h>

static void hear(void *context, VxkMessageKind kind, const char *text) {
    TestWarnings *warnings = context;
    assert_int_equal(kind, VXK_WARNING);
    if (warnings->count++ == 0) (void)snprintf(warnings->first, sizeof warnings->first, "%s", text);
}

CoreHost test_warnings_host(TestWarnings *warnings) {
    return (CoreHost){.message = hear, .context = warnings};
}
