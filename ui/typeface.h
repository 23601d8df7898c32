// The letters of DejaVu Sans Bold, which is built in: see ui/font.cmake.
#ifndef UI_TYPEFACE_H
#define UI_TYPEFACE_H
#include <stb_truetype.h>
#include <stdint.h>

// In pixels, from the pen, which is on the baseline.
typedef struct {
    uint8_t *coverage; // Top row first. It lasts until the next call.
    int left, top, width, height;
} UiGlyph;

enum { UI_CACHED_GLYPHS = 1024 };

typedef struct {
    uint32_t character;
    int size;
    UiGlyph glyph;
} UiCachedGlyph;

// For one thread at a time.
typedef struct {
    stbtt_fontinfo font;
    int capital_height;      // In the font's units.
    int ascii_advances[128]; // Likewise. The font's own tables are slow to search.
    UiCachedGlyph cache[UI_CACHED_GLYPHS];
} UiTypeface;

void ui_typeface_init(UiTypeface *typeface);
void ui_typeface_free(UiTypeface *typeface);

// `size` is the height of a capital. When out of memory, the glyph is blank.
UiGlyph ui_typeface_glyph(UiTypeface *typeface, uint32_t character, int size);
double ui_typeface_advance(const UiTypeface *typeface, uint32_t character, int size);
#endif
