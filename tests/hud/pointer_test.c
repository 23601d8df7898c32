// A game's pointer in the window: by mouse, keys and gamepad.
#include "tests/support/arcade.h"
#include "tests/support/playing.h"

#define POINTING                                                                                   \
    "Handler Begin = On(\"Entered\") With(\"Shots\") Sequence(Action Self.Pointer.Show()"          \
    " Action Self.Camera.Place((0, 20, 14)) Action Self.Camera.LookAt((0, 0, 0)))\n"               \
    "Rule Pick = For Player Let(cell, Self.Pointer.Cell()) Sequence(Link After(\"Fire\")"          \
    " Action Self.SetAttr(\"X\", cell.X()) Action Self.SetAttr(\"Z\", cell.Z()))\n"                \
    "Screen Shop = For Player Button(\"Buy\" \"Anchor\" = \"Right\" \"Height\" = 200)"             \
    " Action Self.AddAttr(\"Bought\", 1)\n"

static TestArcade *open_pointing(void **state, EngineGameOptions options) {
    test_write_arcade(POINTING);
    TestArcade *arcade = test_arcade_open(state, options);
    test_arcade_ticks(arcade, 2);
    return arcade;
}

// Draws a picture with that lens, and gives the pixel at which it has the point.
static UiArea show(TestArcade *arcade, int width, int height, double fov, CoreVec3 point) {
    const UiSurface surface = {.width = width, .height = height, .density = 1};
    const UiBrush *brush = &arcade->gameplay.brush;
    arcade->gameplay.brush = ui_brush(&surface, &arcade->typeface);
    const CoreCamera camera = app_sight_camera(&arcade->gameplay, fov);
    app_pointer_draw(&arcade->gameplay.pointer, brush, app_sight_hud(&arcade->gameplay, &camera),
                     true);
    const UiPoint at = engine_crosshair_place(brush, engine_crosshair_on(&camera, point));
    return (UiArea){at.x, at.y, 0, 0};
}

static void a_click_finds_its_cell_in_any_window_and_replays(void **state) {
    TestArcade *arcade = open_pointing(state, (EngineGameOptions){.record = "in.txt"});
    TestRandom random = {1};
    for (int round = 0; round < 20; round++) {
        const int x = test_random_int(&random, -5, 5), z = test_random_int(&random, 0, 5),
                  height = test_random_int(&random, 400, 2000);
        test_arcade_click(arcade,
                          show(arcade, height * test_random_int(&random, 12, 24) / 10, height,
                               test_random_real(&random, 50, 110), core_vec3(x + 0.5, 0, z + 0.5)));
        test_arcade_send(arcade,
                         (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 3, .y = 3, .xrel = 50}});
        test_arcade_ticks(arcade, 2);
        assert_close(test_arcade_attribute(arcade, "X"), x, 0);
        assert_close(test_arcade_attribute(arcade, "Z"), z, 0);
    }
    assert_close(test_arcade_player(arcade).yaw, 0, 0);
    const uint64_t hash = test_arcade_hash(arcade);
    char ticks[32];
    (void)snprintf(ticks, sizeof ticks, "%d", (int)engine_game_ticks(arcade->gameplay.session));
    test_arcade_close(arcade);
    assert_int_equal(
        test_printed_hash(test_voxkiln("run", TEST_GAME, "--input", "in.txt", "--ticks", ticks)),
        hash);
}

static void a_widget_takes_its_click_from_the_game(void **state) {
    TestArcade *arcade = open_pointing(state, (EngineGameOptions){0});
    test_arcade_click(arcade, test_form_area(&arcade->gameplay.screens.layouts, "Buy"));
    test_arcade_ticks(arcade, 2);
    assert_close(test_arcade_attribute(arcade, "Bought"), 1, 0);
    assert_close(test_arcade_attribute(arcade, "Shots"), 0, 0);
}

static void keys_and_a_stick_move_it_and_press_widgets(void **state) {
    TestArcade *arcade = open_pointing(state, (EngineGameOptions){0});
    test_arcade_key(arcade, SDL_SCANCODE_UP, true);
    test_arcade_ticks(arcade, 90);
    test_arcade_key(arcade, SDL_SCANCODE_UP, false);
    assert_close(game_pointer(test_arcade_game(arcade), 0).up, 1, 0);
    assert_close(test_arcade_player(arcade).pitch, 0, 0);
    test_type(arcade, SDL_SCANCODE_F);
    test_arcade_ticks(arcade, 2);
    assert_true(test_arcade_attribute(arcade, "Z") < -20);

    const UiArea button = test_form_area(&arcade->gameplay.screens.layouts, "Buy");
    test_arcade_click(arcade, (UiArea){button.left - 100, button.top, 0, button.height});
    test_arcade_send(arcade,
                     (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION,
                                           .axis = SDL_CONTROLLER_AXIS_RIGHTX, .value = 32767}});
    for (int i = 0; i < 100 && !ui_area_holds(button, arcade->gameplay.screens.layouts.pointer);
         i++)
        test_arcade_ticks(arcade, 1);
    for (Uint32 type = SDL_CONTROLLERBUTTONDOWN; type <= SDL_CONTROLLERBUTTONUP; type++)
        test_arcade_send(arcade,
                         (SDL_Event){.cbutton = {type, .button = SDL_CONTROLLER_BUTTON_A,
                                                 .state = type == SDL_CONTROLLERBUTTONDOWN}});
    test_arcade_ticks(arcade, 2);
    assert_close(test_arcade_attribute(arcade, "Bought"), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_arcade(a_click_finds_its_cell_in_any_window_and_replays),
        test_in_arcade(a_widget_takes_its_click_from_the_game),
        test_in_arcade(keys_and_a_stick_move_it_and_press_widgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
