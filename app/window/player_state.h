// All that the frame loop keeps from one frame to the next.
#ifndef APP_WINDOW_PLAYER_STATE_H
#define APP_WINDOW_PLAYER_STATE_H
#include "app/editor/hud.h"
#include "app/window/game/gamepads.h"
#include "app/window/game/sight.h"
#include "app/window/keeper.h"
#include "app/window/pacer.h"
#include "app/window/painter.h"
#include "app/window/reveal.h"
#include "app/window/statistics.h"
#include "app/window/title/title.h"
#include "app/window/together/chat.h"
#include "app/window/together/doorway.h"
#include "app/window/together/lounge.h"
#include "app/window/window.h"
#include "core/base/arena.h"

typedef struct {
    bool is_on;
    int round;         // How many pictures it has drawn of this view,
    CoreImage picture; // and the last of them.
    double peeked_at, shown_at;
} AppTracing;

typedef struct {
    RenderScene scene;
    CoreArena memory;
    double moment; // In the session's ticks.
} AppSteadyView;

// Starts as {0}, but for the first five, of which the editor is attached, and the keeper and the
// gameplay started.
typedef struct {
    EngineSceneOptions scene_options; // As `render` would need them.
    AppExplorer explorer;
    AppKeeper keeper;
    AppEditor editor;
    AppGameplay gameplay;
    AppTitle *title;     // If this is the title screen, and the scene only its backdrop.
    AppDoorway *doorway; // The title screen's, or the one that this guest came by.
    AppLounge lounge;    // If it starts open, it is shown at once.
    AppChat chat;
    AppEditorHud editor_hud;
    AppWindow *window;
    AppPainter painter;
    CoreCamera camera;        // Of the painter's picture.
    AppSteadyView steady;     // Likewise, if it has a deputy.
    RenderOptions scene_look; // What the scene asks for.
    AppTracing tracing;
    AppSight sight;
    UiTypeface *typeface;
    AppGamepads gamepads;
    AppMode mode; // What the devices were last told.
    AppFrameMeter meter;
    AppPacer pacer;
    bool keeps_size; // Whatever the frame rate.
    AppReveal reveal;
    double idle_ticks; // See RenderOptions.
    double started_at; // This frame's work.
    double changed_at; // When the view or the world last changed.
    double aged_at;    // When the notice was last aged.
    CoreHost watcher;
    double patient_until;    // When the frame being drawn may no longer keep someone from quitting.
    uint64_t received_bytes; // By a guest,
    double silent_seconds;   // and how long ago the last of them came.
    bool is_moving, is_editing, has_edited, has_abandoned_frame, has_left_level, has_tried_gamepads;
    bool has_lost_host; // A guest's game has ended or changed, and not by its own wish.
    bool wants_title;   // The player has left for the title screen, and not for good.
} AppPlayer;

bool app_player_is_in_game(const AppPlayer *player); // Rather than flying or editing.
bool app_player_may_edit(const AppPlayer *player);
const UiForm *app_player_company_form(const AppPlayer *player); // The open chat or card, or NULL.
AppExplorer app_player_as_drawn(const AppPlayer *player);       // As it ends up, if left alone.
#endif
