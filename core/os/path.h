// What the file system holds under a name. A function that fails leaves the cause in errno.
#ifndef CORE_OS_PATH_H
#define CORE_OS_PATH_H
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CORE_PATH_UNREACHABLE, // Missing, or behind a folder that cannot be searched.
    CORE_PATH_FILE,
    CORE_PATH_FOLDER,
    CORE_PATH_SPECIAL, // A pipe or a device: opening it may wait, and reading takes its bytes.
} CorePathKind;

typedef struct {
    CorePathKind kind;
    int64_t size;
    uint64_t device, serial; // Another file under the same name has another.
    uint64_t name_count;     // 0 for an open file that has been deleted.
    // Nanoseconds since 1970, modulo 2^64. Unlike the first, the second cannot be set back.
    uint64_t written_at, changed_at;
} CorePathStatus;

CorePathStatus core_path_status(const char *path); // Follows links. {0} if it is unreachable.
CorePathStatus core_path_status_of_open(int descriptor);
bool core_path_is_file(const char *path);
bool core_path_is_folder(const char *path);
bool core_path_is_missing(const char *path); // Which is more than unreachable.
bool core_path_is_taken(const char *path);   // A link to nothing takes its name too.
bool core_path_is_link(const char *path);
bool core_path_is_writable(const char *path);
// Absolute, and with no links, "." or "..". The file must exist.
bool core_path_resolve(const char *path, char resolved[PATH_MAX]);
bool core_path_lies_in(const char *path, const char *folder); // Both resolved. True if they match.

// Paths have '/' between their parts. This rewrites one that came from the system to suit.
void core_path_from_system(char *path);
int core_path_root_length(const char *path); // Of "/" or "C:/". 0 if it is not absolute.

// These two only read the text: what follows its last slash, and how much comes before that.
const char *core_path_name(const char *path);
int core_path_folder_length(const char *path);

bool core_path_rename(const char *path, const char *new_path); // Which must be free.

typedef enum { CORE_FOLDER_SHARED, CORE_FOLDER_PRIVATE } CoreFolderAccess;

bool core_folder_create(const char *path, CoreFolderAccess access); // True if the name is taken.

typedef struct {
    char **names; // Sorted by their bytes, without "." and "..".
    int count;
} CoreFolderList;

CoreFolderList core_folder_list(const char *path); // Empty if it cannot be read.
void core_folder_list_free(CoreFolderList *list);

typedef enum { CORE_USER_DATA, CORE_USER_SETTINGS, CORE_USER_CACHE } CoreUserFolder;

// Where programs keep such things for this user. False if there is nowhere.
bool core_user_folder(CoreUserFolder which, char path[PATH_MAX]);

// With its dot; or NULL, as for "frame.0001" and the random ending of a temporary file's name.
const char *core_path_extension(const char *path);
bool core_path_has_extension(const char *path, const char *extension); // In any letter case.
#endif
