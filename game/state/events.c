// The queue of events, which systems/minds.c delivers.
#include "game/state/state.h"

enum { EVENT_STEPS = 32 }; // Queueing and delivering one costs about this much.

GamePlayer *game_player_behind(const Game *game, const GameEvent *event) {
    const GameObject *sender =
        event->sender.type & GDL_TYPE_OBJECT ? game_resolve(game, &event->sender) : NULL;
    if (sender && sender->player) return sender->player;
    if (game->minds.thinker && game->minds.concerned) return game->minds.concerned;
    return event->prompting.end > game->machine.tick ? event->prompting.player : NULL;
}

void game_send_event(Game *game, GameEvent event) {
    if (!event.handlers || !gdl_machine_spend(&game->machine, EVENT_STEPS)) return;
    // To an object, what a cell does is the level's doing.
    if (event.sender.type == GDL_TYPE_POSITION) event.sender = (GdlDatum){.type = GDL_TYPE_LEVEL};
    event.concerned = game_player_behind(game, &event);
    event.level = game->level;
    game_has_memory(game, CORE_APPEND(game->minds.events, event));
}
