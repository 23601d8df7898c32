// The logic that runs over objects. game/game.c puts it in order.
#ifndef GAME_SYSTEMS_SYSTEMS_H
#define GAME_SYSTEMS_SYSTEMS_H
#include "game/physics/prefetch.h"
#include "game/search/search.h"

// For a loop that is at `index`: asks for the first bytes of an object that is further on.
static inline void game_prefetch_object(const GameObjects *objects, int index, size_t bytes) {
    index += 2 * GAME_PREFETCH_AHEAD;
    if (index < objects->count) game_prefetch(objects->at[index], bytes);
}

// minds.c
void game_free_minds(Game *game);
void game_think(Game *game);          // Trees, the handlers that are still running, and rules.
void game_deliver_events(Game *game); // Also those that the handlers send.
void game_restart_handler(Game *game, GdlMind *mind, GdlDatum sender, GdlDatum value);
bool game_tick_handler(Game *game, GdlMind *mind); // True if it is still running.
// Makes the object Self, for its handler of an event. Then that runs for the player, if not NULL.
void game_attend(Game *game, GameObject *object, uint64_t event_number);
bool game_run_handler(Game *game, GdlMind *mind, GamePlayer *player);

// motion.c
bool game_create_motion(Game *game); // False when out of memory.
void game_free_motion(Game *game);
void game_note_walls_near_players(Game *game); // See game_terrain_note_walls.
void game_move(Game *game);
// Ends a tick: does what physics still owes to the edits and teleports since its step.
void game_finish_moves(Game *game);
void game_teleport(Game *game, GameObject *object, CoreVec3 position);
void game_turn(Game *game, GameObject *object, double yaw);

// animation.c
void game_animate(GameObject *object);

// population.c: spawns from the landscape, and wakes what is near.
typedef enum {
    GAME_REVIEW_IN_TURN, // Called in each tick, it spreads the work over them.
    GAME_REVIEW_NEAR,    // Now, but leaves the far chunks to later ticks.
    GAME_REVIEW_ALL,
} GameReview;
void game_review_population(Game *game, GameReview review);
// After a load: brings in what the text has regained or added where the last review looked.
void game_resume_population(Game *game);

// gaze.c
void game_use_aimed_objects(Game *game);

// bodies.c. On failure, these stop the game.
bool game_lacks_body(const Game *game, const GamePlayer *player); // Though the text has a Player.
bool game_spawn_players(Game *game); // Gives each such one who is present its object and inventory.
void game_renew_player(Game *game, GamePlayer *player); // It is as new, but for its place.
bool game_has_room_for_player(const Game *game);
void game_forget_player(Game *game, GamePlayer *player); // Who is away, with what it carries.

// players.c. These are for between ticks, and may leave another level at hand.
void game_join(Game *game, int number, const char *name);
void game_go_away(Game *game, GamePlayer *player);

// levels.c. On failure, these stop the game.
bool game_set_surface(Game *game, bool is_smooth); // In every level.
bool game_open_terrain(Game *game, int level);     // At hand, where none is open.
void game_close_terrain(Game *game);
void game_share_memory(Game *game); // Among the levels that are live.
bool game_set_cell(Game *game, CoreCell cell, CoreMaterialId material);
// The point on the ground under this one, or over it if it is buried.
bool game_find_ground(Game *game, CoreVec3 from, CoreVec3 *ground);

// fixtures.c
// Of this material, or of its model's if that is air. False if it has no room, or the game stopped.
bool game_become_cells(Game *game, GameObject *object, CoreMaterialId material);
bool game_become_object(Game *game, GameObject *object);
void game_check_fixtures(Game *game); // A phase of the tick: tells those that have lost a cell.

// garbage.c
void game_collect_garbage(Game *game);
#endif
