// A vector of paths, on its way from a ray's hit to the next vertex.
#ifndef RAYCAST_PATH_WALK_ARRIVAL_H
#define RAYCAST_PATH_WALK_ARRIVAL_H
#include "raycast/path/walk/media.h"
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

typedef struct {
    int first; // Its place in the batch.
    Ints live, state, medium, chain;
    Floats origin[3], direction[3], weight[3];
    Floats time, travelled; // To the vertex: from the ray's start, and as in PathStates.
    Ints is_seen;           // The eye sees it, at most by way of mirrors and glass.
    // What it has come to. No lane is in two of these.
    Ints at_cell, at_object, at_ground, in_medium;

    PathContact contact;
    Ints material, traits;
    Ints plane; // Names the surface.
    Floats albedo[3], emission[3];
    bool emits; // If not, `emission` means nothing.
    Floats bumped[3];
    Floats cover, gloss; // Of a texel.
} PathArrival;

// The width of a pixel there, in cells of full detail.
SIMD_INLINE Floats path_pixel_span(const PathFrame *frame, const PathArrival *arrival) {
    return (frame->camera.is_parallel ? floats(1) : arrival->travelled) * frame->camera.pixel_size;
}

// The world's cell that each has hit.
SIMD_INLINE void path_cell_hit(const PathWorker *worker, const PathArrival *arrival, Ints cell[3]) {
    PATH_EACH_AXIS (axis)
        cell[axis] = (arrival->at_cell & ints_load(&worker->hits.low[axis][arrival->first])) +
                     worker->frame->map->anchor.at[axis];
}

// Where on its cell a vertex lies, and how that cell is turned.
typedef struct {
    Floats within[3]; // From 0 to 1.
    Floats axes[3][3];
    Floats flash;
} PathCellFrame;

// Sets the contact, the plane and the frame of the lanes that have met objects.
#define path_touch_objects SIMD_NAME(path_touch_objects)
void path_touch_objects(const PathWorker *worker, PathArrival *arrival, PathCellFrame *frame);

// Adds what only some surfaces have: mottling, textures, waves, glow, heat and an object's flash.
#define path_add_details SIMD_NAME(path_add_details)
void path_add_details(PathWorker *worker, PathArrival *arrival, PathCellFrame *cell);

// For paths that the eye sees: adds the haze on their way, and the sky to those that leave.
#define path_see_through_air SIMD_NAME(path_see_through_air)
void path_see_through_air(PathWorker *worker, PathArrival *arrival);
// Gives the lanes at the ground their vertices.
#define path_touch_ground SIMD_NAME(path_touch_ground)
void path_touch_ground(PathWorker *worker, PathArrival *arrival);
#endif
