#include "engine/scene/blocks.h"

#include "core/os/path.h"
#include "engine/scene/internal.h"
#include "formats/minecraft/blocks/blocks.h"
#include "formats/minecraft/blocks/restore.h"

#include <stdlib.h>

// With the textures and the additions to the table that the scene's own model has.
static bool describe_input(EngineScene *scene, EngineImport *saved, FormatInput *input,
                           CoreError *error) {
    if (scene->is_model_of_blocks && !engine_read_saved_import(scene->world, saved, error))
        return false;
    const char *textures = scene->options.import.textures, *kept = saved->options.textures;
    if (!textures && kept && !core_path_is_missing(kept)) textures = kept;
    *input = (FormatInput){.name = svo_world_path(scene->world),
                           .palette = &scene->palette,
                           .host = &scene->options.host,
                           .options = {.textures = textures, .blocks = saved->options.blocks}};
    return true;
}

bool engine_scene_restore_blocks(EngineScene *scene, CoreError *error) {
    int count;
    CoreMaterial *materials = svo_world_copy_materials(scene->world, &count);
    if (!materials) return core_fail_out_of_memory(error);
    EngineImport saved = {0};
    FormatInput input;
    const bool is_restored = describe_input(scene, &saved, &input, error) &&
                             format_restore_blocks(&input, materials, count, error);
    engine_import_free(&saved);
    free(materials);
    return is_restored;
}

static bool open_blocks(EngineScene *scene, CoreError *error) {
    if (scene->blocks) return true;
    engine_import_free(&scene->block_options);
    FormatInput input;
    if (describe_input(scene, &scene->block_options, &input, error))
        scene->blocks = format_blocks_open(&input, error);
    return scene->blocks != NULL;
}

bool engine_scene_find_block(EngineScene *scene, const char *text, size_t *length,
                             CoreMaterialId *id, CoreError *error) {
    *length = 0;
    if (!scene->world || !(scene->is_model_of_blocks || scene->imported_count)) return true;
    char name[CORE_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(text, ":"), text);
    if (scene->game && gdl_game_find(scene->game, GDL_KIND_VOXEL, name)) return true;
    if (!open_blocks(scene, error) ||
        !format_blocks_of_typed(scene->blocks, text, length, id, error))
        return false;
    if (!*length || !*id) return true;
    // A world knows a material by its name, so it will come back as the first that has it.
    const CoreMaterial *block = core_palette_get(&scene->palette, *id);
    return core_palette_pose(&scene->palette, core_palette_find_named(&scene->palette, block->name),
                             block->pose, id, error);
}
