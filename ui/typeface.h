// Smooth letters for what a game shows, from the system's DejaVu Sans Bold.
#ifndef UI_TYPEFACE_H
#define UI_TYPEFACE_H
#include <stdint.h>

typedef struct UiTypeface UiTypeface;

UiTypeface *ui_typeface_open(void);           // NULL if the font is not installed.
void ui_typeface_close(UiTypeface *typeface); // Accepts NULL.

// In pixels, from the pen, which is on the baseline.
typedef struct {
    const uint8_t *coverage; // Top row first. It lasts until the next call.
    int left, top, width, height;
} UiGlyph;

// `size` is the height of a capital.
UiGlyph ui_typeface_glyph(UiTypeface *typeface, uint32_t character, int size);
double ui_typeface_advance(const UiTypeface *typeface, uint32_t character, int size);
#endif
