#include "tests/support/screens.h"

#include "tests/support/gdl_games.h"

#include <stdlib.h>

static void outline(TestText *out, const CoreWidgets *list, int first, int end) {
    for (int i = first; i < end; i += list->at[i].size) {
        const CoreWidget *widget = &list->at[i];
        const bool is_counted =
            widget->kind == CORE_WIDGET_SLOT || widget->kind == CORE_WIDGET_IMAGE;
        test_print(out, "%s%s%s", i > first ? " " : "",
                   widget->flags & CORE_WIDGET_DISABLED ? "-" : "",
                   core_widget_kinds[widget->kind]);
        if (widget->text) test_print(out, ":%s", core_widgets_text(list, widget->text));
        if (widget->image) test_print(out, ":%s", core_widgets_text(list, widget->image));
        if (is_counted && widget->count) test_print(out, "*%d", widget->count);
        if (widget->value != 0) test_print(out, "=%g", widget->value);
        if (widget->size == 1) continue;
        test_print(out, "(");
        outline(out, list, i + 1, i + widget->size);
        test_print(out, ")");
    }
}

const char *test_outline(const CoreWidgets *list) {
    static TestText out;
    out.size = 0;
    test_print(&out, "%s", list ? "" : "none");
    if (list) outline(&out, list, 0, list->count);
    return out.bytes;
}

const char *test_use(TestPlay *play, const char *format, ...) {
    static CoreError reason;
    char line[GAME_INPUT_LINE_BYTES] = "0 ";
    va_list arguments;
    va_start(arguments, format);
    test_format_list(line + 2, sizeof line - 2, format, arguments);
    va_end(arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));) *quote = '"';
    GameReplay replay;
    CoreError error;
    if (!game_replay_read(&replay, "line", (const uint8_t *)line, strlen(line), &error))
        fail_msg("%s", error.message);
    const bool fits = game_check_screen_input(play->game, replay.events, &reason);
    const uint64_t before = fits ? 0 : test_play_hash(play);
    if (!engine_game_send(play->session, replay.events, &error)) fail_msg("%s", error.message);
    if (!fits) assert_int_equal(test_play_hash(play), before);
    game_replay_free(&replay);
    return fits ? "" : reason.message;
}

static CoreBytes written(const CoreWidgets *list) {
    const size_t room = core_widgets_most_bytes(list);
    CoreBytes bytes;
    assert_true(core_bytes_create(&bytes, room, &(CoreError){0}));
    bytes.size = (size_t)(core_widgets_write(list, bytes.bytes) - bytes.bytes);
    assert_true(bytes.size <= room);
    return bytes;
}

void test_check_widgets_travel(const CoreWidgets *list) {
    CoreBytes first = written(list);
    CoreByteReader reader = {first.bytes, .left = first.size};
    CoreWidgets read = {0};
    assert_true(core_widgets_read(&read, &reader));
    assert_int_equal(reader.left, 0);
    CoreBytes second = written(&read);
    assert_int_equal(second.size, first.size);
    assert_memory_equal(second.bytes, first.bytes, first.size);
    core_bytes_free(&first);
    core_bytes_free(&second);
    core_widgets_free(&read);
}

// The next from a random place, or else any.
static const CoreWidget *random_target(TestRandom *random, const CoreWidgets *list) {
    static const CoreWidget none;
    const int start = test_random_int(random, 0, core_max(list->count - 1, 0));
    for (int i = 0; i < list->count; i++) {
        const CoreWidget *widget = &list->at[(start + i) % list->count];
        if (core_widget_takes_input((CoreWidgetKind)widget->kind)) return widget;
    }
    return &none;
}

GameInputEvent test_random_use(TestRandom *random, const CoreWidgets *list) {
    static const GameInputKind for_slots[] = {GAME_INPUT_DRAG, GAME_INPUT_DRAG, GAME_INPUT_DRAG,
                                              GAME_INPUT_MOVE, GAME_INPUT_MOVE, GAME_INPUT_DROP};
    const CoreWidget *widget = random_target(random, list);
    const GameInputKind kind = widget->kind == CORE_WIDGET_BUTTON   ? GAME_INPUT_CLICK
                               : widget->kind == CORE_WIDGET_SLIDER ? GAME_INPUT_SLIDE
                               : widget->kind == CORE_WIDGET_ENTRY  ? GAME_INPUT_ENTER
                               : widget->kind == CORE_WIDGET_SLOT
                                   ? for_slots[test_random_bits(random) % CORE_COUNT(for_slots)]
                                   : GAME_INPUT_CLOSE;
    const double value = test_random_int(random, GAME_HALF_STACK, 4);
    return (GameInputEvent){.kind = kind,
                            .text = core_widgets_text(list, widget->name),
                            .value = value,
                            .other = core_widgets_text(list, random_target(random, list)->name)};
}
