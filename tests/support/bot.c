#include "tests/support/bot.h"

#include "game/inspect.h"
#include "tests/support/testing.h"

TestBot test_bot_start(const char *scene, uint64_t seed, const char *record) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = scene;
    options.seed = seed;
    options.use = ENGINE_PLAY_UNSAVED;
    CoreError error;
    TestBot bot = {.scene = engine_scene_read(&options, &error)};
    assert_non_null(bot.scene);
    bot.session = engine_game_open(bot.scene, &(EngineGameOptions){.record = record}, &error);
    if (!bot.session) fail_msg("%s", error.message);
    bot.game = engine_game(bot.session);
    return bot;
}

void test_bot_stop(TestBot *bot) {
    CoreError error;
    if (!engine_game_end_recording(bot->session, &error)) fail_msg("%s", error.message);
    engine_game_close(bot->session);
    engine_scene_close(bot->scene);
}

void test_bot_run(TestBot *bot, int ticks) {
    CoreError error;
    for (int i = 0; i < ticks; i++)
        if (!engine_game_tick(bot->session, &error)) fail_msg("%s", error.message);
}

void test_bot_wait(TestBot *bot, double seconds) {
    test_bot_run(bot, (int)round(seconds * GAME_TICKS_PER_SECOND));
}

double test_bot_seconds(const TestBot *bot) {
    return (double)game_ticks(bot->game) / GAME_TICKS_PER_SECOND;
}

GameObjectInfo test_bot_self(const TestBot *bot) {
    GameObjectInfo self;
    assert_true(game_object_info(bot->game, game_player(bot->game, 0), &self));
    return self;
}

static bool is_listed(const char *name, const char *list) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(name) && memcmp(list, name, length) == 0) return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

TestSeen test_bot_see(const TestBot *bot, const char *kinds) {
    TestSeen seen = {0};
    for (int i = 0; i < game_object_count(bot->game) && seen.count < TEST_MAX_SEEN; i++) {
        GameObjectInfo *info = &seen.at[seen.count];
        seen.count += game_object_info(bot->game, game_object_at(bot->game, i), info) &&
                      info->is_awake && is_listed(info->kind, kinds);
    }
    return seen;
}

double test_bot_nearest(const TestBot *bot, const char *kinds, GameObjectInfo *nearest) {
    TestSeen seen = test_bot_see(bot, kinds);
    CoreVec3 here = test_bot_self(bot).position;
    double least = INFINITY;
    *nearest = (GameObjectInfo){.kind = ""};
    for (int i = 0; i < seen.count; i++) {
        double distance = core_vec3_length(core_vec3_subtract(seen.at[i].position, here));
        if (distance >= least) continue;
        least = distance;
        *nearest = seen.at[i];
    }
    return least;
}

double test_bot_number(const TestBot *bot, GameId object, const char *attribute) {
    GameAttributes attributes = game_object_attributes(bot->game, object);
    for (int i = 0; i < attributes.count; i++) {
        const GdlDatum *value = &attributes.at[i].value;
        if (strcmp(attributes.at[i].name->text, attribute) != 0) continue;
        if (value->type & GDL_TYPE_NUMBER) return gdl_number(value);
        if (value->type == GDL_TYPE_BOOL) return value->truth;
        if (value->type & (GDL_TYPE_PLAYER | GDL_TYPE_NPC | GDL_TYPE_ITEM))
            return game_id_from_bits(value->object).number;
    }
    return NAN;
}

double test_bot_own(const TestBot *bot, const char *attribute) {
    return test_bot_number(bot, game_player(bot->game, 0), attribute);
}

GameId test_bot_item(const TestBot *bot, const char *slot) {
    for (int i = 0; i < game_slot_count(bot->game, 0); i++) {
        const char *name;
        GameId item = game_slot(bot->game, 0, i, &name);
        if (strcmp(name, slot) == 0) return item;
    }
    return (GameId){0};
}

static void send_event(TestBot *bot, GameInputKind kind, const char *name, double value) {
    CoreError error;
    if (!engine_game_send(bot->session, &(GameInputEvent){0, kind, name, .value = value}, &error))
        fail_msg("%s", error.message);
}

void test_bot_hold(TestBot *bot, const char *button, bool is_held) {
    send_event(bot, is_held ? GAME_INPUT_PRESS : GAME_INPUT_RELEASE, button, 0);
}

void test_bot_set_axis(TestBot *bot, const char *axis, double value) {
    send_event(bot, GAME_INPUT_AXIS, axis, value + 0.0); // Never -0, which would be news.
}

void test_bot_tap(TestBot *bot, const char *button) {
    test_bot_hold(bot, button, true);
    test_bot_run(bot, 1);
    test_bot_hold(bot, button, false);
}

// Whole degrees and whole keys keep a recording short.
bool test_bot_turn_to(TestBot *bot, CoreVec3 target, double most_degrees) {
    GameObjectInfo self = test_bot_self(bot);
    CoreVec3 way = core_vec3_subtract(target, game_camera(bot->game, 0, 1, 70).position);
    double right = round(remainder(core_atan2_degrees(way.x, -way.z) - self.yaw, 360));
    double up = round(core_atan2_degrees(way.y, sqrt(way.x * way.x + way.z * way.z)) - self.pitch);
    test_bot_set_axis(bot, "Mouse X", core_clamp_real(right, -most_degrees, most_degrees));
    test_bot_set_axis(bot, "Mouse Y", core_clamp_real(up, -most_degrees, most_degrees));
    test_bot_run(bot, 1);
    test_bot_set_axis(bot, "Mouse X", 0);
    test_bot_set_axis(bot, "Mouse Y", 0);
    return fmax(fabs(right), fabs(up)) <= most_degrees;
}

void test_bot_walk(TestBot *bot, CoreVec3 direction) {
    direction.y = 0;
    if (core_vec3_length(direction) > 0) direction = core_vec3_normalize(direction);
    double yaw = test_bot_self(bot).yaw;
    test_bot_set_axis(bot, "Vertical",
                      round(core_vec3_dot(direction, core_vec3_from_angles(yaw, 0))));
    test_bot_set_axis(bot, "Horizontal",
                      round(core_vec3_dot(direction, core_vec3_from_angles(yaw + 90, 0))));
}
