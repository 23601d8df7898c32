#include "app/window/game/screens.h"

#include "engine/hud/screens.h"
#include "game/screens/screens.h"

void app_screens_follow(AppScreens *screens, Game *game, int player, const UiBrush *brush) {
    ui_form_show(&screens->layouts, brush, game_layouts(game, player));
    const CoreWidgets *screen = game_screen(game, player);
    if (screen && !screens->is_open) {
        app_navigator_begin(&screens->navigator, &screens->screen, screens->navigator.has_pad);
        ui_form_leave(&screens->layouts);
    }
    if (screen)
        ui_form_show(&screens->screen, brush, screen);
    else if (screens->is_open)
        ui_form_close(&screens->screen);
    screens->is_open = screen != NULL;
}

void app_screens_free(AppScreens *screens) {
    ui_form_free(&screens->screen);
    ui_form_free(&screens->layouts);
    *screens = (AppScreens){0};
}

UiForm *app_screens_front(AppScreens *screens) {
    return screens->is_open ? &screens->screen : &screens->layouts;
}

const char *app_screens_button(const AppScreens *screens) {
    return core_widgets_text(&screens->screen.list, screens->screen.list.button);
}

bool app_screens_send(AppScreens *screens, EngineGameSession *session, int player,
                      CoreError *error) {
    static const GameInputKind kinds[] = {
        [UI_EVENT_CLICK] = GAME_INPUT_CLICK, [UI_EVENT_SLIDE] = GAME_INPUT_SLIDE,
        [UI_EVENT_ENTER] = GAME_INPUT_ENTER, [UI_EVENT_DRAG] = GAME_INPUT_DRAG,
        [UI_EVENT_MOVE] = GAME_INPUT_MOVE,   [UI_EVENT_DROP] = GAME_INPUT_DROP,
        [UI_EVENT_BACK] = GAME_INPUT_CLOSE};
    UiForm *form = app_screens_front(screens);
    for (UiEvent done; ui_form_next_event(form, &done);) {
        if (done.kind == UI_EVENT_DISCARD) continue;
        GameInputEvent event = {.kind = kinds[done.kind],
                                .player = player,
                                .text = done.name,
                                .other = done.text,
                                .value = done.kind == UI_EVENT_ENTER ? 0 : done.value};
        if (!engine_game_send(session, &event, error)) return false;
        screens->has_sent = true;
        app_screens_follow(screens, engine_game(session), player, &form->brush);
    }
    return true;
}

int app_screens_footing(const AppScreens *screens) {
    const UiForm *form = &screens->layouts;
    double most = 0;
    for (int i = 0; i < form->list.count; i += form->list.at[i].size)
        if (form->list.at[i].anchor == CORE_ANCHOR_BOTTOM)
            most = fmax(most, form->brush.height - form->layout.at[i].area.top);
    return (int)fmin(most, form->brush.height / 3.0);
}

void app_screens_draw(AppScreens *screens, Game *game, const UiSurface *surface, int threads) {
    screens->layouts.threads = screens->screen.threads = threads;
    ui_form_draw(&screens->layouts, surface, engine_game_icons(game));
    ui_form_draw(&screens->screen, surface, engine_game_icons(game));
}
