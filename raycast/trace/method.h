// The ways of finding what a ray meets. The last two are there to check the first.
#ifndef RAYCAST_TRACE_METHOD_H
#define RAYCAST_TRACE_METHOD_H

typedef enum {
    RAYCAST_TILE_WALK, // Coarse-to-fine skipping.
    RAYCAST_NO_SKIP,   // Every ray starts alone at the root.
    RAYCAST_REFERENCE, // Cell by cell through the tree's source, in double precision.
} RaycastMethod;
#endif
