// The running program and its surroundings.
#ifndef CORE_OS_PROCESS_H
#define CORE_OS_PROCESS_H
#include <limits.h>
#include <stdbool.h>

// Call it first. A file that took the number of a closed standard stream would have our messages
// written over it. Using such a stream still fails afterwards.
void core_process_occupy_closed_streams(void);

bool core_process_program(char path[PATH_MAX]); // Absolute, with links followed.
bool core_process_working_folder(char path[PATH_MAX]);
void core_process_default_variable(const char *name, const char *value); // Unless it is set.

// A shared library, or NULL. It is never unloaded, since drivers leave threads and exit handlers
// behind.
void *core_process_load_library(const char *name);
void *core_process_find_symbol(void *library, const char *name); // Or NULL.
#endif
