#include "app/editor/hud.h"

#include "app/editor/preview.h"
#include "ui/widgets/build.h"
#include "ui/widgets/theme.h"

#include <stdio.h>
#include <stdlib.h>

// In units.
enum { MARGIN = 8, SMALL_TEXT = 11, KEY_GAP = 7, HINT_GAP = 20, TAB_HEIGHT = 28 };
enum { SWATCH = 46, NAME_WIDTH = 190, CAPTION_DROP = 48 };
enum { CROSS_ARM = 4 }; // In its own thicknesses.
#define PLATE_COLOR (0xd8000000U | UI_GROUND_COLOR)

void app_editor_hud_free(AppEditorHud *hud) {
    core_widgets_free(&hud->list);
    ui_form_free(&hud->form);
    engine_icons_free(&hud->icons);
    *hud = (AppEditorHud){0};
}

static UiRectangle grow(UiRectangle area, int by) {
    return (UiRectangle){area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by};
}

static void draw_crosshair(const UiBrush *brush) {
    const UiSurface *surface = &brush->surface;
    int thickness = (int)round(2 * ui_brush_unit(brush)), length = (2 * CROSS_ARM + 1) * thickness;
    int width = surface->width, height = surface->height;
    UiRectangle arms[] = {{(width - length) / 2, (height - thickness) / 2, length, thickness},
                          {(width - thickness) / 2, (height - length) / 2, thickness, length}};
    for (int i = 0; i < 2; i++)
        ui_surface_tint(surface, grow(arms[i], ui_surface_pixels(surface, 1)), UI_GROUND_COLOR,
                        UI_FULL_OPACITY);
    for (int i = 0; i < 2; i++) ui_surface_tint(surface, arms[i], UI_TEXT_COLOR, UI_FULL_OPACITY);
}

static int begin_stack(CoreWidgets *list, CoreAnchor anchor, float y) {
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    CoreWidget *widget = ui_last(list);
    widget->anchor = anchor;
    widget->align = CORE_ALIGN_CENTER;
    widget->gap = 5;
    widget->y = y;
    return column;
}

static int begin_strip(CoreWidgets *list, float gap) {
    int row = ui_begin(list, CORE_WIDGET_ROW);
    CoreWidget *widget = ui_last(list);
    widget->background = PLATE_COLOR;
    widget->padding = 5;
    widget->gap = gap;
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->width = 1;
    return row;
}

static void end_strip(CoreWidgets *list, int row) {
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->width = 1;
    core_widgets_end(list, row);
}

static void add_word(CoreWidgets *list, const char *text, uint32_t color) {
    if (text[0]) ui_add_note(list, text)->color = UI_OPAQUE(color);
}

static void add_hint(CoreWidgets *list, const char *keys, const char *text) {
    if (ui_last(list)->kind == CORE_WIDGET_TEXT)
        ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->width = HINT_GAP - 2 * KEY_GAP;
    add_word(list, keys, UI_ACCENT_COLOR);
    add_word(list, text, UI_TEXT_COLOR);
}

static void add_tools(CoreWidgets *list, const AppEditor *editor, const AppKeyNames *keys) {
    int row = begin_strip(list, 4);
    add_word(list, keys->of[APP_AXIS_TOOL], UI_ACCENT_COLOR);
    for (AppTool tool = 0; tool < APP_TOOL_COUNT; tool++) {
        CoreWidget *tab = ui_add_button(list, NULL, app_tool_info(tool)->name);
        tab->height = TAB_HEIGHT;
        tab->padding = 9;
        tab->text_size = SMALL_TEXT + 1;
        tab->background = tool == editor->tool ? UI_OPAQUE(UI_ACCENT_COLOR) : CORE_WIDGET_CLEAR;
        tab->color = UI_OPAQUE(tool == editor->tool ? UI_GROUND_COLOR : UI_DIM_COLOR);
    }
    core_widgets_end(list, row);
}

static void add_hints(CoreWidgets *list, const AppEditor *editor, const AppKeyNames *keys) {
    const AppToolInfo *tool = app_tool_info(editor->tool);
    const char *buttons[] = {keys->of[APP_ACTION_USE], keys->of[APP_ACTION_USE_OTHER]};
    int row = begin_strip(list, KEY_GAP);
    if (app_editor_is_dragging(editor)) {
        bool is_held = editor->state == APP_EDITOR_DRAGGING;
        add_hint(list, is_held ? "Let go" : buttons[editor->gesture.button], "Finish");
        add_hint(list, buttons[!editor->gesture.button], "Cancel");
    } else {
        for (AppToolButton button = 0; button < APP_TOOL_BUTTONS; button++)
            if (tool->verbs[button]) add_hint(list, buttons[button], tool->verbs[button]);
    }
    char text[UI_PANEL_TEXT_BYTES] = "";
    if (tool->size_name)
        (void)snprintf(text, sizeof text, "%s %d", tool->size_name, editor->sizes[editor->tool]);
    if (editor->tool == APP_TOOL_STAMP && editor->stamps.count > 0)
        (void)snprintf(text, sizeof text, "%.40s (%d of %d)",
                       app_stamps_name(&editor->stamps, editor->stamp), editor->stamp + 1,
                       editor->stamps.count);
    if (text[0]) add_hint(list, keys->of[APP_AXIS_SIZE], text);
    if (editor->tool <= APP_TOOL_ROOM &&
        (editor->bar.materials[editor->bar.chosen].shape.kind != CORE_SHAPE_NONE ||
         core_pose_number(app_editor_pose(editor)))) {
        add_hint(list, keys->of[APP_ACTION_TURN_VOXEL], "Turn");
        add_hint(list, keys->of[APP_ACTION_TILT_VOXEL], "Flip");
    }
    end_strip(list, row);
}

static void add_common_keys(CoreWidgets *list, const AppKeyNames *keys) {
    int row = begin_strip(list, KEY_GAP);
    add_hint(list, keys->of[APP_ACTION_PICK], "Pick a material");
    if (keys->of[APP_ACTION_UNDO][0]) add_hint(list, keys->of[APP_ACTION_UNDO], "Undo");
    if (keys->of[APP_ACTION_REDO][0]) add_hint(list, keys->of[APP_ACTION_REDO], "Redo");
    add_hint(list, keys->of[APP_AXIS_EDITING], "Leave");
    add_hint(list, keys->of[APP_ACTION_HELP], "Keys");
    end_strip(list, row);
}

// A material goes by its place in the bar. One that is not in the world's palette is only a colour.
static void draw_material(void *context, const UiBrush *brush, const char *name, UiArea area,
                          double opacity) {
    AppEditorHud *hud = context;
    const CoreMaterial *material = &hud->editor->bar.materials[strtol(name, NULL, 10)];
    const CorePalette *palette = engine_scene_palette(hud->editor->scene);
    CoreMaterialId id =
        material->name[0] ? core_palette_find_named(palette, material->name) : CORE_AIR;
    if (id != CORE_AIR) {
        engine_material_icon_draw(brush, &hud->icons, palette, id, area, opacity);
        return;
    }
    double radius = area.width / 8;
    ui_brush_box(brush, area, radius, (UiInk){material->color, opacity});
    if (material->transparency > 0) // A pale pane, as of glass.
        ui_brush_box(brush,
                     (UiArea){ui_area_middle(area).x, area.top, area.width / 2, area.height / 2},
                     radius, (UiInk){UI_TEXT_COLOR, opacity / 2});
}

static void add_swatch(CoreWidgets *list, const AppMaterialBar *bar, int index) {
    char name[16];
    (void)snprintf(name, sizeof name, "%d", index);
    int cell = ui_begin(list, CORE_WIDGET_COLUMN);
    CoreWidget *widget = ui_add(list, CORE_WIDGET_SLOT, NULL, NULL);
    widget->width = SWATCH;
    widget->count = index < bar->count;
    widget->image = index < bar->count ? core_widgets_keep(list, name) : 0;
    widget->flags = index == bar->chosen ? CORE_WIDGET_SELECTED : 0;
    widget = ui_add_text(list, "%d", (index + 1) % APP_BAR_SLOTS);
    widget->anchor = CORE_ANCHOR_TOP_LEFT;
    widget->x = widget->y = 3;
    widget->text_size = 8;
    widget->width = widget->height = 14;
    widget->padding = 0;
    widget->radius = 4;
    widget->align = CORE_ALIGN_CENTER;
    widget->background = PLATE_COLOR;
    core_widgets_end(list, cell);
}

// The swatches, with the chosen material's name and the page beside them.
static void add_bar(CoreWidgets *list, const AppEditor *editor, const AppKeyNames *keys) {
    const AppMaterialBar *bar = &editor->bar;
    const CoreMaterial *chosen = &bar->materials[bar->chosen];
    int row = begin_strip(list, 4), page = bar->chosen / APP_BAR_SLOTS;
    for (int slot = 0; slot < APP_BAR_SLOTS; slot++)
        add_swatch(list, bar, page * APP_BAR_SLOTS + slot);
    char color[sizeof "#RRGGBB"], text[UI_PANEL_TEXT_BYTES];
    (void)snprintf(color, sizeof color, "#%06X", chosen->color & 0xffffff);
    (void)snprintf(text, sizeof text, "%s%s", chosen->name[0] ? chosen->name : color,
                   editor->has_pose ? core_pose_text(editor->pose).text : "");
    int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->width = NAME_WIDTH;
    ui_last(list)->gap = 0;
    ui_last(list)->x = KEY_GAP;
    ui_add_text(list, "%s", text)->text_size = strlen(text) > 16 ? SMALL_TEXT - 2 : 0;
    (void)snprintf(text, sizeof text, "Page %d/%d  %s", page + 1, app_bar_page_count(bar),
                   keys->of[APP_AXIS_PAGE]);
    ui_add_note(list, text);
    core_widgets_end(list, column);
    end_strip(list, row);
}

static void add_caption(CoreWidgets *list, const AppEditor *editor) {
    char text[UI_PANEL_TEXT_BYTES];
    app_preview_measure(editor, text, sizeof text);
    if (!text[0] && !editor->trouble.message[0]) return;
    CoreWidget *caption =
        ui_add_text(list, "%s%s", text, ui_sentence(editor->trouble.message).text);
    caption->y = CAPTION_DROP;
    caption->align = CORE_ALIGN_CENTER;
    caption->background = PLATE_COLOR;
}

UiSurface app_editor_hud_draw(AppEditorHud *hud, const AppEditor *editor, const AppKeyNames *keys,
                              const UiSurface *surface, UiTypeface *typeface) {
    UiBrush brush = ui_brush(surface, typeface);
    CoreWidgets *list = &hud->list;
    draw_crosshair(&brush);
    if (!ui_start_list(list, "")) return *surface;
    int top = begin_stack(list, CORE_ANCHOR_TOP, MARGIN);
    add_tools(list, editor, keys);
    add_hints(list, editor, keys);
    core_widgets_end(list, top);
    int bottom = begin_stack(list, CORE_ANCHOR_BOTTOM, -MARGIN);
    add_bar(list, editor, keys);
    add_common_keys(list, keys);
    core_widgets_end(list, bottom);
    add_caption(list, editor);
    hud->editor = editor;
    ui_form_show(&hud->form, &brush, list);
    ui_form_draw(&hud->form, surface, (UiIcons){draw_material, hud});
    if (list->is_cut_short || hud->form.list.count == 0) return *surface;
    UiArea tools = hud->form.layout.at[top].area;
    return ui_surface_band(surface, (int)(tools.top + tools.height),
                           (int)hud->form.layout.at[bottom].area.top);
}
