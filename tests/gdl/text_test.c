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

// NULL if the encoding cannot hold the text.
static char *describe_encoded(const char *text, const char *encoding, bool has_mark) {
    TestText source = {0};
    test_print(&source, "%s%s", has_mark ? "\uFEFF" : "", text);
    char bytes[1 << 15], *in = source.bytes, *out = bytes;
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    size_t inexact = iconv(converter, &in, &source.size, &out, &room);
    iconv_close(converter);
    free(source.bytes);
    if (inexact) return NULL;
    TestGame loaded;
    test_game_load_bytes(&loaded, bytes, (size_t)(out - bytes));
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
    static const char *const encodings[] = {"UTF-8",        "UTF-16LE", "UTF-16BE",
                                            "WINDOWS-1252", "UTF-32LE", "UTF-32BE"};
    CoreBytes file;
    CoreError error;
    assert_true(core_file_read(test_every_form_path, 1 << 20, &file, &error));
    char *expected = describe_encoded((const char *)file.bytes, "UTF-8", false);
    int compared = 0;
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        char *text = changed((const char *)file.bytes, changes[i]);
        for (size_t j = 0; j < 2 * CORE_COUNT(encodings); j++) {
            bool has_mark = j % 2 || strstr(encodings[j / 2], "32");
            char *actual = describe_encoded(text, encodings[j / 2], has_mark);
            if (actual) assert_string_equal(actual, expected);
            compared += actual != NULL;
            free(actual);
        }
        free(text);
    }
    assert_true(compared > 10 * (int)CORE_COUNT(changes));
    free(expected);
    core_bytes_free(&file);
}

static void test_strings_and_names_hold_any_script(void **state) {
    (void)state;
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < CORE_COUNT(encodings); i++) {
        char *actual = describe_encoded("Item Меч = (Attr = (\"名前\" = \"🐑 “bää” // it’s „so“\"))",
                                        encodings[i], false);
        assert_string_equal(actual,
                            "Меч: 1x1x1 #00ffff *1 <0.5 0.5 0.5> 名前='🐑 “bää” // it’s „so“'\n");
        free(actual);
    }
}

static void check_decoded(const char *bytes, size_t size, const char *expected) {
    CoreText text;
    assert_int_equal(core_text_decode((const uint8_t *)bytes, size, &text),
                     expected ? CORE_TEXT_DECODED : CORE_TEXT_BINARY);
    if (expected) assert_string_equal(text.bytes, expected);
    if (expected) assert_int_equal(text.size, strlen(expected));
    core_text_free(&text);
}
#define CHECK_DECODED(bytes, expected) check_decoded(bytes, sizeof(bytes) - 1, expected)

static void test_damaged_and_doubtful_text(void **state) {
    (void)state;
    check_decoded(NULL, 0, "");
    CHECK_DECODED("\xef\xbb\xbf", "");
    CHECK_DECODED("a\r\r\nb\n\r", "a\n\nb\n\n");
    CHECK_DECODED("\223CAF\311\224", "“CAFÉ”"); // Its last two bytes are valid UTF-8.
    CHECK_DECODED("åäö \351", "åäö é");
    CHECK_DECODED("\300\257 \355\260\251", "À¯ í°©"); // An overlong '/', and a surrogate.
    CHECK_DECODED("\377\376x\0\0\330y\0z", "x\uFFFDy\uFFFD");

    CHECK_DECODED("\0\0\0\0\0\0\0\0", NULL);
}

static void test_a_zero_byte_in_text_is_located(void **state) {
    (void)state;
    static const char source[] = "Voxel A = \"#888\"\nVoxel\0B = \"#999\"\n";
    TestGame loaded;
    test_game_load_bytes(&loaded, source, sizeof source - 1);
    assert_int_equal(gdl_game_message_count(loaded.game), 1);
    assert_string_equal(
        gdl_game_message(loaded.game, 0)->text,
        "game.gdl:2:6: error: there is a zero byte here, so the file is damaged or is not text\n"
        "    Voxel\n"
        "         ^");
    test_game_free(&loaded);
}

static void test_appended_utf16_is_named(void **state) {
    (void)state;
    static const char *const marks[] = {"", "\377\376"};
    for (size_t i = 0; i < CORE_COUNT(marks); i++) {
        char source[200] = {0}, *end = stpcpy(stpcpy(source, "Voxel A = \"#888\"\n"), marks[i]);
        for (const char *at = "Voxel Stone = \"#999\"\r\n"; *at; at++, end += 2) *end = *at;
        const size_t size = (size_t)(end - source);
        TestGame loaded;
        test_game_load_bytes(&loaded, source, size);
        assert_non_null(strstr(gdl_game_message(loaded.game, 0)->text,
                               "game.gdl:2:1: error: the file turns to UTF-16 here"));
        test_game_free(&loaded);
        CoreText text;
        CoreError error;
        assert_false(core_text_accept((uint8_t *)source, size, "a.txt", "keys", &text, &error));
        assert_non_null(strstr(error.message, "a.txt:2: the file turns to UTF-16 here"));
    }
}

static void test_random_bytes_are_binary(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int round = 0; round < 200; round++) {
        char bytes[1000];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)test_random_bits(&random);
        check_decoded(bytes, sizeof bytes, NULL);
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
        cmocka_unit_test(test_appended_utf16_is_named),
        cmocka_unit_test(test_random_bytes_are_binary),
        cmocka_unit_test(test_printable_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
