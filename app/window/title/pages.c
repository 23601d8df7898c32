#include "app/window/title/pages.h"

#include "app/window/game/cards.h"
#include "core/base/text.h"
#include "core/os/clock.h"

#include <inttypes.h>

enum { MARGIN = 72, MENU_WIDTH = 330, TEXT_WIDTH = 620, TITLE_SIZE = 48, ICON_SIZE = 92 };
enum { FORM_WIDTH = 520, LIST_WIDTH = 620, SLOT_HEIGHT = 60, SEED_CHARACTERS = 40 };

typedef struct {
    char text[ENGINE_SLOT_NAME_BYTES + 64];
} Words;

static Words name_of(const EngineSlot *slot) {
    Words name;
    (void)snprintf(name.text, sizeof name.text, "%s",
                   slot->save.slot[0] ? slot->save.slot : "Automatic save");
    core_make_printable(name.text);
    return name;
}

static Words describe(const EngineSlot *slot) {
    static const struct {
        const char *name;
        int seconds;
    } spans[] = {{"year", 365 * 86400},
                 {"month", 30 * 86400},
                 {"day", 86400},
                 {"hour", 3600},
                 {"minute", 60}};
    uint64_t now = core_clock_date();
    int64_t age = now > slot->played_at ? (int64_t)((now - slot->played_at) / 1000000000) : 0;
    char when[48] = "Played just now";
    for (size_t i = CORE_COUNT(spans); i-- > 0 && age >= spans[i].seconds;)
        (void)snprintf(when, sizeof when, "Played %" PRId64 " %s%s ago", age / spans[i].seconds,
                       spans[i].name, age / spans[i].seconds > 1 ? "s" : "");
    Words words;
    (void)snprintf(words.text, sizeof words.text, "%s  ·  seed %" PRIu64,
                   slot->save.is_readable ? when : "Cannot be read", slot->save.seed);
    return words;
}

static void add_heading(const EngineScene *backdrop, CoreWidgets *list) {
    const GdlFace *face = app_face_of(backdrop);
    int row = ui_begin(list, CORE_WIDGET_ROW);
    ui_last(list)->gap = 20;
    if (face && face->icon.string) {
        CoreWidget *icon = ui_add(list, CORE_WIDGET_IMAGE, NULL, NULL);
        icon->image = core_widgets_keep(list, face->icon.string);
        icon->width = ICON_SIZE;
    }
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->gap = 0;
    CoreWidget *text = ui_add_text(list, "%s", app_game_title(backdrop));
    text->text_size = strlen(app_game_title(backdrop)) > 12 ? TITLE_SIZE * 3 / 4 : TITLE_SIZE;
    text->width = TEXT_WIDTH;
    text->color = UI_OPAQUE(UI_TEXT_COLOR);
    if (face && face->subtitle.string) {
        text = ui_add_text(list, "%s", face->subtitle.string);
        text->text_size = 15;
        text->color = UI_OPAQUE(UI_ACCENT_COLOR);
    }
    core_widgets_end(list, column);
    core_widgets_end(list, row);
}

static void write_front(const AppTitle *title, const EngineScene *backdrop, CoreWidgets *list) {
    int page = ui_begin(list, CORE_WIDGET_COLUMN);
    CoreWidget *widget = ui_last(list);
    widget->anchor = CORE_ANCHOR_LEFT;
    widget->align = CORE_ALIGN_START;
    widget->x = MARGIN;
    widget->gap = 36;
    add_heading(backdrop, list);
    int menu = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->width = MENU_WIDTH;
    if (title->slots.count > 0) {
        char label[2 * sizeof(Words)];
        const char *name = title->slots.at[0].save.slot;
        (void)snprintf(label, sizeof label, APP_CONTINUE "%s%s", name[0] ? ": " : "", name);
        widget = app_card_button(list, APP_CONTINUE);
        widget->text = core_widgets_keep(list, label);
    }
    app_card_button(list, APP_NEW_WORLD);
    if (title->slots.count > 0) app_card_button(list, APP_WORLDS);
    int row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_HOST);
    app_card_share(list, APP_JOIN);
    core_widgets_end(list, row);
    row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_CONTROLS);
    app_card_share(list, APP_OPTIONS);
    core_widgets_end(list, row);
    app_card_button(list, APP_QUIT);
    app_card_complain(list, title->complaint.text);
    core_widgets_end(list, menu);
    core_widgets_end(list, page);
}

static CoreWidget *add_entry(CoreWidgets *list, const char *name, const char *text, int most) {
    CoreWidget *entry = ui_add(list, CORE_WIDGET_ENTRY, name, text);
    entry->count = most;
    entry->height = 44;
    entry->flags = CORE_WIDGET_GROWS;
    return entry;
}

static void add_seed(const AppTitle *title, CoreWidgets *list) {
    ui_add_note(list, "Seed: the same number or words give the same land");
    int row = ui_begin(list, CORE_WIDGET_ROW);
    CoreWidget *seed = add_entry(list, APP_SEED, title->seed.text, SEED_CHARACTERS);
    seed->hint = core_widgets_keep(list, "0");
    ui_add_button(list, APP_RANDOM, APP_RANDOM)->height = 44;
    core_widgets_end(list, row);
}

static void write_new_world(const AppTitle *title, CoreWidgets *list) {
    int card = app_card_begin(list, FORM_WIDTH, APP_NEW_WORLD, UI_TEXT_COLOR,
                              title->hosts ? "To host for your friends" : "");
    ui_add_note(list, APP_NAME);
    add_entry(list, APP_NAME, title->name.text, ENGINE_SLOT_NAME_CHARACTERS);
    if (title->offers_seed) add_seed(title, list);
    app_card_complain(list, title->complaint.text);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 8;
    int row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_CREATE)->flags |= CORE_WIDGET_FOCUSED;
    app_card_share(list, APP_BACK);
    core_widgets_end(list, row);
    app_card_end(list, card, app_card_hint(title->navigator.has_pad));
}

static void add_slot(CoreWidgets *list, const EngineSlot *slot, int index) {
    char name[32];
    int row = ui_begin(list, CORE_WIDGET_ROW);
    ui_last(list)->gap = 6;
    int button = ui_begin(list, CORE_WIDGET_BUTTON);
    (void)snprintf(name, sizeof name, APP_PLAY_SLOT "%d", index);
    ui_last(list)->name = core_widgets_keep(list, name);
    ui_last(list)->flags = CORE_WIDGET_GROWS;
    ui_last(list)->height = SLOT_HEIGHT;
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->gap = 0;
    ui_add_text(list, "%s", name_of(slot).text);
    ui_add_note(list, describe(slot).text);
    core_widgets_end(list, column);
    core_widgets_end(list, button);
    (void)snprintf(name, sizeof name, APP_DELETE_SLOT "%d", index);
    CoreWidget *bin = ui_add_button(list, name, APP_DELETE);
    bin->height = SLOT_HEIGHT;
    bin->text_size = UI_TEXT_SIZE - 2;
    bin->color = UI_OPAQUE(0xffa79e);
    bin->flags = slot->is_borrowed ? CORE_WIDGET_DISABLED : 0;
    if (slot->is_borrowed)
        bin->tooltip =
            core_widgets_keep(list, "It may be another game's, so it is played in a copy.");
    core_widgets_end(list, row);
}

static void write_worlds(const AppTitle *title, CoreWidgets *list) {
    int card = app_card_begin(list, LIST_WIDTH, title->hosts ? "Host which world?" : APP_WORLDS,
                              UI_TEXT_COLOR, title->slots.count ? "" : "There are none.");
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->flags = CORE_WIDGET_GROWS;
    ui_last(list)->gap = 6;
    for (int i = 0; i < title->slots.count; i++) add_slot(list, &title->slots.at[i], i);
    core_widgets_end(list, column);
    app_card_complain(list, title->complaint.text);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 4;
    int row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_NEW_WORLD);
    app_card_share(list, APP_BACK);
    core_widgets_end(list, row);
    app_card_end(list, card, app_card_hint(title->navigator.has_pad));
}

static void write_delete(const AppTitle *title, CoreWidgets *list) {
    const EngineSlot *slot = &title->slots.at[title->doomed];
    char text[PATH_MAX + 2 * sizeof(Words)];
    (void)snprintf(text, sizeof text, "%s\n%s", name_of(slot).text, describe(slot).text);
    int card = app_card_begin(list, FORM_WIDTH, "Delete this world?", UI_TEXT_COLOR, text);
    app_card_button(list, APP_KEEP);
    app_card_button(list, APP_DELETE)->color = UI_OPAQUE(0xffa79e);
    (void)snprintf(text, sizeof text, "Its file is moved to %s" ENGINE_DELETED_FOLDER,
                   title->slots.folder.path);
    app_card_end(list, card, text);
}

void app_title_write(const AppTitle *title, const EngineScene *backdrop, CoreWidgets *list) {
    if (!ui_start_list(list, (char[]){(char)('0' + title->page), '\0'})) return;
    if (title->page == APP_TITLE_FRONT) write_front(title, backdrop, list);
    if (title->page == APP_TITLE_NEW_WORLD) write_new_world(title, list);
    if (title->page == APP_TITLE_WORLDS) write_worlds(title, list);
    if (title->page == APP_TITLE_DELETE) write_delete(title, list);
}
