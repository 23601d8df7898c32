// The Y4M stream, against BT.601 and BT.709 worked out in double precision.
#include "core/math/maths.h"
#include "formats/films/film.h"
#include "tests/support/films.h"

#define ROUNDING 0.51 // Half a step, and a little for the fixed-point weights.

// Y, Cb and Cr. A pixel beyond the edge is the one on it.
static CoreVec3 slow_yuv(const CoreImage *image, int x, int y) {
    uint32_t pixel =
        test_pixel(image, core_min(x, image->width - 1), core_min(y, image->height - 1));
    double red = (pixel >> 24) / 255.0, green = (pixel >> 16 & 0xff) / 255.0;
    double blue = (pixel >> 8 & 0xff) / 255.0;
    bool is_hd = image->width >= 1280 || image->height > 576;
    double of_red = is_hd ? 0.2126 : 0.299, of_blue = is_hd ? 0.0722 : 0.114;
    double luma = of_red * red + (1 - of_red - of_blue) * green + of_blue * blue;
    return core_vec3(16 + 219 * luma, 128 + 112 * (blue - luma) / (1 - of_blue),
                     128 + 112 * (red - luma) / (1 - of_red));
}

// Returns where the next frame starts.
static const uint8_t *check_frame(const uint8_t *at, const CoreImage *image) {
    assert_memory_equal(at, "FRAME\n", 6);
    at += 6;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            assert_close(*at++, slow_yuv(image, x, y).at[0], ROUNDING);
    for (int plane = 1; plane < 3; plane++)
        for (int y = 0; y < image->height; y += 2)
            for (int x = 0; x < image->width; x += 2) {
                double sum = 0;
                for (int i = 0; i < 4; i++) sum += slow_yuv(image, x + i % 2, y + i / 2).at[plane];
                assert_close(*at++, sum / 4, ROUNDING);
            }
    return at;
}

static const uint8_t *after_header(CoreBytes file) {
    const uint8_t *end = memchr(file.bytes, '\n', file.size);
    assert_non_null(end);
    return end + 1;
}

static CoreBytes stream_of(const CoreImage *image, int threads, CoreSimd simd) {
    FormatFilmOptions options = {"a.y4m", image->width, image->height, {30, 1}, threads, simd};
    void *stream = test_calloc(1, format_y4m_film.size);
    CoreError error;
    assert_true(format_y4m_film.open(stream, &options, &error));
    assert_true(format_y4m_film.write(stream, image, &error));
    assert_true(format_y4m_film.commit(stream, &error));
    test_free(stream);
    return test_read_file("a.y4m");
}

static void random_pictures_match_the_slow_twin_on_every_path(void **state) {
    (void)state;
    TestRandom random = {3};
    for (int round = 0; round < 40; round++) {
        int width = round < 4 ? 1 + round % 2 : test_random_int(&random, 1, 150);
        int height = round < 4 ? 1 + round / 2 : test_random_int(&random, 1, 70);
        if (round >= 38) width += 1279;
        if (round == 36 || round == 37) height += 576;
        CoreImage image;
        CoreError error;
        assert_true(core_image_create(&image, width, height, CORE_IMAGE_RGBA, &error));
        for (int i = 0; i < 4 * width * height; i++) // Every other picture has only extremes.
            image.rgba[i] = (uint8_t)(round % 2 ? 255 * test_random_int(&random, 0, 1)
                                                : test_random_int(&random, 0, 255));
        CoreBytes portable = stream_of(&image, 1, CORE_SIMD_PORTABLE);
        CoreBytes best = stream_of(&image, 2, core_simd_best());
        assert_ptr_equal(check_frame(after_header(best), &image), best.bytes + best.size);
        assert_int_equal(portable.size, best.size);
        assert_memory_equal(portable.bytes, best.bytes, best.size);
        core_bytes_free(&portable);
        core_bytes_free(&best);
        core_image_free(&image);
    }
}

static void colour_bars_have_their_published_values(void **state) {
    (void)state;
    static const uint8_t bars[][6] = {{0, 0, 0, 16, 128, 128},   {255, 255, 255, 235, 128, 128},
                                      {255, 0, 0, 81, 90, 240},  {0, 255, 0, 145, 54, 34},
                                      {0, 0, 255, 41, 240, 110}, {255, 255, 0, 210, 16, 146}};
    for (size_t i = 0; i < CORE_COUNT(bars); i++) {
        uint8_t pixel[] = {bars[i][0], bars[i][1], bars[i][2], 255};
        CoreImage image = {.width = 1, .height = 1, .format = CORE_IMAGE_RGBA, .rgba = pixel};
        CoreBytes file = stream_of(&image, 1, core_simd_best());
        assert_memory_equal(file.bytes + file.size - 3, bars[i] + 3, 3);
        core_bytes_free(&file);
    }
}

static void the_stream_holds_the_frames_that_the_files_do(void **state) {
    (void)state;
    assert_shell("for out in %%d.png a.y4m -; do "
                 "voxkiln render wing.vox --turntable --frames 7:9 --size 45x31 -o $out >piped; "
                 "done; cmp piped a.y4m");
    CoreBytes file = test_read_file("piped");
    const char header[] = "YUV4MPEG2 W45 H31 F30:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    assert_memory_equal(file.bytes, header, sizeof header - 1);
    const uint8_t *at = after_header(file);
    for (char name[] = "7.png"; name[0] <= '9'; name[0]++) {
        CoreImage image = test_read_png(name);
        at = check_frame(at, &image);
        core_image_free(&image);
    }
    assert_ptr_equal(at, file.bytes + file.size);
    core_bytes_free(&file);
}

static void the_header_gives_the_rate_and_the_region(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"--fps 24", "W16 H9 F24:1 "},
                                           {"--fps 12.5", " F25:2 "},
                                           {"--fps 30000/1001", " F30000:1001 "},
                                           {"--region 2,2,6,4", "YUV4MPEG2 W6 H4 "}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(
            test_shell("voxkiln render cube.vox --frames 0:0 --size 16x9 -o - %s", cases[i][0]), 0,
            cases[i][1]);
}

static void a_lost_reader_or_a_full_disk_is_an_error(void **state) {
    (void)state;
    const char *film = "voxkiln render cube.vox --frames 0:999999 --size 64x64 -o -";
    assert_outcome(test_shell("%s | true", film), 1, "has closed the pipe");
    assert_outcome(test_shell("%s >/dev/full", film), 1, "standard output: cannot write: No space");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(random_pictures_match_the_slow_twin_on_every_path),
        test_in_folder(colour_bars_have_their_published_values),
        test_with_films(the_stream_holds_the_frames_that_the_files_do),
        test_with_films(the_header_gives_the_rate_and_the_region),
        test_with_films(a_lost_reader_or_a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
