// A guest's cells: the server's edits and heat, and over them its own guesses at what its digging
// and building will do. A guess is taken back once the server's word on that tick has come.
#ifndef GAME_REPLICA_GUEST_GROUND_H
#define GAME_REPLICA_GUEST_GROUND_H
#include "game/replica/forms/cells.h"

typedef struct {
    SvoState state;
    SvoWarmth warmth; // {0} if it is cold.
} GameCellLook;

typedef struct {
    CoreCell cell;
    int64_t input; // That made it.
    GameCellLook under, over;
    bool changes_state; // Or else only heat.
} GameGuess;

// Starts as {0}. Failures stop the game.
typedef struct {
    GameGuess *at; // Oldest first.
    int count, capacity;
    SvoPieces pieces;
    SvoHotCell hot_cells[CORE_BLOCK_CELLS];
} GameGuesses;

void game_guesses_free(GameGuesses *guesses);
// A cube, a patch or heat.
void game_guesses_read_record(GameGuesses *guesses, GameArchive *archive, GameRecordKind kind,
                              GameMaterials *materials);

GameCellLook game_look_at_cell(Game *game, CoreCell cell);
// After a prediction that may have changed the cell from `before`.
void game_guesses_add(GameGuesses *guesses, Game *game, CoreCell cell, GameCellLook before,
                      int64_t input);
void game_guesses_take_back_from(GameGuesses *guesses, Game *game, int64_t input);
void game_guesses_settle_before(GameGuesses *guesses, Game *game, int64_t input);
#endif
