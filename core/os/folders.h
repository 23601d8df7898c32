// Makes the folders that lead to a file.
#ifndef CORE_OS_FOLDERS_H
#define CORE_OS_FOLDERS_H
#include "core/base/error.h"
#include "core/os/path.h"

// Those before the last slash that are missing. Threads and processes may make the same at once.
bool core_folders_create_for(const char *file, CoreFolderAccess access, CoreError *error);
#endif
