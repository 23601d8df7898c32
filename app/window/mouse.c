#include "app/window/mouse.h"

#include <math.h>

// Every sweep of a real mouse ends in reports under this size, so a wrong guess is soon undone.
enum { SMALL_REPORT = 24 };

static double length(AppMouseMotion motion) { return fmax(fabs(motion.x), fabs(motion.y)); }

AppMouseMotion app_mouse_filter(AppMouseFilter *filter, AppMouseMotion report) {
    AppMouseMotion change = {report.x - filter->previous.x, report.y - filter->previous.y};
    double size = length(report);
    bool is_steady = length(change) <= size / 4;
    filter->previous = report;
    filter->sweep = size < SMALL_REPORT ? 0 : size + (is_steady ? filter->sweep : 0);
    if (size < SMALL_REPORT) filter->is_absolute = false;
    if (filter->sweep > APP_MOUSE_MAX_SWEEP) filter->is_absolute = true;

    AppMouseMotion motion = filter->is_absolute ? change : report;
    return length(motion) > APP_MOUSE_MAX_REPORT ? (AppMouseMotion){0, 0} : motion;
}
