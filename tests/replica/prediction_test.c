// A guest's own player, over a link of 150 ms that loses one message in twenty.
#include "game/effects/sounds.h"
#include "tests/support/company.h"
#include "tests/support/party.h"
#include "tests/support/process.h"

#include <stdio.h>

#define PLAIN "Level Start = (Landscape = Flat PlayerSpawnPoint = (0.5, 0.9, 0.5)) "

static TestGuest *start(const char *text, uint64_t seed) {
    TestGuest *guest = test_party_join(test_party_write(text, TEST_FOUL, seed), 1);
    test_party_run(guest->party, 60);
    return guest;
}

static double distance(CoreVec3 a, CoreVec3 b) {
    return core_vec3_length(core_vec3_subtract(a, b));
}

static void test_movement_answers_in_the_next_tick(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN, 1);
    const CoreVec3 before = test_guest_body(guest)->position;
    test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 1);
    test_guest_send(guest, GAME_INPUT_AXIS, "Mouse Y", 3);
    test_party_run(guest->party, 1);
    assert_close(test_guest_body(guest)->position.z - before.z, -5.0 / 60, 1e-5);
    assert_close(test_guest_body(guest)->pitch, 3, 0);
    assert_true(core_vec3_equal(test_server_body(guest)->position, before));
    test_party_close(guest->party);
}

// The reference is the same input in a game of its own, with no link.
static void test_plain_ground_needs_no_correction(void **state) {
    (void)state;
    int exact_runs = 0;
    const int runs = test_trials(10);
    for (int seed = 0; seed < runs; seed++) {
        TestGuest *guest = start(PLAIN, (uint64_t)seed);
        TestGuest *calm = test_party_join(test_party_open("party.gdl", NULL, TEST_FAIR, 0), 1);
        TestRandom random = {(uint64_t)seed}, same = random;
        test_party_run(calm->party, 60);
        const int64_t corrections = engine_replica_counts(guest->replica).corrections;
        double worst = 0;
        for (int tick = 0; tick < 1800; tick++) {
            test_guest_wander(guest, &random);
            test_guest_wander(calm, &same);
            test_party_run(guest->party, 1);
            test_party_run(calm->party, 1);
            worst = fmax(
                worst, distance(test_guest_body(guest)->position, test_guest_body(calm)->position));
            assert_close(test_guest_body(guest)->yaw, test_guest_body(calm)->yaw, 1e-9);
        }
        const EngineReplicaCounts counts = engine_replica_counts(guest->replica);
        assert_int_equal(engine_replica_counts(calm->replica).corrections, 0);
        assert_in_range(counts.corrections - corrections, 0, 3);
        assert_true(counts.worst_correction < 0.3 && worst < 1.5);
        exact_runs += worst == 0;
        test_party_close(calm->party);
        test_party_close(guest->party);
    }
    assert_in_range(exact_runs, runs * 2 / 3, runs);
}

static void test_a_shove_is_eased_and_a_teleport_is_not(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN, 2);
    const double sizes[] = {1, 50};
    for (int i = 0; i < 2; i++) {
        const CoreVec3 goal =
            core_vec3_add(test_server_body(guest)->position, core_vec3(sizes[i], 0, 0));
        double longest = 0;
        game_place(test_server_body(guest), goal);
        for (int tick = 0; tick < 90; tick++) {
            const CoreVec3 before = test_guest_body(guest)->position;
            test_party_run(guest->party, 1);
            longest = fmax(longest, distance(before, test_guest_body(guest)->position));
        }
        assert_close(longest, i ? 50 : 0.14, 0.02);
        assert_true(
            core_vec3_equal(test_guest_body(guest)->position, test_server_body(guest)->position));
    }
    test_party_close(guest->party);
}

static int count_sounds(TestGuest *guest, int ticks, const char *name) {
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        test_party_run(guest->party, 1);
        const GameSounds sounds = game_sounds(guest->game);
        for (int i = 0; i < sounds.count; i++)
            count += strcmp(gdl_sound_names[sounds.at[i].number], name) == 0;
    }
    return count;
}

static void test_digging_shows_at_once_and_sounds_once(void **state) {
    (void)state;
    TestGuest *guest = start(
        PLAIN TEST_ON_KEY("Dig", "Action Self.AddAttr('Dug', 1) "
                                 "Action Level.SetVoxel((Self.Attr('Dug') + 2, -1, 0), 'Air')"),
        3);
    TestGuest *other = test_party_join(guest->party, 2);
    int heard_by_other = 0;
    game_place(test_server_body(other), core_vec3(0.5, 0.9, 8.5));
    test_party_run(guest->party, 60);
    for (int dug = 1; dug <= 20; dug++) {
        const CoreCell cell = core_cell(dug + 2, -1, 0);
        test_guest_tap(guest, "Dig");
        assert_int_equal(count_sounds(guest, 1, "dig"), 1);
        assert_string_equal(test_voxel_at(guest->party->game, cell), "Rock");
        const int particles = guest->game->effects.particle_count;
        assert_true(particles > 0);
        for (int tick = 0; tick < 90; tick++) {
            // The server's state differs from the guest's, so that it plays its input again.
            if (dug % 2)
                game_set_attribute(guest->party->game, test_server_body(guest),
                                   guest->party->game->catalog.words[GAME_WORD_REACH],
                                   gdl_int(tick));
            assert_string_equal(test_voxel_at(guest->game, cell), "Air");
            assert_string_equal(test_voxel_at(guest->game, core_cell(dug + 3, -1, 0)), "Rock");
            assert_int_equal(count_sounds(guest, 1, "dig"), 0);
            assert_true(guest->game->effects.particle_count <= particles);
            heard_by_other += game_sounds(other->game).count;
        }
    }
    assert_in_range(heard_by_other, 16, 20);
    assert_true(engine_replica_counts(guest->replica).replays > 100);
    assert_true(test_has_same_edits(guest, core_box_world()) &&
                test_has_same_edits(other, core_box_world()));
    test_party_close(guest->party);
}

// Each guesses that it has the cell, and one is wrong.
static void test_a_cell_that_the_server_did_not_make_is_taken_back(void **state) {
    (void)state;
    TestGuest *guest =
        start(PLAIN TEST_ON_KEY(
                  "Build",
                  "Condition(!Level.Attr('Shut')) Action Level.SetVoxel((4, 0, 0), 'Brick') "
                  "Action Level.Damage((5, -1, 0), 50, 'Cracks') Action Self.AddAttr('Built', 1)"),
              4);
    Game *server = guest->party->game;
    game_set_attribute(server, &game_current(server)->self,
                       gdl_heap_permanent(&server->machine.heap, "Shut"), gdl_bool(true));
    test_guest_tap(guest, "Build");
    test_party_run(guest->party, 1);
    assert_string_equal(test_voxel_at(guest->game, core_cell(4, 0, 0)), "Brick");
    assert_close(svo_heat_at(game_heat(guest->game), core_cell(5, -1, 0), 0), 0.5, 0);
    assert_close(test_attribute(test_guest_body(guest), "Built"), 1, 0);
    test_party_run(guest->party, 60);
    assert_string_equal(test_voxel_at(guest->game, core_cell(4, 0, 0)), "Air");
    assert_close(svo_heat_at(game_heat(guest->game), core_cell(5, -1, 0), 0), 0, 0);
    assert_true(isnan(test_attribute(test_guest_body(guest), "Built")));
    assert_true(test_has_same_edits(guest, core_box_world()));
    test_party_close(guest->party);
}

// Blows, waits and the count of blocks are all foreseen, so nothing is ever played again.
static void test_the_librarys_digging_is_foreseen_exactly(void **state) {
    (void)state;
    TestGuest *guest = test_party_join(
        test_party_write(
            "Include building " PLAIN
            "Rule Equip = For Player Decorator(Once()) Sequence(Action Self.SetAttr('DigPower', "
            "30) Action Self.SetAttr('Blocks', 0) Action Wait(1e6))",
            (TestWeather){9, 0}, 5),
        1);
    TestRandom random = {5};
    test_party_run(guest->party, 60);
    const int64_t replays = engine_replica_counts(guest->replica).replays;
    for (int tick = 0; tick < 3000; tick++) {
        test_guest_wander(guest, &random);
        if (tick % 500 < 400) test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 0);
        if (tick % 500 < 400) test_guest_send(guest, GAME_INPUT_AXIS, "Horizontal", 0);
        test_party_run(guest->party, 1);
    }
    assert_in_range(engine_replica_counts(guest->replica).replays - replays, 0,
                    2); // As the queue shrinks.
    test_party_settle(guest->party);
    SvoEditsUsage usage;
    assert_true(svo_edits_survey(guest->game->ground.edits, &usage, &(CoreError){0}));
    assert_true(usage.cells >= 5);
    assert_true(test_has_same_edits(guest, core_box_world()));
    test_party_close(guest->party);
}

static void test_a_platform_carries_the_player_smoothly(void **state) {
    (void)state;
    static const char *const ways[] = {"(0.04, 0, 0)", "(0, 0.04, 0)", "(0, -0.04, 0)"};
    for (size_t way = 0; way < CORE_COUNT(ways); way++) {
        char text[1024];
        (void)snprintf(
            text, sizeof text,
            PLAIN
            "NPC Lift = (Attr = ('Static' = true) BehaviorTree = Ride "
            "Appearance = ('Fill' = true 'Color' = '#F00' 'Width' = 6 'Depth' = 6 'Scale' = 0.5)) "
            "BehaviorTree Ride = Sequence(Action Wait(1) Decorator(InfiniteLoop()) Action "
            "Self.Teleport(Self.Position() + %s)) " TEST_ON_KEY(
                "A", "Action Level.Spawn('Lift', (0, 40, 0)) Action Self.Teleport((0, 41.5, 0))"),
            ways[way]);
        TestGuest *guest = start(text, 8);
        test_guest_tap(guest, "A");
        test_party_run(guest->party, 150);
        const GameObject *body = test_guest_body(guest), *lift = guest->game->roster.objects.at[1];
        double worst_gap = 0, worst_step = 0;
        for (int tick = 0; tick < 300; tick++) {
            const CoreVec3 before = body->position;
            test_party_run(guest->party, 1);
            worst_gap =
                fmax(worst_gap, distance(body->position,
                                         core_vec3_add(lift->position, core_vec3(0, 1.15, 0))));
            worst_step = fmax(worst_step, fabs(distance(before, body->position) - 0.04));
        }
        assert_true(worst_gap < 0.4 && worst_step < 0.03);
        test_party_close(guest->party);
    }
}

static void test_the_hotbar_answers_in_the_next_tick(void **state) {
    (void)state;
    TestGuest *guest = start(
        PLAIN TEST_ON_KEY(
            "A",
            "Action Self.SetAttr('Slots', 9) Action Self.Store('Sand', 4) "
            "Action Self.Store('Brick', 7) Action Self.SetAttr('Hand', 0) Action Self.Hud.Hotbar()")
            TEST_ON_KEY("B", "Action Self.SetAttr('Hand', 1) Action Self.Take('Brick', 2)"),
        10);
    GameHud hud;
    test_guest_tap(guest, "A");
    test_party_run(guest->party, 60);
    test_guest_tap(guest, "B");
    for (int tick = 0; tick < 60; tick++) {
        test_party_run(guest->party, 1);
        game_hud(guest->game, 0, &hud);
        assert_int_equal(hud.slot_in_hand, 1);
        assert_int_equal(hud.slots[1].count, 5);
        assert_string_equal(hud.items[0].text, "Brick");
    }
    test_party_close(guest->party);
}

static void test_a_guest_gains_no_speed(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN, 6);
    const CoreVec3 before = test_server_body(guest)->position;
    test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 1);
    for (int tick = 0; tick < 600; tick++) {
        for (int extra = 0; extra < 4; extra++) test_party_tick_guests(guest->party);
        test_party_run(guest->party, 1);
    }
    assert_in_range(distance(before, test_server_body(guest)->position), 45, 50);
    test_party_close(guest->party);

    guest = start(
        PLAIN "Rule Trusting = For Player Action Self.MoveZ(5 * Player.Input.Axis('Vertical'))", 6);
    test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 100);
    test_party_run(guest->party, 600);
    assert_in_range(distance(before, test_server_body(guest)->position), 45, 50);
    test_party_close(guest->party);
}

static void test_a_guest_that_stops_has_played_just_its_ticks(void **state) {
    (void)state;
    for (int ticks = 1; ticks < 40; ticks += 7) {
        TestGuest *guest = test_party_join(test_party_write(PLAIN, (TestWeather){9, 0}, 9), 1);
        test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 1);
        test_party_run(guest->party, ticks);
        test_party_settle(guest->party);
        assert_close(test_guest_body(guest)->position.z, 0.5 - ticks * 5.0 / 60, 1e-4);
        test_party_close(guest->party);
    }
}

// Its turns and presses all count once, and it does not walk on by itself.
static void test_a_stall_loses_no_press_and_no_turn(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN TEST_ON_KEY("Fire", "Action Self.AddAttr('Shots', 1)"), 7);
    TestParty *party = guest->party;
    test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 1);
    test_guest_send(guest, GAME_INPUT_AXIS, "Mouse X", 0.25);
    CoreVec3 stopped = {0};
    for (int tick = 0; tick < 400; tick++) {
        if (tick % 10 == 0) test_guest_tap(guest, "Fire");
        test_party_tick_guests(party);
        if (tick < 100 || tick >= 220) test_party_deliver(party);
        test_party_tick_server(party);
        if (tick == 130) stopped = test_server_body(guest)->position;
        if (tick == 219) assert_true(core_vec3_equal(stopped, test_server_body(guest)->position));
    }
    test_guest_send(guest, GAME_INPUT_AXIS, "Mouse X", 0);
    test_party_run(party, 30);
    assert_close(test_server_body(guest)->yaw, 100, 0);
    assert_close(test_attribute(test_server_body(guest), "Shots"), 40, 0);
    test_party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_movement_answers_in_the_next_tick),
        test_in_folder(test_plain_ground_needs_no_correction),
        test_in_folder(test_a_shove_is_eased_and_a_teleport_is_not),
        test_in_folder(test_digging_shows_at_once_and_sounds_once),
        test_in_folder(test_a_cell_that_the_server_did_not_make_is_taken_back),
        test_in_folder(test_the_librarys_digging_is_foreseen_exactly),
        test_in_folder(test_a_platform_carries_the_player_smoothly),
        test_in_folder(test_the_hotbar_answers_in_the_next_tick),
        test_in_folder(test_a_guest_gains_no_speed),
        test_in_folder(test_a_guest_that_stops_has_played_just_its_ticks),
        test_in_folder(test_a_stall_loses_no_press_and_no_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
