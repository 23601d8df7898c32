// Whole files in, and files out that appear complete or not at all.
#ifndef CORE_OS_FILE_H
#define CORE_OS_FILE_H
#include "core/base/bytes.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Reads pipes too. Fails for more than `limit` bytes, leaving {0}.
bool core_file_read(const char *path, size_t limit, CoreBytes *contents, CoreError *error);
// Is given a file's first bytes: at least CORE_PROBE_BYTES of them, or all that it has.
typedef bool CoreFileProbe(CoreBytes start);
enum { CORE_PROBE_BYTES = 512 };
// With a lower limit for a file that the probe does not know. At 0, such a file reads as empty.
bool core_file_read_probed(const char *path, size_t limit, CoreFileProbe *probe,
                           size_t unknown_limit, CoreBytes *contents, CoreError *error);

bool core_file_is_same(const char *path, const char *other_path); // False unless both exist.

// Is it a link to standard output, rather than the own name of a file that it was sent to?
bool core_file_names_standard_output(const char *path);

// Unlike core_path_resolve, this works when the file at the end does not exist yet.
bool core_file_follow_links(const char *path, char target[PATH_MAX]);

// The same under every name of a plain file, or of one that writing would make.
typedef struct {
    enum { CORE_FILE_NONE, CORE_FILE_PLAIN, CORE_FILE_UNMADE } kind;
    uint64_t device, inode; // For an unmade file, its folder's,
    uint64_t name_hash;     // and this.
} CoreFileId;

CoreFileId core_file_id(const char *path);
int core_file_id_compare(CoreFileId a, CoreFileId b);

// Who may read all of some files, by their permissions. {0} is anyone.
typedef struct {
    bool bars_group, bars_others, has_group;
    uint32_t group; // The one that may.
} CoreReaders;

void core_readers_narrow(CoreReaders *readers, const char *source_path);
// Takes their permissions from all others. Fails, setting errno, if the file is another's.
bool core_file_restrict(const char *path, CoreReaders readers);

// A file being written beside its target. A link is followed and an old file's permissions are
// kept. A device or a pipe cannot be replaced, so it is written in place.
typedef struct {
    const char *path; // For messages. The one that was given must outlive the output.
    FILE *stream;
    int failure;              // The first errno, or 0.
    char target[PATH_MAX];    // Empty when writing in place.
    char temporary[PATH_MAX]; // Empty while the file has no name, so that a kill leaves nothing.
} CoreOutput;

// After success, call exactly one of commit and abandon.
bool core_output_open(CoreOutput *output, const char *path, CoreError *error);
void core_output_restrict(CoreOutput *output, CoreReaders readers); // Before the first write.
// False once any write has failed. The commit reports why.
bool core_output_write(CoreOutput *output, const void *bytes, size_t size);
// Likewise for what is still buffered: for a file that must be whole before another is committed.
bool core_output_flush(CoreOutput *output);
// Syncs the file and renames it into place. On failure the old file is still whole.
bool core_output_commit(CoreOutput *output, CoreError *error);
void core_output_abandon(CoreOutput *output);

bool core_file_write(const char *path, const void *bytes, size_t size, CoreError *error);
// Finds out, before long work, whether the result could be saved. Leaves nothing behind.
bool core_file_check_writable(const char *path, CoreError *error);
#endif
