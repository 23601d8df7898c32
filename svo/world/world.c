// Opens a world, saves what is staged in one transaction, and closes it.
#include "svo/world/world.h"
#include "svo/world/internal.h"
#include <assert.h>
#include <stdlib.h>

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

static bool fail_for_lost_saves(const char *cause, CoreError *error) {
    return core_fail_as(
        error, VXK_DAMAGED,
        "is damaged: %s. Nothing was changed, and the last whole save can be salvaged", cause);
}

static bool check_log(const SvoWorld *world, CoreError *error) {
    return world->options.salvages || world->disk.log_health != SVO_LOG_DAMAGED ||
           fail_for_lost_saves("saves are lost, since the -wal file beside it has a bad frame",
                               error);
}

static bool check_promise(SvoWorld *world, uint32_t save_number, CoreError *error) {
    int64_t lost = (int64_t)world->disk.promised_save - save_number;
    world->lacks_last_save = lost == 1 && world->disk.log_health == SVO_LOG_TORN;
    if (lost <= 0 || world->lacks_last_save || world->options.salvages) return true;
    char cause[160];
    (void)snprintf(cause, sizeof cause, "%lld save%s lost, since the -wal file beside it is %s",
                   (long long)lost, lost == 1 ? " is" : "s are",
                   world->log_at_opening.size ? "cut short or damaged" : "missing or empty");
    return fail_for_lost_saves(cause, error);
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
        world->was_format_1 = head.save_number == 0;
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

// Opens the file of a world that has none open.
static bool attach(SvoWorld *world, CoreError *error) {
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
    if (!world || (attach(world, error) && read_catalog(world, error))) return world;
    svo_world_close(world);
    return NULL;
}

void svo_world_finish_commit(SvoWorld *world) {
    if (world->commit.has_begun) core_thread_join(world->commit.thread);
    world->commit.has_begun = false;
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

static bool seal(SvoWorld *world, CoreError *error) {
    if (!world->options.is_writer) {
        core_fail(error, "was not opened for saving");
        return svo_world_blame(world, error);
    }
    CoreBytes catalog = {0};
    core_mutex_lock(&world->stage_lock);
    bool is_ready = !world->catalog.is_changed ||
                    (svo_catalog_encode(&world->catalog, &catalog, error) &&
                     svo_stage_put(&world->stage, svo_plain_key(0, SVO_CATALOG_LEVEL),
                                   catalog.bytes, catalog.size, error));
    if (is_ready) {
        world->catalog.is_changed = false;
        svo_stage_seal(&world->stage);
    }
    core_mutex_unlock(&world->stage_lock);
    core_bytes_free(&catalog);
    return is_ready || svo_world_blame(world, error);
}

static void drop_sealed(SvoWorld *world) {
    core_mutex_lock(&world->stage_lock);
    svo_stage_drop_sealed(&world->stage);
    core_mutex_unlock(&world->stage_lock);
}

static bool write_sealed(const SvoStage *stage, SvoDatabase *database, SvoHead *head,
                         CoreError *error) {
    const SvoStaged **list = svo_stage_list_sealed(stage);
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    bool is_written = list && packer;
    if (!is_written) core_fail_out_of_memory(error);
    for (const SvoStaged **staged = list; is_written && *staged; staged++) {
        CoreBytes record;
        is_written = svo_stage_load(stage, *staged, &record, error) &&
                     svo_record_write(database, head, packer, (*staged)->key, record, error);
        core_bytes_free(&record);
    }
    head->save_number += head->save_number < INT32_MAX;
    is_written = is_written && svo_head_write(database, head, packer, error);
    ZSTD_freeCCtx(packer);
    free(list);
    return is_written;
}

static bool fail_to_save(const SvoWorld *world, CoreError *error) {
    return core_blame(error, "%s: cannot save", world->path);
}

static bool create_file(SvoWorld *world, CoreError *error) {
    SvoDatabase draft = {0};
    SvoHead head = {.generator = world->options.generator, .seed = world->options.seed};
    bool is_drafted = (svo_database_open_draft(&draft, error) &&
                       write_sealed(&world->stage, &draft, &head, error)) ||
                      fail_to_save(world, error);
    bool is_created =
        is_drafted && svo_database_publish(&draft, world->path, world->readers, error);
    svo_head_free(&head);
    svo_database_close(&draft, false);
    return is_created && attach(world, error);
}

static bool update_file(SvoWorld *world, CoreError *error) {
    SvoDatabase *database = &world->writing;
    SvoHead head = {0};
    // A copy that SQLite's own tools made may have another kind of journal.
    bool is_saved =
        svo_disk_check_present(&world->disk, error) &&
        svo_database_run(database, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE", error) &&
        svo_head_read(database, &head, error) &&
        write_sealed(&world->stage, database, &head, error) &&
        svo_database_run(database, "COMMIT", error);
    uint32_t number = head.save_number;
    svo_head_free(&head);
    if (!is_saved) {
        CoreError ignored; // SQLite may have rolled back already.
        (void)svo_database_run(database, "ROLLBACK", &ignored);
        return fail_to_save(world, error);
    }
    // The save is durable already. This puts it in the file that people copy, crash or no crash.
    if (!svo_database_fold_log(database)) svo_disk_promise(&world->disk, number);
    return true;
}

static bool has_file(const SvoWorld *world) { return world->writing.handle != NULL; }

static bool save_sealed(SvoWorld *world, CoreError *error) {
    return has_file(world) ? update_file(world, error) : create_file(world, error);
}

static void *run_commit(void *argument) {
    SvoWorld *world = argument;
    world->commit.has_succeeded = save_sealed(world, &world->commit.error);
    if (world->commit.has_succeeded) drop_sealed(world);
    world->commit.has_ended = true;
    return NULL;
}

bool svo_world_commit(SvoWorld *world, CoreError *error) {
    svo_world_finish_commit(world); // If it failed, this is its retry.
    bool has_log = has_file(world) && svo_disk_log_state(&world->disk).size > 0;
    if (has_file(world) && !has_log && !svo_world_has_unsaved(world)) return true;
    if (!seal(world, error) || !save_sealed(world, error)) return false;
    drop_sealed(world);
    return true;
}

bool svo_world_copy(SvoWorld *world, const char *path, CoreError *error) {
    CoreReaders readers = {0};
    core_readers_narrow(&readers, world->disk.real_path);
    core_mutex_lock(&world->reading_lock);
    bool is_copied = svo_database_publish(&world->reading, path, readers, error);
    core_mutex_unlock(&world->reading_lock);
    return is_copied;
}

bool svo_world_begin_commit(SvoWorld *world, CoreError *error) {
    SvoCommit *commit = &world->commit;
    assert(!commit->has_begun);
    if (!seal(world, error)) return false;
    commit->has_ended = false;
    commit->has_begun = core_thread_start(&commit->thread, run_commit, world);
    return commit->has_begun ||
           core_fail(error, "%s: cannot start a thread to save it", world->path);
}

SvoCommitState svo_world_poll_commit(SvoWorld *world, CoreError *error) {
    if (!world->commit.has_begun) return SVO_COMMIT_NONE;
    if (!world->commit.has_ended) return SVO_COMMIT_RUNNING;
    svo_world_finish_commit(world);
    if (world->commit.has_succeeded) return SVO_COMMIT_DONE;
    *error = world->commit.error;
    return SVO_COMMIT_FAILED;
}
