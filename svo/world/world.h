// The world file: named blobs and each level's edits, in one SQLite file. See docs/world-format.md.
//
// Writes are staged, and readable at once; a commit saves all of them or none. One thread makes
// these calls, while any number read pages through svo/world/layer.h.
//
// Closing any descriptor of a file drops the process's POSIX locks on it, which SQLite relies on.
// So while a world is open, its process must not open that file in any other way.
#ifndef SVO_WORLD_WORLD_H
#define SVO_WORLD_WORLD_H
#include "core/base/host.h"
#include "core/os/file.h"
#include "svo/world/access.h"

// NULL on failure, with the file untouched.
SvoWorld *svo_world_open(const SvoWorldOptions *options, CoreError *error);
// An empty world, whose file appears whole at its first commit. With no path, it is temporary.
SvoWorld *svo_world_create(const SvoWorldOptions *options, CoreError *error);
// Waits for a commit that has begun, and drops what is staged. Accepts NULL.
void svo_world_close(SvoWorld *world);

const char *svo_world_path(const SvoWorld *world); // NULL if it is temporary.
uint64_t svo_world_seed(const SvoWorld *world);
uint32_t svo_world_generator(const SvoWorld *world); // The version that it was made by.
// Whether it opened without its last save, which was reported as made but is torn. A disk that
// does not finish its writes in a power cut does that. Any greater loss is an error on opening.
bool svo_world_lacks_last_save(const SvoWorld *world);

// Call it before staging what came from a file. A writer's world and its side files then let nobody
// read them who may not read that file. Fails if that takes a change that is not ours to make.
bool svo_world_restrict(SvoWorld *world, const char *source_path, CoreError *error);

// Returns once all that is staged is on disk. After a failure it is still staged.
bool svo_world_commit(SvoWorld *world, CoreError *error);
// The same on another thread, for what is staged now. Poll for the result before beginning another.
bool svo_world_begin_commit(SvoWorld *world, CoreError *error);

typedef enum {
    SVO_COMMIT_NONE,
    SVO_COMMIT_RUNNING,
    SVO_COMMIT_DONE,  // Said once,
    SVO_COMMIT_FAILED // as is this.
} SvoCommitState;

SvoCommitState svo_world_poll_commit(SvoWorld *world, CoreError *error);
void svo_world_finish_commit(
    SvoWorld *world); // Waits for one that has begun, and drops its result.

// For a reader: makes a new file of the save that it sees, by way of memory.
bool svo_world_copy(SvoWorld *world, const char *path, CoreError *error);

// Checks the structure and every record, while no pages are read. The host hears of each fault
// as an error, and their number is returned.
uint64_t svo_world_verify(SvoWorld *world, const CoreHost *host);
#endif
