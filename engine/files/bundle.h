// The shipped scenes and the standard library, built in, for programs that have no folder of them.
#ifndef ENGINE_FILES_BUNDLE_H
#define ENGINE_FILES_BUNDLE_H
#include "core/os/file.h"

// The file that a shipped scene's name stands for, or NULL.
const char *engine_bundled_scene(const char *name);
// The file that engine_find_library_file would find, or NULL.
const char *engine_bundled_library_file(const char *name);
// `name` starts from the folder that holds `beside`. The caller frees the copy.
bool engine_read_bundled(const char *beside, const char *name, CoreBytes *contents,
                         CoreError *error);
#endif
