// Reading a camera path, and the curve through its keys.
#include "app/film/path.h"
#include "core/base/text.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <uchar.h>

static AppPath read_path(void) {
    AppPath path = {0};
    CoreError error;
    if (!app_path_read(&path, "path.txt", &error)) fail_msg("%s", error.message);
    return path;
}

static AppPath path_of(const char *text) {
    test_write_text("path.txt", text);
    return read_path();
}

static void assert_point(CoreVec3 point, CoreVec3 expected) {
    for (int axis = 0; axis < 3; axis++) assert_close(point.at[axis], expected.at[axis], 0);
}

static void assert_reads_as_clean(void) {
    AppPath path = read_path();
    assert_int_equal(path.count, 2);
    assert_int_equal(path.keys[0].frame, 0);
    assert_point(path.keys[0].camera, core_vec3(1, -2.5, 3));
    assert_point(path.keys[0].look_at, core_vec3(4, 5, -6));
    assert_int_equal(path.keys[1].frame, 30);
    assert_point(path.keys[1].camera, core_vec3(-7, 8, 9));
    assert_point(path.keys[1].look_at, core_vec3(0, 0, 100));
    app_path_free(&path);
}

typedef struct {
    int unit; // 1 is UTF-8.
    bool has_mark, is_big_endian;
} Encoding;

static void put_character(FILE *file, Encoding encoding, char16_t character) {
    if (encoding.unit > 1 || character < 0x80) {
        for (int i = 0; i < encoding.unit; i++) {
            int place = encoding.is_big_endian ? encoding.unit - 1 - i : i;
            (void)fputc(character >> 8 * place & 0xff, file);
        }
        return;
    }
    if (character >= 0x800) (void)fputc(0xe0 | character >> 12, file);
    (void)fputc((character >= 0x800 ? 0x80 : 0xc0) | (character >> 6 & 0x3f), file);
    (void)fputc(0x80 | (character & 0x3f), file);
}

static void save_as(const char16_t *text, Encoding encoding, const char *line_end) {
    FILE *file = fopen("path.txt", "wb");
    assert_non_null(file);
    if (encoding.has_mark) put_character(file, encoding, 0xfeff);
    for (; *text; text++) {
        if (*text != '\n') put_character(file, encoding, *text);
        for (const char *end = line_end; *text == '\n' && *end; end++)
            put_character(file, encoding, (char16_t)*end);
    }
    assert_int_equal(fclose(file), 0);
}

static void assert_refused(const char *message) {
    AppPath path = {0};
    CoreError error;
    assert_false(app_path_read(&path, "path.txt", &error));
    assert_contains(error.message, message);
    app_path_free(&path);
}

static void every_way_of_saving_a_path_reads_the_same(void **state) {
    (void)state;
    static const char16_t *const texts[] = {
        u"0 1,-2.5,3 4,5,-6\n30 -7,8,9 0,0,100\n",
        u"0 1,-2.5,3 4,5,-6\n30 -7,8,9 0,0,100",
        u"\t0\t1,-2.5,3\t\t4,5,-6\t\n\n \n030 -7 , 8,\t+9 0.0,0,1e2 \n\n",
        u"\u00a00\u00a01,\u00a0\u22122.5,3 4,5,\u22126\n30\u202f\u22127,8,9 0,0,100\u00a0\n",
        u"# \u201cCaf\u00e9\u201d, \u57ce\n0 1,-2.5,3 4,5,-6 # 1,2\n30 -7,8,9 0,0,100#\u0416\n",
    };
    static const Encoding encodings[] = {{1, false, false}, {1, true, false},  {2, true, false},
                                         {2, true, true},   {2, false, false}, {2, false, true},
                                         {4, true, false},  {4, true, true}};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < CORE_COUNT(encodings); i++)
        for (size_t j = 0; j < CORE_COUNT(line_ends); j++) {
            for (size_t k = 0; k < CORE_COUNT(texts); k++) {
                save_as(texts[k], encodings[i], line_ends[j]);
                if (encodings[i].unit == 1)
                    assert_reads_as_clean();
                else
                    assert_refused("path.txt:1: " CORE_TEXT_UTF8_ADVICE);
            }
            if (encodings[i].unit > 1) continue;
            save_as(u"# Keys\n\n0 0,0,0 1,1,1\n5 0,0,0\n", encodings[i], line_ends[j]);
            assert_refused("path.txt:4: expected FRAME");
        }
    test_write_text("path.txt", "0\xa0 1,-2.5,3 4,5,-6 # \x93Z\xfcrich\x94\r\n30 -7,8,9 0,0,100");
    assert_refused("path.txt:1: " CORE_TEXT_UTF8_ADVICE); // Windows-1252.
}

static void mistakes_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "path.txt: has no keys"},
        {"# 0 0,0,0 1,1,1\n", "path.txt: has no keys"},
        {"0 0,0,0 1,1,1 70", "path.txt:1: expected FRAME X,Y,Z X,Y,Z"},
        {"// Keys", "path.txt:1: in this file a comment starts with #, not //"},
        {"0 0,0,0 1,1,1 // Start", "path.txt:1: in this file a comment starts with #, not //"},
        {"0 0 0 0 1 1 1", "path.txt:1: expected FRAME X,Y,Z X,Y,Z"},
        {"0,0,0,0,1,1,1", "path.txt:1: expected FRAME X,Y,Z X,Y,Z"},
        {"1.5 0,0,0 1,1,1", ":1: the frame '1.5': expected a whole number"},
        {"-1 0,0,0 1,1,1", ":1: the frame '-1': -1 is outside the range 0 to 999999999"},
        {"1000000000 0,0,0 1,1,1", "1000000000 is outside the range"},
        {"0 0,5,0,0 1,1,1", ":1: the camera '0,5,0,0': expected 3 numbers"},
        {"0 0,0,0 1,nan,1", ":1: the look-at point '1,nan,1': expected 3 numbers"},
        {"0 0,0,0 1,\033c,1", "the look-at point '1,?c,1'"},
        {"0 1e999,0,0 1,1,1", "the number is too large"},
        {"0 0,2e9,0 1,1,1", "2000000000 is outside the world"},
        {"\n0 1,2,3 1,2,3", ":2: the camera is at the point that it looks at"},
        {"4 0,0,0 1,1,1\n4 0,0,0 1,1,1", ":2: frame 4 follows frame 4"},
        {"4 0,0,0 1,1,1\n3 0,0,0 1,1,1", ":2: frame 3 follows frame 4"},
    };
    assert_refused("path.txt: cannot");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        test_write_text("path.txt", cases[i][0]);
        assert_refused(cases[i][1]);
    }
    const char damaged[] = "0 0,0,0 1,1,1 # The keys after the zero byte must not be lost.\n"
                           "\0 9 0,0,0 2,2,2\n";
    test_write_file("path.txt", damaged, sizeof damaged - 1);
    assert_refused("path.txt:2: " CORE_TEXT_UTF8_ADVICE);
}

static void even_motion_stays_even_and_rests_beyond_the_ends(void **state) {
    (void)state;
    AppPath path = path_of("10 0,5,0 0,0,9\n12 4,5,-2 0,0,9\n50 80,5,-40 0,0,9\n");
    for (int32_t frame = 0; frame < 60; frame++) {
        double gone = core_clamp(frame, 10, 50) - 10;
        AppPathKey key = app_path_at(&path, frame);
        assert_close(key.camera.x, 2 * gone, 1e-12);
        assert_close(key.camera.y, 5, 0);
        assert_close(key.camera.z, -gone, 1e-12);
        assert_point(key.look_at, core_vec3(0, 0, 9));
    }
    app_path_free(&path);
}

static void a_camera_that_passes_through_its_target_keeps_a_heading(void **state) {
    (void)state;
    AppPath path = path_of("0 -4,0,0 0,0,0\n2 4,0,0 0,0,0\n");
    assert_point(app_path_at(&path, 1).camera, core_vec3(0, 0, 0));
    assert_point(app_path_at(&path, 1).look_at, core_vec3(1, 0, 0));
    app_path_free(&path);
}

static void check_span(const AppPath *path, const AppPathKey *from, TestRandom *random) {
    for (int i = 0; i < 20; i++) {
        CoreVec3 camera =
            app_path_at(path, test_random_int(random, from->frame, from[1].frame)).camera;
        for (int axis = 0; axis < 3; axis++)
            assert_true((camera.at[axis] - from->camera.at[axis]) *
                            (camera.at[axis] - from[1].camera.at[axis]) <=
                        0);
    }
}

static void random_paths_meet_their_keys_smoothly_and_never_overshoot(void **state) {
    (void)state;
    enum { KEYS = 9, GAP = 1000000 }; // So many frames that one of them measures a velocity.
    TestRandom random = {5};
    for (int round = 0; round < 200; round++) {
        AppPathKey keys[KEYS];
        AppPath path = {keys, KEYS, KEYS};
        for (int i = 0, frame = 0; i < KEYS; i++) {
            keys[i].frame = frame += test_random_int(&random, GAP, 9 * GAP);
            for (int axis = 0; axis < 3; axis++) {
                keys[i].camera.at[axis] = test_random_real(&random, -100, 100);
                keys[i].look_at.at[axis] = test_random_real(&random, 200, 400);
            }
        }
        for (const AppPathKey *key = keys + 1; key < keys + KEYS - 1; key++) {
            AppPathKey before = app_path_at(&path, key->frame - 1);
            AppPathKey after = app_path_at(&path, key->frame + 1);
            assert_point(app_path_at(&path, key->frame).camera, key->camera);
            assert_point(app_path_at(&path, key->frame).look_at, key->look_at);
            for (int axis = 0; axis < 3; axis++) { // Straight lines would be out by about 1e-5.
                assert_close(before.camera.at[axis] + after.camera.at[axis],
                             2 * key->camera.at[axis], 1e-8);
                assert_close(before.look_at.at[axis] + after.look_at.at[axis],
                             2 * key->look_at.at[axis], 1e-8);
            }
        }
        for (int i = 0; i < KEYS - 1; i++) check_span(&path, keys + i, &random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_way_of_saving_a_path_reads_the_same),
        test_in_folder(mistakes_are_named_with_their_line),
        test_in_folder(even_motion_stays_even_and_rests_beyond_the_ends),
        test_in_folder(a_camera_that_passes_through_its_target_keeps_a_heading),
        cmocka_unit_test(random_paths_meet_their_keys_smoothly_and_never_overshoot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
