// GIF, JPEG and MP4, as ffmpeg reads them back.
#include "core/math/maths.h"
#include "tests/support/films.h"

#include <stdlib.h>

#define SLIDE "voxkiln render slide.vox --size 64x48 --frames all "
#define HILLS "voxkiln render plain.gdl --level Hills --distance 300 --size 96x54 "
#define DECODE(file)                                                                               \
    "ffmpeg -v error -y -i " file " -vsync 0 -start_number 0 -pix_fmt rgba seen%%d.png"
#define PROBE "ffprobe -v error -of csv=p=0 "

static CoreImage frame_named(const char *stem, int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s%d.png", stem, frame);
    return test_read_png(name);
}

static double psnr_of(const char *files) {
    json_t *report =
        test_json_of(test_shell("voxkiln compare %s --threshold 255 --json", files), 0);
    const double psnr = test_json_number(report, "psnr");
    json_decref(report);
    return psnr;
}

static void a_gif_of_few_colours_is_exact_and_leaves_no_trail(void **state) {
    (void)state;
    static const char *const backgrounds[] = {"transparent", "'#fa0'"};
    for (size_t i = 0; i < CORE_COUNT(backgrounds); i++) {
        assert_shell("r() { " SLIDE "--pass albedo --background %s \"$@\"; }; r -o a.gif; "
                     "r -o drawn%%d.png; " DECODE("a.gif"),
                     backgrounds[i]);
        for (int frame = 0; frame <= 4; frame++) {
            CoreImage drawn = frame_named("drawn", frame), seen = frame_named("seen", frame);
            for (int at = 0; at < 64 * 48; at++) {
                const uint32_t a = test_pixel(&drawn, at % 64, at / 64),
                               b = test_pixel(&seen, at % 64, at / 64);
                assert_int_equal(a & 0xff ? a : 0, b & 0xff ? b : 0);
            }
            core_image_free(&drawn);
            core_image_free(&seen);
        }
        assert_false(test_file_exists("seen5.png"));
    }
}

static void a_gif_of_many_colours_is_close_and_never_flickers(void **state) {
    (void)state;
    assert_shell("r() { " HILLS "--samples 2 --path flight.txt \"$@\"; }; r -o a.gif; "
                 "r -o drawn%%d.png; " DECODE("a.gif"));
    assert_true(psnr_of("drawn0.png seen0.png") > 38 && psnr_of("drawn11.png seen11.png") > 38);
    CoreImage images[] = {frame_named("drawn", 0), frame_named("drawn", 1), frame_named("seen", 0),
                          frame_named("seen", 1)};
    int still = 0;
    for (int at = 0; at < 4 * 96 * 54; at += 4) {
        if (memcmp(images[0].rgba + at, images[1].rgba + at, 4) != 0) continue;
        assert_memory_equal(images[2].rgba + at, images[3].rgba + at, 4);
        still++;
    }
    assert_true(still > 50);
    for (size_t i = 0; i < CORE_COUNT(images); i++) core_image_free(&images[i]);
    assert_outcome(test_shell(PROBE "-show_entries packet=duration a.gif | sed -n 1,6p | xargs"), 0,
                   "3 4 3 3 4 3");
    assert_shell("grep -qa NETSCAPE2.0 a.gif; " HILLS "-o one.gif; " HILLS
                 "-o one.png; " DECODE("one.gif"));
    assert_true(psnr_of("one.png seen0.png") > 38);
}

static void a_jpeg_is_as_good_as_is_asked_and_its_frames_resume(void **state) {
    (void)state;
    assert_shell(HILLS "-o a.png; " HILLS "-o a.JPEG; " DECODE("a.JPEG"));
    const double usual = psnr_of("a.png seen0.png");
    assert_shell(HILLS "--quality 20 -o a.jpg; " DECODE("a.jpg"));
    assert_true(usual > 32 && psnr_of("a.png seen0.png") < usual - 3);
    assert_outcome(test_shell(SLIDE "-o %%d.jpg; " SLIDE "-o %%d.jpg 2>&1"), 0, "kept 5 finished");
    assert_outcome(test_shell(SLIDE "--quality 50 -o %%d.jpg 2>&1"), 0, "is drawn again");
}

static void an_mp4_names_its_colours_whatever_the_file_is_called(void **state) {
    (void)state;
    assert_outcome(
        test_shell(SLIDE "--fps 12 -o './-i $(x) a:b%%d.mp4'; mv ./-i* a.mp4; " PROBE
                         "-show_entries stream=width,color_space,r_frame_rate,nb_frames a.mp4"),
        0, "64,bt709,12/1,5");
    assert_shell(SLIDE "-o drawn%%d.png; " DECODE("a.mp4"));
    assert_true(psnr_of("drawn4.png seen4.png") > 30);
    assert_outcome(test_shell("mkfifo pipe.mp4; cat pipe.mp4 > b.mp4 & " SLIDE
                              "-o pipe.mp4; wait; " PROBE
                              "-count_frames -show_entries stream=nb_read_frames b.mp4"),
                   0, "5");
}

static void without_a_working_ffmpeg_the_old_file_stays(void **state) {
    (void)state;
    assert_shell("mkdir bin; echo old > a.mp4");
    assert_outcome(test_shell("PATH=$PWD/bin; " SLIDE "-o a.mp4"), 1,
                   "a.mp4: needs ffmpeg, which is not installed");
    test_write_text("bin/ffmpeg", "#!/bin/sh\necho half; echo 'no such codec' >&2; exit 3\n");
    assert_outcome(
        test_shell("chmod +x bin/ffmpeg; PATH=$PWD/bin; " SLIDE "--size 640x480 -o a.mp4"), 1,
        "a.mp4: ffmpeg failed: no such codec");
    assert_outcome(test_shell("cat a.mp4"), 0, "old");
}

static void what_a_format_cannot_hold_is_refused(void **state) {
    (void)state;
    assert_outcome(test_shell(SLIDE "--size 63x48 -o a.mp4"), 1, "even width and height");
    assert_outcome(test_shell(SLIDE "--background transparent -o a.mp4"), 2,
                   "MP4 has no transparency");
    assert_outcome(test_shell(SLIDE "--fps 60 -o a.gif"), 1, "to 50 frames a second");
    assert_outcome(test_shell(SLIDE "--pass depth -o a.gif"), 2, "GIF cannot hold");
    assert_outcome(test_shell("TMPDIR=none " SLIDE "-o a.gif"), 1, "temporary file in none");
    assert_outcome(test_shell(HILLS "--background transparent -o a.jpg"), 2,
                   "JPEG has no transparency");
    assert_outcome(test_shell(HILLS "--quality 9 -o a.png"), 2, "--quality is for a .jpg");
    assert_outcome(test_shell(HILLS "-o a.mp4"), 2, "for an MP4 film, give --frames");
    assert_shell("! ls a.*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(a_gif_of_few_colours_is_exact_and_leaves_no_trail),
        test_with_films(a_gif_of_many_colours_is_close_and_never_flickers),
        test_with_films(a_jpeg_is_as_good_as_is_asked_and_its_frames_resume),
        test_with_films(an_mp4_names_its_colours_whatever_the_file_is_called),
        test_with_films(without_a_working_ffmpeg_the_old_file_stays),
        test_with_films(what_a_format_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
