// Reads a model for any of its uses, and prints its warnings. NULL on failure.
#ifndef ENGINE_SCENE_MODELS_H
#define ENGINE_SCENE_MODELS_H
#include "engine/scene/scene.h"

typedef enum {
    ENGINE_MODEL_SCENE,
    ENGINE_MODEL_ASSET, // Of a game.
    ENGINE_MODEL_STAMP,
} EngineModelUse;

FormatModel *engine_scene_read_model(EngineScene *scene, CoreBytes file, const char *name,
                                     EngineModelUse use, CoreError *error);
#endif
