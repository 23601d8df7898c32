// The process that Assimp runs in.
#include "core/os/child.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <stdio.h>

static void try_a_file_and_crash(CoreChild *parent, int variant, CoreBytes path) {
    (void)variant;
    FILE *file = fopen((const char *)path.bytes, "r");
    const bool has_opened = file != NULL;
    if (file) (void)fclose(file);
    (void)core_child_send(parent, &has_opened, sizeof has_opened);
    (void)raise(SIGSEGV);
    (void)core_child_send(parent, &has_opened, sizeof has_opened);
}

static void it_opens_no_file_and_its_crash_is_its_own(void **state) {
    (void)state;
    CoreChild child;
    bool has_opened = true;
    uint8_t path[] = VOXKILN_SOURCE_DIR "/LICENSE";
    assert_true(core_child_start(&child, try_a_file_and_crash, 0, (CoreBytes){path, sizeof path}));
    assert_true(core_child_receive(&child, &has_opened, sizeof has_opened));
    assert_false(has_opened);
    assert_false(core_child_receive(&child, &has_opened, sizeof has_opened));
    assert_true(core_child_finish(&child));
}

static void spin(CoreChild *parent, int variant, CoreBytes input) {
    (void)input;
    core_child_limit(parent, 1, 1 << 28);
    for (volatile int goes_on = variant; goes_on;) continue;
}

static void one_that_hangs_is_ended(void **state) {
    (void)state;
    CoreChild child;
    assert_true(core_child_start(&child, spin, 1, (CoreBytes){0}));
    assert_false(core_child_receive(&child, &(char){0}, 1));
    assert_false(core_child_finish(&child));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_no_file_and_its_crash_is_its_own),
        cmocka_unit_test(one_that_hangs_is_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
