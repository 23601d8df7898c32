#include "ui/overlay.h"

#include "core/base/text.h"
#include "core/math/maths.h"

#include <stdarg.h>
#include <stdio.h>

enum { MARGIN = 4, PADDING = 4, GUTTER = 10 }; // In dots.
enum { ALERT_COLOR = 0x5c1016, CARET_COLOR = 0xe5322d };

// In pixels.
typedef struct {
    const UiBrush *brush;
    int size; // The height of a capital.
    int label_width, text_width;
    int width, height; // Of the whole panel.
    bool is_wrapped;
} Layout;

void ui_panel_add(UiPanel *panel, const char *label, const char *format, ...) {
    if (panel->count == UI_PANEL_MAX_ROWS) return;
    (void)snprintf(panel->rows[panel->count].label, UI_PANEL_TEXT_BYTES, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(panel->rows[panel->count].text, UI_PANEL_TEXT_BYTES, format, arguments);
    va_end(arguments);
    panel->rows[panel->count++].caret = 0;
}

// The font is proportional, so a caret cannot be lined up with spaces as in a terminal.
static void place_caret(UiPanel *panel, size_t column) {
    char *line = panel->rows[panel->count - 1].text;
    const char *at = line;
    for (size_t passed = 0; passed < column && *at;) {
        uint32_t character = core_text_next(&at);
        passed += character == '\t' ? 1 : (size_t)core_text_width(character);
    }
    panel->rows[panel->count - 1].caret = (size_t)(at - line) + 1;
    ui_panel_add(panel, "", " ");
}

void ui_panel_add_lines(UiPanel *panel, const char *message) {
    for (const char *line = message; *line;) {
        size_t length = strcspn(line, "\n"), indent = strspn(line, " \t");
        if (line != message && line[indent] == '^' && length == indent + 1)
            place_caret(panel, indent);
        else
            ui_panel_add(panel, "", "%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

UiSentence ui_sentence(const char *message) {
    UiSentence sentence;
    (void)snprintf(sentence.text, sizeof sentence.text, "%s", message);
    size_t word = strspn(message, "abcdefghijklmnopqrstuvwxyz");
    if (word > 0 && message[word] == ' ') sentence.text[0] += 'A' - 'a'; // Never a file's name.
    return sentence;
}

static int pixels(const Layout *layout, int dots) { return ui_text_pixels(layout->size, dots); }

static int width_of(const Layout *layout, const char *text, size_t length) {
    return (int)ceil(ui_text_width(layout->brush, layout->size, text, length));
}

static UiLine first_line(const Layout *layout, const char *text) {
    return ui_text_break(layout->brush, layout->size, layout->text_width, UI_SPLIT_LONG_WORDS,
                         text);
}

static int count_lines(const Layout *layout, const char *text) {
    int lines = 1;
    while (*(text = first_line(layout, text).next)) lines++;
    return lines;
}

static Layout lay_out(const UiPanel *panel, const UiBrush *brush, int size) {
    Layout layout = {.brush = brush, .size = size};
    int padding = pixels(&layout, PADDING), gutter = pixels(&layout, GUTTER);
    for (int i = 0; i < panel->count; i++) {
        const char *label = panel->rows[i].label, *text = panel->rows[i].text;
        if (label[0])
            layout.label_width =
                core_max(layout.label_width, width_of(&layout, label, strlen(label)) + gutter);
        layout.text_width = core_max(layout.text_width, width_of(&layout, text, strlen(text)));
    }
    int room = brush->width - 2 * (pixels(&layout, MARGIN) + padding) - layout.label_width;
    layout.is_wrapped = layout.text_width > room;
    if (layout.is_wrapped) layout.text_width = core_max(room, 1);
    int lines = 0;
    for (int i = 0; i < panel->count; i++) lines += count_lines(&layout, panel->rows[i].text);
    layout.width = layout.label_width + layout.text_width + 2 * padding;
    layout.height = (lines - 1) * pixels(&layout, UI_LINE_DOTS) + size + 2 * padding;
    return layout;
}

// An alert stays while the game goes on, so it must leave most of the view.
static Layout fit(const UiPanel *panel, const UiBrush *brush) {
    int most_height = panel->is_alert ? brush->height / 4 : brush->height;
    for (int size = ui_text_scale(&brush->surface) * UI_CAPITAL_DOTS;; size--) {
        Layout layout = lay_out(panel, brush, size);
        bool fits = (!layout.is_wrapped || panel->is_alert) &&
                    layout.height + 2 * pixels(&layout, MARGIN) <= most_height;
        if (fits || size == UI_CAPITAL_DOTS) return layout;
    }
}

// A panel that is too large keeps its top left corner on the surface.
static UiRectangle place_panel(const Layout *layout, UiPanelPlace place) {
    int margin = pixels(layout, MARGIN);
    UiRectangle area = {margin, margin, layout->width, layout->height};
    if (place == UI_PANEL_TOP_LEFT) return area;
    int spare = layout->brush->height - area.height;
    area.left = core_max((layout->brush->width - area.width) / 2, 0);
    area.top = core_max(place == UI_PANEL_CENTRE ? spare / 2 : spare - margin, 0);
    return area;
}

static void draw_text(const Layout *layout, int left, int top, uint32_t color, const char *text,
                      size_t length) {
    ui_text_draw_part(layout->brush, (UiPoint){left, top + layout->size / 2.0},
                      (UiLettering){.size = layout->size, .ink = {color, 1}}, text, length);
}

static void draw_caret(const Layout *layout, int left, int top, const char *line, size_t offset) {
    const char *marked = line[offset] ? line + offset : " ", *end = marked;
    core_text_next(&end);
    left += width_of(layout, line, offset);
    int dot = pixels(layout, 1), width = width_of(layout, marked, (size_t)(end - marked));
    UiRectangle area = {left - dot, top - dot, width + dot, layout->size + pixels(layout, 3)};
    ui_surface_tint(&layout->brush->surface, area, CARET_COLOR, UI_FULL_OPACITY);
    draw_text(layout, left + (width - width_of(layout, "^", 1)) / 2,
              top + pixels(layout, UI_LINE_DOTS), UI_LABEL_COLOR, "^", 1);
}

UiRectangle ui_panel_draw(const UiPanel *panel, UiPanelPlace place, const UiSurface *surface,
                          UiTypeface *typeface) {
    if (panel->count == 0) return (UiRectangle){0};
    UiBrush brush = ui_brush(surface, typeface);
    Layout layout = fit(panel, &brush);
    UiRectangle area = place_panel(&layout, place);
    ui_surface_tint(surface, area, panel->is_alert ? ALERT_COLOR : UI_GROUND_COLOR,
                    UI_GROUND_OPACITY);

    int padding = pixels(&layout, PADDING), top = area.top + padding;
    int left = area.left + padding + layout.label_width;
    for (int i = 0; i < panel->count; i++) {
        const char *label = panel->rows[i].label, *text = panel->rows[i].text;
        draw_text(&layout, area.left + padding, top, UI_LABEL_COLOR, label, strlen(label));
        do {
            size_t length = (size_t)(first_line(&layout, text).next - text);
            // With no caret, or one on an earlier line, this wraps round to a huge number.
            size_t caret = panel->rows[i].caret - 1 - (size_t)(text - panel->rows[i].text);
            if (caret < length + !text[length]) draw_caret(&layout, left, top, text, caret);
            draw_text(&layout, left, top, UI_TEXT_COLOR, text, length);
            text += length;
            top += pixels(&layout, UI_LINE_DOTS);
        } while (*text);
    }
    return area;
}
