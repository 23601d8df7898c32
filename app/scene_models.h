// Reads a .vox for any of its uses, and prints its warnings. NULL on failure.
#ifndef APP_SCENE_MODELS_H
#define APP_SCENE_MODELS_H
#include "app/scene.h"

typedef enum {
    APP_MODEL_SCENE,
    APP_MODEL_ASSET, // Of a game.
    APP_MODEL_STAMP,
} AppModelUse;

SvoVox *app_scene_read_model(AppScene *scene, CoreBytes file, const char *name, AppModelUse use,
                             CoreError *error);
#endif
