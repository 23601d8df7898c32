#include "core/os/process.h"

#include "core/os/child.h"
#include "core/os/handle_windows.h"
#include "core/os/path.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): atexit passes nothing.
static UINT consoles_encoding;
static void restore_console(void) { SetConsoleOutputCP(consoles_encoding); }

void core_process_start(char **arguments) {
    // Libraries are sought beside the program and in the system, never in the working folder.
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    core_child_serve_if_asked(arguments);
    for (int stream = 0; stream < 3; stream++) (void)_setmode(stream, _O_BINARY);
    // A console decodes each write alone, so a character must not be written in pieces.
    (void)setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    consoles_encoding = GetConsoleOutputCP();
    if (consoles_encoding && SetConsoleOutputCP(CP_UTF8)) (void)atexit(restore_console);
    for (; *arguments; arguments++) core_path_from_system(*arguments);
}

bool core_process_leave_own_console(void) {
    DWORD users[2];
    return GetConsoleProcessList(users, 2) == 1 && FreeConsole();
}

long core_process_number(void) { return (long)GetCurrentProcessId(); }

static bool take_path(char path[PATH_MAX], DWORD length) {
    if (length == 0 || length >= PATH_MAX) return false;
    core_path_from_system(path);
    return true;
}

bool core_process_program(char path[PATH_MAX]) {
    return take_path(path, GetModuleFileNameA(NULL, path, PATH_MAX));
}

bool core_process_working_folder(char path[PATH_MAX]) {
    return take_path(path, GetCurrentDirectoryA(PATH_MAX, path));
}

void core_process_default_variable(const char *name, const char *value) {
    if (!getenv(name)) SetEnvironmentVariableA(name, value);
}

void *core_process_load_library(const char *name) { return LoadLibraryA(name); }

void *core_process_find_symbol(void *library, const char *name) {
    const FARPROC function = GetProcAddress(library, name);
    return (void *)(uintptr_t)function;
}
