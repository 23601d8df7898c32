// What the player does in the menu.
#include "app/window/game/menu.h"

#include "app/window/game/menu_pages.h"

static void refresh(AppMenu *menu) {
    if (menu->page == APP_PAGE_NONE) return;
    menu->form.keeps_focus = true;
    app_menu_write(menu, &menu->list);
    ui_form_show(&menu->form, &menu->brush, &menu->list);
}

static void turn_to(AppMenu *menu, AppPage page) {
    menu->page = page;
    menu->captured = NULL;
    menu->note[0] = '\0';
    ui_form_close(&menu->form);
    refresh(menu);
}

void app_menu_open(AppMenu *menu, AppPage page, bool has_pad) {
    app_navigator_begin(&menu->navigator, &menu->form, has_pad);
    bool has_ended = page == APP_PAGE_PAUSE && menu->outcome != GAME_UNDECIDED;
    turn_to(menu, menu->first_page = has_ended ? APP_PAGE_OUTCOME : page);
}

void app_menu_close(AppMenu *menu) { turn_to(menu, APP_PAGE_NONE); }

void app_menu_free(AppMenu *menu) {
    app_menu_close(menu);
    core_widgets_free(&menu->list);
    ui_form_free(&menu->form);
}

static void go_back(AppMenu *menu) {
    if (menu->page != APP_PAGE_OUTCOME)
        turn_to(menu, menu->page == menu->first_page ? APP_PAGE_NONE : menu->first_page);
}

static void capture(AppMenu *menu, int trigger) {
    AppTriggerName name = app_trigger_name(trigger, menu->layout);
    AppGameControl *control = menu->captured;
    menu->captured = NULL;
    if (trigger == SDL_SCANCODE_ESCAPE || trigger == APP_PAD(START)) return;
    if (!app_trigger_is_free(trigger)) {
        (void)snprintf(menu->note, sizeof menu->note, "%s is not free for games.", name.text);
        return;
    }
    const AppGameControl *loser = app_keymap_bind(menu->keymap, control, trigger);
    if (loser)
        (void)snprintf(menu->note, sizeof menu->note, "%.40s was taken from %s.", name.text,
                       loser->label);
    menu->has_changed_keymap = true;
}

static void adjust(AppMenu *menu, AppSetting setting, const UiEvent *event) {
    double *value = &menu->keymap->settings[setting];
    *value = event->kind == UI_EVENT_SLIDE ? round(event->value * 100) / 100 : 1 - *value;
    menu->has_changed_keymap = menu->keymap->is_setting_changed[setting] = true;
}

static void clear(AppMenu *menu, AppGameControl *control) {
    memset(control->triggers, 0, sizeof control->triggers);
    menu->has_changed_keymap = control->is_chosen = control->is_changed = true;
}

static AppWish choose(AppMenu *menu, const AppMenuChoice *choice) {
    if (strcmp(choice->label, APP_RESET_ALL) == 0) {
        app_keymap_reset(menu->keymap);
        menu->has_changed_keymap = true;
    } else if (choice->leads_to) {
        turn_to(menu, choice->leads_to);
    } else if (!choice->wish) {
        go_back(menu);
    }
    return choice->wish;
}

static AppWish act(AppMenu *menu) {
    AppWish wish = APP_WISH_NOTHING;
    for (UiEvent event; ui_form_next_event(&menu->form, &event);) {
        bool discards = event.kind == UI_EVENT_DISCARD;
        const AppMenuChoice *choice = app_menu_choice(menu->page, event.name);
        AppSetting setting = app_setting_find(event.name);
        AppGameControl *control = event.name[0] == APP_CONTROL_MARK
                                      ? app_keymap_control(menu->keymap, event.name + 1)
                                      : NULL;
        if (event.kind == UI_EVENT_BACK)
            go_back(menu);
        else if (control && discards)
            clear(menu, control);
        else if (control)
            menu->captured = control;
        else if (setting < APP_SETTING_COUNT && !discards)
            adjust(menu, setting, &event);
        else if (choice && !discards)
            wish = choose(menu, choice);
    }
    refresh(menu);
    return wish;
}

AppWish app_menu_handle(AppMenu *menu, const AppSignal *signal) {
    bool is_fresh = signal->is_press && !signal->is_repeat;
    if (is_fresh) menu->note[0] = '\0';
    AppSignal own = *signal;
    if (own.trigger == APP_PAD(START)) own.trigger = APP_PAD(B);
    if (own.trigger == APP_PAD(X)) own.trigger = APP_PAD_PLUS(TRIGGERLEFT);
    if (!menu->captured)
        (void)app_navigator_feel(&menu->navigator, &menu->form, &own);
    else if (is_fresh)
        capture(menu, signal->trigger);
    if (menu->captured) menu->navigator.held = 0;
    return act(menu);
}

void app_menu_wait(AppMenu *menu, double seconds) {
    if (menu->page == APP_PAGE_NONE) return;
    app_navigator_wait(&menu->navigator, &menu->form, seconds);
    (void)act(menu); // Only moves repeat.
}
