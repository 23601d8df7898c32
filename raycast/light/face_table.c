#include "raycast/light/face_table.h"

void raycast_pair_push(RaycastTableLine *pair, uint64_t seal, uint64_t value) {
    uint64_t check = seal ^ value;
    for (int slot = 0; slot < 2 * RAYCAST_TABLE_WAYS && (check | value); slot++) {
        RaycastTableLine *line = &pair[slot / RAYCAST_TABLE_WAYS];
        int way = slot % RAYCAST_TABLE_WAYS;
        uint64_t older_check = atomic_load_explicit(&line->check[way], memory_order_relaxed);
        uint64_t older_value = atomic_load_explicit(&line->value[way], memory_order_relaxed);
        atomic_store_explicit(&line->check[way], check, memory_order_relaxed);
        atomic_store_explicit(&line->value[way], value, memory_order_relaxed);
        check = older_check;
        value = older_value;
    }
}

// These entries are read in one order again and again, so dropping the oldest would lose each just
// before it is needed.
void raycast_pair_store(RaycastTableLine *pair, uint64_t seal, const uint64_t words[2]) {
    int chosen = (int)(seal >> 62);
    for (int way = 0; way < RAYCAST_TABLE_WAYS; way++)
        if (!atomic_load_explicit(&pair->check[way], memory_order_relaxed)) chosen = way;
    for (int word = 0; word < 2; word++) {
        atomic_store_explicit(&pair[word].check[chosen], seal ^ words[word], memory_order_relaxed);
        atomic_store_explicit(&pair[word].value[chosen], words[word], memory_order_relaxed);
    }
}
