#include "game/systems/reset.h"

#include "game/records/store.h"
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "game/systems/matter.h"

static void remove_objects(Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++) {
        GameObject *object = game->roster.objects.at[i];
        if (object->level == game->level && !game_is_player(game_root_carrier(game, object)))
            game_remove(game, object);
    }
    game_settle(game);
}

static void remove_if_here(Game *game, const GamePacked *found) {
    if (found->level == game_current(game)->key) game_store_drop(game, found->number);
}

// No cell hears of it, as none does of the land being made.
static bool revert_cells(Game *game) {
    SvoEdits *edits = game->ground.edits;
    const SvoEdit all = {SVO_EDIT_REVERT, .box = svo_edits_reach(edits)};
    CoreError error;
    if (!core_box_is_empty(all.box) && !svo_edits_apply(edits, &all, &error))
        return game_fail(game, &error);
    svo_edits_forget_history(edits);
    return true;
}

// Its records are not looked for: those of an earlier count of resets read as empty.
static void renew(Game *game, GameLevel *level) {
    game_free_level(game, level);
    *level = (GameLevel){level->definition, level->name, level->key, .written = level->written,
                         .resets = (int32_t)((uint32_t)level->resets + 1)};
    game_add_attributes(game, &level->self, &level->written);
}

bool game_reset_level(Game *game) {
    game_unwatch_cells(game);
    game_close_liquids(game);
    game_close_matter(game);
    if (revert_cells(game)) {
        remove_objects(game);
        game_store_visit(game, remove_if_here);
        renew(game, game_current(game));
    }
    if (game_has_memory(game, game_open_matter(game) && game_open_liquids(game)))
        game_watch_cells(game);
    return !game->machine.is_stopped;
}
