// Reads a model for each of its uses. The host hears its warnings. Each gives NULL on failure.
#ifndef ENGINE_SCENE_MODELS_H
#define ENGINE_SCENE_MODELS_H
#include "engine/scene/scene.h"

// The extension of the format that a world says its model has, or else that of the scene's name, if
// that is one which goes by name. Otherwise NULL.
const char *engine_scene_named_format(const EngineScene *scene);
FormatModel *engine_scene_read_own_model(EngineScene *scene, CoreBytes file, CoreError *error);
// One that a game names, as it does the files of `def`. The world keeps all that it needs.
FormatModel *engine_scene_read_game_model(EngineScene *scene, const char *name,
                                          const VxkImportDef *def, CoreError *error);
// Into the scene's palette: format_model_source of it is an SvoEdit's model. The caller destroys it
// before the scene. `def` is NULL for the scene's own.
FormatModel *engine_scene_read_stamp(EngineScene *scene, const char *path, const VxkImportDef *def,
                                     CoreError *error);
#endif
