// Remote desktops and virtual machines may report where the pointer is, when asked how far it
// moved. Taken as motion, those positions spin the view without end. This filter notices them, and
// then gives their differences.
#ifndef APP_WINDOW_MOUSE_H
#define APP_WINDOW_MOUSE_H
#include <stdbool.h>

typedef struct {
    double x, y; // In counts, right and down.
} AppMouseMotion;

// Starts as {0}.
typedef struct {
    AppMouseMotion previous;
    double sweep; // The length of the present run of large reports that are nearly alike.
    bool is_absolute;
} AppMouseFilter;

enum {
    APP_MOUSE_MAX_SWEEP = 4000,  // More than a full turn of the view, which no hand keeps steady.
    APP_MOUSE_MAX_REPORT = 1000, // No hand moves so far between two reports.
};

AppMouseMotion app_mouse_filter(AppMouseFilter *filter, AppMouseMotion report);
#endif
