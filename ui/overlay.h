// Panels of light text on a dark ground, sized to the surface.
#ifndef UI_OVERLAY_H
#define UI_OVERLAY_H
#include "ui/text.h"

// More text than this would not fit a screen. What is over is left out.
enum { UI_PANEL_MAX_ROWS = 40, UI_PANEL_TEXT_BYTES = 256 };

enum {
    UI_GROUND_COLOR = 0x0c1018,
    UI_GROUND_OPACITY = 208,
    UI_LABEL_COLOR = 0xffd479,
    UI_TEXT_COLOR = 0xffffff,
    UI_DIM_COLOR = 0xb4bcc8,
};

// Starts as {0}.
typedef struct {
    struct {
        char label[UI_PANEL_TEXT_BYTES], text[UI_PANEL_TEXT_BYTES];
        size_t caret; // One more than the offset of the byte that has a caret under it, or 0.
    } rows[UI_PANEL_MAX_ROWS];
    int count;
    bool is_alert; // Its ground is red.
} UiPanel;

typedef enum { UI_PANEL_TOP_LEFT, UI_PANEL_CENTRE, UI_PANEL_BOTTOM } UiPanelPlace;

// The label may be empty.
void ui_panel_add(UiPanel *panel, const char *label, const char *format, ...) CORE_PRINTF(3, 4);
// Adds each line of a message. A last line that only holds a caret marks the line before it.
void ui_panel_add_lines(UiPanel *panel, const char *message);

// A message made fit to stand alone on the screen: it starts with a capital.
typedef struct {
    char text[UI_PANEL_TEXT_BYTES];
} UiSentence;
UiSentence ui_sentence(const char *message);

// To fit a small surface, the text shrinks, and then wraps. Gives the area that it covers.
UiRectangle ui_panel_draw(const UiPanel *panel, UiPanelPlace place, const UiSurface *surface,
                          UiTypeface *typeface);
#endif
