// One line of coloured words on a dark ground.
#ifndef UI_STRIP_H
#define UI_STRIP_H
#include "ui/overlay.h"

enum { UI_STRIP_PADDING = 4, UI_STRIP_HEIGHT = UI_CAPITAL_DOTS + 2 * UI_STRIP_PADDING }; // Dots.
enum { UI_STRIP_MAX_WORDS = 24 }; // More would not fit a screen, and are left out.

// Starts as {0}.
typedef struct {
    struct {
        char text[UI_PANEL_TEXT_BYTES];
        uint32_t color;
        int gap; // In dots, before it.
        bool is_lit;
    } words[UI_STRIP_MAX_WORDS];
    int count;
} UiStrip;

void ui_strip_add(UiStrip *strip, const char *text, uint32_t color, int gap); // Unless it is empty.
// Centred, with `scale` pixels to a dot, or smaller if it would not fit. `top` is in pixels.
void ui_strip_draw(const UiBrush *brush, const UiStrip *strip, int scale, int top);
#endif
