// The depth and albedo passes of all three renderers, on every shipped level.
#include "tests/support/scenes.h"
#include "tests/support/shipped.h"
#include "tests/support/triangles.h"

enum { WIDTH = 192, HEIGHT = 108 };

static CoreImage read_depths(const char *path) {
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, WIDTH, HEIGHT, CORE_IMAGE_DEPTH, &error));
    CoreBytes file = test_read_file(path);
    size_t size = sizeof(float) * WIDTH * HEIGHT;
    assert_true(file.size > size);
    memcpy(image.depth, file.bytes + file.size - size, size);
    core_bytes_free(&file);
    return image;
}

static CoreImage picture(const char *level, const char *view, const char *renderer, bool is_depth) {
    const char *path = is_depth ? "a.pfm" : "a.png";
    char words[PATH_MAX + 512];
    (void)snprintf(words, sizeof words,
                   "render %s %s --renderer %s --lod 0 --distance 128 --size %dx%d --pass %s -o %s",
                   level, view, renderer, WIDTH, HEIGHT, is_depth ? "depth" : "albedo", path);
    assert_outcome(test_command(words), 0, "");
    return is_depth ? read_depths(path) : test_read_png(path);
}

// Gives the share of the picture that is not sky.
static double compare_renderers(const char *level, const char *view, TestTally *tally) {
    static const char *const renderers[] = {"raycast", "triangle", "hybrid"};
    int hits = 0;
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        CoreImage images[3];
        for (int i = 0; i < 3; i++) images[i] = picture(level, view, renderers[i], is_depth);
        for (int i = 0; i < 3; i++)
            test_tally(tally, test_share_different(&images[i], &images[(i + 1) % 3], 0));
        for (int i = 0; is_depth && i < WIDTH * HEIGHT; i++) hits += images[0].depth[i] < INFINITY;
        for (int i = 0; i < 3; i++) core_image_free(&images[i]);
    }
    return (double)hits / (WIDTH * HEIGHT);
}

// A level that spawns high in the air is seen again from near the ground.
static void compare_on_level(const char *level, void *tally) {
    if (compare_renderers(level, "--ticks 3", tally) > 0.1) return;
    char words[PATH_MAX + 512];
    (void)snprintf(words, sizeof words,
                   "render %s --camera 0.5,2000,0.5 --look-at 0.5,0,0.5 --ortho 0.1 --size %dx%d "
                   "--pass depth -o a.pfm",
                   level, WIDTH, HEIGHT);
    assert_outcome(test_command(words), 0, "");
    CoreImage down = read_depths("a.pfm");
    double ground = 2000 - down.depth[0];
    core_image_free(&down);
    (void)snprintf(words, sizeof words, "--camera 0.5,%.1f,0.5 --look-at 40,%.1f,25", ground + 9.3,
                   ground);
    assert_true(compare_renderers(level, words, tally) > 0.1);
}

static void all_three_agree_on_every_shipped_level(void **state) {
    (void)state;
    TestTally tally = {0};
    assert_true(test_each_shipped_level(compare_on_level, &tally) >= 6);
    assert_tally(tally, 0.005, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(all_three_agree_on_every_shipped_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
