#include "core/os/descriptor.h"

#include "core/os/handle_windows.h"
#include "core/os/path.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>

static OVERLAPPED place_at(uint64_t offset) {
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset;
    place.OffsetHigh = (DWORD)(offset >> 32);
    return place;
}

static int open_as(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    return core_windows_descriptor(core_windows_open(path, access, disposition, flags));
}

int core_descriptor_open(const char *path, bool for_writing) {
    return open_as(path, GENERIC_READ | (for_writing ? GENERIC_WRITE : 0), OPEN_EXISTING, 0);
}

int core_descriptor_open_to_read_all(const char *path) { return core_descriptor_open(path, false); }

const char *core_temporary_folder(void) {
    const char *path = getenv("TMPDIR");
    if (!path || !*path) path = getenv("TEMP");
    return path && *path ? path : ".";
}

int core_descriptor_open_nameless(const char *folder) {
    char path[MAX_PATH];
    if (!core_windows_check(GetTempFileNameA(folder, "vxk", 0, path) != 0)) return -1;
    return open_as(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
}

int core_descriptor_open_for_lock(const char *path) {
    return open_as(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
}

void core_descriptor_close(int descriptor) {
    if (descriptor >= 0) (void)_close(descriptor);
}

static int64_t read_some(int descriptor, void *bytes, size_t size, OVERLAPPED *place) {
    DWORD count = 0;
    return core_windows_check(ReadFile(core_windows_handle(descriptor), bytes,
                                       core_windows_some_of(size), &count, place) ||
                              GetLastError() == ERROR_BROKEN_PIPE ||
                              GetLastError() == ERROR_HANDLE_EOF)
               ? (int64_t)count
               : -1;
}

int64_t core_descriptor_read(int descriptor, void *bytes, size_t size) {
    return read_some(descriptor, bytes, size, NULL);
}

int64_t core_descriptor_read_at(int descriptor, uint64_t offset, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        OVERLAPPED place = place_at(offset + done);
        const int64_t count = read_some(descriptor, (char *)bytes + done, size - done, &place);
        if (count < 0) return -1;
        if (count == 0) break;
        done += (size_t)count;
    }
    return (int64_t)done;
}

bool core_descriptor_write_at(int descriptor, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = place_at(offset + done);
        DWORD count = 0;
        if (!core_windows_check(WriteFile(core_windows_handle(descriptor),
                                          (const char *)bytes + done,
                                          core_windows_some_of(size - done), &count, &place) &&
                                count))
            return false;
        done += count;
    }
    return true;
}

bool core_descriptor_sync(int descriptor) {
    return core_windows_check(FlushFileBuffers(core_windows_handle(descriptor)));
}

// Such a lock also bars others from reading the byte, so it must be one that holds no data.
bool core_descriptor_lock_byte(int descriptor, uint64_t offset) {
    OVERLAPPED place = place_at(offset);
    return core_windows_check(LockFileEx(core_windows_handle(descriptor),
                                         LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1,
                                         0, &place));
}

// A new file takes the date of one of its name that was deleted a moment before, so it tells
// nothing.
uint64_t core_descriptor_born_at(int descriptor) {
    (void)descriptor;
    return 0;
}

bool core_descriptor_is_terminal(int descriptor) {
    return GetConsoleMode(core_windows_handle(descriptor), &(DWORD){0});
}

// A console's read waits for a whole line.
static bool has_typed_line(HANDLE console) {
    INPUT_RECORD events[1024];
    DWORD count = 0;
    if (!PeekConsoleInputW(console, events, sizeof events / sizeof *events, &count)) return true;
    for (const INPUT_RECORD *event = events; event < events + count; event++)
        if (event->EventType == KEY_EVENT && event->Event.KeyEvent.bKeyDown &&
            event->Event.KeyEvent.uChar.UnicodeChar == '\r')
            return true;
    return false;
}

// Nothing tells whether a write would wait.
bool core_descriptor_is_ready(int descriptor, bool for_writing) {
    HANDLE handle = core_windows_handle(descriptor);
    DWORD waiting = 0;
    if (for_writing) return true;
    if (core_descriptor_is_terminal(descriptor)) return has_typed_line(handle);
    return !PeekNamedPipe(handle, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
}
