#include "tests/support/company.h"

void test_send(TestPlay *play, int player, GameInputKind kind, const char *text, double value) {
    const GameInputEvent event = {.kind = kind, .text = text, .value = value, .player = player};
    CoreError error;
    if (!engine_game_send(play->session, &event, &error)) fail_msg("%s", error.message);
}

void test_tap(TestPlay *play, int player, const char *button) {
    test_send(play, player, GAME_INPUT_PRESS, button, 0);
    test_play_ticks(play, 1);
    test_send(play, player, GAME_INPUT_RELEASE, button, 0);
}

void test_join(TestPlay *play, int player, const char *name) {
    test_send(play, player, GAME_INPUT_JOIN, name, 0);
}

void test_restart(TestPlay *play) {
    CoreError error;
    if (!engine_game_restart(play->session, &error)) fail_msg("%s", error.message);
    play->game = engine_game(play->session);
}

TestPlay *test_reopen_alike(TestPlay *play) {
    CoreError error;
    assert_true(engine_scene_save(play->scene, &error));
    test_play_ticks(play, 20);
    const uint64_t hash = test_play_hash(play);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.world = "quarry/world";
    options.use = ENGINE_PLAY;
    test_play_close(play);
    play = test_play_open(&options);
    test_play_ticks(play, 20);
    assert_int_equal(test_play_hash(play), hash);
    return play;
}

double test_attribute(const GameObject *object, const char *name) {
    for (int i = 0; i < object->attributes.count; i++)
        if (strcmp(object->attributes.at[i].name->text, name) == 0)
            return gdl_number_or(&object->attributes.at[i].value, NAN);
    return NAN;
}
