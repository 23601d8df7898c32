#include "app/window/game/screens.h"

#include "core/base/widget_keys.h"
#include "engine/hud/screens.h"
#include "game/screens/screens.h"

typedef struct {
    const AppScreens *screens;
    AppTriggerName name;
} Naming;

// The first on the device that was last used on a screen, or else on any.
static const char *name_key(void *context, const char *label) {
    Naming *naming = context;
    const AppScreens *screens = naming->screens;
    for (int i = 0; screens->keymap && i < screens->keymap->count; i++) {
        const AppGameControl *control = &screens->keymap->controls[i];
        if (strcmp(control->label, label) != 0) continue;
        int trigger = control->triggers[0];
        for (int k = APP_MAX_TRIGGERS - 1; k >= 0; k--)
            if (control->triggers[k] && (app_trigger_device(control->triggers[k]) == APP_GAMEPAD) ==
                                            screens->navigator.has_pad)
                trigger = control->triggers[k];
        if (!trigger) return "(no key)";
        naming->name = app_trigger_name(trigger, screens->layout);
        return naming->name.text;
    }
    return NULL;
}

static void show(AppScreens *screens, UiForm *form, const UiBrush *brush, const CoreWidgets *list) {
    Naming naming = {.screens = screens};
    ui_form_show(
        form, brush,
        core_widgets_with_keys(list, (CoreKeyNamer){name_key, &naming}, &screens->with_keys));
}

void app_screens_follow(AppScreens *screens, Game *game, int player, const UiBrush *brush) {
    show(screens, &screens->layouts, brush, game_layouts(game, player));
    const CoreWidgets *screen = game_screen(game, player);
    if (screen && !screens->is_open) {
        app_navigator_begin(&screens->navigator, &screens->screen, screens->navigator.has_pad);
        ui_form_leave(&screens->layouts);
    }
    if (screen)
        show(screens, &screens->screen, brush, screen);
    else if (screens->is_open)
        ui_form_close(&screens->screen);
    screens->is_open = screen != NULL;
}

void app_screens_free(AppScreens *screens) {
    ui_form_free(&screens->screen);
    ui_form_free(&screens->layouts);
    core_widgets_free(&screens->with_keys);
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

UiCover app_screens_cover(const AppScreens *screens) {
    return (UiCover){screens->is_open ? &screens->screen.list : NULL, &screens->screen.layout};
}

void app_screens_draw(AppScreens *screens, Game *game, const UiSurface *surface, int threads) {
    screens->layouts.threads = screens->screen.threads = threads;
    ui_cover_displace(app_screens_cover(screens), &screens->layouts.list, &screens->layouts.layout);
    ui_form_draw(&screens->layouts, surface, engine_game_icons(game));
    ui_form_draw(&screens->screen, surface, engine_game_icons(game));
}
