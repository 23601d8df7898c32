#include "engine/files/shipped.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "core/os/folders.h"
#include "core/os/path.h"
#include "engine/files/assets.h"
#include "engine/files/packed.h"
#include "formats/open.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// False if it does not fit.
CORE_PRINTF(2, 3) static bool print_path(char path[PATH_MAX], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length >= 0 && length < PATH_MAX;
}

static bool fail_without_scenes(const char *folder, CoreError *error) {
    return core_fail(error, "the shipped scenes and the standard library are missing from %s",
                     folder);
}

static bool find_shipped(const char *folder, const char *name, char path[PATH_MAX]) {
    if (!folder || strchr(name, '/') || name[0] == '.') return false;
    return (print_path(path, "%s/%s.gdl", folder, name) && core_path_is_file(path)) ||
           (print_path(path, "%s/%s/%s.gdl", folder, name, name) && core_path_is_file(path));
}

typedef struct {
    CoreSuggestion suggestion;
    char best[NAME_MAX + 1]; // A folder's entries do not outlive its listing.
} Guess;

// Offers the folder's files; or with `as_shipped`, the names of the scenes in it.
static void guess_from_folder(Guess *guess, const char *folder, bool as_shipped) {
    CoreFolderList list = core_folder_list(folder);
    for (int i = 0; i < list.count; i++) {
        char *name = list.names[i], *dot = strrchr(name, '.'), path[PATH_MAX];
        if (as_shipped && dot) *dot = '\0';
        if (as_shipped ? find_shipped(folder, name, path)
                       : print_path(path, "%s/%s", folder, name) && core_path_is_file(path))
            core_suggestion_offer(&guess->suggestion, name);
        if (guess->suggestion.best == name) {
            (void)snprintf(guess->best, sizeof guess->best, "%s", name);
            guess->suggestion.best = guess->best;
        }
    }
    core_folder_list_free(&list);
}

static bool fail_with_guess(const char *name, const char *scenes, CoreError *error) {
    int length = core_path_folder_length(name);
    Guess guess = {.suggestion.typed = name + length};
    char path[PATH_MAX];
    if (length == 0 && scenes) guess_from_folder(&guess, scenes, true);
    if (print_path(path, "%.*s.", length, name)) guess_from_folder(&guess, path, false);
    bool has_guess = (print_path(path, "%s.gdl", name) && core_path_is_file(path)) ||
                     format_complete_name(name, path) ||
                     (guess.best[0] && print_path(path, "%.*s%s", length, name, guess.best));
    if (!has_guess && length == 0 && scenes && !core_path_is_folder(scenes))
        return core_fail_as(error, VXK_IO,
                            "%s: no such file, and the shipped scenes are missing from %s", name,
                            scenes);
    CoreHint hint = core_hint(has_guess ? path : NULL);
    return core_fail_as(error, VXK_IO, "%s: no such file%s%s", name,
                        length ? "" : " or shipped scene", hint.text);
}

// As `new` names it, or else as the shipped games are named. The user named only the folder, so
// the file is held to the rules for those that a game names. `path` need not exist.
static bool locate_in_folder(const char *name, char path[PATH_MAX], CoreError *error) {
    char folder[PATH_MAX], real[PATH_MAX], own_name[PATH_MAX];
    if (!print_path(folder, "%s%s", name, core_path_name(name)[0] ? "/" : ""))
        return core_fail(error, "the scene's path is too long");
    if (!engine_locate_asset(folder, "game.gdl", path, error)) return false;
    if (core_path_is_file(path) || !core_path_resolve(folder, real)) return true;
    (void)print_path(own_name, "%s.gdl", core_path_name(real));
    return own_name[0] == '.' || engine_locate_asset(folder, own_name, path, error);
}

bool engine_find_scene(const char *scenes, const char *name, char path[PATH_MAX],
                       CoreError *error) {
    bool is_folder = core_path_is_folder(name);
    EnginePackedGame packed;
    const bool is_packed = engine_find_packed_game_named(scenes, name, &packed);
    if (!is_folder && !core_path_is_missing(name))
        return print_path(path, "%s", is_packed ? packed.path : name) ||
               core_fail(error, "the scene's path is too long");
    CoreError cause;
    if (is_folder && !locate_in_folder(name, path, &cause))
        return core_fail_as(error, cause.status, "%s: %s", name, cause.message);
    if (is_folder && core_path_is_file(path)) return true;
    if (is_folder && format_of_place(name)) { // With no last slash, so that it has a name.
        int length = (int)strlen(name);
        while (length > 1 && name[length - 1] == '/') length--;
        return print_path(path, "%.*s", length, name);
    }
    if (is_packed) return print_path(path, "%s", packed.path);
    if (find_shipped(scenes, name, path)) return true;
    return is_folder ? core_fail(error, "%s: is a folder with no game.gdl; name a file in it", name)
                     : fail_with_guess(name, scenes, error);
}

bool engine_find_shipped_scene(const char *scenes, const char *name, char path[PATH_MAX],
                               CoreError *error) {
    if (!core_path_is_folder(scenes)) return fail_without_scenes(scenes, error);
    return find_shipped(scenes, name, path) ||
           core_fail(error, "%s: holds no scene named '%s'", scenes, name);
}

bool engine_list_shipped_scenes(const char *scenes,
                                void (*take)(const char *name, const char *path),
                                CoreError *error) {
    char path[PATH_MAX];
    if (!core_path_is_folder(scenes)) return fail_without_scenes(scenes, error);
    EnginePackedGame packed;
    if (engine_find_packed_game(scenes, &packed)) take(packed.name, packed.path);
    CoreFolderList list = core_folder_list(scenes);
    for (int i = 0; i < list.count; i++) {
        char *name = list.names[i], *dot = strrchr(name, '.');
        if (dot && strcmp(dot, ".gdl") == 0) *dot = '\0';
        if (find_shipped(scenes, name, path) &&
            !engine_find_packed_game_named(scenes, name, &packed))
            take(name, path);
    }
    core_folder_list_free(&list);
    return true;
}

bool engine_find_library_file(const char *scenes, const char *name, char path[PATH_MAX],
                              CoreError *error) {
    char folder[PATH_MAX], stem[NAME_MAX + 1];
    if (!core_path_is_folder(scenes)) return fail_without_scenes(scenes, error);
    (void)print_path(folder, "%s/lib", scenes);
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    if (strchr(name, '/'))
        return print_path(folder, "%s/", scenes) && engine_locate_asset(folder, name, path, error);
    if (find_shipped(folder, stem, path) || find_shipped(scenes, stem, path)) return true;
    Guess guess = {.suggestion.typed = stem};
    guess_from_folder(&guess, folder, true);
    guess_from_folder(&guess, scenes, true);
    CoreHint hint = core_hint(guess.best[0] ? guess.best : NULL);
    return core_fail(error, "the standard library has no part named '%s'%s", stem,
                     guess.best[0] ? hint.text : "; a file of your own goes in double quotes");
}

void engine_library_art_path(const char *scenes, const char *name, char path[PATH_MAX]) {
    (void)print_path(path, "%s/lib/%s", scenes, name);
}

bool engine_create_folders_of(const char *file, CoreError *error) {
    return core_folders_create_for(file, CORE_FOLDER_PRIVATE, error);
}

const char *engine_scene_identity(const char *scenes, const char *real_path) {
    if (!scenes || !core_path_lies_in(real_path, scenes)) return real_path;
    return real_path + strlen(scenes) + (real_path[strlen(scenes)] == '/');
}

uint64_t engine_hash_scene_identity(const char *identity) {
    return XXH3_64bits(identity, strlen(identity)) >> 16;
}
