// The light of faces, kept between frames and shared by all threads. An entry is a pure function of
// its key and the cache's conditions, so losing one costs time and never changes a picture.
#ifndef RAYCAST_LIGHT_FACE_CACHE_H
#define RAYCAST_LIGHT_FACE_CACHE_H
#include "raycast/light/face_table.h"
#include "svo/tree/tree.h"

// All that light depends on, besides the face and the world.
typedef struct {
    RenderShadows shadows;
    double ambient, distance;
    bool has_coarse, is_model, is_reference;
    bool is_plan; // Parallel rays straight down, and at least one for each cell.
} RaycastLightConditions;

// Starts as {0}, but for the tree, from whose budget its tables are borrowed.
typedef struct {
    SvoTree *tree;
    // A RaycastLight. New entries go into the first line of a pair and push older ones on to the
    // second, which a search seldom has to read.
    RaycastFaceTable light;
    // These have wide entries, and no lines until they are needed and there is room.
    RaycastFaceTable sunless; // What a face keeps when the sun moves.
    RaycastFaceTable lamps;   // The lamplight at its corners.
    CoreCell anchor;          // Keys hold cells as offsets from it.
    RaycastLightConditions conditions;
    uint64_t changes_seen;
    bool has_given_way;
    size_t faces_seen; // Roughly, in the last picture.
} RaycastFaceCache;

// Sizes the cache for a picture, and empties it if it no longer applies. False when out of memory.
bool raycast_cache_prepare(RaycastFaceCache *cache, const RaycastLightConditions *conditions,
                           CoreCell eye, size_t pixels);
// Drops the entries that the world's changes may have touched, in shadows as well as near by.
void raycast_cache_follow(RaycastFaceCache *cache, const CoreChanges *changes, CoreSimd simd,
                          int threads);
// Shrinks it for good, for a tree that needs nearly all of its budget. False if that frees nothing.
bool raycast_cache_give_way(RaycastFaceCache *cache);
void raycast_cache_empty(RaycastFaceCache *cache);
void raycast_cache_free(RaycastFaceCache *cache);
size_t raycast_cache_bytes(const RaycastFaceCache *cache);
#endif
