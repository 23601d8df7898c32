// The shipped games, with two players.
#include "tests/support/company.h"

static TestPlay *open_for_two(const char *name) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.scenes_folder = VOXKILN_SOURCE_DIR "/scenes";
    options.use = ENGINE_PLAY_UNSAVED;
    TestPlay *play = test_play_open(&options);
    test_join(play, 1, "Ann");
    test_play_ticks(play, 40);
    return play;
}

static GameObject *body_of(const TestPlay *play, int player) {
    return game_player_object(play->game, player);
}

static GdlString *word(const TestPlay *play, const char *text) {
    return gdl_heap_permanent(&play->game->machine.heap, text);
}

static void set(TestPlay *play, GameObject *object, const char *name, double value) {
    assert_true(game_set_attribute(play->game, object, word(play, name), gdl_float(value)));
}

static GameObject *oldest(const TestPlay *play, const char *kind) {
    return game_find(play->game, test_play_object(play, kind).id);
}

static void send(TestPlay *play, GameObject *target, GdlEngineEvent event, GameObject *sender,
                 double value) {
    game_send_engine_event(play->game, target, event, game_datum_of(sender), gdl_float(value));
    game_deliver_events(play->game);
    test_play_ticks(play, 2);
}

static bool is_told(const TestPlay *play, int number, const char *words) {
    const GamePlayer *player = body_of(play, number)->player;
    for (int i = 0; i < player->hud_count; i++)
        if (strstr(player->hud[i].text->text, words)) return true;
    return false;
}

static double ammo_of(const TestPlay *play, int player) {
    return test_attribute(
        game_item_in(play->game, body_of(play, player)->player, word(play, "Rifle")), "Ammo");
}

static void sheeponia_goes_on_when_a_shepherd_falls(void **state) {
    (void)state;
    TestPlay *play = open_for_two("sheeponia");
    assert_true(is_told(play, 0, "Survive until") && is_told(play, 1, "Survive until"));
    const int sheep = test_play_count(play, "Sheep");
    test_tap(play, 1, "Fire");
    assert_close(ammo_of(play, 0) - ammo_of(play, 1), 1, 0);
    send(play, body_of(play, 1), GDL_EVENT_DAMAGED, body_of(play, 0), 35);
    assert_close(test_attribute(body_of(play, 1), "Health"), 100, 0);

    send(play, body_of(play, 1), GDL_EVENT_DAMAGED, oldest(play, "Raider"), 500);
    assert_int_equal(game_outcome(play->game), GAME_UNDECIDED);
    assert_true(is_told(play, 0, "Ann has fallen") && is_told(play, 1, "You fell"));
    assert_close(test_attribute(body_of(play, 1), "Health"), 100, 0);
    assert_close(ammo_of(play, 1), 8, 0);
    assert_int_equal(test_play_count(play, "Sheep"), sheep);

    test_play_ticks(play, 30 * GAME_TICKS_PER_SECOND);
    assert_true(is_told(play, 1, "5 wolves") && ammo_of(play, 0) > 8 && ammo_of(play, 1) > 8);
    test_play_close(play);
}

static void sheeponias_gate_takes_each_when_they_come(void **state) {
    (void)state;
    TestPlay *play = open_for_two("sheeponia");
    set(play, &game_current(play->game)->self, "Survive", 1);
    test_play_ticks(play, 60);
    const CoreVec3 gate = oldest(play, "Gate")->position;
    game_teleport(play->game, body_of(play, 1), gate);
    test_play_ticks(play, 3);
    assert_string_equal(game_player_level(play->game, 0)->name, "Valley");
    assert_string_equal(game_player_level(play->game, 1)->name, "Moon");
    assert_true(is_told(play, 0, "Ann is on the Moon") && is_told(play, 0, "Walk through"));
    assert_true(is_told(play, 1, "Great Wolf wakes"));

    game_teleport(play->game, body_of(play, 0), gate);
    test_play_ticks(play, 3);
    assert_int_equal(test_play_count(play, "MoonSheep"), 16);
    assert_close(test_attribute(body_of(play, 0), "JumpSpeed"), 6, 0);
    set(play, &game_current(play->game)->self, "Survive", 0);
    test_play_ticks(play, 3);
    send(play, oldest(play, "GreatWolf"), GDL_EVENT_DAMAGED, body_of(play, 1), 600);
    assert_close(test_attribute(oldest(play, "GreatWolf"), "Health"), 260, 0);
    send(play, oldest(play, "GreatWolf"), GDL_EVENT_DAMAGED, body_of(play, 0), 600);
    test_play_ticks(play, 5 * GAME_TICKS_PER_SECOND);
    assert_int_equal(game_outcome(play->game), GAME_WON);
    test_play_close(play);
}

static void the_forge_pays_each_smith_and_is_lost_by_all(void **state) {
    (void)state;
    TestPlay *play = open_for_two("forge");
    assert_true(test_attribute(body_of(play, 1), "Ore") > 650 &&
                test_attribute(body_of(play, 0), "Ore") > 650);
    assert_true(is_told(play, 1, "A fleet is coming"));
    send(play, body_of(play, 1), GDL_EVENT_DAMAGED, NULL, 500);
    assert_int_equal(test_play_count(play, "WallOutline"), 2);
    send(play, oldest(play, "Forge"), GDL_EVENT_DAMAGED, body_of(play, 1), 9999);
    test_play_ticks(play, 3 * GAME_TICKS_PER_SECOND);
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);
}

static void thieves_share_their_haul(void **state) {
    (void)state;
    TestPlay *play = open_for_two("nightfall");
    send(play, oldest(play, "Moonstone"), GDL_EVENT_USED, body_of(play, 1), 0);
    test_join(play, 2, "Cy");
    assert_true(test_attribute(body_of(play, 1), "Haul") > 0);
    for (int player = 0; player < 3; player++) {
        assert_close(test_attribute(body_of(play, player), "Haul"),
                     test_attribute(body_of(play, 1), "Haul"), 0);
        assert_true(
            game_attribute(play->game, body_of(play, player), word(play, "Moonstone")).truth);
    }
    test_play_close(play);
}

static void homesteaders_start_apart_and_hear_of_each_other(void **state) {
    (void)state;
    TestPlay *play = open_for_two("homestead");
    test_play_ticks(play, 90);
    const double gap = core_vec3_length(
        core_vec3_subtract(body_of(play, 0)->position, body_of(play, 1)->position));
    assert_true(gap > 2 && gap < 5);
    GameHud hud;
    game_hud(play->game, 0, &hud);
    int marks = 0;
    for (int i = 0; i < hud.count; i++)
        marks +=
            hud.items[i].object == body_of(play, 1)->id.number && !strcmp(hud.items[i].text, "Ann");
    assert_int_equal(marks, 1);
    game_send_engine_event(play->game, body_of(play, 1), GDL_EVENT_DAMAGED, gdl_none(),
                           gdl_float(99));
    game_deliver_events(play->game);
    test_play_ticks(play, 2);
    assert_true(is_told(play, 0, "Ann has died"));
    assert_false(is_told(play, 1, "has died"));
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(homesteaders_start_apart_and_hear_of_each_other),
        test_in_folder(sheeponia_goes_on_when_a_shepherd_falls),
        test_in_folder(sheeponias_gate_takes_each_when_they_come),
        test_in_folder(the_forge_pays_each_smith_and_is_lost_by_all),
        test_in_folder(thieves_share_their_haul),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
