// The usual look of widgets. Lengths are in the units of a layout that was made for 1280x720.
#ifndef UI_WIDGETS_THEME_H
#define UI_WIDGETS_THEME_H
#include "ui/overlay.h"

enum {
    UI_ACCENT_COLOR = UI_LABEL_COLOR,
    UI_PANEL_TOP_COLOR = 0x232c3d,
    UI_PANEL_BOTTOM_COLOR = 0x171d2a,
    UI_BUTTON_TOP_COLOR = 0x3d4a63,
    UI_BUTTON_BOTTOM_COLOR = 0x323d53,
    UI_WELL_COLOR = 0x0d121b, // Of what is sunk into a panel: slots, tracks and entries.
    UI_INK_COLOR = 0xf1f3f7,
    UI_GOOD_COLOR = 0x7be382,
    UI_BAD_COLOR = 0xff6b5e,
};

enum {
    UI_TEXT_SIZE = 13,
    UI_TITLE_SIZE = 16,
    UI_TITLE_HEIGHT = 40,
    UI_PANEL_PADDING = 20,
    UI_PANEL_RADIUS = 14,
    UI_SHADOW_REACH = 22,
    UI_CONTROL_HEIGHT = 40,
    UI_CONTROL_PADDING = 14,
    UI_CONTROL_RADIUS = 8,
    UI_SLOT_SIZE = 52,
    UI_IMAGE_SIZE = 32,
    UI_SCROLL_BAR_ROOM = 14,
};
#define UI_LINE_PITCH 1.8 // In capitals.
#define UI_DISABLED_OPACITY 0.42
#endif
