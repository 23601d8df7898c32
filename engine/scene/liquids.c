#include "engine/scene/liquids.h"

#include "core/base/host.h"
#include "engine/scene/internal.h"
#include "game/liquids/fluids.h"

bool engine_watch_liquids(EngineScene *scene, CoreError *error) {
    if (scene->options.use == ENGINE_READ || !scene->game || !game_has_lively_liquid(scene->game))
        return true;
    scene->settler = game_settler_create(scene->game, &scene->palette, scene->edits);
    return scene->settler || core_fail_out_of_memory(error);
}

bool engine_scene_settle_liquids(EngineScene *scene, CoreError *error) {
    bool is_whole = true;
    if (scene->settler && !game_settle_liquids(scene->settler, &is_whole, error)) return false;
    if (!is_whole)
        core_warn(&scene->options.host,
                  "%s: the edits are too large for liquids to follow them all; any liquid beside "
                  "the rest stays still until a cell next to it changes",
                  scene->path);
    return true;
}

bool engine_hand_liquids_to_game(EngineScene *scene, CoreError *error) {
    if (!engine_scene_settle_liquids(scene, error)) return false;
    game_settler_destroy(scene->settler);
    scene->settler = NULL;
    return true;
}
