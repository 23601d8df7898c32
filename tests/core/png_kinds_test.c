// Every kind of PNG, against stb_image as a second opinion.
#include "core/image/png_decoder.h"
#include "core/math/maths.h"
#include "tests/support/testing.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>

typedef struct {
    int color, depth;
    bool is_interlaced, has_key;
    size_t private_bytes; // In a chunk that means nothing to a reader.
} Kind;

enum { MOST_SIDE = 19, MOST_ROW_BYTES = 8 * MOST_SIDE };

static void fill(void *bytes, size_t size, TestRandom *random) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)test_random_bits(random);
}

static void describe(png_structp png, png_infop info, Kind kind, TestRandom *random) {
    png_set_IHDR(png, info, (uint32_t)test_random_int(random, 1, MOST_SIDE),
                 (uint32_t)test_random_int(random, 1, MOST_SIDE), kind.depth, kind.color,
                 kind.is_interlaced, 0, 0);
    png_set_gAMA(png, info, 1);
    png_color palette[256];
    uint8_t alphas[256];
    fill(palette, sizeof palette, random);
    fill(alphas, sizeof alphas, random);
    int colors = kind.color == PNG_COLOR_TYPE_PALETTE ? 1 << kind.depth : 0;
    if (colors) png_set_PLTE(png, info, palette, colors);
    if (kind.has_key) png_set_tRNS(png, info, alphas, colors / 2, &(png_color_16){0});
}

static CoreBytes write_png(Kind kind, TestRandom *random) {
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    describe(png, info, kind, random);
    png_write_info(png, info);
    uint8_t *private_data = calloc(kind.private_bytes + 1, 1);
    png_write_chunk(png, (const uint8_t *)"prVt", private_data, kind.private_bytes);
    free(private_data);
    uint8_t pixels[MOST_SIDE][MOST_ROW_BYTES], *rows[MOST_SIDE];
    fill(pixels, sizeof pixels, random);
    memset(pixels, 0, 8); // The key.
    for (int y = 0; y < MOST_SIDE; y++) rows[y] = pixels[y];
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(stream), 0);
    return (CoreBytes){(uint8_t *)bytes, size};
}

static void check_kind(Kind kind, TestRandom *random) {
    CoreBytes file = write_png(kind, random), with_more = {file.bytes, file.size + 1};
    int width, height;
    uint8_t *expected = stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, NULL, 4);
    assert_non_null(expected);
    CoreImage image;
    CoreError error;
    if (!core_png_decode(&image, &with_more, "a.png", MOST_SIDE, &error))
        fail_msg("%s", error.message);
    assert_int_equal(with_more.size, file.size);
    assert_true(image.width == width && image.height == height);
    assert_memory_equal(image.rgba, expected, 4 * (size_t)width * (size_t)height);
    core_image_free(&image);
    stbi_image_free(expected);
    free(file.bytes);
}

static void every_kind_gives_its_stored_colours(void **state) {
    (void)state;
    static const int depths[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                                    {PNG_COLOR_TYPE_PALETTE, 1, 8},
                                    {PNG_COLOR_TYPE_RGB, 8, 16},
                                    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                                    {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    TestRandom random = {5};
    for (size_t i = 0; i < CORE_COUNT(depths); i++)
        for (int depth = depths[i][1]; depth <= depths[i][2]; depth *= 2)
            for (int trial = 0; trial < 16; trial++) {
                bool has_key = trial & 2 && !(depths[i][0] & PNG_COLOR_MASK_ALPHA);
                check_kind((Kind){depths[i][0], depth, trial & 1, has_key, 3}, &random);
            }
}

// Fireworks keeps its whole document in such chunks, and libpng's own limit is 8 MB.
static void a_large_private_chunk_is_skipped(void **state) {
    (void)state;
    check_kind((Kind){PNG_COLOR_TYPE_RGB, 8, .private_bytes = 9 << 20}, &(TestRandom){1});
}

static void a_fault_is_named(void **state) {
    (void)state;
    CoreBytes file = write_png((Kind){PNG_COLOR_TYPE_RGB, 8, .private_bytes = 3}, &(TestRandom){1});
    CoreImage image;
    CoreError error;
    assert_false(core_png_decode(&image, &(CoreBytes){file.bytes, file.size - 1}, "a", 99, &error));
    assert_string_equal(error.message, "a: the PNG file is cut short");
    file.bytes[58] ^= 1;
    assert_false(core_png_decode(&image, &file, "a", 99, &error));
    assert_string_equal(error.message, "a: the PNG chunk at byte 49 is damaged");
    assert_int_equal(error.status, VXK_BAD_INPUT);
    assert_null(image.rgba);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_its_stored_colours),
        cmocka_unit_test(a_large_private_chunk_is_skipped),
        cmocka_unit_test(a_fault_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
