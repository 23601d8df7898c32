#include "svo/world/snapshot.h"

#include "svo/world/internal.h"

#include <assert.h>

static bool copy_record(SvoWorld *from, SvoWorld *to, SvoRecordKey key, CoreError *error) {
    if (svo_key_name(key) == 0) return true; // The head and the catalogue are made anew.
    CoreBytes record;
    bool is_copied = svo_world_read_record(from, key, &record, error) &&
                     svo_world_write_record(to, key, record.bytes, record.size, error);
    core_bytes_free(&record);
    return is_copied;
}

static bool copy_saved(SvoWorld *from, SvoWorld *to, CoreError *error) {
    SvoKeyCursor cursor = {0};
    while (from->reading.handle) {
        if (!svo_database_next_key(&from->reading, &cursor, error))
            return svo_world_blame(from, error);
        if (cursor.has_ended) break;
        if (!copy_record(from, to, cursor.key, error)) return false;
    }
    return true;
}

static bool copy_staged(SvoWorld *from, SvoWorld *to, CoreError *error) {
    const SvoStageTable *table = &from->stage.fresh;
    for (size_t chain = 0; chain < table->chain_count; chain++)
        for (const SvoStaged *staged = table->chains[chain]; staged; staged = staged->next)
            if (!copy_record(from, to, staged->key, error)) return false;
    return true;
}

static bool copy_catalog(const SvoWorld *from, SvoWorld *to, CoreError *error) {
    CoreBytes record = {0};
    bool is_copied = svo_catalog_encode(&from->catalog, &record, error) &&
                     svo_catalog_decode(&to->catalog, record, error);
    core_bytes_free(&record);
    to->catalog.is_changed = true;
    return is_copied;
}

bool svo_world_write_snapshot(SvoWorld *world, const char *path, CoreError *error) {
    assert(!world->options.is_writer); // So nothing is sealed.
    SvoWorldOptions options = world->options;
    options.path = path;
    options.is_writer = true;
    SvoWorld *copy = svo_world_create(&options, error);
    bool is_written = copy && copy_catalog(world, copy, error) && copy_saved(world, copy, error) &&
                      copy_staged(world, copy, error) && svo_world_commit(copy, error);
    svo_world_close(copy);
    return is_written;
}
