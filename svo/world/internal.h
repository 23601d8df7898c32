// The inside of a world, for the files of svo/world.
#ifndef SVO_WORLD_INTERNAL_H
#define SVO_WORLD_INTERNAL_H
#include "core/os/thread.h"
#include "svo/world/catalog.h"
#include "svo/world/options.h"
#include "svo/world/record.h"
#include "svo/world/stage.h"

#include <stdatomic.h>

enum { SVO_WHOLE_GROUPS = 64 };

typedef struct {
    CoreThread thread;
    bool has_begun;
    atomic_bool has_ended;
    bool has_succeeded;
    CoreError error;
} SvoCommit;

struct SvoWorld {
    SvoWorldOptions options; // With the seed and generator of the file, once that is open.
    char path[PATH_MAX];
    SvoDiskFile disk;
    SvoLogState log_at_opening;
    bool lacks_last_save;
    bool was_format_1;   // When it was opened.
    CoreReaders readers; // Of all that it holds copies of.

    CoreMutex stage_lock;
    SvoStage stage;
    SvoCatalog catalog;

    // With a connection of their own, pages are read while a commit waits for the disk.
    CoreMutex reading_lock;
    SvoDatabase reading;
    uint32_t whole_groups[SVO_WHOLE_GROUPS]; // Some in which no record is missing; 0 is no group.

    SvoDatabase writing;
    SvoCommit commit;
};

// For any thread.
bool svo_world_read_record(SvoWorld *world, SvoRecordKey key, CoreBytes *record, CoreError *error);
bool svo_world_write_record(SvoWorld *world, SvoRecordKey key, const void *bytes, size_t size,
                            CoreError *error);
bool svo_world_number_name(SvoWorld *world, const char *name, uint16_t *number, CoreError *error);

// These put the world's path, and the record's name, before the message. Always false.
bool svo_world_blame(const SvoWorld *world, CoreError *error);
bool svo_world_blame_record(SvoWorld *world, SvoRecordKey key, CoreError *error);
bool svo_world_blame_group(SvoWorld *world, uint32_t group, CoreError *error);
#endif
