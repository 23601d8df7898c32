#include "game/view/blending.h"

GameLook game_blended_look(const GameObject *object, double blend) {
    const GameLook *a = &object->last_look, *b = &object->look;
    return (GameLook){game_mix_angles(a->yaw, b->yaw, blend),
                      game_mix_angles(a->stride, b->stride, blend),
                      game_mix(a->gait, b->gait, blend), game_mix(a->sink, b->sink, blend)};
}

CoreVec3 game_blended_position(const GameObject *object, double blend) {
    CoreVec3 position = game_mix_points(object->last_position, object->position, blend);
    position.y -= game_mix(object->last_look.sink, object->look.sink, blend);
    return position;
}
