#include "engine/files/assets.h"

#include "core/base/spelling.h"
#include "core/os/path.h"

#include <errno.h>
#include <string.h>

static const char separators[] = "/\\";

// Follows a name one part at a time, so that nothing outside the game's folder is ever searched.
typedef struct {
    const char *name;
    char root[PATH_MAX], reached[PATH_MAX]; // Both resolved.
    bool is_lost;                           // A part was missing, so `reached` goes no further.
} Walk;

static bool is_dots(const char *part, size_t length) {
    return length <= 2 && strspn(part, ".") == length;
}

// Decided from the text alone, so that a message does not reveal which files exist.
static bool check_spelling(const char *name, CoreError *error) {
    bool has_drive = name[0] && name[1] == ':' && name[2] && strchr(separators, name[2]);
    int depth = has_drive || strspn(name, separators) ? -1 : 0;
    bool is_hidden = false;
    for (const char *part = name; *part && depth >= 0;) {
        size_t length = strcspn(part, separators);
        is_hidden |= part[0] == '.' && !is_dots(part, length);
        depth += is_dots(part, length) ? -(length == 2) : 1;
        part += length + (part[length] != '\0');
    }
    if (depth < 0) return core_fail(error, "%s: is outside the game's folder", name);
    return !is_hidden || core_fail(error, "%s: is hidden, so a game may not read it", name);
}

// Rewrites `part` as the folder spells it.
static bool match_spelling(const char *folder, const char *name, char part[PATH_MAX],
                           CoreError *error) {
    CoreFolderList list = core_folder_list(folder);
    int matches = 0;
    for (int i = 0; i < list.count && matches < 2; i++) {
        if (!core_spelling_is_alike(part, list.names[i])) continue;
        if (matches++)
            core_fail(error,
                      "%s: could mean '%s' or '%s', which differ only in letter case or encoding",
                      name, part, list.names[i]);
        (void)snprintf(part, PATH_MAX, "%s", list.names[i]);
    }
    core_folder_list_free(&list);
    return matches < 2;
}

static bool holds(const Walk *walk, const char *part, char entry[PATH_MAX]) {
    return snprintf(entry, PATH_MAX, "%s/%s", walk->reached, part) < PATH_MAX &&
           core_path_is_taken(entry);
}

static bool step(Walk *walk, char part[PATH_MAX], CoreError *error) {
    char entry[PATH_MAX];
    if (!holds(walk, part, entry)) {
        // The system might still find a name that is too long to be checked here.
        if (strlen(walk->reached) + 1 + strlen(part) >= PATH_MAX)
            return core_fail(error, "%.80s: the path is too long", walk->name);
        if (!match_spelling(walk->reached, walk->name, part, error)) return false;
        walk->is_lost = !holds(walk, part, entry);
        if (walk->is_lost) return true;
    }
    // One message for both, which does not reveal whether the link's target exists.
    if (!core_path_resolve(entry, walk->reached) || !core_path_lies_in(walk->reached, walk->root))
        return core_fail(error, "%s: links outside the game's folder, or to nothing", walk->name);
    return !strstr(walk->reached + strlen(walk->root) - 1, "/.") ||
           core_fail(error, "%s: links to a hidden file, which a game may not read", walk->name);
}

bool engine_locate_asset(const char *game_path, const char *name, char path[PATH_MAX],
                         CoreError *error) {
    if (!check_spelling(name, error)) return false;
    int folder_length = core_path_folder_length(game_path);
    Walk walk = {.name = name};
    (void)snprintf(path, PATH_MAX, "%.*s.", folder_length, game_path);
    if (!core_path_resolve(path, walk.root))
        return core_fail(error, "%s: the game's folder cannot be searched for it", name);
    memcpy(walk.reached, walk.root, PATH_MAX);
    int used = snprintf(path, PATH_MAX, "%.*s", folder_length, game_path);
    for (const char *rest = name; *rest;) {
        size_t length = strcspn(rest, separators);
        char part[PATH_MAX];
        (void)snprintf(part, sizeof part, "%.*s", (int)length, rest);
        if (!walk.is_lost && !step(&walk, part, error)) return false;
        used +=
            snprintf(path + used, (size_t)(PATH_MAX - used), "%s%s", part, rest[length] ? "/" : "");
        if (used >= PATH_MAX || length >= PATH_MAX)
            return core_fail(error, "%.80s: the path is too long", name);
        rest += length + (rest[length] != '\0');
    }
    return true;
}

bool engine_check_asset(const char *name, const char *path, CoreError *error) {
    CorePathKind kind = core_path_status(path).kind;
    if (kind == CORE_PATH_UNREACHABLE)
        return core_fail_as(error, VXK_IO, "%s: cannot read: %s", name, strerror(errno));
    return kind == CORE_PATH_FILE || core_fail(error, "%s: is not a file", name);
}

bool engine_find_asset(const char *game_path, const char *name, char path[PATH_MAX],
                       CoreError *error) {
    return engine_locate_asset(game_path, name, path, error) &&
           engine_check_asset(name, path, error);
}

bool engine_respell_path(const char *name, char path[PATH_MAX], CoreError *error) {
    int used = 0;
    path[0] = '\0';
    for (const char *rest = core_path_is_missing(name) ? name : ""; *rest && used < PATH_MAX;) {
        size_t length = strcspn(rest, separators);
        char part[PATH_MAX], entry[2 * PATH_MAX];
        (void)snprintf(part, sizeof part, "%.*s", (int)length, rest);
        (void)snprintf(entry, sizeof entry, "%s%s", path, part);
        if (!core_path_is_taken(entry) && !match_spelling(used ? path : ".", name, part, error))
            return false;
        used +=
            snprintf(path + used, (size_t)(PATH_MAX - used), "%s%s", part, rest[length] ? "/" : "");
        rest += length + (rest[length] != '\0');
    }
    return (used < PATH_MAX && core_path_is_taken(path)) ||
           snprintf(path, PATH_MAX, "%s", name) < PATH_MAX ||
           core_fail(error, "%.80s: the path is too long", name);
}
