// What file.c shares with each system's part of it.
#ifndef CORE_OS_FILE_PARTS_H
#define CORE_OS_FILE_PARTS_H
#include "core/os/file.h"

bool core_file_fail(CoreError *error, const char *verb, const char *path, int number); // An errno.
// Replaces the last part of a path, or all of it if `name` is absolute. False if it is too long.
bool core_file_replace_name(char path[PATH_MAX], const char *name);
// Tries hidden names beside the target until `make` finds one free.
bool core_output_make_temporary(CoreOutput *output, bool (*make)(CoreOutput *, const char *path));
void core_output_note(CoreOutput *output, bool succeeded);       // Keeps the first failure's errno.
bool core_output_conclude(CoreOutput *output, CoreError *error); // Abandons one that has failed.
#endif
