// The files that one piece of work reads and writes, so that it writes over none of them, under
// whatever names. Devices and pipes hold nothing to lose, and are left out. For one thread.
#ifndef CORE_OS_MANIFEST_H
#define CORE_OS_MANIFEST_H
#include "core/os/file.h"

// A file that is meant to be read and then rewritten, as a save is, is entered once, as an output.
typedef enum { CORE_INPUT, CORE_OUTPUT } CoreFileRole;

typedef struct {
    struct CoreManifestEntry *at;
    int count, capacity;
} CoreManifest; // Starts as {0}.

// Fails, entering nothing, if an output would be an input or another output. They may come in any
// order. `path` may be NULL, for none.
bool core_manifest_add(CoreManifest *manifest, const char *path, CoreFileRole role,
                       CoreError *error);
// Likewise for a folder that is read, in which no output may lie. Its path is resolved.
bool core_manifest_add_folder(CoreManifest *manifest, const char *folder, CoreError *error);
// Only the check, for outputs that are too many to keep.
bool core_manifest_check_output(const CoreManifest *manifest, const char *path, CoreError *error);
bool core_fail_shared_output(CoreError *error, const char *path, const char *other_path);
const char *core_manifest_input(const CoreManifest *manifest, int index);  // NULL past the last.
const char *core_manifest_folder(const CoreManifest *manifest, int index); // Likewise.
void core_manifest_free(CoreManifest *manifest);
#endif
