// A game being played in a scene: it changes the scene's level, is saved in the scene's world, and
// plays and records input. For one thread, between frames.
//
//     AppGameSession *session = app_game_open(scene, &(AppGameOptions){.input = path}, &error);
//     while (... && app_game_tick(session, &error)) {}
//     app_game_show(session, &camera, 1, true, &raycast_options, &error);
#ifndef APP_GAME_SESSION_H
#define APP_GAME_SESSION_H
#include "app/world.h"
#include "game/game.h"

typedef struct {
    // The scene's options name these two as well, for its manifest.
    const char *input;       // A file of events to play, or NULL.
    const char *record;      // A file for the events that are played and sent, or NULL.
    const char *traced_kind; // See GameOptions.
    FILE *trace;             // For those lines, and Log's. NULL for standard error.
    // Optional. Called just before the scene leaves its level, in a tick or a restart: destroy all
    // that reads app_scene_source or app_scene_edits, and make it again once that call returns.
    void (*leave_level)(void *context);
    void *context;
} AppGameOptions;

typedef struct AppGameSession AppGameSession;

// The scene is a game opened with APP_PLAY or APP_PLAY_UNSAVED, and must outlive the session, as
// must the options' strings. The game goes on from the world's save if there is one, so the scene
// may now be in another level: open the session before making trees. From now on app_scene_save
// and app_scene_autosave save the game too. Warnings are printed. NULL on failure.
AppGameSession *app_game_open(AppScene *scene, const AppGameOptions *options, CoreError *error);
// Saves nothing, and abandons a recording that was not ended. Accepts NULL.
void app_game_close(AppGameSession *session);

// For its camera, HUD, objects, outcome and state hash. It lasts until a restart or a reload.
Game *app_game(const AppGameSession *session);

// Plays the input file's events that are due, and then one tick. Does nothing after an outcome.
// After a failure the game is stopped, but can be drawn, saved, restarted and reloaded.
bool app_game_tick(AppGameSession *session, CoreError *error);
// At most so many ticks, with a progress bar. Fails even for 0 if the game is stopped.
bool app_game_run(AppGameSession *session, int64_t ticks, CoreError *error);
int64_t app_game_ticks(const AppGameSession *session);     // Since the session was opened.
bool app_game_is_replaying(const AppGameSession *session); // The input file has events left.

// Takes effect in the next tick, and is recorded unless it changes nothing. Its `tick` is ignored.
//
// The text of a GAME_INPUT_EDIT is a line of an edit script, `undo` or `redo`. Each line is one
// step to undo, unless it starts with "and ", which joins it to the line before.
bool app_game_send(AppGameSession *session, const GameInputEvent *event, CoreError *error);
// Records such a line, for an edit that the caller has already made.
bool app_game_record_edit(AppGameSession *session, const char *line, CoreError *error);
// Lets go of every button and axis, as a window must when it opens a saved game.
bool app_game_release_input(AppGameSession *session, CoreError *error);
// Puts the recording's file in place. Does nothing if there is none, or it has ended.
bool app_game_end_recording(AppGameSession *session, CoreError *error);

// Both end the recording and the input file. After a failure, only close the session.

// Starts the game afresh in the level that the scene's options chose. The edits stay, and so does
// what the player placed.
bool app_game_restart(AppGameSession *session, CoreError *error);
// Carries the game over to the scene that app_scene_reload gave. Close the old scene afterwards.
bool app_game_move(AppGameSession *session, AppScene *next, CoreError *error);

// Sets the options' instances, which last until the next call or tick. See game_draw_list.
// The camera and the size of the picture choose the sleeping objects among them.
bool app_game_show(AppGameSession *session, const CoreCamera *camera, double blend,
                   bool is_players_view, RaycastOptions *options, CoreError *error);

// Prints an error of these functions. A script's has several lines, with its source and a caret.
void app_game_print_error(const CoreError *error);
#endif
