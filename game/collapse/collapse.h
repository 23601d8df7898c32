// Collapse: lifts out what has lost its support, lets it fall, and puts it back where it lands. It
// knows nothing of GDL. docs/physics.md has the rules.
#ifndef GAME_COLLAPSE_COLLAPSE_H
#define GAME_COLLAPSE_COLLAPSE_H
#include "game/collapse/batch.h"
#include "game/collapse/cell_set.h"
#include "game/collapse/habits.h"
#include "game/collapse/solver.h"

// All that a level keeps from one step to the next. Starts as {0}.
typedef struct {
    GameCellSet disturbed; // The next step checks these cells, and those that share a face.
    GameCellSet perched;   // Rubble that may rest on an object. See perches.h.
    GameClumps clumps;     // Oldest first.
    GameBatch unwritten;   // By a step that failed. The next one starts with them.
    GameCellSet loose;     // The next step drops these, if they fall loosely and nothing is under.
    GameParcels landed;    // For the caller to take, after a step that succeeds.
} GameRubble;

void game_rubble_free(GameRubble *rubble);

// Caches and scratch space, for one terrain.
typedef struct GameCollapse GameCollapse;

// The terrain reads the edits, which lie over the landscape. All are borrowed. NULL when out of
// memory.
GameCollapse *game_collapse_create(GameTerrain *terrain, SvoEdits *edits, CoreSource landscape,
                                   GameBystanders bystanders);
void game_collapse_destroy(GameCollapse *collapse); // Accepts NULL.
void game_collapse_set_habits(GameCollapse *collapse, GameHabits habits);
// The edits' palette, to which it may add poses. Without it, shapes land as they were.
void game_collapse_set_palette(GameCollapse *collapse, CorePalette *palette);
void game_collapse_expect_diggers(GameCollapse *collapse,
                                  int count); // See game_support_expect_diggers.

// `seed` decides how pieces break. Fails if memory or the edits do, and then no cell is lost.
bool game_collapse_step(GameCollapse *collapse, GameRubble *rubble, double gravity, uint64_t seed,
                        CoreError *error);
// Call now and then, before a step, which then drops the rubble that an object has left in the air.
bool game_collapse_review_perches(GameCollapse *collapse, GameRubble *rubble);
const GameBatch *game_collapse_changes(const GameCollapse *collapse); // What the last step wrote.
uint64_t game_collapse_work(const GameCollapse *collapse);            // See game_support_work.
#endif
