// Warns of the buttons and axes that a game does not read.
#ifndef ENGINE_SESSION_INPUT_CHECK_H
#define ENGINE_SESSION_INPUT_CHECK_H
#include "engine/scene/scene.h"
#include "game/game.h"

// Every window sends these two axes to every game. They are in degrees a tick, right and up.
#define ENGINE_LOOK_X "Mouse X"
#define ENGINE_LOOK_Y "Mouse Y"

enum { ENGINE_CHECKED_CONTROLS = 64 }; // It bounds the work on a huge file.

// Starts as {0}.
typedef struct {
    uint64_t hashes[ENGINE_CHECKED_CONTROLS];
    int count;
} EngineSeenControls;

// Each name gets one warning at most, which starts with `source`.
void engine_warn_if_unread(EngineSeenControls *seen, const EngineScene *scene, const char *source,
                           const GameInputEvent *event);

// For a screen's input that is about to be played.
void engine_warn_if_refused(Game *game, const EngineScene *scene, const char *source,
                            const GameInputEvent *event);
#endif
