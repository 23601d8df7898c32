#include "svo/world/state.h"

#include "svo/world/internal.h"

#include <assert.h>

static SvoRecordKey record_key(uint16_t name, SvoStateKey key) {
    assert(key.tier >= 0 && key.tier < SVO_STATE_TIERS);
    return svo_record_key(name,
                          (SvoPageKey){.origin = key.place, .level = SVO_STATE_LEVEL + key.tier});
}

bool svo_world_read_state(SvoWorld *world, SvoStateKey key, CoreBytes *record, CoreError *error) {
    uint16_t name = svo_catalog_find_name(&world->catalog, key.name);
    *record = (CoreBytes){0};
    return !name || svo_world_read_record(world, record_key(name, key), record, error);
}

bool svo_world_write_state(SvoWorld *world, SvoStateKey key, const void *bytes, size_t size,
                           CoreError *error) {
    uint16_t name = 0;
    return svo_world_number_name(world, key.name, &name, error) &&
           svo_world_write_record(world, record_key(name, key), bytes, size, error);
}
