// Which driver draws when there is no display.
#include "tests/support/testing.h"
#include "tests/triangle/fake_egl.h"
#include "triangle/gl/headless.h"

#include <stdlib.h>

enum { DRIVERS = 4 };

static void assert_chosen(FakeDriver drivers[DRIVERS], int chosen) {
    fake_egl_install(drivers, DRIVERS);
    epoxy_glGetString = fake_gl_string;
    TriangleHeadless *headless = triangle_headless_open(&(CoreError){0});
    assert_non_null(headless);
    assert_string_equal(triangle_gl_renderer(), drivers[chosen].name);
    for (int i = 0; i < DRIVERS; i++) assert_int_equal(drivers[i].contexts, i == chosen);
    triangle_headless_close(headless);
}

static void a_card_that_works_comes_before_software(void **state) {
    (void)state;
    const FakeDriver software = {"llvmpipe", 4, 0}, card = {"GeForce", 4, 0}, old = {"GMA", 2, 0},
                     broken = {0};
    assert_false(unsetenv("LIBGL_ALWAYS_SOFTWARE"));
    assert_chosen((FakeDriver[]){software, software, old, card}, 3);
    assert_chosen((FakeDriver[]){broken, broken, card, software}, 2);
    assert_chosen((FakeDriver[]){{"Radeon", 4, 0}, card, card, software}, 0);
    assert_chosen((FakeDriver[]){software, broken, old, software}, 0);
    assert_false(setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1));
    assert_chosen((FakeDriver[]){software, card, card, software}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_card_that_works_comes_before_software)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
