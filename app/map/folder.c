#include "app/map/folder.h"

#include "core/image/image_file.h"
#include "core/os/descriptor.h"
#include "core/os/folders.h"
#include "core/os/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { START_BYTES = 128, END_BYTES = 4 };

// A file that is cut short does not end with these.
static const struct {
    const char *extension, *end;
} kinds[] = {{".png", "\xae\x42\x60\x82"}, {".js", "\");\n"}};
enum { PICTURE, SCRIPT };

AppMapPath app_map_path(const char *folder, const char *format, ...) {
    AppMapPath path;
    const size_t size = strlen(folder);
    const int length = snprintf(path.text, APP_LONGEST_MAP_FOLDER, "%s%s", folder,
                                size && folder[size - 1] == '/' ? "" : "/");
    const size_t used = (size_t)core_clamp(length, 0, APP_LONGEST_MAP_FOLDER - 1);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(path.text + used, sizeof path.text - used, format, arguments);
    va_end(arguments);
    return path;
}

static AppMapPath path_of(const char *folder, AppTile tile, int kind) {
    return app_map_path(folder, "tiles/%d/%d/%d%s", tile.level, tile.x, tile.y,
                        kinds[kind].extension);
}

static bool fail_to(const char *verb, const char *path, CoreError *error) {
    return core_fail_as(error, VXK_IO, "%s: cannot %s: %s", path, verb, strerror(errno));
}

typedef struct {
    char text[sizeof APP_MAP_MARK + 16];
} Note;

static Note note_of(uint64_t stamp) {
    Note note;
    (void)snprintf(note.text, sizeof note.text, APP_MAP_MARK "%016" PRIx64, stamp);
    return note;
}

typedef struct {
    bool is_vacant; // Missing or empty.
    char start[START_BYTES + 1], end[END_BYTES];
} Ends;

// What is no plain file has blank ends.
static bool read_ends(const char *path, Ends *ends, CoreError *error) {
    const CorePathStatus status = core_path_status(path);
    *ends =
        (Ends){.is_vacant = status.kind == CORE_PATH_FILE
                                ? status.size == 0
                                : status.kind == CORE_PATH_UNREACHABLE && !core_path_is_link(path)};
    if (ends->is_vacant || status.kind != CORE_PATH_FILE) return true;
    const int file = core_descriptor_open(path, false);
    const uint64_t end = status.size > END_BYTES ? (uint64_t)status.size - END_BYTES : 0;
    const bool is_read =
        (file >= 0 && core_descriptor_read_at(file, 0, ends->start, START_BYTES) >= 0 &&
         core_descriptor_read_at(file, end, ends->end, END_BYTES) >= 0) ||
        fail_to("read", path, error);
    core_descriptor_close(file);
    for (int i = 0; i < START_BYTES; i++)
        if (!ends->start[i]) ends->start[i] = ' ';
    return is_read;
}

bool app_map_refuse_to_replace(const char *path, CoreError *error) {
    return core_fail(
        error, "%s: is in the way, and no map made it: move it, or give another folder", path);
}

static bool read_own_ends(const char *path, Ends *ends, CoreError *error) {
    return read_ends(path, ends, error) && (ends->is_vacant || strstr(ends->start, APP_MAP_MARK) ||
                                            app_map_refuse_to_replace(path, error));
}

bool app_map_may_replace(const char *path, CoreError *error) {
    return read_own_ends(path, &(Ends){0}, error);
}

bool app_tile_check(const char *folder, const AppMapNode *node, bool *is_stale, CoreError *error) {
    const Note note = note_of(node->stamp);
    *is_stale = false;
    for (int kind = PICTURE; kind <= (node->tile.level == 0 ? SCRIPT : PICTURE); kind++) {
        const AppMapPath path = path_of(folder, node->tile, kind);
        Ends ends;
        if (!read_own_ends(path.text, &ends, error)) return false;
        *is_stale |=
            !strstr(ends.start, note.text) || memcmp(ends.end, kinds[kind].end, END_BYTES) != 0;
    }
    return true;
}

static bool write_script(const char *path, const Note *note, CoreBytes script, CoreError *error) {
    CoreOutput output;
    char line[sizeof note->text + sizeof "// \n"];
    if (!core_output_open(&output, path, error)) return false;
    (void)core_output_write(&output, line,
                            (size_t)snprintf(line, sizeof line, "// %s\n", note->text));
    (void)core_output_write(&output, script.bytes, script.size);
    return core_output_commit(&output, error);
}

bool app_tile_write(const char *folder, const AppMapNode *node, const CoreImage *image,
                    CoreBytes script, CoreError *error) {
    const AppMapPath picture = path_of(folder, node->tile, PICTURE),
                     cells = path_of(folder, node->tile, SCRIPT);
    const Note note = note_of(node->stamp);
    return core_folders_create_for(picture.text, CORE_FOLDER_SHARED, error) &&
           (!script.bytes || write_script(cells.text, &note, script, error)) &&
           core_image_write_noted(image, note.text, picture.text, error);
}

bool app_tile_read(const char *folder, AppTile tile, CoreImage *image) {
    const AppMapPath path = path_of(folder, tile, PICTURE);
    if (core_image_read_png(image, path.text, &(CoreError){0}) && image->width == APP_TILE_SIDE &&
        image->height == APP_TILE_SIDE)
        return true;
    core_image_free(image);
    return false;
}

typedef struct {
    const AppMapPlan *plan;
    int32_t numbers[3]; // Of the path so far: level, x and y.
    int tiles, files;   // Removed.
    CoreError *error;
} Sweep;

// Only as we would have written it.
static bool is_numbered(const char *name, const char *extension, int32_t *number) {
    char ours[32];
    *number = (int32_t)core_clamp_real((double)strtoll(name, NULL, 10), INT32_MIN, INT32_MAX);
    (void)snprintf(ours, sizeof ours, "%d%s", *number, extension);
    return strcmp(name, ours) == 0;
}

static bool sweep_file(Sweep *sweep, const char *path) {
    int32_t *numbers = sweep->numbers;
    for (int kind = PICTURE; kind <= SCRIPT; kind++) {
        Ends ends;
        if (!is_numbered(core_path_name(path), kinds[kind].extension, &numbers[2]) ||
            app_map_plan_has(sweep->plan, (AppTile){numbers[0], numbers[1], numbers[2]}) ||
            !read_ends(path, &ends, &(CoreError){0}) || !strstr(ends.start, APP_MAP_MARK))
            continue;
        if (remove(path) != 0 && errno != ENOENT) return fail_to("remove it", path, sweep->error);
        sweep->tiles += kind == PICTURE;
        sweep->files++;
    }
    return true;
}

static bool sweep_folder(Sweep *sweep, const char *folder, int depth) {
    CoreFolderList list = core_folder_list(folder);
    const int files_before = sweep->files;
    bool is_swept = true;
    for (int i = 0; i < list.count && is_swept; i++) {
        const AppMapPath path = app_map_path(folder, "%s", list.names[i]);
        if (core_path_is_link(path.text)) continue;
        if (depth == 2)
            is_swept = sweep_file(sweep, path.text);
        else if (is_numbered(list.names[i], "", &sweep->numbers[depth]))
            is_swept = sweep_folder(sweep, path.text, depth + 1);
    }
    core_folder_list_free(&list);
    if (depth > 0 && sweep->files > files_before) (void)remove(folder); // Only if it is empty now.
    return is_swept;
}

bool app_map_remove_unplanned(const char *folder, const AppMapPlan *plan, int *count,
                              CoreError *error) {
    Sweep sweep = {plan, .error = error};
    const AppMapPath tiles = app_map_path(folder, "tiles");
    const bool is_swept = sweep_folder(&sweep, tiles.text, 0);
    *count = sweep.tiles;
    return is_swept;
}
