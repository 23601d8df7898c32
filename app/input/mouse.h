// Remote desktops and virtual machines may report where the pointer is, when asked how far it
// moved. Taken as motion, those positions spin the view without end. They are known by naming the
// place where the desktop has the pointer, and the filter then gives their differences.
#ifndef APP_INPUT_MOUSE_H
#define APP_INPUT_MOUSE_H
#include <stdbool.h>

typedef struct {
    double x, y; // Right and down.
} AppMouseMotion;

// In the desktop's pixels. All zero if the desktop does not say.
typedef struct {
    AppMouseMotion pointer;
    AppMouseMotion first, last; // The corners of the window, which the pointer cannot leave.
    AppMouseMotion size;        // Of the whole desktop.
} AppMousePlace;

// Starts as {0}.
typedef struct {
    AppMousePlace place; // Look it up before reading the reports that are waiting.
    AppMouseMotion unit; // The pixels in a count, while reports are positions. Otherwise zero.
    // Since the last take:
    int count;
    AppMouseMotion start, latest, sum;
    bool has_named_place;
} AppMouseFilter;

// No hand moves so far between two reports. A tablet's first report may.
enum { APP_MOUSE_MAX_REPORT = 8000 };

void app_mouse_report(AppMouseFilter *filter, AppMouseMotion report);
AppMouseMotion app_mouse_take(AppMouseFilter *filter); // The motion since the last take.
#endif
