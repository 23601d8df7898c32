// A host and a guest in two real windows, on 127.0.0.1.
#include "tests/support/arcade.h"
#include "tests/support/lan.h"
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

#define SMALL_VIEW "--size", "160x120", "--distance", "24", "--threads", "1", "--mute"
#define TELL(words)                                                                                \
    "Rule Tell = For Player Sequence(Link After(\"Fire\") Action Log(Self.Name() + \" " words      \
    "\"))\n"

static bool has_said(const TestSession *session, const char *text) {
    return test_count_so_far(session->player.err_file, text) > 0;
}

static void turn_to(TestSession *session) {
    TestSession other = *session;
    xdotool("windowactivate", session->window);
    test_wait_until(test_session_has_focus(&other));
}

static bool fires(const TestSession *host, const char *news) {
    xdotool("key", "f");
    return has_said(host, news);
}

static void two_windows_play_one_game(void **state) {
    TestSession *host = test_on_desktop(state), guest = *host;
    test_write_arcade(TELL("shoots"));
    test_session_play(host, test_start(VOXKILN_BINARY, "play", TEST_GAME, SMALL_VIEW, "--host",
                                       "--bind", TEST_LOOPBACK, "--port", "0", "--name", "Ann"));
    char *invite = test_read_so_far(host->player.out_file);
    invite[strcspn(invite, "\n")] = '\0';
    assert_contains(invite, TEST_LOOPBACK ":");
    xdotool("key", "Tab"); // Neither its editor nor a hidden window holds the guest up.
    xdotool("windowminimize", host->window);
    test_session_play(
        &guest, test_start(VOXKILN_BINARY, "play", "--join", invite, "--name", "Bob", SMALL_VIEW));
    free(invite);
    test_wait_until(fires(host, "Bob shoots"));
    xdotool("key", "Tab"); // In the editor, it would dig.
    test_write_arcade(TELL("shoots again"));
    test_wait_until(fires(host, "Bob shoots again"));

    turn_to(host);
    xdotool("key", "Return", "sleep", "0.5", "type", "/kick Bob");
    xdotool("key", "Return");
    test_wait_until(has_said(&guest, "the host has kicked you out"));
    test_write_arcade(TELL("is back"));
    turn_to(&guest);
    xdotool("key", "Return");
    test_wait_until(fires(host, "Bob is back"));

    kill(host->player.id, SIGTERM);
    assert_quits(host);
    test_wait_until(has_said(&guest, "the server has stopped"));
    kill(guest.player.id, SIGTERM);
    test_process_wait(&guest.player);
    assert_outcome(guest.player, 1, "the server has stopped");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_session(two_windows_play_one_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
