#include "app/batch/batch.h"

#include "app/terminal/host.h"
#include "core/os/folders.h"

enum { MOST_FAILURES_NAMED = 5 };

static AppNameSource source_of(const AppBatch *batch, int scene, bool doubles_percent) {
    return (AppNameSource){batch->command->scenes.at[scene], scene + 1, doubles_percent};
}

static bool name_output(const AppBatch *batch, int scene, char name[PATH_MAX], CoreError *error) {
    return app_fill_name(batch->output, strlen(batch->output),
                         source_of(batch, scene, batch->is_numbered), name, error);
}

// As far as a film's number, since each frame may have a folder of its own.
static bool make_folders(const AppBatch *batch, int scene, CoreError *error) {
    char path[PATH_MAX];
    const size_t length = strcspn(batch->output, batch->is_numbered ? "%" : "");
    return app_fill_name(batch->output, length, source_of(batch, scene, false), path, error) &&
           core_folders_create_for(path, CORE_FOLDER_SHARED, error);
}

// What to open to learn whether a scene reads a save, or false if it is a model by itself. A region
// is read whole when it is opened, so its folder stands in for it.
static bool find_stand_in(const char *scene, char path[PATH_MAX]) {
    if (core_path_has_extension(scene, ".gdl") && core_path_is_file(scene))
        return snprintf(path, PATH_MAX, "%s", scene) < PATH_MAX;
    if (!core_path_resolve(scene, path)) return false;
    if (!core_path_has_extension(path, ".mca"))
        return core_path_is_folder(path) ||
               (core_path_is_file(path) && (core_path_has_extension(path, ".world") ||
                                            strcmp(core_path_name(path), "level.dat") == 0));
    path[core_path_folder_length(path) - 1] = '\0';
    return strcmp(core_path_name(path), "region") == 0;
}

// Before any folder is made, and since a world knows only its own save.
static bool keep_out_of_saves(const AppBatch *batch, CoreError *error) {
    const AppWords *scenes = &batch->command->scenes;
    char path[PATH_MAX], checked[PATH_MAX] = "", name[PATH_MAX];
    bool is_outside = true;
    for (int reader = 0; is_outside && reader < scenes->count; reader++) {
        if (!find_stand_in(scenes->at[reader], path) || strcmp(path, checked) == 0) continue;
        memcpy(checked, path, strlen(path) + 1);
        VxkWorld *world = vxk_world_open(&(VxkWorldDef){.scene = path,
                                                        .access = batch->def->access,
                                                        .scenes_folder = batch->def->scenes_folder},
                                         NULL);
        for (int scene = 0; world && is_outside && scene < scenes->count; scene++)
            is_outside = !name_output(batch, scene, name, error) ||
                         vxk_claim_file(world, name, VXK_CHECK_WRITE, error);
        vxk_world_close(world);
    }
    return is_outside;
}

static AppStatus run_one(const AppBatch *batch, int scene, AppGuard *guard) {
    char name[PATH_MAX];
    CoreError error;
    if (guard) app_guard_turn_to(guard, scene);
    if (!name_output(batch, scene, name, &error) || !make_folders(batch, scene, &error) ||
        !app_guard_claim(guard, name, &error))
        return app_fail(&error);
    return batch->run(batch->context, (AppBatchJob){batch->command->scenes.at[scene], name, guard});
}

static bool check_names(const AppBatch *batch, AppGuard *guard, CoreError *error) {
    for (int scene = 0; scene < batch->command->scenes.count; scene++) {
        char name[PATH_MAX];
        app_guard_turn_to(guard, scene);
        if (name_output(batch, scene, name, error) && !app_guard_claim(guard, name, error))
            return false;
    }
    return true;
}

static AppStatus run_all(const AppBatch *batch, AppGuard *guard) {
    const AppWords *scenes = &batch->command->scenes;
    CoreError error;
    if (!check_names(batch, guard, &error) || !keep_out_of_saves(batch, &error))
        return app_fail(&error);
    char named[1024] = "";
    int failures = 0;
    for (int scene = 0; scene < scenes->count; scene++) {
        const uint64_t skipped = app_skipped_count();
        const bool is_whole =
            run_one(batch, scene, guard) == APP_DONE && app_skipped_count() == skipped;
        if (is_whole || ++failures > MOST_FAILURES_NAMED) continue;
        const size_t used = strlen(named);
        (void)snprintf(named + used, sizeof named - used, "%s%.180s", used ? ", " : "",
                       scenes->at[scene]);
    }
    if (failures == 0) return APP_DONE;
    return app_error("%d of %d scenes failed: %s%s", failures, scenes->count, named,
                     failures > MOST_FAILURES_NAMED ? " and more" : "");
}

AppStatus app_run_batch(const AppBatch *batch) {
    const AppWords *scenes = &batch->command->scenes;
    const bool has_fields = app_has_name_fields(batch->output);
    CoreError error;
    if (has_fields && scenes->count == 1 && !keep_out_of_saves(batch, &error))
        return app_fail(&error);
    if (scenes->count == 1)
        return has_fields
                   ? run_one(batch, 0, NULL)
                   : batch->run(batch->context, (AppBatchJob){scenes->at[0], batch->output, NULL});
    if (!has_fields)
        return app_usage_error(
            batch->command, "unexpected argument '%s': with many scenes, -o needs " APP_NAME_FIELDS,
            scenes->at[1]);
    if (batch->def->save)
        return app_usage_error(batch->command, "--world holds the edits of one scene, not many");
    AppGuard *guard = app_guard_create(scenes, batch->def);
    const AppStatus status = guard ? run_all(batch, guard) : app_error("out of memory");
    app_guard_destroy(guard);
    return status;
}
