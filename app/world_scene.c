// Keeps a scene's files, and the list of its levels, in its world.
#include "app/scene_internal.h"
#include "app/world_names.h"

#include <stdlib.h>

// Sets `has_differed`, and never clears it.
static bool update_blob(SvoWorld *world, const char *name, CoreBytes wanted, bool *has_differed,
                        CoreError *error) {
    CoreBytes saved;
    if (!svo_world_read_blob(world, name, &saved, error)) return false;
    bool is_same = saved.size == wanted.size &&
                   (!wanted.size || memcmp(saved.bytes, wanted.bytes, wanted.size) == 0);
    core_bytes_free(&saved);
    *has_differed |= !is_same;
    return is_same || svo_world_write_blob(world, name, wanted.bytes, wanted.size, error);
}

static bool uses_blob(const AppScene *scene, const char *name) {
    for (int i = 0; i < scene->file_count; i++)
        if (scene->files[i].contents.size && strcmp(scene->files[i].blob_name, name) == 0)
            return true;
    return false;
}

static bool update_files(const AppScene *scene, bool *has_differed, CoreError *error) {
    SvoWorld *world = scene->world;
    for (int i = 0; i < scene->file_count; i++) {
        const AppSceneFile *file = &scene->files[i];
        if (file->contents.size &&
            !update_blob(world, file->blob_name, file->contents, has_differed, error))
            return false;
    }
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *name = svo_world_name(world, i);
        bool is_file =
            app_name_after(name, APP_ASSET_PREFIX) || app_name_after(name, APP_LIBRARY_PREFIX);
        if (is_file && !uses_blob(scene, name) &&
            !update_blob(world, name, (CoreBytes){0}, has_differed, error))
            return false;
    }
    return true;
}

// A list of levels is their names, each followed by a zero.
static bool list_levels(const AppScene *scene, CoreBytes *list, CoreError *error) {
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, &list->size);
    if (!stream) return core_fail_out_of_memory(error);
    if (scene->model) (void)fwrite(APP_MODEL_LEVEL, 1, sizeof APP_MODEL_LEVEL, stream);
    for (int i = 0; scene->game && i < gdl_game_level_count(scene->game); i++)
        (void)fprintf(stream, "%s%c", gdl_game_level(scene->game, i)->name, '\0');
    bool is_listed = !ferror(stream);
    is_listed &= fclose(stream) == 0;
    list->bytes = (uint8_t *)bytes;
    return is_listed || core_fail_out_of_memory(error);
}

// The first name at or after `*at` that the other list lacks, or NULL.
static const char *next_unmatched(CoreBytes list, size_t *at, CoreBytes other) {
    while (*at < list.size) {
        const char *name = (const char *)list.bytes + *at;
        *at += strlen(name) + 1;
        size_t match = 0;
        while (match < other.size && strcmp((const char *)other.bytes + match, name) != 0)
            match += strlen((const char *)other.bytes + match) + 1;
        if (match >= other.size) return name;
    }
    return NULL;
}

static bool rename_level(SvoWorld *world, const char *from, const char *to, CoreError *error) {
    static const char *const prefixes[] = {APP_EDITS_PREFIX, APP_VIEW_PREFIX};
    for (size_t i = 0; i < CORE_COUNT(prefixes); i++) {
        AppWorldName old_name = app_world_name(prefixes[i], from);
        AppWorldName new_name = app_world_name(prefixes[i], to);
        if (!svo_world_rename(world, old_name.text, new_name.text, error)) return false;
    }
    return true;
}

static bool has_edits(const SvoWorld *world, const char *level) {
    AppWorldName name = app_world_name(APP_EDITS_PREFIX, level);
    return app_world_has_name(world, name.text);
}

// With no Level in a file, a landscape stops being a level once another uses it. If that leaves
// one level, it is the same place under a new name. NULL otherwise.
static const char *find_heir(const AppScene *scene, const char *gone) {
    const GdlGame *game = scene->game;
    if (!game || gdl_game_level_count(game) != 1 || !gdl_game_find(game, GDL_KIND_LANDSCAPE, gone))
        return NULL;
    const char *heir = gdl_game_level(game, 0)->name;
    bool is_vacant = !gdl_game_find(game, GDL_KIND_LEVEL, heir) && !has_edits(scene->world, heir);
    return is_vacant && has_edits(scene->world, gone) ? heir : NULL;
}

// Levels that have gone pair off, in order, with levels that are new.
static bool follow_renames(const AppScene *scene, CoreBytes before, CoreBytes now,
                           CoreError *error) {
    size_t at_before = 0, at_now = 0;
    for (;;) {
        const char *gone = next_unmatched(before, &at_before, now);
        const char *new = next_unmatched(now, &at_now, before);
        if (!gone) return true;
        if (!new) new = find_heir(scene, gone);
        if (new && !rename_level(scene->world, gone, new, error)) return false;
    }
}

static bool update_levels(const AppScene *scene, CoreError *error) {
    CoreBytes before = {0}, now = {0};
    bool has_differed = false;
    bool is_updated = svo_world_read_blob(scene->world, APP_LEVELS_BLOB, &before, error) &&
                      list_levels(scene, &now, error) &&
                      follow_renames(scene, before, now, error) &&
                      update_blob(scene->world, APP_LEVELS_BLOB, now, &has_differed, error);
    core_bytes_free(&before);
    core_bytes_free(&now);
    return is_updated;
}

bool app_put_scene_in_world(AppScene *scene, bool *has_differed, CoreError *error) {
    *has_differed = false;
    return scene->is_saved_world ||
           (update_files(scene, has_differed, error) && update_levels(scene, error));
}
