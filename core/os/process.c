#include "core/os/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

// The stand-ins are opened the wrong way round.
void core_process_occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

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
