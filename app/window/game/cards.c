#include "app/window/game/cards.h"

enum { HEADING_SIZE = 26, PADDING = 26, BUTTON_TEXT_SIZE = 14 };

int app_card_begin(CoreWidgets *list, float width, const char *heading, uint32_t color,
                   const char *line) {
    list->pauses = true;
    int card = ui_begin(list, CORE_WIDGET_PANEL);
    CoreWidget *widget = ui_last(list);
    widget->width = width;
    widget->padding = PADDING;
    widget->gap = 8;
    widget = ui_add_text(list, "%s", heading);
    widget->text_size = HEADING_SIZE;
    widget->color = UI_OPAQUE(color);
    widget->align = CORE_ALIGN_CENTER;
    if (line[0]) ui_add_note(list, line)->align = CORE_ALIGN_CENTER;
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 4;
    return card;
}

void app_card_end(CoreWidgets *list, int card, const char *hint) {
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 1;
    ui_add_note(list, hint)->align = CORE_ALIGN_CENTER;
    core_widgets_end(list, card);
}

void app_card_complain(CoreWidgets *list, const char *complaint) {
    if (!complaint[0]) return;
    CoreWidget *text = ui_add_note(list, complaint);
    text->color = UI_OPAQUE(UI_TEXT_COLOR);
    text->background = 0xe05c1016;
}

CoreWidget *app_card_button(CoreWidgets *list, const char *label) {
    CoreWidget *button = ui_add_button(list, label, label);
    button->height = APP_CARD_ROW;
    button->text_size = BUTTON_TEXT_SIZE;
    return button;
}

CoreWidget *app_card_share(CoreWidgets *list, const char *label) {
    CoreWidget *button = app_card_button(list, label);
    button->width = 1;
    button->flags = CORE_WIDGET_GROWS;
    return button;
}

const char *app_card_hint(bool has_pad) {
    return has_pad ? "A chooses      B goes back" : "Enter chooses      Esc goes back";
}
