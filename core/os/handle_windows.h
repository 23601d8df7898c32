// What the files for Windows share. Text is UTF-8 in the system's calls too, by the manifest.
#ifndef CORE_OS_HANDLE_WINDOWS_H
#define CORE_OS_HANDLE_WINDOWS_H
#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

// As on other systems, a file that is open may be read, written, replaced and deleted by others.
#define CORE_SHARED_WITH_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

// As much as one call can read or write.
static inline DWORD core_windows_some_of(size_t size) {
    return size < 1U << 30 ? (DWORD)size : 1U << 30;
}

void core_windows_set_errno(void); // From the system's last error.
static inline bool core_windows_check(BOOL succeeded) {
    if (!succeeded) core_windows_set_errno();
    return succeeded;
}
// CreateFile, for folders too. /dev/stdin and /dev/stdout are the standard streams.
HANDLE core_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
bool core_windows_is_stream(const char *path);
int core_windows_descriptor(HANDLE handle); // Takes it. -1 for an invalid one.
HANDLE core_windows_handle(int descriptor);
bool core_windows_write(HANDLE pipe, const void *bytes, size_t size); // All of them.
uint64_t core_windows_nanoseconds(LARGE_INTEGER time);                // Since 1970.

// Starts a program that inherits only these as its standard streams. NULL, setting errno, on
// failure.
HANDLE core_windows_spawn(const char *program, char *command_line, const HANDLE streams[3]);
#endif
