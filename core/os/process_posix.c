// NOLINTNEXTLINE(bugprone-reserved-identifier): for dl_iterate_phdr.
#define _GNU_SOURCE
#include "core/os/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

// A file that took the number of a closed standard stream would have our messages written over it.
// The stand-ins are opened the wrong way round, so using such a stream still fails.
void core_process_start(char **arguments) {
    (void)arguments;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

bool core_process_leave_own_console(void) { return false; }
long core_process_number(void) { return getpid(); }

bool core_process_program(char path[PATH_MAX]) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    if (length > 0 && length < PATH_MAX) {
        path[length] = '\0';
        return true;
    }
    // A chroot may have no /proc. This is the name it was started by, and we never change folder.
    const char *name = (const char *)getauxval(AT_EXECFN);
    return name && realpath(name, path);
}

bool core_process_working_folder(char path[PATH_MAX]) { return getcwd(path, PATH_MAX) != NULL; }

void core_process_default_variable(const char *name, const char *value) {
    (void)setenv(name, value, 0);
}

void *core_process_load_library(const char *name) { return dlopen(name, RTLD_NOW | RTLD_NODELETE); }

void *core_process_find_symbol(void *library, const char *name) { return dlsym(library, name); }

typedef struct {
    bool (*visit)(void *context, const char *path);
    void *context;
} Visitor;

// The program and the kernel's own library have no path.
static int visit_library(struct dl_phdr_info *library, size_t size, void *context) {
    const Visitor *visitor = context;
    (void)size;
    return library->dlpi_name[0] == '/' && !visitor->visit(visitor->context, library->dlpi_name);
}

bool core_process_visit_libraries(bool (*visit)(void *context, const char *path), void *context) {
    return dl_iterate_phdr(visit_library, &(Visitor){visit, context}) == 0;
}
