// The triangle shaders are twins of the raycaster's shading. Each shipped level, with its objects
// and lights, shows whether one has changed without the other.
#include "tests/support/scenes.h"
#include "tests/support/shipped.h"
#include "tests/support/triangles.h"

// A shadow map blurs the shadow of each blade of a meadow's grass. And from high above, the
// raycaster lights each face as a whole unless the picture is larger.
static bool has_fine_shadows(const char *level) {
    return strstr(level, "/homestead.gdl") || strstr(level, "/tower-defence.gdl");
}

static CoreImage picture(const char *level, const char *renderer) {
    char words[PATH_MAX + 512];
    (void)snprintf(words, sizeof words,
                   "render %s --renderer %s --ticks 30 --lod 0 --distance 64 --size %s -o a.png",
                   level, renderer, has_fine_shadows(level) ? "320x180" : "192x108");
    assert_outcome(test_command(words), 0, "");
    return test_read_png("a.png");
}

static void compare_on_level(const char *level, void *tallies) {
    double share = test_compare_and_free(picture(level, "raycast"), picture(level, "hybrid"), 16);
    print_message("%.2f%% differ in %s\n", 100 * share, level);
    test_tally((TestTally *)tallies + has_fine_shadows(level), share);
}

static void every_shipped_level_looks_like_the_raycasters(void **state) {
    (void)state;
    TestTally tallies[2] = {0};
    assert_true(test_each_shipped_level(compare_on_level, tallies) >= 8);
    assert_tally(tallies[0], 0.02, 0.04);
    assert_tally(tallies[1], 0.045, 0.055);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_shipped_level_looks_like_the_raycasters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
