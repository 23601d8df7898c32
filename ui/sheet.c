#include "ui/sheet.h"

#include "core/math/maths.h"
#include "ui/overlay.h"

// In the brush's units.
enum { MARGIN = 12, PADDING = 24, HEAD = 112, FOOT = 52, CORNER = 8, TITLE_SIZE = 30 };
enum { BUTTON_WIDTH = 480, BUTTON_PITCH = 50, TABLE_WIDTH = 800, TABLE_PITCH = 32, ROW_GAP = 5 };
enum { DIMMING = 110 };

typedef struct {
    double unit, pitch;
    UiArea card;
    int shown; // Rows.
} Layout;

static Layout lay_out(const UiBrush *brush, const UiSheet *sheet) {
    double unit = ui_brush_unit(brush);
    double pitch = round((sheet->is_table ? TABLE_PITCH : BUTTON_PITCH) * unit);
    double room = brush->height - (2 * MARGIN + HEAD + FOOT) * unit;
    int shown = core_min(core_max((int)(room / pitch), 1), sheet->count);
    double width = ((sheet->is_table ? TABLE_WIDTH : BUTTON_WIDTH) + 2 * PADDING) * unit;
    width = round(fmin(width, brush->width));
    double height = round((HEAD + FOOT) * unit + shown * pitch);
    UiArea card = {round((brush->width - width) / 2), round((brush->height - height) / 2), width,
                   height};
    return (Layout){unit, pitch, card, shown};
}

int ui_sheet_scroll(const UiBrush *brush, const UiSheet *sheet) {
    int shown = lay_out(brush, sheet).shown;
    int first = core_clamp(sheet->first, sheet->selected - shown + 1, sheet->selected);
    return core_clamp(first, 0, sheet->count - shown);
}

UiArea ui_sheet_row_area(const UiBrush *brush, const UiSheet *sheet, int row) {
    Layout layout = lay_out(brush, sheet);
    double padding = round(PADDING * layout.unit);
    return (UiArea){layout.card.left + padding,
                    layout.card.top + round(HEAD * layout.unit) +
                        (row - sheet->first) * layout.pitch,
                    layout.card.width - 2 * padding, layout.pitch - round(ROW_GAP * layout.unit)};
}

int ui_sheet_row_at(const UiBrush *brush, const UiSheet *sheet, UiPoint point) {
    Layout layout = lay_out(brush, sheet);
    UiArea top = ui_sheet_row_area(brush, sheet, sheet->first);
    double row = floor((point.y - top.top) / layout.pitch);
    bool is_on_row =
        point.x >= top.left && point.x < top.left + top.width && row >= 0 && row < layout.shown;
    return is_on_row ? sheet->first + (int)row : -1;
}

static void draw_row(const UiBrush *brush, const UiSheet *sheet, int row) {
    static const double starts[] = {0.02, 0.3, 0.66, 1}; // Of a table's columns.
    double unit = ui_brush_unit(brush);
    bool is_selected = row == sheet->selected;
    UiArea area = ui_sheet_row_area(brush, sheet, row);
    ui_brush_box(brush, area, CORNER * unit * (sheet->is_table ? 0.6 : 1),
                 is_selected ? (UiInk){UI_LABEL_COLOR, 1} : (UiInk){UI_TEXT_COLOR, 0.07});
    UiLettering style = {15 * unit,
                         {is_selected ? UI_GROUND_COLOR : UI_TEXT_COLOR, 1},
                         0.5,
                         area.width - PADDING * unit,
                         false};
    UiPoint at = {area.left + area.width / 2, area.top + area.height / 2};
    if (!sheet->is_table) ui_text_draw(brush, at, style, sheet->rows[row][0]);
    for (int column = 0; sheet->is_table && column < UI_SHEET_COLUMNS; column++) {
        at.x = area.left + starts[column] * area.width;
        style = (UiLettering){12 * unit, style.ink, 0,
                              (starts[column + 1] - starts[column] - 0.02) * area.width, false};
        ui_text_draw(brush, at, style, sheet->rows[row][column]);
        if (!is_selected) style.ink.color = UI_DIM_COLOR;
    }
}

static void draw_scroll_bar(const UiBrush *brush, const UiSheet *sheet, Layout layout) {
    UiArea top = ui_sheet_row_area(brush, sheet, sheet->first);
    UiArea bar = {top.left + top.width + 9 * layout.unit, top.top, 5 * layout.unit,
                  layout.shown * layout.pitch - ROW_GAP * layout.unit};
    ui_brush_box(brush, bar, bar.width, (UiInk){UI_TEXT_COLOR, 0.1});
    bar.top += bar.height * sheet->first / sheet->count;
    bar.height *= (double)layout.shown / sheet->count;
    ui_brush_box(brush, bar, bar.width, (UiInk){UI_DIM_COLOR, 1});
}

void ui_sheet_draw(const UiBrush *brush, const UiSheet *sheet) {
    Layout layout = lay_out(brush, sheet);
    UiArea card = layout.card;
    double unit = layout.unit, middle = card.left + card.width / 2;
    double room = card.width - PADDING * unit;
    const UiSurface *surface = &brush->surface;
    ui_surface_tint(surface, (UiRectangle){0, 0, surface->width, surface->height}, UI_GROUND_COLOR,
                    DIMMING);
    ui_brush_box(brush, card, 2 * CORNER * unit, (UiInk){UI_GROUND_COLOR, 0.86});
    ui_text_draw(brush, (UiPoint){middle, card.top + 46 * unit},
                 (UiLettering){TITLE_SIZE * unit, {sheet->title_color, 1}, 0.5, room, false},
                 sheet->title);
    UiLettering small = {12 * unit, {UI_DIM_COLOR, 1}, 0.5, room, false};
    ui_text_draw(brush, (UiPoint){middle, card.top + 87 * unit}, small, sheet->subtitle);
    for (int i = 0; i < layout.shown; i++) draw_row(brush, sheet, sheet->first + i);
    if (layout.shown < sheet->count) draw_scroll_bar(brush, sheet, layout);
    small.size = 11 * unit;
    ui_text_draw(brush, (UiPoint){middle, card.top + card.height - 28 * unit}, small, sheet->hint);
}
