// Opens and closes a world.
#include "svo/world/internal.h"

// Each connection's cache takes this part of the budget, and staged records the rest.
enum { CACHE_SHARE = 8, MAX_CACHE_BYTES = 8 << 20 };

static size_t cache_bytes(const SvoWorld *world) {
    size_t share = world->options.budget / CACHE_SHARE;
    return share < MAX_CACHE_BYTES ? share : MAX_CACHE_BYTES;
}

SvoWorld *svo_world_create(const SvoWorldOptions *options, CoreError *error) {
    if (options->path && strlen(options->path) >= PATH_MAX) {
        core_fail(error, "the world's path is too long");
        return NULL;
    }
    SvoWorld *world = calloc(1, sizeof *world);
    if (!world) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    world->options = *options;
    world->options.is_writer = options->is_writer && options->path;
    if (options->path)
        world->options.path = memcpy(world->path, options->path, strlen(options->path) + 1);
    world->disk.file = -1;
    world->catalog.is_changed = true;
    core_mutex_init(&world->stage_lock);
    core_mutex_init(&world->reading_lock);
    if (svo_stage_init(&world->stage, options->budget - 2 * cache_bytes(world))) return world;
    svo_world_close(world);
    core_fail_out_of_memory(error);
    return NULL;
}

static bool fail_for_lost_saves(const SvoWorld *world, const char *cause, CoreError *error) {
    return core_fail_as(error, VXK_DAMAGED,
                        "is damaged: %s. Nothing was changed. To go on from the last whole save: "
                        "voxkiln verify %s --salvage NEW.world",
                        cause, world->path);
}

static bool check_log(const SvoWorld *world, CoreError *error) {
    return world->options.salvages || world->disk.log_health != SVO_LOG_DAMAGED ||
           fail_for_lost_saves(
               world, "saves are lost, since the -wal file beside it has a bad frame", error);
}

static bool check_promise(SvoWorld *world, uint32_t save_number, CoreError *error) {
    int64_t lost = (int64_t)world->disk.promised_save - save_number;
    world->lacks_last_save = lost == 1 && world->disk.log_health == SVO_LOG_TORN;
    if (lost <= 0 || world->lacks_last_save || world->options.salvages) return true;
    char cause[160];
    (void)snprintf(cause, sizeof cause, "%lld save%s lost, since the -wal file beside it is %s",
                   (long long)lost, lost == 1 ? " is" : "s are",
                   world->log_at_opening.size ? "cut short or damaged" : "missing or empty");
    return fail_for_lost_saves(world, cause, error);
}

static bool read_head(SvoWorld *world, CoreError *error) {
    SvoHead head;
    bool is_read = svo_head_read(&world->reading, &head, error);
    if (is_read && head.generator > world->options.generator)
        is_read = core_fail(error,
                            "was saved by a newer voxkiln: its landscape generator is version %u, "
                            "and this one has up to %u",
                            head.generator, world->options.generator);
    is_read = is_read && check_promise(world, head.save_number, error);
    if (is_read) {
        world->options.generator = head.generator;
        world->options.seed = head.seed;
    }
    svo_head_free(&head);
    return is_read;
}

static bool connect_reading(SvoWorld *world, CoreError *error) {
    world->disk.is_unguarded = !world->disk.is_writable && !svo_disk_log_state(&world->disk).size;
    return svo_database_open(&world->reading, &world->disk, cache_bytes(world), error);
}

static bool open_reading(SvoWorld *world, CoreError *error) {
    if (connect_reading(world, error)) return true;
    if (world->options.is_writer || !svo_database_lacks_room(&world->reading)) return false;
    // A full disk has no room for side files, so it is read as a read-only one is.
    svo_database_close(&world->reading, world->log_at_opening.size > 0);
    world->disk.is_writable = false;
    return connect_reading(world, error);
}

static bool open_connections(SvoWorld *world, CoreError *error) {
    bool is_writer = world->options.is_writer;
    if (!svo_disk_open(&world->disk, world->path, is_writer, error)) return false;
    world->log_at_opening = svo_disk_log_state(&world->disk);
    // A reader's one transaction lasts until it closes, so all that it reads is of one save.
    const char *start = is_writer ? "PRAGMA query_only = ON" : "PRAGMA query_only = ON; BEGIN";
    return check_log(world, error) && open_reading(world, error) &&
           svo_database_run(&world->reading, start, error) && read_head(world, error) &&
           (!is_writer ||
            svo_database_open(&world->writing, &world->disk, cache_bytes(world), error));
}

// A log that a crash left is for the next save to fold in: until then the file stays as it is.
static void close_connections(SvoWorld *world) {
    SvoLogState before = world->log_at_opening, now = svo_disk_log_state(&world->disk);
    bool keeps_log = now.size > 0 && now.size == before.size && now.changed_at == before.changed_at;
    svo_database_close(&world->reading, keeps_log);
    svo_database_close(&world->writing, keeps_log);
    svo_disk_close(&world->disk);
}

bool svo_world_attach(SvoWorld *world, CoreError *error) {
    core_mutex_lock(&world->reading_lock);
    bool is_open = open_connections(world, error);
    if (!is_open) close_connections(world);
    core_mutex_unlock(&world->reading_lock);
    return is_open || svo_world_blame(world, error);
}

static bool read_catalog(SvoWorld *world, CoreError *error) {
    CoreBytes record;
    if (!svo_world_read_record(world, svo_plain_key(0, SVO_CATALOG_LEVEL), &record, error))
        return false;
    bool is_read = svo_catalog_decode(&world->catalog, record, error);
    core_bytes_free(&record);
    return is_read || svo_world_blame(world, error);
}

SvoWorld *svo_world_open(const SvoWorldOptions *options, CoreError *error) {
    SvoWorld *world = svo_world_create(options, error);
    if (!world || (svo_world_attach(world, error) && read_catalog(world, error))) return world;
    svo_world_close(world);
    return NULL;
}

void svo_world_close(SvoWorld *world) {
    if (!world) return;
    svo_world_finish_commit(world);
    if (world->disk.file >= 0) close_connections(world);
    svo_stage_free(&world->stage);
    svo_catalog_free(&world->catalog);
    core_mutex_destroy(&world->stage_lock);
    core_mutex_destroy(&world->reading_lock);
    free(world);
}

bool svo_world_restrict(SvoWorld *world, const char *source_path, CoreError *error) {
    if (!world->options.is_writer) return true;
    core_readers_narrow(&world->readers, source_path);
    return world->disk.file < 0 || svo_disk_restrict(&world->disk, world->readers, error) ||
           svo_world_blame(world, error);
}

const char *svo_world_path(const SvoWorld *world) { return world->options.path; }
uint64_t svo_world_seed(const SvoWorld *world) { return world->options.seed; }
uint32_t svo_world_generator(const SvoWorld *world) { return world->options.generator; }
bool svo_world_lacks_last_save(const SvoWorld *world) { return world->lacks_last_save; }
