#include "ui/polygon.h"

#include "core/math/maths.h"

// Negative outside.
static double depth_in(const UiPoint *corners, int count, UiPoint point) {
    double least = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < count; i++) {
        const UiPoint from = corners[i], to = corners[(i + 1) % count];
        const UiPoint run = {to.x - from.x, to.y - from.y},
                      off = {point.x - from.x, point.y - from.y};
        const double along = core_clamp_real(
            (off.x * run.x + off.y * run.y) / (run.x * run.x + run.y * run.y), 0, 1);
        const UiPoint gap = {off.x - along * run.x, off.y - along * run.y};
        least = core_min_real(gap.x * gap.x + gap.y * gap.y, least);
        if ((from.y > point.y) != (to.y > point.y) && off.x < run.x * off.y / run.y)
            is_inside = !is_inside;
    }
    return is_inside ? sqrt(least) : -sqrt(least);
}

void ui_polygon_draw(const UiBrush *brush, const UiPoint *corners, int count, double margin,
                     UiInk ink) {
    const UiSurface *surface = &brush->surface;
    UiPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        low = (UiPoint){fmin(low.x, corners[i].x), fmin(low.y, corners[i].y)};
        high = (UiPoint){fmax(high.x, corners[i].x), fmax(high.y, corners[i].y)};
    }
    const int left = (int)core_clamp_real(low.x - margin - 1 - brush->left, 0, surface->width),
              right = (int)core_clamp_real(high.x + margin + 2 - brush->left, 0, surface->width),
              top = (int)core_clamp_real(low.y - margin - 1 - brush->top, 0, surface->height),
              bottom = (int)core_clamp_real(high.y + margin + 2 - brush->top, 0, surface->height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            const UiPoint middle = {x + brush->left + 0.5, y + brush->top + 0.5};
            const double share =
                core_clamp_real(depth_in(corners, count, middle) + margin + 0.5, 0, 1);
            ui_tint_row(surface->pixels + (size_t)y * surface->stride + x, 1, ink.color,
                        (uint32_t)(share * ink.opacity * UI_FULL_OPACITY));
        }
}
