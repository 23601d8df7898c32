#include "ui/widgets/slot.h"

#include "ui/widgets/plates.h"
#include "ui/widgets/theme.h"

#include <math.h>
#include <stdio.h>

// In the units of a slot of the usual size.
enum { RADIUS = 7, ICON_MARGIN = 6, COUNT_SIZE = 11, BAR_HEIGHT = 4 };
enum { LEAST_COUNT_PIXELS = 7 };
#define GHOST_OPACITY 0.22

static double unit_of(UiArea area) { return fmin(area.width, area.height) / UI_SLOT_SIZE; }

void ui_count_draw(const UiBrush *brush, UiArea area, int count, double opacity) {
    if (count <= 1) return;
    char text[16];
    bool is_millions = count >= 10000000, is_thousands = count >= 10000;
    (void)snprintf(text, sizeof text, "%d%s",
                   is_millions    ? count / 1000000
                   : is_thousands ? count / 1000
                                  : count,
                   is_millions    ? "M"
                   : is_thousands ? "k"
                                  : "");
    double size = round(fmin(fmax(area.height * 0.3, LEAST_COUNT_PIXELS),
                             fmax(COUNT_SIZE * ui_brush_unit(brush), LEAST_COUNT_PIXELS)));
    UiPoint at = {area.left + area.width - 1, area.top + area.height - 1 - size / 2};
    UiLettering style = {size, {UI_GROUND_COLOR, 0.7 * opacity}, 1, area.width, false};
    for (int side = 0; side < 4; side++) // A dark edge, to be read on any picture.
        ui_text_draw(brush,
                     (UiPoint){at.x + (side % 2 ? side - 2 : 0), at.y + (side % 2 ? 0 : side - 1)},
                     style, text);
    style.ink = (UiInk){UI_TEXT_COLOR, opacity};
    ui_text_draw(brush, at, style, text);
}

static void draw_bar(const UiBrush *brush, UiArea area, const UiSlot *slot) {
    double unit = unit_of(area), height = fmax(round(BAR_HEIGHT * unit), 2);
    UiArea bar = ui_area_inset(area, round(ICON_MARGIN * unit));
    bar = (UiArea){bar.left, bar.top + bar.height - height + round(unit), bar.width, height};
    ui_brush_box(brush, bar, height / 2, (UiInk){0, 0.75 * slot->opacity});
    bar.width = fmax(bar.width * slot->bar, height);
    uint32_t color = slot->bar < 0.5
                         ? ui_mix_colors(UI_BAD_COLOR, UI_ACCENT_COLOR, 2 * slot->bar)
                         : ui_mix_colors(UI_ACCENT_COLOR, UI_GOOD_COLOR, 2 * slot->bar - 1);
    ui_brush_box(brush, bar, height / 2, (UiInk){color, slot->opacity});
}

void ui_stack_draw(const UiBrush *brush, UiIcons icons, UiArea area, const UiSlot *slot) {
    double unit = unit_of(area);
    if (slot->image)
        ui_icon_draw(brush, icons, slot->image, ui_area_inset(area, round(ICON_MARGIN * unit)),
                     slot->opacity * (slot->count > 0 ? 1 : GHOST_OPACITY));
    if (slot->bar > 0 && slot->bar < 1) draw_bar(brush, area, slot);
    ui_count_draw(brush, ui_area_inset(area, round(4 * unit)), slot->count, slot->opacity);
}

void ui_slot_draw(const UiBrush *brush, UiIcons icons, UiArea area, const UiSlot *slot) {
    double unit = unit_of(area), radius = RADIUS * unit;
    bool is_lit = slot->is_focused || slot->is_selected;
    uint32_t bottom = ui_mix_colors(UI_WELL_COLOR, UI_BUTTON_TOP_COLOR, is_lit ? 0.9 : 0.22);
    uint32_t top = ui_mix_colors(UI_WELL_COLOR, bottom, is_lit ? 0.6 : 0);
    if (!slot->has_own_ground)
        ui_plate_fill(brush, area, radius, (UiInk){top, 0.78 * slot->opacity}, bottom);
    if (is_lit)
        ui_plate_rim(brush, area, radius, 2.4 * unit,
                     (UiInk){slot->is_focused ? UI_TEXT_COLOR : UI_ACCENT_COLOR, slot->opacity});
    else
        ui_plate_rim(brush, area, radius, unit, (UiInk){UI_TEXT_COLOR, 0.1 * slot->opacity});
    ui_stack_draw(brush, icons, area, slot);
}
