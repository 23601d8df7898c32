#include "ui/typeface.h"

#include "core/math/maths.h"
#include "core/os/file.h"

#include <stb_truetype.h>
#include <stdlib.h>

enum { CACHED_GLYPHS = 1024, LARGEST_FONT = 1 << 24 };

typedef struct {
    uint32_t character;
    int size;
    uint8_t *coverage;
    UiGlyph glyph;
} CachedGlyph;

struct UiTypeface {
    CoreBytes file;
    stbtt_fontinfo font;
    int capital_height; // In the font's units.
    CachedGlyph cache[CACHED_GLYPHS];
};

static bool load(UiTypeface *typeface, const char *folder) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "/usr/share/fonts/%s/DejaVuSans-Bold.ttf", folder);
    core_bytes_free(&typeface->file);
    return core_file_read(path, LARGEST_FONT, &typeface->file, &(CoreError){0}) &&
           typeface->file.size > 0 && stbtt_InitFont(&typeface->font, typeface->file.bytes, 0) &&
           stbtt_GetCodepointBox(&typeface->font, 'H', NULL, NULL, NULL,
                                 &typeface->capital_height) &&
           typeface->capital_height > 0;
}

UiTypeface *ui_typeface_open(void) {
    // Where Debian, Fedora, Arch, Alpine and openSUSE keep it.
    static const char *const folders[] = {"truetype/dejavu", "dejavu-sans-fonts", "TTF", "dejavu",
                                          "truetype"};
    UiTypeface *typeface = calloc(1, sizeof *typeface);
    for (size_t i = 0; typeface && i < CORE_COUNT(folders); i++)
        if (load(typeface, folders[i])) return typeface;
    ui_typeface_close(typeface);
    return NULL;
}

void ui_typeface_close(UiTypeface *typeface) {
    if (!typeface) return;
    for (int i = 0; i < CACHED_GLYPHS; i++) stbtt_FreeBitmap(typeface->cache[i].coverage, NULL);
    core_bytes_free(&typeface->file);
    free(typeface);
}

double ui_typeface_advance(const UiTypeface *typeface, uint32_t character, int size) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&typeface->font, (int)character, &advance, NULL);
    return (double)advance * size / typeface->capital_height;
}

UiGlyph ui_typeface_glyph(UiTypeface *typeface, uint32_t character, int size) {
    uint64_t hash = core_mix64((uint64_t)size << 32 | character);
    CachedGlyph *cached = &typeface->cache[hash % CACHED_GLYPHS];
    if (cached->character == character && cached->size == size) return cached->glyph;
    stbtt_FreeBitmap(cached->coverage, NULL);
    UiGlyph glyph = {0};
    float scale = (float)size / (float)typeface->capital_height;
    uint8_t *coverage =
        stbtt_GetCodepointBitmap(&typeface->font, scale, scale, (int)character, &glyph.width,
                                 &glyph.height, &glyph.left, &glyph.top);
    glyph.coverage = coverage;
    if (!coverage) glyph.width = glyph.height = 0;
    *cached = (CachedGlyph){character, size, coverage, glyph};
    return glyph;
}
