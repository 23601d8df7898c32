#include "core/os/child.h"

#include "core/os/handle_windows.h"

#include <stdatomic.h>
#include <stdio.h>

#define CHILDS_NAME "voxkiln-child"

enum { OUT_OF_TIME = 124, PIPE_BYTES = 1 << 16, WATCH_MILLISECONDS = 100 };

typedef struct {
    uintptr_t job; // From core_child_start, since the program may lie elsewhere in the child.
    int variant;
    size_t size;
} Request;

// The child's own.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static _Atomic uint64_t allowed_seconds = UINT32_MAX;
static HANDLE limits; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

// One pipe that goes both ways must have a name.
static bool create_pipe(HANDLE ends[2]) {
    char name[80];
    (void)snprintf(name, sizeof name, "\\\\.\\pipe\\voxkiln-%lu-%lu", GetCurrentProcessId(),
                   GetCurrentThreadId());
    ends[0] = CreateNamedPipeA(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                               PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (!core_windows_check(ends[0] != INVALID_HANDLE_VALUE)) return false;
    ends[1] = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (core_windows_check(ends[1] != INVALID_HANDLE_VALUE)) return true;
    CloseHandle(ends[0]);
    return false;
}

bool core_child_start(CoreChild *child, CoreChildJob *run, int variant, CoreBytes input) {
    char program[PATH_MAX];
    HANDLE ends[2];
    if (!core_windows_check(GetModuleFileNameA(NULL, program, sizeof program) > 0) ||
        !create_pipe(ends))
        return false;
    HANDLE nowhere = core_windows_open("NUL", GENERIC_WRITE, OPEN_EXISTING, 0);
    HANDLE process =
        core_windows_spawn(program, (char[]){CHILDS_NAME}, (HANDLE[]){ends[1], nowhere, nowhere});
    CloseHandle(nowhere);
    CloseHandle(ends[1]);
    if (!process) {
        CloseHandle(ends[0]);
        return false;
    }
    *child = (CoreChild){.id = (intptr_t)process, .channel = (intptr_t)ends[0]};
    const Request request = {(uintptr_t)run - (uintptr_t)core_child_start, variant, input.size};
    // If it has died, its silence will show that.
    if (core_child_send(child, &request, sizeof request))
        (void)core_child_send(child, input.bytes, input.size);
    return true;
}

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *fault) {
    (void)fault;
    return TerminateProcess(GetCurrentProcess(), 1);
}

static DWORD WINAPI watch_time(void *unused) {
    (void)unused;
    for (FILETIME start, end, kernel, user;
         GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);) {
        const uint64_t steps = (uint64_t)user.dwHighDateTime << 32 | user.dwLowDateTime;
        if (steps / 10000000 >= allowed_seconds) TerminateProcess(GetCurrentProcess(), OUT_OF_TIME);
        Sleep(WATCH_MILLISECONDS);
    }
    return 0;
}

void core_child_serve_if_asked(char **arguments) {
    if (!arguments[0] || strcmp(arguments[0], CHILDS_NAME) != 0) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    limits = CreateJobObjectA(NULL, NULL);
    AssignProcessToJobObject(limits, GetCurrentProcess());
    HANDLE pipe = GetStdHandle(STD_INPUT_HANDLE);
    CoreChild parent = {.channel = (intptr_t)pipe};
    Request request;
    CoreBytes input;
    if (CreateThread(NULL, 0, watch_time, NULL, 0, NULL) &&
        core_child_receive(&parent, &request, sizeof request) &&
        core_bytes_create(&input, request.size, &(CoreError){0}) &&
        core_child_receive(&parent, input.bytes, input.size))
        ((CoreChildJob *)((uintptr_t)core_child_start + request.job))(&parent, request.variant,
                                                                      input);
    FlushFileBuffers(pipe); // Waits for the parent to read all.
    _exit(0);
}

void core_child_limit(const CoreChild *parent, uint64_t seconds, uint64_t bytes) {
    (void)parent;
    allowed_seconds = seconds;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION most = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_PROCESS_MEMORY,
                                                 .ProcessMemoryLimit = bytes};
    SetInformationJobObject(limits, JobObjectExtendedLimitInformation, &most, sizeof most);
}

bool core_child_send(const CoreChild *other, const void *bytes, size_t size) {
    return core_windows_write((HANDLE)other->channel, bytes, size);
}

bool core_child_receive(const CoreChild *other, void *bytes, size_t size) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!ReadFile((HANDLE)other->channel, (char *)bytes + done,
                      core_windows_some_of(size - done), &count, NULL) ||
            !count)
            return false;
    return true;
}

bool core_child_finish(CoreChild *child) {
    HANDLE process = (HANDLE)child->id;
    DWORD status = 0;
    TerminateProcess(process, 0);
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    CloseHandle((HANDLE)child->channel);
    return status != OUT_OF_TIME;
}
