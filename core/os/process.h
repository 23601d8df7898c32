// The running program and its surroundings.
#ifndef CORE_OS_PROCESS_H
#define CORE_OS_PROCESS_H
#include <limits.h>
#include <stdbool.h>

// Call it first, with main's arguments. It makes the standard streams safe to use, and on Windows
// turns the arguments' backslashes into slashes.
void core_process_start(char **arguments);
// True if a console was opened only for this program, as by a double click. That is then closed.
bool core_process_leave_own_console(void);
long core_process_number(void);

bool core_process_program(char path[PATH_MAX]); // Absolute, with links followed.
bool core_process_working_folder(char path[PATH_MAX]);
void core_process_default_variable(const char *name, const char *value); // Unless it is set.

// A shared library, or NULL. It is never unloaded, since drivers leave threads and exit handlers
// behind.
void *core_process_load_library(const char *name);
void *core_process_find_symbol(void *library, const char *name); // Or NULL.

#ifndef _WIN32
// Gives the path of each shared library that is loaded, until `visit` returns false, as this then
// does.
bool core_process_visit_libraries(bool (*visit)(void *context, const char *path), void *context);
#endif
#endif
