// Draws the portraits of a game's levels and Scatters from its syntax. Worlds keep them, so a
// change here makes every saved one a little less like its text.
#ifndef ENGINE_LINEAGE_PORTRAY_H
#define ENGINE_LINEAGE_PORTRAY_H
#include "engine/lineage/portrait.h"
#include "gdl/game.h"

typedef struct {
    const GdlLand *form;
    EnginePortrait portrait;
} EngineScatterPortrait;

typedef struct {
    EnginePortrait *levels; // In the game's order.
    struct {
        EngineScatterPortrait *at; // In the order of their definitions.
        int count, capacity;
    } scatters;
} EnginePortraits;

// In time that is in line with the text's size. False when out of memory; free them in any case.
bool engine_portray(const GdlGame *game, const CorePalette *palette, EnginePortraits *portraits);
void engine_portraits_free(EnginePortraits *portraits);
#endif
