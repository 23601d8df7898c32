// What happens to cells in play: heat, bursting and collapse.
#ifndef GAME_SYSTEMS_MATTER_H
#define GAME_SYSTEMS_MATTER_H
#include "game/systems/systems.h"

// falling.c

// For the terrain that has just been opened. False when out of memory.
bool game_open_matter(Game *game);
void game_close_matter(Game *game);
void game_crumble(Game *game); // A phase of the tick.
// The cell has gone, so what it held may fall.
bool game_disturb(Game *game, CoreCell cell);

// heat.c. On failure, these stop the game.

double game_cell_heat(Game *game, CoreCell cell);
// After a script has set a cell, which was of another material.
bool game_react_to_edit(Game *game, CoreCell cell, CoreMaterialId before, CoreMaterialId now);
// With a radius of 0, the one cell takes all of the amount.
bool game_damage_cells(Game *game, CoreCell centre, double radius, double amount,
                       GdlDamageLook look);
#endif
