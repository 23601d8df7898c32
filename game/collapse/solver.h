// Moves clumps by one step, with ODE. Solvers on different threads take turns inside it.
#ifndef GAME_COLLAPSE_SOLVER_H
#define GAME_COLLAPSE_SOLVER_H
#include "core/base/error.h"
#include "game/collapse/bystanders.h"

// A step's time grows with the clumps that touch. Any more than this wait for their turn.
enum { GAME_MAX_MOVING_CLUMPS = 384 };

typedef struct GameSolver GameSolver;

GameSolver *game_solver_create(void);         // NULL when out of memory.
void game_solver_destroy(GameSolver *solver); // Accepts NULL.

// The result depends on the arguments alone. After a failure, only destroy the solver.
bool game_solver_step(GameSolver *solver, GameClump *clumps, int count, GameTerrain *terrain,
                      GameBystanders bystanders, double gravity, CoreError *error);
#endif
