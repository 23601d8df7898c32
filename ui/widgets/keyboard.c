#include "ui/widgets/keyboard.h"

#include "core/math/maths.h"
#include "ui/widgets/build.h"

#include <stdio.h>

enum { COLUMNS = 10, KEY_WIDTH = 48 };

// Its name is by its place, so that the focus stays through a change of case.
static void add_key(CoreWidgets *list, const char *label, int place) {
    char name[24];
    (void)snprintf(name, sizeof name, "\tkey %d", place);
    CoreWidget *key = ui_add_button(list, name, label);
    if (label[1])
        key->flags = CORE_WIDGET_GROWS;
    else
        key->width = KEY_WIDTH;
}

void ui_keyboard_add(CoreWidgets *list, const UiField *field, bool has_capitals) {
    static const char *const cases[] = {"1234567890qwertyuiopasdfghjkl'zxcvbnm.:/",
                                        "!?#@%&*+()QWERTYUIOPASDFGHJKL_ZXCVBNM,-="};
    static const char *const commands[] = {UI_KEYBOARD_SHIFT, UI_KEYBOARD_SPACE, UI_KEYBOARD_ERASE,
                                           UI_KEYBOARD_DONE};
    int panel = ui_begin(list, CORE_WIDGET_PANEL), place = 0;
    ui_last(list)->anchor = CORE_ANCHOR_BOTTOM;
    ui_last(list)->y = -12;
    ui_add_text(list, "%s_", field->text)->align = CORE_ALIGN_CENTER;
    int grid = ui_begin(list, CORE_WIDGET_GRID);
    ui_last(list)->count = COLUMNS;
    for (const char *letter = cases[has_capitals]; *letter; letter++)
        add_key(list, (char[]){*letter, '\0'}, place++);
    core_widgets_end(list, grid);
    int row = ui_begin(list, CORE_WIDGET_ROW);
    for (size_t i = 0; i < CORE_COUNT(commands); i++) add_key(list, commands[i], place++);
    core_widgets_end(list, row);
    core_widgets_end(list, panel);
}
