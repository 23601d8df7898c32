// The pose that a voxel takes when it is built, turned by hand, or has tumbled.
#ifndef CORE_CELLS_PLACING_H
#define CORE_CELLS_PLACING_H
#include "core/cells/shape.h"

typedef struct {
    CoreVec3 gaze;
    CoreCell normal; // Of the face that it is built against.
    double height;   // Of the point that is aimed at, above the bottom of the new cell.
} CorePlacing;

// Stairs and ramps rise away from the builder, and what has a front faces the builder. Slabs,
// stairs and ramps are flipped under a ceiling, or in the upper half of a wall. Torches, layers
// and posts stand on the face.
CorePose core_pose_as_built(CoreShape shape, CorePlacing placing);

// Each leaves out a turn that makes no difference, and gives a pose that the shape can show.
CorePose core_pose_next_turn(CoreShape shape, CorePose pose);
CorePose core_pose_next_tilt(CoreShape shape, CorePose pose);
// The nearest to a pose whose x, y and z have been turned to these. What grows, burns or joins
// stays the way up that it was.
CorePose core_pose_tumbled(CoreShape shape, CorePose pose, const CoreVec3 axes[3]);
#endif
