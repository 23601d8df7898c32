// Small models under a transform, traced in their own space. They are opaque, take and cast
// shadows, and show in reflections.
#ifndef RAYCAST_OBJECTS_OBJECTS_H
#define RAYCAST_OBJECTS_OBJECTS_H
#include "raycast/shade/pixels.h"

// The lines round a box in the picture. A pixel can show the box only if a x + b y + c is above 0
// for each line (a, b, c), where |a| + |b| is at most 1.
typedef struct {
    int count;
    float lines[6][3];
} RaycastOutline;

// An instance, in floats relative to the eye.
typedef struct {
    const CoreGrid *model;
    float eye_in_model[3];
    float to_model[3][3]; // Row i is the model's axis i, over its squared length.
    float normals[3][3];  // Those axes, of unit length.
    float size[3];        // Of the model.
    float cell_size, flash;
    float nearest;      // No ray from the eye meets it sooner.
    float most_sunward; // Along the last of the sun's axes.
    RaycastOutline outline;
    bool is_held;
    bool takes_still_light; // It may be in the picture.
    int detail;             // Of the cells round it.
    CoreVec3 lit_from;      // In the world.
    SvoLight light;         // With its share of daylight as `sky`.
} RaycastObject;

enum { RAYCAST_GROUP = 8 };

// Where a group of objects may show, as rectangles in some plane. Unused lanes are empty.
typedef struct {
    Floats8 low[2], high[2];
} RaycastRectangles;

// Balls round a group of objects, from the eye. One that no mirror shows has a radius of NaN.
typedef struct {
    Floats8 centre[3], radius;
} RaycastBalls;

// Starts as {0}.
typedef struct {
    RaycastObject *all;
    RaycastRectangles *in_picture;       // In pixels from the picture's centre.
    RaycastRectangles *under_sun;        // Along the first two axes below, from the eye.
    RaycastRectangles *groups_under_sun; // Each lane holds all eight of one of those.
    RaycastBalls *balls;
    float sun_axes[3][3]; // Two across the sun's rays, and one towards it.
    int count, capacity;
    int held_end; // None from here on is held.
} RaycastObjects;

// Keeps those within the view distance. False when out of memory.
bool raycast_objects_place(RaycastObjects *objects, const CoreCamera *camera,
                           const RenderOptions *options);
void raycast_objects_free(RaycastObjects *objects);
void raycast_object_find_light(RaycastObject *object, SvoReader *reader,
                               const RenderOptions *options);

// The nearest object along a vector of the eye's rays.
typedef struct {
    Floats distance; // Infinite for none.
    Ints is_held, material;
    Ints face; // The object's index, over the number of its cell's face.
    Floats normal[3], cell_size;
    RaycastColors color;
} RaycastObjectHits;

// These fill in the worker's object hits, but for their colour, and the lanes that have one.
// The first starts those afresh, before the view beam is traced.
#define raycast_hit_held_things SIMD_NAME(raycast_hit_held_things)
void raycast_hit_held_things(RaycastWorker *worker, const RaycastLanes *lanes);
// The second adds the other objects that are in front of the cells that these lanes met, and puts
// the distances of all in place of the beam's.
#define raycast_hit_objects SIMD_NAME(raycast_hit_objects)
void raycast_hit_objects(RaycastWorker *worker, const RaycastLanes *lanes);

// For the mirror beam, once it is traced: starts the worker's object hits afresh, sets their
// points, and puts their distances in place of the beam's.
#define raycast_hit_mirrored_objects SIMD_NAME(raycast_hit_mirrored_objects)
void raycast_hit_mirrored_objects(RaycastWorker *worker, const RaycastLanes *lanes);
// Colours the worker's object hits, given their points.
#define raycast_light_objects SIMD_NAME(raycast_light_objects)
void raycast_light_objects(RaycastWorker *worker);

// For a row of the worker's object hits, given their points. Gives the slots that have a texture.
#define raycast_texture_objects SIMD_NAME(raycast_texture_objects)
RaycastSlots raycast_texture_objects(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                                     RaycastTexels *texels);

// Where the view beam's rays start, from the eye, and their unit directions.
#define raycast_view_rays SIMD_NAME(raycast_view_rays)
void raycast_view_rays(const RaycastWorker *worker, int vector, Floats origin[3],
                       Floats direction[3]);

// Sets the worker's points and their bounds, for these hits of the view beam.
#define raycast_find_points SIMD_NAME(raycast_find_points)
void raycast_find_points(RaycastWorker *worker, const RaycastLanes *lanes);

// False if no object hides any of the box from the sun.
#define raycast_objects_may_shade SIMD_NAME(raycast_objects_may_shade)
bool raycast_objects_may_shade(const RaycastObjects *objects, const RaycastBounds *bounds);

// The lanes whose points, which the worker has with their bounds, some object hides from the sun.
#define raycast_object_shadows SIMD_NAME(raycast_object_shadows)
RaycastLanes raycast_object_shadows(const RaycastWorker *worker, const RaycastLanes *lanes);

// Adds the shadows of objects, and the lights that they carry, to the view beam's surfaces.
#define raycast_light_from_objects SIMD_NAME(raycast_light_from_objects)
void raycast_light_from_objects(RaycastWorker *worker, const RaycastLanes *found);
#endif
