// The sound of `voxkiln play`.
#include "tests/support/arcade.h"
#include "tests/support/session.h"

#define play_with(driver, ...)                                                                     \
    test_run("env", driver, "SDL_DISKAUDIOFILE=heard.raw", VOXKILN_BINARY, "play", TEST_GAME,      \
             "--no-save", "--size", "64x48", "--distance", "16", "--ticks", __VA_ARGS__)

static void the_window_is_heard_unless_it_is_mute_or_has_no_device(void **state) {
    (void)test_on_desktop(state);
    test_write_arcade(
        "Rule Ring = For Level Sequence(Action Level.Sound(\"bell\") Action Wait(9))");
    TestProcess mute = play_with("SDL_AUDIODRIVER=disk", "60", "--mute");
    assert_contains(mute.out, "state hash");
    assert_false(test_file_exists("heard.raw"));

    TestProcess deaf = play_with("SDL_AUDIODRIVER=none", "60");
    assert_contains(deaf.err, "Playing without sound");
    assert_outcome(deaf, 0, mute.out);

    assert_outcome(play_with("SDL_AUDIODRIVER=disk", "60", "--volume", "50"), 0, mute.out);
    CoreBytes heard = test_read_file("heard.raw");
    size_t sounding = 0;
    for (size_t i = 0; i < heard.size; i++) sounding += heard.bytes[i] != 0;
    assert_true(sounding > 4000);
    core_bytes_free(&heard);
    test_process_free(&mute);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(the_window_is_heard_unless_it_is_mute_or_has_no_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
