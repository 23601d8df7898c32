// What single cells of the level at hand hold, packed, in records that page with the land.
//
// An entry belongs to a cell and to a voxel's name. So if the cell changes behind the game's back,
// or the text does, the entry is kept unseen until that voxel is there again. Failures stop the
// game.
#ifndef GAME_CELLS_ENTRIES_H
#define GAME_CELLS_ENTRIES_H
#include "game/records/archive.h"

typedef enum { GAME_ENTRY_ATTRIBUTES, GAME_ENTRY_TASKS, GAME_ENTRY_PARTS } GameEntryPart;

typedef struct {
    CoreCell cell;
    GdlString *voxel; // Permanent. "" for the tasks of cells that are gone.
} GameEntryKey;

typedef struct {
    GameEntryKey *at;
    int count, capacity;
} GameEntryKeys;

// Empty if there is none. The bytes last until the entry changes, or records are released.
CoreBytes game_peek_entry(Game *game, GameEntryKey key, GameEntryPart part);
// Takes `bytes`, which may be empty, and gives those that they replace.
CoreBytes game_swap_entry(Game *game, GameEntryKey key, GameEntryPart part, CoreBytes bytes);
// Adds those in the box that have tasks.
void game_list_sleeping_cells(Game *game, CoreBox box, GameEntryKeys *keys);
#endif
