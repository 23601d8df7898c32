#include "app/window/game/menu_pages.h"

#include <inttypes.h>

enum { ROW_HEIGHT = 32, ROW_TEXT_SIZE = 12, LABEL_WIDTH = 200, KEYS_WIDTH = 250 };

static const AppMenuChoice choices[] = {
    {APP_PAGE_PAUSE, .label = "Resume"},
    {APP_PAGE_PAUSE, "Controls", .leads_to = APP_PAGE_CONTROLS},
    {APP_PAGE_PAUSE, "Options", .leads_to = APP_PAGE_OPTIONS},
    {APP_PAGE_PAUSE, "Restart", .leads_to = APP_PAGE_RESTART, .unless = APP_VISITING},
    {APP_PAGE_PAUSE, "Invite friends", .wish = APP_WISH_COMPANY, APP_HOSTING | APP_VISITING},
    {APP_PAGE_PAUSE, "Players", .wish = APP_WISH_COMPANY, APP_ALONE},
    {APP_PAGE_PAUSE, "Title screen", .wish = APP_WISH_TITLE},
    {APP_PAGE_PAUSE, "Quit", .wish = APP_WISH_QUIT},
    {APP_PAGE_OUTCOME, "Play again", .wish = APP_WISH_RESTART, APP_VISITING},
    {APP_PAGE_OUTCOME, "Players", .wish = APP_WISH_COMPANY, APP_ALONE},
    {APP_PAGE_OUTCOME, "Title screen", .wish = APP_WISH_TITLE},
    {APP_PAGE_OUTCOME, "Quit", .wish = APP_WISH_QUIT},
    {APP_PAGE_RESTART, .label = "Keep this game"},
    {APP_PAGE_RESTART, "Restart", .wish = APP_WISH_RESTART},
    {APP_PAGE_OPTIONS, "Render scale", .wish = APP_WISH_NEXT_SCALE},
    {APP_PAGE_OPTIONS, "Fullscreen", .wish = APP_WISH_FULLSCREEN},
    {APP_PAGE_OPTIONS, .label = APP_BACK},
    {APP_PAGE_CONTROLS, .label = APP_RESET_ALL},
    {APP_PAGE_CONTROLS, .label = APP_BACK},
};

const AppMenuChoice *app_menu_choice(AppPage page, const char *label) {
    for (size_t i = 0; i < CORE_COUNT(choices); i++)
        if (choices[i].on == page && strcmp(choices[i].label, label) == 0) return &choices[i];
    return NULL;
}

static AppRole role_of(const AppMenu *menu) { return menu->role ? menu->role : APP_ALONE; }

static void add_choices(const AppMenu *menu, CoreWidgets *list) {
    for (const AppMenuChoice *choice = choices; choice < choices + CORE_COUNT(choices); choice++) {
        if (choice->on != menu->page || (choice->wish == APP_WISH_TITLE && !menu->has_title) ||
            choice->unless & (int)role_of(menu))
            continue;
        CoreWidget *button = (menu->page == APP_PAGE_CONTROLS ? app_card_share : app_card_button)(
            list, choice->label);
        if (choice->wish != APP_WISH_NEXT_SCALE) continue;
        char label[64];
        (void)snprintf(label, sizeof label, "%s: %d%%", choice->label, menu->scale_percent);
        button->text = core_widgets_keep(list, label);
    }
}

static void add_cell(CoreWidgets *list, const char *text, float width, uint32_t color) {
    CoreWidget *cell = ui_add_text(list, "%s", text[0] ? text : "-");
    cell->width = width;
    cell->text_size = ROW_TEXT_SIZE;
    cell->color = UI_OPAQUE(color);
}

static int begin_row(CoreWidgets *list, const char *name, const char *label) {
    int row = ui_begin(list, CORE_WIDGET_BUTTON);
    ui_last(list)->name = core_widgets_keep(list, name);
    ui_last(list)->height = ROW_HEIGHT;
    ui_last(list)->background = UI_OPAQUE(0x283145);
    add_cell(list, label, LABEL_WIDTH, UI_INK_COLOR);
    return row;
}

static void add_control(const AppMenu *menu, CoreWidgets *list, const AppGameControl *control) {
    char text[UI_PANEL_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%c%s", APP_CONTROL_MARK, control->label);
    int row = begin_row(list, text, control->label);
    if (control == menu->captured) {
        add_cell(list, "Press a key or a button", 0, UI_ACCENT_COLOR);
    } else {
        app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE, menu->layout, text,
                                  sizeof text);
        add_cell(list, text, KEYS_WIDTH, UI_DIM_COLOR);
        app_control_name_triggers(control, APP_GAMEPAD, menu->layout, text, sizeof text);
        add_cell(list, text, 0, UI_DIM_COLOR);
    }
    core_widgets_end(list, row);
}

static void add_setting(const AppMenu *menu, CoreWidgets *list, AppSetting setting) {
    const AppSettingInfo *info = app_setting_info(setting);
    char value[32];
    app_keymap_name_setting(menu->keymap, setting, value, sizeof value);
    if (info->step == 1) {
        int row = begin_row(list, info->label, info->label);
        add_cell(list, value, 0, UI_DIM_COLOR);
        core_widgets_end(list, row);
        return;
    }
    CoreWidget *slider = ui_add(list, CORE_WIDGET_SLIDER, info->label, info->label);
    slider->value = menu->keymap->settings[setting];
    slider->least = info->low;
    slider->most = info->high;
    slider->step = info->step;
    if (setting >= APP_FIRST_VOLUME) {
        (void)snprintf(value, sizeof value, "%.0f%%", 100 * slider->value);
        slider->height = APP_CARD_ROW;
        slider->hint = core_widgets_keep(list, value);
    } else {
        slider->height = ROW_HEIGHT;
        slider->text_size = ROW_TEXT_SIZE;
    }
}

static void add_controls(const AppMenu *menu, CoreWidgets *list) {
    const AppKeymap *keymap = menu->keymap;
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->flags = CORE_WIDGET_GROWS;
    ui_last(list)->gap = 4;
    for (int i = 0; i < keymap->count; i++)
        if (keymap->controls[i].is_read || &keymap->controls[i] == app_keymap_tracing(keymap))
            add_control(menu, list, &keymap->controls[i]);
    for (AppSetting setting = 0; setting < APP_FIRST_VOLUME; setting++)
        add_setting(menu, list, setting);
    core_widgets_end(list, column);
    int row = ui_begin(list, CORE_WIDGET_ROW);
    add_choices(menu, list);
    core_widgets_end(list, row);
}

static const char *hint_for(const AppMenu *menu) {
    bool has_pad = menu->navigator.has_pad;
    const char *focus = ui_form_focus(&menu->form);
    if (menu->captured) return has_pad ? "Start cancels" : "Esc cancels";
    if (focus[0] == APP_CONTROL_MARK)
        return has_pad ? "A changes      X clears      B goes back"
                       : "Enter changes      Delete clears      Esc goes back";
    AppSetting setting = app_setting_find(focus);
    if (setting < APP_SETTING_COUNT && app_setting_info(setting)->step != 1)
        return "Left lowers      Right raises";
    if (menu->page == APP_PAGE_OUTCOME && menu->role == APP_VISITING)
        return "Stay, and the host may start again.";
    if (menu->page == APP_PAGE_PAUSE && menu->role == APP_HOSTING &&
        (!strcmp(focus, "Quit") || !strcmp(focus, "Title screen")))
        return "That ends the game for your guests too.";
    if (menu->page == APP_PAGE_OUTCOME || menu->page == APP_PAGE_RESTART)
        return menu->is_recording ? "The recording ends. What was built and dug stays."
                                  : "What was built and dug stays.";
    return app_card_hint(has_pad);
}

static int begin_page(const AppMenu *menu, CoreWidgets *list) {
    static const struct {
        const char *heading;
        uint32_t color;
    } heads[] = {[GAME_UNDECIDED] = {"Paused", UI_TEXT_COLOR},
                 [GAME_WON] = {"You won", UI_GOOD_COLOR},
                 [GAME_LOST] = {"You lost", UI_BAD_COLOR},
                 [GAME_TIE] = {"A tie", UI_ACCENT_COLOR}};
    if (menu->page == APP_PAGE_RESTART)
        return app_card_begin(list, APP_NARROW_CARD, "Restart?", UI_TEXT_COLOR,
                              menu->role == APP_HOSTING
                                  ? "Every player and all the creatures start afresh."
                                  : "Your progress and all the creatures start afresh.");
    if (menu->page == APP_PAGE_CONTROLS)
        return app_card_begin(list, APP_WIDE_CARD, "Controls", UI_TEXT_COLOR,
                              menu->note[0] ? menu->note : "The mouse always looks around.");
    if (menu->page == APP_PAGE_OPTIONS)
        return app_card_begin(list, APP_NARROW_CARD + 60, "Options", UI_TEXT_COLOR, menu->note);
    char line[128];
    int64_t seconds = menu->ticks / GAME_TICKS_PER_SECOND;
    (void)snprintf(line, sizeof line, "%.80s      %" PRId64 ":%02d", menu->level, seconds / 60,
                   (int)(seconds % 60));
    if (menu->outcome == GAME_UNDECIDED && role_of(menu) != APP_ALONE)
        return app_card_begin(list, APP_NARROW_CARD, "The game goes on", UI_TEXT_COLOR, line);
    return app_card_begin(list, APP_NARROW_CARD, heads[menu->outcome].heading,
                          heads[menu->outcome].color, line);
}

void app_menu_write(const AppMenu *menu, CoreWidgets *list) {
    if (!ui_start_list(list, (char[]){(char)('0' + menu->page), '\0'})) return;
    int card = begin_page(menu, list);
    for (AppSetting setting = APP_FIRST_VOLUME;
         menu->page == APP_PAGE_OPTIONS && setting < APP_SETTING_COUNT; setting++)
        add_setting(menu, list, setting);
    if (menu->page == APP_PAGE_CONTROLS)
        add_controls(menu, list);
    else
        add_choices(menu, list);
    app_card_end(list, card, hint_for(menu));
}
