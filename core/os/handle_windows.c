#include "core/os/handle_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_LOCK_VIOLATION:
        return EAGAIN;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    default:
        return EIO;
    }
}

void core_windows_set_errno(void) { errno = errno_of(GetLastError()); }

bool core_windows_is_stream(const char *path) {
    return strcmp(path, "/dev/stdin") == 0 || strcmp(path, "/dev/stdout") == 0;
}

HANDLE core_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    HANDLE handle = INVALID_HANDLE_VALUE, self = GetCurrentProcess();
    if (core_windows_is_stream(path)) {
        HANDLE stream = GetStdHandle(strstr(path, "in") ? STD_INPUT_HANDLE : STD_OUTPUT_HANDLE);
        if (!DuplicateHandle(self, stream, self, &handle, 0, FALSE, DUPLICATE_SAME_ACCESS))
            handle = INVALID_HANDLE_VALUE;
    } else {
        handle = CreateFileA(path, access, CORE_SHARED_WITH_ALL, NULL, disposition,
                             flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    }
    core_windows_check(handle != INVALID_HANDLE_VALUE);
    return handle;
}

int core_windows_descriptor(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) return -1;
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) CloseHandle(handle);
    return descriptor;
}

HANDLE core_windows_handle(int descriptor) {
    const intptr_t handle = _get_osfhandle(descriptor);
    return (HANDLE)handle;
}

uint64_t core_windows_nanoseconds(LARGE_INTEGER time) {
    const uint64_t from_1601_to_1970 = 116444736000000000; // In its steps of 100 ns.
    return ((uint64_t)time.QuadPart - from_1601_to_1970) * 100;
}

HANDLE core_windows_spawn(const char *program, char *command_line, const HANDLE streams[3]) {
    HANDLE copies[3] = {0}, self = GetCurrentProcess();
    BOOL is_going = TRUE;
    for (int i = 0; i < 3 && is_going; i++)
        is_going =
            DuplicateHandle(self, streams[i], self, &copies[i], 0, TRUE, DUPLICATE_SAME_ACCESS);
    uint64_t room[16];
    STARTUPINFOEXA start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = copies[0],
                             .hStdOutput = copies[1], .hStdError = copies[2]},
                            (LPPROC_THREAD_ATTRIBUTE_LIST)room};
    PROCESS_INFORMATION process = {0};
    is_going =
        is_going &&
        InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &(SIZE_T){sizeof room}) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  (void *)copies, sizeof copies, NULL, NULL) &&
        CreateProcessA(program, command_line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, NULL, NULL,
                       &start.StartupInfo, &process);
    if (core_windows_check(is_going)) CloseHandle(process.hThread);
    for (int i = 0; i < 3 && copies[i]; i++) CloseHandle(copies[i]);
    return process.hProcess;
}

bool core_windows_write(HANDLE pipe, const void *bytes, size_t size) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile(pipe, (const char *)bytes + done, core_windows_some_of(size - done), &count,
                       NULL))
            return false;
    return true;
}
