// What a guest sees of all that is not its own body: others, objects, clumps, screens and levels.
#include "game/stacks/stacks.h"
#include "tests/support/company.h"
#include "tests/support/party.h"
#include "tests/support/process.h"

#include <stdlib.h>

#define PLAIN "Level Start = (Landscape = Flat PlayerSpawnPoint = (0.5, 0.9, 0.5)) "
#define CUBE "Appearance = ('Fill' = true 'Color' = '#F00' 'Scale' = 0.5) "

static TestGuest *start(const char *text) {
    TestGuest *guest = test_party_join(test_party_write(text, TEST_FOUL, 1), 1);
    test_party_run(guest->party, 30);
    return guest;
}

static void tap(TestGuest *guest, const char *button) {
    test_guest_tap(guest, button);
    test_party_run(guest->party, 90);
}

static GameObject *find_kind(const Game *game, const char *kind) {
    for (int i = 0; i < game->roster.objects.count; i++)
        if (strcmp(game->roster.objects.at[i]->kind->name->text, kind) == 0)
            return game->roster.objects.at[i];
    return NULL;
}

static void test_a_friend_walks_smoothly(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN), *friend = test_party_join(guest->party, 0);
    test_party_run(guest->party, 60);
    assert_int_equal(engine_replica_swap_player(guest->replica, 1), 0);
    assert_string_equal(game_player_name(guest->game, 0), "Guest 1");
    assert_string_equal(game_player_name(guest->game, 1), "Guest 0");
    const GameObject *seen = game_player_object(guest->game, 1);
    int uneven = 0;
    test_guest_send(friend, GAME_INPUT_AXIS, "Horizontal", 1);
    test_party_run(guest->party, 90);
    for (int tick = 0; tick < 600; tick++) {
        const double before = seen->position.x;
        test_party_run(guest->party, 1);
        const double speed = (seen->position.x - before) * GAME_TICKS_PER_SECOND;
        assert_true(speed >= 0 && speed < 7.5);
        uneven += fabs(speed - 5) > 1;
        assert_true(test_server_body(friend)->position.x - seen->position.x < 2);
    }
    assert_in_range(uneven, 0, 20);
    assert_close(seen->look.gait, 1, 0.01);
    test_guest_send(friend, GAME_INPUT_AXIS, "Horizontal", 0);
    test_party_run(guest->party, 90);
    assert_close(seen->position.x, test_server_body(friend)->position.x, 1e-6);
    test_party_part(guest->party, 0);
    test_party_run(guest->party, 60);
    assert_int_equal(game_player_count(guest->game), 1);
    test_party_close(guest->party);
}

static void test_poses_lights_and_riders(void **state) {
    (void)state;
    TestGuest *guest = start(
        PLAIN
        "Item Lamp = (" CUBE ") NPC Cart = (" CUBE "Attr = ('Load' = 1) BehaviorTree = Roll "
        "Parts = ('Lid' = ('Fill' = true 'Color' = '#00F') 'Flag' = ('Fill' = true 'Color' = "
        "'#0F0'))) "
        "BehaviorTree Roll = Decorator(InfiniteLoop()) Action Self.MoveX(1) " TEST_ON_KEY(
            "A", "Action Level.Spawn('Cart', (3, 0.25, 3)) Action Level.Spawn('Lamp', (3, 2, 3))")
            TEST_ON_KEY(
                "B",
                "Let(cart, Self.Nearest('Cart', 50)) Let(lamp, Self.Nearest('Lamp', 50)) Sequence("
                "Action cart.Pose('Lid', 30, 0) Action cart.ShowPart('Flag', false) Action "
                "cart.SetAttr('Load', 7) "
                "Action lamp.SetAttr('Light', 9) Action lamp.Attach(cart, (0, 1, 0)))")
                TEST_ON_KEY("C", "Action Self.Nearest('Cart', 50).Remove()"));
    tap(guest, "A");
    tap(guest, "B");
    const GameObject *cart = find_kind(guest->game, "Cart"), *lamp = find_kind(guest->game, "Lamp");
    if (!cart || !lamp || !cart->poses) abort();
    assert_null(cart->mind.routine);
    assert_close(cart->poses[1].angles.x, 30, 0.01);
    assert_int_equal(cart->hidden_parts, 2);
    assert_close(test_attribute(cart, "Load"), 7, 0);
    assert_true(core_vec3_equal(lamp->position, core_vec3_add(cart->position, core_vec3(0, 1, 0))));
    RenderScene scene = {0};
    assert_true(game_light_picture(guest->game, 1, &scene));
    assert_int_equal(scene.light_count, 1);
    tap(guest, "C");
    assert_null(find_kind(guest->game, "Cart"));
    assert_int_equal(lamp->carrier.number, 0);
    test_party_close(guest->party);
}

static void test_objects_come_and_go_with_distance(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN "Item Post = (" CUBE ") " TEST_ON_KEY(
        "A", "Action Level.Spawn('Post', (3, 0.25, 3))"));
    tap(guest, "A");
    for (int turn = 0; turn < 4; turn++) {
        assert_int_equal(find_kind(guest->game, "Post") != NULL, turn % 2 == 0);
        game_place(test_server_body(guest), core_vec3(turn % 2 ? 100 : 200, 0.9, 0));
        test_party_run(guest->party, 90);
    }
    test_party_close(guest->party);
}

static void watch_for_secret(void *context, bool is_down, bool is_reliable, CoreBytes message) {
    (void)is_reliable;
    for (size_t at = 0; is_down && at + 6 <= message.size; at++)
        *(int *)context += memcmp(message.bytes + at, "Secret", 6) == 0;
}

static void test_a_friends_inventory_is_its_own(void **state) {
    (void)state;
    TestGuest *guest = start(
        PLAIN "Item Stack = (Attr = ('Slots' = 1 'Hand' = 0)) Item Sword = (" CUBE
              ") Item Secret = (" CUBE ") "
              "Screen Bag = With('Button' = 'Bag') Panel(Text('Secret') Slots(Self)) " TEST_ON_KEY(
                  "A", "Action Self.SetAttr('Slots', 4) Action Self.Store('Brick', 5) Action "
                       "Self.Store('Secret', 2) "
                       "Action Self.SetAttr('Notes', List('Secret')) Action Self.SetAttr('Hand', "
                       "0) Action Self.SetAttr('Score', 3) "
                       "Action Self.Hud.Text('Note', 'Secret') Action Self.Give('Pocket', "
                       "'Secret') Action Self.Give('Belt', 'Sword')")
                  TEST_ON_KEY("B", "Action Self.SetAttr('Hand', 'Belt')")
                      TEST_ON_KEY("C", "Action Self.Drop('Belt') Action Self.Spill(0, 2)")
                          TEST_ON_KEY("D", "Action Self.Give('Belt', Self.Nearest('Sword', 9))"));
    TestParty *party = guest->party;
    int leaks = 0;
    tap(guest, "A");
    tap(guest, "Bag");
    assert_int_equal(game_stack_at(guest->game, game_datum_of(test_guest_body(guest)), 1).count, 2);
    assert_non_null(find_kind(guest->game, "Secret"));
    party->tap = watch_for_secret;
    party->tap_context = &leaks;
    TestGuest *friend = test_party_join(party, 2);
    test_party_run(party, 60);
    GameObject *seen = game_player_object(friend->game, 1);
    assert_string_equal(game_kind_in_hand(friend->game, seen)->text, "Brick");
    assert_close(test_attribute(seen, "Score"), 3, 0);
    tap(guest, "B");
    assert_null(game_kind_in_hand(friend->game, seen));
    assert_string_equal(game_item_in_hand(friend->game, seen->player)->kind->name->text, "Sword");
    assert_null(find_kind(friend->game, "Secret"));
    assert_null(game_screen(friend->game, 0));
    assert_int_equal(leaks, 0);

    for (int turn = 0; turn < 6; turn++) {
        tap(guest, turn % 2 ? "D" : "C");
        assert_int_equal(game_is_placed(guest->game, find_kind(guest->game, "Sword")),
                         turn % 2 == 0);
        assert_int_equal(game_is_placed(friend->game, find_kind(friend->game, "Sword")),
                         turn % 2 == 0);
    }
    assert_string_equal(game_kind_in_hand(friend->game, find_kind(friend->game, "Stack"))->text,
                        "Brick");
    test_party_close(party);
}

// The presses are lost and sent again, and the clicks are sent again later still.
static void test_clicks_keep_their_order_among_presses(void **state) {
    (void)state;
    TestGuest *guest = start(
        PLAIN
        "Screen Shop = With('Button' = 'Shop') Panel(Text('Bought ' + "
        "Otherwise(Self.Attr('Bought'), 0)) "
        "Button('Buy') Action Self.AddAttr('Bought', 1)) Screen Corner = For Player Text('Always') "
        "Rule Show = For Player Action Self.Hud.Text('Count', 'Count: ' + Self.Attr('Bought'))");
    guest->party->weather.loss = 0.2;
    for (int i = 0; i < 30; i++) {
        test_guest_tap(guest, "Shop");
        test_party_run(guest->party, 2);
        test_guest_send(guest, GAME_INPUT_CLICK, "Buy", 0);
        test_guest_tap(guest, "Shop");
        test_party_run(guest->party, 20);
    }
    assert_null(game_screen(guest->party->game, 1));
    test_guest_tap(guest, "Shop");
    test_party_run(guest->party, 1);
    test_party_settle(guest->party);
    const CoreWidgets *screen = game_screen(guest->game, 0),
                      *layouts = game_layouts(guest->game, 0);
    assert_non_null(screen);
    assert_string_equal(screen->texts + screen->at[1].text, "Bought 30");
    assert_string_equal(layouts->texts + layouts->at[0].text, "Always");
    GameHud hud;
    game_hud(guest->game, 0, &hud);
    assert_string_equal(hud.items[0].text, "Count: 30");
    test_guest_send(guest, GAME_INPUT_CLOSE, "", 0);
    test_party_settle(guest->party);
    assert_null(game_screen(guest->game, 0));
    test_party_close(guest->party);
}

static void test_clumps_fall_and_heat_shows(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN TEST_ON_KEY(
        "A",
        "Action Level.Explode((12, 10, 0), 1, 1000) Action Level.Explode((20, -1, 0), 4, 60)"));
    test_party_edit(guest->party, "box 12 0 0 12 10 0 Brick");
    test_party_edit(guest->party, "box 11 11 -1 13 12 1 Sand");
    test_party_settle(guest->party);
    test_guest_tap(guest, "A");
    const GameClumps *clumps = &game_current(guest->game)->rubble.clumps;
    int most_cells = 0, most_particles = 0;
    for (int tick = 0; tick < 600; tick++) {
        test_party_run(guest->party, 1);
        GameDrawList list;
        assert_true(game_draw_list(guest->game, 0, 0.5, &list));
        most_particles = core_max(most_particles, guest->game->effects.particle_count);
        for (int i = 0; i < clumps->count; i++) {
            most_cells = core_max(most_cells, clumps->at[i].cell_count);
            assert_true(fabs(clumps->at[i].pose.position.x - 12) < 12);
        }
    }
    assert_int_equal(most_cells, 18);
    assert_true(most_particles > 50);
    assert_int_equal(clumps->count, 0);
    assert_true(test_has_same_edits(guest, core_box_world()));
    TestGuest *late = test_party_join(guest->party, 2);
    const double tick = (double)game_ticks(guest->party->game);
    const double heat = svo_heat_at(game_heat(guest->party->game), core_cell(21, -1, 0), tick);
    assert_true(heat > 0.1);
    assert_close(svo_heat_at(game_heat(guest->game), core_cell(21, -1, 0), tick), heat, 0.04);
    assert_close(svo_heat_at(game_heat(late->game), core_cell(21, -1, 0), tick), heat, 0.04);
    test_party_close(guest->party);
}

static void test_each_follows_its_own_level(void **state) {
    (void)state;
    TestGuest *guest =
        start(PLAIN "Level Cave = (Landscape = Flat PlayerSpawnPoint = (40.5, 0.9, 0.5) Attr = "
                    "('Hour' = 3 'DayLength' = 240)) " TEST_ON_KEY(
                        "A", "Action Level.Load(If(Level.Name() == 'Start', 'Cave', 'Start'))")
                        TEST_ON_KEY("B", "Action Level.SetVoxel((1, 5, Self.Position().X()), "
                                         "If(Level.Name() == 'Start', 'Brick', '#123456'))")
                            TEST_ON_KEY("C", "Action Level.SetVoxel((1, 5, 0), 'Air')"));
    TestGuest *friend = test_party_join(guest->party, 2);
    tap(guest, "B");
    tap(guest, "A");
    tap(guest, "B");
    assert_string_equal(engine_scene_level(guest->scene)->name, "Cave");
    assert_close(test_guest_body(guest)->position.x, 40.5, 0);
    assert_close(test_attribute(&game_current(guest->game)->self, "Hour"), 3.27, 0.03);
    assert_int_equal(game_player_count(guest->game) + game_player_count(friend->game), 2);
    assert_string_equal(test_voxel_at(guest->game, core_cell(1, 5, 40)), "#123456");
    assert_string_equal(test_voxel_at(friend->game, core_cell(1, 5, 40)), "Air");
    tap(friend, "C");
    tap(guest, "A");
    assert_string_equal(engine_scene_level(guest->scene)->name, "Start");
    assert_int_equal(game_player_count(guest->game) + game_player_count(friend->game), 4);
    assert_true(test_has_same_edits(guest, core_box_world()) &&
                test_has_same_edits(friend, core_box_world()));
    test_party_close(guest->party);
}

static void test_a_level_is_reset(void **state) {
    (void)state;
    TestGuest *guest = start(PLAIN "Item Post = (" CUBE ") " TEST_ON_KEY(
        "A", "Action Level.Spawn('Post', (3, 0.25, 3)) Action Level.Explode((9, -1, 0), 4, 200) "
             "Action Level.SetVoxel((9000, 0, 0), 'Brick') Action Self.Teleport((-9, 1, 0))")
                                 TEST_ON_KEY("B", "Action Level.Reset()"));
    tap(guest, "A");
    assert_non_null(find_kind(guest->game, "Post"));
    assert_string_equal(test_voxel_at(guest->game, core_cell(9000, 0, 0)), "Brick");
    assert_true(svo_heat_at(game_heat(guest->game), core_cell(9, -4, 0), 0) > 0);
    tap(guest, "B");
    assert_null(find_kind(guest->game, "Post"));
    assert_close(test_guest_body(guest)->position.x, 0.5, 0);
    assert_true(test_has_same_edits(guest, core_box_world()));
    assert_close(svo_heat_at(game_heat(guest->game), core_cell(9, -4, 0), 0), 0, 0);
    test_party_close(guest->party);
}

static void test_an_outcome_a_restart_and_a_reload(void **state) {
    (void)state;
    TestGuest *guest =
        start(PLAIN "Item Post = (" CUBE
                    ") Handler Begin = On('Entered') Sequence(Condition(Self == Level) "
                    "Action Level.Spawn('Post', (3, 0.25, 3))) " TEST_ON_KEY(
                        "A", "Action Self.SetAttr('Score', 1) Action Level.End('won')"));
    TestParty *party = guest->party;
    CoreError error;
    tap(guest, "A");
    assert_int_equal(game_outcome(guest->game), GAME_WON);
    assert_false(engine_game_restart(guest->session, &error));
    assert_true(engine_game_restart(party->session, &error));
    party->game = engine_game(party->session);
    assert_false(engine_mirror_follow(party->mirror, party->scene));
    test_guest_send(guest, GAME_INPUT_AXIS, "Vertical", 1);
    test_party_run(party, 120);
    assert_int_equal(game_outcome(guest->game), GAME_UNDECIDED);
    assert_true(isnan(test_attribute(test_guest_body(guest), "Score")));
    assert_int_equal(guest->game->roster.objects.count, party->game->roster.objects.count);
    assert_true(test_server_body(guest)->position.z < -5);

    test_write_text(
        "party.gdl",
        "Landscape Flat = Heightmap(Plane 0 \"#555\" AirVoxel) Level Start = (Landscape = Flat)");
    EngineScene *next = engine_scene_reload(party->scene, &(EngineReloadFailure){0});
    assert_true(next && engine_game_move(party->session, next, &error));
    engine_scene_close(party->scene);
    party->scene = next;
    party->game = engine_game(party->session);
    assert_true(engine_mirror_follow(party->mirror, next));
    test_party_part(party, 1);
    guest = test_party_join(party, 1); // The text has no Player.
    test_party_settle(party);
    assert_string_equal(test_voxel_at(guest->game, core_cell(0, -1, 0)), "#555555");
    test_party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_friend_walks_smoothly),
        test_in_folder(test_poses_lights_and_riders),
        test_in_folder(test_objects_come_and_go_with_distance),
        test_in_folder(test_a_friends_inventory_is_its_own),
        test_in_folder(test_clicks_keep_their_order_among_presses),
        test_in_folder(test_clumps_fall_and_heat_shows),
        test_in_folder(test_each_follows_its_own_level),
        test_in_folder(test_a_level_is_reset),
        test_in_folder(test_an_outcome_a_restart_and_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
