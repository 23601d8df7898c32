// Small models under a transform, traced in their own space. They are opaque, take and cast
// shadows, and show in reflections.
#ifndef RAYCAST_OBJECTS_OBJECTS_H
#define RAYCAST_OBJECTS_OBJECTS_H
#include "raycast/shade/slots.h"
#include "raycast/trace/method.h"
#include "render/options.h"
#include "svo/light/light.h"

// The lines round a box in the picture. A pixel can show the box only if a x + b y + c is above 0
// for each line (a, b, c), where |a| + |b| is at most 1.
typedef struct {
    int count;
    float lines[6][3];
} RaycastOutline;

// An object that is hit turns this colour, by at most this share.
static const float raycast_flash_color[3] = {1.2f, 0.06f, 0.04f};
#define RAYCAST_FLASH_SHARE 0.7f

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
    bool is_lit_by_point;
    int detail;        // Of the cells round it.
    CoreVec3 lit_from; // In the world.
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
    RaycastRectangles *in_picture; // In pixels from the picture's centre.
    RaycastRectangles *under_sun;  // Along the first two axes below, from the eye.
    // Each lane of these holds all eight of one of those.
    RaycastRectangles *groups_in_picture, *groups_under_sun;
    RaycastBalls *balls;
    float sun_axes[3][3]; // Two across the sun's rays, and one towards it.
    int count, capacity;
    int held_end; // None from here on is held.
} RaycastObjects;

// Its shape alone. `origin` is the instance's, from the eye.
RaycastObject raycast_object_of(const CoreInstance *instance, CoreVec3 origin, double cell_size);
// Keeps those within the view distance. Rays lie `step` pixels apart. False when out of memory.
bool raycast_objects_place(RaycastObjects *objects, const CoreCamera *camera,
                           const RenderOptions *options, int step, RaycastMethod method);
void raycast_objects_free(RaycastObjects *objects);
// With its share of daylight as `sky`.
SvoLight raycast_object_light(const RaycastObject *object, SvoReader *reader,
                              const RenderOptions *options);
#endif
