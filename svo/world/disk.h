// What a world asks of the file system, other than through SQLite. Messages leave out its path.
#ifndef SVO_WORLD_DISK_H
#define SVO_WORLD_DISK_H
#include "core/os/file.h"
#include "core/os/path.h"
#include "svo/world/log.h"

enum { SVO_WORLD_APPLICATION_ID = 0x566f784b }; // "VoxK"
enum {
    SVO_PROMISE_AT = 48,
    SVO_PROMISE_BYTES = 4
}; // In SQLite's header: its suggested cache size.

typedef struct {
    int file; // Holds a writer's lock. -1 once closed.
    char real_path[PATH_MAX];
    bool is_writable;  // The folder too, where SQLite keeps its side files.
    bool is_unguarded; // It is read with no side files, so SQLite would not notice a writer.
    // As it was when it was opened.
    CorePathStatus status;
    uint32_t promised_save; // See svo_disk_promise.
    SvoLogHealth log_health;
} SvoDiskFile;

// Refuses all but a world of a format that we know, and a second writer. Changes nothing.
// Close it whether or not this succeeds, and only after SQLite has closed the file.
bool svo_disk_open(SvoDiskFile *disk, const char *path, bool is_writer, CoreError *error);
void svo_disk_close(SvoDiskFile *disk);
// Writing to a file that has been deleted or replaced succeeds, and saves nothing.
bool svo_disk_check_present(const SvoDiskFile *disk, CoreError *error);
// Call it after reading. Fails if an unguarded file has been written to.
bool svo_disk_check_still(const SvoDiskFile *disk, CoreError *error);
// Notes in the file itself the number of a save that only its log holds, so that losing the log is
// noticed. Folding the log in puts an older number back, which does no harm.
void svo_disk_promise(const SvoDiskFile *disk, uint32_t save);

bool svo_disk_restrict(const SvoDiskFile *disk, CoreReaders readers, CoreError *error);

bool svo_disk_check_format(uint32_t format, CoreError *error);

// The state of the write-ahead log beside the file: {0} if there is none.
typedef struct {
    int64_t size, changed_at;
} SvoLogState;

SvoLogState svo_disk_log_state(const SvoDiskFile *disk);
int64_t svo_disk_bytes(const SvoDiskFile *disk); // Of the file and its log.

// The file appears whole and durable, or not at all. Fails if it exists. This message has the path.
bool svo_disk_create(const char *path, const uint8_t *bytes, size_t size, CoreReaders readers,
                     CoreError *error);
#endif
