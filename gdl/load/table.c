#include "core/base/spelling.h"
#include "gdl/load/loader.h"

struct GdlTableRow {
    const void *scope;
    const char *key;
    void *value;
};

static uint64_t hash_key(const void *scope, const char *key) {
    return core_spelling_hash(key, core_mix64((uintptr_t)scope));
}

static GdlTableRow *find(const GdlLoader *loader, const void *scope, const char *key,
                         uint64_t hash) {
    CORE_EACH_CANDIDATE (entry, &loader->table, hash) {
        GdlTableRow *row = &loader->rows[entry];
        if (row->scope == scope && core_spelling_is_same(row->key, key)) return row;
    }
    return NULL;
}

void *gdl_table_find(const GdlLoader *loader, const void *scope, const char *key) {
    const GdlTableRow *row = find(loader, scope, key, hash_key(scope, key));
    return row ? row->value : NULL;
}

void *gdl_table_add(GdlLoader *loader, const void *scope, const char *key, void *value) {
    const uint64_t hash = hash_key(scope, key);
    GdlTableRow *known = find(loader, scope, key, hash);
    if (known && known->value) return known->value;
    if (known) {
        known->value = value;
        return NULL;
    }
    const int count = (int)loader->table.count;
    loader->rows = gdl_grow(loader, loader->rows, count, sizeof *loader->rows);
    loader->rows[count] = (GdlTableRow){scope, key, value};
    if (!core_index_add(&loader->table, hash, count)) longjmp(loader->out_of_memory, 1);
    return NULL;
}

void gdl_table_set(GdlLoader *loader, const void *scope, const char *key, void *value) {
    GdlTableRow *known = find(loader, scope, key, hash_key(scope, key));
    if (known)
        known->value = value;
    else
        gdl_table_add(loader, scope, key, value);
}
