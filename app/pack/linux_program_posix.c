#include "app/pack/program.h"
#include "app/terminal/console.h"
#include "core/base/list.h"
#include "core/math/maths.h"
#include "core/os/path.h"
#include "core/os/process.h"
#include "formats/voxelise/assimp.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#define PACKAGE_LISTS "/var/lib/dpkg/info"

enum { MOST_LIST_BYTES = 64 << 20, MOST_LIBRARY_BYTES = 1 << 30 };

typedef struct {
    AppZip *zip;
    struct {
        char **at; // Paths. Each is NULL once its licence is found.
        int count, capacity;
    } unlicensed;
} Packer;

// The C library must be the system's own, as its loader is.
static bool is_of_c_library(const char *name) {
    static const char *const starts[] = {"ld-",        "libc.",       "libm.",
                                         "libdl.",     "libpthread.", "librt.",
                                         "libresolv.", "libmvec.",    "libnss_"};
    for (size_t i = 0; i < CORE_COUNT(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0) return true;
    return false;
}

// NULL unless so many bytes from there lie in the file.
static void *part_of(CoreBytes file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

// A library with the new kind of run path, as PulseAudio's has, would seek its own libraries only
// there. With the old kind it goes on to the program's.
static void inherit_run_path(CoreBytes library) {
    const Elf64_Ehdr *head = part_of(library, 0, sizeof *head);
    const Elf64_Phdr *segments =
        head ? part_of(library, head->e_phoff, head->e_phnum * sizeof *segments) : NULL;
    for (int i = 0; segments && i < head->e_phnum; i++) {
        Elf64_Dyn *entries = segments[i].p_type == PT_DYNAMIC
                                 ? part_of(library, segments[i].p_offset, segments[i].p_filesz)
                                 : NULL;
        for (size_t entry = 0; entries && entry < segments[i].p_filesz / sizeof *entries; entry++)
            if (entries[entry].d_tag == DT_RUNPATH) entries[entry].d_tag = DT_RPATH;
    }
}

static bool add_library(void *context, const char *path) {
    Packer *packer = context;
    char name[PATH_MAX];
    if (is_of_c_library(core_path_name(path))) return true;
    (void)snprintf(name, sizeof name, "voxkiln-libraries/%s", core_path_name(path));
    CoreBytes library;
    if (packer->zip->error.status ||
        !core_manifest_add(&packer->zip->files, path, CORE_INPUT, &packer->zip->error) ||
        !core_file_read(path, MOST_LIBRARY_BYTES, &library, &packer->zip->error))
        return false;
    inherit_run_path(library);
    app_zip_add(packer->zip, name, library.bytes, library.size);
    core_bytes_free(&library);
    char *kept = strdup(path);
    if (kept && CORE_APPEND(packer->unlicensed, kept)) return true;
    free(kept);
    return core_fail_out_of_memory(&packer->zip->error);
}

// A package for another processor may have a file of the same name, and a list may name the
// library's folder by a link.
static bool lists_library(const char *files, const char *library) {
    char ending[NAME_MAX + 3], path[PATH_MAX];
    (void)snprintf(ending, sizeof ending, "/%s\n", core_path_name(library));
    for (const char *at = files; (at = strstr(at, ending)); at++) {
        const char *line = at;
        while (line > files && line[-1] != '\n') line--;
        (void)snprintf(path, sizeof path, "%.*s", (int)strcspn(line, "\n"), line);
        if (core_file_is_same(path, library)) return true;
    }
    return false;
}

// `list` is the name of a file that lists a package's files, such as "libpng16-16:amd64.list".
static void add_licence_of(Packer *packer, const char *list) {
    char path[PATH_MAX], name[PATH_MAX];
    CoreBytes files;
    const int length =
        strchr(list, ':') ? (int)strcspn(list, ":") : (int)(strlen(list) - strlen(".list"));
    (void)snprintf(path, sizeof path, PACKAGE_LISTS "/%s", list);
    if (!core_path_has_extension(list, ".list") ||
        !core_file_read(path, MOST_LIST_BYTES, &files, &(CoreError){0}))
        return;
    (void)snprintf(path, sizeof path, "/usr/share/doc/%.*s/copyright", length, list);
    bool is_needed = false;
    for (int i = 0; core_path_is_file(path) && i < packer->unlicensed.count; i++) {
        char **library = &packer->unlicensed.at[i];
        if (!*library || !lists_library((const char *)files.bytes, *library)) continue;
        free(*library);
        *library = NULL;
        is_needed = true;
    }
    core_bytes_free(&files);
    (void)snprintf(name, sizeof name, "licences/libraries/%.*s.txt", length, list);
    if (is_needed) app_zip_add_file(packer->zip, name, path, false);
}

static void add_licences(Packer *packer) {
    CoreFolderList lists = core_folder_list(PACKAGE_LISTS);
    for (int i = 0; i < lists.count; i++) add_licence_of(packer, lists.names[i]);
    core_folder_list_free(&lists);
    app_zip_add_folder(packer->zip, "licences/libraries/common", "/usr/share/common-licenses",
                       NULL);
    for (int i = 0; i < packer->unlicensed.count; i++) {
        char *library = packer->unlicensed.at[i];
        if (library && !packer->zip->error.status)
            app_warning("voxkiln-libraries/%s: no Debian package has it, so add its licence "
                        "before you pass it on",
                        core_path_name(library));
        free(library);
    }
}

void app_pack_linux_program(AppZip *zip, const char *name) {
    char program[PATH_MAX];
    if (zip->error.status) return;
    if (!core_process_program(program)) {
        core_fail_as(&zip->error, VXK_IO, "cannot find this program's own file");
        return;
    }
    app_zip_add_file(zip, name, program, true);
    (void)format_load_assimp();
    Packer packer = {.zip = zip};
    core_process_visit_libraries(add_library, &packer);
    add_licences(&packer);
    free((void *)packer.unlicensed.at);
}
