// Draws the portraits of a game's levels and Scatters from its syntax. Worlds keep them, so a
// change here makes every saved one a little less like its text.
#ifndef APP_LINEAGE_PORTRAY_H
#define APP_LINEAGE_PORTRAY_H
#include "app/lineage/portrait.h"
#include "gdl/game.h"

typedef struct {
    const GdlLand *form;
    AppPortrait portrait;
} AppScatterPortrait;

typedef struct {
    AppPortrait *levels; // In the game's order.
    struct {
        AppScatterPortrait *at; // In the order of their definitions.
        int count, capacity;
    } scatters;
} AppPortraits;

// In time that is in line with the text's size. False when out of memory; free them in any case.
bool app_portray(const GdlGame *game, const CorePalette *palette, AppPortraits *portraits);
void app_portraits_free(AppPortraits *portraits);
#endif
