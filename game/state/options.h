// What a game is made from, and what it asks of the program round it.
#ifndef GAME_STATE_OPTIONS_H
#define GAME_STATE_OPTIONS_H
#include "core/os/file.h"
#include "gdl/game.h"
#include "gdl/landscape/landscape.h"
#include "svo/edits/edits.h"

enum { GAME_TICKS_PER_SECOND = 60 };
#define GAME_TICK_SECONDS (1.0 / GAME_TICKS_PER_SECOND)

// A player keeps its number, from 0, until it leaves. A new game has player 0 alone.
// Players are few, since they are found by a linear search.
enum { GAME_MAX_PLAYERS = 256, GAME_NO_PLAYER = -1 };

typedef struct Game Game;

// A level's cells. Both must last until another level is entered.
typedef struct {
    const GdlLandscape *landscape;
    SvoEdits *edits; // Over the landscape.
} GameGround;

// Names one of the records in which a game keeps what is out of memory.
typedef struct {
    const char *level; // A level's key, or NULL for the whole game.
    int tier;          // From 0 to GAME_RECORD_TIERS - 1.
    CoreCell place;
} GameRecordKey;

enum { GAME_RECORD_TIERS = 16 };

typedef struct {
    void *context;
    // What a level is saved under, whatever it is called.
    const char *(*level_key)(void *context, const GdlLevel *level);
    // An absent record has size 0. Keep those that are written together with the next game_save.
    bool (*read_record)(void *context, GameRecordKey key, CoreBytes *record, CoreError *error);
    bool (*write_record)(void *context, GameRecordKey key, const uint8_t *bytes, size_t size,
                         CoreError *error);
    // To migrate a save of world format 1: the caller destroys it. NULL on failure.
    GdlLandscape *(*compile_landscape)(void *context, const GdlLevel *level, CoreError *error);
} GameStorage;

// What a game asks of the program round it. Only `enter_level` is required.
typedef struct {
    void *context;
    // Called on creation, and in the tick that changes level. The game has let go of the last
    // level by then; whatever else reads it, such as a renderer's tree, must do so here.
    bool (*enter_level)(void *context, const GdlLevel *level, GameGround *ground, CoreError *error);
    // Carries out a GAME_INPUT_EDIT event, at the start of its tick.
    bool (*edit)(void *context, const char *command, CoreError *error);
    void (*warn)(void *context, const char *text);  // Ready for a terminal. Each comes once.
    void (*trace)(void *context, const char *line); // Likewise: from Log, and `traced_kind`.
} GameHost;

typedef struct GameEffect GameEffect;

// Hears of each sound, spray and tracer, which is made only if this gives true. {0} is none.
typedef struct {
    void *context;
    bool (*allows)(void *context, const GameEffect *effect);
} GameListener;

typedef struct {
    const GdlGame *definition;   // With no errors. It and the palette must outlive the game.
    CorePalette *palette;        // The definition's. A script may add colours to it.
    const GdlLevel *level;       // Where to be. NULL for the saved level,
    const GdlLevel *other_level; // or else this one, or else the first.
    uint64_t seed;
    size_t memory;           // The budget, in bytes, for the cells that physics keeps at hand.
    const char *traced_kind; // Of the objects whose nodes are traced, or "Level". May be NULL.
    GameHost host;
    GameStorage storage;
    // What game_save gave, or NULL to start afresh. The definition may have changed since, which is
    // how behaviour is reloaded: a tree that has changed shape starts again, new attributes are
    // added, and whatever the text has no place for is kept, unseen.
    const uint8_t *saved;
    size_t saved_size;
    bool starts_over; // Of the save, keep only what the player placed, and hot and falling cells.
    bool is_replica;  // It starts empty, and follows another: see game/replica/.
    GameListener listener;
} GameOptions;
#endif
