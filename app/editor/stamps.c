#include "app/editor/stamps.h"

#include "core/base/list.h"
#include "core/os/file.h"
#include "core/os/path.h"
#include "engine/files/assets.h"
#include "engine/scene/models.h"
#include "formats/table.h"

#include <stdlib.h>

const char *app_stamps_name(const AppStamps *stamps, int index) {
    return core_path_name(stamps->paths[index]);
}

static void unload(AppStamps *stamps) {
    core_grid_free(&stamps->model);
    core_grid_free(&stamps->sketch);
    stamps->is_ready = false;
}

void app_stamps_free(AppStamps *stamps) {
    unload(stamps);
    for (int i = 0; i < stamps->count; i++) free(stamps->paths[i]);
    free(stamps->paths);
    *stamps = (AppStamps){0};
}

static bool list(AppStamps *stamps, const char *path, int *index, CoreError *error) {
    for (*index = 0; *index < stamps->count; ++*index)
        if (core_file_is_same(stamps->paths[*index], path)) return true;
    if (!CORE_RESERVE(stamps->paths, stamps->capacity, stamps->count + 1))
        return core_fail_out_of_memory(error);
    stamps->paths[stamps->count] = strdup(path);
    if (!stamps->paths[stamps->count]) return core_fail_out_of_memory(error);
    stamps->count++;
    return true;
}

bool app_stamps_attach(AppStamps *stamps, EngineScene *scene, CoreError *error) {
    unload(stamps); // Its materials were the old scene's.
    stamps->scene = scene;
    if (stamps->is_far) return true;
    const char *scene_path = engine_scene_path(scene);
    int folder_length = core_path_folder_length(scene_path);
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s.", folder_length, scene_path);
    CoreFolderList folder = core_folder_list(path);
    bool is_done = true;
    for (int i = 0, index; is_done && i < folder.count; i++) {
        const Format *format = format_of_path(folder.names[i], FORMAT_READ);
        if (format && !format->shares_name &&
            engine_find_asset(scene_path, folder.names[i], path, &(CoreError){0}))
            is_done = list(stamps, path, &index, error);
    }
    core_folder_list_free(&folder);
    return is_done;
}

// Replaces *to, which may be `from`, with the solid cells of `from`, turned or shrunk.
static bool resample(const CorePalette *palette, const CoreGrid *from, bool turns, int step,
                     CoreGrid *to, CoreError *error) {
    CoreCell size = from->box.high;
    CoreCell high = turns ? core_cell(size.z, size.y, size.x) : size;
    for (int axis = 0; axis < 3; axis++) high.at[axis] = (high.at[axis] + step - 1) / step;
    CoreGrid result;
    if (!core_grid_create(&result, (CoreBox){.high = high}, error)) return false;
    for (int y = 0; y < size.y; y++)
        for (int z = 0; z < size.z; z++)
            for (int x = 0; x < size.x; x++) {
                CoreMaterialId material = from->cells[core_grid_index(from, core_cell(x, y, z))];
                if (material == CORE_AIR) continue;
                CoreCell cell = turns ? core_cell(size.z - 1 - z, y, x) : core_cell(x, y, z);
                cell = core_cell(cell.x / step, cell.y / step, cell.z / step);
                result.cells[core_grid_index(&result, cell)] =
                    core_material_turned(palette, material, turns);
            }
    core_grid_free(to);
    *to = result;
    return true;
}

static bool load(AppStamps *stamps, const char *path, CoreError *error) {
    unload(stamps);
    stamps->turns = 0;
    FormatModel *model = engine_scene_read_stamp(stamps->scene, path, NULL, error);
    bool is_loaded = model && format_model_to_grid(model, &stamps->model, error);
    format_model_destroy(model);
    return is_loaded && (!core_box_is_empty(stamps->model.box) ||
                         core_fail(error, "%s: the model has no cells", path));
}

static bool turn_and_sketch(AppStamps *stamps, int turns, CoreError *error) {
    const CorePalette *palette = engine_scene_source(stamps->scene).palette;
    stamps->is_ready = false;
    for (; stamps->turns != turns; stamps->turns = (stamps->turns + 1) % 4)
        if (!resample(palette, &stamps->model, true, 1, &stamps->model, error)) return false;
    CoreCell size = stamps->model.box.high;
    stamps->sketch_step = (core_max(core_max(size.x, size.y), size.z) - 1) / APP_SKETCH_SIDE + 1;
    stamps->is_ready =
        resample(palette, &stamps->model, false, stamps->sketch_step, &stamps->sketch, error);
    return stamps->is_ready;
}

bool app_stamps_add(AppStamps *stamps, const char *path, int *index, CoreError *error) {
    if (!load(stamps, path, error) || !list(stamps, path, index, error)) return false;
    stamps->index = *index;
    return turn_and_sketch(stamps, 0, error);
}

bool app_stamps_prepare(AppStamps *stamps, int index, int turns, CoreError *error) {
    if (index < 0 || index >= stamps->count)
        return core_fail(error, "there is no stamp: drop a %s file on the window",
                         format_list_extensions(FORMAT_READ).text);
    turns &= 3;
    bool is_loaded = stamps->is_ready && stamps->index == index;
    if (is_loaded && stamps->turns == turns) return true;
    stamps->index = index;
    return (is_loaded || load(stamps, stamps->paths[index], error)) &&
           turn_and_sketch(stamps, turns, error);
}
