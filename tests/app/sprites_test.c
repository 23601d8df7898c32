// Sprite sheets and their indexes.
#include "core/math/maths.h"
#include "tests/support/films.h"

typedef struct {
    CoreImage image;
    json_t *index, *meta;
} Sheet;

static Sheet draw(const char *words) {
    assert_shell("voxkiln render %s -o sheet.png", words);
    Sheet sheet = {test_read_png("sheet.png"), json_load_file("sheet.json", 0, NULL), NULL};
    sheet.meta = json_object_get(sheet.index, "meta");
    assert_int_equal(test_json_number(json_object_get(sheet.meta, "size"), "w"), sheet.image.width);
    assert_int_equal(test_json_number(json_object_get(sheet.meta, "size"), "h"),
                     sheet.image.height);
    return sheet;
}

static void discard(Sheet *sheet) {
    core_image_free(&sheet->image);
    json_decref(sheet->index);
}

typedef struct {
    int count;
    double x, y; // Their middle, from the anchor, with y down.
} Blot;

// The pixels of one colour in a sprite. None of any colour may touch its edge.
static Blot find_blot(const Sheet *sheet, const char *name, uint32_t color) {
    const json_t *sprite = json_object_get(json_object_get(sheet->index, "frames"), name);
    const json_t *box = json_object_get(sprite, "frame"),
                 *anchor = json_object_get(sprite, "anchor");
    const int width = (int)test_json_number(box, "w"), height = (int)test_json_number(box, "h");
    Blot blot = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const uint32_t pixel = test_pixel(&sheet->image, (int)test_json_number(box, "x") + x,
                                              (int)test_json_number(box, "y") + y);
            if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
                assert_int_equal(pixel & 0xff, 0);
            if (pixel == color) blot = (Blot){blot.count + 1, blot.x + x + 0.5, blot.y + y + 0.5};
        }
    assert_true(blot.count > 0);
    blot.x = blot.x / blot.count - test_json_number(anchor, "x") * width;
    blot.y = blot.y / blot.count - test_json_number(anchor, "y") * height;
    return blot;
}

static void the_nose_points_along_each_bearing_from_one_anchor(void **state) {
    (void)state;
    static const char *const names[] = {"N_0", "NE_0", "E_0", "SE_0", "S_0", "SW_0", "W_0", "NW_0"};
    assert_shell("printf 'box -1 0 -1 0 1 0 #00f\\nbox -1 0 9 0 1 10 #f00\\n' | voxkiln edit "
                 "empty.vox --world nose.world");
    Sheet sheet = draw("nose.world --sprites 8 --scale 6 --look-at 0,1,0 --pass albedo");
    for (int i = 0; i < 8; i++) {
        const Blot body = find_blot(&sheet, names[i], 0x0000ffff),
                   nose = find_blot(&sheet, names[i], 0xff0000ff);
        assert_close(hypot(body.x, body.y), 0, 0.5);
        assert_close(nose.x, 60 * core_sin_degrees(45 * i), 0.6);
        assert_close(nose.y, -30 * core_cos_degrees(45 * i), 0.6);
    }
    discard(&sheet);
}

static void each_frame_is_a_column_with_whole_pixels_for_cells(void **state) {
    (void)state;
    Sheet sheet =
        draw("slide.vox --sprites 2 --view front --scale 3 --size 40x9 --fps 10 --pass albedo");
    assert_int_equal(sheet.image.width, 5 * 40);
    assert_int_equal(sheet.image.height, 2 * 9);
    const json_t *names = json_object_get(json_object_get(sheet.index, "animations"), "S");
    for (size_t frame = 0; frame < 5; frame++) {
        const Blot blot = find_blot(&sheet, json_string_value(json_array_get(names, frame)),
                                    frame < 3 ? 0x000001ff : 0x000002ff);
        assert_int_equal(blot.count, 9);
        assert_close(blot.x, 3 * (2 * (double)frame - 3.5), 1e-9);
        assert_close(blot.y, -1.5, 1e-9);
    }
    assert_int_equal(
        test_json_number(json_object_get(json_object_get(sheet.index, "frames"), "N_4"),
                         "duration"),
        100);
    discard(&sheet);

    Sheet all = draw("slide.vox --sprites 4 --pass albedo"),
          some = draw("slide.vox --sprites 4 --pass albedo --frames 3:3");
    const Blot a = find_blot(&all, "W_3", 0x000002ff), b = find_blot(&some, "W_3", 0x000002ff);
    assert_true(some.image.width == 64 && a.count == b.count && a.x == b.x && a.y == b.y);
    discard(&all);
    discard(&some);
}

static void shade_comes_from_the_models_own_colours(void **state) {
    (void)state;
    assert_shell("printf 'box 0 0 0 5 5 5 #e04030\\nset 2 2 2 #802418\\nset 3 3 3 #20a030\\n' | "
                 "voxkiln edit empty.vox --world red.world");
    Sheet sheet = draw("red.world --sprites 4 --view isometric --samples 3 --keep-palette");
    const int count =
        find_blot(&sheet, "SW_0", 0xe04030ff).count + find_blot(&sheet, "SW_0", 0x802418ff).count;
    int solid = 0;
    for (int at = 0; at < 64 * 64; at++) solid += test_pixel(&sheet.image, at % 64, at / 64) != 0;
    assert_int_equal(solid, count);
    discard(&sheet);
}

static void mistakes_are_explained(void **state) {
    (void)state;
    assert_outcome(test_command("render cube.vox --scale 2 -o a.png"), 2, "needs --sprites");
    assert_outcome(test_command("render cube.vox --sprites 4 --turntable -o a.png"), 2,
                   "cannot be used");
    assert_outcome(test_command("render plain.gdl --sprites 4 -o a.png"), 1, "need a model");
    assert_outcome(test_command("render cube.vox --sprites 4 --frames 0:999 -o a.png"), 1,
                   "more than 16384 pixels");
    assert_outcome(test_shell("cp cube.vox a.json; voxkiln render a.json --sprites 4 -o a.png"), 1,
                   "would replace the input");
    assert_false(test_file_exists("a.png"));
    assert_outcome(
        test_command("render cube.vox --sprites 1 --scale 40 --size 64x64 -o b.png 2>&1"), 0,
        "does not fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(the_nose_points_along_each_bearing_from_one_anchor),
        test_with_films(each_frame_is_a_column_with_whole_pixels_for_cells),
        test_with_films(shade_comes_from_the_models_own_colours),
        test_with_films(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
