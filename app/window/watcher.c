#include "app/window/watcher.h"

#include "core/math/maths.h"
#include "core/os/clock.h"
#include "core/os/file.h"
#include "core/os/path.h"

#include <stdlib.h>
#include <xxhash.h>

// Some file systems keep times to two seconds, so a file that young may change and keep its status.
// It is read as well, unless it is far larger than anything typed.
enum { YOUNG_SECONDS = 3, LARGEST_READ = 1 << 20 };

// True if it has changed.
static bool look_at(AppWatchedFile *file) {
    AppWatchedFile before = *file;
    CorePathStatus status = core_path_status(file->path);
    if (status.kind != CORE_PATH_FILE) status = (CorePathStatus){0};
    const uint64_t facts[] = {status.serial, (uint64_t)status.size, status.written_at,
                              status.changed_at};
    file->status = XXH3_64bits(facts, sizeof facts);
    file->is_void = status.size == 0;
    bool is_young =
        fabs((double)core_clock_date() - (double)status.changed_at) <= YOUNG_SECONDS * 1e9;
    CoreBytes contents;
    if (!file->is_void && status.size <= LARGEST_READ &&
        (is_young || file->status != before.status) &&
        core_file_read(file->path, LARGEST_READ, &contents, &(CoreError){0})) {
        file->contents = XXH3_64bits(contents.bytes, contents.size);
        core_bytes_free(&contents);
    }
    return file->status != before.status || file->contents != before.contents;
}

void app_watcher_free(AppWatcher *watcher) {
    for (int i = 0; i < watcher->count; i++) free(watcher->files[i].path);
    free(watcher->files);
    *watcher = (AppWatcher){0};
}

bool app_watcher_follow(AppWatcher *watcher, const char *const *paths, int count,
                        CoreError *error) {
    AppWatcher next = {.files = calloc((size_t)count + 1, sizeof *next.files)};
    for (; next.files && next.count < count; next.count++) {
        AppWatchedFile *file = &next.files[next.count];
        for (int i = 0; i < watcher->count; i++)
            if (strcmp(watcher->files[i].path, paths[next.count]) == 0) *file = watcher->files[i];
        bool is_known = file->path;
        file->path = strdup(paths[next.count]);
        if (!file->path) break;
        if (!is_known) look_at(file);
    }
    if (next.count < count) {
        app_watcher_free(&next);
        return core_fail_out_of_memory(error);
    }
    app_watcher_free(watcher);
    *watcher = next;
    return true;
}

bool app_watcher_poll(AppWatcher *watcher, double now) {
    if (now - watcher->looked_at < APP_WATCH_PERIOD) return false;
    watcher->looked_at = now;
    bool has_changed = false, is_void = false;
    for (int i = 0; i < watcher->count; i++) {
        if (!look_at(&watcher->files[i])) continue;
        has_changed = true;
        is_void |= watcher->files[i].is_void;
    }
    if (has_changed) {
        watcher->is_unsettled = true;
        watcher->due = now + (is_void ? APP_WATCH_GRACE : 0);
    }
    if (has_changed || !watcher->is_unsettled || now < watcher->due) return false;
    watcher->is_unsettled = false;
    return true;
}
