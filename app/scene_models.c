#include "app/scene_models.h"

#include "app/console.h"
#include "app/scene_internal.h"

SvoVox *app_scene_read_model(AppScene *scene, CoreBytes file, const char *name, AppModelUse use,
                             CoreError *error) {
    SvoVoxOptions options = {file.bytes, file.size, name, svo_vox_default_limits(),
                             .keeps_document =
                                 use == APP_MODEL_SCENE && scene->options.keeps_model_file};
    // A stamp is an edit, so no saved landscape stands on how it is read.
    options.is_first_generator =
        use != APP_MODEL_STAMP && scene->world && svo_world_generator(scene->world) == 1;
    SvoVox *model = svo_vox_read_with(&options, &scene->palette, error);
    for (int i = 0; model && !scene->is_silent && svo_vox_warning(model, i); i++)
        app_warning("%s", svo_vox_warning(model, i));
    if (!model || use != APP_MODEL_STAMP || app_scene_restrict_world(scene, name, error))
        return model;
    svo_vox_destroy(model);
    return NULL;
}
