// Notices when files change, however a text editor saves them. It polls their paths, which needs
// nothing of the platform or the file system, and follows a file that is replaced.
#ifndef APP_WINDOW_WATCHER_H
#define APP_WINDOW_WATCHER_H
#include "core/base/error.h"

#include <stdint.h>

// In seconds.
#define APP_WATCH_PERIOD 0.015 // A change is reported once two looks, this far apart, agree.
#define APP_WATCH_GRACE 0.5    // A file that is empty or gone is probably still being saved.

typedef struct {
    char *path;
    uint64_t status, contents; // Hashes.
    bool is_void;              // Empty or missing.
} AppWatchedFile;

// Starts as {0}.
typedef struct {
    AppWatchedFile *files;
    int count;
    double looked_at, due;
    bool is_unsettled;
} AppWatcher;

// Watches these in place of the last. One that was watched already is not looked at afresh, so a
// change since the last poll is not lost.
bool app_watcher_follow(AppWatcher *watcher, const char *const *paths, int count, CoreError *error);
void app_watcher_free(AppWatcher *watcher);

bool app_watcher_poll(AppWatcher *watcher, double now); // True once for each change.
#endif
