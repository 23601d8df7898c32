// Smooth letters for what a game shows, from the system's DejaVu Sans Bold.
#ifndef APP_WINDOW_HUD_TYPEFACE_H
#define APP_WINDOW_HUD_TYPEFACE_H
#include <stdint.h>

typedef struct AppTypeface AppTypeface;

AppTypeface *app_typeface_open(void);           // NULL if the font is not installed.
void app_typeface_close(AppTypeface *typeface); // Accepts NULL.

// In pixels, from the pen, which is on the baseline.
typedef struct {
    const uint8_t *coverage; // Top row first. It lasts until the next call.
    int left, top, width, height;
} AppGlyph;

// `size` is the height of a capital.
AppGlyph app_typeface_glyph(AppTypeface *typeface, uint32_t character, int size);
double app_typeface_advance(const AppTypeface *typeface, uint32_t character, int size);
#endif
