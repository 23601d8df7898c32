#include "ui/widgets/plates.h"

#include "core/math/maths.h"

UiArea ui_area_inset(UiArea area, double by) {
    return (UiArea){area.left + by, area.top + by, area.width - 2 * by, area.height - 2 * by};
}

UiArea ui_area_overlap(UiArea a, UiArea b) {
    double left = core_max_real(a.left, b.left), top = core_max_real(a.top, b.top);
    return (UiArea){left, top,
                    core_max_real(core_min_real(a.left + a.width, b.left + b.width) - left, 0),
                    core_max_real(core_min_real(a.top + a.height, b.top + b.height) - top, 0)};
}

UiBrush ui_brush_within(const UiBrush *brush, UiArea area) {
    UiBrush part = *brush;
    area = ui_area_overlap(
        area, (UiArea){brush->left, brush->top, brush->surface.width, brush->surface.height});
    part.surface.width = part.surface.height = 0;
    if (ui_area_is_empty(area)) return part;
    part.left = (int)floor(area.left);
    part.top = (int)floor(area.top);
    part.surface.width = (int)ceil(area.left + area.width) - part.left;
    part.surface.height = (int)ceil(area.top + area.height) - part.top;
    part.surface.pixels +=
        (size_t)(part.top - brush->top) * part.surface.stride + (size_t)(part.left - brush->left);
    return part;
}

uint32_t ui_mix_colors(uint32_t from, uint32_t to, double share) {
    return ui_blend_pixels(from, to, (uint32_t)(core_clamp_real(share, 0, 1) * UI_FULL_OPACITY));
}

typedef struct {
    UiArea area;
    double radius;
    double blur;      // The width of its edge.
    double thickness; // INFINITY if it is filled.
    UiInk ink;
    uint32_t bottom;
} Plate;

// Of a pixel whose centre is this far inside the edge.
static double coverage(const Plate *plate, double depth) {
    double share = core_clamp_real(depth / plate->blur + 0.5, 0, 1);
    if (plate->blur > 1) return depth > plate->thickness ? 0 : share * share;
    return share - core_clamp_real(depth - plate->thickness + 0.5, 0, 1);
}

static void fill_row(uint32_t *row, int width, uint32_t pixel) {
#pragma omp simd
    for (int x = 0; x < width; x++) row[x] = pixel;
}

static void lay(const UiBrush *whole, Plate plate) {
    if (ui_area_is_empty(plate.area)) return;
    UiBrush brush = ui_brush_within(whole, ui_area_inset(plate.area, -floor(plate.blur / 2)));
    UiArea area = plate.area;
    UiPoint middle = ui_area_middle(area);
    double radius = fmin(plate.radius, fmin(area.width, area.height) / 2);
    double rim = isinf(plate.thickness) ? 0 : plate.thickness;
    int right = brush.left + brush.surface.width;
    for (int y = brush.top; y < brush.top + brush.surface.height; y++) {
        uint32_t *row = brush.surface.pixels + (size_t)(y - brush.top) * brush.surface.stride;
        uint32_t color = ui_mix_colors(plate.ink.color, plate.bottom, (y - area.top) / area.height);
        double past_y = fabs(y + 0.5 - middle.y) - area.height / 2 + radius;
        // Between its ends, a row has one opacity. They are short where it passes no corner.
        double end = (past_y > 0 ? core_max_real(radius, rim) : rim) + plate.blur;
        int even_left = core_max((int)ceil(area.left + end), brush.left);
        int even_right = core_min((int)floor(area.left + area.width - end), right);
        for (int x = brush.left, next; x < right; x = next) {
            double past_x = fabs(x + 0.5 - middle.x) - area.width / 2 + radius;
            double past = past_x > 0 && past_y > 0 ? sqrt(past_x * past_x + past_y * past_y)
                                                   : core_max_real(past_x, past_y);
            uint32_t opacity =
                (uint32_t)(plate.ink.opacity * coverage(&plate, radius - past) * UI_FULL_OPACITY);
            next = x == even_left ? core_max(even_right, x + 1) : x + 1;
            if (opacity == UI_FULL_OPACITY)
                fill_row(row + (x - brush.left), next - x, color | UI_SOLID_ALPHA);
            else if (opacity)
                ui_tint_row(row + (x - brush.left), next - x, color, opacity);
        }
    }
}

void ui_plate_fill(const UiBrush *brush, UiArea area, double radius, UiInk ink, uint32_t bottom) {
    lay(brush, (Plate){area, radius, 1, INFINITY, ink, bottom});
}

void ui_plate_rim(const UiBrush *brush, UiArea area, double radius, double thickness, UiInk ink) {
    lay(brush, (Plate){area, radius, 1, fmax(round(thickness), 1), ink, ink.color});
}

void ui_plate_shadow(const UiBrush *brush, UiArea area, double radius, double reach, double depth,
                     double opacity) {
    lay(brush, (Plate){area, radius + reach / 2, fmax(2 * reach, 2), depth, {0, opacity}, 0});
}
