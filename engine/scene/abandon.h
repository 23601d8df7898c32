// For a command that has opened a scene, and then could not begin.
#ifndef ENGINE_SCENE_ABANDON_H
#define ENGINE_SCENE_ABANDON_H
#include "engine/scene/scene.h"

// Closes it, and deletes its world's file if there was none before it was opened.
void engine_scene_abandon(EngineScene *scene);
#endif
