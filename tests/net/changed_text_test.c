// A served world with several players, whose text changes between runs and while it is served.
#include "tests/support/films.h"
#include "tests/support/serving.h"

#define TRAVEL(level)                                                                              \
    "Level " level " = (Landscape = Sand PlayerSpawnPoint = (0.5, 1, 0.5))\n"                      \
    "Rule Go = For Player Sequence(Condition(Self.Input.ButtonDown(\"Go\"))\n"                     \
    "  Action Level.Load(\"" level "\"))\n"                                                        \
    "Landscape Sand = Heightmap(Plane 0 \"#CB8\" AirVoxel)\n"
#define REPORT(word)                                                                               \
    "Rule Report = For Player Action Self.Hud.Text(\"Report\",\n"                                  \
    "  \"" word " \" + Self.Attr(\"Laid\") + \" in \" + Level.Name())\n"

static void visit(const TestServer *server, const char *name, const char *input,
                  const char *report) {
    test_write_text("input.txt", input);
    assert_outcome(
        test_caller_run(server->invite.text, name, name, "--ticks 20 --input input.txt --json"), 0,
        report);
}

static void each_player_keeps_its_things_and_its_level(void **state) {
    test_write_lan_game(TRAVEL("Desert") REPORT("laid"));
    TestServer *server = test_serve(*state, TEST_LAN_GAME);
    visit(server, "Ann", "1 press Lay\n4 release Lay\n", "laid 3 in Field");
    visit(server, "Bob", "1 press Lay\n3 release Lay\n5 press Go\n6 release Go\n",
          "laid 2 in Desert");
    test_server_terminate(server);

    test_write_lan_game(TRAVEL("Dunes") REPORT("set"));
    test_serve(server, TEST_LAN_GAME);
    visit(server, "Bob", "", "set 2 in Dunes");

    test_write_lan_game(REPORT("put"));
    test_server_order(server, "reload");
    test_server_await(server, "Reloaded", 1);
    visit(server, "Ann", "1 press Lay\n2 release Lay\n", "put 4 in Field");
    visit(server, "Bob", "", "put 2 in Field");
    test_server_terminate(server);
    assert_outcome(test_voxkiln("verify", TEST_LAN_WORLD), 0, "6 edited cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_server(each_player_keeps_its_things_and_its_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
