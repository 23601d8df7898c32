#include "app/input/mouse.h"

#include "core/math/maths.h"

enum { SHORT_REPORT = 24, LONG_REPORT = 1000 };

static double length(AppMouseMotion motion) { return fmax(fabs(motion.x), fabs(motion.y)); }

static bool has_positions(const AppMouseFilter *filter) { return filter->unit.x > 0; }

static bool is_at(double pixel, double pointer, double first, double last) {
    return fabs(pixel - pointer) <= 1 || fabs(core_clamp_real(pixel, first, last) - pointer) < 1;
}

// A real motion names the place that it leads to if it starts from the desktop's first corner, or
// ends in the window's last.
static bool is_likely_motion(const AppMousePlace *place, AppMouseMotion pixel) {
    bool is_cornered = pixel.x >= place->last.x && pixel.y >= place->last.y;
    return pixel.x < 1 || pixel.y < 1 || pixel.x > place->size.x || pixel.y > place->size.y ||
           length(pixel) < (is_cornered ? LONG_REPORT : SHORT_REPORT);
}

static AppMouseMotion in_pixels(AppMouseMotion report, AppMouseMotion unit) {
    return (AppMouseMotion){report.x * unit.x, report.y * unit.y};
}

static bool names_place(const AppMousePlace *place, AppMouseMotion pixel) {
    return pixel.x >= 0 && pixel.y >= 0 &&
           is_at(pixel.x, place->pointer.x, place->first.x, place->last.x) &&
           is_at(pixel.y, place->pointer.y, place->first.y, place->last.y);
}

// Positions are in pixels, or in the 15 or 16 bits that a virtual tablet spreads over the desktop.
static void look_for_unit(AppMouseFilter *filter, AppMouseMotion report) {
    const AppMousePlace *place = &filter->place;
    const AppMouseMotion size = place->size;
    const AppMouseMotion units[] = {
        {1, 1}, {size.x / 32768, size.y / 32768}, {size.x / 65536, size.y / 65536}};
    for (size_t i = 0; i < CORE_COUNT(units) && !filter->has_named_place; i++) {
        AppMouseMotion pixel = in_pixels(report, units[i]);
        filter->has_named_place = names_place(place, pixel) && !is_likely_motion(place, pixel);
        if (filter->has_named_place) filter->unit = units[i];
    }
}

void app_mouse_report(AppMouseFilter *filter, AppMouseMotion report) {
    if (filter->count++ == 0) filter->start = has_positions(filter) ? filter->latest : report;
    filter->latest = report;
    if (length(report) <= APP_MOUSE_MAX_REPORT)
        filter->sum = (AppMouseMotion){filter->sum.x + report.x, filter->sum.y + report.y};
    if (report.x < 0 || report.y < 0) { // No position is.
        filter->unit = (AppMouseMotion){0, 0};
        filter->has_named_place = false;
    }
    // The place may be older than all of these reports.
    filter->has_named_place |=
        has_positions(filter) &&
        (names_place(&filter->place, in_pixels(report, filter->unit)) ||
         names_place(&filter->place, in_pixels(filter->start, filter->unit)));
    look_for_unit(filter, report);
}

AppMouseMotion app_mouse_take(AppMouseFilter *filter) {
    AppMouseMotion motion = filter->sum, start = filter->start, latest = filter->latest;
    if (filter->has_named_place)
        motion = in_pixels((AppMouseMotion){latest.x - start.x, latest.y - start.y}, filter->unit);
    else if (filter->count > 0)
        filter->unit = (AppMouseMotion){0, 0};
    *filter = (AppMouseFilter){.place = filter->place, .unit = filter->unit, .latest = latest};
    return motion;
}
