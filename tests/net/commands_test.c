// `serve` and `run --join`, as a user meets them.
#include "tests/support/anvil.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"
#include "tests/support/serving.h"

#include <signal.h>
#include <string.h>

static json_t *visit(const TestServer *server, const char *name, const char *input, int ticks) {
    char more[128];
    test_write_text("input.txt", input);
    (void)snprintf(more, sizeof more, "--ticks %d --input input.txt --json", ticks);
    return test_json_of(test_caller_run(server->invite.text, name, name, more), 0);
}

static const json_t *own_object(const json_t *report) {
    size_t i, j;
    const json_t *player, *object;
    json_array_foreach(json_object_get(report, "players"), i, player) {
        json_array_foreach(json_object_get(report, "objects"), j, object) {
            if (json_is_true(json_object_get(player, "you")) &&
                json_equal(json_object_get(player, "object"), json_object_get(object, "id")))
                return object;
        }
    }
    fail_msg("the guest does not see itself");
    return NULL;
}

static void assert_has_laid(json_t *report, int count) {
    assert_close(test_json_number(json_object_get(own_object(report), "attr"), "Laid"), count, 0);
    json_decref(report);
}

static void a_guest_reports_as_a_run_does_and_a_stop_saves(void **state) {
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    const NetInviteText first = server->invite;
    server->guests[0] = test_caller_start(first.text, "bob", "Bob", "--ticks 100000");
    test_server_await(server, "* Bob joined", 1);
    json_t *report = visit(server, "Ann", "2 press Lay\n8 release Lay\n", 10);
    json_t *alone = test_json_of(test_voxkiln("run", TEST_LAN_GAME, "--ticks", "1", "--json"), 0);
    for (void *at = json_object_iter(alone); at; at = json_object_iter_next(alone, at))
        assert_non_null(json_object_get(report, json_object_iter_key(at)));
    json_decref(alone);
    assert_close(test_json_number(report, "ticks"), 10, 0);
    assert_int_equal(json_array_size(json_object_get(report, "players")), 2);
    assert_int_equal(json_array_size(json_object_get(report, "objects")), 2);
    const json_t *bob = json_array_get(json_object_get(report, "players"), 0);
    assert_string_equal(json_string_value(json_object_get(bob, "name")), "Bob");
    assert_true(json_is_integer(json_object_get(bob, "object")));
    assert_has_laid(report, 6);
    assert_outcome(test_caller_run(first.text, "cy", "Cy", "--ticks 0 --say 'Hello, %s'"), 0,
                   "<Cy> Hello, %s");
    test_server_await(server, "<Cy> Hello, %s\n", 1);
    test_server_terminate(server);
    test_process_wait(&server->guests[0]);
    assert_int_equal(server->guests[0].status, 1);
    assert_contains(server->guests[0].err, "the server has stopped");

    test_serve(server, TEST_LAN_WORLD);
    assert_string_equal(server->invite.text, first.text);
    assert_has_laid(visit(server, "Ann", "", 0), 6);
    assert_outcome(test_caller_run(first.text, "cy", "ann", "--ticks 0"), 1, "name is taken");
}

static void what_is_not_sent_is_not_reported(void **state) {
    test_write_lan_game(
        "Item Box = (Attr = (\"Slots\" = 2 \"Log\" = List(1) \"Tag\" = List(2) \"Stacks\" = "
        "List()))\n"
        "Rule Fill = For Player Sequence(Condition(Player.Input.ButtonDown(\"Fill\"))\n"
        "  Action Self.SetAttr(\"Slots\", 4) Action Self.Store(\"Brick\", 70)\n"
        "  Action Self.SetAttr(\"Hand\", 1) Action Level.Spawn(\"Box\", (3, 1, 3)))\n"
        "Rule Grow = For Player Let(box, Self.Nearest(\"Box\", 20))\n"
        "  Sequence(Condition(box) Action box.SetAttr(\"Log\", Range(200)))");
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    json_decref(visit(server, "Bob", "0 press Fill\n", 5));
    server->guests[0] = test_caller_start(server->invite.text, "Bob", "Bob", "--ticks 100000");
    test_server_await(server, "* Bob joined", 2);
    json_t *report = visit(server, "Ann", "", 10), *object;
    size_t i, box_count = 0;
    assert_int_equal(json_array_size(json_object_get(report, "objects")), 3);
    json_array_foreach(json_object_get(report, "objects"), i, object) {
        const json_t *attributes = json_object_get(object, "attr");
        assert_null(json_object_get(attributes, "Stacks"));
        assert_null(json_object_get(attributes, "Hand"));
        assert_null(json_object_get(attributes, "Log"));
        box_count += json_object_get(attributes, "Tag") != NULL;
    }
    assert_int_equal(box_count, 1);
    json_decref(report);
}

static void the_host_types_commands(void **state) {
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    server->guests[0] = test_caller_start(server->invite.text, "ann", "Ann", "--ticks 100000");
    test_server_await(server, "* Ann joined", 1);
    test_write_lan_game("Voxel Gold = ");
    test_server_order(server, "help\n\n  players \r\nfly\nreload\nsave");
    test_server_await(server, "Saved\n", 1);
    test_write_lan_game("Voxel Gold = \"#FD0\"");
    test_server_order(server, "reload\nban Ann\nquit");
    test_process_wait(&server->guests[0]);
    assert_contains(server->guests[0].err, "banned");
    test_process_wait(&server->process);
    assert_int_equal(server->process.status, 0);
    assert_contains(server->process.out, "kick NAME       Send");
    assert_contains(server->process.out,
                    "quit            Save and stop\n1 playing\n  Ann: here\nSaved\nReloaded\n");
    assert_contains(server->process.err, "unknown command 'fly'");
    assert_contains(server->process.err, "the last good version goes on");
}

static void the_game_goes_on_after_an_outcome(void **state) {
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    json_t *report = visit(server, "Ann", "0 press Lay\n3 release Lay\n4 press Win\n", 100000);
    assert_string_equal(json_string_value(json_object_get(report, "outcome")), "won");
    json_decref(report);
    test_server_await(server, "* The game starts again", 1);
    report = visit(server, "Ann", "0 press Lay\n1 release Lay\n", 2);
    assert_true(json_is_null(json_object_get(report, "outcome")));
    assert_has_laid(report, 1);
}

static void and_after_a_script_has_failed_with_nothing_lost(void **state) {
    test_write_lan_game(
        "Rule Hang = For Player Sequence(Condition(Player.Input.ButtonDown(\"Hang\"))\n"
        "  ForEach(i, Range(9999)) ForEach(j, Range(9999)) Condition(true))");
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    assert_has_laid(visit(server, "Ann", "0 press Lay\n3 release Lay\n", 4), 3);
    test_write_text("hang.txt", "0 press Hang\n");
    server->guests[0] =
        test_caller_start(server->invite.text, "bob", "Bob", "--ticks 100000 --input hang.txt");
    test_server_await(server, "* The game has met an error", 1);
    assert_has_laid(visit(server, "Ann", "0 press Lay\n1 release Lay\n", 2), 4);
    assert_false(test_process_has_ended(&server->guests[0]));
    assert_int_equal(test_count_so_far(server->process.err_file, TEST_LAN_GAME ":"), 1);
}

static void a_log_that_nobody_reads_stops_nothing(void **state) {
    (void)state;
    assert_outcome(
        test_shell("export XDG_DATA_HOME=$PWD XDG_CACHE_HOME=$PWD; mkfifo log; "
                   "\"$VOXKILN\" serve %s --world w --bind %s --port 0 < <(yes help) >log & "
                   "exec 3<log; read -r invite <&3; "
                   "voxkiln run --join $invite --name Ann --ticks 30 && kill $! && wait $!",
                   TEST_LAN_GAME, TEST_LOOPBACK),
        0, "* Ann joined");
}

static void a_guest_needs_no_files_of_a_shipped_game(void **state) {
    static const char *const games[] = {"homestead", "sheeponia"};
    for (size_t i = 0; i < CORE_COUNT(games); i++) {
        TestServer *server = test_serve(*state, games[i]);
        json_t *report = visit(server, "Ann", "0 axis Vertical 1\n", 10);
        assert_non_null(own_object(report));
        assert_true(test_json_number(json_object_get(report, "network"), "fetched_bytes") > 1000);
        json_decref(report);
        test_server_terminate(server);
        assert_int_equal(remove(TEST_LAN_WORLD), 0);
    }
}

static void mistakes_are_explained(void **state) {
    static const struct {
        const char *words;
        int status;
        const char *text;
    } cases[] = {
        {"run --ticks 1", 2, "SCENE is missing"},
        {"run --join x --ticks 1", 2, "--join needs --name"},
        {"run a.gdl --join x --name A --ticks 1", 2, "takes no SCENE"},
        {"run --join x --name A --world w --ticks 1", 2, "--world does not go with --join"},
        {"run a.gdl --name A --ticks 1", 2, "--name needs --join"},
        {"run --join x --name '<A>' --ticks 1", 2, "angle bracket"},
        {"run --join x --name A --ticks 1", 1, "ADDRESS:PORT/CODE"},
        {"serve a.gdl --bind " TEST_LOOPBACK " --port 65536", 2, "65535"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_command(cases[i].words), cases[i].status, cases[i].text);
    const TestPath regions = test_mc_save("game/save", TEST_MC_1_18, core_cell(0, 0, 0));
    test_mc_add(regions.text, &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    test_write_text(
        "game/import.gdl",
        "Landscape Old = Model(\"save\" (0, 0, 0) AirVoxel) Level Only = (Landscape = Old)");
    assert_outcome(test_shell("truncate -s 256M %s/r.9.9.mca", regions.text), 0, "");
    assert_outcome(
        test_shell("XDG_DATA_HOME=$PWD voxkiln serve game/import.gdl --world m --bind %s --port 0",
                   TEST_LOOPBACK),
        1, "save: is too large to send");
    const TestServer *server = test_serve(*state, TEST_LAN_GAME);
    assert_outcome(test_shell("XDG_DATA_HOME=$PWD voxkiln serve %s --world w --bind %s --port %d",
                              TEST_LAN_GAME, TEST_LOOPBACK, server->port),
                   1, "cannot listen at " TEST_LOOPBACK);
    assert_outcome(test_shell("! ls -d m m-* w w-* 2>&- | grep ."), 0, "");
    assert_outcome(test_shell("voxkiln run %s --world w --ticks 1 && ! XDG_DATA_HOME=$PWD "
                              "voxkiln serve %s --world w --bind %s --port %d && test -s w",
                              TEST_LAN_GAME, TEST_LAN_GAME, TEST_LOOPBACK, server->port),
                   0, "");
    test_write_text("other.txt", "5 player 1 press Lay\n");
    assert_outcome(
        test_caller_run(server->invite.text, "ann", "Ann", "--ticks 1 --input other.txt"), 1,
        "other.txt: tick 5: a guest plays only its own player");
    assert_int_equal(test_count_so_far(server->process.out_file, "Ann"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_server(a_guest_reports_as_a_run_does_and_a_stop_saves),
        test_with_server(what_is_not_sent_is_not_reported),
        test_with_server(the_host_types_commands),
        test_with_server(the_game_goes_on_after_an_outcome),
        test_with_server(and_after_a_script_has_failed_with_nothing_lost),
        test_with_server(a_log_that_nobody_reads_stops_nothing),
        test_with_server(a_guest_needs_no_files_of_a_shipped_game),
        test_with_server(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
