// The objects of a picture, in a tree of boxes, for rays that have nothing in common.
#ifndef RAYCAST_PATH_CELLS_OBJECTS_H
#define RAYCAST_PATH_CELLS_OBJECTS_H
#include "raycast/objects/objects.h"
#include "raycast/path/cells/rays.h"

typedef struct {
    RaycastObject shape; // Its eye is the map's anchor.
    RaycastBounds bounds;
    uint32_t owner;
    bool is_shadowless;
    int order; // Among the instances.
} PathObject;

// In the order of a walk, so a node's first child follows it.
typedef struct {
    RaycastBounds bounds;
    int skip;   // The first node that is not under it.
    int object; // -1 for a branch.
} PathObjectNode;

// Starts as {0}. Held objects come first, and are not in the tree.
typedef struct {
    PathObject *all;
    PathObjectNode *nodes;
    int count, held_count, node_count;
} PathObjects;

// False when out of memory.
bool path_objects_place(PathObjects *objects, const RenderScene *scene, CoreCell anchor);
void path_objects_free(PathObjects *objects);

enum { PATH_NO_OBJECT = -1 };

typedef struct {
    const int32_t *owners; // Each ray passes through the objects of this owner. May be NULL.
    bool is_from_eye;      // Only these rays meet what is held, or casts no shadow.
} PathObjectQuery;

// Where an object is nearer than the hit, it replaces the key and the material. The key's axis is
// then the model's. `met` gets each ray's object.
#define path_meet_objects SIMD_NAME(path_meet_objects)
void path_meet_objects(const PathObjects *objects, const PathRays *rays, int count,
                       PathObjectQuery query, PathHits *hits, int32_t *met);
#endif
