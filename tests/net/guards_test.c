// What a faulty guest can do to a server, and a faulty server to a guest.
#include "core/os/path.h"
#include "net/files/cache.h"
#include "tests/support/anvil.h"
#include "tests/support/peer.h"

#include <enet/enet.h>
#include <string.h>
#include <unistd.h>

#define SMALL_GAME                                                                                 \
    "Voxel Rock = \"#888\" Landscape Plain = Heightmap(Plane 0 Voxel(Rock) AirVoxel)\n"            \
    "Level Field = (Landscape = Plain PlayerSpawnPoint = (0, 1, 0))\n"

// With a guest who does nothing wrong.
static TestLan *serve(void **state) {
    TestLan *lan = test_lan_serve(*state, (NetServerOptions){0});
    test_lan_join(lan, "ann", "Ann");
    return lan;
}

static void check_unharmed(TestLan *lan) {
    test_caller_hold(lan, &lan->guests[0], "Lay", 3);
    assert_int_equal(test_count_bricks(lan->scene, 1), 3);
    assert_int_equal(game_player_count(engine_game(lan->session)), 1);
    test_lan_join(lan, "bob", "Bob");
}

static void a_malformed_message_drops_its_sender(void **state) {
    static const struct {
        uint8_t bytes[8];
        size_t size;
    } messages[] = {{{0}, 0},
                    {{200}, 1},
                    {{NET_GAME, 255, 255, 255}, 4},
                    {{NET_PIECE, 1}, 2},
                    {{NET_READY, 1}, 2},
                    {{NET_SAY, 1, 0, '\033'}, 4},
                    {{NET_SAY, 2, 0, 'a', 0}, 5},
                    {{NET_SAY, 9, 0, 'a'}, 4},
                    {{NET_SAY, 1, 0, 'a', 'b'}, 5}};
    TestLan *lan = serve(state);
    TestPeer peer;
    for (size_t i = 0; i < CORE_COUNT(messages); i++) {
        test_peer_join(&peer, lan, "Mal");
        test_peer_send(&peer, true, messages[i].bytes, messages[i].size);
        test_peer_expect_closed(&peer, NET_PARTED_MALFORMED);
    }
    test_peer_join(&peer, lan, "Mal");
    net_link_seal(peer.link, &(NetCipher){0});
    net_send(peer.link, &(NetMessage){NET_SAY, .line.text = "Forged"});
    test_peer_expect_closed(&peer, NET_PARTED_MALFORMED);
    assert_false(test_room_has_line(net_server_room(lan->server), "<Mal> Forged"));
    check_unharmed(lan);
}

static void no_step_of_joining_can_be_left_out(void **state) {
    TestLan *lan = serve(state);
    for (int steps = 0; steps < 3; steps++) {
        TestPeer peer;
        test_peer_call(&peer, lan);
        if (steps > 0) test_peer_shake_hands(&peer);
        if (steps > 1) test_peer_introduce(&peer, "Mal");
        net_send(peer.link, &(NetMessage){.kind = NET_READY, 1});
        test_peer_expect_closed(&peer, NET_PARTED_MALFORMED);
        assert_true(steps > 0 || peer.heard_count == 0);
    }
    TestPeer idler;
    test_peer_call(&idler, lan);
    test_peer_expect_closed(&idler, NET_PARTED_SILENT);
    assert_int_equal(idler.heard_count, 0);
    check_unharmed(lan);
}

// They are of no edition, so only their rate counts against them.
static void send_for_seconds(TestPeer *peer, int seconds, int count_a_tick, size_t size) {
    static const uint8_t zeros[NET_MAX_GUEST_MESSAGE_BYTES];
    for (int tick = 0; tick < seconds * GAME_TICKS_PER_SECOND && peer->link; tick++) {
        for (int i = 0; i < count_a_tick; i++) test_peer_send(peer, false, zeros, size);
        test_peer_step(peer);
    }
}

static void a_guest_may_send_its_allowance_and_no_more(void **state) {
    const int count = NET_GUEST_MESSAGES_A_SECOND / GAME_TICKS_PER_SECOND;
    const size_t size =
        NET_GUEST_BYTES_A_SECOND / NET_GUEST_MESSAGES_A_SECOND - net_sealed_size(0, false);
    TestLan *lan = serve(state);
    TestPeer peer;
    test_peer_join(&peer, lan, "Mal");
    send_for_seconds(&peer, 2 * NET_BURST_SECONDS, count, size);
    assert_false(peer.is_closed);
    send_for_seconds(&peer, 2 * NET_BURST_SECONDS, 2 * count, 1);
    test_peer_expect_closed(&peer, NET_PARTED_FLOODED);
    test_peer_join(&peer, lan, "Mal");
    send_for_seconds(&peer, 2 * NET_BURST_SECONDS, count, 2 * size);
    test_peer_expect_closed(&peer, NET_PARTED_FLOODED);
    check_unharmed(lan);
}

static void a_message_that_is_too_long_drops_its_sender(void **state) {
    static const uint8_t zeros[4 * NET_MAX_GUEST_MESSAGE_BYTES];
    TestLan *lan = serve(state);
    TestPeer peer;
    test_peer_join(&peer, lan, "Mal");
    test_peer_send(&peer, true, zeros, sizeof zeros);
    test_peer_expect_closed(&peer, NET_PARTED_MALFORMED);
    check_unharmed(lan);
}

static void chat_that_is_too_fast_is_not_passed_on(void **state) {
    TestLan *lan = serve(state);
    TestCaller *bob = test_lan_join(lan, "bob", "Bob");
    test_lan_settle(lan);
    const NetRoom *room = net_guest_room(lan->guests[0].net);
    const int64_t before = room->line_count;
    for (int i = 0; i < 100; i++) assert_true(net_guest_say(bob->net, "Hey", &(CoreError){0}));
    test_lan_settle(lan);
    assert_in_range(room->line_count - before, NET_CHAT_LINES_A_SECOND * NET_BURST_SECONDS - 1,
                    NET_CHAT_LINES_A_SECOND * NET_BURST_SECONDS + 1);
    assert_true(test_room_has_line(net_guest_room(bob->net), "* Too fast: that was not sent"));
}

static void noise_and_strangers_leave_room_for_the_invited(void **state) {
    TestLan *lan = serve(state);
    NetInvite invite;
    ENetAddress address = {0};
    assert_true(net_invite_parse(net_server_invite(lan->server), &invite, &(CoreError){0}));
    assert_int_equal(enet_address_set_host_ip(&address, TEST_LOOPBACK), 0);
    ENetHost *strangers = enet_host_create(&address, 2 * NET_MAX_LINKS, 2, 0, 0);
    assert_non_null(strangers);
    address.port = (enet_uint16)invite.port;
    TestRandom random = {1};
    for (int i = 0; i < 2 * NET_MAX_LINKS; i++) {
        uint8_t noise[6000];
        const ENetBuffer buffer = {
            .data = noise,
            .dataLength = (size_t)test_random_int(&random, 1, i % 16 ? 64 : sizeof noise)};
        for (size_t at = 0; at < buffer.dataLength; at++)
            noise[at] = (uint8_t)test_random_bits(&random);
        (void)enet_socket_send(strangers->socket, &address, &buffer, 1);
        assert_non_null(enet_host_connect(strangers, &address, 2, 0));
        enet_host_flush(strangers);
        if (i % 16 == 0) test_lan_step(lan, 1);
    }
    const double start = lan->now;
    check_unharmed(lan);
    assert_true(lan->now - start < NET_ANSWER_SECONDS / 2.0);
    enet_host_destroy(strangers);
}

static void a_guest_tells_an_impostor_nothing(void **state) {
    TestPeer peer;
    test_peer_listen(&peer, *state);
    peer.signer = net_signer_from(&(NetKey){{2}});
    TestCaller *guest = test_peer_answer(&peer);
    test_peer_expect_closed(&peer, NET_PARTED_MALFORMED);
    assert_int_equal(peer.heard_count, 1);
    test_lan_expect_gone(*state, guest, "not the one that gave out this invite");
}

static void expect_to_leave(TestPeer *peer, TestCaller *guest, const char *reason) {
    test_peer_until(peer, guest->state == NET_GUEST_GONE);
    test_lan_expect_gone(peer->lan, guest, reason);
    test_peer_close(peer);
}

static void a_server_chooses_no_path(void **state) {
    static const TestFile files[] = {
        {"scene", SMALL_GAME}, {"asset/../../escaped", "one"}, {"asset//escaped", "two"}};
    TestPeer peer;
    TestCaller *guest = test_peer_host(&peer, *state);
    const int count = test_folder_count(".");
    test_peer_offer(&peer, "../up", files, 3);
    test_peer_until(&peer, guest->state == NET_GUEST_ARRIVING);
    assert_string_equal(engine_scene_title(net_guest_scene(guest->net)), "_._up");
    assert_int_equal(test_folder_count("."), count + 1);
    assert_int_equal(test_folder_count("ann.cache"), 3);
    const NetKey hash = net_hash("one", 3);
    const NetHex hex = net_key_in_hex(&hash);
    const TestPath path = test_path("ann.cache", hex.text);
    assert_true(core_path_is_file(path.text));
    test_peer_close(&peer);
}

static void a_server_cannot_make_a_guest_read_its_own_files(void **state) {
    char link[PATH_MAX + 32], save[PATH_MAX];
    test_write_text("own.gdl", SMALL_GAME);
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(0, 0, 0));
    test_mc_add(regions.text, &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    assert_true(core_path_resolve("save", save));
    (void)snprintf(link, sizeof link, "\x89voxkiln model at %s", save);
    const struct {
        TestFile files[2];
        const char *reason;
    } cases[] = {
        {{{"scene", "Include \"own.gdl\""}, {"asset/a", "a"}}, "cannot be read"},
        {{{"scene", link}, {"asset/a", "a"}}, "a model has no game"},
        {{{"scene", SMALL_GAME}, {"asset/save", link}}, "is a Minecraft world"},
        {{{"scene", SMALL_GAME}, {"import/options", "a"}}, "is no part of a game"},
        {{{"scene", SMALL_GAME}, {"state/game", "a"}}, "is no part of a game"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPeer peer;
        TestCaller *guest = test_peer_host(&peer, *state);
        test_peer_offer(&peer, "game", cases[i].files, 2);
        expect_to_leave(&peer, guest, cases[i].reason);
    }
}

static void a_guest_leaves_a_server_that_breaks_the_rules(void **state) {
    const NetMessage one = {NET_OFFER, .offer.file_count = 1}, small = {NET_FILE, .file.size = 2};
    const struct {
        NetMessage messages[3];
        const char *reason;
    } cases[] = {
        {{{NET_OFFER, .offer.file_count = NET_MAX_FILES + 1}}, "1 to 4096 files"},
        {{one, {NET_FILE, .file.size = NET_MAX_GAME_BYTES + 1}}, "more than 320 MB"},
        {{one, small, small}, "out of turn"},
        {{{NET_PIECE, .bytes = (const uint8_t *)"a", 1}}, "out of turn"},
        {{one, small, {NET_PIECE, .bytes = (const uint8_t *)"abc", 3}}, "more of a file"},
        {{one, small, {NET_PIECE, .bytes = (const uint8_t *)"ab", 2}},
         "not the one that it listed"},
        {{{NET_LINE, .line.text = "\033[2J"}, one, one}, "malformed"},
        {{{NET_PLAYERS, .bytes = (const uint8_t *)"\1\0\1\0\n", 5}, one, one}, "malformed"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPeer peer;
        TestCaller *guest = test_peer_host(&peer, *state);
        for (int j = 0; j < 3; j++) net_send(peer.link, &cases[i].messages[j]);
        expect_to_leave(&peer, guest, cases[i].reason);
    }
    assert_false(test_file_exists("ann.cache"));
}

static void the_cache_keeps_to_its_limits_and_its_own_files(void **state) {
    (void)state;
    NetCache cache = net_cache_at("cache");
    uint8_t bytes[100] = {0};
    NetKey hash;
    assert_true(net_keys_start(&(CoreError){0}) &&
                core_folder_create("cache", CORE_FOLDER_PRIVATE));
    test_write_text("cache/notes", "Not the cache's");
    cache.max_bytes = 5 * sizeof bytes;
    for (bytes[0] = 0; bytes[0] < 8; bytes[0]++) {
        hash = net_hash(bytes, sizeof bytes);
        net_cache_make_room(&cache, sizeof bytes, 1);
        assert_true(
            net_cache_write(&cache, &hash, (CoreBytes){bytes, sizeof bytes}, &(CoreError){0}));
    }
    assert_int_equal(test_folder_count("cache"), 1 + 5);
    cache.max_files = 3;
    net_cache_make_room(&cache, 0, 3);
    assert_int_equal(test_folder_count("cache"), 1);

    const NetHex hex = net_key_in_hex(&hash);
    const TestPath path = test_path("cache", hex.text);
    assert_int_equal(symlink("notes", path.text), 0);
    assert_true(net_cache_write(&cache, &hash, (CoreBytes){bytes, sizeof bytes}, &(CoreError){0}));
    assert_int_equal(core_path_status("cache/notes").size, strlen("Not the cache's"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_on_lan(a_malformed_message_drops_its_sender),
        test_on_lan(no_step_of_joining_can_be_left_out),
        test_on_lan(a_guest_may_send_its_allowance_and_no_more),
        test_on_lan(a_message_that_is_too_long_drops_its_sender),
        test_on_lan(chat_that_is_too_fast_is_not_passed_on),
        test_on_lan(noise_and_strangers_leave_room_for_the_invited),
        test_on_lan(a_guest_tells_an_impostor_nothing),
        test_on_lan(a_server_chooses_no_path),
        test_on_lan(a_server_cannot_make_a_guest_read_its_own_files),
        test_on_lan(a_guest_leaves_a_server_that_breaks_the_rules),
        test_in_folder(the_cache_keeps_to_its_limits_and_its_own_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
