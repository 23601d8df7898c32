// Whether a scene's players may use the editor at all.
#ifndef ENGINE_SCENE_EDITOR_RULE_H
#define ENGINE_SCENE_EDITOR_RULE_H
#include "engine/scene/scene.h"

bool engine_scene_has_editor(const EngineScene *scene); // Unless its game says `Editor = false`.
#endif
