#include "engine/scene/models.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/scene/internal.h"
#include "formats/open.h"

FormatModel *engine_scene_read_model(EngineScene *scene, CoreBytes file, const char *name,
                                     EngineModelUse use, CoreError *error) {
    FormatInput input = {.file = file,
                         .name = name,
                         .palette = &scene->palette,
                         .host = &scene->options.host,
                         .keeps_file =
                             use == ENGINE_MODEL_SCENE && scene->options.keeps_model_file};
    // A game's model must be whole in its one file, which is all that a world keeps of it.
    if (use == ENGINE_MODEL_STAMP || (use == ENGINE_MODEL_SCENE && scene->options.name &&
                                      !scene->is_saved_world && !scene->is_built_in))
        input.path = name;
    // A stamp is an edit, so no saved landscape stands on how it is read.
    input.is_first_generator =
        use != ENGINE_MODEL_STAMP && scene->world && svo_world_generator(scene->world) == 1;
    FormatModel *model = format_open_model(&input, error);
    if (!model || use != ENGINE_MODEL_STAMP || engine_scene_restrict_world(scene, name, error))
        return model;
    format_model_destroy(model);
    return NULL;
}
