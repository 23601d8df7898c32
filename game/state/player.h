// All that is one player's own.
#ifndef GAME_STATE_PLAYER_H
#define GAME_STATE_PLAYER_H
#include "game/state/object.h"
#include "game/state/screens.h"

enum {
    GAME_MAX_PROMPTS = 64,
    GAME_MAX_ERRANDS = 64,
    GAME_MAX_SLOTS = 256, // Of an inventory, which is searched linearly.
};

// Where the player was when that level left the text.
typedef struct {
    GdlString *level; // A permanent key, or NULL.
    CoreVec3 position;
    double yaw, pitch;
} GameExile;

// See game/state/prompts.c.
typedef struct {
    uint64_t cause;
    int64_t end; // A tick, after which it only lingers.
} GamePrompt;

typedef struct {
    GdlString *name;
    double axis;
    bool is_held, was_pressed;
} GameControl;

typedef struct {
    GdlString *name;
    GameId item;
} GameSlot;

// Holds an item of a kind that the text lacks.
typedef struct {
    GameSlot slot;
    int place; // Among all slots.
} GameUnseenSlot;

typedef struct {
    GameHudKind kind;
    GdlString *name, *text;
    uint32_t color;
    double fraction;
    int64_t end; // Of a message: a tick.
} GameHudEntry;

typedef struct GameDisplay GameDisplay; // See game/hud/display.h.

// The landscape has spawned all that it has within `reach` of a point.
typedef struct {
    int level;
    CoreVec3 centre;
    double reach;
} GamePopulated;

struct GamePlayer {
    int number;
    char name[GAME_MAX_PLAYER_NAME_BYTES + 1];
    bool is_away;
    bool has_lost;          // It starts over at the end of the tick.
    int level, next_level;  // -1 for none.
    uint32_t object_number; // 0 until it first has an object. A restart keeps it.
    GameObject *object;     // NULL if the text has no Player.
    CoreVec3 focus;         // Objects wake and page round this: its place at the last review.
    GameExile exile;
    GameControl controls[GAME_MAX_CONTROLS]; // Those that are not at rest.
    int control_count;
    GameSlot inventory[GAME_MAX_SLOTS];
    int slot_count;
    struct {
        GameUnseenSlot *at;
        int count, capacity;
    } unseen_slots;
    GameHudEntry hud[GAME_MAX_HUD_ITEMS];
    int hud_count;
    int64_t hit_marker_end;
    GameDisplay *display; // NULL until a script needs it. One allocation.
    GamePrompt prompts[GAME_MAX_PROMPTS];
    int prompt_count;
    uint64_t errands[GAME_MAX_ERRANDS]; // The running handlers that it set off, oldest first.
    int errand_count;
    GameScreens screens;

    // Not saved.
    GdlString *lost_level; // While loading: the key of its level, if the text lacks that.
    CoreVec3 terrain_shed_at;
    GamePopulated populated;
    int next_rule; // A place among its object's reactions.
};

// In order of their numbers, which may have gaps.
typedef struct {
    GamePlayer *at[GAME_MAX_PLAYERS];
    int count;
} GamePlayers;

// A player is behind what a tree does until the tick `end`, and may be after it. {0} if none is.
typedef struct {
    GamePlayer *player;
    int64_t end;
} GamePrompting;
#endif
