// How a voxel lies in its cell, and the one way to write that: "Oak:east:flipped", "Snow:3".
#ifndef CORE_CELLS_POSE_H
#define CORE_CELLS_POSE_H
#include "core/base/error.h"

#include <stdint.h>

enum { CORE_TURNS = 4, CORE_FULL_HEIGHT = 16, CORE_POSE_BYTES = sizeof ":north:flipped:16" };

typedef enum {
    CORE_UPRIGHT,
    CORE_FLIPPED, // Mirrored, top to bottom.
    CORE_ON_WALL, // Tipped over, so that its bottom is to the north, before it is turned.
    CORE_TILT_COUNT,
} CoreTilt;

// {0} is the voxel as it is defined.
typedef struct {
    uint8_t turn;   // Its north side (-Z) is to the north, east (+X), south or west.
    uint8_t tilt;   // A CoreTilt.
    uint8_t height; // If not 0, a layer of so many sixteenths takes the place of its shape.
} CorePose;

// Below CORE_POSE_NUMBERS, and 0 only for {0}. Saves hold it.
enum { CORE_POSE_NUMBERS = CORE_TURNS * CORE_TILT_COUNT * (CORE_FULL_HEIGHT + 1) };
static inline unsigned core_pose_number(CorePose pose) {
    return pose.turn + CORE_TURNS * (pose.tilt + CORE_TILT_COUNT * (unsigned)pose.height);
}
static inline CorePose core_pose_from_number(unsigned number) {
    return (CorePose){(uint8_t)(number % CORE_TURNS),
                      (uint8_t)(number / CORE_TURNS % CORE_TILT_COUNT),
                      (uint8_t)(number / CORE_TURNS / CORE_TILT_COUNT)};
}

// Where a direction of the voxel's own points in the world.
void core_pose_vector(CorePose pose, float vector[3]);

// Reads what follows the first colon, if there is one, and says how long the name before it is.
bool core_pose_parse(const char *text, size_t *name_length, CorePose *pose, CoreError *error);

typedef struct {
    char text[CORE_POSE_BYTES];
} CorePoseText;
CorePoseText core_pose_text(CorePose pose); // What follows the name. Empty for {0}.
#endif
