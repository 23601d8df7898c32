#include "app/window/overlay.h"

#include "app/window/font.h"
#include "core/maths.h"
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { MARGIN = 4, PADDING = 4, GUTTER = 10 }; // In the font's dots.
enum { ALERT_COLOR = 0x5c1016, CARET_COLOR = 0xe5322d };

// All but the scale are in dots.
typedef struct {
    int scale;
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

// How many bytes go on the next line: whole words if it can, and one character at least.
static size_t line_length(const char *text, int width) {
    size_t length = 0, last_word = 0;
    for (int used = 0; text[length]; length++) {
        used += app_font_width(text + length, 1);
        if (text[length] == ' ')
            last_word = length + 1;
        else if (used > width && length > 0)
            return last_word ? last_word : length;
    }
    return length;
}

static int count_lines(const char *text, int width) {
    int lines = 1;
    while (*(text += line_length(text, width))) lines++;
    return lines;
}

static Layout lay_out(const AppPanel *panel, const AppSurface *surface, int scale) {
    Layout layout = {.scale = scale};
    for (int i = 0; i < panel->count; i++) {
        int label = app_font_line_width(panel->rows[i].label);
        if (label > 0) layout.label_width = core_max(layout.label_width, label + GUTTER);
        layout.text_width = core_max(layout.text_width, app_font_line_width(panel->rows[i].text));
    }
    int room = surface->width / scale - 2 * (MARGIN + PADDING) - layout.label_width;
    layout.is_wrapped = layout.text_width > room;
    if (layout.is_wrapped) layout.text_width = core_max(room, 1);
    int lines = 0;
    for (int i = 0; i < panel->count; i++)
        lines += count_lines(panel->rows[i].text, layout.text_width);
    layout.width = layout.label_width + layout.text_width + 2 * PADDING;
    layout.height = (lines - 1) * APP_FONT_LINE_HEIGHT + APP_FONT_CAPITAL_HEIGHT + 2 * PADDING;
    return layout;
}

// Capitals are 14 points high, or more where a large screen reports no density.
int app_text_scale(const AppSurface *surface) {
    return core_max(2 * surface->density, surface->height / 480);
}

// An alert stays while the game goes on, so it must leave most of the view.
static Layout fit(const AppPanel *panel, const AppSurface *surface) {
    int most_height = panel->is_alert ? surface->height / 4 : surface->height;
    for (int scale = app_text_scale(surface);; scale--) {
        Layout layout = lay_out(panel, surface, scale);
        bool fits = (!layout.is_wrapped || panel->is_alert) &&
                    (layout.height + 2 * MARGIN) * scale <= most_height;
        if (fits || scale <= 1) return layout;
    }
}

// A panel that is too large keeps its top left corner on the surface.
static AppRectangle place_panel(Layout layout, AppPanelPlace place, const AppSurface *surface) {
    int margin = MARGIN * layout.scale;
    AppRectangle area = {margin, margin, layout.width * layout.scale, layout.height * layout.scale};
    if (place == APP_PANEL_TOP_LEFT) return area;
    int spare = surface->height - area.height;
    area.left = core_max((surface->width - area.width) / 2, 0);
    area.top = core_max(place == APP_PANEL_CENTRE ? spare / 2 : spare - margin, 0);
    return area;
}

static void draw_caret(const AppSurface *surface, AppPen pen, const char *line, size_t offset) {
    pen.x += app_font_width(line, offset) * pen.scale;
    int width = app_font_width(line[offset] ? line + offset : " ", 1) + 1;
    AppRectangle area = {pen.x - pen.scale, pen.y - pen.scale, width * pen.scale,
                         (APP_FONT_CAPITAL_HEIGHT + 3) * pen.scale};
    app_surface_tint(surface, area, CARET_COLOR, APP_FULL_OPACITY);
    pen.y += APP_FONT_LINE_HEIGHT * pen.scale;
    pen.color = APP_LABEL_COLOR;
    app_font_draw(surface, pen, "^", 1);
}

AppRectangle app_panel_draw(const AppPanel *panel, AppPanelPlace place, const AppSurface *surface) {
    if (panel->count == 0) return (AppRectangle){0};
    Layout layout = fit(panel, surface);
    AppRectangle area = place_panel(layout, place, surface);
    app_surface_tint(surface, area, panel->is_alert ? ALERT_COLOR : APP_GROUND_COLOR,
                     APP_GROUND_OPACITY);

    int scale = layout.scale, left = area.left + PADDING * scale;
    AppPen pen = {left + layout.label_width * scale, area.top + PADDING * scale, scale,
                  APP_TEXT_COLOR};
    for (int i = 0; i < panel->count; i++) {
        const char *label = panel->rows[i].label, *text = panel->rows[i].text;
        app_font_draw(surface, (AppPen){left, pen.y, scale, APP_LABEL_COLOR}, label, strlen(label));
        do {
            size_t length = line_length(text, layout.text_width);
            // With no caret, or one on an earlier line, this wraps round to a huge number.
            size_t caret = panel->rows[i].caret - 1 - (size_t)(text - panel->rows[i].text);
            if (caret < length + !text[length]) draw_caret(surface, pen, text, caret);
            app_font_draw(surface, pen, text, length);
            text += length;
            pen.y += APP_FONT_LINE_HEIGHT * scale;
        } while (*text);
    }
    return area;
}
