// Backs the database up to a file system whose one file is a block of memory.
#include "svo/world/serialize.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    sqlite3_file base;
    uint8_t *bytes;
    sqlite3_int64 size, capacity;
} MemoryFile;

static int close_file(sqlite3_file *base) {
    sqlite3_free(((MemoryFile *)base)->bytes);
    return SQLITE_OK;
}

static int read_file(sqlite3_file *base, void *to, int count, sqlite3_int64 offset) {
    const MemoryFile *file = (MemoryFile *)base;
    memset(to, 0, (size_t)count);
    if (offset + count > file->size) return SQLITE_IOERR_SHORT_READ;
    memcpy(to, file->bytes + offset, (size_t)count);
    return SQLITE_OK;
}

static int resize_file(sqlite3_file *base, sqlite3_int64 size) {
    MemoryFile *file = (MemoryFile *)base;
    if (size > file->capacity) {
        sqlite3_int64 capacity = size + size / 4;
        uint8_t *bytes = sqlite3_realloc64(file->bytes, (sqlite3_uint64)capacity);
        if (!bytes) return SQLITE_IOERR_NOMEM;
        file->bytes = bytes;
        file->capacity = capacity;
    }
    if (size > file->size) memset(file->bytes + file->size, 0, (size_t)(size - file->size));
    file->size = size;
    return SQLITE_OK;
}

static int write_file(sqlite3_file *base, const void *from, int count, sqlite3_int64 offset) {
    MemoryFile *file = (MemoryFile *)base;
    int code = offset + count > file->size ? resize_file(base, offset + count) : SQLITE_OK;
    if (code == SQLITE_OK) memcpy(file->bytes + offset, from, (size_t)count);
    return code;
}

static int measure_file(sqlite3_file *base, sqlite3_int64 *size) {
    *size = ((MemoryFile *)base)->size;
    return SQLITE_OK;
}

static int do_nothing(sqlite3_file *base, int how) {
    (void)base;
    (void)how;
    return SQLITE_OK;
}

static int claim_nothing(sqlite3_file *base) { return do_nothing(base, 0); }

static int know_no_control(sqlite3_file *base, int control, void *argument) {
    (void)base;
    (void)control;
    (void)argument;
    return SQLITE_NOTFOUND;
}

static int open_file(sqlite3_vfs *system, const char *name, sqlite3_file *base, int flags,
                     int *granted) {
    static const sqlite3_io_methods methods = {.iVersion = 1,
                                               .xClose = close_file,
                                               .xRead = read_file,
                                               .xWrite = write_file,
                                               .xTruncate = resize_file,
                                               .xSync = do_nothing,
                                               .xFileSize = measure_file,
                                               .xLock = do_nothing,
                                               .xUnlock = do_nothing,
                                               .xFileControl = know_no_control,
                                               .xSectorSize = claim_nothing,
                                               .xDeviceCharacteristics = claim_nothing};
    (void)system;
    (void)name;
    *(MemoryFile *)base = (MemoryFile){.base.pMethods = &methods};
    if (granted) *granted = flags;
    return SQLITE_OK;
}

static int find_no_file(sqlite3_vfs *system, const char *name, int flags, int *exists) {
    (void)system;
    (void)name;
    (void)flags;
    *exists = false;
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *system, const char *name, int capacity, char *full) {
    (void)system;
    sqlite3_snprintf(capacity, full, "%s", name);
    return SQLITE_OK;
}

static bool back_up(sqlite3 *from, sqlite3 *to) {
    if (sqlite3_exec(to, "PRAGMA journal_mode = OFF", NULL, NULL, NULL) != SQLITE_OK) return false;
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    bool is_whole = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    return sqlite3_backup_finish(backup) == SQLITE_OK && is_whole;
}

uint8_t *svo_serialize(sqlite3 *database, sqlite3_int64 *size) {
    char name[32]; // Another thread may have such a file system too.
    sqlite3_snprintf(sizeof name, name, "memory-%p", (void *)name);
    sqlite3_vfs system = {.iVersion = 1,
                          .szOsFile = sizeof(MemoryFile),
                          .mxPathname = sizeof name,
                          .zName = name,
                          .xOpen = open_file,
                          .xAccess = find_no_file,
                          .xFullPathname = keep_name};
    sqlite3 *copy = NULL;
    MemoryFile *file = NULL;
    uint8_t *bytes = NULL;
    if (sqlite3_vfs_register(&system, false) == SQLITE_OK &&
        sqlite3_open_v2("copy", &copy, SQLITE_OPEN_READWRITE, name) == SQLITE_OK &&
        back_up(database, copy) &&
        sqlite3_file_control(copy, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK) {
        bytes = file->bytes;
        *size = file->size;
        *file = (MemoryFile){.base = file->base};
    }
    sqlite3_close(copy);
    sqlite3_vfs_unregister(&system);
    return bytes;
}
