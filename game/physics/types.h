// The data that all of physics shares. Lengths are in cells, and speeds in cells a second.
#ifndef GAME_PHYSICS_TYPES_H
#define GAME_PHYSICS_TYPES_H
#include "core/math/cell.h"

// Values past a limit act as the limit, and a speed of NaN acts as 0.
enum {
    GAME_STEPS_PER_SECOND = 60,
    GAME_MAX_BODY_SIZE = 64, // A step reads every cell that the body covers.
    GAME_MAX_SPEED = 4096,   // On each axis. A step reads every cell that the body passes.
    GAME_MAX_STEP_HEIGHT = 16,
    GAME_TERMINAL_SPEED = 80, // Gravity alone makes nothing faster.
};

// How a static body is turned. {0} is not at all. See game_body_turn.
typedef struct {
    double yaw, cosine, sine;
    double swing_x, swing_z; // How far that has taken the centre of its base from `position`.
} GameTurn;

// Plain data. Save and hash the fields up to `landing_speed`, but for `walk`, which is zero after a
// step, and `is_turned`.
typedef struct {
    CoreVec3 position; // The centre of the box's base.
    CoreVec3 size;
    CoreVec3 velocity; // Set it to jump, throw or knock back. Ground and water slow it.
    CoreVec3 walk;     // Added to the velocity for the next step only. Its y swims or flies.

    double gravity_scale; // 0 flies.
    double buoyancy;      // In liquid, 0 drops like a stone, 1 hovers and more floats.
    double mass;          // Decides who gives way in a push.
    float step_height;    // It walks up a ledge this high, and climbs from liquid to such a shore.
    bool is_static;       // Never moves. Others stand on it and are stopped by it, as by cells.
    bool is_ghost;        // Touches other bodies, but neither stops nor pushes them. Cells stop it.
    bool is_turned;       // Its `turn` is not {0}.
    int32_t kind;         // From 0. See GAME_MAX_TOUCHES.

    // What the last step found.
    bool is_grounded;
    bool is_blocked;      // It met a wall that it could not step onto, or others held it back.
    bool is_buried;       // In solid cells, with no free place within reach. It waits there.
    double submerged;     // The part of its height that is in liquid: 0 to 1.
    double step_rise;     // How far it was lifted at once. A camera should catch up gradually.
    double landing_speed; // How fast it hit the ground, if it did in this step.

    CoreVec3 carried;     // Grows by what it is moved by those that it stands on.
    uint64_t vain_search; // Saves a buried body from searching again. Set it to 0 in a new terrain.
    double carried_yaw;   // Grows by what they turn it.
    bool was_held;        // Set when a static body's shift is taken back, lest it crush another.
    GameTurn turn;
} GameBody;

// Boxes of cells that will open for a walker, such as shut doors.
typedef struct {
    const CoreBox *at;
    int count;
} GamePassages;

// A body stops looking for others of a kind once it has found this many, so a heap costs linear
// time.
enum { GAME_MAX_TOUCHES = 16 };

// Results depend on the order, so keep to one, such as that of spawning.
typedef struct {
    GameBody *const *at;
    uint32_t count;
} GameBodies;

// Places in a GameBodies, with first < second. Two static bodies never touch.
typedef struct {
    uint32_t first, second;
} GameTouch;

// Scratch space: once it has caught up, nothing in it affects the next step or needs saving.
typedef struct GameCrowd GameCrowd;
#endif
