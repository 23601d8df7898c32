// Reads and writes a world's records and blobs, and names them in messages.
#include "svo/world/access.h"
#include "svo/world/internal.h"

static bool prefix(CoreError *error, const char *text) { return core_blame(error, "%s", text); }

bool svo_world_blame(const SvoWorld *world, CoreError *error) {
    return prefix(error, world->options.path ? world->path : "the unsaved world");
}

static bool blame_part(SvoWorld *world, SvoRecordKey key, const char *part, CoreError *error) {
    uint16_t number = svo_key_name(key);
    int level = svo_key_cube(key).level;
    char text[400];
    core_mutex_lock(&world->stage_lock);
    const char *name = number == 0 && level == SVO_CATALOG_LEVEL ? "the names and materials"
                       : number == 0 && level == SVO_HEAD_LEVEL  ? "the head record"
                       : number == 0 || number > world->catalog.name_count
                           ? "an unknown record"
                           : world->catalog.names[number - 1];
    (void)snprintf(text, sizeof text, "%.256s%s", name, level < SVO_STATE_LEVEL ? part : "");
    core_mutex_unlock(&world->stage_lock);
    prefix(error, text);
    return svo_world_blame(world, error);
}

bool svo_world_blame_record(SvoWorld *world, SvoRecordKey key, CoreError *error) {
    SvoPageKey cube = svo_key_cube(key);
    char part[96];
    (void)snprintf(part, sizeof part, ", the page of side 2^%d at %d,%d,%d", cube.level,
                   cube.origin.x, cube.origin.y, cube.origin.z);
    return blame_part(world, key, part, error);
}

bool svo_world_blame_group(SvoWorld *world, uint32_t group, CoreError *error) {
    SvoRecordKey key = svo_group_start(group);
    char part[96];
    (void)snprintf(part, sizeof part, ", a page of side 2^%d", svo_key_cube(key).level);
    return blame_part(world, key, part, error);
}

// An absent row is believed only once the rest of its group is accounted for.
static bool read_row(SvoWorld *world, SvoRecordKey key, SvoRow *row, CoreError *error) {
    *row = (SvoRow){0};
    if (!world->reading.handle) return true;
    if (!svo_database_get(&world->reading, key, row, error)) return false;
    uint32_t group = svo_key_group(key);
    uint32_t *known_whole = &world->whole_groups[(group + (group >> 8)) % SVO_WHOLE_GROUPS];
    if (row->exists || *known_whole == group) return true;
    if (!svo_record_check_group(&world->reading, group, error)) return false;
    *known_whole = group;
    return true;
}

static bool read_saved(SvoWorld *world, SvoRecordKey key, CoreBytes *record, CoreError *error) {
    SvoRow row;
    core_mutex_lock(&world->reading_lock);
    bool is_read = read_row(world, key, &row, error);
    core_mutex_unlock(&world->reading_lock);
    is_read = svo_disk_check_still(&world->disk, error) && is_read &&
              svo_record_unpack(key, &row, record, error);
    core_bytes_free(&row.packed);
    return is_read;
}

// A record leaves the stage only after it is saved, so one of the two always has it.
bool svo_world_read_record(SvoWorld *world, SvoRecordKey key, CoreBytes *record, CoreError *error) {
    *record = (CoreBytes){0};
    core_mutex_lock(&world->stage_lock);
    const SvoStaged *staged = svo_stage_find(&world->stage, key);
    bool is_read = staged && svo_stage_load(&world->stage, staged, record, error);
    core_mutex_unlock(&world->stage_lock);
    if (!staged) is_read = read_saved(world, key, record, error);
    return is_read || svo_world_blame_record(world, key, error);
}

bool svo_world_write_record(SvoWorld *world, SvoRecordKey key, const void *bytes, size_t size,
                            CoreError *error) {
    if (size > svo_key_limit(key)) {
        core_fail(error, "is larger than the limit of %zu bytes", svo_key_limit(key));
        return svo_world_blame_record(world, key, error);
    }
    core_mutex_lock(&world->stage_lock);
    bool is_staged = svo_stage_put(&world->stage, key, bytes, size, error);
    core_mutex_unlock(&world->stage_lock);
    return is_staged || svo_world_blame(world, error);
}

bool svo_world_number_name(SvoWorld *world, const char *name, uint16_t *number, CoreError *error) {
    core_mutex_lock(&world->stage_lock);
    bool is_numbered = svo_catalog_number_name(&world->catalog, name, number, error);
    core_mutex_unlock(&world->stage_lock);
    return is_numbered || svo_world_blame(world, error);
}

bool svo_world_read_blob(SvoWorld *world, const char *name, CoreBytes *blob, CoreError *error) {
    uint16_t number = svo_catalog_find_name(&world->catalog, name);
    *blob = (CoreBytes){0};
    return !number ||
           svo_world_read_record(world, svo_plain_key(number, SVO_BLOB_LEVEL), blob, error);
}

bool svo_world_write_blob(SvoWorld *world, const char *name, const void *bytes, size_t size,
                          CoreError *error) {
    uint16_t number;
    return svo_world_number_name(world, name, &number, error) &&
           svo_world_write_record(world, svo_plain_key(number, SVO_BLOB_LEVEL), bytes, size, error);
}

int svo_world_name_count(const SvoWorld *world) { return world->catalog.name_count; }
const char *svo_world_name(const SvoWorld *world, int index) { return world->catalog.names[index]; }

size_t svo_world_staged_bytes(SvoWorld *world) {
    core_mutex_lock(&world->stage_lock);
    size_t bytes = world->stage.bytes;
    core_mutex_unlock(&world->stage_lock);
    return bytes;
}

uint64_t svo_world_spilled_bytes(SvoWorld *world) {
    core_mutex_lock(&world->stage_lock);
    uint64_t bytes = world->stage.file_size;
    core_mutex_unlock(&world->stage_lock);
    return bytes;
}

bool svo_world_has_unsaved(SvoWorld *world) {
    core_mutex_lock(&world->stage_lock);
    bool has_unsaved =
        world->catalog.is_changed || world->stage.fresh.count || world->stage.sealed.count;
    core_mutex_unlock(&world->stage_lock);
    return has_unsaved;
}
