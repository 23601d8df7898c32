#include "game/cells/events.h"

#include <assert.h>
#include <stdlib.h>

GameCellEvent game_cell_event(Game *game, CoreCell cell, CoreMaterialId material,
                              GdlCellEvent event) {
    return (GameCellEvent){{cell, .voxel = game_voxel_name(game, material)},
                           game->catalog.cell_event_names[event],
                           .sender = gdl_none(),
                           .value = gdl_none()};
}

static const GameHandler *first_handler(const Game *game, const GameCellEvent *event) {
    const GdlVoxel *voxel = game_meaning(event->subject.voxel)->voxel;
    const GameHandler *handler = game_meaning(event->name)->cell_handlers;
    while (handler && !game_handler_is_for(game, handler, voxel)) handler = handler->next;
    return handler;
}

static bool has_room(Game *game, const GameHandler *handler) {
    if (game_waiting_cell_events(&game_current(game)->cells) < GAME_MAX_CELL_EVENTS) return true;
    gdl_machine_warn(&game->machine, handler->routine->definition->trigger.event.place,
                     "too many events: no more are sent to cells while %d are waiting",
                     GAME_MAX_CELL_EVENTS);
    return false;
}

void game_send_cell_event(Game *game, GameCellEvent event, GamePrompting prompting) {
    const GameHandler *handler = first_handler(game, &event);
    const GamePlayer *player =
        game_player_behind(game, &(GameEvent){.sender = event.sender, .prompting = prompting});
    event.subject.player = player ? player->number : GAME_NO_PLAYER;
    event.prompt_end = player && player == prompting.player ? prompting.end : 0;
    if (!handler || !has_room(game, handler) ||
        !game_has_memory(game, CORE_APPEND(game_current(game)->cells.events, event)))
        core_bytes_free(&event.subject.remains);
}

GameCellEvent game_take_cell_event(GameCells *cells) {
    assert(game_waiting_cell_events(cells) > 0);
    const GameCellEvent event = cells->events.at[cells->events.first++];
    const int left = game_waiting_cell_events(cells);
    if (left > cells->events.first) return event;
    memmove(cells->events.at, cells->events.at + cells->events.first, (size_t)left * sizeof event);
    cells->events.first = 0;
    cells->events.count = left;
    if (left > 0) return event;
    free(cells->events.at); // A great explosion leaves it large.
    cells->events.at = NULL;
    cells->events.capacity = 0;
    return event;
}
