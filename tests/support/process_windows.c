// Under Wine there is no shell and none of the usual tools, so a test that needs one is skipped.
#include "core/os/descriptor.h"
#include "core/os/handle_windows.h"
#include "core/os/path.h"
#include "core/os/process.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

enum { MOST_LINE_BYTES = 32768 };

// As the program's `main` does. A test that reads a mesh is started again as its child.
__attribute__((constructor)) static void start_process(void) { core_process_start(__argv); }

TestPath test_folder_create(void) {
    TestPath folder;
    assert_true(GetTempFileNameA(core_temporary_folder(), "vkt", 0, folder.text));
    core_path_from_system(folder.text);
    stpcpy(folder.text + strlen(folder.text), "-folder");
    assert_true(CreateDirectoryA(folder.text, NULL));
    return folder;
}

// NOLINTNEXTLINE(misc-no-recursion)
void test_folder_remove(const char *folder) {
    CoreFolderList list = core_folder_list(folder);
    for (int i = 0; i < list.count; i++) test_folder_remove(test_path(folder, list.names[i]).text);
    core_folder_list_free(&list);
    if (!RemoveDirectoryA(folder)) DeleteFileA(folder);
}

static FILE *open_nameless(void) {
    FILE *file = _fdopen(core_descriptor_open_nameless(core_temporary_folder()), "r+b");
    assert_non_null(file);
    return file;
}

TestProcess test_process_start(const char *const *arguments) {
    if (strcmp(arguments[0], VOXKILN_BINARY) != 0) skip();
    char line[MOST_LINE_BYTES], *end = line;
    for (; *arguments; arguments++) {
        if (strpbrk(*arguments, "\"\\") ||
            (size_t)(end - line) + strlen(*arguments) + 4 > sizeof line)
            skip();
        end = stpcpy(stpcpy(stpcpy(end, "\""), *arguments), "\" ");
    }
    TestProcess process = {.out_file = open_nameless(), .err_file = open_nameless()};
    HANDLE nothing = core_windows_open("NUL", GENERIC_READ, OPEN_EXISTING, 0);
    HANDLE started =
        core_windows_spawn(VOXKILN_BINARY, line,
                           (HANDLE[]){nothing, core_windows_handle(_fileno(process.out_file)),
                                      core_windows_handle(_fileno(process.err_file))});
    CloseHandle(nothing);
    assert_non_null(started);
    process.id = (pid_t)started;
    return process;
}

int test_process_await_status(const TestProcess *process) {
    DWORD status = 0;
    WaitForSingleObject((HANDLE)process->id, INFINITE);
    GetExitCodeProcess((HANDLE)process->id, &status);
    CloseHandle((HANDLE)process->id);
    return (int)status;
}
