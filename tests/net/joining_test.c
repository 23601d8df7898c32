// Who gets in, as which player, and what the host may do about it.
#include "core/os/path.h"
#include "engine/scene/internal.h"
#include "engine/scene/world.h"
#include "net/server/orders.h"
#include "tests/support/atlases.h"
#include "tests/support/peer.h"

#include <enet/enet.h>
#include <string.h>

static TestLan *serve(void **state) { return test_lan_serve(*state, (NetServerOptions){0}); }

static void expect_refusal(TestLan *lan, const char *user, const char *name, const char *reason) {
    test_lan_expect_gone(lan, test_lan_call(lan, NULL, user, name), reason);
}

static double own(const TestCaller *guest, const char *attribute) {
    return test_lan_number(test_caller_session(guest), 0, attribute);
}

static CoreVec3 place_of(const TestCaller *guest) {
    const Game *game = engine_game(test_caller_session(guest));
    GameObjectInfo info;
    assert_true(game_object_info(game, game_player(game, 0), &info));
    return info.position;
}

static void keep_answer(void *context, const char *line) {
    char *answers = context;
    (void)snprintf(answers + strlen(answers), 1024 - strlen(answers), "%s\n", line);
}

// Gives its answers, or its error.
static const char *order(TestLan *lan, const char *line) {
    static char answers[1024];
    CoreError error;
    answers[0] = '\0';
    if (!net_server_obey(lan->server, line, keep_answer, answers, &error))
        (void)snprintf(answers, sizeof answers, "error: %.900s", error.message);
    return answers;
}

static void save_and_serve_again(TestLan *lan) {
    assert_true(engine_scene_save(lan->scene, &(CoreError){0}));
    test_lan_serve(lan, (NetServerOptions){0});
}

static void guests_see_each_other_and_talk(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann"), *bob = test_lan_join(lan, "bob", "Bob");
    assert_true(net_guest_say(ann->net, "100%s \xc3\xa9", &(CoreError){0}));
    assert_string_equal(order(lan, "say Welcome"), "");
    test_caller_hold(lan, ann, "Lay", 5);
    const NetRoom *room = net_guest_room(bob->net);
    assert_int_equal(room->player_count, 2);
    assert_string_equal(room->players[0].name, "Ann");
    assert_true(test_room_has_line(room, "<Ann> 100%s \xc3\xa9") &&
                test_room_has_line(room, "* Welcome"));
    assert_true(test_room_has_line(net_guest_room(ann->net), "* Bob joined"));
    assert_int_equal(test_count_bricks(net_guest_scene(bob->net), 1), 5);
    test_lan_leave(lan, ann);
    test_lan_until(lan, room->player_count == 1 && test_room_has_line(room, "* Ann left"));
    assert_int_equal(game_player_count(engine_game(lan->session)), 1);
}

static void a_name_keeps_its_player_for_its_key_alone(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Zo\xc3\xab");
    test_caller_send(ann, GAME_INPUT_AXIS, "Vertical", 1);
    test_lan_step(lan, 30);
    test_caller_send(ann, GAME_INPUT_AXIS, "Vertical", 0);
    test_caller_hold(lan, ann, "Lay", 7);
    const CoreVec3 place = place_of(ann);
    assert_true(fabs(place.z) > 1.5);
    expect_refusal(lan, "bob", "Zo\xc3\xab", "that name is taken");
    assert_int_equal(ann->state, NET_GUEST_PLAYING);
    test_lan_leave(lan, ann);
    save_and_serve_again(lan);
    expect_refusal(lan, "bob", "ZOE\xcc\x88", "that name is taken");
    assert_close(own(test_lan_join(lan, "ann", "Another"), "Laid"), 0, 0);
    ann = test_lan_join(lan, "ann", "zo\xc3\xab");
    assert_close(own(ann, "Bricks"), TEST_BRICKS - 7, 0);
    assert_close(place_of(ann).z, place.z, 0.01);
}

static void a_guest_whose_link_is_dead_comes_back_at_once(void **state) {
    TestLan *lan = serve(state);
    TestCaller *old = test_lan_join(lan, "ann", "Ann");
    test_caller_hold(lan, old, "Lay", 3);
    CoreError error;
    assert_null(net_guest_open(
        &(NetGuestOptions){net_server_invite(lan->server), "Ann", .identity_file = "ann.key"},
        &error));
    assert_contains(error.message, "already playing");
    old->is_frozen = true;
    assert_outcome(test_run("cp", "ann.key", "laptop.key"), 0, "");
    const double start = lan->now;
    assert_close(own(test_lan_join(lan, "laptop", "Ann"), "Laid"), 3, 0);
    assert_true(lan->now - start < NET_SILENCE_SECONDS / 2.0);
    assert_int_equal(game_player_count(engine_game(lan->session)), 1);
    test_lan_expect_gone(lan, old, "joined again from elsewhere");
}

static void silence_ends_a_link_on_either_side(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann"), *bob = test_lan_join(lan, "bob", "Bob");
    ann->is_frozen = true;
    test_lan_step(lan, (NET_SILENCE_SECONDS - 1) * GAME_TICKS_PER_SECOND);
    assert_int_equal(net_server_room(lan->server)->player_count, 2);
    test_lan_until(lan, test_room_has_line(net_guest_room(bob->net), "* Ann lost the connection"));
    NetServer *server = lan->server;
    lan->server = NULL;
    test_lan_expect_gone(lan, bob, "stopped answering");
    test_lan_expect_gone(lan, test_lan_call(lan, net_server_invite(server), "cy", "Cy"),
                         "no answer");
    lan->server = server;
}

static void a_wrong_code_a_version_and_a_full_server_are_explained(void **state) {
    TestLan *lan = test_lan_serve(*state, (NetServerOptions){.max_guests = 1});
    TestPeer peer;
    test_peer_call(&peer, lan);
    const NetGreeting hello = net_say_hello(&peer.handshake, &peer.invite.code, net_version() + 64);
    test_peer_send(&peer, true, hello.bytes, hello.size);
    test_peer_expect_closed(&peer, NET_PARTED_VERSION);
    assert_int_equal(peer.version, net_version());
    char text[256];
    net_explain_to_guest(NET_PARTED_VERSION, 9 << 18 | 8 << 12 | 7 << 6 | 6, text, sizeof text);
    assert_contains(text,
                    "the server has version 9.8.7 (protocol 6), and this is " VOXKILN_VERSION);

    peer.invite.code.text[NET_CODE_LENGTH - 1] =
        peer.invite.code.text[NET_CODE_LENGTH - 1] == 'a' ? 'b' : 'a';
    const NetInviteText wrong = net_invite_text(&peer.invite);
    test_lan_expect_gone(lan, test_lan_call(lan, wrong.text, "ann", "Ann"), "code is wrong");
    assert_false(test_file_exists("ann.cache"));
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    expect_refusal(lan, "bob", "Bob", "the server is full");
    assert_string_equal(order(lan, "players"), "1 playing\n  Ann: here\n");
    test_lan_stop(lan);
    test_lan_expect_gone(lan, ann, "the server has stopped");
}

static void kicks_and_bans_do_as_they_say(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann Lee");
    assert_string_equal(order(lan, "kick ann lee"), "");
    test_lan_expect_gone(lan, ann, "kicked");
    assert_contains(order(lan, "kick Ann Lee"), "is not here");
    assert_contains(order(lan, "ban Ann Lea"), "did you mean 'Ann Lee'");
    assert_contains(order(lan, "ban"), "type: ban NAME");
    assert_contains(order(lan, "bam Ann"), "did you mean 'ban'");
    ann = test_lan_join(lan, "ann", "Ann Lee");
    assert_contains(order(lan, "ban Ann Lee"), "need this invite");
    test_lan_expect_gone(lan, ann, "banned");
    save_and_serve_again(lan);
    expect_refusal(lan, "ann", "Ann Lee", "banned");
    expect_refusal(lan, "ann", "Somebody", "banned");
    assert_string_equal(order(lan, "players"), "0 playing\n  Ann Lee: away, banned\n");
    assert_string_equal(order(lan, "unban Ann Lee"), "");
    test_lan_join(lan, "ann", "Ann Lee");
}

static NetInviteText invite_of(const TestLan *lan) {
    NetInviteText invite;
    (void)snprintf(invite.text, sizeof invite.text, "%s", net_server_invite(lan->server));
    return invite;
}

// With an earlier code, at the port that the server has now.
static TestCaller *call_with(TestLan *lan, NetInviteText old, const char *user, const char *name) {
    NetInviteText invite = invite_of(lan);
    memcpy(strchr(invite.text, '/'), strchr(old.text, '/'), 1 + NET_CODE_LENGTH);
    return test_lan_call(lan, invite.text, user, name);
}

static void expect_welcome(TestLan *lan, TestCaller *guest) {
    test_lan_until(lan, guest->state >= NET_GUEST_PLAYING);
    assert_int_equal(guest->state, NET_GUEST_PLAYING);
    test_lan_leave(lan, guest);
}

static void a_ban_holds_against_a_new_key_and_friends_still_come_back(void **state) {
    TestLan *lan = serve(state);
    const NetInviteText first = invite_of(lan);
    test_lan_leave(lan, test_lan_join(lan, "ann", "Ann"));
    test_lan_leave(lan, test_lan_join(lan, "mal", "Mal"));
    const char *answer = order(lan, "ban Mal");
    const NetInviteText second = invite_of(lan);
    assert_contains(answer, second.text);
    assert_contains(order(lan, "ban Mal"), second.text);
    test_lan_serve(lan, (NetServerOptions){0}); // As after a kill.
    test_lan_expect_gone(lan, call_with(lan, first, "mal", "Mal"), "banned");
    test_lan_expect_gone(lan, call_with(lan, first, "new", "Nice"), "ask the host");
    test_lan_expect_gone(lan, call_with(lan, first, "new", "Ann"), "name is taken");
    expect_welcome(lan, call_with(lan, first, "ann", "Ann"));
    expect_welcome(lan, call_with(lan, second, "bob", "Bob"));

    assert_contains(order(lan, "ban Bob"), "need this invite");
    assert_string_equal(order(lan, "forget Bob"), "");
    test_lan_expect_gone(lan, call_with(lan, second, "bob", "Bob"), "ask the host");
    assert_string_equal(order(lan, "unban Mal"), "");
    expect_welcome(lan, call_with(lan, first, "mal", "Mal"));
    order(lan, "reinvite");
    test_lan_expect_gone(lan, call_with(lan, first, "ann", "Ann"), "ask the host");
    test_lan_join(lan, "ann", "Ann");
}

static void only_so_many_earlier_invites_are_kept(void **state) {
    TestLan *lan = *state;
    lan->is_unsaved = true;
    serve(state);
    const NetInviteText first = invite_of(lan);
    test_lan_leave(lan, test_lan_join(lan, "ann", "Ann"));
    test_lan_leave(lan, test_lan_join(lan, "mal", "Mal"));
    for (int bans = 1; bans <= NET_MAX_INVITES; bans++) {
        if (bans == NET_MAX_INVITES) expect_welcome(lan, call_with(lan, first, "ann", "Ann"));
        assert_contains(order(lan, "ban Mal"), "need this invite");
        assert_string_equal(order(lan, "unban Mal"), "");
    }
    test_lan_expect_gone(lan, call_with(lan, first, "new", "Nice"), "ask the host");
    test_lan_expect_gone(lan, call_with(lan, first, "ann", "Ann"), "ask the host");
    test_lan_join(lan, "ann", "Ann");
}

static int bricks_after_editing(TestLan *lan, const TestCaller *guest, int count) {
    for (int i = 0; i < count; i++) {
        char line[64];
        const CoreCell cell = test_brick_cell(3, i);
        (void)snprintf(line, sizeof line, "set %d %d %d Brick", cell.x, cell.y, cell.z);
        const GameInputEvent event = {.kind = GAME_INPUT_EDIT, .text = line};
        assert_true(engine_game_send(test_caller_session(guest), &event, &(CoreError){0}));
        if (i % 3 == 2) test_lan_step(lan, 1);
    }
    test_lan_settle(lan);
    assert_int_equal(test_count_bricks(net_guest_scene(guest->net), 3),
                     test_count_bricks(lan->scene, 3));
    return test_count_bricks(lan->scene, 3);
}

static void the_host_chooses_who_edits(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    assert_int_equal(bricks_after_editing(lan, ann, 1), 0);
    assert_string_equal(order(lan, "editor Ann"), "");
    test_lan_leave(lan, ann);
    save_and_serve_again(lan);
    ann = test_lan_join(lan, "ann", "Ann");
    test_lan_settle(lan);
    assert_true(net_guest_room(ann->net)->players[0].is_editor);
    const int many = TEST_BRICKS - 1;
    assert_int_equal(bricks_after_editing(lan, ann, many), many);
    assert_string_equal(order(lan, "noeditor Ann"), "");
    assert_int_equal(bricks_after_editing(lan, ann, many + 1), many);
}

static void nobody_edits_a_game_that_has_no_editor(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    assert_string_equal(order(lan, "editor Ann"), "");
    test_lan_leave(lan, ann);
    test_write_lan_game("Game = (Editor = false)");
    save_and_serve_again(lan);
    ann = test_lan_join(lan, "ann", "Ann");
    assert_contains(order(lan, "editor Ann"), "error: nobody may edit");
    assert_int_equal(bricks_after_editing(lan, ann, 1), 0);
    assert_false(net_guest_room(ann->net)->players[0].is_editor);
    assert_string_equal(order(lan, "players"), "1 playing\n  Ann: here\n");
}

static void a_name_is_taken_in_all_its_forms(void **state) {
    TestLan *lan = serve(state);
    test_lan_join(lan, "ann", "Ann");
    expect_refusal(lan, "bob", "\uff21nn", "that name is taken");     // Wide.
    expect_refusal(lan, "bob", "\U0001d400nn", "that name is taken"); // Bold.
    CoreError error;
    assert_null(net_guest_open(
        &(NetGuestOptions){net_server_invite(lan->server), "ANN", .identity_file = "ann.key"},
        &error));
    assert_contains(error.message, "already playing");
}

static void a_newcomer_to_an_empty_server_starts_in_the_first_level(void **state) {
    test_write_lan_game("Level Cave = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5))\n"
                        "Rule Go = For Player Sequence(Condition(Player.Input.ButtonDown(\"Go\"))"
                        "  Action Level.Load(\"Cave\"))");
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    test_caller_hold(lan, ann, "Go", 2);
    test_lan_leave(lan, ann);
    test_lan_join(lan, "bob", "Bob");
    test_lan_join(lan, "ann", "Ann");
    assert_string_equal(game_player_level(engine_game(lan->session), 2)->name, "Field");
    assert_string_equal(game_player_level(engine_game(lan->session), 1)->name, "Cave");
}

static void a_forgotten_name_starts_afresh(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    test_caller_hold(lan, ann, "Lay", 2);
    assert_contains(order(lan, "forget Ann"), "must leave first");
    test_lan_leave(lan, ann);
    assert_string_equal(order(lan, "forget Ann"), "");
    assert_close(own(test_lan_join(lan, "bob", "Ann"), "Laid"), 0, 0);
}

static NetCode code_of(const TestLan *lan) {
    NetInvite invite;
    assert_true(net_invite_parse(net_server_invite(lan->server), &invite, &(CoreError){0}));
    return invite.code;
}

static bool has_code(const TestLan *lan, NetCode code) {
    const NetCode own_code = code_of(lan);
    return strcmp(own_code.text, code.text) == 0;
}

static void a_code_lasts_for_its_world_and_its_user(void **state) {
    TestLan *lan = serve(state);
    const NetCode first = code_of(lan);
    assert_false(
        has_code(test_lan_serve(lan, (NetServerOptions){.identity_file = "thief.key"}), first));
    assert_true(has_code(serve(state), first));
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    char old[sizeof(NetInviteText)];
    (void)snprintf(old, sizeof old, "%s", net_server_invite(lan->server));
    assert_contains(order(lan, "reinvite"), TEST_LOOPBACK);
    const NetCode second = code_of(lan);
    test_lan_expect_gone(lan, test_lan_call(lan, old, "bob", "Bob"), "code is wrong");
    test_lan_join(lan, "bob", "Bob");
    assert_int_equal(ann->state, NET_GUEST_PLAYING);
    assert_true(has_code(serve(state), second));
}

static void the_player_of_single_play_is_its_owners(void **state) {
    test_write_text("lay.txt", "0 press Lay\n4 release Lay\n");
    assert_outcome(test_voxkiln("run", TEST_LAN_GAME, "--world", TEST_LAN_WORLD, "--ticks", "9",
                                "--input", "lay.txt"),
                   0, "");
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann"), *owner = test_lan_join(lan, "host", "Olga");
    assert_close(own(ann, "Laid"), 0, 0);
    assert_close(own(owner, "Laid"), 4, 0);
    test_lan_leave(lan, ann);
    test_lan_leave(lan, owner);
    assert_true(engine_scene_save(lan->scene, &(CoreError){0}));

    test_lan_serve(lan, (NetServerOptions){.host_name = "Olga"});
    assert_close(test_lan_number(lan->session, 0, "Laid"), 4, 0);
    expect_refusal(lan, "host", "Olga", "that name is taken");
    assert_contains(order(lan, "kick Olga"), "is the host");
    ann = test_lan_join(lan, "ann", "Ann");
    assert_string_equal(order(lan, "say Hello"), "");
    test_lan_until(lan, test_room_has_line(net_guest_room(ann->net), "<Olga> Hello"));
    assert_true(net_guest_room(ann->net)->players[0].is_host);
}

static void files_are_fetched_once_and_again_when_they_change(void **state) {
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    const uint64_t whole = net_guest_stats(ann->net).fetched_bytes;
    assert_true(whole > (uint64_t)core_path_status(TEST_LAN_GAME).size);
    test_lan_leave(lan, ann);
    ann = test_lan_join(lan, "ann", "Ann");
    assert_int_equal(net_guest_stats(ann->net).fetched_bytes, 0);
    test_lan_leave(lan, ann);
    assert_outcome(test_run("sh", "-c", "sed -i s/Grass/Glass/ ann.cache/*"), 0, "");
    ann = test_lan_join(lan, "ann", "Ann");
    assert_in_range(net_guest_stats(ann->net).fetched_bytes, 1, whole);
    test_caller_hold(lan, ann, "Lay", 2);

    CoreError error;
    test_write_lan_game("Voxel Gold = \"#FD0\"");
    EngineScene *old = lan->scene;
    lan->scene = engine_scene_reload(old, &(EngineReloadFailure){0});
    assert_true(lan->scene && engine_game_move(lan->session, lan->scene, &error) &&
                net_server_follow(lan->server, lan->scene, &error));
    engine_scene_close(old);
    test_lan_until(lan, ann->state != NET_GUEST_PLAYING);
    test_lan_until(lan, ann->state == NET_GUEST_PLAYING);
    assert_int_not_equal(
        core_palette_find_named(engine_scene_palette(net_guest_scene(ann->net)), "Gold"), 0);
    test_caller_hold(lan, ann, "Lay", 2);
    assert_int_equal(test_count_bricks(net_guest_scene(ann->net), 1), 4);
}

enum { SIDE = 512 };

static void write_game_with_noise(void) {
    CoreImage image = test_quarters(SIDE, (uint32_t[4]){0});
    TestRandom random = {1};
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        image.rgba[i] = (uint8_t)(test_random_bits(&random) | (i % 4 == 3 ? 255 : 0));
    test_write_png("game/noise.png", image);
    test_write_lan_game("Heightmap Noisy = Image(\"noise.png\")");
}

static void a_large_picture_arrives_whole(void **state) {
    write_game_with_noise();
    TestLan *lan = serve(state);
    assert_true(net_guest_stats(test_lan_join(lan, "ann", "Ann")->net).fetched_bytes >
                3 * SIDE * SIDE);
    assert_outcome(
        test_run("sh", "-c",
                 "cmp game/noise.png ann.cache/$(b2sum -l 256 game/noise.png | cut -c-64)"),
        0, "");
}

// ENet's clock is the real one, so the test moves that too.
static void a_guest_that_pauses_is_not_sent_its_download_again(void **state) {
    enum { WINDOW = ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE };
    write_game_with_noise();
    TestLan *lan = serve(state);
    TestCaller *ann = test_lan_call(lan, NULL, "ann", "Ann");
    test_lan_until(lan, net_guest_stats(ann->net).wanted_bytes > 0);
    ann->is_frozen = true;
    const enet_uint32 start = enet_time_get();
    for (enet_uint32 pause = 0; pause < 100; pause += 10) {
        enet_time_set(start + pause);
        test_lan_step(lan, 1);
    }
    assert_in_range(net_server_traffic(lan->server).sent, WINDOW / 2, WINDOW * 3 / 2);
}

static void a_world_has_places_for_so_many_players(void **state) {
    TestLan *lan = *state;
    lan->is_unsaved = true;
    serve(state);
    for (int i = 0; i < NET_MAX_GUESTS; i++) {
        char name[16];
        TestPeer peer;
        (void)snprintf(name, sizeof name, "Guest %d", i);
        test_peer_call(&peer, lan);
        test_peer_shake_hands(&peer);
        test_peer_introduce(&peer, name);
        assert_false(peer.is_closed);
        test_peer_close(&peer);
    }
    expect_refusal(lan, "ann", "Ann", "no place for another new player");
    assert_string_equal(order(lan, "forget Guest 7"), "");
    test_lan_join(lan, "ann", "Ann");
}

static void a_damaged_roster_is_reported(void **state) {
    TestLan *lan = serve(state);
    test_lan_join(lan, "ann", "Ann");
    CoreBytes blob;
    CoreError error;
    static NetRoster roster;
    assert_true(svo_world_read_blob(lan->scene->world, "state/roster", &blob, &error));
    for (size_t size = 1; size <= blob.size; size++) {
        assert_true(
            svo_world_write_blob(lan->scene->world, "state/roster", blob.bytes, size, &error));
        assert_int_equal(net_roster_read(&roster, lan->scene, &error),
                         size == 1 + NET_KEY_BYTES || size == blob.size);
    }
    assert_contains(error.message, "its list of players is unsound");
    core_bytes_free(&blob);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_on_lan(guests_see_each_other_and_talk),
        test_on_lan(a_name_keeps_its_player_for_its_key_alone),
        test_on_lan(a_guest_whose_link_is_dead_comes_back_at_once),
        test_on_lan(silence_ends_a_link_on_either_side),
        test_on_lan(a_wrong_code_a_version_and_a_full_server_are_explained),
        test_on_lan(kicks_and_bans_do_as_they_say),
        test_on_lan(a_ban_holds_against_a_new_key_and_friends_still_come_back),
        test_on_lan(only_so_many_earlier_invites_are_kept),
        test_on_lan(the_host_chooses_who_edits),
        test_on_lan(nobody_edits_a_game_that_has_no_editor),
        test_on_lan(a_name_is_taken_in_all_its_forms),
        test_on_lan(a_newcomer_to_an_empty_server_starts_in_the_first_level),
        test_on_lan(a_forgotten_name_starts_afresh),
        test_on_lan(a_code_lasts_for_its_world_and_its_user),
        test_on_lan(the_player_of_single_play_is_its_owners),
        test_on_lan(files_are_fetched_once_and_again_when_they_change),
        test_on_lan(a_large_picture_arrives_whole),
        test_on_lan(a_guest_that_pauses_is_not_sent_its_download_again),
        test_on_lan(a_world_has_places_for_so_many_players),
        test_on_lan(a_damaged_roster_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
