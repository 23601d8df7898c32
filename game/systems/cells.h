// Cells that act. docs/cells.md has the rules.
#ifndef GAME_SYSTEMS_CELLS_H
#define GAME_SYSTEMS_CELLS_H
#include "game/systems/systems.h"

// cell_changes.c: passes each changed cell to all that follows from it.
void game_watch_cells(Game *game); // For the terrain that has just been opened.
void game_unwatch_cells(Game *game);
void game_unload_landed_cells(Game *game); // After a step of collapse.

// cell_senses.c
void game_send_treads(Game *game);
void game_send_random_ticks(Game *game);

// cell_minds.c
void game_run_cells(Game *game); // A phase of the tick.
#endif
