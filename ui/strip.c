#include "ui/strip.h"

#include "core/math/maths.h"

#include <stdio.h>

void ui_strip_add(UiStrip *strip, const char *text, uint32_t color, int gap) {
    if (strip->count == UI_STRIP_MAX_WORDS || !text[0]) return;
    (void)snprintf(strip->words[strip->count].text, UI_PANEL_TEXT_BYTES, "%s", text);
    strip->words[strip->count].color = color;
    strip->words[strip->count].gap = strip->count > 0 ? gap : 0;
    strip->count++;
}

static int word_width(const UiBrush *brush, int size, const char *text) {
    return (int)ceil(ui_text_width(brush, size, text, strlen(text)));
}

static int strip_width(const UiBrush *brush, const UiStrip *strip, int size) {
    int width = 2 * ui_text_pixels(size, UI_STRIP_PADDING);
    for (int i = 0; i < strip->count; i++)
        width += ui_text_pixels(size, strip->words[i].gap) +
                 word_width(brush, size, strip->words[i].text);
    return width;
}

void ui_strip_draw(const UiBrush *brush, const UiStrip *strip, int scale, int top) {
    if (strip->count == 0) return;
    const UiSurface *surface = &brush->surface;
    int size = UI_CAPITAL_DOTS * scale;
    while (size > UI_CAPITAL_DOTS && strip_width(brush, strip, size) > surface->width) size--;
    int width = strip_width(brush, strip, size), padding = ui_text_pixels(size, UI_STRIP_PADDING);
    int left = core_max((surface->width - width) / 2, 0), height = size + 2 * padding;
    ui_surface_tint(surface, (UiRectangle){left, top, width, height}, UI_GROUND_COLOR,
                    UI_GROUND_OPACITY);
    left += padding;
    for (int i = 0; i < strip->count; i++) {
        const char *text = strip->words[i].text;
        bool is_lit = strip->words[i].is_lit;
        left += ui_text_pixels(size, strip->words[i].gap);
        UiRectangle tab = {left - padding, top, word_width(brush, size, text) + 2 * padding,
                           height};
        if (is_lit) ui_surface_tint(surface, tab, UI_LABEL_COLOR, UI_FULL_OPACITY);
        UiInk ink = {is_lit ? UI_GROUND_COLOR : strip->words[i].color, 1};
        ui_text_draw(brush, (UiPoint){left, top + height / 2.0},
                     (UiLettering){.size = size, .ink = ink}, text);
        left += tab.width - 2 * padding;
    }
}
