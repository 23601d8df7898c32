// Finds where a clump touches cells, an object or another clump. Each cell on its surface is taken
// as a ball, and what it meets as cubes.
#ifndef GAME_COLLAPSE_COLLIDER_H
#define GAME_COLLAPSE_COLLIDER_H
#include "game/collapse/clump.h"
#include "game/physics/body.h"

typedef struct {
    CoreVec3 point;  // From the clump's home.
    CoreVec3 normal; // The way in which the clump is pushed.
    double depth;
} GameClumpContact;

enum { GAME_MAX_CONTACTS = 2048 };

typedef struct {
    GameClumpContact at[GAME_MAX_CONTACTS];
    int count;
    int buried; // Balls with solid cells all round them.
} GameContacts;

void game_collide_with_cells(const GameClump *clump, GameTerrain *terrain, GameContacts *contacts);
// Adds to the contacts that there are.
void game_collide_with_body(const GameClump *clump, const GameBody *body, GameContacts *contacts);
void game_collide_with_clump(const GameClump *clump, const GameClump *other,
                             GameContacts *contacts);
// Keeps the deepest, and then those that differ most from the ones kept.
void game_thin_contacts(GameContacts *contacts, int most);
#endif
