// The triangle shaders are twins of the raycaster's shading. Each shipped level, with its objects
// and lights, shows whether one has changed without the other.
#include "tests/support/scenes.h"
#include "tests/support/shipped.h"
#include "tests/support/triangles.h"

static CoreImage picture(const char *level, const char *renderer) {
    char words[PATH_MAX + 512];
    (void)snprintf(
        words, sizeof words,
        "render %s --renderer %s --ticks 30 --lod 0 --distance 64 --size 320x180 -o a.png", level,
        renderer);
    assert_outcome(test_command(words), 0, "");
    return test_read_png("a.png");
}

static void compare_on_level(const char *level, void *tally) {
    double share = test_compare_and_free(picture(level, "raycast"), picture(level, "hybrid"), 16);
    print_message("%.2f%% differ in %s\n", 100 * share, level);
    test_tally(tally, share);
}

static void every_shipped_level_looks_like_the_raycasters(void **state) {
    (void)state;
    TestTally tally = {0};
    assert_true(test_each_shipped_level(compare_on_level, &tally) >= 6);
    // The worst is a meadow, where a shadow map blurs the shadow of each blade of grass.
    assert_tally(tally, 0.02, 0.055);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_shipped_level_looks_like_the_raycasters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
