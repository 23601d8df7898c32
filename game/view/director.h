// The camera as scripts direct it. Nothing steps it: it is a function of what was set, and when.
#ifndef GAME_VIEW_DIRECTOR_H
#define GAME_VIEW_DIRECTOR_H
#include "core/math/camera.h"
#include "game/hud/display.h"

enum { GAME_LEAST_LENS = 1, GAME_MOST_LENS = 170, GAME_MOST_PARALLEL_HEIGHT = 4096 };

// Unlike a direction, it keeps its yaw when it looks straight up or down.
typedef struct {
    CoreVec3 position;
    double yaw, pitch;
    CoreVec3 lens; // As in a GameGlide.
} GameVantage;

static inline CoreVec3 game_own_lens(void) { return core_vec3(0, 0, 1); }

// Is that part not wholly the player's own? Accepts no display.
bool game_is_directed(const Game *game, const GameDisplay *display, GameCameraPart part,
                      double blend);
GameVantage game_directed_vantage(const Game *game, const GameDisplay *display, double blend,
                                  GameVantage own);
GameVantage game_shaken_vantage(const Game *game, const GameDisplay *display, double blend,
                                GameVantage vantage);

// Sends a part of the camera, as it now stands, on its way to a goal. A small step that takes no
// time is spread over `least_ticks`, so that a camera which is moved in each tick moves smoothly.
void game_direct(const Game *game, GameDisplay *display, GameCameraPart part, GameGlide goal,
                 GameVantage now, int least_ticks);
void game_shake(const Game *game, GameDisplay *display, double degrees, int64_t ticks);
#endif
