// What an icon is a picture of.
#ifndef GAME_VIEW_SITTER_H
#define GAME_VIEW_SITTER_H
#include "core/cells/instance.h"
#include "game/state/options.h"

typedef enum {
    GAME_NO_SITTER,
    GAME_SITTER_MATERIAL,
    GAME_SITTER_COLOR,
    GAME_SITTER_ITEM,
    GAME_SITTER_CREATURE,
} GameSitterType;

typedef struct {
    GameSitterType type;
    uint32_t number; // Of the material or the kind, or the colour.
} GameSitter;

// Of an Item, a Voxel and an NPC with one name, the first that can be seen.
GameSitter game_find_sitter(const Game *game, const char *name);
// An item's or a creature's, at rest at the origin. The caller frees them. NULL when out of memory.
CoreInstance *game_sitter_models(Game *game, GameSitter sitter, int *count);
const CorePalette *game_palette(const Game *game);
#endif
