#include "core/os/descriptor.h"
#include "core/os/filter_errors.h"
#include "core/os/handle_windows.h"

#include <assert.h>
#include <errno.h>

// The arguments are our own, so none needs more than its quotes.
static void join(const char *const *arguments, char line[PATH_MAX]) {
    for (char *end = line; *arguments; arguments++) {
        assert(!strpbrk(*arguments, "\"\\") &&
               (size_t)(end - line) + strlen(*arguments) + 4 < PATH_MAX);
        end = stpcpy(stpcpy(stpcpy(end, "\""), *arguments), "\" ");
    }
}

bool core_filter_start(CoreFilter *filter, const char *const *arguments, CoreOutput *output,
                       CoreError *error) {
    *filter = (CoreFilter){arguments[0],
                           .complaints = core_descriptor_open_nameless(core_temporary_folder())};
    char program[PATH_MAX], line[PATH_MAX];
    const char *folders = getenv("PATH"); // The usual search would start in the working folder.
    HANDLE ends[2], process = NULL;
    if (filter->complaints >= 0 &&
        core_windows_check(SearchPathA(folders ? folders : ";", arguments[0], ".exe",
                                       sizeof program, program, NULL) &&
                           CreatePipe(&ends[0], &ends[1], NULL, 1 << 20))) {
        join(arguments, line);
        process =
            core_windows_spawn(program, line,
                               (HANDLE[]){ends[0], core_windows_handle(_fileno(output->stream)),
                                          core_windows_handle(filter->complaints)});
        CloseHandle(ends[0]);
        if (process)
            filter->input = core_windows_descriptor(ends[1]);
        else
            CloseHandle(ends[1]);
    }
    filter->id = (intptr_t)process;
    if (process) return true;
    const int failure = errno;
    core_descriptor_close(filter->complaints);
    return core_filter_fail_to_start(filter, failure, error);
}

bool core_filter_send(CoreFilter *filter, const void *bytes, size_t size) {
    return core_windows_write(core_windows_handle(filter->input), bytes, size);
}

bool core_filter_finish(CoreFilter *filter, CoreError *error) {
    DWORD status = 1;
    core_descriptor_close(filter->input);
    WaitForSingleObject((HANDLE)filter->id, INFINITE);
    GetExitCodeProcess((HANDLE)filter->id, &status);
    CloseHandle((HANDLE)filter->id);
    return core_filter_report(filter, "status", (int)status, error);
}

void core_filter_kill(CoreFilter *filter) {
    TerminateProcess((HANDLE)filter->id, 1);
    (void)core_filter_finish(filter, &(CoreError){0});
}
