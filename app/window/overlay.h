// Panels of light text on a dark ground, sized to the surface.
#ifndef APP_WINDOW_OVERLAY_H
#define APP_WINDOW_OVERLAY_H
#include "app/window/surface.h"

// More text than this would not fit a screen. What is over is left out.
enum { APP_PANEL_MAX_ROWS = 40, APP_PANEL_TEXT_BYTES = 256 };

// Starts as {0}.
typedef struct {
    struct {
        char label[APP_PANEL_TEXT_BYTES], text[APP_PANEL_TEXT_BYTES];
    } rows[APP_PANEL_MAX_ROWS];
    int count;
} AppPanel;

typedef enum { APP_PANEL_TOP_LEFT, APP_PANEL_CENTRE, APP_PANEL_BOTTOM } AppPanelPlace;

// The label may be empty.
void app_panel_add(AppPanel *panel, const char *label, const char *format, ...) CORE_PRINTF(3, 4);

// To fit a small surface, the text shrinks, and then wraps. Gives the area that it covers.
AppRectangle app_panel_draw(const AppPanel *panel, AppPanelPlace place, const AppSurface *surface);
#endif
