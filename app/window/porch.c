#include "app/window/porch.h"

#include "app/window/game/gamepads.h"
#include "core/os/clock.h"

#define TOP_COLOR 0xff35507aU
#define BOTTOM_COLOR 0xff101726U

void app_porch_step(AppDoorway *doorway, const UiBrush *brush, const AppInput *input,
                    double seconds) {
    if (!app_doorway_step(doorway, brush, input, seconds)) return;
    char text[sizeof(AppTyped)];
    app_window_read_clipboard(text, sizeof text);
    app_doorway_paste(doorway, text);
}

static void draw(AppDoorway *doorway, const UiSurface *surface) {
    for (int y = 0; y < surface->height; y++) {
        const uint32_t color = ui_blend_pixels(TOP_COLOR, BOTTOM_COLOR,
                                               (uint32_t)(y * UI_FULL_OPACITY / surface->height));
        for (int x = 0; x < surface->width; x++)
            surface->pixels[(size_t)y * surface->stride + (size_t)x] = color;
    }
    ui_form_draw(&doorway->sheet.form, surface, (UiIcons){0});
}

static bool show_frame(AppDoorway *doorway, AppWindow *window, UiTypeface *typeface, double seconds,
                       CoreError *error) {
    const AppWindowEvents events = app_window_poll(window);
    UiSurface surface;
    if (!app_window_surface(window, &surface, error)) return false;
    const UiBrush brush = ui_brush(&surface, typeface);
    if (!doorway->is_open) app_doorway_open(doorway, &brush, false);
    app_porch_step(doorway, &brush, &events.input, seconds);
    if (events.input.values[APP_ACTION_QUIT] > 0) doorway->is_open = false;
    if (events.is_hidden || !(events.is_damaged || doorway->sheet.form.is_stale)) return true;
    draw(doorway, &surface);
    return app_window_present(window, 0, error);
}

bool app_porch_run(AppDoorway *doorway, AppWindow *window, bool asks_again, CoreError *error) {
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    AppGamepads gamepads = app_gamepads_start();
    app_window_set_mode(APP_MODE_MENU);
    app_window_bar_editing(window, true);
    app_window_take_text(window, true);
    doorway->is_open = false;
    bool is_shown;
    double previous = core_clock_seconds();
    do {
        const double now = core_clock_seconds();
        (void)app_gamepads_tend(&gamepads);
        is_shown = show_frame(doorway, window, &typeface, now - previous, error);
        doorway->is_open &= asks_again || doorway->guest;
        previous = now;
        core_clock_sleep(now + app_window_refresh_period(window) - core_clock_seconds());
    } while (is_shown && doorway->is_open && !app_doorway_has_arrived(doorway));
    app_gamepads_stop(&gamepads);
    app_sheet_free(&doorway->sheet);
    ui_typeface_free(&typeface);
    return is_shown;
}
