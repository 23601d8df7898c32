// A game in the window: its clock, its controls and its menu. It is driven by AppInput and time
// alone, so a test needs no display.
#ifndef APP_WINDOW_GAME_GAMEPLAY_H
#define APP_WINDOW_GAME_GAMEPLAY_H
#include "app/sound/speaker.h"
#include "app/window/game/controls.h"
#include "app/window/game/menu.h"
#include "app/window/game/pointer.h"
#include "app/window/game/sharing.h"
#include "game/screens/screens.h"

// Ticks that would take more than this are dropped, so a game that is too much for the machine
// slows down, and frames keep coming.
enum { APP_MOST_TICKS_A_FRAME = 15 };
#define APP_TICKING_SECONDS_A_FRAME 0.05
#define APP_OUTCOME_DELAY 1.0 // Seconds to see how it ended, and to let go of the buttons.

typedef struct {
    EngineGameOptions session;
    const char *keys_path;
    AppKeyboardLayout layout;
    bool flies;         // The player does not take part.
    bool will_host;     // It needs a session, even with no Player.
    bool is_backdrop;   // Of the title screen: it runs by itself, and only its music is heard.
    int64_t tick_limit; // Negative for none.
    double volume;      // From 0, which leaves the audio device alone, to 1.
} AppGameplayOptions;

typedef struct {
    bool has_changed_picture, has_changed_display;
    bool has_restarted, has_ended_replay;
    int scale_steps, fullscreen_toggles;
    bool wants_to_quit, wants_title, wants_company;
} AppGameplayNews;

// Starts as {.options = ..., .brush = ...}, and must not move.
typedef struct {
    AppGameplayOptions options;
    EngineGameSession *session; // NULL while the scene is only flown through.
    EngineScene *scene;
    AppSharing sharing; // A guest is set before the start, and owns the session.
    CoreError failure;  // Why the game has stopped, until a reload or a restart. Empty if it runs.
    AppKeymap keymap;
    AppControls controls;
    AppMenu menu;
    AppScreens screens;
    AppPointer pointer;
    UiBrush brush;         // Of the window, kept up to date by the caller. Its surface is not used.
    AppSpeaker *speaker;   // NULL for silence.
    double backlog;        // Ticks that time has made due. Its fraction blends the last two.
    double ended_for;      // Seconds since the outcome.
    AppTurn turn_gain;     // How far the player last turned, for each degree that was sent.
    bool is_smooth;        // What is drawn, and so what is to be walked on.
    double served_seconds; // Since the last step,
    AppGameplayNews served_news; // and what came of them.
    bool is_replaying, is_recording, has_unticked_edits;
} AppGameplay;

// Starts the scene's game, if it has a Player or the options call for it.
bool app_gameplay_start(AppGameplay *gameplay, EngineScene *scene, CoreError *error);
// A replay makes an edit at the start of a tick, so the last ones of a recording need a tick to
// follow them. Call it before a reload, which ends the recording.
void app_gameplay_tick_edits(AppGameplay *gameplay);
// Carries on in a scene that was reloaded. Close the old one afterwards.
void app_gameplay_follow(AppGameplay *gameplay, EngineScene *next);
// Ends the recording, and prints the state that it, --input or --ticks has led to.
bool app_gameplay_finish(AppGameplay *gameplay, CoreError *error);
void app_gameplay_free(AppGameplay *gameplay);

bool app_gameplay_is_played(const AppGameplay *gameplay);   // The view is the Player's.
bool app_gameplay_is_pointing(const AppGameplay *gameplay); // The player has the game's pointer.
bool app_gameplay_is_over(const AppGameplay *gameplay); // It will not tick for a tick limit again.

// The form that has the mouse and the keys, or NULL.
const UiForm *app_gameplay_form(const AppGameplay *gameplay);

// One frame. While `is_suspended`, as in the edit mode, the game feels nothing, and stands still
// unless it is shared.
AppGameplayNews app_gameplay_step(AppGameplay *gameplay, const AppInput *input, double seconds,
                                  bool is_suspended);

// A host's part of the next step, ahead of it: the guests are heard, and the ticks of so many more
// seconds are played. Gives the seconds until another is due.
double app_gameplay_serve(AppGameplay *gameplay, double seconds);

// An AppScribe's `write`, for the editor. The context is the gameplay.
void app_gameplay_record_edit(void *context, const char *line);
#endif
