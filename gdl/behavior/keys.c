// Finds a key in a map. A map that is searched much gets a hash table, which changes no answer and
// no count of steps, and so is neither saved nor counted in the heap.
#include "gdl/behavior/machine.h"

enum {
    KEYS_PER_STEP = 8,
    LEAST_INDEXED_KEYS = 16,
    // Making the table costs about so many searches, which a map that `With` soon replaces spares.
    SEARCHES_BEFORE_INDEX = 4,
};

// Past this, two different whole numbers may equal one fraction, and many would share a hash.
static bool is_vast(const GdlDatum *key) {
    return key->type & GDL_TYPE_NUMBER && fabs(gdl_number(key)) >= 0x1p53;
}

static uint64_t mix_real(uint64_t hash, double real) {
    uint64_t bits;
    real += 0.0; // -0 equals 0.
    memcpy(&bits, &real, sizeof bits);
    return core_mix64(hash ^ bits);
}

// It starts from the map's address, so that no game can choose keys that collide.
static uint64_t hash_key(const GdlMembers *pairs, const GdlDatum *key) {
    const uint64_t salt = (uintptr_t)pairs;
    if (key->type == GDL_TYPE_STRING) return core_mix64(salt ^ key->string->hash);
    if (key->type & GDL_TYPE_NUMBER) return mix_real(salt, gdl_number(key));
    if (key->type & GDL_TYPE_OBJECT) return core_mix64(salt ^ key->object);
    if (key->type != GDL_TYPE_POSITION) return 0;
    return mix_real(mix_real(mix_real(salt, key->position.x), key->position.y), key->position.z);
}

// A map that is being made gains keys between searches. False when out of memory.
static bool bring_index_up_to_date(GdlMembers *pairs) {
    if (pairs->indexed == pairs->count) return true;
    if (!core_index_reserve(&pairs->keys, (size_t)pairs->count / 2)) return false;
    for (; pairs->indexed < pairs->count; pairs->indexed += 2) {
        const GdlDatum *key = &pairs->at[pairs->indexed];
        if (key->type & GDL_TYPE_KEY && !is_vast(key))
            (void)core_index_add(&pairs->keys, hash_key(pairs, key), pairs->indexed);
    }
    return true;
}

static int32_t search_index(const GdlMembers *pairs, const GdlDatum *key) {
    const uint64_t hash = hash_key(pairs, key);
    int32_t first = pairs->count;
    CORE_EACH_CANDIDATE (index, &pairs->keys, hash)
        if (index < first && gdl_is_same(key, &pairs->at[index])) first = index;
    return first;
}

static int32_t search_in_turn(const GdlMembers *pairs, const GdlDatum *key) {
    int32_t index = 0;
    while (index < pairs->count && !gdl_is_same(key, &pairs->at[index])) index += 2;
    return index;
}

// The few searches in turn were paid for in making the map.
static int32_t search(GdlMachine *machine, GdlMembers *pairs, const GdlDatum *key) {
    if (pairs->count < 2 * LEAST_INDEXED_KEYS) return search_in_turn(pairs, key);
    if (is_vast(key)) {
        const int32_t index = search_in_turn(pairs, key);
        gdl_machine_spend(machine, index / 2 / KEYS_PER_STEP);
        return index;
    }
    if (pairs->searches < SEARCHES_BEFORE_INDEX) {
        pairs->searches++;
        return search_in_turn(pairs, key);
    }
    if (bring_index_up_to_date(pairs)) return search_index(pairs, key);
    gdl_machine_stop_out_of_memory(machine);
    return pairs->count;
}

int32_t gdl_find_key(GdlMachine *machine, GdlMembers *pairs, const GdlDatum *key) {
    if (machine->is_stopped || !(gdl_machine_living(machine, key).type & GDL_TYPE_KEY)) return -1;
    const int32_t index = search(machine, pairs, key);
    return index < pairs->count ? index : -1;
}
