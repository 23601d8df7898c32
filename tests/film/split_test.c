// A job that GNU parallel splits, on this machine, gives the bytes of the whole.
#include "core/image/image_file.h"
#include "tests/support/films.h"

#include <stdlib.h>
#include <string.h>

// --plain keeps a user's profile, which may name other machines, out of it.
#define PARALLEL "HOME=$PWD parallel --plain --halt now,fail=1 -j2"
#define FLIGHT "plain.gdl --level Hills --distance 2000 --size 70x40 --path flight.txt"

static void ranges_of_frames_give_the_same_files(void **state) {
    (void)state;
    static const char *const films[] = {
        FLIGHT " --day-frames 12",
        "wing.vox --turntable --size 70x40 --samples 2",
        "slide.vox --size 70x40",
        "starter --ticks 5 --input walk.txt --fps 25 --hud --distance 99 --size 70x40",
    };
    test_write_text("walk.txt", "0 axis Vertical 1\n9 press Jump\n12 axis \"Mouse X\" 2\n");
    for (size_t i = 0; i < sizeof films / sizeof *films; i++)
        assert_outcome(test_shell("rm -rf whole split; mkdir whole split; "
                                  "voxkiln render %s --frames 0:11 -o whole/%%02d.png; " PARALLEL
                                  " -q \"$VOXKILN\" render %s --threads 1 --frames {} "
                                  "-o split/%%02d.png ::: 8:11 3:3 0:2 4:7; "
                                  "diff -r whole split; ls split | wc -l",
                                  films[i], films[i]),
                       0, "12\n");
}

static void streams_join_into_the_same_stream(void **state) {
    (void)state;
    assert_shell("voxkiln render " FLIGHT " -o whole.y4m; " PARALLEL " --keep-order "
                 "'\"$VOXKILN\" render " FLIGHT " --frames {} -o - | "
                 "tail -n +$(({#} > 1 ? 2 : 1))' ::: 0:4 5:5 6:11 | cmp - whole.y4m");
}

static void paste(CoreImage *whole, const char *region, int frame) {
    char name[64], *rest = NULL;
    (void)snprintf(name, sizeof name, "%s-%d.png", region, frame);
    long left = strtol(region, &rest, 10), top = strtol(rest + 1, NULL, 10);
    CoreImage part = test_read_png(name);
    for (long y = 0; y < part.height; y++)
        memcpy(whole->rgba + 4 * ((top + y) * whole->width + left), part.rgba + 4 * y * part.width,
               4 * (size_t)part.width);
    core_image_free(&part);
}

static void regions_join_into_the_same_frames(void **state) {
    (void)state;
    static const char *const regions[] = {"0,0,33,17", "33,0,37,17", "0,17,69,23", "69,17,1,23"};
    static const char *const films[] = {FLIGHT, "wing.vox --turntable --size 70x40 --samples 2"};
    for (size_t i = 0; i < sizeof films / sizeof *films; i++) {
        assert_shell("voxkiln render %s --frames 4:6 -o %%d.png; " PARALLEL " -q \"$VOXKILN\" "
                     "render %s --region {1} --frames {2} -o {1}-%%d.png ::: %s %s %s %s "
                     "::: 4:5 6:6",
                     films[i], films[i], regions[0], regions[1], regions[2], regions[3]);
        for (char name[] = "4.png"; name[0] <= '6'; name[0]++) {
            CoreImage joined;
            CoreError error;
            assert_true(core_image_create(&joined, 70, 40, CORE_IMAGE_RGBA, &error));
            for (int part = 0; part < 4; part++) paste(&joined, regions[part], name[0] - '0');
            assert_true(core_image_write(&joined, "joined.png", &error));
            assert_true(test_same_pixels("joined.png", name));
            core_image_free(&joined);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(ranges_of_frames_give_the_same_files),
        test_with_films(streams_join_into_the_same_stream),
        test_with_films(regions_join_into_the_same_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
