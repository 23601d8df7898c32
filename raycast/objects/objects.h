// Small models under a transform, traced in their own space. They are opaque, take and cast
// shadows, and do not show in reflections.
#ifndef RAYCAST_OBJECTS_OBJECTS_H
#define RAYCAST_OBJECTS_OBJECTS_H
#include "raycast/shade/pixels.h"

// An instance, in floats relative to the eye.
typedef struct {
    const CoreGrid *model;
    float eye_in_model[3];
    float to_model[3][3]; // Row i is the model's axis i, over its squared length.
    float normals[3][3];  // Those axes, of unit length.
    float cell_size, flash;
    bool is_held;
    // It is in the picture, and among full-detail cells, which alone have lamps and roofs.
    bool takes_still_light;
    CoreVec3 lit_from; // In the world.
    SvoLight light;    // With its share of daylight as `sky`.
} RaycastObject;

enum { RAYCAST_GROUP = 8 };

// Where a group of objects may show, as rectangles in some plane. Unused lanes are empty.
typedef struct {
    Floats8 low[2], high[2];
} RaycastRectangles;

// Starts as {0}.
typedef struct {
    RaycastObject *all;
    RaycastRectangles *in_picture;       // In pixels from the picture's centre.
    RaycastRectangles *under_sun;        // Along the two axes below, from the eye.
    RaycastRectangles *groups_under_sun; // Each lane holds all eight of one of those.
    float sun_axes[2][3];                // Perpendicular to the sun's rays.
    int count, capacity;
} RaycastObjects;

// Keeps those within the view distance. False when out of memory.
bool raycast_objects_place(RaycastObjects *objects, const CoreCamera *camera,
                           const RaycastOptions *options);
void raycast_objects_free(RaycastObjects *objects);
void raycast_object_find_light(RaycastObject *object, SvoReader *reader,
                               const RaycastOptions *options);

// The nearest object along a vector of the eye's rays.
typedef struct {
    Floats distance; // Infinite for none.
    Ints is_held, material, object;
    Floats normal[3], cell_size;
    RaycastColors color;
} RaycastObjectHits;

// Fills in the worker's object hits, but for their colour, and the lanes that have one.
#define raycast_hit_objects SIMD_NAME(raycast_hit_objects)
void raycast_hit_objects(RaycastWorker *worker, const RaycastLanes *lanes);
#define raycast_light_objects SIMD_NAME(raycast_light_objects)
void raycast_light_objects(RaycastWorker *worker);

// Does an object lie in front of a cell at this distance?
SIMD_INLINE Ints raycast_object_is_nearer(const RaycastObjectHits *hits, Floats distance) {
    return hits->is_held | floats_less(hits->distance, distance);
}

// After the view beam is traced: keeps only the object hits that are in front of its cells, and
// puts their distances in place of the beam's.
#define raycast_keep_nearer_objects SIMD_NAME(raycast_keep_nearer_objects)
void raycast_keep_nearer_objects(RaycastWorker *worker);

// Points from the eye, for a tile's worth of rays.
typedef struct {
    Floats of[RAYCAST_VECTORS][3];
} RaycastPoints;

// Where the view beam's rays start, from the eye, and their unit directions.
#define raycast_view_rays SIMD_NAME(raycast_view_rays)
void raycast_view_rays(const RaycastWorker *worker, int vector, Floats origin[3],
                       Floats direction[3]);

// The lanes whose points some object hides from the sun.
#define raycast_object_shadows SIMD_NAME(raycast_object_shadows)
RaycastLanes raycast_object_shadows(const RaycastWorker *worker, const RaycastLanes *lanes,
                                    const RaycastPoints *points);

// Adds the shadows of objects, and the lights that they carry, to the view beam's surfaces.
#define raycast_light_from_objects SIMD_NAME(raycast_light_from_objects)
void raycast_light_from_objects(RaycastWorker *worker, const RaycastLanes *found);
#endif
