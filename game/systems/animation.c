// Eases what is drawn towards what is so. No script or body depends on it.
#include "game/systems/systems.h"

// The share of the way that is covered in a tick.
#define TURN_RATE 0.2
#define GAIT_RATE 0.15
#define POSE_RATE 0.3
#define RISE_RATE 0.25

#define FULL_GAIT_SPEED 1.5   // In cells a second.
#define MOST_STRIDE_STEP 22.0 // In degrees a tick: faster legs would only flicker.

// Arrives at last, rather than sinking into slow subnormal numbers.
static double ease(double value, double target, double rate) {
    return fabs(target - value) < 1e-4 ? target : value + (target - value) * rate;
}

void game_animate(GameObject *object) {
    GameLook *look = &object->look;
    object->last_look = *look;
    if (look->yaw != object->yaw)
        look->yaw = object->yaw + ease(game_wrap_degrees(look->yaw - object->yaw), 0, TURN_RATE);

    CoreVec3 velocity = object->velocity;
    double speed =
        object->body.is_static ? 0 : sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    double stride_length = 0.5 + object->body.size.y;
    look->stride += fmin(360 * speed / GAME_TICKS_PER_SECOND / stride_length, MOST_STRIDE_STEP);
    if (look->stride >= 360) look->stride -= 360;
    look->gait = ease(look->gait, fmin(speed / FULL_GAIT_SPEED, 1), GAIT_RATE);
    look->sink = ease(fmin(look->sink + object->body.step_rise, 2), 0, RISE_RATE);

    for (int i = 0; object->poses && i <= game_syntax_of(object)->part_count; i++) {
        GamePose *pose = &object->poses[i];
        for (int axis = 0; axis < 3; axis++)
            pose->angles.at[axis] = ease(pose->angles.at[axis], pose->target.at[axis], POSE_RATE);
    }
}
