#include "app/window/game/pointer.h"

#include "engine/hud/hud.h"

#define HALF_HEIGHTS_A_DEGREE 0.01
#define STEPS_IN_ONE 2000.0 // Finer than a pixel. Values are rounded, to keep recordings short.

static GamePointer inside(const UiBrush *brush, GamePointer place) {
    const double half_width = (double)brush->width / core_max(brush->height, 1);
    return (GamePointer){core_clamp_real(place.right, -half_width, half_width),
                         core_clamp_real(place.up, -1, 1)};
}

static UiPoint in_pixels(const UiBrush *brush, GamePointer place) {
    return engine_crosshair_place(brush, (EngineCrosshair){true, place.right / 2, place.up / 2});
}

static bool is_click(int trigger) {
    return trigger >= APP_BUTTON_LEFT && trigger <= APP_BUTTON_RIGHT;
}

void app_pointer_track(AppPointer *pointer, const UiBrush *brush, const AppSignal *signal) {
    if (signal->trigger == APP_LET_GO) pointer->pressing = pointer->firing = 0;
    if (signal->trigger != APP_POINTER && !is_click(signal->trigger)) return;
    const double density = brush->surface.density, half = core_max(brush->height, 1) / 2.0;
    pointer->place =
        inside(brush, (GamePointer){(signal->x * density + 0.5 - brush->width / 2.0) / half,
                                    1 - (signal->y * density + 0.5) / half});
    pointer->is_steered = false;
}

static bool chooses(const AppKeymap *keymap, int trigger) {
    return app_control_has(app_keymap_button(keymap, "Fire"), trigger) ||
           trigger == SDL_SCANCODE_RETURN || trigger == SDL_SCANCODE_KP_ENTER ||
           trigger == APP_PAD(A);
}

AppSignal app_pointer_translate(AppPointer *pointer, const AppKeymap *keymap,
                                const AppSignal *signal, bool is_pointing) {
    AppSignal translated = *signal;
    const int fire = app_keymap_button(keymap, "Fire")->triggers[0];
    if (is_pointing && signal->is_press && !signal->is_repeat && chooses(keymap, signal->trigger) &&
        !app_keymap_game_takes(keymap, signal->trigger))
        pointer->firing = signal->trigger;
    if (!fire || signal->trigger != pointer->firing) return translated;
    if (!signal->is_down) pointer->firing = 0;
    translated.trigger = fire;
    return translated;
}

static bool is_taken(AppPointer *pointer, AppScreens *screens, const AppKeymap *keymap,
                     const AppSignal *signal) {
    UiForm *layouts = &screens->layouts;
    const UiPoint at = in_pixels(&layouts->brush, pointer->place);
    if (signal->trigger == APP_POINTER) ui_form_point(layouts, at);
    if (app_trigger_device(signal->trigger) == APP_MOUSE)
        return app_navigator_feel(&screens->navigator, layouts, signal) && signal->is_down;
    if (signal->trigger == pointer->pressing) {
        if (signal->is_down) return true;
        pointer->pressing = 0;
        ui_form_release(layouts, at);
    }
    if (!signal->is_press || signal->is_repeat || !chooses(keymap, signal->trigger) ||
        !ui_form_press(layouts, at, UI_CHOOSE))
        return false;
    pointer->pressing = signal->trigger;
    return true;
}

bool app_pointer_feel(AppPointer *pointer, AppScreens *screens, const AppKeymap *keymap,
                      const AppSignal *signal) {
    if (is_taken(pointer, screens, keymap, signal)) return true;
    if (signal->is_press && is_click(signal->trigger) && !pointer->has_click) {
        pointer->click = pointer->place;
        pointer->has_click = true;
    }
    return false;
}

void app_pointer_steer(AppPointer *pointer, AppControls *controls, const AppKeymap *keymap,
                       UiForm *layouts) {
    const AppTurn turn = controls->turn;
    controls->turn = (AppTurn){0};
    if (controls->turned_for == 0) return; // What is left over from turning is no move.
    const double up = keymap->settings[APP_INVERT_LOOK] > 0 ? -turn.up : turn.up;
    pointer->place = inside(&layouts->brush,
                            (GamePointer){pointer->place.right + turn.right * HALF_HEIGHTS_A_DEGREE,
                                          pointer->place.up + up * HALF_HEIGHTS_A_DEGREE});
    pointer->is_steered = true;
    ui_form_point(layouts, in_pixels(&layouts->brush, pointer->place));
}

static bool send_axis(const AppPointer *pointer, EngineGameSession *session, const char *name,
                      double place, double *sent, CoreError *error) {
    const double scale = pointer->scale > 0 ? pointer->scale : 1;
    const GameInputEvent event = {.kind = GAME_INPUT_AXIS,
                                  .text = name,
                                  .value = round(place * scale * STEPS_IN_ONE) / STEPS_IN_ONE +
                                           0.0}; // Never -0.
    const bool is_news = !pointer->has_sent || event.value != *sent;
    *sent = event.value;
    return !is_news || engine_game_send(session, &event, error);
}

// A click counts where it was made, though the mouse has moved on before the tick.
bool app_pointer_send(AppPointer *pointer, EngineGameSession *session, CoreError *error) {
    const GamePointer place = pointer->has_click ? pointer->click : pointer->place;
    pointer->has_click = false;
    if (!game_shows_pointer(engine_game(session), 0)) return true;
    pointer->has_sent =
        send_axis(pointer, session, GAME_POINTER_X, place.right, &pointer->sent.right, error) &&
        send_axis(pointer, session, GAME_POINTER_Y, place.up, &pointer->sent.up, error);
    return pointer->has_sent;
}

void app_pointer_draw(AppPointer *pointer, const UiBrush *brush, EngineHudView view,
                      bool is_handled) {
    if (!game_shows_pointer(view.game, view.viewer)) return;
    pointer->scale = game_pointer_scale(view.game, view.viewer, &view.camera);
    view.hides_pointer = is_handled && !pointer->is_steered;
    engine_hud_draw_pointer(brush, &view);
}
