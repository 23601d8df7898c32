#include "ui/text.h"

#include "core/base/text.h"
#include "core/math/maths.h"

#include <assert.h>

#define MOST_SHRINKING 0.65 // Of a text that does not fit.
#define SHADOW_OPACITY 0.6

// Capitals are 14 points high, or more where a large screen reports no density.
int ui_text_scale(const UiSurface *surface) {
    return core_max(ui_surface_pixels(surface, 2), surface->height / 480);
}

static int whole_size(double size) { return core_max((int)round(size), 1); }

static uint32_t next_character(const char **text) {
    uint32_t character = core_text_next(text);
    return core_text_is_control(character) ? ' ' : character;
}

double ui_text_width(const UiBrush *brush, double size, const char *text, size_t length) {
    assert(brush->typeface && strnlen(text, length) == length);
    double width = 0;
    for (const char *end = text + length; text < end;)
        width += ui_typeface_advance(brush->typeface, next_character(&text), whole_size(size));
    return width;
}

static UiLine break_at(const char *text, const char *end) {
    const char *next = end + strspn(end, " ");
    return (UiLine){text, (size_t)(end - text), next + (*next == '\n')};
}

UiLine ui_text_break(const UiBrush *brush, double size, double room, UiLongWords long_words,
                     const char *text) {
    const char *at = text, *word_end = NULL;
    double used = 0;
    for (const char *next = at; *at && *at != '\n'; at = next) {
        used += ui_typeface_advance(brush->typeface, next_character(&next), whole_size(size));
        if (at == text) continue;
        if (*at == ' ' && at[-1] != ' ') word_end = at;
        if (used <= room) continue;
        if (word_end) return break_at(text, word_end);
        if (long_words == UI_SPLIT_LONG_WORDS) break;
    }
    return break_at(text, at);
}

// The pen is on the baseline.
static void draw_run(const UiBrush *brush, UiPoint pen, double width, int size, UiInk ink,
                     const char *text, size_t length) {
    double right = pen.x + width;
    for (const char *end = text + length; text < end;) {
        uint32_t character = next_character(&text);
        double advance = ui_typeface_advance(brush->typeface, character, size);
        if (pen.x + advance > right + 1) return;
        ui_brush_glyph(brush, pen, ui_typeface_glyph(brush->typeface, character, size), ink);
        pen.x += advance;
    }
}

void ui_text_draw_part(const UiBrush *brush, UiPoint at, UiLettering style, const char *text,
                       size_t length) {
    int size = whole_size(style.size);
    double width = ui_text_width(brush, size, text, length);
    if (style.room > 0 && width > style.room) {
        size = whole_size(floor(size * fmax(style.room / width, MOST_SHRINKING)));
        width = fmin(ui_text_width(brush, size, text, length), style.room);
    }
    UiPoint pen = {at.x - style.anchor * width, at.y + size / 2.0};
    double drop = fmax(round(size / 12.0), 1);
    if (style.has_shadow)
        draw_run(brush, (UiPoint){pen.x + drop, pen.y + drop}, width, size,
                 (UiInk){0, style.ink.opacity * SHADOW_OPACITY}, text, length);
    draw_run(brush, pen, width, size, style.ink, text, length);
}

void ui_text_draw(const UiBrush *brush, UiPoint at, UiLettering style, const char *text) {
    ui_text_draw_part(brush, at, style, text, strlen(text));
}

UiParagraph ui_text_wrap(const UiBrush *brush, const char *text, UiLettering style) {
    UiParagraph paragraph = {.style = style};
    while (*text && paragraph.count < UI_PARAGRAPH_LINES) {
        UiLine line = ui_text_break(brush, style.size, style.room, UI_KEEP_LONG_WORDS, text);
        paragraph.lines[paragraph.count++] = line;
        paragraph.width =
            fmax(paragraph.width, ui_text_width(brush, style.size, text, line.length));
        text = line.next;
    }
    paragraph.width = fmin(paragraph.width, style.room);
    return paragraph;
}

void ui_text_draw_paragraph(const UiBrush *brush, UiPoint at, double pitch,
                            const UiParagraph *paragraph) {
    for (int i = 0; i < paragraph->count; i++)
        ui_text_draw_part(brush, (UiPoint){at.x, at.y + (i + 0.5) * pitch}, paragraph->style,
                          paragraph->lines[i].text, paragraph->lines[i].length);
}
