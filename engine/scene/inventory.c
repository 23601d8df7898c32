#include "engine/scene/inventory.h"

#include "engine/scene/internal.h"

#include <stdlib.h>

static bool is_among(const CoreMaterial *material, const CoreMaterial *saved, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(saved[i].name, material->name) == 0 &&
            (material->name[0] || saved[i].color == material->color))
            return true;
    return false;
}

bool *engine_scene_inventory(const EngineScene *scene) {
    const CorePalette *palette = &scene->palette;
    int saved_count = 0;
    CoreMaterial *saved =
        scene->world ? svo_world_copy_materials(scene->world, &saved_count) : NULL;
    bool *is_listed = !scene->world || saved ? calloc(CORE_MAX_MATERIALS, sizeof *is_listed) : NULL;
    bool *is_spare = is_listed ? calloc(CORE_MAX_MATERIALS, sizeof *is_spare) : NULL;
    for (int i = -1; is_spare && i < scene->imported_count; i++) {
        const FormatModel *model = i < 0 ? scene->model : scene->imported[i];
        if (model && model->lazy) model->lazy->list_materials(model, is_spare, is_listed);
    }
    // Downwards, as a base comes before its poses.
    for (uint32_t id = palette->count; is_spare && id-- > 1;) {
        const CoreMaterialId base = core_material_base(palette, (CoreMaterialId)id);
        const bool is_held = is_listed[id];
        is_listed[id] = false;
        is_listed[base] |=
            is_held || (base == id &&
                        (!is_spare[id] || is_among(&palette->materials[id], saved, saved_count)));
    }
    free(saved);
    if (!is_spare) {
        free(is_listed);
        return NULL;
    }
    free(is_spare);
    return is_listed;
}
