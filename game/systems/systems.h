// The logic that runs over objects. game/game.c puts it in order.
#ifndef GAME_SYSTEMS_SYSTEMS_H
#define GAME_SYSTEMS_SYSTEMS_H
#include "game/physics/prefetch.h"
#include "game/state.h"

// For a loop that is at `index`: asks for the first bytes of an object that is further on.
static inline void game_prefetch_object(const GameObjects *objects, int index, size_t bytes) {
    index += 2 * GAME_PREFETCH_AHEAD;
    if (index < objects->count) game_prefetch(objects->at[index], bytes);
}

// minds.c
void game_think(Game *game); // Trees, the handlers that are still running, and rules.
void game_send_event(Game *game, GameEvent event);
static inline void game_send_engine_event(Game *game, const GameObject *target,
                                          GdlEngineEvent event, GdlDatum sender, GdlDatum value) {
    game_send_event(
        game, (GameEvent){game_datum_of(target), sender, value, game->engine_handlers[event], 0});
}
void game_deliver_events(Game *game); // Also those that the handlers send.

// motion.c
void game_move(Game *game);
// Ends a tick: does what physics still owes to the edits and teleports since its step.
void game_finish_moves(Game *game);
void game_teleport(Game *game, GameObject *object, CoreVec3 position);
// What it rides on, through any others between. Itself, if it rides on nothing.
const GameObject *game_root_carrier(const Game *game, const GameObject *object);
void game_bring_riders(Game *game, const GameObject *carrier); // Into the carrier's level.
double game_gravity(const Game *game);
static inline double game_wrap_degrees(double degrees) { return remainder(degrees, 360); }

// animation.c
void game_animate(GameObject *object);

// population.c: spawns from the landscape, and wakes what is near. Unless it is `thorough`, it
// spreads the work over ticks.
void game_review_population(Game *game, bool is_thorough);
bool game_may_stay_awake(const Game *game, const GameObject *object); // As of the last review.
// After a load: brings in what the text has regained or added where the last review looked.
void game_resume_population(Game *game);

// prompts.c
int64_t game_new_prompt_end(const Game *game);
void game_prompt(Game *game, const GameObject *object, const GdlRoutine *routine, int64_t end);
int64_t game_prompt_end(const Game *game); // Of the tree that is running, or 0 if it has none.
void game_credit_player(const Game *game, GameObject *object); // If that tree is prompted.

// neighbours.c

typedef struct {
    CoreVec3 centre;
    double radius;
    const GameMeaning *kind;  // NULL for all.
    const GdlString *flag;    // If not NULL, an attribute that must be true.
    const GameObject *except; // May be NULL.
    // If not NULL, a further test. It must not search.
    bool (*accepts)(const void *context, const GameObject *object);
    const void *context;
} GameSearch;

void game_register_newcomer(Game *game, const GameObject *object);
void game_relocate(Game *game, GameObject *object, CoreVec3 position); // game_place, for searches.
GameObject *game_nearest(Game *game, const GameSearch *search);
// Also gives their mean position, if `centroid` is not NULL and there are any.
int64_t game_count(Game *game, const GameSearch *search, CoreVec3 *centroid);
const GameObjects *game_within(Game *game, const GameSearch *search); // In order of spawning.
GameBodies game_obstacles(Game *game);

// gaze.c
CoreVec3 game_eye(const GameObject *object);
GameRay game_gaze(const GameObject *object, double range);
// The first object on the ray before any solid cell, other than `viewer` and what rides on it.
GameObject *game_trace_objects(Game *game, GameRay ray, const GameObject *viewer);
void game_use_aimed_object(Game *game);
// Is neither a solid cell nor a solid object between its eye and the point? `target` may be NULL.
bool game_can_see(Game *game, const GameObject *viewer, CoreVec3 point, const GameObject *target);
// How far the ray gets, within its range, before a static solid object. Cells are not looked at.
double game_range_among_walls(Game *game, const GameRay *ray, const GameObject *viewer);

// view/lighting.c
void game_turn_clock(Game *game);
double game_light_at(Game *game, CoreVec3 point); // The point is in the world.

// garbage.c
void game_collect_garbage(Game *game);
#endif
