// All that a world holds is a record under a key: the number of a name, and a cube.
#ifndef SVO_WORLD_KEY_H
#define SVO_WORLD_KEY_H
#include "core/base/bytes.h"
#include "svo/edits/pages.h"
#include "svo/world/format.h"

enum { SVO_KEY_BYTES = 15, SVO_GROUP_BYTES = 3 };

typedef struct {
    uint8_t bytes[SVO_KEY_BYTES];
} SvoRecordKey;

// Levels that no page has. A game's records count up from the first. The head and the catalogue
// have name 0.
enum { SVO_STATE_LEVEL = 128, SVO_HEAD_LEVEL = 253, SVO_CATALOG_LEVEL = 254, SVO_BLOB_LEVEL = 255 };

static inline SvoRecordKey svo_record_key(uint16_t name, SvoPageKey cube) {
    SvoRecordKey key;
    uint8_t *at = core_put_big(core_put_big(key.bytes, name, 2), (uint8_t)cube.level, 1);
    for (int axis = 0; axis < 3; axis++) at = core_put_big(at, (uint32_t)cube.origin.at[axis], 4);
    return key;
}

// The key of a record that is not a page.
static inline SvoRecordKey svo_plain_key(uint16_t name, int level) {
    return svo_record_key(name, (SvoPageKey){.level = level});
}

static inline uint16_t svo_key_name(SvoRecordKey key) {
    return (uint16_t)core_get_big(key.bytes, 2);
}

static inline SvoPageKey svo_key_cube(SvoRecordKey key) {
    SvoPageKey cube = {.level = key.bytes[2]};
    for (int axis = 0; axis < 3; axis++)
        cube.origin.at[axis] = (int32_t)core_get_big(key.bytes + SVO_GROUP_BYTES + 4 * axis, 4);
    return cube;
}

// The records of one name and level are counted together.
static inline uint32_t svo_key_group(SvoRecordKey key) {
    return (uint32_t)core_get_big(key.bytes, SVO_GROUP_BYTES);
}

static inline SvoRecordKey svo_group_start(uint32_t group) {
    SvoRecordKey key = {0};
    core_put_big(key.bytes, group, SVO_GROUP_BYTES);
    return key;
}

static inline int svo_key_compare(SvoRecordKey a, SvoRecordKey b) {
    return memcmp(a.bytes, b.bytes, SVO_KEY_BYTES);
}

// The most bytes that its record holds, unpacked.
static inline size_t svo_key_limit(SvoRecordKey key) {
    return svo_key_cube(key).level < SVO_STATE_LEVEL ? SVO_MAX_PAGE_BYTES
                                                     : SVO_WORLD_MAX_BLOB_BYTES;
}

#endif
