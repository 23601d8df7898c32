#include "core/cells/placing.h"

static bool rises(CoreShapeKind kind) {
    return kind >= CORE_SHAPE_STAIR && kind <= CORE_SHAPE_OUTER_RAMP;
}

static bool is_corner(CoreShapeKind kind) {
    return rises(kind) && kind != CORE_SHAPE_STAIR && kind != CORE_SHAPE_RAMP;
}

// The turn that puts north nearest to this way.
static uint8_t turn_towards(double x, double z) {
    if (fabs(x) > fabs(z)) return x > 0 ? 1 : 3;
    return z > 0 ? 2 : 0;
}

CorePose core_pose_as_built(CoreShape shape, CorePlacing placing) {
    const CoreShapeKind kind = shape.kind;
    const CoreVec3 gaze = placing.gaze;
    const CoreCell normal = placing.normal;
    const bool is_on_wall = normal.x != 0 || normal.z != 0;
    const uint8_t half =
        normal.y < 0 || (is_on_wall && placing.height > 0.5) ? CORE_FLIPPED : CORE_UPRIGHT;
    // A corner is high to the north-west, which is an eighth of a turn from north.
    if (is_corner(kind)) return (CorePose){turn_towards(gaze.x - gaze.z, gaze.x + gaze.z), half, 0};
    if (rises(kind)) return (CorePose){turn_towards(gaze.x, gaze.z), half, 0};
    if (kind == CORE_SHAPE_SLAB) return (CorePose){.tilt = half};
    if (core_shape_has_front(kind)) return (CorePose){.turn = turn_towards(-gaze.x, -gaze.z)};
    if (is_on_wall &&
        (kind == CORE_SHAPE_TORCH || kind == CORE_SHAPE_LAYER || kind == CORE_SHAPE_POST))
        return (CorePose){turn_towards(-normal.x, -normal.z), CORE_ON_WALL, 0};
    return (CorePose){.tilt = kind == CORE_SHAPE_LAYER ? half : CORE_UPRIGHT};
}

static CorePose plainest(CoreShape shape, CorePose pose) {
    const CoreShapeKind kind = core_shape_in_pose(shape, pose).kind;
    if (core_shape_joins(kind)) pose.tilt = CORE_UPRIGHT;
    if (!core_shape_has_front(kind) && pose.tilt != CORE_ON_WALL) pose.turn = 0;
    return pose;
}

CorePose core_pose_next_turn(CoreShape shape, CorePose pose) {
    pose.turn = (uint8_t)((pose.turn + 1) % CORE_TURNS);
    return plainest(shape, pose);
}

// A cube or a post looks the same when it is flipped.
CorePose core_pose_next_tilt(CoreShape shape, CorePose pose) {
    const CoreShape shown = core_shape_in_pose(shape, pose);
    pose.tilt = (uint8_t)((pose.tilt + 1) % CORE_TILT_COUNT);
    if (pose.tilt == CORE_FLIPPED && (core_shape_is_cube(shown) || shown.kind == CORE_SHAPE_POST))
        pose.tilt = CORE_ON_WALL;
    return plainest(shape, pose);
}

static CoreVec3 posed(CorePose pose, CoreVec3 way) {
    float vector[3] = {(float)way.x, (float)way.y, (float)way.z};
    core_pose_vector(pose, vector);
    return core_vec3(vector[0], vector[1], vector[2]);
}

// How well one of the voxel's own directions then points where it has tumbled to.
static double likeness(CorePose from, const CoreVec3 axes[3], CorePose to, CoreVec3 way) {
    const CoreVec3 before = posed(from, way), after = posed(to, way);
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += before.at[axis] * core_vec3_dot(axes[axis], after);
    return sum;
}

CorePose core_pose_tumbled(CoreShape shape, CorePose pose, const CoreVec3 axes[3]) {
    const CoreShapeKind kind = shape.kind;
    if (kind == CORE_SHAPE_NONE && pose.tilt != CORE_ON_WALL) return pose;
    const bool keeps_tilt = pose.height || kind == CORE_SHAPE_TORCH || kind == CORE_SHAPE_CROSS ||
                            core_shape_joins(kind);
    // Where most of it is matters most, since a stair on its back is a stair again.
    const CoreVec3 bulk = core_vec3(is_corner(kind) ? -2 : 0, -2, rises(kind) ? -2 : 0);
    CorePose best = pose;
    double most = -INFINITY;
    for (unsigned number = 0; number < CORE_TURNS * CORE_TILT_COUNT; number++) {
        CorePose tried = core_pose_from_number(number);
        tried.height = pose.height;
        const double score = likeness(pose, axes, tried, bulk) +
                             likeness(pose, axes, tried, core_vec3(0, 1, 0)) +
                             likeness(pose, axes, tried, core_vec3(0, 0, 1));
        if (score <= most || (keeps_tilt && tried.tilt != pose.tilt)) continue;
        most = score;
        best = tried;
    }
    if (kind == CORE_SHAPE_NONE && best.tilt == CORE_FLIPPED) best.tilt = CORE_UPRIGHT;
    return plainest(shape, best);
}
