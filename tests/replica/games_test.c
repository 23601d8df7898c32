// The shipped games, played by wandering guests over a bad link. The server's game is the
// reference.
#include "game/inspect.h"
#include "game/state/stages.h"
#include "tests/support/party.h"

#include <stdio.h>

enum { GUESTS = 3, PLAYED_TICKS = 600, MOST_BYTES_A_SECOND = 20000 };

static void check_objects(const TestGuest *guest) {
    Game *server = guest->party->game;
    const int watched = game_turn_to_player(server, guest->player);
    const CoreVec3 centre = test_server_body(guest)->position;
    int near = 0, missing = 0;
    for (int i = 0; i < server->roster.placed.count; i++) {
        const GameObject *real = server->roster.placed.at[i];
        const GameObject *seen = game_find_by_number(guest->game, real->id.number);
        if (core_vec3_length(core_vec3_subtract(real->position, centre)) > 100) continue;
        near++;
        missing += !seen; // It may have only just spawned.
        if (!seen) continue;
        assert_int_equal(seen->kind->number, real->kind->number);
        const double lag = core_vec3_length(core_vec3_subtract(real->position, seen->position));
        if (lag > (real->body.is_static ? 4 : 12))
            fail_msg("a %s is %g cells out", real->kind->name->text, lag);
    }
    assert_in_range(missing, 0, 2 + near / 20);
    game_turn_to(server, watched);
}

// Of all but particles, with the game standing still.
static int count_drawn(EngineGameSession *session, EngineScene *scene, int viewer) {
    Game *game = engine_game(session);
    CoreError error;
    assert_true(engine_game_watch(session, viewer, &error));
    RenderOptions options = engine_scene_render_options(scene);
    const CoreCamera camera = game_camera(game, viewer, 1, CORE_DEFAULT_FOV);
    game->effects.particle_count = 0;
    assert_true(engine_game_show(session, viewer, &camera, 1, &options, &error));
    int count = 0;
    for (int i = 0; i < options.scene.instance_count; i++)
        count +=
            core_vec3_length(core_vec3_subtract(options.scene.instances[i].origin,
                                                game_player_object(game, viewer)->position)) < 100;
    return count;
}

// Gives the number of models that the guests draw at the end.
static int play(const char *scene, uint64_t seed) {
    int all_drawn = 0;
    TestParty *party = test_party_open(scene, NULL, TEST_FOUL, seed);
    TestRandom random = {seed};
    uint64_t before[GUESTS + 1] = {0};
    for (int player = 1; player <= GUESTS; player++) test_party_invite(party, player);
    test_party_settle(party);
    for (int player = 1; player <= GUESTS; player++)
        before[player] = party->guests[player]->down.bytes + party->guests[player]->up.bytes;
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        for (int player = 1; player <= GUESTS; player++)
            test_guest_wander(party->guests[player], &random);
        test_party_run(party, 1);
    }
    for (int player = 1; player <= GUESTS; player++) {
        const TestGuest *guest = party->guests[player];
        const uint64_t rate = (guest->down.bytes + guest->up.bytes - before[player]) *
                              GAME_TICKS_PER_SECOND / PLAYED_TICKS;
        const EngineReplicaCounts counts = engine_replica_counts(guest->replica);
        print_message("%s: %d B/s, %d objects, %d replays, %d corrections of up to %.3f\n", scene,
                      (int)rate, guest->game->roster.objects.count, (int)counts.replays,
                      (int)counts.corrections, counts.worst_correction);
        assert_in_range(rate, 1, MOST_BYTES_A_SECOND);
    }
    test_party_settle(party);
    for (int player = 1; player <= GUESTS; player++) check_objects(party->guests[player]);
    // Stops the game, so that the last of its changes can arrive.
    party->game->outcome = GAME_TIE;
    test_party_settle(party);
    for (int player = 1; player <= GUESTS; player++) {
        const TestGuest *guest = party->guests[player];
        uint64_t hash = 0;
        assert_true(test_has_same_edits(guest, core_box_world()));
        assert_true(
            core_vec3_equal(test_guest_body(guest)->position, test_server_body(guest)->position));
        assert_int_equal(game_outcome(guest->game), GAME_TIE);
        assert_true(game_state_hash(guest->game, &hash, &(CoreError){0}));
        const int drawn = count_drawn(party->session, party->scene, player);
        all_drawn += drawn;
        assert_close(count_drawn(guest->session, guest->scene, 0), drawn, drawn / 50.0);
    }
    test_party_close(party);
    return all_drawn;
}

static void test_the_shipped_games(void **state) {
    (void)state;
    static const char *const scenes[] = {"sheeponia", "forge", "nightfall", "homestead"};
    for (size_t i = 0; i < CORE_COUNT(scenes); i++) assert_true(play(scenes[i], i + 1) > 0);
}

static void test_the_templates(void **state) {
    (void)state;
    assert_true(play(VOXKILN_SOURCE_DIR "/scenes/starter.gdl", 5) > 0);
    play(VOXKILN_SOURCE_DIR "/scenes/tower-defence.gdl", 6); // Its field may still be empty.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_shipped_games),
        cmocka_unit_test(test_the_templates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
