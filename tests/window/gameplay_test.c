// The game's clock, its controls and its recordings.
#include "app/editor/change.h"
#include "app/window/painter.h"
#include "tests/support/arcade.h"

#include <inttypes.h>

#define KEY(name) SDL_SCANCODE_##name
#define RUNAWAY_WORK                                                                               \
    "ForEach(a, Range(9999)) ForEach(b, Range(9999)) Action Self.SetAttr(\"Sum\", a + b)"

static int64_t ticks_of(const TestArcade *arcade) { return game_ticks(test_arcade_game(arcade)); }

static void move_mouse(TestArcade *arcade, int x, int y) {
    test_arcade_send(arcade,
                     (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = x, .yrel = y}});
}

static void there_are_sixty_ticks_a_second_at_any_frame_rate(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    static const int rates[] = {60, 75, 144, 1000};
    for (size_t i = 0; i < CORE_COUNT(rates); i++) {
        for (int frame = 0; frame < rates[i]; frame++) test_arcade_frame(arcade, 1.0 / rates[i]);
        assert_close((double)ticks_of(arcade) + arcade->gameplay.backlog, 60.0 * (double)(i + 1),
                     1e-6);
    }
    int64_t before = ticks_of(arcade);
    test_arcade_frame(arcade, 3600); // A stall leaves no debt.
    assert_in_range(ticks_of(arcade) - before, 1, APP_MOST_TICKS_A_FRAME);
    assert_true(arcade->gameplay.backlog < 1);
}

static void frames_between_ticks_move_evenly(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_key(arcade, KEY(S), true);
    test_arcade_ticks(arcade, 60);
    double last = app_sight_camera(&arcade->gameplay, 70).position.z;
    for (int frame = 0; frame < 20; frame++) {
        test_arcade_frame(arcade, 1.0 / 144);
        double z = app_sight_camera(&arcade->gameplay, 70).position.z;
        assert_close(z - last, 5.0 / 144, 1e-6);
        last = z;
    }
}

static CoreVec3 held_item_in_view(TestArcade *arcade) {
    AppSight sight = {0};
    RenderOptions options = {0};
    assert_true(app_sight_show(&sight, &arcade->gameplay, NULL, CORE_DEFAULT_FOV, &options,
                               &(CoreError){0}));
    assert_true(options.scene.instance_count == 2 && options.scene.instances[0].is_held);
    CoreCamera camera = app_sight_camera(&arcade->gameplay, 70);
    CoreVec3 offset = core_vec3_subtract(options.scene.instances[0].origin, camera.position);
    app_sight_free(&sight);
    return core_vec3(core_vec3_dot(offset, camera.right), core_vec3_dot(offset, camera.up),
                     core_vec3_dot(offset, camera.forward));
}

static void the_view_turns_before_the_tick_and_does_not_jump_at_it(void **state) {
    test_write_arcade(
        "Rule Twice = For Player Action Self.Turn(Player.Input.Axis(\"Mouse X\"), 0)");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    move_mouse(arcade, 10, -10);
    test_arcade_ticks(arcade, 30);
    CoreVec3 grip = held_item_in_view(arcade);
    move_mouse(arcade, 100, -200);
    test_arcade_frame(arcade, GAME_TICK_SECONDS / 2);
    assert_close(test_arcade_player(arcade).yaw, 2.2, 1e-9);
    CoreVec3 wanted = core_vec3_from_angles(24.2, 23.1);
    for (int frame = 0; frame < 4; frame++) {
        CoreVec3 forward = app_sight_camera(&arcade->gameplay, 70).forward;
        assert_close(core_vec3_length(core_vec3_subtract(forward, wanted)), 0, 1e-6);
        assert_close(core_vec3_length(core_vec3_subtract(held_item_in_view(arcade), grip)), 0,
                     1e-6);
        test_arcade_frame(arcade, GAME_TICK_SECONDS / 2);
    }
    assert_close(test_arcade_player(arcade).yaw, 24.2, 1e-9);
}

static void no_tap_is_lost_and_the_keyboard_alone_is_enough(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, KEY(F), KEY(D));
    test_arcade_ticks(arcade, 30);
    assert_close(test_arcade_attribute(arcade, "Shots"), 1, 0);
    assert_close(test_arcade_attribute(arcade, "Held"), 1, 0);
    assert_true(test_arcade_player(arcade).position.x > 0.5);
    test_arcade_key(arcade, KEY(RIGHT), true);
    test_arcade_key(arcade, KEY(UP), true);
    test_arcade_ticks(arcade, 1);
    assert_true(test_arcade_player(arcade).yaw > 0 && test_arcade_player(arcade).yaw < 1);
    test_arcade_ticks(arcade, 30);
    assert_true(test_arcade_player(arcade).yaw > 45 && test_arcade_player(arcade).pitch > 45);
}

static void losing_focus_lets_go_and_the_click_that_returns_does_not_fire(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_key(arcade, KEY(F), true);
    test_arcade_ticks(arcade, 5);
    test_arcade_send(arcade,
                     (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    test_arcade_ticks(arcade, 5);
    assert_int_equal(ticks_of(arcade), 5);
    test_arcade_click(arcade, test_form_area(&arcade->gameplay.menu.form, "Resume"));
    test_arcade_ticks(arcade, 5);
    assert_int_equal(ticks_of(arcade), 10);
    assert_close(test_arcade_attribute(arcade, "Shots"), 1, 0);
    assert_close(test_arcade_attribute(arcade, "Held"), 5, 0);
}

static void a_flood_of_events_leaves_nothing_held(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    for (int i = 0; i < 2 * APP_MAX_SIGNALS; i++) test_arcade_key(arcade, KEY(F), true);
    test_arcade_key(arcade, KEY(F), false);
    test_arcade_ticks(arcade, 1);
    test_type(arcade, KEY(ESCAPE));
    test_arcade_ticks(arcade, 5);
    assert_int_equal(ticks_of(arcade), 5);
    assert_close(test_arcade_attribute(arcade, "Held"), 0, 0);
}

static void a_saved_game_goes_on_with_nothing_held(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_key(arcade, KEY(F), true);
    test_type(arcade, KEY(M));
    test_arcade_ticks(arcade, 7);
    test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_ticks(arcade, 3);
    assert_int_equal(ticks_of(arcade), 10);
    assert_string_equal(engine_scene_level(arcade->scene)->name, "Moon");
    assert_close(test_arcade_attribute(arcade, "Held"), 7, 0);
}

static void a_runaway_script_stops_the_game_until_it_is_mended(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, KEY(F));
    test_arcade_ticks(arcade, 5);
    test_arcade_reload(arcade, "Rule Spin = For Player " RUNAWAY_WORK);
    test_arcade_ticks(arcade, 5);
    assert_contains(arcade->gameplay.failure.message, "game.gdl:25:");
    assert_int_equal(ticks_of(arcade), 5);
    test_arcade_reload(arcade, "Rule Spin = For Player Action Self.AddAttr(\"Shots\", 10)");
    test_arcade_ticks(arcade, 2);
    assert_string_equal(arcade->gameplay.failure.message, "");
    assert_close(test_arcade_attribute(arcade, "Shots"), 21, 0);
}

static void a_reload_can_bring_a_player_and_take_one_away(void **state) {
    static const char land[] = "Landscape L = AirVoxel Level Field = (Landscape = L)";
    test_write_text(TEST_GAME, land);
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_write_text("keys.txt", "oops");
    test_arcade_reload(arcade, "");
    test_type(arcade, KEY(F), KEY(ESCAPE));
    assert_null(arcade->gameplay.session);
    assert_contains(arcade->gameplay.failure.message, "keys.txt:1:");
    test_write_text("keys.txt", "");
    for (int round = 0; round < 2; round++) {
        // The second time, the same player returns.
        test_arcade_reload(arcade,
                           round ? "Rule Spin = For Player " RUNAWAY_WORK
                                 : "Handler Spin = On(\"Spawned\") With(\"Shots\") " RUNAWAY_WORK);
        test_arcade_ticks(arcade, 1);
        assert_contains(arcade->gameplay.failure.message, "game.gdl:25:");
        test_arcade_reload(arcade, "");
        test_type(arcade, KEY(F));
        test_arcade_ticks(arcade, 3);
        assert_int_equal(ticks_of(arcade), 3 * (round + 1));
        assert_close(test_arcade_attribute(arcade, "Shots"), round + 1, 0);
        test_write_text(TEST_GAME, land);
        test_arcade_reload(arcade, NULL);
        test_arcade_ticks(arcade, 3);
        assert_false(app_gameplay_is_played(&arcade->gameplay));
    }
}

static void a_third_person_camera_orbits_ahead_of_the_tick(void **state) {
    test_write_text(TEST_GAME,
                    "Landscape L = AirVoxel Level Sky = (Landscape = L Attr = (\"Gravity\" = 0))\n"
                    "Player = (Camera = (\"Facing\" = \"Player\"))\n"
                    "Rule Look = For Player Action Self.Turn(Player.Input.Axis(\"Mouse X\"), 0)\n");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    move_mouse(arcade, 10, 0);
    test_arcade_ticks(arcade, 3);
    CoreVec3 before = app_sight_camera(&arcade->gameplay, 70).position;
    move_mouse(arcade, 300, 100);
    test_arcade_frame(arcade, 0);
    CoreVec3 ahead = app_sight_camera(&arcade->gameplay, 70).position;
    test_arcade_ticks(arcade, 1);
    CoreVec3 after = app_sight_camera(&arcade->gameplay, 70).position;
    assert_true(core_vec3_length(core_vec3_subtract(ahead, before)) > 2);
    assert_close(core_vec3_length(core_vec3_subtract(ahead, after)), 0, 1e-6);
}

static void assert_run_gives(const char *input, int64_t ticks, uint64_t hash) {
    char count[24], digits[24];
    (void)snprintf(count, sizeof count, "%" PRId64, ticks);
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    assert_outcome(test_voxkiln("run", TEST_GAME, "--input", input, "--ticks", count), 0, digits);
}

static void any_play_replays_to_the_same_hash(void **state) {
    static const SDL_Scancode keys[] = {KEY(W),     KEY(A),    KEY(S),  KEY(D),      KEY(F),
                                        KEY(SPACE), KEY(LEFT), KEY(UP), KEY(LSHIFT), KEY(E)};
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){.record = "played.txt"});
    TestRandom random = {4};
    AppSight sight = {0};
    for (int frame = 0; frame < 1500; frame++) {
        test_arcade_key(arcade, keys[test_random_int(&random, 0, CORE_COUNT(keys) - 1)],
                        test_random_int(&random, 0, 1));
        move_mouse(arcade, test_random_int(&random, -20, 20), test_random_int(&random, -9, 9));
        test_arcade_send(
            arcade,
            (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION,
                                  .axis = (Uint8)test_random_int(&random, 0, 5),
                                  .value = (Sint16)test_random_int(&random, -32768, 32767)}});
        if (frame == 700) test_type(arcade, KEY(ESCAPE), KEY(ESCAPE));
        if (frame == 1200) test_type(arcade, KEY(M));
        test_arcade_frame(arcade, test_random_real(&random, 0, 3 * GAME_TICK_SECONDS));
        CoreCamera camera = app_sight_camera(&arcade->gameplay, 70);
        app_sight_inspect(&sight, test_arcade_game(arcade), &camera, (EngineCrosshair){0},
                          &(UiBrush){0}, &(UiPanel){0});
    }
    assert_true(test_arcade_attribute(arcade, "Shots") > 50);
    assert_true(app_gameplay_finish(&arcade->gameplay, &(CoreError){0}));
    assert_run_gives("played.txt", ticks_of(arcade), test_arcade_hash(arcade));
}

static void every_tool_of_the_editor_is_recorded(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){.record = "played.txt"});
    CoreError error;
    AppStamps stamps = {0};
    AppPainter painter = {.scene = arcade->scene};
    test_write_text("s.gdl", "Landscape L = Box((0, 0, 0) (2, 0, 0) \"#123\" Box((0, 1, 1) (0, 1, "
                             "1) \"#456\" AirVoxel))");
    assert_outcome(test_voxkiln("export", "s.gdl", "--box", "0,0,0,2,1,1", "-o", "s.vox"), 0, "");
    assert_true(app_stamps_attach(&stamps, arcade->scene, &error));
    CoreMaterialId dust = engine_scene_voxel(arcade->scene, 1);
    CoreBox box = {core_cell(5, 0, 5), core_cell(10, 4, 9)};
    CoreCell east = core_cell(1, 0, 0);
    const AppChange changes[] = {
        {APP_CHANGE_ROOM, dust, .box = box},
        {APP_CHANGE_PUSH, .cell = core_cell(5, 2, 7), .direction = east, .amount = 2},
        {APP_CHANGE_SPHERE, CORE_AIR, .cell = core_cell(-9, -1, 0), .amount = 3},
        {APP_CHANGE_STAIRS, dust, core_box_cube(core_cell(20, 0, 0), 0), .direction = east,
         .amount = 4},
        {.kind = APP_CHANGE_UNDO},
        {.kind = APP_CHANGE_UNDO},
        {.kind = APP_CHANGE_REDO},
        {APP_CHANGE_REVERT, .box = {core_cell(5, 3, 5), core_cell(7, 4, 7)}},
        {APP_CHANGE_STAMP, .cell = core_cell(-3, 2, 8), .turns = 1},
    };
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        test_arcade_ticks(arcade, (int)i % 3);
        AppSite site = {engine_scene_edits(arcade->scene),
                        app_painter_terrain(&painter, 0, &error),
                        &stamps,
                        {app_gameplay_record_edit, &arcade->gameplay},
                        engine_scene_growable_palette(arcade->scene)};
        if (!app_change_apply(&changes[i], &site, &error)) fail_msg("%s", error.message);
        game_terrain_rest(site.terrain);
    }
    app_painter_free(&painter);
    app_stamps_free(&stamps);
    assert_true(app_gameplay_finish(&arcade->gameplay, &error));
    assert_run_gives("played.txt", ticks_of(arcade), test_arcade_hash(arcade));
}

static void a_reload_ends_the_recording(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){.record = "played.txt"});
    test_type(arcade, KEY(F));
    test_arcade_ticks(arcade, 4);
    test_arcade_reload(arcade, "");
    test_type(arcade, KEY(F));
    test_arcade_ticks(arcade, 4);
    test_arcade_close(arcade);
    CoreBytes file = test_read_file("played.txt");
    assert_string_equal((char *)file.bytes, "0 press Fire\n0 release Fire\n# 4 ticks\n");
    core_bytes_free(&file);
}

static int count_drawn(TestArcade *arcade, const CoreCamera *free_camera) {
    AppSight sight = {0};
    RenderOptions options = engine_scene_render_options(arcade->scene);
    assert_true(app_sight_show(&sight, &arcade->gameplay, free_camera, CORE_DEFAULT_FOV, &options,
                               &(CoreError){0}));
    app_sight_free(&sight);
    return options.scene.instance_count;
}

static void a_free_camera_sees_no_item_hang_in_the_air(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_ticks(arcade, 2);
    CoreCamera camera = app_sight_camera(&arcade->gameplay, CORE_DEFAULT_FOV);
    assert_int_equal(count_drawn(arcade, NULL), 2); // The post and the stick.
    assert_int_equal(count_drawn(arcade, &camera), 1);
    camera.position.z += 5;
    assert_int_equal(count_drawn(arcade, &camera), 1); // The player has no body to hold it.
}

static void a_short_message_starts_opaque(void **state) {
    test_write_arcade("Rule Say = For Player Sequence(Condition(Player.Input.Button(\"Fire\"))\n"
                      "  Action Player.Hud.Message(\"Hot\", 0.1))");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    GameHud hud;
    test_arcade_key(arcade, KEY(F), true);
    for (int tick = 0; tick < 9; tick++) {
        test_arcade_ticks(arcade, 1);
        game_hud(test_arcade_game(arcade), 0, &hud);
        assert_int_equal(hud.count, 2);
        assert_close(hud.items[1].fraction, 1, 0);
    }
    test_arcade_key(arcade, KEY(F), false);
    test_arcade_ticks(arcade, 3);
    game_hud(test_arcade_game(arcade), 0, &hud);
    assert_close(hud.items[1].fraction, 0.5, 1e-9);
    test_arcade_ticks(arcade, 3);
    game_hud(test_arcade_game(arcade), 0, &hud);
    assert_int_equal(hud.count, 1);
}

static void the_player_takes_over_when_a_replay_ends(void **state) {
    test_write_text("in.txt", "0 press Fire\n9 press Jump\n");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){.input = "in.txt"});
    test_type(arcade, KEY(L));
    move_mouse(arcade, 50, 0);
    test_arcade_ticks(arcade, 10);
    assert_true(arcade->news.has_ended_replay);
    assert_close(test_arcade_player(arcade).yaw, 0, 0);
    test_type(arcade, KEY(F));
    test_arcade_ticks(arcade, 10);
    assert_close(test_arcade_attribute(arcade, "Held"), 11, 0);
}

// The camera is 5 behind the player and 2 above, and looks at the player.
static void a_third_person_crosshair_is_on_what_the_player_aims_at(void **state) {
    test_write_text(
        TEST_GAME,
        "Landscape L = Box((-9, -9, -21) (9, 9, -21) \"#888\" AirVoxel)\n"
        "Level Sky = (Landscape = L PlayerSpawnPoint = (0, 0, 0) Attr = (\"Gravity\" = 0))\n"
        "Player = (Camera = (\"Facing\" = \"Player\"))\n"
        "NPC Post = (Appearance = (\"Fill\" = true))\n"
        "Rule Plant = For Player Sequence(Condition(Player.Input.ButtonDown(\"Fire\"))\n"
        "  Action Level.Spawn(\"Post\", (0, 0, -6.5)))\n");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    static const double distances[] = {20, 6};
    static const char *const titles[] = {"Aim at a creature", "Post#"};
    for (int i = 0; i < 2; i++) {
        test_arcade_ticks(arcade, 3);
        CoreCamera camera = app_sight_camera(&arcade->gameplay, 90);
        EngineCrosshair crosshair = app_sight_crosshair(&arcade->gameplay, &camera);
        assert_true(crosshair.is_shown);
        assert_close(crosshair.right, 0, 1e-9);
        assert_close(crosshair.up, tan(atan2(2, 5) - atan2(2, 5 + distances[i])) / 2, 1e-6);
        UiPanel panel = {0};
        app_sight_inspect(&(AppSight){0}, test_arcade_game(arcade), &camera, crosshair,
                          &(UiBrush){0}, &panel);
        assert_contains(panel.rows[0].text, titles[i]);
        test_type(arcade, KEY(F));
    }
}

static void the_inspector_keeps_the_last_creature_aimed_at(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_arcade_ticks(arcade, 30);
    AppSight sight = {0};
    static const char *const titles[] = {"Aim at a creature", "Post#", "Post#"};
    UiPanel panel;
    for (int i = 0; i < 3; i++) {
        CoreCamera camera = app_sight_camera(&arcade->gameplay, 70);
        if (i != 1) camera.forward = camera.right;
        panel = (UiPanel){0};
        app_sight_inspect(&sight, test_arcade_game(arcade), &camera, (EngineCrosshair){0},
                          &(UiBrush){0}, &panel);
        assert_contains(panel.rows[0].text, titles[i]);
    }
    assert_contains(panel.rows[1].text, "calm");
    assert_contains(panel.rows[panel.count - 1].text, "Wait: Running (game.gdl:9)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_arcade(there_are_sixty_ticks_a_second_at_any_frame_rate),
        test_in_arcade(frames_between_ticks_move_evenly),
        test_in_arcade(the_view_turns_before_the_tick_and_does_not_jump_at_it),
        test_in_arcade(no_tap_is_lost_and_the_keyboard_alone_is_enough),
        test_in_arcade(losing_focus_lets_go_and_the_click_that_returns_does_not_fire),
        test_in_arcade(a_flood_of_events_leaves_nothing_held),
        test_in_arcade(a_saved_game_goes_on_with_nothing_held),
        test_in_arcade(a_runaway_script_stops_the_game_until_it_is_mended),
        test_in_arcade(a_reload_can_bring_a_player_and_take_one_away),
        test_in_arcade(a_third_person_camera_orbits_ahead_of_the_tick),
        test_in_arcade(a_third_person_crosshair_is_on_what_the_player_aims_at),
        test_in_arcade(any_play_replays_to_the_same_hash),
        test_in_arcade(every_tool_of_the_editor_is_recorded),
        test_in_arcade(a_reload_ends_the_recording),
        test_in_arcade(a_free_camera_sees_no_item_hang_in_the_air),
        test_in_arcade(a_short_message_starts_opaque),
        test_in_arcade(the_player_takes_over_when_a_replay_ends),
        test_in_arcade(the_inspector_keeps_the_last_creature_aimed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
