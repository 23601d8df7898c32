// Input files, camera paths and the keys file. Each input is read as all three.
#include "app/film/path.h"
#include "app/terminal/host.h"
#include "app/window/game/keymap_file.h"
#include "tests/fuzz/scenes.h"
#include "tests/fuzz/target.h"

#include <math.h>

enum { TICKS = 4 };

#define INPUT "input.txt"

void fuzz_prepare(void) { fuzz_write_scenes(); }

static void check_event_round_trip(const GameInputEvent *event) {
    char line[GAME_INPUT_LINE_BYTES];
    GameReplay again = {0};
    CoreError error;
    assert_true(game_input_format(event, line));
    if (!game_replay_read(&again, "line", (const uint8_t *)line, strlen(line), &error))
        fail_msg("%s", error.message);
    assert_int_equal(again.count, 1);
    assert_true(again.events->tick == event->tick && again.events->kind == event->kind);
    assert_true(again.events->value == event->value);
    assert_string_equal(again.events->text, event->text);
    if (event->other) assert_string_equal(again.events->other, event->other);
    game_replay_free(&again);
}

static bool is_modest(EngineScene *scene, const GameInputEvent *event) {
    char text[GAME_INPUT_LINE_BYTES];
    EngineScriptLine line;
    CoreError error;
    (void)snprintf(text, sizeof text, "%s", event->text);
    char *command = text + (strncmp(text, "and ", 4) == 0 ? 4 : 0);
    return event->kind != GAME_INPUT_EDIT ||
           !engine_parse_script_line(scene, command, &line, &error) || fuzz_is_edit_modest(&line);
}

static bool try_events(const uint8_t *bytes, size_t size, CoreError *error) {
    GameReplay replay = {0};
    bool is_sound = game_replay_read(&replay, INPUT, bytes, size, error);
    for (size_t i = 0; is_sound && i < replay.count; i++) check_event_round_trip(&replay.events[i]);
    if (is_sound && replay.count && replay.events->tick < TICKS) {
        EngineScene *scene = fuzz_open_playground();
        size_t modest = 0;
        while (modest < replay.count && is_modest(scene, &replay.events[modest])) modest++;
        if (modest == replay.count)
            is_sound = fuzz_play(scene, &(EngineGameOptions){.input = INPUT}, TICKS, error);
        engine_scene_close(scene);
    }
    game_replay_free(&replay);
    return is_sound;
}

static void check_between(CoreVec3 point, CoreVec3 first, CoreVec3 second) {
    for (int axis = 0; axis < 3; axis++) {
        double low = fmin(first.at[axis], second.at[axis]);
        double high = fmax(first.at[axis], second.at[axis]), slack = 1e-12 * fmax(high, -low);
        assert_true(point.at[axis] >= low - slack && point.at[axis] <= high + slack);
    }
}

static bool try_path(CoreError *error) {
    AppPath path = {0};
    bool is_sound = app_path_read(&path, INPUT, error);
    for (size_t i = 0; is_sound && i < path.count; i++) {
        const AppPathKey *key = &path.keys[i], *next = key + (i + 1 < path.count);
        check_between(app_path_at(&path, key->frame).camera, key->camera, key->camera);
        AppPathKey middle = app_path_at(&path, key->frame + (next->frame - key->frame) / 2);
        check_between(middle.camera, key->camera, next->camera);
        check_between(middle.look_at, key->look_at, next->look_at);
    }
    app_path_free(&path);
    return is_sound;
}

// What is written for a keymap reads back as a keymap for which the same is written.
static bool try_keys(CoreError *error) {
    static AppKeymap keymap;
    app_keymap_start(&keymap);
    if (!app_keymap_read(&keymap, INPUT, error)) return false;
    CoreBytes written[2];
    for (int i = 0; i < 2; i++) {
        assert_true(app_keymap_write(&keymap, "keys.txt", error));
        written[i] = test_read_file("keys.txt");
        app_keymap_start(&keymap);
        if (!app_keymap_read(&keymap, "keys.txt", error)) fail_msg("%s", error->message);
    }
    assert_string_equal((const char *)written[1].bytes, (const char *)written[0].bytes);
    for (int i = 0; i < 2; i++) core_bytes_free(&written[i]);
    return true;
}

static bool report(bool is_sound, const CoreError *error) {
    if (!is_sound) app_fail(error);
    return is_sound;
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    test_write_file(INPUT, bytes, size);
    bool is_events = report(try_events(bytes, size, error), error);
    bool is_path = report(try_path(error), error), is_keys = report(try_keys(error), error);
    return is_events || is_path || is_keys;
}

void fuzz_write_seeds(const char *folder) {
    static const char *const seeds[][2] = {
        {"good_buttons", "# A comment\n0 press Dig\n1 release Dig\r\n2 press \"Moon\"\n"},
        {"good_axes", "0 axis \"Mouse X\" 12\n0 axis \"Mouse Y\" -5.5\n1 axis Vertical 1e-3\n"},
        {"good_edits", "0 edit box 0 0 0 1 2 1 Rock\n0 edit and sphere 0 0 -3 2 air\n1 edit undo\n"
                       "2 edit redo\n3 edit stamp hut.vox 0 0 0\n"},
        {"good_later", "\xef\xbb\xbf"
                       "180 press Switch\n193 axis \"Caf\xc3\xa9\" 0\n999 edit set 1 2 3 #f80\n"},
        {"good_screen", "0 press Bag\n1 click \"Ring 1\"\n1 slide size 2.5\n"
                        "1 enter word \"a \\\"b\\x41\"\n2 drag Player:0 Player:1 half\n"
                        "2 move Player:1 1\n2 drop Player:0\n3 close\n3 player 1 join Ada\n"},
        {"good_path", "# A comment\n0 0,20,50 0,0,0\n30 40.5,25,-1e2 0,3,0\n90 -7,20,9 1,1,1\n"},
        {"good_keys", "# A comment\nMove forward = I, Up, Left stick up\nThrottle + = Wheel up\n"
                      "Fire = Left Ctrl, Right bumper\nDig =\nLook speed = 1.5\nInvert look = yes"},
        {"bad_order", "5 press Dig\n4 release Dig\n"},
    };
    for (size_t i = 0; i < CORE_COUNT(seeds); i++)
        test_write_text(test_path(folder, seeds[i][0]).text, seeds[i][1]);
    fuzz_write_utf16(test_path(folder, "bad_utf16").text, seeds[4][1]);
}
