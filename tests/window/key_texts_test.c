// Texts on a game's screens that name keys.
#include "app/window/game/screens.h"
#include "core/base/widget_keys.h"
#include "tests/support/playing.h"

static void assert_first_text(const CoreWidgets *list, const char *expected) {
    assert_string_equal(core_widgets_text(list, list->at[0].text), expected);
}

static void a_text_names_the_key_that_is_bound(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Screen Tip = For Player Text('{Jump:Up}, {Fly:V} {x} {:} {a:{')");
    CoreWidgets copy = {0};
    assert_first_text(core_widgets_with_keys(game_layouts(play->game, 0), (CoreKeyNamer){0}, &copy),
                      "Up, V {x} {:} {a:{");
    core_widgets_free(&copy);

    static AppKeymap keymap;
    app_keymap_start(&keymap);
    AppScreens screens = {.keymap = &keymap};
    app_keymap_bind(&keymap, app_keymap_control(&keymap, "Jump"), SDL_SCANCODE_K);
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    const UiBrush brush = {.typeface = &typeface, .width = 1280, .height = 720};
    app_screens_follow(&screens, play->game, 0, &brush);
    assert_first_text(&screens.layouts.list, "K, V {x} {:} {a:{");
    screens.navigator.has_pad = true;
    app_screens_follow(&screens, play->game, 0, &brush);
    assert_first_text(&screens.layouts.list, "Pad A, V {x} {:} {a:{");
    app_screens_free(&screens);
    ui_typeface_free(&typeface);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(a_text_names_the_key_that_is_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
