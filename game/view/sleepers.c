// Lists the objects that sleep, and those that the landscape has yet to spawn, where they may show.
#include "game/records/ledger.h"
#include "game/view/drawing.h"
#include "game/view/sight.h"

#include <stdlib.h>

static bool add_sleeper(Game *game, const GameObject *object, GameShowing showing) {
    const int first = game->view.instances.count;
    if (showing != GAME_UNSEEN && !game_draw_object(game, object, 1)) return false;
    for (int i = first; i < game->view.instances.count; i++)
        game->view.instances.at[i].is_shadowless |= showing == GAME_SEEN_ALONE;
    return true;
}

typedef struct {
    Game *game;
    const GameSight *sight;
} Foresight;

static bool is_drawn(const void *game, const GameKind *kind) {
    return kind->is_visible && !game_starts_hidden(game, kind);
}

static bool may_show(void *context, CoreVec3 centre, double spread, GameBulk bulk) {
    return game_may_show(((const Foresight *)context)->sight, centre, spread, bulk);
}

static bool is_unvisited(void *context, CoreCell chunk) {
    return game_chunk_state(((const Foresight *)context)->game, chunk) == GAME_CHUNK_NEW;
}

static bool add_spawn(void *context, const GameKind *kind, CoreVec3 position, GameBulk bulk) {
    const Foresight *foresight = context;
    Game *game = foresight->game;
    // A replica is told of all that is really there.
    if (game->options.is_replica &&
        game_is_near_focus(game, &(GameObject){.position = position}, game->paging.reach))
        return true;
    const GameShowing showing = game_showing(foresight->sight, position, bulk);
    return showing == GAME_UNSEEN ||
           add_sleeper(game,
                       &(GameObject){.kind = kind, .position = position, .last_position = position},
                       showing);
}

// What the landscape has yet to spawn is drawn as it will be before any script has run.
static bool add_spawns_to_come(Game *game, const GameSight *sight) {
    if (!game->spawn_finder || core_box_is_empty(gdl_spawn_extent(game->spawn_finder))) return true;
    if (!game->prospect)
        game->prospect =
            game_prospect_create(game->ground.landscape, game->spawn_finder, game->catalog.kinds,
                                 game->catalog.kind_count, is_drawn, game);
    const GameProspector prospector = {sight->eye, &(Foresight){game, sight}, may_show,
                                       is_unvisited, add_spawn};
    return game->prospect && game_prospect_search(game->prospect, &prospector);
}

bool game_draw_sleepers(Game *game, const CoreCamera *camera, const RenderOptions *options,
                        GameDrawList *list) {
    GameBulk *bulks =
        calloc((size_t)game->catalog.kind_count + 1, sizeof *bulks); // By kind, once needed.
    const GameSight sight = game_sight_of(camera, options);
    bool is_listed = bulks != NULL, may_have_walls = false;
    for (int i = 0; is_listed && i < game->roster.placed.count; i++) {
        const GameObject *object = game->roster.placed.at[i];
        may_have_walls |= game_is_fixed(object);
        if (object->is_awake || !object->kind->is_visible || !game_is_placed(game, object))
            continue;
        GameBulk *bulk = &bulks[object->kind->number];
        if (bulk->reach == 0) *bulk = game_kind_bulk(object->kind);
        is_listed = add_sleeper(game, object, game_showing(&sight, object->position, *bulk));
    }
    free(bulks);
    is_listed = is_listed && add_spawns_to_come(game, &sight);
    const int count = game->view.instances.count;
    is_listed = is_listed && (!may_have_walls || game_draw_walls(game));
    *list = (GameDrawList){game->view.instances.at, count, game->view.instances.count - count};
    return is_listed;
}
