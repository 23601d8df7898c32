#include "ui/brush.h"

#include "core/math/maths.h"

#define SMALLEST_UNIT 0.6   // Any smaller, and the least text cannot be read.
#define VIGNETTE_START 0.15 // Of the squared distance from the middle, which is 1 in a corner.

UiBrush ui_brush(const UiSurface *surface, UiTypeface *typeface) {
    return (UiBrush){*surface, typeface, surface->width, surface->height, 0, 0};
}

double ui_brush_unit(const UiBrush *brush) {
    return fmax(fmin(brush->width / 960.0, brush->height / 720.0), SMALLEST_UNIT);
}

// The pixels of the picture that are both in the area and on the surface.
typedef struct {
    int left, top, right, bottom;
} Span;

static Span clip(const UiBrush *brush, UiArea area) {
    return (Span){core_max((int)floor(area.left), brush->left),
                  core_max((int)floor(area.top), brush->top),
                  core_min((int)ceil(area.left + area.width), brush->left + brush->surface.width),
                  core_min((int)ceil(area.top + area.height), brush->top + brush->surface.height)};
}

static uint32_t *pixel_at(const UiBrush *brush, int x, int y) {
    return brush->surface.pixels + (size_t)(y - brush->top) * brush->surface.stride +
           (x - brush->left);
}

static inline void lay(uint32_t *pixel, uint32_t color, double opacity) {
    *pixel = ui_blend_pixels(*pixel, color | UI_SOLID_ALPHA, (uint32_t)(opacity * UI_FULL_OPACITY));
}

// Of a pixel whose centre is this far inside an edge.
static double coverage(double depth) { return core_clamp_real(depth + 0.5, 0, 1); }

void ui_brush_box(const UiBrush *brush, UiArea area, double corner_radius, UiInk ink) {
    double half_width = area.width / 2, half_height = area.height / 2;
    double radius = fmin(corner_radius, fmin(half_width, half_height));
    Span span = clip(brush, area);
    for (int y = span.top; y < span.bottom; y++) {
        double past_y = fabs(y + 0.5 - area.top - half_height) - half_height + radius;
        // Between its ends, a row has one opacity. That goes on into the corners while it is full.
        const double inner = radius - 1, rise = core_max_real(past_y, 0),
                     end_width =
                         radius + 1 - (rise < inner ? sqrt(inner * inner - rise * rise) : 0);
        const int even_left = core_max((int)ceil(area.left + end_width), span.left),
                  even_right = core_min((int)floor(area.left + area.width - end_width), span.right);
        for (int x = span.left, end; x < span.right; x = end) {
            double past_x = fabs(x + 0.5 - area.left - half_width) - half_width + radius;
            double past = past_x > past_y ? past_x : past_y;
            if (past_x > 0 && past_y > 0) past = sqrt(past_x * past_x + past_y * past_y);
            double share = radius - past >= 0.5 ? 1 : coverage(radius - past);
            end = x == even_left ? core_max(even_right, x + 1) : x + 1;
            ui_tint_row(pixel_at(brush, x, y), end - x, ink.color,
                        (uint32_t)(ink.opacity * share * UI_FULL_OPACITY));
        }
    }
}

void ui_brush_line(const UiBrush *brush, UiPoint from, UiPoint to, double radius, UiInk ink) {
    UiPoint run = {to.x - from.x, to.y - from.y};
    double squared = run.x * run.x + run.y * run.y, reach = radius + 1;
    Span span = clip(brush, (UiArea){fmin(from.x, to.x) - reach, fmin(from.y, to.y) - reach,
                                     fabs(run.x) + 2 * reach, fabs(run.y) + 2 * reach});
    for (int y = span.top; y < span.bottom; y++) {
        // Only so far to each side of where the line crosses the row.
        double crossing = run.y != 0 ? from.x + (y + 0.5 - from.y) * run.x / run.y : from.x,
               spread = run.y != 0 ? reach * sqrt(squared) / fabs(run.y) + 1 : INFINITY;
        int right = (int)core_clamp_real(crossing + spread, span.left, span.right);
        for (int x = (int)core_clamp_real(crossing - spread, span.left, span.right); x < right;
             x++) {
            UiPoint off = {x + 0.5 - from.x, y + 0.5 - from.y};
            double along =
                squared > 0 ? core_clamp_real((off.x * run.x + off.y * run.y) / squared, 0, 1) : 0;
            off = (UiPoint){off.x - along * run.x, off.y - along * run.y};
            double share = coverage(radius - sqrt(off.x * off.x + off.y * off.y));
            lay(pixel_at(brush, x, y), ink.color, ink.opacity * share);
        }
    }
}

void ui_brush_vignette(const UiBrush *brush, UiInk ink) {
    Span span = clip(brush, (UiArea){0, 0, brush->width, brush->height});
    double step = 2.0 / brush->width, gain = ink.opacity / (1 - VIGNETTE_START);
    for (int y = span.top; y < span.bottom; y++) {
        double down = (2 * y + 1.0) / brush->height - 1;
        for (int x = span.left; x < span.right; x++) {
            double across = (x + 0.5) * step - 1;
            double past = (across * across + down * down) / 2 - VIGNETTE_START;
            if (past > 0) lay(pixel_at(brush, x, y), ink.color, past * gain);
        }
    }
}

void ui_brush_glyph(const UiBrush *brush, UiPoint pen, UiGlyph glyph, UiInk ink) {
    int left = (int)round(pen.x) + glyph.left, top = (int)round(pen.y) + glyph.top;
    Span span = clip(brush, (UiArea){left, top, glyph.width, glyph.height});
    for (int y = span.top; y < span.bottom; y++) {
        const uint8_t *row = glyph.coverage + (size_t)(y - top) * (size_t)glyph.width;
        for (int column = span.left; column < span.right; column++)
            if (row[column - left])
                lay(pixel_at(brush, column, y), ink.color, ink.opacity * row[column - left] / 255);
    }
}
