// What is left to do about one level's liquids: all that must be saved, beside the cells.
#ifndef GAME_LIQUIDS_STIRRING_H
#define GAME_LIQUIDS_STIRRING_H
#include "game/collapse/cell_set.h"

enum {
    // Liquid moves at most so many cells on from an edit, which bounds a fall into an endless cave.
    GAME_FULL_IMPETUS = 128,
    // Past these, liquid takes no notice of further edits until it has caught up.
    GAME_MOST_STIRS = 1 << 20,
    GAME_MOST_MARKS = 1 << 24, // Of each kind.
};

// A cell has changed, so it and those round it may change in turn.
typedef struct {
    CoreCell cell;
    int32_t impetus; // How many more moves may follow. Full after an edit, or a hole's filling.
    int64_t due;     // A tick.
} GameStir;

// What an edit has done to a cell. Marks last as long as there are stirs of full impetus.
typedef enum {
    GAME_OPENED,  // It was solid, and became air.
    GAME_EMPTIED, // It was a source, and became air.
    GAME_POURED,  // It became a source.
    GAME_PLUGGED, // It was a source, and became solid.
    GAME_MARK_COUNT,
} GameMark;

// Starts as {0}, which is at rest.
typedef struct {
    struct {
        GameStir *at; // Oldest first.
        int count, capacity;
    } stirs;
    int64_t quiet_until; // No stir is due before this tick. Not saved.
    GameCellSet marks[GAME_MARK_COUNT];
} GameStirring;

static inline bool game_has_marks(const GameStirring *stirring) {
    for (int mark = 0; mark < GAME_MARK_COUNT; mark++)
        if (stirring->marks[mark].cell_count > 0) return true;
    return false;
}
static inline bool game_is_at_rest(const GameStirring *stirring) {
    return stirring->stirs.count == 0 && !game_has_marks(stirring);
}

bool game_add_stir(GameStirring *stirring, GameStir stir); // False when out of memory.
void game_forget_marks(GameStirring *stirring);
void game_stirring_free(GameStirring *stirring); // Leaves it at rest.
#endif
