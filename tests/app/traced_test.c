// What `render` does for a renderer that traces paths.
#include "core/math/maths.h"
#include "tests/support/films.h"

#include <signal.h>

#define TRACE "voxkiln render cube.vox --renderer path --size 24x16 "

// The signal comes once the program has used half a second.
static TestProcess interrupt(const char *output, const char *more, const char *samples) {
    // Ctrl-C is ignored in a shell's background job, which this test may be.
    TestProcess render = test_start("env", "--default-signal", VOXKILN_BINARY, "render", "cube.vox",
                                    "--renderer", "path", "--size", "256x256", "--samples", samples,
                                    "--sky", "#fff", "--threads", "2", "-o", output, more);
    assert_shell("until (($(cut -d' ' -f14 /proc/%d/stat) >= 50)); do sleep 0.05; done",
                 (int)render.id);
    assert_int_equal(kill(render.id, SIGINT), 0);
    test_process_wait(&render);
    return render;
}

static void ctrl_c_keeps_what_has_been_drawn_of_a_still(void **state) {
    (void)state;
    assert_outcome(interrupt("a.png", NULL, "256"), 128 + SIGINT, "a.png: was interrupted");
    CoreImage image = test_read_png("a.png");
    const uint32_t cube = test_pixel(&image, 128, 128);
    assert_true(cube >> 24 < 0x40 && (cube >> 8 & 0xff) > 0x40);
    assert_true(test_pixel(&image, 0, 0) >> 24 > 0xc0 && test_pixel(&image, 0, 255) >> 24 > 0x80);
    core_image_free(&image);
}

static void a_film_never_keeps_an_unfinished_frame(void **state) {
    (void)state;
    assert_outcome(interrupt("%d.png", "--turntable", "256"), 128 + SIGINT, "stopped at frame 0");
    assert_false(test_file_exists("0.png"));
}

static void a_stream_keeps_its_finished_frames(void **state) {
    (void)state;
    assert_outcome(interrupt("a.y4m", "--turntable", "4"), 128 + SIGINT, "holds the first");
    assert_shell("ffmpeg -v error -xerror -i a.y4m -f null -");
}

static void each_option_changes_a_frame_and_its_stamp(void **state) {
    (void)state;
    static const char *const changes[] = {"--samples 17", "--unbiased", "--sun-size 30",
                                          "--aperture 2", "--focus 3",  "--bloom 1 --exposure 3",
                                          "--bloom 0"};
    char options[256] = "";
    assert_shell(TRACE "--frames 0:0 -o %%d.pfm; " TRACE
                       "--samples 0 -o last.pfm; cmp 0.pfm last.pfm");
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        (void)snprintf(options + strlen(options), sizeof options - strlen(options), " %s",
                       changes[i]);
        assert_outcome(test_shell(TRACE "--frames 0:0 -o %%d.pfm %s 2>&1", options), 0,
                       "is from another scene");
        assert_outcome(test_shell("cmp 0.pfm last.pfm"), 1, "");
        assert_shell("cp 0.pfm last.pfm");
    }
}

static void only_its_colours_take_many_samples(void **state) {
    (void)state;
    assert_outcome(test_shell(TRACE "--samples 257 -o a.png"), 2, "0 to 256");
    assert_outcome(test_shell(TRACE "--samples 17 --pass normal -o a.png"), 2, "1 to 16");
    assert_shell(TRACE "--pass depth -o a.pfm; voxkiln render cube.vox --size 24x16 --pass depth "
                       "-o b.pfm; cmp a.pfm b.pfm");
    assert_outcome(test_command("play cube.vox --renderer path"), 2, "--renderer");
}

// Shadow rays start inside the shapes of flowing cells, where they meet no true surface.
static void a_puddle_gains_no_light_and_loses_no_more_than_all(void **state) {
    (void)state;
    assert_shell("echo 'Include liquids Landscape L = Heightmap(Plane 0 \"#CB8\" AirVoxel) "
                 "Level A = (Landscape = L) Rule Go = For Level Decorator(Once()) "
                 "Action Level.SetVoxel((0, 0, 0), \"Water\")' > pool.gdl");
    assert_shell("voxkiln render pool.gdl --ticks 200 --renderer path --camera 5.3,5.1,6.7 "
                 "--look-at 0,0,-1 --size 480x300 -o pool.pfm");
    assert_shell("tail -c $((480 * 300 * 12)) pool.pfm | od -An -v -tf4 -w4 | "
                 "awk '!($1 > 0.05 && $1 < 10) { bad++ } END { exit bad > 0 || NR == 0 }'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(ctrl_c_keeps_what_has_been_drawn_of_a_still),
        test_with_films(a_film_never_keeps_an_unfinished_frame),
        test_with_films(a_stream_keeps_its_finished_frames),
        test_with_films(each_option_changes_a_frame_and_its_stamp),
        test_with_films(a_puddle_gains_no_light_and_loses_no_more_than_all),
        test_with_films(only_its_colours_take_many_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
