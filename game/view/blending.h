// Where an object is drawn, and how it looks, part of the way through the last tick.
#ifndef GAME_VIEW_BLENDING_H
#define GAME_VIEW_BLENDING_H
#include "game/state/state.h"

// Each is exactly `b` at a blend of 1.
static inline double game_mix(double a, double b, double blend) {
    return blend >= 1 ? b : a + (b - a) * blend;
}
static inline double game_mix_angles(double a, double b, double blend) {
    return b - game_wrap_degrees(b - a) * (1 - blend);
}
static inline CoreVec3 game_mix_points(CoreVec3 a, CoreVec3 b, double blend) {
    return core_vec3(game_mix(a.x, b.x, blend), game_mix(a.y, b.y, blend),
                     game_mix(a.z, b.z, blend));
}

CoreVec3 game_blended_position(const GameObject *object, double blend);
GameLook game_blended_look(const GameObject *object, double blend);
#endif
