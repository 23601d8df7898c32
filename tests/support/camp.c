#include "tests/support/camp.h"

static const char *text_or(const char *text, const char *usual) { return text ? text : usual; }

TestPlay *test_camp(TestCamp camp) {
    TestPlay *play = test_play(
        "Landscape Lawn = Heightmap(Plane 0 Heightmap(Plane -1 Voxel(Stone) Voxel(Grass)) AirVoxel)"
        " Level Camp = (Landscape = Lawn PlayerSpawnPoint = (0.5, 0.9, 0.5) Attr = (%s))\n%s\n%s\n"
        "Rule SetUp = For Player Sequence(Condition(Self.Input.ButtonDown('SetUp')) %s)\n"
        "Rule Report = For Player Sequence(Condition(Self.Input.ButtonDown('Report'))"
        " Action Log(%s))",
        text_or(camp.level, "'Hour' = 12 'Peaceful' = true"),
        text_or(camp.game, "Include survival"
                           " Player = (Extends = Survivor Camera = ('Center' = (0, -0.7, 0)))"),
        text_or(camp.more, ""), text_or(camp.setup, ""), camp.report);
    test_play_ticks(play, 1);
    test_play_tap(play, "SetUp");
    test_play_ticks(play, 2);
    return play;
}

void test_camp_wait(TestPlay *play, double seconds) {
    test_play_ticks(play, (int)round(seconds * GAME_TICKS_PER_SECOND));
}

void test_camp_hold(TestPlay *play, const char *button, double seconds) {
    test_play_send(play, GAME_INPUT_PRESS, button, 0);
    test_camp_wait(play, seconds);
    test_play_send(play, GAME_INPUT_RELEASE, button, 0);
    test_camp_wait(play, 0.5);
}

void test_camp_aim(TestPlay *play, double x, double y, double z) {
    const GameObjectInfo self = test_play_object(play, "Player");
    const CoreVec3 way =
        core_vec3_subtract(core_vec3(x, y, z), game_camera(play->game, 0, 1, 70).position);
    test_play_send(play, GAME_INPUT_AXIS, "Mouse X",
                   remainder(core_atan2_degrees(way.x, -way.z) - self.yaw, 360));
    test_play_send(play, GAME_INPUT_AXIS, "Mouse Y",
                   core_atan2_degrees(way.y, sqrt(way.x * way.x + way.z * way.z)) - self.pitch);
    test_play_ticks(play, 1);
    test_play_send(play, GAME_INPUT_AXIS, "Mouse X", 0);
    test_play_send(play, GAME_INPUT_AXIS, "Mouse Y", 0);
}

void test_camp_apply(TestPlay *play, int slot) {
    test_play_tap(play, (char[]){(char)('1' + slot), '\0'});
    test_play_tap(play, "Build");
    test_camp_wait(play, 0.9);
}

static void send_to_screen(TestPlay *play, GameInputKind kind, const char *text,
                           const char *other) {
    const GameInputEvent event = {.kind = kind, .text = text, .other = other};
    CoreError error;
    if (!game_check_screen_input(play->game, &event, &error) ||
        !engine_game_send(play->session, &event, &error))
        fail_msg("%s", error.message);
    test_play_ticks(play, 2);
}

void test_camp_click(TestPlay *play, const char *button) {
    send_to_screen(play, GAME_INPUT_CLICK, button, NULL);
}

void test_camp_drag(TestPlay *play, const char *from, const char *to) {
    send_to_screen(play, GAME_INPUT_DRAG, from, to);
}

const char *test_camp_report(TestPlay *play) {
    test_play_ticks(play, 1);
    test_play_tap(play, "Report");
    return test_play_log(play);
}
