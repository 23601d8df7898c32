// Guests of a real server, over a round trip of 150 ms that loses, doubles and reorders datagrams.
#include "core/os/clock.h"
#include "tests/support/relay.h"
#include "tests/support/serving.h"

#include <string.h>

enum { GUESTS = 2, TICKS = 150 };

typedef struct {
    TestRelay *relays[GUESTS];
    TestCaller *guests[GUESTS];
    double due;
} Storm;

// One tick of real time.
static void pass(Storm *storm, void (*step)(NetGuest *guest)) {
    storm->due = fmax(storm->due, core_clock_seconds()) + GAME_TICK_SECONDS;
    for (int i = 0; i < GUESTS; i++) step(storm->guests[i]->net);
    do {
        core_clock_sleep(0.002);
        for (int i = 0; i < GUESTS; i++) {
            TestCaller *guest = storm->guests[i];
            test_relay_poll(storm->relays[i], core_clock_seconds());
            guest->state = net_guest_poll(guest->net, core_clock_seconds(), &guest->error);
            if (guest->state == NET_GUEST_GONE) fail_msg("%s", guest->error.message);
        }
    } while (core_clock_seconds() < storm->due);
}

static bool are_settled(Storm *storm) {
    pass(storm, net_guest_watch);
    return net_guest_is_settled(storm->guests[0]->net) &&
           net_guest_is_settled(storm->guests[1]->net);
}

static double own_z(const TestCaller *guest) {
    const Game *game = engine_game(test_caller_session(guest));
    GameObjectInfo info;
    assert_true(game_object_info(game, game_player(game, 0), &info));
    return info.position.z;
}

static int own(const TestCaller *guest, const char *attribute) {
    return (int)test_lan_number(test_caller_session(guest), 0, attribute);
}

static bool agree(Storm *storm) {
    bool is_so = are_settled(storm);
    for (int i = 0; i < GUESTS; i++)
        for (int viewer = 0; viewer < GUESTS; viewer++)
            is_so &=
                test_count_bricks(net_guest_scene(storm->guests[viewer]->net),
                                  own(storm->guests[i], "Row")) == own(storm->guests[i], "Laid");
    return is_so;
}

static void moves_answer_at_once_and_all_end_with_the_same_cells(void **state) {
    static const char *const names[GUESTS] = {"Annabel", "Roberto"};
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    Storm storm = {0};
    for (int i = 0; i < GUESTS; i++) {
        storm.relays[i] = test_relay_open(server->invite.text,
                                          (TestRelayOptions){(uint64_t)i, 0.075, 0.02, 0.05, 0.02});
        storm.guests[i] =
            test_lan_call(server->lan, test_relay_invite(storm.relays[i]), names[i], names[i]);
    }
    test_wait_until(are_settled(&storm));
    assert_true(net_guest_say(storm.guests[0]->net, "A private word", &(CoreError){0}));
    const double start = own_z(storm.guests[0]);
    test_caller_send(storm.guests[0], GAME_INPUT_AXIS, "Vertical", 1);
    net_guest_tick(storm.guests[0]->net);
    assert_true(fabs(own_z(storm.guests[0]) - start) > 0.01);

    TestRandom random = {5};
    for (int tick = 0; tick <= TICKS; tick++) {
        for (int i = 0; i < GUESTS; i++) {
            const bool lays = tick < TICKS && test_random_int(&random, 0, 1);
            test_caller_send(storm.guests[i], lays ? GAME_INPUT_PRESS : GAME_INPUT_RELEASE, "Lay",
                             0);
        }
        pass(&storm, net_guest_tick);
    }
    test_wait_until(agree(&storm) && test_room_has_line(net_guest_room(storm.guests[1]->net),
                                                        "<Annabel> A private word"));
    test_server_terminate(server);
    const TestLan *saved = test_lan_serve(server->lan, (NetServerOptions){0});
    for (int i = 0; i < GUESTS; i++) {
        const int laid = own(storm.guests[i], "Laid");
        assert_true(laid > TICKS / 4);
        assert_int_equal(test_count_bricks(saved->scene, own(storm.guests[i], "Row")), laid);
        assert_true(test_relay_lost_count(storm.relays[i]) > 0);
        assert_true(test_relay_has_seen(storm.relays[i], "voxkiln"));
        const char *const secrets[] = {"private word", "Annabel", "Landscape",
                                       strchr(server->invite.text, '/') + 1};
        for (size_t j = 0; j < CORE_COUNT(secrets); j++)
            assert_false(test_relay_has_seen(storm.relays[i], secrets[j]));
        test_relay_close(storm.relays[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_server(moves_answer_at_once_and_all_end_with_the_same_cells)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
