// A screen's input as lines of text, and its widgets as bytes.
#include "tests/support/screens.h"

#include <stdlib.h>

static bool read_line(const char *line, GameReplay *replay, CoreError *error) {
    return game_replay_read(replay, "in", (const uint8_t *)line, strlen(line), error);
}

static void test_lines_are_written_as_people_write_them(void **state) {
    (void)state;
    static const char *const lines[] = {
        "1 click Done\n",
        "1 player 3 click \"Craft planks\"\n",
        "2 slide speed 0.1\n",
        "2 enter name \"\"\n",
        "2 enter name \"Zoë \\\"#1\\\" \\\\\"\n",
        "3 drag chest:0 Player:12\n",
        "3 drag chest:0 half half\n",
        "3 move chest:0 5\n",
        "3 drop Player:1\n",
        "4 close\n",
        "5 player 1 join Ada\n",
        "6 player 1 away\n",
    };
    for (size_t i = 0; i < CORE_COUNT(lines); i++) {
        GameReplay replay;
        char line[GAME_INPUT_LINE_BYTES];
        assert_true(read_line(lines[i], &replay, &(CoreError){0}));
        assert_true(game_input_format(replay.events, line));
        assert_string_equal(line, lines[i]);
        game_replay_free(&replay);
    }
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0 clik A", "did you mean 'click'?"},
        {"0 click", "expected a widget's name"},
        {"0 click \"\"", "is not empty"},
        {"0 click Craft planks", "expected the end of the line, but found 'planks'"},
        {"0 click \"A", "a quote is not closed"},
        {"0 click \"A\\", "a backslash starts"},
        {"0 enter a \"\\x00\"", "a backslash starts"},
        {"0 enter a", "expected the text"},
        {"0 slide a", "expected a number"},
        {"0 drag a", "expected the slot to drag to"},
        {"0 drag a b 0", "a count from 1, or half"},
        {"0 drop a 1.5", "a count from 1, or half"},
        {"0 close now", "expected the end of the line"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        GameReplay replay;
        CoreError error;
        assert_false(read_line(cases[i][0], &replay, &error));
        assert_contains(error.message, "in:1: ");
        assert_contains(error.message, cases[i][1]);
    }
}

// Of what reading a file would change or refuse, and of any bytes.
static void write_awkward(TestRandom *random, char text[GAME_MAX_INPUT_TEXT_BYTES + 1]) {
    static const char *const parts[] = {
        "a", " ", "\"", "\\",           "#",        "\n",  "–5", "\xc2\xa0",
        "ﬁ", "“", "羊", "\xe2\x80\x8b", "\xc2\x85", "x41", "//", "\xef\xbf\xbd"};
    const int length = test_random_bits(random) % 8 ? test_random_int(random, 1, 9) : 252;
    const bool is_noise = test_random_bits(random) % 4 == 0;
    char *at = text;
    while (at < text + length) {
        const char noise[] = {(char)test_random_int(random, 1, 255), '\0'};
        at = stpcpy(at, is_noise ? noise : parts[test_random_bits(random) % CORE_COUNT(parts)]);
    }
}

static void test_any_text_reads_back(void **state) {
    (void)state;
    TestRandom random = {3};
    for (int trial = 0; trial < test_trials(5000); trial++) {
        char name[GAME_MAX_INPUT_TEXT_BYTES + 1], typed[sizeof name], line[GAME_INPUT_LINE_BYTES];
        write_awkward(&random, name);
        write_awkward(&random, typed);
        const GameInputEvent event = {INT64_MAX, GAME_INPUT_ENTER, name, .player = 255,
                                      .other = typed};
        GameReplay replay;
        CoreError error;
        assert_true(game_input_format(&event, line));
        if (!read_line(line, &replay, &error)) fail_msg("%s", error.message);
        assert_string_equal(replay.events->text, name);
        assert_string_equal(replay.events->other, typed);
        game_replay_free(&replay);
    }
}

static void add_boxes(CoreWidgets *list, int depth) {
    CoreWidget widget = core_widget(CORE_WIDGET_BUTTON);
    widget.name = widget.tooltip = core_widgets_keep(list, "é");
    widget.width = (float)depth;
    widget.value = -0.5;
    const int index = core_widgets_add(list, &widget);
    if (depth > 1) add_boxes(list, depth - 1);
    core_widgets_end(list, index);
}

static bool reads(CoreWidgets *list, const uint8_t *bytes, size_t size) {
    return core_widgets_read(list, &(CoreByteReader){bytes, .left = size});
}

static void check_shape(const CoreWidgets *list, int first, int end, int depth) {
    for (int i = first; i < end; i += list->at[i].size) {
        const CoreWidget *widget = &list->at[i];
        assert_true(depth < CORE_MAX_WIDGET_DEPTH && widget->size >= 1 && i + widget->size <= end);
        assert_true(widget->kind < CORE_WIDGET_KIND_COUNT && widget->anchor < CORE_ANCHOR_COUNT);
        assert_true(widget->width >= 0 && widget->width <= CORE_MAX_WIDGET_LENGTH &&
                    isfinite(widget->value));
        check_shape(list, i + 1, i + widget->size, depth + 1);
    }
}

static void test_damaged_widgets_are_refused_or_sound(void **state) {
    (void)state;
    static uint8_t bytes[1 << 16], damaged[sizeof bytes];
    CoreWidgets list = {0}, read = {0};
    add_boxes(&list, CORE_MAX_WIDGET_DEPTH + 1);
    assert_false(reads(&read, bytes, (size_t)(core_widgets_write(&list, bytes) - bytes)));
    core_widgets_clear(&list);
    add_boxes(&list, CORE_MAX_WIDGET_DEPTH);
    add_boxes(&list, 2);
    test_check_widgets_travel(&list);
    const size_t size = (size_t)(core_widgets_write(&list, bytes) - bytes);
    for (size_t cut = 0; cut < size; cut++)
        assert_true(!reads(&read, bytes, cut) && read.count == 0);
    TestRandom random = {19};
    int sound = 0;
    for (int trial = 0; trial < test_trials(20000); trial++) {
        memcpy(damaged, bytes, size);
        for (int i = test_random_int(&random, 1, 3); i > 0; i--)
            damaged[test_random_int(&random, 0, (int32_t)size - 1)] =
                (uint8_t)test_random_bits(&random);
        if (!reads(&read, damaged, size)) continue;
        check_shape(&read, 0, read.count, 0);
        test_check_widgets_travel(&read);
        sound++;
    }
    assert_true(sound > 0);
    core_widgets_free(&list);
    core_widgets_free(&read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lines_are_written_as_people_write_them),
        cmocka_unit_test(test_mistakes_are_named),
        cmocka_unit_test(test_any_text_reads_back),
        cmocka_unit_test(test_damaged_widgets_are_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
