#include "app/editor/hud.h"

#include "app/editor/preview.h"
#include "ui/strip.h"

#include <stdio.h>

// In dots.
enum { MARGIN = 3, HINT_GAP = 16, KEY_GAP = 5, TOOL_GAP = 10 };
enum { SWATCH = 20, SWATCH_GAP = 3, DIGIT = 5, CROSS_ARM = 4, FULL_WIDTH = 480, FULL_HEIGHT = 240 };

typedef struct {
    const UiSurface *surface;
    const UiBrush *brush;
    int scale;
} Hud;

static void add_hint(UiStrip *strip, const char *keys, const char *text) {
    ui_strip_add(strip, keys, UI_LABEL_COLOR, HINT_GAP);
    ui_strip_add(strip, text, UI_TEXT_COLOR, KEY_GAP);
}

static void draw_text(Hud hud, int left, int top, int room, uint32_t color, const char *text) {
    int size = UI_CAPITAL_DOTS * hud.scale;
    ui_text_draw(hud.brush, (UiPoint){left, top + size / 2.0},
                 (UiLettering){.size = size, .ink = {color, 1}, .room = room}, text);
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

static UiStrip list_tools(const AppEditor *editor, const AppKeyNames *keys) {
    UiStrip strip = {0};
    ui_strip_add(&strip, keys->of[APP_AXIS_TOOL], UI_LABEL_COLOR, 0);
    for (AppTool tool = 0; tool < APP_TOOL_COUNT; tool++) {
        ui_strip_add(&strip, app_tool_info(tool)->name, UI_DIM_COLOR, TOOL_GAP);
        strip.words[strip.count - 1].is_lit = tool == editor->tool;
    }
    return strip;
}

static UiStrip list_hints(const AppEditor *editor, const AppKeyNames *keys) {
    const AppToolInfo *tool = app_tool_info(editor->tool);
    const char *buttons[] = {keys->of[APP_ACTION_USE], keys->of[APP_ACTION_USE_OTHER]};
    UiStrip strip = {0};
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
    if (editor->tool <= APP_TOOL_ROOM &&
        (editor->bar.materials[editor->bar.chosen].shape.kind != CORE_SHAPE_NONE ||
         core_pose_number(app_editor_pose(editor)))) {
        add_hint(&strip, keys->of[APP_ACTION_TURN_VOXEL], "Turn");
        add_hint(&strip, keys->of[APP_ACTION_TILT_VOXEL], "Flip");
    }
    return strip;
}

static UiStrip list_common_keys(const AppKeyNames *keys) {
    UiStrip strip = {0};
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
    const char digit[] = {(char)('0' + (slot + 1) % 10), '\0'};
    int size = core_max(DIGIT * hud.scale, UI_CAPITAL_DOTS); // It leaves most of the colour.
    int width = (int)ceil(ui_text_width(hud.brush, size, digit, 1)) + hud.scale;
    UiRectangle tag = {area.left, area.top, width, size + 2 * hud.scale};
    ui_surface_tint(hud.surface, tag, UI_GROUND_COLOR, 150);
    ui_text_draw(hud.brush, (UiPoint){tag.left + tag.width / 2.0, tag.top + tag.height / 2.0},
                 (UiLettering){.size = size, .ink = {UI_TEXT_COLOR, 1}, .anchor = 0.5}, digit);
}

// The swatches, with the chosen material's name and the page beside them.
static void draw_bar(Hud hud, const AppEditor *editor, const AppKeyNames *keys, int top) {
    const AppMaterialBar *bar = &editor->bar;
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
    char color[sizeof "#RRGGBB"], name[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
    (void)snprintf(color, sizeof color, "#%06X", chosen->color & 0xffffff);
    (void)snprintf(name, sizeof name, "%s%s", chosen->name[0] ? chosen->name : color,
                   editor->has_pose ? core_pose_text(editor->pose).text : "");
    int room = (NAME_WIDTH - 4) * scale;
    draw_text(hud, area.left + 2 * scale, area.top + scale, room, UI_TEXT_COLOR, name);
    (void)snprintf(text, sizeof text, "Page %d/%d  %s", page + 1, app_bar_page_count(bar),
                   keys->of[APP_AXIS_PAGE]);
    draw_text(hud, area.left + 2 * scale, area.top + UI_LINE_DOTS * scale, room, UI_DIM_COLOR,
              text);
}

static void draw_caption(Hud hud, const AppEditor *editor) {
    char text[UI_PANEL_TEXT_BYTES];
    app_preview_measure(editor, text, sizeof text);
    UiStrip strip = {0};
    ui_strip_add(&strip, text, UI_TEXT_COLOR, 0);
    ui_strip_add(&strip, ui_sentence(editor->trouble.message).text, UI_TEXT_COLOR, 0);
    ui_strip_draw(hud.brush, &strip, hud.scale,
                  hud.surface->height / 2 + 4 * CROSS_ARM * hud.scale);
}

UiSurface app_editor_hud_draw(const AppEditor *editor, const AppKeyNames *keys,
                              const UiSurface *surface, UiTypeface *typeface) {
    UiBrush brush = ui_brush(surface, typeface);
    int fitting = core_min(surface->width / FULL_WIDTH, surface->height / FULL_HEIGHT);
    Hud hud = {surface, &brush, core_clamp(fitting, 1, ui_text_scale(surface))};
    int margin = MARGIN * hud.scale, pitch = UI_STRIP_HEIGHT * hud.scale;
    draw_crosshair(hud);
    draw_caption(hud, editor);
    UiStrip strip = list_tools(editor, keys);
    ui_strip_draw(hud.brush, &strip, hud.scale, margin);
    strip = list_hints(editor, keys);
    ui_strip_draw(hud.brush, &strip, hud.scale, 2 * margin + pitch);
    int top = 2 * (margin + pitch), bottom = surface->height - margin - pitch;
    strip = list_common_keys(keys);
    ui_strip_draw(hud.brush, &strip, hud.scale, bottom);
    bottom -= margin + (SWATCH + 2 * SWATCH_GAP) * hud.scale;
    draw_bar(hud, editor, keys, bottom);
    return ui_surface_band(surface, top, bottom);
}
