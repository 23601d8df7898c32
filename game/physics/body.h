// Upright boxes that fall, walk and swim. Lengths are in cells, and speeds in cells a second.
//
// A step rounds positions and sizes to multiples of 2^-20, which doubles hold exactly all over the
// world. So a body moves the same, to the bit, wherever it is.
#ifndef GAME_PHYSICS_BODY_H
#define GAME_PHYSICS_BODY_H
#include "game/physics/terrain.h"

// Values past a limit act as the limit, and a speed of NaN acts as 0.
enum {
    GAME_STEPS_PER_SECOND = 60,
    GAME_MAX_BODY_SIZE = 64,  // A step reads every cell that the body covers.
    GAME_MAX_SPEED = 4096,    // On each axis. A step reads every cell that the body passes.
    GAME_TERMINAL_SPEED = 80, // Gravity alone makes nothing faster.
};

// Plain data. Save and hash every field but `walk`, which is zero after a step, and the last two.
typedef struct {
    CoreVec3 position; // The centre of the box's base.
    CoreVec3 size;
    CoreVec3 velocity; // Set it to jump, throw or knock back. Ground and water slow it.
    CoreVec3 walk;     // Added to the velocity for the next step only. Its y swims or flies.

    double gravity_scale; // 0 flies.
    double buoyancy;      // In liquid, 0 drops like a stone, 1 hovers and more floats.
    double mass;          // Decides who gives way in a push.
    bool can_step;        // Walks up one cell, and climbs from liquid to a shore as high.
    bool is_static;       // Never moves. Others stand on it and are stopped by it, as by cells.
    bool is_ghost;        // Touches other bodies, but neither stops nor pushes them. Cells stop it.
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
} GameBody;

// A body that steps and floats, with the mass of its volume.
GameBody game_body_make(CoreVec3 position, CoreVec3 size);

// One step against cells alone: see crowd.h for many bodies. Gravity pulls down, in cells/s^2.
// A body that starts in solid cells first leaves them.
void game_body_step(GameBody *body, GameTerrain *terrain, double gravity);
// Moves it from any solid cells to the nearest free place that is not behind a wall.
void game_body_leave_cells(GameBody *body, GameTerrain *terrain);

// The cells that the body reaches into. Building in one of them would move it.
CoreBox game_body_cells(const GameBody *body);

// The distance between two boxes: 0 if they touch or overlap. A point is a body of no size.
double game_body_gap(const GameBody *a, const GameBody *b);
#endif
