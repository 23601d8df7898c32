#include "core/base/spelling.h"
#include "gdl/load/loader.h"

struct GdlTableSlot {
    const void *scope;
    const char *key; // NULL in an empty slot.
    void *value;
};

// The slot that holds the key, or the empty one where it belongs.
static GdlTableSlot *probe(const GdlLoader *loader, const void *scope, const char *key) {
    for (uint64_t hash = core_spelling_hash(key, core_mix64((uintptr_t)scope));; hash++) {
        GdlTableSlot *slot = &loader->slots[hash & (loader->slot_capacity - 1)];
        if (!slot->key || (slot->scope == scope && core_spelling_is_same(slot->key, key)))
            return slot;
    }
}

static void grow(GdlLoader *loader) {
    const GdlTableSlot *old = loader->slots;
    size_t old_capacity = loader->slot_capacity;
    loader->slot_capacity = old_capacity ? 2 * old_capacity : 64;
    loader->slots = gdl_allocate(loader, loader->slot_capacity, sizeof *loader->slots);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key) *probe(loader, old[i].scope, old[i].key) = old[i];
}

void *gdl_table_find(const GdlLoader *loader, const void *scope, const char *key) {
    return loader->slot_count ? probe(loader, scope, key)->value : NULL;
}

void *gdl_table_add(GdlLoader *loader, const void *scope, const char *key, void *value) {
    if (2 * loader->slot_count >= loader->slot_capacity) grow(loader);
    GdlTableSlot *slot = probe(loader, scope, key);
    if (slot->key) return slot->value;
    *slot = (GdlTableSlot){scope, key, value};
    loader->slot_count++;
    return NULL;
}
