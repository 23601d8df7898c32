// Saves what is staged, in one transaction.
#include "svo/world/internal.h"

#include <assert.h>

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
    return is_created && svo_world_attach(world, error);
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

void svo_world_finish_commit(SvoWorld *world) {
    if (world->commit.has_begun) core_thread_join(world->commit.thread);
    world->commit.has_begun = false;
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
