// The events that wait for cells' handlers. game/systems/cell_minds.c delivers them.
#ifndef GAME_CELLS_EVENTS_H
#define GAME_CELLS_EVENTS_H
#include "game/state/state.h"

enum { GAME_MAX_CELL_EVENTS = 1 << 20 }; // In a level. Any more are dropped, with a warning.

// Has any voxel a handler for it?
static inline bool game_any_cell_takes(const Game *game, GdlCellEvent event) {
    return game->catalog.cell_events >> event & 1;
}
static inline bool game_cell_takes(const Game *game, CoreMaterialId material, GdlCellEvent event) {
    return game_voxel_kind(game, game_voxel_of(game, material))->events >> event & 1;
}
static inline int game_waiting_cell_events(const GameCells *cells) {
    return cells->events.count - cells->events.first;
}

// One of the engine's, to a cell of this material, with no sender or value yet.
GameCellEvent game_cell_event(Game *game, CoreCell cell, CoreMaterialId material,
                              GdlCellEvent event);
// Takes its remains, and works out its player. Does nothing unless a handler may take it.
void game_send_cell_event(Game *game, GameCellEvent event, GamePrompting prompting);
// The oldest. There is one. The caller frees its remains.
GameCellEvent game_take_cell_event(GameCells *cells);
#endif
