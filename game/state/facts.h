// What can be read of a game between ticks, with no knowledge of its insides.
#ifndef GAME_STATE_FACTS_H
#define GAME_STATE_FACTS_H
#include "game/state/options.h"
#include "svo/tree/heat.h"

// Checked: once its object is removed, it names nothing. Numbers count up from 1 in order of
// spawning, and are never used again.
typedef struct {
    uint32_t slot, number; // {0} names nothing.
} GameId;

typedef enum { GAME_UNDECIDED, GAME_WON, GAME_LOST, GAME_TIE } GameOutcome;

GameOutcome game_outcome(const Game *game);
const char *game_outcome_name(GameOutcome outcome);            // "won", "lost", "tie", or NULL.
int64_t game_ticks(const Game *game);                          // Since the world was new.
int64_t game_ticks_played(const Game *game);                   // Since the last restart.
const GdlLevel *game_level(const Game *game);                  // The one at hand: see game_watch.
bool game_uses_edits(const Game *game, const SvoEdits *edits); // In any level that is live.

// The level's hot cells, to be read at game_ticks. They last until the next tick.
const SvoHeat *game_heat(const Game *game);

typedef enum {
    GAME_CELL_DUG,    // By Level.SetVoxel.
    GAME_CELL_PLACED, // Likewise.
    GAME_CELL_HIT,    // By Level.Damage, or at an explosion's centre, and it held.
    GAME_CELL_BURST,
    GAME_CELL_CRACKED, // In place of those two, where damage shows as cracks.
    GAME_CELL_SHATTERED,
    GAME_CLUMP_LANDED, // Or bounced.
} GameHappeningKind;

typedef struct {
    GameHappeningKind kind;
    CoreVec3 position;
    CoreMaterialId material;
    double force; // The heat of a cell that was hit, the speed of a clump, and otherwise 1.
} GameHappening;

enum { GAME_MAX_HAPPENINGS = 256 }; // Of more than this, an even sample is kept.

typedef struct {
    const GameHappening *at;
    int count;
} GameHappenings;

// What happened to cells in the last tick, for particles and sound. It lasts until the next.
GameHappenings game_happenings(const Game *game);

// Saves hold these numbers.
typedef enum {
    GAME_HUD_TEXT,
    GAME_HUD_BAR,
    GAME_HUD_MESSAGE,
    GAME_HUD_ICON,
    GAME_HUD_HOTBAR,
    GAME_HUD_MINIMAP,
    GAME_HUD_LABEL, // Those from here on are shown in the world.
    GAME_HUD_BAR_OVER,
    GAME_HUD_MARKER,
    GAME_HUD_OUTLINE,
    GAME_HUD_AIM,
} GameHudKind;

// What the program has worked out to draw this game. It is destroyed with the game.
typedef struct {
    void *at;
    void (*destroy)(void *at);
} GameKeepsake;

GameKeepsake *game_keepsake(Game *game);

enum { GAME_MAX_HUD_ITEMS = 32 }; // They are found by a linear search.

enum { GAME_MAX_PLAYER_NAME_BYTES = 48 };

enum { GAME_MAX_CONTROLS = 256 }; // Names of buttons and axes: more than a keyboard has keys.

// Its attributes, and the running branches of its trees with their source lines, as lines of
// printable text. What does not fit is left out. capacity >= 1.
void game_describe(const Game *game, GameId id, char *text, size_t capacity);
void game_describe_attributes(const Game *game, GameId id, char *text, size_t capacity); // Alone.
#endif
