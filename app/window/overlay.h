// Panels of light text on a dark ground, sized to the surface.
#ifndef APP_WINDOW_OVERLAY_H
#define APP_WINDOW_OVERLAY_H
#include "app/window/hud/brush.h"

// More text than this would not fit a screen. What is over is left out.
enum { APP_PANEL_MAX_ROWS = 40, APP_PANEL_TEXT_BYTES = 256 };

enum {
    APP_GROUND_COLOR = 0x0c1018,
    APP_GROUND_OPACITY = 208,
    APP_LABEL_COLOR = 0xffd479,
    APP_TEXT_COLOR = 0xffffff,
    APP_DIM_COLOR = 0xb4bcc8,
};

// Starts as {0}.
typedef struct {
    struct {
        char label[APP_PANEL_TEXT_BYTES], text[APP_PANEL_TEXT_BYTES];
        size_t caret; // One more than the offset of the byte that has a caret under it, or 0.
    } rows[APP_PANEL_MAX_ROWS];
    int count;
    bool is_alert; // Its ground is red.
} AppPanel;

typedef enum { APP_PANEL_TOP_LEFT, APP_PANEL_CENTRE, APP_PANEL_BOTTOM } AppPanelPlace;

// The label may be empty.
void app_panel_add(AppPanel *panel, const char *label, const char *format, ...) CORE_PRINTF(3, 4);
// Adds each line of a message. A last line that only holds a caret marks the line before it.
void app_panel_add_lines(AppPanel *panel, const char *message);

// A message made fit to stand alone on the screen: it starts with a capital.
typedef struct {
    char text[APP_PANEL_TEXT_BYTES];
} AppSentence;
AppSentence app_sentence(const char *message);

int app_text_scale(const AppSurface *surface); // Pixels to a dot of the font, given room.

// To fit a small surface, the text shrinks, and then wraps. Gives the area that it covers. The
// typeface may be NULL, as a brush's may.
AppRectangle app_panel_draw(const AppPanel *panel, AppPanelPlace place, const AppSurface *surface,
                            AppTypeface *typeface);
#endif
