// The edits that a guest is sent, and those that it may make. The server's layer is the reference.
#include "game/replica/forms/delta.h"
#include "game/replica/forms/inputs.h"
#include "game/replica/forms/protocol.h"
#include "svo/edits/exchange.h"
#include "tests/support/party.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <stdlib.h>

#define PLAIN                                                                                      \
    "Level Start = (Landscape = Flat PlayerSpawnPoint = (0.5, 0.9, 0.5) Attr = ('Collapse' = "     \
    "false 'Gravity' = 0)) "

static void count_reliable(void *context, bool is_down, bool is_reliable, CoreBytes message) {
    if (is_down && is_reliable) *(size_t *)context += message.size;
}

static CoreBox box_round(CoreVec3 point, int32_t reach) {
    return core_box_grow(core_box_cube(game_cell_at(point), 0), reach);
}

static double count_cells(Game *game) {
    SvoEditsUsage usage;
    assert_true(svo_edits_survey(game->ground.edits, &usage, &(CoreError){0}));
    return usage.cells;
}

static void strew(TestParty *party, TestRandom *random, CoreBox box, int count) {
    for (int i = 0; i < count; i++) {
        CoreCell cell;
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] = test_random_int(random, box.low.at[axis], box.high.at[axis] - 1);
        const SvoPiece piece = {core_box_cube(cell, 0), (SvoState)test_random_int(random, 0, 3)};
        assert_true(
            svo_edits_replace(party->game->ground.edits, (CoreBox){0}, &piece, 1, &(CoreError){0}));
    }
}

static void test_unedited_land_costs_nothing(void **state) {
    (void)state;
    TestGuest *guest = test_party_join(test_party_write(PLAIN, TEST_FOUL, 1), 1);
    size_t bytes = 0;
    test_party_run(guest->party, 60);
    guest->party->tap = count_reliable;
    guest->party->tap_context = &bytes;
    for (int leap = 1; leap <= 20; leap++) {
        game_place(test_server_body(guest), core_vec3(leap * 5e7, 0.9, leap * -300));
        test_party_run(guest->party, 30);
    }
    assert_int_equal(bytes, 0);
    assert_close(test_guest_body(guest)->position.x, 1e9, 0);
    test_party_close(guest->party);
}

static void edit_by_chance(TestParty *party, TestRandom *random) {
    static const char *const materials[] = {"air",    "Brick",   "Sand:east",
                                            "Rock:5", "#1a2b3c", "#ff0:flipped"};
    const char *material = materials[test_random_int(random, 0, 5)];
    const int reach = 1 << test_random_int(random, 3, 12),
              size = 1 << test_random_int(random, 0, 6);
    const int x = test_random_int(random, -reach, reach), y = test_random_int(random, -40, 40),
              z = test_random_int(random, -reach, reach);
    const int choice = test_random_int(random, 0, 19);
    if (choice < 10)
        test_party_edit(party, "set %d %d %d %s", x, y, z, material);
    else if (choice < 13)
        test_party_edit(party, "box %d %d %d %d %d %d %s", x, y, z, x + size, y + 2, z - size / 2,
                        material);
    else if (choice < 15)
        test_party_edit(party, "sphere %d %d %d %d %s", x, y, z, size / 4, material);
    else if (choice < 17)
        test_party_edit(party, "revert %d %d %d %d %d %d", x, y, z, x + size, y + size, z + size);
    else if (choice == 17 && svo_edits_undoable(party->game->ground.edits))
        test_party_edit(party, "undo");
    else
        strew(party, random, box_round(core_vec3(x, y, z), size), 600);
}

// Wherever a guest goes, and whenever it came, it ends with the server's cells there.
static void test_any_edits_reach_guests_that_roam(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(6); seed++) {
        TestParty *party = test_party_write(PLAIN, TEST_FOUL, (uint64_t)seed);
        TestRandom random = {(uint64_t)seed};
        TestGuest *guests[2] = {test_party_join(party, 1)};
        for (int step = 0; step < 300; step++) {
            edit_by_chance(party, &random);
            if (step == 150) guests[1] = test_party_invite(party, 2);
            if (step % 20 == 0)
                game_place(test_server_body(guests[step > 150 && step % 40]),
                           core_vec3(test_random_real(&random, -1500, 1500), 60,
                                     test_random_real(&random, -1500, 1500)));
            test_party_run(party, test_random_int(&random, 0, 4));
        }
        for (int visit = 0; visit < 4; visit++) {
            test_party_settle(party);
            for (int i = 0; i < 2; i++) {
                assert_true(test_has_same_edits(
                    guests[i], box_round(test_server_body(guests[i])->position, 280)));
                game_place(test_server_body(guests[i]),
                           core_vec3(visit * (i ? 400 : -90), 60, visit * 200));
            }
        }
        for (int y = -40; y <= 40; y++)
            for (int x = -8; x <= 8; x++) {
                char name[200];
                (void)snprintf(name, sizeof name, "%s",
                               test_voxel_at(party->game, core_cell(x, y, y % 8)));
                assert_string_equal(test_voxel_at(guests[0]->game, core_cell(x, y, y % 8)), name);
            }
        test_party_close(party);
    }
}

static void test_a_far_tower_shows_and_is_refined(void **state) {
    (void)state;
    TestGuest *guest = test_party_join(test_party_write(PLAIN, TEST_FOUL, 2), 1);
    TestParty *party = guest->party;
    const CoreBox tower = {core_cell(5000, 0, 0), core_cell(5024, 200, 24)};
    size_t bytes = 0;
    party->tap = count_reliable;
    party->tap_context = &bytes;
    strew(party, &(TestRandom){2}, tower, 60000);
    test_party_settle(party);
    assert_false(test_has_same_edits(guest, tower));
    assert_in_range(bytes, 1, 8000);
    assert_true(core_box_equal(svo_edits_reach(guest->game->ground.edits), tower));
    for (int y = 4; y < 200; y += 8)
        assert_string_not_equal(test_voxel_at(guest->game, core_cell(5012, y, 12)), "Air");
    game_place(test_server_body(guest), core_vec3(4900, 0.9, 0));
    test_party_settle(party);
    assert_true(test_has_same_edits(guest, core_box_world()));
    test_party_close(party);
}

static void test_joining_a_million_edits_waits_for_few(void **state) {
    (void)state;
    TestParty *party = test_party_write(PLAIN, TEST_FOUL, 3);
    SvoPieces pieces = {0};
    TestRandom random = {3};
    for (int i = 0; i < 1000000; i++) {
        const SvoPiece piece = {
            core_box_cube(core_cell(i % 200 - 100, -1 - i / 40000, i / 200 % 200 - 100), 0),
            (SvoState)test_random_int(&random, 1, 3)};
        assert_true(CORE_APPEND(pieces, piece));
    }
    assert_true(svo_edits_replace(party->game->ground.edits, (CoreBox){0}, pieces.at, pieces.count,
                                  &(CoreError){0}));
    free(pieces.at);
    TestGuest *guest = test_party_join(party, 1);
    print_message("ready after %d ticks, %d bytes and %g cells\n", (int)party->ticks,
                  (int)guest->down.bytes, count_cells(guest->game));
    assert_true(test_has_same_edits(guest, box_round(test_guest_body(guest)->position, 5)));
    assert_in_range(party->ticks, 1, 30);
    assert_true(count_cells(guest->game) < 80000);
    test_party_settle(party);
    print_message("settled after %d ticks, %d bytes and %g cells\n", (int)party->ticks,
                  (int)guest->down.bytes, count_cells(guest->game));
    assert_true(test_has_same_edits(guest, box_round(test_guest_body(guest)->position, 48)));
    test_party_close(party);
}

static void send_edit(TestGuest *guest, const char *line) {
    test_guest_send(guest, GAME_INPUT_EDIT, line, 0);
    test_party_settle(guest->party);
    assert_true(test_has_same_edits(guest, core_box_world()));
}

// As a guest would that did not hold itself to the limits.
static void send_unchecked(const TestGuest *guest, const char *line) {
    GameArchive message = {0};
    game_put_number(&message, GAME_MESSAGE_ORDER);
    game_archive_order(
        &message, &(GameOrder){GAME_ORDER_EVENT, .event = {.kind = GAME_INPUT_EDIT, .text = line}});
    (void)engine_mirror_receive(guest->party->mirror, guest->player, message.output, message.at,
                                &(CoreError){0});
    free(message.output);
    test_party_tick_server(guest->party);
}

static void test_only_an_editor_edits_and_within_bounds(void **state) {
    (void)state;
    TestGuest *guest = test_party_join(test_party_write(PLAIN, TEST_FOUL, 4), 1);
    TestParty *party = guest->party;
    send_edit(guest, "set 3 3 3 Brick");
    assert_close(count_cells(party->game), 0, 0);

    engine_mirror_allow_editing(party->mirror, 1, true);
    test_party_settle(party);
    assert_true(engine_replica_may_edit(guest->replica));
    test_guest_send(guest, GAME_INPUT_EDIT, "set 3 3 3 Brick", 0);
    assert_string_equal(test_voxel_at(guest->game, core_cell(3, 3, 3)), "Brick");
    send_edit(guest, "and box 4 4 4 5 5 5 #123");
    assert_close(count_cells(party->game), 9, 0);
    send_edit(guest, "box 10 10 10 200 200 200 Brick");
    send_edit(guest, "box 10 10 10 5000 10 10 Brick");
    send_edit(guest, "undo");
    // The editor makes its edit first, and so that must be taken back.
    const SvoEdit made = {
        SVO_EDIT_BOX, {core_cell(0, 20, 0), core_cell(2000, 21, 1)}, .material = 1};
    assert_true(svo_edits_apply(guest->game->ground.edits, &made, &(CoreError){0}));
    assert_true(
        engine_game_record_edit(guest->session, "box 0 20 0 1999 20 0 Rock", &(CoreError){0}));
    test_party_settle(party);
    assert_close(count_cells(guest->game), 9, 0);
    for (int i = 0; i < 500; i++) {
        char line[64];
        if (i < 4)
            (void)snprintf(line, sizeof line, "box 100 0 %d 199 99 %d Sand", 100 * i, 100 * i + 99);
        else
            (void)snprintf(line, sizeof line, "set %d 9 -9 Sand", i);
        test_guest_send(guest, GAME_INPUT_EDIT, line, 0);
    }
    test_party_settle(party);
    assert_close(count_cells(party->game), 9 + 4e6 + 496, 0);
    test_party_edit(party, "revert 100 0 0 199 99 399");
    send_edit(guest, "revert 0 9 -9 500 9 -9");

    test_write_text("cells.txt", "0 0 0 #fff\n");
    const char *const lines[] = {"stamp cells.txt 9 9 9",
                                 "and stamp cells.txt 9 9 9",
                                 "and and stamp cells.txt 9 9 9",
                                 "and\tstamp cells.txt 9 9 9",
                                 " stamp cells.txt 9 9 9",
                                 "commit",
                                 "undo",
                                 "redo",
                                 "sphere 0 0 0 500 Brick",
                                 "box 10 10 10 5000 10 10 Brick",
                                 "nonsense"};
    for (size_t i = 0; i < CORE_COUNT(lines); i++) send_unchecked(guest, lines[i]);
    engine_mirror_allow_editing(party->mirror, 1, false);
    send_unchecked(guest, "set 7 7 7 Brick");
    assert_close(count_cells(party->game), 9, 0);
    engine_mirror_allow_editing(party->mirror, 1, true);
    send_unchecked(guest, "set 7 7 7 Brick");
    assert_close(count_cells(party->game), 10, 0);
    test_party_close(party);
}

static void test_a_delta_gives_the_bytes_back_and_is_short(void **state) {
    (void)state;
    enum { MOST = 6000 };
    TestRandom random = {5};
    for (int trial = 0; trial < test_trials(2000); trial++) {
        uint8_t base[MOST], now[2 * MOST];
        const size_t base_size = (size_t)test_random_int(&random, 0, trial % 2 ? MOST : 40);
        size_t size = base_size, changed = 0;
        for (size_t i = 0; i < base_size; i++)
            now[i] = base[i] = (uint8_t)test_random_int(&random, 0, trial % 3 ? 255 : 1);
        for (int changes = test_random_int(&random, 0, 5); changes > 0; changes--) {
            const size_t at = (size_t)test_random_int(&random, 0, (int32_t)size);
            const size_t cut =
                (size_t)test_random_int(&random, 0, core_min((int32_t)(size - at), 50));
            const size_t added = (size_t)test_random_int(&random, 0, 50);
            memmove(now + at + added, now + at + cut, size - at - cut);
            for (size_t i = 0; i < added; i++) now[at + i] = (uint8_t)test_random_bits(&random);
            size += added - cut;
            changed += added + 40;
        }
        GameArchive delta = {0}, made = {0};
        game_write_delta(&delta, (CoreBytes){base, base_size}, (CoreBytes){now, size});
        if (trial % 3) assert_in_range(delta.at, 1, changed + 8);
        for (int has_base = 0; has_base < 2; has_base++) {
            GameArchive reader = game_archive_reader(NULL, game_written(&delta));
            game_read_delta(&reader, (CoreBytes){base, base_size}, has_base ? &made : NULL,
                            sizeof now);
            assert_true(game_finish_message(&reader, "the test", &(CoreError){0}));
        }
        assert_true(game_bytes_equal(game_written(&made), (CoreBytes){now, size}));
        free(delta.output);
        free(made.output);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_unedited_land_costs_nothing),
        test_in_folder(test_any_edits_reach_guests_that_roam),
        test_in_folder(test_a_far_tower_shows_and_is_refined),
        test_in_folder(test_joining_a_million_edits_waits_for_few),
        test_in_folder(test_only_an_editor_edits_and_within_bounds),
        cmocka_unit_test(test_a_delta_gives_the_bytes_back_and_is_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
