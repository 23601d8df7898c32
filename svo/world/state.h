// Records of a game's own state, which are many and so go by a name, a tier and a place.
#ifndef SVO_WORLD_STATE_H
#define SVO_WORLD_STATE_H
#include "core/math/cell.h"
#include "svo/world/world.h"

enum { SVO_STATE_TIERS = 64 };

typedef struct {
    const char *name;
    int tier;
    CoreCell place;
} SvoStateKey;

// As with blobs, an absent record has size 0, and writing size 0 removes one.
bool svo_world_read_state(SvoWorld *world, SvoStateKey key, CoreBytes *record, CoreError *error);
bool svo_world_write_state(SvoWorld *world, SvoStateKey key, const void *bytes, size_t size,
                           CoreError *error);
#endif
