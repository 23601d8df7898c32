#include "app/window/overlay.h"

#include "app/window/font.h"
#include "core/maths.h"
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { MARGIN = 4, PADDING = 4, GUTTER = 10 }; // In the font's dots.
enum { ALERT_COLOR = 0x5c1016, CARET_COLOR = 0xe5322d };

// In pixels.
typedef struct {
    const AppBrush *brush;
    int size; // The height of a capital.
    int label_width, text_width;
    int width, height; // Of the whole panel.
    bool is_wrapped;
} Layout;

void app_panel_add(AppPanel *panel, const char *label, const char *format, ...) {
    if (panel->count == APP_PANEL_MAX_ROWS) return;
    (void)snprintf(panel->rows[panel->count].label, APP_PANEL_TEXT_BYTES, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(panel->rows[panel->count].text, APP_PANEL_TEXT_BYTES, format, arguments);
    va_end(arguments);
    panel->rows[panel->count++].caret = 0;
}

// The font is proportional, so a caret cannot be lined up with spaces as in a terminal.
static void place_caret(AppPanel *panel, size_t column) {
    char *line = panel->rows[panel->count - 1].text;
    const char *at = line;
    for (size_t passed = 0; passed < column && *at;) {
        uint32_t character = core_text_next(&at);
        passed += character == '\t' ? 1 : (size_t)core_text_width(character);
    }
    panel->rows[panel->count - 1].caret = (size_t)(at - line) + 1;
    app_panel_add(panel, "", " ");
}

void app_panel_add_lines(AppPanel *panel, const char *message) {
    for (const char *line = message; *line;) {
        size_t length = strcspn(line, "\n"), indent = strspn(line, " \t");
        if (line != message && line[indent] == '^' && length == indent + 1)
            place_caret(panel, indent);
        else
            app_panel_add(panel, "", "%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

AppSentence app_sentence(const char *message) {
    AppSentence sentence;
    (void)snprintf(sentence.text, sizeof sentence.text, "%s", message);
    size_t word = strspn(message, "abcdefghijklmnopqrstuvwxyz");
    if (word > 0 && message[word] == ' ') sentence.text[0] += 'A' - 'a'; // Never a file's name.
    return sentence;
}

static int pixels(const Layout *layout, int dots) {
    return dots * layout->size / APP_FONT_CAPITAL_HEIGHT;
}

static int width_of(const Layout *layout, const char *text, size_t length) {
    return (int)ceil(app_brush_width_between(layout->brush, layout->size, text, text + length));
}

// How many bytes go on the next line: whole words if it can, and one character at least.
static size_t line_length(const Layout *layout, const char *text) {
    const char *at = text, *last_word = NULL;
    double used = 0;
    for (const char *next = at; *at; at = next) {
        bool is_space = core_text_next(&next) == ' ';
        used += app_brush_width_between(layout->brush, layout->size, at, next);
        if (is_space)
            last_word = next;
        else if (used > layout->text_width && at > text)
            return (size_t)((last_word ? last_word : at) - text);
    }
    return (size_t)(at - text);
}

static int count_lines(const Layout *layout, const char *text) {
    int lines = 1;
    while (layout->is_wrapped && *(text += line_length(layout, text))) lines++;
    return lines;
}

static Layout lay_out(const AppPanel *panel, const AppBrush *brush, int size) {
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
    layout.height = (lines - 1) * pixels(&layout, APP_FONT_LINE_HEIGHT) + size + 2 * padding;
    return layout;
}

// Capitals are 14 points high, or more where a large screen reports no density.
int app_text_scale(const AppSurface *surface) {
    return core_max(app_surface_pixels(surface, 2), surface->height / 480);
}

// An alert stays while the game goes on, so it must leave most of the view.
static Layout fit(const AppPanel *panel, const AppBrush *brush) {
    int most_height = panel->is_alert ? brush->height / 4 : brush->height;
    for (int size = app_text_scale(&brush->surface) * APP_FONT_CAPITAL_HEIGHT;;) {
        Layout layout = lay_out(panel, brush, size);
        bool fits = (!layout.is_wrapped || panel->is_alert) &&
                    layout.height + 2 * pixels(&layout, MARGIN) <= most_height;
        size = app_brush_smaller_size(brush, size);
        if (fits || size == layout.size) return layout;
    }
}

// A panel that is too large keeps its top left corner on the surface.
static AppRectangle place_panel(const Layout *layout, AppPanelPlace place) {
    int margin = pixels(layout, MARGIN);
    AppRectangle area = {margin, margin, layout->width, layout->height};
    if (place == APP_PANEL_TOP_LEFT) return area;
    int spare = layout->brush->height - area.height;
    area.left = core_max((layout->brush->width - area.width) / 2, 0);
    area.top = core_max(place == APP_PANEL_CENTRE ? spare / 2 : spare - margin, 0);
    return area;
}

static void draw_text(const Layout *layout, int left, int top, uint32_t color, const char *text,
                      size_t length) {
    char line[APP_PANEL_TEXT_BYTES];
    (void)snprintf(line, sizeof line, "%.*s", (int)length, text);
    app_brush_text(layout->brush, (AppPoint){left, top + layout->size / 2.0},
                   (AppLettering){.size = layout->size, .ink = {color, 1}}, line);
}

static void draw_caret(const Layout *layout, int left, int top, const char *line, size_t offset) {
    const char *marked = line[offset] ? line + offset : " ", *end = marked;
    core_text_next(&end);
    left += width_of(layout, line, offset);
    int dot = pixels(layout, 1), width = width_of(layout, marked, (size_t)(end - marked));
    AppRectangle area = {left - dot, top - dot, width + dot, layout->size + pixels(layout, 3)};
    app_surface_tint(&layout->brush->surface, area, CARET_COLOR, APP_FULL_OPACITY);
    draw_text(layout, left + (width - width_of(layout, "^", 1)) / 2,
              top + pixels(layout, APP_FONT_LINE_HEIGHT), APP_LABEL_COLOR, "^", 1);
}

AppRectangle app_panel_draw(const AppPanel *panel, AppPanelPlace place, const AppSurface *surface,
                            AppTypeface *typeface) {
    if (panel->count == 0) return (AppRectangle){0};
    AppBrush brush = app_brush(surface, typeface);
    Layout layout = fit(panel, &brush);
    AppRectangle area = place_panel(&layout, place);
    app_surface_tint(surface, area, panel->is_alert ? ALERT_COLOR : APP_GROUND_COLOR,
                     APP_GROUND_OPACITY);

    int padding = pixels(&layout, PADDING), top = area.top + padding;
    int left = area.left + padding + layout.label_width;
    for (int i = 0; i < panel->count; i++) {
        const char *label = panel->rows[i].label, *text = panel->rows[i].text;
        draw_text(&layout, area.left + padding, top, APP_LABEL_COLOR, label, strlen(label));
        do {
            size_t length = line_length(&layout, text);
            // With no caret, or one on an earlier line, this wraps round to a huge number.
            size_t caret = panel->rows[i].caret - 1 - (size_t)(text - panel->rows[i].text);
            if (caret < length + !text[length]) draw_caret(&layout, left, top, text, caret);
            draw_text(&layout, left, top, APP_TEXT_COLOR, text, length);
            text += length;
            top += pixels(&layout, APP_FONT_LINE_HEIGHT);
        } while (*text);
    }
    return area;
}
