#include "core/image/image_file.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <math.h>

enum { PNG_WIDTH_AT = 16, PNG_COLOR_TYPE_AT = 25, PNG_RGB = 2, PNG_RGBA = 6 };

// Returns the file, having checked that it reads back as the same pixels.
static CoreBytes round_trip(int width, int height, bool is_opaque) {
    TestRandom random = {7};
    CoreImage image, copy;
    CoreError error;
    assert_true(core_image_create(&image, width, height, CORE_IMAGE_RGBA, &error));
    size_t size = 4 * (size_t)width * (size_t)height;
    for (size_t i = 0; i < size; i++)
        image.rgba[i] = is_opaque && i % 4 == 3 ? 255 : (uint8_t)test_random_int(&random, 0, 254);
    assert_true(core_image_write(&image, "a.png", &error));
    assert_true(core_image_read_png(&copy, "a.png", &error));
    assert_int_equal(copy.width, width);
    assert_int_equal(copy.height, height);
    assert_memory_equal(copy.rgba, image.rgba, size);
    core_image_free(&image);
    core_image_free(&copy);
    return test_read_file("a.png");
}

static void png_keeps_every_byte_and_alpha_only_if_needed(void **state) {
    (void)state;
    const int sizes[][2] = {{1, 1}, {33, 7}, {CORE_IMAGE_MAX_SIDE, 1}, {1, CORE_IMAGE_MAX_SIDE}};
    for (int i = 0; i < 8; i++) {
        CoreBytes file = round_trip(sizes[i / 2][0], sizes[i / 2][1], i % 2);
        assert_int_equal(file.bytes[PNG_COLOR_TYPE_AT], i % 2 ? PNG_RGB : PNG_RGBA);
        core_bytes_free(&file);
    }
}

static void assert_refused(const void *bytes, size_t size, const char *cause) {
    CoreImage image;
    CoreError error;
    test_write_file("bad.png", bytes, size);
    assert_false(core_image_read_png(&image, "bad.png", &error));
    assert_contains(error.message, cause);
}

static void every_cut_and_flipped_byte_is_refused(void **state) {
    (void)state;
    CoreBytes file = round_trip(3, 3, false);
    for (size_t i = 0; i < file.size; i++) {
        assert_refused(file.bytes, i, "bad.png: ");
        file.bytes[i] ^= 4;
        assert_refused(file.bytes, file.size, "bad.png: ");
        file.bytes[i] ^= 4;
    }
    file.bytes[PNG_WIDTH_AT + 2] = CORE_IMAGE_MAX_SIDE >> 8;
    file.bytes[PNG_WIDTH_AT + 3] = 1;
    assert_refused(file.bytes, file.size, "16385x3 is outside the range");
    core_bytes_free(&file);
    const char other_format[] = "P6 3 3 255 abcdefghijklmnopqrstuvwxyz!";
    assert_refused(other_format, sizeof other_format, "not a PNG file");
}

static void pfm_is_little_endian_from_the_bottom_row(void **state) {
    (void)state;
    float depths[] = {1, INFINITY, 0, -2};
    CoreImage image = {.width = 2, .height = 2, .format = CORE_IMAGE_DEPTH, .depth = depths};
    CoreError error;
    assert_true(core_image_write(&image, "a.pfm", &error));
    const char expected[] = "Pf\n2 2\n-1.0\n\0\0\0\0\0\0\0\xc0\0\0\x80\x3f\0\0\x80\x7f";
    CoreBytes file = test_read_file("a.pfm");
    assert_int_equal(file.size, sizeof expected - 1);
    assert_memory_equal(file.bytes, expected, file.size);
    core_bytes_free(&file);
}

static void a_note_is_found_only_in_a_whole_file(void **state) {
    (void)state;
    uint8_t pixels[] = {1, 2, 3, 255, 4, 5, 6, 255};
    CoreImage image = {.width = 2, .height = 1, .format = CORE_IMAGE_RGBA, .rgba = pixels}, copy;
    CoreError error;
    assert_true(core_image_write_noted(&image, "take 12", "a.png", &error));
    assert_true(core_image_read_png(&copy, "a.png", &error));
    assert_memory_equal(copy.rgba, pixels, sizeof pixels);
    core_image_free(&copy);
    assert_true(core_png_has_note("a.png", "take 12"));
    assert_false(core_png_has_note("a.png", "take 1") || core_png_has_note("a.png", "take 13"));
    CoreBytes file = test_read_file("a.png");
    for (size_t i = 0; i < file.size; i++) {
        test_write_file("cut.png", file.bytes, i);
        file.bytes[i] ^= 4;
        test_write_file("flipped.png", file.bytes, file.size);
        file.bytes[i] ^= 4;
        assert_false(core_png_has_note("cut.png", "take 12"));
        assert_false(core_png_has_note("flipped.png", "take 12"));
    }
    core_bytes_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(png_keeps_every_byte_and_alpha_only_if_needed),
        test_in_folder(every_cut_and_flipped_byte_is_refused),
        test_in_folder(a_note_is_found_only_in_a_whole_file),
        test_in_folder(pfm_is_little_endian_from_the_bottom_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
