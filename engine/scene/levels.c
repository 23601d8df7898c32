#include "engine/scene/levels.h"

#include "core/base/list.h"
#include "engine/scene/internal.h"
#include "engine/scene/liquids.h"

static EngineHiddenLevel *find_hidden(const EngineScene *scene, const GdlLevel *level) {
    for (int i = 0; i < scene->hidden.count; i++)
        if (scene->hidden.at[i].level == level) return &scene->hidden.at[i];
    return NULL;
}

static bool is_open(const EngineScene *scene, const GdlLevel *level) {
    return (level == scene->level && scene->edits) || find_hidden(scene, level);
}

bool engine_scene_must_replace_level(const EngineScene *scene, const GdlLevel *level) {
    return !scene->is_level_live && !is_open(scene, level);
}

void engine_scene_show_level(EngineScene *scene, const GdlLevel *level) {
    EngineHiddenLevel *hidden = find_hidden(scene, level);
    if (hidden) engine_swap_level(scene, hidden);
}

static void share_memory(const EngineScene *scene) {
    const size_t each = engine_scene_edits_budget(scene) / (size_t)(scene->hidden.count + 1);
    if (scene->edits) svo_edits_set_budget(scene->edits, each);
    for (int i = 0; i < scene->hidden.count; i++)
        svo_edits_set_budget(scene->hidden.at[i].edits, each);
}

static bool enter(EngineScene *scene, const GdlLevel *level, CoreError *error) {
    scene->failure = (EngineReloadFailure){0};
    return engine_scene_enter_level(scene, level) ||
           core_fail_as(error, scene->failure.first.status, "the level '%s' cannot be entered",
                        level->name);
}

static bool open_hidden(EngineScene *scene, const GdlLevel *level, CoreError *error) {
    if (!CORE_APPEND(scene->hidden, (EngineHiddenLevel){0})) return core_fail_out_of_memory(error);
    const int index = scene->hidden.count - 1;
    engine_swap_level(scene, &scene->hidden.at[index]);
    const bool is_entered = enter(scene, level, error);
    engine_swap_level(scene, &scene->hidden.at[index]);
    if (!is_entered) engine_close_hidden_level(scene, index);
    return is_entered;
}

bool engine_scene_hold_level(EngineScene *scene, const GdlLevel *level, GameGround *ground,
                             CoreError *error) {
    if (!is_open(scene, level) &&
        !(scene->is_level_live ? open_hidden : enter)(scene, level, error))
        return false;
    share_memory(scene);
    const GdlLevel *shown = scene->level;
    engine_scene_show_level(scene, level);
    *ground = (GameGround){scene->landscape, scene->edits};
    scene->is_level_live = true;
    const bool is_handed = engine_hand_liquids_to_game(scene, error);
    engine_scene_show_level(scene, shown);
    return is_handed;
}

void engine_scene_release_levels(EngineScene *scene, const Game *game) {
    scene->is_level_live = game && game_uses_edits(game, scene->edits);
    for (int i = 0; i < scene->hidden.count; i++)
        scene->hidden.at[i].is_level_live =
            game && game_uses_edits(game, scene->hidden.at[i].edits);
}

bool engine_scene_close_released_levels(EngineScene *scene, CoreError *error) {
    for (int i = scene->hidden.count - 1; i >= 0; i--) {
        if (scene->hidden.at[i].is_level_live) continue;
        engine_swap_level(scene, &scene->hidden.at[i]);
        const bool is_staged = engine_stage_level(scene, error);
        engine_swap_level(scene, &scene->hidden.at[i]);
        if (!is_staged) return false;
        engine_close_hidden_level(scene, i);
        share_memory(scene);
    }
    return true;
}
