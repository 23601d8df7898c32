// The mean light on small patches of faces, which ends most paths at their second matte hit.
//
// It is learnt from paths of the same picture, so a patch has the mean of just those places in it
// that paths come to. That keeps the picture's mean, and nothing leaks into a sealed room.
#ifndef RAYCAST_PATH_LIGHT_CACHE_H
#define RAYCAST_PATH_LIGHT_CACHE_H
#include "core/base/index.h"

typedef struct {
    uint32_t key; // A hash of the patch. Never 0.
    float light[3];
} PathPatch;

typedef struct {
    PathPatch sum;
    float squares; // Of the sums of the channels.
    int count;
} PathLesson;

// Starts as {0}.
typedef struct {
    struct {
        PathLesson *at;
        int count, capacity;
    } lessons;
    CoreIndex index;
    PathPatch *slots; // A key has just one place here. NULL until the cache is finished.
    int shift;        // From a key to that place.
} PathCache;

// The order of the samples decides the last bits. Those with a key of 0 are passed over. Both are
// false when out of memory.
bool path_cache_learn(PathCache *cache, const PathPatch *samples, size_t count);
bool path_cache_finish(PathCache *cache);
// The standard error of the mean of all that it has learnt, as a share of that mean.
double path_cache_doubt(const PathCache *cache);
void path_cache_free(PathCache *cache);
#endif
