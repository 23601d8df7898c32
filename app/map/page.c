#include "app/map/page.h"

#include "app/map/folder.h"
#include "app/map/pointing.h"
#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/os/file.h"
#include "core/os/folders.h"
#include "core/os/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SETTINGS_PLACE "@SETTINGS@"

enum { MOST_TITLE_BYTES = 256, MOST_SETTINGS_BYTES = 1024 + 6 * MOST_TITLE_BYTES };

extern const CoreEmbeddedFile app_map_page_files[], app_leaflet_files[];

typedef struct {
    char text[6 * MOST_TITLE_BYTES];
} Escaped;

// For a JSON string inside a script element, which "</script" or "<!--" would break out of.
static Escaped escape(const char *title) {
    char printable[MOST_TITLE_BYTES];
    Escaped escaped = {0};
    char *to = escaped.text;
    for (const char *at = core_text_printable(title, printable, sizeof printable); *at; at++)
        to += snprintf(to, sizeof "\\u0000", strchr("<>&\"\\", *at) ? "\\u%04x" : "%c", *at);
    return escaped;
}

static void describe(const AppMapJob *job, const char *title, char json[MOST_SETTINGS_BYTES]) {
    const AppMapLayout *layout = &job->layout;
    const AppMapRectangle outline = app_map_outline(layout);
    const CoreVec3 forward = layout->forward, right = layout->right, up = layout->up;
    const Escaped escaped = escape(title);
    uint64_t stamp = 0;
    for (int i = 0; i < 4; i++)
        if (job->plan.roots[i] != APP_NO_NODE) stamp += job->plan.at[job->plan.roots[i]].stamp;
    (void)snprintf(json, MOST_SETTINGS_BYTES,
                   "{\"title\": \"%s\",\n"
                   " \"forward\": [%.17g, %.17g, %.17g],\n"
                   " \"right\": [%.17g, %.17g, %.17g],\n"
                   " \"up\": [%.17g, %.17g, %.17g],\n"
                   " \"scale\": %.17g, \"outline\": [%.0f, %.0f, %.0f, %.0f], \"middle\": %d,\n"
                   " \"tileSide\": %d, \"raysASide\": %d, \"topLevel\": %d,\n"
                   " \"stamp\": \"%016" PRIx64 "\"}",
                   escaped.text, forward.x, forward.y, forward.z, right.x, right.y, right.z, up.x,
                   up.y, up.z, layout->scale, floor(outline.left), floor(outline.top),
                   ceil(outline.right), ceil(outline.bottom),
                   layout->extent.low.y + (layout->extent.high.y - layout->extent.low.y) / 2,
                   APP_TILE_SIDE, app_pointing_side(layout), job->plan.top_level, stamp);
}

static bool holds(const char *path, const void *bytes, size_t size) {
    CoreBytes file = {0};
    const bool is_same = core_path_is_file(path) &&
                         core_file_read(path, size, &file, &(CoreError){0}) && file.size == size &&
                         memcmp(file.bytes, bytes, size) == 0;
    core_bytes_free(&file);
    return is_same;
}

static bool put_in_place(const char *path, const void *bytes, size_t size, CoreError *error) {
    return holds(path, bytes, size) || (core_folders_create_for(path, CORE_FOLDER_SHARED, error) &&
                                        core_file_write(path, bytes, size, error));
}

static bool write_index(const AppMapJob *job, const char *title, const char *path,
                        CoreError *error) {
    const char *form = (const char *)app_map_page_files[0].bytes;
    const char *place = strstr(form, SETTINGS_PLACE);
    const size_t room = app_map_page_files[0].size + MOST_SETTINGS_BYTES;
    char settings[MOST_SETTINGS_BYTES], *page = malloc(room);
    if (!page) return core_fail_out_of_memory(error);
    describe(job, title, settings);
    const int size = snprintf(page, room, "%.*s%s%s", (int)(place - form), form, settings,
                              place + strlen(SETTINGS_PLACE));
    const bool is_written = put_in_place(path, page, (size_t)size, error);
    free(page);
    return is_written;
}

// Leaflet's files bear no mark of ours. They are ours if the page is, which is written first.
bool app_map_write_page(const AppMapJob *job, const char *title, CoreError *error) {
    const AppMapPath index = app_map_path(job->folder, "index.html");
    if (!app_map_may_replace(index.text, error)) return false;
    const bool has_page = core_path_status(index.text).size > 0;
    for (const CoreEmbeddedFile *file = app_leaflet_files; file->name; file++) {
        const AppMapPath path = app_map_path(job->folder, "leaflet/%s", file->name);
        if (core_path_is_taken(path.text) && !holds(path.text, file->bytes, file->size) &&
            (!has_page || !core_path_is_file(path.text) || core_path_is_link(path.text)))
            return app_map_refuse_to_replace(path.text, error);
    }
    if (!write_index(job, title, index.text, error)) return false;
    for (const CoreEmbeddedFile *file = app_leaflet_files; file->name; file++) {
        const AppMapPath path = app_map_path(job->folder, "leaflet/%s", file->name);
        if (!put_in_place(path.text, file->bytes, file->size, error)) return false;
    }
    return true;
}
