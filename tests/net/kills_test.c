// Servers and guests that are killed or stopped at random, while bricks move between the players,
// a chest and the ground.
#include "core/os/clock.h"
#include "tests/support/serving.h"

#include <signal.h>

enum { BLOWS = 100, GUESTS = 3 };

static const char *const names[GUESTS] = {"Ann", "Bob", "Cy"};

typedef struct {
    TestServer *server;
    TestRandom random;
    int joins[GUESTS]; // That this server has seen.
    int saves;
    int saved_bricks[GUESTS + 1]; // By row.
} Trial;

static void write_input(Trial *trial, const char *path) {
    static const char *const buttons[] = {"Lay", "Give", "Take"};
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int tick = 0; tick < 2000; tick += 3) {
        const char *button = buttons[test_random_int(&trial->random, 0, 2)];
        (void)fprintf(file, "%d press %s\n%d release %s\n", tick, button, tick + 2, button);
    }
    assert_int_equal(fclose(file), 0);
}

static void start_guest(Trial *trial, int guest) {
    char more[64];
    (void)snprintf(more, sizeof more, "--ticks 100000 --input %s.txt", names[guest]);
    trial->server->guests[guest] =
        test_caller_start(trial->server->invite.text, names[guest], names[guest], more);
}

static void await_guest(Trial *trial, int guest) {
    char text[32];
    (void)snprintf(text, sizeof text, "* %s joined", names[guest]);
    test_server_await(trial->server, text, ++trial->joins[guest]);
}

static void start_all(Trial *trial) {
    test_serve(trial->server, TEST_LAN_GAME);
    trial->saves = 0;
    for (int i = 0; i < GUESTS; i++) {
        trial->joins[i] = 0;
        start_guest(trial, i);
    }
    for (int i = 0; i < GUESTS; i++) await_guest(trial, i);
}

// Every brick is in one place, and none that was in the ground at the last look has gone.
static void check_saved_world(Trial *trial) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = TEST_LAN_WORLD;
    options.use = ENGINE_PLAY_UNSAVED;
    CoreError error;
    EngineScene *scene = engine_scene_read(&options, &error);
    EngineGameSession *session =
        scene ? engine_game_open(scene, &(EngineGameOptions){.is_dedicated = true}, &error) : NULL;
    if (!session) fail_msg("%s", error.message);
    double surplus = test_lan_number(session, GAME_NO_PLAYER, "Chest");
    assert_false(game_is_away(engine_game(session), GUESTS + 1));
    for (int player = 1; player <= GUESTS; player++) {
        if (!game_is_away(engine_game(session), player)) continue;
        const GameInputEvent join = {.kind = GAME_INPUT_JOIN, .text = "", .player = player};
        assert_true(engine_game_send(session, &join, &error));
        const int row = (int)test_lan_number(session, player, "Row"),
                  laid = test_count_bricks(scene, row);
        assert_close(test_lan_number(session, player, "Laid"), laid, 0);
        surplus += test_lan_number(session, player, "Bricks") + laid - TEST_BRICKS;
    }
    assert_close(surplus, 0, 0);
    for (int row = 1; row <= GUESTS; row++) {
        const int laid = test_count_bricks(scene, row);
        assert_true(laid >= trial->saved_bricks[row]);
        trial->saved_bricks[row] = laid;
    }
    engine_game_close(session);
    engine_scene_close(scene);
}

static void save(Trial *trial) {
    test_server_order(trial->server, "save");
    test_server_await(trial->server, "Saved\n", ++trial->saves);
    check_saved_world(trial);
}

static void end_server(Trial *trial, bool is_killed) {
    TestServer *server = trial->server;
    if (is_killed) {
        // So that the kill is likely to fall within a commit.
        test_server_order(server, "save\nsave\nsave\nsave");
        test_server_await(server, "Saved\n", trial->saves + 1);
        test_process_stop(&server->process, SIGKILL);
    } else {
        test_server_terminate(server);
    }
    for (int i = 0; i < GUESTS; i++) test_process_stop(&server->guests[i], SIGKILL);
    check_saved_world(trial);
}

static void replace_guest(Trial *trial, int guest, int way) {
    TestProcess *process = &trial->server->guests[guest];
    assert_false(test_process_has_ended(process));
    if (way == 0) {
        char order[32];
        (void)snprintf(order, sizeof order, "kick %s", names[guest]);
        test_server_order(trial->server, order);
        test_process_wait(process);
    }
    test_process_stop(process, way == 1 ? SIGTERM : SIGKILL);
    start_guest(trial, guest);
    await_guest(trial, guest);
}

static void no_saved_edit_is_lost_and_no_brick_is_doubled(void **state) {
    Trial trial = {.server = *state, {19}};
    write_input(&trial, "Ann.txt");
    write_input(&trial, "Bob.txt");
    write_input(&trial, "Cy.txt");
    start_all(&trial);
    for (int blow = 0; blow < test_trials(BLOWS); blow++) {
        core_clock_sleep(test_random_real(&trial.random, 0, 0.15));
        if (test_random_int(&trial.random, 0, 2) == 0) save(&trial);
        const int way = test_random_int(&trial.random, 0, 7);
        if (way < 5) {
            replace_guest(&trial, test_random_int(&trial.random, 0, GUESTS - 1), way);
        } else {
            end_server(&trial, way > 5);
            start_all(&trial);
        }
    }
    end_server(&trial, false);
    for (int row = 1; row <= GUESTS; row++) assert_true(trial.saved_bricks[row] > 0);
    assert_outcome(test_voxkiln("verify", TEST_LAN_WORLD), 0, "");
}

// Nobody asks it to.
static void a_server_saves_as_it_goes(void **state) {
    Trial trial = {.server = *state};
    test_serve(trial.server, TEST_LAN_GAME);
    test_write_text("Ann.txt", "0 press Lay\n9 release Lay\n");
    start_guest(&trial, 0);
    test_wait_until((core_clock_sleep(0.2), check_saved_world(&trial), trial.saved_bricks[1] == 9));
    test_process_stop(&trial.server->process, SIGKILL);
    check_saved_world(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_server(no_saved_edit_is_lost_and_no_brick_is_doubled),
        test_with_server(a_server_saves_as_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
