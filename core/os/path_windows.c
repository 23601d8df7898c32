#include "core/os/path.h"

#include "core/base/list.h"
#include "core/os/handle_windows.h"

#include <errno.h>
#include <stdio.h>

static CorePathStatus describe(HANDLE file) {
    const DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return (CorePathStatus){CORE_PATH_SPECIAL, .name_count = 1};
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    FILE_STANDARD_INFO state;
    if (!core_windows_check(
            GetFileInformationByHandle(file, &about) &&
            GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) &&
            GetFileInformationByHandleEx(file, FileStandardInfo, &state, sizeof state)))
        return (CorePathStatus){0};
    return (CorePathStatus){.kind = state.Directory ? CORE_PATH_FOLDER : CORE_PATH_FILE,
                            .size = state.EndOfFile.QuadPart,
                            .device = about.dwVolumeSerialNumber,
                            .serial = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                            .name_count = state.DeletePending ? 0 : state.NumberOfLinks,
                            .written_at = core_windows_nanoseconds(times.LastWriteTime),
                            .changed_at = core_windows_nanoseconds(times.ChangeTime)};
}

static HANDLE look_at(const char *path) {
    return core_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
}

CorePathStatus core_path_status(const char *path) {
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) return (CorePathStatus){0};
    const CorePathStatus status = describe(file);
    CloseHandle(file);
    return status;
}

CorePathStatus core_path_status_of_open(int descriptor) {
    return describe(core_windows_handle(descriptor));
}

bool core_path_is_taken(const char *path) {
    return core_windows_check(GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES);
}

// Other files are reparse points too, such as those that a cloud drive keeps.
bool core_path_is_link(const char *path) {
    if (core_windows_is_stream(path)) return true;
    HANDLE file =
        core_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE) return false;
    FILE_ATTRIBUTE_TAG_INFO about;
    const bool is_link =
        GetFileInformationByHandleEx(file, FileAttributeTagInfo, &about, sizeof about) &&
        about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(about.ReparseTag);
    CloseHandle(file);
    return is_link;
}

bool core_path_is_writable(const char *path) {
    HANDLE file = core_windows_open(path, FILE_WRITE_DATA, OPEN_EXISTING, 0);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

bool core_path_resolve(const char *path, char resolved[PATH_MAX]) {
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    char name[PATH_MAX];
    const DWORD length = GetFinalPathNameByHandleA(file, name, sizeof name, 0);
    const bool has_name = core_windows_check(length > 0 && length < sizeof name);
    CloseHandle(file);
    if (!has_name) return false;
    // It is \\?\C:\folder, or \\?\UNC\server\share.
    core_path_from_system(name);
    const bool is_shared = strncmp(name, "//?/UNC/", 8) == 0;
    (void)snprintf(resolved, PATH_MAX, "%s%s", is_shared ? "/" : "", name + (is_shared ? 7 : 4));
    return true;
}

void core_path_from_system(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}

int core_path_root_length(const char *path) {
    if (path[0] && path[1] == ':') return 2 + (path[2] == '/');
    if (strncmp(path, "//", 2) != 0) return path[0] == '/';
    const char *end = path + 2;
    for (int part = 0; part < 2; part++) { // The server and its share.
        end += strcspn(end, "/");
        end += *end == '/';
    }
    return (int)(end - path);
}

// A new folder has the permissions of the one that it is in, and the user's own are private.
bool core_folder_create(const char *path, CoreFolderAccess access) {
    (void)access;
    return core_windows_check(CreateDirectoryA(path, NULL)) || errno == EEXIST;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// By the wide calls, since the others have too little room for a long name in UTF-8.
CoreFolderList core_folder_list(const char *path) {
    CoreFolderList list = {0};
    char name[PATH_MAX];
    wchar_t pattern[PATH_MAX];
    WIN32_FIND_DATAW entry;
    if (!path[0] || snprintf(name, sizeof name, "%s/*", path) >= PATH_MAX ||
        !MultiByteToWideChar(CP_UTF8, 0, name, -1, pattern, PATH_MAX))
        return list;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return list;
    int capacity = 0;
    do {
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL) &&
            strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            CORE_RESERVE(list.names, capacity, list.count + 1) &&
            (list.names[list.count] = strdup(name)))
            list.count++;
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    if (list.count)
        qsort((void *)list.names, (size_t)list.count, sizeof *list.names, compare_names);
    return list;
}

// Worlds are too large to roam with a profile.
bool core_user_folder(CoreUserFolder which, char path[PATH_MAX]) {
    const char *folder = getenv(which == CORE_USER_SETTINGS ? "APPDATA" : "LOCALAPPDATA");
    if (!folder || !folder[0] || snprintf(path, PATH_MAX, "%s", folder) >= PATH_MAX) return false;
    core_path_from_system(path);
    return true;
}
