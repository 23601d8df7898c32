// The queue of events, which systems/minds.c delivers.
#include "game/state/state.h"

enum { EVENT_STEPS = 32 }; // Queueing and delivering one costs about this much.

void game_send_event(Game *game, GameEvent event) {
    if (event.handlers && gdl_machine_spend(&game->machine, EVENT_STEPS))
        game_has_memory(game, CORE_APPEND(game->events, event));
}
