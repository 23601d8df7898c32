#include "app/pack/zip.h"

#include "core/os/path.h"

#include <libdeflate.h>
#include <minizip/zip.h>
#include <stdlib.h>

enum {
    MOST_FILE_BYTES = 1 << 30,
    DEFLATE_LEVEL = 5,
    IS_RAW = 1,            // Deflated already, since zlib would take three times as long.
    MOST_DEPTH = 16,       // Ends a loop of links.
    MADE_ON_UNIX = 3 << 8, // So that the modes count.
    NAMES_ARE_UTF8 = 1 << 11,
    PLAIN_MODE = 0100644,
    PROGRAM_MODE = 0100755,
};

static voidpf lend_stream(voidpf output, const void *name, int mode) {
    (void)name;
    (void)mode;
    return ((CoreOutput *)output)->stream;
}

static int keep_stream(voidpf output, voidpf stream) {
    (void)stream;
    return core_output_flush(output) ? 0 : -1;
}

static uLong write_stream(voidpf output, voidpf stream, const void *bytes, uLong size) {
    (void)stream;
    return core_output_write(output, bytes, size) ? size : 0;
}

void app_zip_open(AppZip *zip, const char *path, const char *folder) {
    *zip = (AppZip){.folder = folder};
    if (!core_manifest_add(&zip->files, path, CORE_OUTPUT, &zip->error) ||
        !core_output_open(&zip->output, path, &zip->error))
        return;
    zlib_filefunc64_def calls;
    fill_fopen64_filefunc(&calls);
    calls.zopen64_file = lend_stream;
    calls.zwrite_file = write_stream;
    calls.zclose_file = keep_stream;
    calls.opaque = &zip->output;
    zip->writer = zipOpen2_64(path, APPEND_STATUS_CREATE, NULL, &calls);
    if (!zip->writer) core_fail_out_of_memory(&zip->error);
}

// The output itself reports a write that failed.
static void note(AppZip *zip, int status) {
    if (status != ZIP_OK && !zip->error.status && !zip->output.failure)
        core_fail_as(&zip->error, VXK_IO,
                     "%s: cannot be written as a zip, which needs a plain file", zip->output.path);
}

bool app_zip_close(AppZip *zip, CoreError *error) {
    if (zip->writer) note(zip, zipClose(zip->writer, NULL));
    core_manifest_free(&zip->files);
    if (!zip->error.status) return core_output_commit(&zip->output, error);
    core_output_abandon(&zip->output);
    *error = zip->error;
    return false;
}

static bool join(AppZip *zip, const char *folder, const char *name, char path[PATH_MAX]) {
    return !zip->error.status && (snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
                                  core_fail(&zip->error, "%.80s: the path is too long", name));
}

// {0} when out of memory.
static CoreBytes deflated(const void *bytes, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor) return (CoreBytes){0};
    const size_t room = libdeflate_deflate_compress_bound(compressor, size);
    CoreBytes packed = {malloc(room), 0};
    if (packed.bytes)
        packed.size = libdeflate_deflate_compress(compressor, bytes, size, packed.bytes, room);
    libdeflate_free_compressor(compressor);
    return packed;
}

// All have one date, so that the same game gives the same zip.
static void add(AppZip *zip, const char *name, const void *bytes, size_t size, uLong mode) {
    char whole[PATH_MAX];
    if (!join(zip, zip->folder, name, whole)) return;
    const zip_fileinfo about = {.tmz_date = {.tm_mday = 1, .tm_year = 2000},
                                .external_fa = mode << 16};
    CoreBytes packed = deflated(bytes, size);
    if (!packed.bytes) {
        core_fail_out_of_memory(&zip->error);
        return;
    }
    note(zip, zipOpenNewFileInZip4(zip->writer, whole, &about, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                   DEFLATE_LEVEL, IS_RAW, -MAX_WBITS, DEF_MEM_LEVEL,
                                   Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8));
    note(zip, zipWriteInFileInZip(zip->writer, packed.bytes, (unsigned)packed.size));
    note(zip, zipCloseFileInZipRaw(zip->writer, (uLong)size, libdeflate_crc32(0, bytes, size)));
    core_bytes_free(&packed);
}

void app_zip_add(AppZip *zip, const char *name, const void *bytes, size_t size) {
    add(zip, name, bytes, size, PLAIN_MODE);
}

void app_zip_add_file(AppZip *zip, const char *name, const char *path, bool is_program) {
    CoreBytes file;
    if (zip->error.status || !core_manifest_add(&zip->files, path, CORE_INPUT, &zip->error) ||
        !core_file_read(path, MOST_FILE_BYTES, &file, &zip->error))
        return;
    add(zip, name, file.bytes, file.size, is_program ? PROGRAM_MODE : PLAIN_MODE);
    core_bytes_free(&file);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void add_folder(AppZip *zip, const char *name, const char *path,
                       bool (*wants)(const char *path), int depth) {
    CoreFolderList list = core_folder_list(path);
    char inner_name[PATH_MAX], inner_path[PATH_MAX];
    for (int i = 0; i < list.count; i++) {
        if (list.names[i][0] == '.' || !join(zip, name, list.names[i], inner_name) ||
            !join(zip, path, list.names[i], inner_path))
            continue;
        if (core_path_is_folder(inner_path) && depth < MOST_DEPTH)
            add_folder(zip, inner_name, inner_path, wants, depth + 1);
        else if (core_path_is_file(inner_path) && (!wants || wants(inner_path)))
            app_zip_add_file(zip, inner_name, inner_path, false);
    }
    core_folder_list_free(&list);
}

void app_zip_add_folder(AppZip *zip, const char *name, const char *path,
                        bool (*wants)(const char *path)) {
    add_folder(zip, name, path, wants, 0);
}
