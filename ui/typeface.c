#include "ui/typeface.h"

#include "core/base/embedded.h"
#include "core/math/maths.h"

#include <assert.h>

extern const CoreEmbeddedFile ui_font_files[];

void ui_typeface_init(UiTypeface *typeface) {
    *typeface = (UiTypeface){0};
    if (stbtt_InitFont(&typeface->font, ui_font_files[0].bytes, 0))
        stbtt_GetCodepointBox(&typeface->font, 'H', NULL, NULL, NULL, &typeface->capital_height);
    assert(typeface->capital_height > 0);
    for (size_t i = 0; i < CORE_COUNT(typeface->ascii_advances); i++)
        stbtt_GetCodepointHMetrics(&typeface->font, (int)i, &typeface->ascii_advances[i], NULL);
}

void ui_typeface_free(UiTypeface *typeface) {
    for (int i = 0; i < UI_CACHED_GLYPHS; i++)
        stbtt_FreeBitmap(typeface->cache[i].glyph.coverage, NULL);
}

double ui_typeface_advance(const UiTypeface *typeface, uint32_t character, int size) {
    int advance = 0;
    if (character < CORE_COUNT(typeface->ascii_advances))
        advance = typeface->ascii_advances[character];
    else
        stbtt_GetCodepointHMetrics(&typeface->font, (int)character, &advance, NULL);
    return (double)advance * size / typeface->capital_height;
}

UiGlyph ui_typeface_glyph(UiTypeface *typeface, uint32_t character, int size) {
    assert(size > 0); // An empty place in the cache has the size 0.
    uint64_t hash = core_mix64((uint64_t)size << 32 | character);
    UiCachedGlyph *cached = &typeface->cache[hash % UI_CACHED_GLYPHS];
    if (cached->character == character && cached->size == size) return cached->glyph;
    stbtt_FreeBitmap(cached->glyph.coverage, NULL);
    UiGlyph glyph = {0};
    float scale = (float)size / (float)typeface->capital_height;
    glyph.coverage = stbtt_GetCodepointBitmap(&typeface->font, scale, scale, (int)character,
                                              &glyph.width, &glyph.height, &glyph.left, &glyph.top);
    if (!glyph.coverage) glyph.width = glyph.height = 0;
    *cached = (UiCachedGlyph){character, size, glyph};
    return glyph;
}
