// A game being played in a scene: it changes the scene's level, is saved in the scene's world, and
// plays and records input. For one thread, between frames.
//
//     EngineGameSession *session = engine_game_open(scene, &(EngineGameOptions){.input = path},
//     &error); while (... && engine_game_tick(session, &error)) {} engine_game_show(session,
//     0, &camera, 1, &raycast_options, &error);
#ifndef ENGINE_SESSION_SESSION_H
#define ENGINE_SESSION_SESSION_H
#include "engine/scene/world.h"
#include "game/game.h"

// Takes the place of the game's own ticks and input, for a replica. {0} is none.
typedef struct {
    void *context;
    bool (*tick)(void *context, CoreError *error);
    // `is_made` is for an edit that the caller has already made.
    bool (*send)(void *context, const GameInputEvent *event, bool is_made, CoreError *error);
} EngineGameDriver;

typedef struct {
    // The scene's options name these two as well, for its manifest.
    const char *input;       // A file of events to play, or NULL.
    const char *record;      // A file for the events that are played and sent, or NULL.
    const char *traced_kind; // See GameOptions.
    // Optional. Called just before the scene leaves its level, in a tick or a restart: destroy all
    // that reads engine_scene_source or engine_scene_edits, and make it again once that call
    // returns.
    void (*leave_level)(void *context);
    void *context;
    // Every player is away once the session opens. Otherwise only the guests are, who are those
    // with names but player 0, and that one comes or comes back if nobody else is left.
    bool is_dedicated;
    EngineGameDriver driver;
} EngineGameOptions;

typedef struct EngineGameSession EngineGameSession;

// The scene is a game opened with ENGINE_PLAY or ENGINE_PLAY_UNSAVED, and must outlive the session,
// as must the options' strings. The game goes on from the world's save if there is one, so the
// scene may now be in another level: open the session before making trees. From now on
// engine_scene_save and engine_scene_autosave save the game too. The scene's host hears warnings
// and logs. NULL on failure.
EngineGameSession *engine_game_open(EngineScene *scene, const EngineGameOptions *options,
                                    CoreError *error);
// Saves nothing, and abandons a recording that was not ended. Accepts NULL.
void engine_game_close(EngineGameSession *session);

// For its camera, HUD, objects, outcome and state hash. It lasts until a restart or a reload.
Game *engine_game(const EngineGameSession *session);

// The scene shows this player's level, or the first player's while it is not playing. At first it
// is player 0. If that changes the level, `leave_level` is called.
bool engine_game_watch(EngineGameSession *session, int player, CoreError *error);

// Plays the input file's events that are due, and then one tick. Does nothing after an outcome.
// After a failure the game is stopped, but can be drawn, saved, restarted and reloaded.
bool engine_game_tick(EngineGameSession *session, CoreError *error);
// At most so many ticks, which the host may cancel. Fails even for 0 if the game is stopped.
bool engine_game_run(EngineGameSession *session, int64_t ticks, CoreError *error);
int64_t engine_game_ticks(const EngineGameSession *session);     // Since the session was opened.
bool engine_game_is_replaying(const EngineGameSession *session); // The input file has events left.

// Takes effect in the next tick, and is recorded unless it changes nothing. Its `tick` is ignored.
//
// The text of a GAME_INPUT_EDIT is a line of an edit script, `undo` or `redo`. Each line is one
// step to undo, unless it starts with "and ", which joins it to the line before.
bool engine_game_send(EngineGameSession *session, const GameInputEvent *event, CoreError *error);
// Records such a line, for an edit that the caller has already made.
bool engine_game_record_edit(EngineGameSession *session, const char *line, CoreError *error);
// Lets go of every button and axis, as a window must when it opens a saved game.
bool engine_game_release_input(EngineGameSession *session, CoreError *error);
// Puts the recording's file in place. Does nothing if there is none, or it has ended.
bool engine_game_end_recording(EngineGameSession *session, CoreError *error);

// Both end the recording and the input file. After a failure, only close the session.

// Starts the game afresh in the level that the scene's options chose. The edits stay, and so does
// what the player placed.
bool engine_game_restart(EngineGameSession *session, CoreError *error);
// Carries the game over to the scene that engine_scene_reload gave. Close the old scene afterwards.
bool engine_game_move(EngineGameSession *session, EngineScene *next, CoreError *error);

// Sets the options' instances, which last until the next call or tick. See game_draw_list.
// The camera and the size of the picture choose the sleeping objects among them.
bool engine_game_show(EngineGameSession *session, int viewer, const CoreCamera *camera,
                      double blend, RenderOptions *options, CoreError *error);
#endif
