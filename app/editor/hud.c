#include "app/editor/hud.h"

#include "app/editor/preview.h"
#include "ui/font.h"
#include "ui/overlay.h"

#include <stdio.h>

// In the font's dots.
enum { MARGIN = 3, PADDING = 4, STRIP_HEIGHT = UI_FONT_CAPITAL_HEIGHT + 2 * PADDING };
enum { SWATCH = 20, SWATCH_GAP = 3, CROSS_ARM = 4, FULL_WIDTH = 480, FULL_HEIGHT = 240 };
enum { MAX_WORDS = 24 };

typedef struct {
    const UiSurface *surface;
    const UiBrush *brush;
    int scale;
} Hud;

// One line of words on a dark ground.
typedef struct {
    struct {
        char text[UI_PANEL_TEXT_BYTES];
        uint32_t color;
        int gap; // Before it.
        bool is_lit;
    } words[MAX_WORDS];
    int count;
} Strip;

static void add_word(Strip *strip, const char *text, uint32_t color, int gap) {
    if (strip->count == MAX_WORDS || !text[0]) return;
    (void)snprintf(strip->words[strip->count].text, UI_PANEL_TEXT_BYTES, "%s", text);
    strip->words[strip->count].color = color;
    strip->words[strip->count].gap = strip->count > 0 ? gap : 0;
    strip->count++;
}

static void add_hint(Strip *strip, const char *keys, const char *text) {
    add_word(strip, keys, UI_LABEL_COLOR, 4 * PADDING);
    add_word(strip, text, UI_TEXT_COLOR, PADDING + 1);
}

// `size` is the height of a capital, and `room` is 0 for any width.
static void draw_text(Hud hud, int left, int top, int size, int room, uint32_t color,
                      const char *text) {
    ui_brush_text(hud.brush, (UiPoint){left, top + size / 2.0},
                  (UiLettering){.size = size, .ink = {color, 1}, .room = room}, text);
}

static int pixels(int size, int dots) { return dots * size / UI_FONT_CAPITAL_HEIGHT; }

static int word_width(Hud hud, int size, const char *text) {
    return (int)ceil(ui_brush_text_width(hud.brush, size, text));
}

static int strip_width(Hud hud, const Strip *strip, int size) {
    int width = 2 * pixels(size, PADDING);
    for (int i = 0; i < strip->count; i++)
        width += pixels(size, strip->words[i].gap) + word_width(hud, size, strip->words[i].text);
    return width;
}

// Centred, and smaller if it would not fit. `top` is in pixels.
static void draw_strip(Hud hud, const Strip *strip, int top) {
    if (strip->count == 0) return;
    int size = UI_FONT_CAPITAL_HEIGHT * hud.scale;
    while (strip_width(hud, strip, size) > hud.surface->width &&
           ui_brush_smaller_size(hud.brush, size) < size)
        size = ui_brush_smaller_size(hud.brush, size);
    int width = strip_width(hud, strip, size), padding = pixels(size, PADDING);
    int left = core_max((hud.surface->width - width) / 2, 0), height = size + 2 * padding;
    ui_surface_tint(hud.surface, (UiRectangle){left, top, width, height}, UI_GROUND_COLOR,
                    UI_GROUND_OPACITY);
    left += padding;
    for (int i = 0; i < strip->count; i++) {
        const char *text = strip->words[i].text;
        left += pixels(size, strip->words[i].gap);
        UiRectangle tab = {left - padding, top, word_width(hud, size, text) + 2 * padding, height};
        if (strip->words[i].is_lit)
            ui_surface_tint(hud.surface, tab, UI_LABEL_COLOR, UI_FULL_OPACITY);
        draw_text(hud, left, top + padding, size, 0,
                  strip->words[i].is_lit ? UI_GROUND_COLOR : strip->words[i].color, text);
        left += tab.width - 2 * padding;
    }
}

static UiRectangle grow(UiRectangle area, int by) {
    return (UiRectangle){area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by};
}

static void draw_crosshair(Hud hud) {
    int thickness = hud.scale, length = (2 * CROSS_ARM + 1) * hud.scale;
    int width = hud.surface->width, height = hud.surface->height;
    UiRectangle arms[] = {{(width - length) / 2, (height - thickness) / 2, length, thickness},
                          {(width - thickness) / 2, (height - length) / 2, thickness, length}};
    for (int i = 0; i < 2; i++)
        ui_surface_tint(hud.surface, grow(arms[i], ui_surface_pixels(hud.surface, 1)),
                        UI_GROUND_COLOR, UI_FULL_OPACITY);
    for (int i = 0; i < 2; i++)
        ui_surface_tint(hud.surface, arms[i], UI_TEXT_COLOR, UI_FULL_OPACITY);
}

static Strip list_tools(const AppEditor *editor, const AppKeyNames *keys) {
    Strip strip = {0};
    add_word(&strip, keys->of[APP_AXIS_TOOL], UI_LABEL_COLOR, 0);
    for (AppTool tool = 0; tool < APP_TOOL_COUNT; tool++) {
        add_word(&strip, app_tool_info(tool)->name, UI_DIM_COLOR, 2 * PADDING + 2);
        strip.words[strip.count - 1].is_lit = tool == editor->tool;
    }
    return strip;
}

static Strip list_hints(const AppEditor *editor, const AppKeyNames *keys) {
    const AppToolInfo *tool = app_tool_info(editor->tool);
    const char *buttons[] = {keys->of[APP_ACTION_USE], keys->of[APP_ACTION_USE_OTHER]};
    Strip strip = {0};
    if (app_editor_is_dragging(editor)) {
        bool is_held = editor->state == APP_EDITOR_DRAGGING;
        add_hint(&strip, is_held ? "Let go" : buttons[editor->gesture.button], "Finish");
        add_hint(&strip, buttons[!editor->gesture.button], "Cancel");
    } else {
        for (AppToolButton button = 0; button < APP_TOOL_BUTTONS; button++)
            if (tool->verbs[button]) add_hint(&strip, buttons[button], tool->verbs[button]);
    }
    char text[UI_PANEL_TEXT_BYTES] = "";
    if (tool->size_name)
        (void)snprintf(text, sizeof text, "%s %d", tool->size_name, editor->sizes[editor->tool]);
    if (editor->tool == APP_TOOL_STAMP && editor->stamps.count > 0)
        (void)snprintf(text, sizeof text, "%.40s (%d of %d)",
                       app_stamps_name(&editor->stamps, editor->stamp), editor->stamp + 1,
                       editor->stamps.count);
    if (text[0]) add_hint(&strip, keys->of[APP_AXIS_SIZE], text);
    return strip;
}

static Strip list_common_keys(const AppKeyNames *keys) {
    Strip strip = {0};
    add_hint(&strip, keys->of[APP_ACTION_PICK], "Pick a material");
    add_hint(&strip, keys->of[APP_ACTION_UNDO], "Undo");
    add_hint(&strip, keys->of[APP_ACTION_REDO], "Redo");
    add_hint(&strip, keys->of[APP_AXIS_EDITING], "Leave");
    add_hint(&strip, keys->of[APP_ACTION_HELP], "Keys");
    return strip;
}

static void draw_swatch(Hud hud, UiRectangle area, const CoreMaterial *material, int slot) {
    ui_surface_tint(hud.surface, area, material->color, UI_FULL_OPACITY);
    if (material->transparency > 0) { // A pale pane, as of glass.
        UiRectangle pane = {area.left + area.width / 2, area.top, area.width / 2, area.height / 2};
        ui_surface_tint(hud.surface, pane, UI_TEXT_COLOR, UI_FULL_OPACITY / 2);
    }
    char digit = (char)('0' + (slot + 1) % 10);
    UiRectangle tag = {area.left, area.top, (ui_font_width(&digit, 1) + 1) * hud.scale,
                       (UI_FONT_CAPITAL_HEIGHT + 2) * hud.scale};
    ui_surface_tint(hud.surface, tag, UI_GROUND_COLOR, 150);
    UiPen pen = {area.left + hud.scale, area.top + hud.scale, hud.scale, UI_TEXT_COLOR};
    ui_font_draw(hud.surface, pen, &digit, 1);
}

// The swatches, with the chosen material's name and the page beside them.
static void draw_bar(Hud hud, const AppMaterialBar *bar, const AppKeyNames *keys, int top) {
    enum { NAME_WIDTH = 112, PITCH = SWATCH + SWATCH_GAP };
    int scale = hud.scale, width = (APP_BAR_SLOTS * PITCH + SWATCH_GAP + NAME_WIDTH) * scale;
    int left = core_max((hud.surface->width - width) / 2, 0), page = bar->chosen / APP_BAR_SLOTS;
    ui_surface_tint(hud.surface, (UiRectangle){left, top, width, (PITCH + SWATCH_GAP) * scale},
                    UI_GROUND_COLOR, UI_GROUND_OPACITY);
    UiRectangle area = {left + SWATCH_GAP * scale, top + SWATCH_GAP * scale, SWATCH * scale,
                        SWATCH * scale};
    for (int slot = 0; slot < APP_BAR_SLOTS; slot++, area.left += PITCH * scale) {
        int index = page * APP_BAR_SLOTS + slot;
        if (index == bar->chosen) {
            ui_surface_tint(hud.surface, grow(area, 2 * scale), UI_TEXT_COLOR, UI_FULL_OPACITY);
            ui_surface_tint(hud.surface, grow(area, (scale + 1) / 2), UI_GROUND_COLOR,
                            UI_FULL_OPACITY);
        }
        if (index < bar->count) draw_swatch(hud, area, &bar->materials[index], slot);
    }
    const CoreMaterial *chosen = &bar->materials[bar->chosen];
    char text[UI_PANEL_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "#%06X", chosen->color);
    const char *name = chosen->name[0] ? chosen->name : text;
    int size = UI_FONT_CAPITAL_HEIGHT * scale, room = (NAME_WIDTH - 4) * scale;
    draw_text(hud, area.left + 2 * scale, area.top + scale, size, room, UI_TEXT_COLOR, name);
    (void)snprintf(text, sizeof text, "Page %d/%d  %s", page + 1, app_bar_page_count(bar),
                   keys->of[APP_AXIS_PAGE]);
    draw_text(hud, area.left + 2 * scale, area.top + UI_FONT_LINE_HEIGHT * scale, size, room,
              UI_DIM_COLOR, text);
}

static void draw_caption(Hud hud, const AppEditor *editor) {
    char text[UI_PANEL_TEXT_BYTES];
    app_preview_measure(editor, text, sizeof text);
    Strip strip = {0};
    add_word(&strip, text, UI_TEXT_COLOR, 0);
    add_word(&strip, ui_sentence(editor->trouble.message).text, UI_TEXT_COLOR, 0);
    draw_strip(hud, &strip, hud.surface->height / 2 + 4 * CROSS_ARM * hud.scale);
}

UiSurface app_editor_hud_draw(const AppEditor *editor, const AppKeyNames *keys,
                              const UiSurface *surface, UiTypeface *typeface) {
    UiBrush brush = ui_brush(surface, typeface);
    int fitting = core_min(surface->width / FULL_WIDTH, surface->height / FULL_HEIGHT);
    Hud hud = {surface, &brush, core_clamp(fitting, 1, ui_text_scale(surface))};
    int margin = MARGIN * hud.scale, pitch = STRIP_HEIGHT * hud.scale;
    draw_crosshair(hud);
    draw_caption(hud, editor);
    Strip strip = list_tools(editor, keys);
    draw_strip(hud, &strip, margin);
    strip = list_hints(editor, keys);
    draw_strip(hud, &strip, 2 * margin + pitch);
    int top = 2 * (margin + pitch), bottom = surface->height - margin - pitch;
    strip = list_common_keys(keys);
    draw_strip(hud, &strip, bottom);
    bottom -= margin + (SWATCH + 2 * SWATCH_GAP) * hud.scale;
    draw_bar(hud, &editor->bar, keys, bottom);
    return ui_surface_band(surface, top, bottom);
}
