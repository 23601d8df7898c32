// Keeps the state of cells' handlers: in memory near a player, and elsewhere in the cells' entries.
// Failures stop the game.
#ifndef GAME_CELLS_TASKS_H
#define GAME_CELLS_TASKS_H
#include "game/records/archive.h"

enum { GAME_MAX_CELL_TASKS = 20000, GAME_CELL_WAKE_DISTANCE = 128 };

// That of the cell that is there, if it is in memory. Otherwise NULL.
GameCellTask *game_find_cell_task(const GameCells *cells, CoreCell cell);
// For an event: the cell's task, woken if need be, or a new one. Takes the subject's remains. NULL
// on failure. Hand it to game_close_cell_task once its handlers have run.
GameCellTask *game_open_cell_task(Game *game, GameCellSubject subject);
void game_close_cell_task(Game *game, GameCellTask *task);
// Frees those that have ended or hold nothing. A review also puts far ones to sleep, and wakes near
// ones. Not while a tree is running.
void game_settle_cell_tasks(Game *game, bool is_review);

// For a save.
void game_archive_cell_subject(GameArchive *archive, GameCellSubject *subject);
void game_write_cell_task(GameArchive *archive, GameCellTask *task);
void game_read_cell_task(GameArchive *archive, GameCells *cells); // Adds it to their tasks.
#endif
