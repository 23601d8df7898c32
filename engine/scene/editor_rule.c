#include "engine/scene/editor_rule.h"

#include "gdl/syntax/face.h"

bool engine_scene_has_editor(const EngineScene *scene) {
    const GdlGame *game = engine_scene_game(scene);
    const GdlFace *face = game ? gdl_game_face(game) : NULL;
    return !face || !face->forbids_editor;
}
