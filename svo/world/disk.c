#include "svo/world/disk.h"

#include "core/base/bytes.h"
#include "core/math/maths.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "svo/world/format.h"

#include <errno.h>
#include <string.h>

// Places in SQLite's header.
enum {
    HEADER_BYTES = 100,
    PAGE_SIZE_AT = 16,
    WRITE_VERSION_AT = 18,
    USER_VERSION_AT = 60,
    APPLICATION_ID_AT = 68
};
enum { WRITER_LOCK_BYTE = (1 << 30) + 1024 }; // Past those that SQLite locks.

static const char magic[] = "SQLite format 3";
static const char *const side_suffixes[] = {"-wal", "-shm", "-journal"};

static bool fail_to(CoreError *error, const char *action) {
    return core_fail_as(error, VXK_IO, "cannot %s: %s", action, strerror(errno));
}

bool svo_world_has_magic(const char *path) {
    char start[sizeof magic];
    // Opening a pipe to look would take bytes from it.
    if (!core_path_is_file(path)) return false;
    int file = core_descriptor_open(path, false);
    if (file < 0) return false;
    bool has_magic = core_descriptor_read_at(file, 0, start, sizeof start) == sizeof start &&
                     memcmp(start, magic, sizeof magic) == 0;
    core_descriptor_close(file);
    return has_magic;
}

bool svo_disk_check_format(uint32_t format, CoreError *error) {
    if (format == 0) return core_fail_as(error, VXK_DAMAGED, "is damaged: its format version is 0");
    return format <= SVO_WORLD_FORMAT ||
           core_fail(error,
                     "was saved by a newer voxkiln: its format is version %u, and this one reads "
                     "up to %d",
                     format, SVO_WORLD_FORMAT);
}

static bool read_header(const SvoDiskFile *disk, uint8_t header[HEADER_BYTES], CoreError *error) {
    CorePathKind kind = disk->status.kind;
    if (kind == CORE_PATH_UNREACHABLE) return fail_to(error, "read");
    if (kind != CORE_PATH_FILE) return core_fail(error, "is not a file, so it is not a world");
    int64_t size = core_descriptor_read_at(disk->file, 0, header, HEADER_BYTES);
    if (size < 0) return fail_to(error, "read");
    if (size == 0) return core_fail(error, "is empty, so it is not a saved world");
    if (size < (int64_t)sizeof magic || memcmp(header, magic, sizeof magic) != 0)
        return core_fail_as(error, VXK_DAMAGED, "is not a saved world, or its header is damaged");
    if (size < HEADER_BYTES)
        return core_fail_as(error, VXK_DAMAGED, "is damaged: it ends inside its header");
    if (core_get_big(header + APPLICATION_ID_AT, 4) != SVO_WORLD_APPLICATION_ID)
        return core_fail(error, "is an SQLite file, but not a voxkiln world");
    if (header[WRITE_VERSION_AT] > 2)
        return core_fail_as(error, VXK_DAMAGED, "is damaged: its header is wrong");
    return svo_disk_check_format((uint32_t)core_get_big(header + USER_VERSION_AT, 4), error);
}

static bool lock_for_writing(int file, CoreError *error) {
    if (core_descriptor_lock_byte(file, WRITER_LOCK_BYTE)) return true;
    if (errno != EAGAIN) return fail_to(error, "lock");
    return core_fail_as(error, VXK_IN_USE,
                        "is in use: another voxkiln has it open for writing; close that first");
}

static void find_folder(const char *path, char folder[PATH_MAX]) {
    (void)snprintf(folder, PATH_MAX, "%.*s.", core_path_folder_length(path), path);
}

typedef struct {
    char text[PATH_MAX + 32];
} LongPath;

static LongPath with_suffix(const char *path, const char *suffix) {
    LongPath joined;
    (void)snprintf(joined.text, sizeof joined.text, "%s%s", path, suffix);
    return joined;
}

// A journal that ends in SQLite's mark names another file, which rolling it back would delete.
static bool names_another_file(const char *journal) {
    static const uint8_t mark[] = {0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7};
    uint8_t end[sizeof mark] = {0};
    int64_t size = core_path_status(journal).size;
    int file = size >= (int64_t)sizeof end ? core_descriptor_open(journal, false) : -1;
    if (file >= 0)
        (void)core_descriptor_read_at(file, (uint64_t)size - sizeof end, end, sizeof end);
    core_descriptor_close(file);
    return memcmp(end, mark, sizeof mark) == 0;
}

// SQLite opens these by name, and a stranger's world may come with any of them.
static bool check_side_files(const SvoDiskFile *disk, CoreError *error) {
    for (size_t i = 0; i < CORE_COUNT(side_suffixes); i++) {
        LongPath side = with_suffix(disk->real_path, side_suffixes[i]);
        CorePathKind kind = core_path_status(side.text).kind;
        if (core_path_is_link(side.text) || kind == CORE_PATH_FOLDER || kind == CORE_PATH_SPECIAL)
            return core_fail(error, "%s, beside it, is not a plain file; remove that", side.text);
    }
    LongPath journal = with_suffix(disk->real_path, "-journal");
    return !names_another_file(journal.text) ||
           core_fail(error, "%s, beside it, refers to another file; remove it", journal.text);
}

bool svo_disk_open(SvoDiskFile *disk, const char *path, bool is_writer, CoreError *error) {
    const char *action = is_writer ? "write" : "read";
    disk->file = core_descriptor_open(path, is_writer);
    if (disk->file < 0 || !core_path_resolve(path, disk->real_path)) return fail_to(error, action);
    uint8_t header[HEADER_BYTES] = {0};
    disk->status = core_path_status_of_open(disk->file);
    if (!read_header(disk, header, error) || !check_side_files(disk, error)) return false;
    disk->promised_save = (uint32_t)core_get_big(header + SVO_PROMISE_AT, SVO_PROMISE_BYTES);
    uint32_t page_bytes = (uint32_t)core_get_big(header + PAGE_SIZE_AT, 2);
    LongPath log = with_suffix(disk->real_path, "-wal");
    disk->log_health = svo_log_examine(log.text, page_bytes == 1 ? 1 << 16 : page_bytes);
    char folder[PATH_MAX];
    find_folder(disk->real_path, folder);
    disk->is_writable = core_path_is_writable(disk->real_path) && core_path_is_writable(folder);
    if (!is_writer) return true;
    return disk->is_writable ? lock_for_writing(disk->file, error)
                             : fail_to(error, "write in its folder");
}

void svo_disk_close(SvoDiskFile *disk) {
    core_descriptor_close(disk->file);
    disk->file = -1;
}

bool svo_disk_check_present(const SvoDiskFile *disk, CoreError *error) {
    CorePathStatus status = core_path_status_of_open(disk->file);
    return status.kind == CORE_PATH_UNREACHABLE || status.name_count > 0 ||
           core_fail(error, "the file was deleted or replaced while it was open");
}

bool svo_disk_check_still(const SvoDiskFile *disk, CoreError *error) {
    if (!disk->is_unguarded) return true;
    CorePathStatus now = core_path_status_of_open(disk->file);
    return (now.written_at == disk->status.written_at && now.size == disk->status.size) ||
           core_fail(error, "another program saved the world while this one was reading it "
                            "without write access; open it again");
}

// The save is durable whether or not this is.
void svo_disk_promise(const SvoDiskFile *disk, uint32_t save) {
    uint8_t bytes[SVO_PROMISE_BYTES];
    core_put_big(bytes, save, SVO_PROMISE_BYTES);
    if (core_descriptor_write_at(disk->file, SVO_PROMISE_AT, bytes, sizeof bytes))
        (void)core_descriptor_sync(disk->file);
}

// SQLite gives new side files the world's permissions, but these may be there already.
bool svo_disk_restrict(const SvoDiskFile *disk, CoreReaders readers, CoreError *error) {
    core_readers_narrow(&readers, disk->real_path);
    bool is_done = core_file_restrict(disk->real_path, readers);
    for (size_t i = 0; is_done && i < CORE_COUNT(side_suffixes); i++) {
        LongPath side = with_suffix(disk->real_path, side_suffixes[i]);
        is_done = core_file_restrict(side.text, readers);
    }
    return is_done || fail_to(error, "be made as private as the files that it holds");
}

int64_t svo_disk_bytes(const SvoDiskFile *disk) {
    return core_path_status_of_open(disk->file).size + svo_disk_log_state(disk).size;
}

SvoLogState svo_disk_log_state(const SvoDiskFile *disk) {
    LongPath log = with_suffix(disk->real_path, "-wal");
    CorePathStatus status = core_path_status(log.text);
    return (SvoLogState){status.size, (int64_t)status.written_at};
}

static bool fail_as_created(CoreOutput *output, CoreError *error) {
    core_output_abandon(output);
    return core_fail_as(error, VXK_IN_USE, "%s: is in use: another program has just created it",
                        output->path);
}

static bool finish_creating(CoreOutput *output, CoreError *error) {
    if (core_path_status(output->path).kind != CORE_PATH_UNREACHABLE)
        return fail_as_created(output, error);
    // SQLite would apply the log of a deleted world of this name to ours.
    for (size_t i = 0; i < CORE_COUNT(side_suffixes); i++) {
        LongPath side_file = with_suffix(output->target, side_suffixes[i]);
        (void)remove(side_file.text);
    }
    if (!core_output_commit(output, error)) return false;
    char folder_path[PATH_MAX];
    find_folder(output->target, folder_path);
    int folder = core_descriptor_open(folder_path, false);
    if (folder >= 0) (void)core_descriptor_sync(folder); // Some file systems cannot.
    core_descriptor_close(folder);
    return true;
}

bool svo_disk_create(const char *path, const uint8_t *bytes, size_t size, CoreReaders readers,
                     CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    core_output_restrict(&output, readers);
    (void)core_output_write(&output, bytes, size);
    // Two who create one world must not both find it missing. The lock is on a file of our own,
    // since anyone may hold the folder's. Some file systems have none, which is no reason to fail.
    LongPath lock_path = with_suffix(output.target, "-creating");
    int lock = core_descriptor_open_for_lock(lock_path.text);
    bool is_taken = lock >= 0 && !core_descriptor_lock_byte(lock, 0) && errno == EAGAIN;
    bool is_created = is_taken ? fail_as_created(&output, error) : finish_creating(&output, error);
    if (lock >= 0 && !is_taken && core_path_status_of_open(lock).size == 0)
        (void)remove(lock_path.text);
    core_descriptor_close(lock);
    return is_created;
}
