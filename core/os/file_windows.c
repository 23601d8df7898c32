#include "core/os/file_parts.h"
#include "core/os/handle_windows.h"
#include "core/os/path.h"

#include <errno.h>
#include <io.h>

// Virus scanners and indexers hold a new file open for a moment.
enum { REPLACING_TRIES = 40, MILLISECONDS_BETWEEN = 25 };

bool core_file_follow_links(const char *path, char target[PATH_MAX]) {
    target[0] = '\0';
    return (core_path_is_link(path) && core_path_resolve(path, target)) ||
           core_file_replace_name(target, path);
}

bool core_file_names_standard_output(const char *path) { return strcmp(path, "/dev/stdout") == 0; }

// A new file has the permissions of its folder.
void core_readers_narrow(CoreReaders *readers, const char *source_path) {
    (void)readers;
    (void)source_path;
}

bool core_file_restrict(const char *path, CoreReaders readers) {
    (void)path;
    (void)readers;
    return true;
}

void core_output_restrict(CoreOutput *output, CoreReaders readers) {
    (void)output;
    (void)readers;
}

static bool open_stream(CoreOutput *output, HANDLE handle) {
    const int file = core_windows_descriptor(handle);
    output->stream = file < 0 ? NULL : _fdopen(file, "wb");
    if (!output->stream && file >= 0) (void)_close(file);
    return output->stream != NULL;
}

static HANDLE handle_of(const CoreOutput *output) {
    return core_windows_handle(_fileno(output->stream));
}

static bool delete_on_closing(const CoreOutput *output, bool deletes) {
    FILE_DISPOSITION_INFO wish = {deletes};
    return core_windows_check(
        SetFileInformationByHandle(handle_of(output), FileDispositionInfo, &wish, sizeof wish));
}

// Until it is committed, it goes with the process. Another output's is denied, as it is on its way
// out.
static bool open_named(CoreOutput *output, const char *path) {
    if (!open_stream(output, core_windows_open(path, GENERIC_WRITE | DELETE, CREATE_NEW, 0))) {
        if (errno == EACCES) errno = EEXIST;
        return false;
    }
    (void)delete_on_closing(output, true);
    return true;
}

static bool open_temporary(CoreOutput *output) {
    if (!core_file_follow_links(output->path, output->target)) return false;
    if (core_output_make_temporary(output, open_named)) return true;
    if (errno == EEXIST) errno = EACCES;
    return false;
}

bool core_output_open(CoreOutput *output, const char *path, CoreError *error) {
    const bool is_standard = core_file_names_standard_output(path);
    *output = (CoreOutput){.path = is_standard ? "standard output" : path};
    if (!path[0]) return core_fail(error, "the name of the file to write is empty");
    const CorePathKind kind = core_path_status(path).kind;
    bool is_open = false;
    if (is_standard || kind == CORE_PATH_SPECIAL)
        is_open = open_stream(output, core_windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0));
    else if (kind == CORE_PATH_FOLDER)
        errno = EISDIR;
    else if (kind == CORE_PATH_FILE ? core_path_is_writable(path) : errno == ENOENT)
        is_open = open_temporary(output);
    return is_open || core_file_fail(error, "write", path, errno);
}

static bool replace(const CoreOutput *output) {
    for (int attempt = 1;; attempt++) {
        if (core_windows_check(MoveFileExA(output->temporary, output->target,
                                           MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
            return true;
        if (attempt == REPLACING_TRIES || (errno != EBUSY && errno != EACCES)) return false;
        Sleep(MILLISECONDS_BETWEEN);
    }
}

bool core_output_commit(CoreOutput *output, CoreError *error) {
    const bool replaces = output->target[0] != '\0';
    (void)core_output_flush(output);
    if (replaces) core_output_note(output, core_windows_check(FlushFileBuffers(handle_of(output))));
    if (replaces && !output->failure) (void)delete_on_closing(output, false);
    core_output_note(output, fclose(output->stream) == 0);
    output->stream = NULL;
    if (replaces && !output->failure) core_output_note(output, replace(output));
    return core_output_conclude(output, error);
}

void core_output_abandon(CoreOutput *output) {
    if (output->stream) (void)fclose(output->stream);
    output->stream = NULL;
    if (output->temporary[0]) DeleteFileA(output->temporary);
}
