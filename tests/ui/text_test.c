#include "core/math/maths.h"
#include "tests/support/testing.h"
#include "ui/text.h"

#include <stdio.h>

enum { SIZE = 14 };

static double width_of(const UiBrush *brush, const char *text, const char *end) {
    return ui_text_width(brush, SIZE, text, (size_t)(end - text));
}

// Measures the line afresh with each further word.
static const char *end_of_fitting_words(const UiBrush *brush, const char *text, double room) {
    const char *end = text + strcspn(text, " \n");
    while (*end == ' ') {
        const char *further = end + 1 + strcspn(end + 1, " \n");
        if (width_of(brush, text, further) > room) break;
        end = further;
    }
    return end;
}

static void a_line_takes_all_the_words_that_fit(void **state) {
    const UiBrush *brush = *state;
    static const char *const words[] = {"a", "wolf", "Прыжок", "m²", "Donaudampfschiff"};
    TestRandom random = {4};
    for (int trial = 0; trial < 300; trial++) {
        char text[400] = "I";
        for (size_t length = 1; length < 300; length = strlen(text))
            (void)snprintf(text + length, sizeof text - length, "%c%s",
                           test_random_int(&random, 0, 9) ? ' ' : '\n',
                           words[test_random_int(&random, 0, CORE_COUNT(words) - 1)]);
        double room = test_random_int(&random, 0, 500);
        for (const char *rest = text; *rest;) {
            const char *end = end_of_fitting_words(brush, rest, room);
            UiLine line = ui_text_break(brush, SIZE, room, UI_KEEP_LONG_WORDS, rest);
            assert_ptr_equal(line.text + line.length, end);
            assert_ptr_equal(line.next, end + (*end != '\0'));
            rest = line.next;
        }
    }
}

static void a_long_word_is_split_between_characters(void **state) {
    const UiBrush *brush = *state;
    const char *word = "Прыжок";
    double room = width_of(brush, word, word + 6) + 1;
    assert_ptr_equal(ui_text_break(brush, SIZE, room, UI_SPLIT_LONG_WORDS, word).next, word + 6);
    assert_ptr_equal(ui_text_break(brush, SIZE, 0, UI_SPLIT_LONG_WORDS, word).next, word + 2);
}

static void a_paragraph_keeps_empty_lines_up_to_its_limit(void **state) {
    UiParagraph paragraph =
        ui_text_wrap(*state, "a\n\nb\nc\nd\ne", (UiLettering){.size = SIZE, .room = 99});
    assert_int_equal(paragraph.count, UI_PARAGRAPH_LINES);
    assert_int_equal(paragraph.lines[1].length, 0);
    assert_int_equal(paragraph.lines[4].text[0], 'd');
}

int main(void) {
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    UiBrush brush = {.typeface = &typeface};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_line_takes_all_the_words_that_fit, &brush),
        cmocka_unit_test_prestate(a_long_word_is_split_between_characters, &brush),
        cmocka_unit_test_prestate(a_paragraph_keeps_empty_lines_up_to_its_limit, &brush),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ui_typeface_free(&typeface);
    return failures;
}
