// A keyboard of buttons, for typing with a gamepad.
#ifndef UI_WIDGETS_KEYBOARD_H
#define UI_WIDGETS_KEYBOARD_H
#include "ui/widgets/field.h"

// Each key types its label, but for these.
#define UI_KEYBOARD_SHIFT "Shift"
#define UI_KEYBOARD_SPACE "Space"
#define UI_KEYBOARD_ERASE "Erase"
#define UI_KEYBOARD_DONE "Done"

// At the bottom of the window, under a copy of what has been typed.
void ui_keyboard_add(CoreWidgets *list, const UiField *field, bool has_capitals);
#endif
