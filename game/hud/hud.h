// What a player is shown over the picture, as plain data.
#ifndef GAME_HUD_HUD_H
#define GAME_HUD_HUD_H
#include "game/hud/style.h"
#include "game/state/facts.h"

enum {
    GAME_MAX_HUD_MARKS = 256, // Of all but texts, bars and the message. More could not be read.
    GAME_MAX_HUD_STYLES = 64,
    GAME_MAX_HOTBAR_SLOTS = 16,
    GAME_LEAST_MAP_RADIUS = 8,
    GAME_MOST_MAP_RADIUS = 4096,
    GAME_MOST_AIM_RANGE = 512,
};

typedef struct {
    GameHudKind kind;
    const char *text; // UTF-8 from the game's file, so it may hold control codes. A bar's label.
    uint32_t color;   // 0xRRGGBB
    double fraction;  // Of a bar, how full it is; of a message, how opaque. From 0 to 1.
    const char *name; // "" for the message.
    const char *icon; // A kind, or NULL.
    double fade;      // From 0 to 1, as its time runs out.
    double size;      // A hotbar's slots, a minimap's radius, or the range of the aim.
    int style;        // Among the HUD's.

    // Of what is shown in the world.
    uint32_t object;   // The number of the one that it follows, or 0.
    CoreVec3 position; // That object's, or its own.
} GameHudItem;

typedef struct {
    const char *kind; // NULL if it is empty.
    int count;
    double condition; // From 0, worn out, to 1. Negative if it shows none.
} GameHudSlot;

// Its texts last until the next tick.
typedef struct {
    GameHudItem items[GAME_MAX_HUD_ITEMS + GAME_MAX_HUD_MARKS];
    int count;
    double hurt_flash;                            // 1 as the player is hurt, fading to 0.
    double hit_marker;                            // Likewise, as the player hurts something.
    GameHudStyle styles[GAME_MAX_HUD_STYLES + 1]; // The first is {0}.
    int style_count, crosshair_style, pointer_style;
    GameHudSlot slots[GAME_MAX_HOTBAR_SLOTS];
    int slot_in_hand; // Or -1.
} GameHud;

void game_hud(Game *game, int viewer, GameHud *hud);

// Cheaper than {0}, as it leaves the items alone.
static inline void game_clear_hud(GameHud *hud) {
    hud->count = hud->crosshair_style = hud->pointer_style = 0;
    hud->hurt_flash = hud->hit_marker = 0;
    hud->styles[0] = (GameHudStyle){0};
    hud->style_count = 1;
    hud->slot_in_hand = -1;
}

static inline bool game_hud_is_in_world(GameHudKind kind) { return kind >= GAME_HUD_LABEL; }
static inline bool game_hud_has_target(GameHudKind kind) {
    return game_hud_is_in_world(kind) && kind != GAME_HUD_AIM;
}

// Could an item of the kind have this size, or a bar this fraction?
static inline bool game_is_hud_value_sound(GameHudKind kind, double value) {
    if (kind == GAME_HUD_HOTBAR) return value >= 1 && value <= GAME_MAX_HOTBAR_SLOTS;
    if (kind == GAME_HUD_MINIMAP)
        return value >= GAME_LEAST_MAP_RADIUS && value <= GAME_MOST_MAP_RADIUS;
    return value >= 0 && value <= (kind == GAME_HUD_AIM ? GAME_MOST_AIM_RANGE : 1);
}
#endif
