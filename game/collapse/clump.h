// Cells that fall together, as one rigid body. Lengths are in cells, times in seconds, and angles
// in radians.
#ifndef GAME_COLLAPSE_CLUMP_H
#define GAME_COLLAPSE_CLUMP_H
#include "core/cells/instance.h"
#include "game/collapse/parcels.h"
#include "game/physics/block.h"

enum {
    GAME_MAX_CLUMP_SIDE = 24,
    // In one step, no cell of a clump gets past the middle of a floor one cell thick.
    GAME_MAX_CLUMP_SPEED = 40,
    GAME_MAX_CLUMP_RIM_SPEED = 15,
    GAME_CLUMP_VICTIMS = 8,
};

typedef struct {
    CoreVec3 position; // Of its centre of mass, from its home cell's corner.
    double turn[4];    // A unit quaternion: w, x, y, z.
} GameClumpPose;

typedef struct {
    // All that carries from one step to the next.
    CoreGrid model; // From (0, 0, 0).
    CoreCell home;  // Follows it, so that it moves the same anywhere in the world.
    GameClumpPose pose;
    CoreVec3 velocity, spin;
    CoreVec3 drift, mean_spin; // The same, averaged over the last steps, in which a rattle cancels.
    int32_t age, calm;         // Steps in motion, and lately nearly still.
    uint32_t victims[GAME_CLUMP_VICTIMS]; // The numbers of the objects it hurt last, newest first.
    GameParcels parcels;

    // What follows from the model.
    int cell_count;
    CoreVec3 centre; // Of mass, in the model.
    double radius;
    double inertia[3][3]; // For a mass of 1.
    CoreVec3 *offsets;    // From `centre` to each cell's, with those on the surface first.
    int surface_count;
    uint8_t *corners; // For each corner of the model's cells, a bit for each solid cell round it.
    CoreGrid cubes;   // Once it is drawn: the model without its shaped cells,
    int shape_count;  // of which there are so many.

    // What follows from the pose.
    CoreVec3 axes[3];
    CoreVec3 low, high; // Bound it, from its home.
    GameClumpPose last_pose;

    // What the last step found.
    bool is_grounded, is_touching, is_buried;
    double impact_speed;   // Against cells.
    CoreVec3 impact_point; // From its home.
} GameClump;

typedef struct {
    GameClump *at;
    int count, capacity;
} GameClumps;

// Works out what follows from the model, which has at least one cell. False when out of memory.
bool game_clump_weigh(GameClump *clump);
// Call when the pose has changed.
void game_clump_refresh(GameClump *clump);
void game_clump_free(GameClump *clump);

// From `origin` to a cell. Exact.
static inline CoreVec3 game_cell_offset(CoreCell cell, CoreCell origin) {
    return core_vec3((double)cell.x - origin.x, (double)cell.y - origin.y,
                     (double)cell.z - origin.z);
}
static inline CoreVec3 game_turn_by(const CoreVec3 axes[3], CoreVec3 v) {
    return core_vec3(axes[0].x * v.x + axes[1].x * v.y + axes[2].x * v.z,
                     axes[0].y * v.x + axes[1].y * v.y + axes[2].y * v.z,
                     axes[0].z * v.x + axes[1].z * v.y + axes[2].z * v.z);
}
static inline CoreVec3 game_turn_back(const CoreVec3 axes[3], CoreVec3 v) {
    return core_vec3(core_vec3_dot(axes[0], v), core_vec3_dot(axes[1], v),
                     core_vec3_dot(axes[2], v));
}
// The centre of one of its cells, from its home.
static inline CoreVec3 game_clump_point(const GameClump *clump, int index) {
    return core_vec3_add(clump->pose.position, game_turn_by(clump->axes, clump->offsets[index]));
}
// The cell that holds a point, which is given from its home.
static inline CoreCell game_clump_cell_at(const GameClump *clump, CoreVec3 point) {
    return core_cell(clump->home.x + (int32_t)floor(point.x),
                     clump->home.y + (int32_t)floor(point.y),
                     clump->home.z + (int32_t)floor(point.z));
}
static inline CoreVec3 game_clump_velocity_at(const GameClump *clump, CoreVec3 point) {
    CoreVec3 arm = core_vec3_subtract(point, clump->pose.position);
    return core_vec3_add(clump->velocity, core_vec3_cross(clump->spin, arm));
}
static inline size_t game_clump_corner(const GameClump *clump, int x, int y, int z) {
    CoreCell size = clump->model.box.high;
    return (size_t)x + (size_t)(size.x + 1) * (size_t)(z + (size.z + 1) * y);
}

// For a cell of this material that has just been lifted, into one of the clumps. Takes the bytes,
// unless none has it. Sets *is_carried if one has. False when out of memory.
bool game_load_parcel(GameClumps *clumps, CoreCell cell, CoreMaterialId material, CoreBytes *bytes,
                      bool *is_carried);

CoreCell game_clump_model_cell(const GameClump *clump, int index);
CoreMaterialId game_clump_material(const GameClump *clump, int index);
// Between the step before the last (0) and the last (1). It points to the clump's model.
CoreInstance game_clump_instance(const GameClump *clump, double blend);
// The speed of the fastest of its cells that reach into a moving box, or 0 if none does. A cell
// counts as no faster than it is against the box, so what falls along with a clump is not hit by
// it.
double game_clump_speed_in(const GameClump *clump, const GameBlock *block, CoreVec3 velocity);
#endif
