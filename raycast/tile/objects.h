// The steps by which a worker finds and lights the objects in its tile.
#ifndef RAYCAST_TILE_OBJECTS_H
#define RAYCAST_TILE_OBJECTS_H
#include "raycast/objects/objects.h"
#include "raycast/tile/pixels.h"

// The nearest object along a vector of the eye's rays.
typedef struct {
    Floats distance; // Infinite for none.
    Ints is_held, material;
    Ints face; // The object's index, over the number of its cell's face.
    Floats normal[3], cell_size;
    // The rest are set when it is lit.
    RaycastColors color;
    unsigned finished; // The lanes that are more than matte, for which alone the next two are set.
    Ints albedo;
    Floats flash;
} RaycastObjectHits;

// Most far objects are hidden, so an object's light is found only once a ray has met it.
enum { RAYCAST_LIT_OBJECTS = 64 };
typedef struct {
    const RaycastObject *object; // NULL if unused.
    SvoLight light;
} RaycastLitObject;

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
