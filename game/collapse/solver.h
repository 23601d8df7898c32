// Moves clumps by one step, with ODE. ODE has global state, so all solvers belong to one thread.
#ifndef GAME_COLLAPSE_SOLVER_H
#define GAME_COLLAPSE_SOLVER_H
#include "game/collapse/bystanders.h"

// A step's time grows with the clumps that touch. Any more than this wait for their turn.
enum { GAME_MAX_MOVING_CLUMPS = 384 };

typedef struct GameSolver GameSolver;

GameSolver *game_solver_create(void);         // NULL when out of memory.
void game_solver_destroy(GameSolver *solver); // Accepts NULL.

// The result depends on the arguments alone. False when out of memory.
bool game_solver_step(GameSolver *solver, GameClump *clumps, int count, GameTerrain *terrain,
                      GameBystanders bystanders, double gravity);

// ODE, which tumbles clumps, cannot go on after a failed allocation. It will call this in place of
// malloc, which must not return without the memory.
void game_set_solver_allocator(void *(*allocate)(size_t size));
#endif
