#include "engine/scene/models.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/scene/internal.h"

FormatVox *engine_scene_read_model(EngineScene *scene, CoreBytes file, const char *name,
                                   EngineModelUse use, CoreError *error) {
    FormatVoxOptions options = {file.bytes, file.size, name, format_vox_default_limits(),
                                .keeps_document =
                                    use == ENGINE_MODEL_SCENE && scene->options.keeps_model_file};
    // A stamp is an edit, so no saved landscape stands on how it is read.
    options.is_first_generator =
        use != ENGINE_MODEL_STAMP && scene->world && svo_world_generator(scene->world) == 1;
    FormatVox *model = format_vox_read_with(&options, &scene->palette, error);
    for (int i = 0; model && format_vox_warning(model, i); i++)
        core_warn(&scene->options.host, "%s", format_vox_warning(model, i));
    if (!model || use != ENGINE_MODEL_STAMP || engine_scene_restrict_world(scene, name, error))
        return model;
    format_vox_destroy(model);
    return NULL;
}
