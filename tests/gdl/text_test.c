// However a file was saved, it holds the same game.
#include "core/base/text.h"
#include "core/os/file.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <iconv.h>
#include <stdlib.h>

typedef struct {
    const char *from, *to, *every_second; // Quotes alternate between two forms.
} Change;

static char *changed(const char *text, Change change) {
    TestText out = {0};
    for (int count = 0; *text;) {
        bool matches = strncmp(text, change.from, strlen(change.from)) == 0;
        if (matches)
            test_print(&out, "%s",
                       count++ % 2 && change.every_second ? change.every_second : change.to);
        else
            test_print(&out, "%c", *text);
        text += matches ? strlen(change.from) : 1;
    }
    return out.bytes;
}

static char *describe(const char *text, bool has_mark) {
    TestText source = {0};
    test_print(&source, "%s%s", has_mark ? "\uFEFF" : "", text);
    TestGame loaded;
    test_game_load(&loaded, source.bytes);
    free(source.bytes);
    char *description = test_game_describe(&loaded);
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    test_game_free(&loaded);
    return description;
}

static void test_every_saved_form_gives_the_same_game(void **state) {
    (void)state;
    static const Change changes[] = {
        {"\n", "\n", NULL},
        {"\n", "\r\n", NULL},
        {"\n", "\r", NULL},
        {"\n", "\r\n", "\n"},
        {"  ", "\t", NULL},
        {" ", "\u00A0", NULL},
        {" ", "\u202F", "\u2009"},
        {"\"", "“", "”"},
        {"\"", "”", NULL},
        {"\"", "„", "“"},
        {"\"", "\"", "”"},
        {"\"", "“", "\""},
        {"-", "−", NULL},
        {"-", "–", NULL},
        {"fi", "ﬁ", NULL},
        {"\"won\"))\n", "\"won\"))", NULL},
        {"\"won\"))\n", "\"won\"))\r\n\x1a", NULL},
        {"\nLevel", "\n\uFEFFLevel", NULL},
    };
    CoreBytes file;
    CoreError error;
    assert_true(core_file_read(test_every_form_path, 1 << 20, &file, &error));
    char *expected = describe((const char *)file.bytes, false);
    for (size_t i = 0; i < 2 * CORE_COUNT(changes); i++) {
        char *text = changed((const char *)file.bytes, changes[i / 2]);
        char *actual = describe(text, i % 2);
        assert_string_equal(actual, expected);
        free(actual);
        free(text);
    }
    free(expected);
    core_bytes_free(&file);
}

static void test_strings_and_names_hold_any_script(void **state) {
    (void)state;
    char *actual =
        describe("Item Меч = (Attr = (\"名前\" = \"🐑 “bää” // it’s „so“ m² ½ a\u200db\"))", false);
    assert_string_equal(
        actual, "Меч: 1x1x1 #00ffff *1 <0.5 0.5 0.5> 名前='🐑 “bää” // it’s „so“ m² ½ a\u200db'\n");
    free(actual);
}

static void check_decoded(const char *bytes, size_t size, CoreTextResult result,
                          const char *expected) {
    CoreText text;
    assert_int_equal(core_text_decode((const uint8_t *)bytes, size, &text), result);
    assert_string_equal(text.bytes, expected);
    assert_int_equal(text.size, strlen(expected));
    core_text_free(&text);
}
#define CHECK_DECODED(bytes, expected)                                                             \
    check_decoded(bytes, sizeof(bytes) - 1, CORE_TEXT_DECODED, expected)
#define CHECK_REFUSED(bytes, before)                                                               \
    check_decoded(bytes, sizeof(bytes) - 1, CORE_TEXT_NOT_UTF8, before)

static void test_damaged_and_doubtful_text(void **state) {
    (void)state;
    check_decoded(NULL, 0, CORE_TEXT_DECODED, "");
    CHECK_DECODED("\xef\xbb\xbf", "");
    CHECK_DECODED("a\r\r\nb\n\r\u2028\302\205", "a\n\nb\n\n\n\n");
    CHECK_REFUSED("åäö \351", "åäö ");
    CHECK_REFUSED("a\300\257", "a");     // An overlong '/'.
    CHECK_REFUSED("a\355\260\251", "a"); // A surrogate.
    CHECK_REFUSED("a\342\202", "a");     // Cut short.
    CHECK_REFUSED("\0\0\0\0\0\0\0\0", "");
}

static void test_another_encoding_is_located(void **state) {
    (void)state;
    static const struct {
        const char *encoding, *place;
    } rows[] = {{"WINDOWS-1251", "2:7"}, {"KOI8-R", "2:7"},   {"SHIFT_JIS", "2:7"},
                {"UTF-16", "1:1"},       {"UTF-16LE", "1:2"}, {"UTF-16BE", "1:1"},
                {"UTF-32", "1:1"}};
    for (size_t i = 0; i < CORE_COUNT(rows); i++) {
        char source[] = "Voxel A = \"#888\"\r\nVoxel Прыжок = \"#999\"", bytes[256], expected[128];
        char *in = source, *out = bytes;
        size_t left = strlen(source), room = sizeof bytes;
        iconv_t converter = iconv_open(rows[i].encoding, "UTF-8");
        assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
        iconv_close(converter);
        TestGame loaded;
        test_game_load_bytes(&loaded, bytes, (size_t)(out - bytes));
        (void)snprintf(expected, sizeof expected, "game.gdl:%s: error: " CORE_TEXT_UTF8_ADVICE,
                       rows[i].place);
        assert_int_equal(gdl_game_message_count(loaded.game), 1);
        assert_memory_equal(gdl_game_message(loaded.game, 0)->text, expected, strlen(expected));
        test_game_free(&loaded);
    }
}

static void test_a_zero_byte_in_text_is_located(void **state) {
    (void)state;
    static const char source[] = "Voxel A = \"#888\"\nVoxel\0B = \"#999\"\n";
    TestGame loaded;
    test_game_load_bytes(&loaded, source, sizeof source - 1);
    assert_int_equal(gdl_game_message_count(loaded.game), 1);
    assert_string_equal(gdl_game_message(loaded.game, 0)->text,
                        "game.gdl:2:6: error: " CORE_TEXT_UTF8_ADVICE "\n"
                        "    Voxel\n"
                        "         ^");
    test_game_free(&loaded);
}

static void test_random_bytes_are_not_text(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int round = 0; round < 200; round++) {
        uint8_t bytes[1000];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)test_random_bits(&random);
        CoreText text;
        CoreError error;
        assert_false(core_text_accept(bytes, sizeof bytes, "a.txt", &text, &error));
        assert_non_null(strstr(error.message, CORE_TEXT_UTF8_ADVICE));
    }
}

static void test_printable_text_is_cut_between_characters(void **state) {
    (void)state;
    char out[8];
    assert_string_equal(core_text_printable("1234567", out, sizeof out), "1234567");
    assert_string_equal(core_text_printable("12345678", out, sizeof out), "1234...");
    assert_string_equal(core_text_printable("羊羊羊", out, sizeof out), "羊...");
    assert_string_equal(core_text_printable("a\n\302\233\377", out, sizeof out), "a??\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_saved_form_gives_the_same_game),
        cmocka_unit_test(test_strings_and_names_hold_any_script),
        cmocka_unit_test(test_damaged_and_doubtful_text),
        cmocka_unit_test(test_a_zero_byte_in_text_is_located),
        cmocka_unit_test(test_another_encoding_is_located),
        cmocka_unit_test(test_random_bytes_are_not_text),
        cmocka_unit_test(test_printable_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
