#include "svo/world/database.h"

#include "svo/world/serialize.h"

#include <xxhash.h>

#define SCHEMA                                                                                     \
    "CREATE TABLE records(key BLOB NOT NULL UNIQUE, checksum INTEGER NOT NULL, packed BLOB NOT "   \
    "NULL)"

enum {
    BUSY_MILLISECONDS = 10000, // Others hold a file's locks only while they open or close it.
    MAX_ROW_BYTES = SVO_WORLD_MAX_BLOB_BYTES + SVO_WORLD_MAX_BLOB_BYTES / 64, // zstd's worst case.
    JOURNAL_KIND_AT = 18, // Two bytes of SQLite's header, which are 2 for a write-ahead log.
};

// Pages that refer to each other many times over make a small file endless. Our statements take
// some tens of steps each, and the check of a whole file about one a byte.
enum { STEPS_PER_REPORT = 1000, MAX_STATEMENT_STEPS = 100000, MAX_CHECK_STEPS_PER_BYTE = 8 };

static const char *const statement_texts[SVO_SQL_COUNT] = {
    [SVO_SQL_GET] = "SELECT checksum, packed FROM records WHERE key = ?1",
    [SVO_SQL_GET_CHECKSUM] = "SELECT checksum FROM records WHERE key = ?1",
    [SVO_SQL_NEXT_KEY] = "SELECT key FROM records WHERE key >= ?1 ORDER BY key",
    [SVO_SQL_PUT] = ("INSERT INTO records VALUES(?1, ?2, ?3) "
                     "ON CONFLICT(key) DO UPDATE SET checksum = ?2, packed = ?3"),
    [SVO_SQL_REMOVE] = "DELETE FROM records WHERE key = ?1",
};

static bool fail_as_sqlite_did(const SvoDatabase *database, CoreError *error) {
    int code = sqlite3_errcode(database->handle), number = sqlite3_system_errno(database->handle);
    if (code == SQLITE_INTERRUPT)
        return core_fail_as(error, VXK_DAMAGED,
                            "is damaged: reading it takes more steps than any world needs");
    bool is_damage = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
                     code == SQLITE_TOOBIG || code == SQLITE_CONSTRAINT;
    char cause[128] = "";
    if (number && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        (void)snprintf(cause, sizeof cause, "%s", strerror(number));
    return core_fail_as(error, VXK_DAMAGED, "%s%s%s%s", is_damage ? "is damaged: " : "",
                        sqlite3_errmsg(database->handle), cause[0] ? ": " : "", cause);
}

bool svo_database_lacks_room(const SvoDatabase *database) {
    int code = sqlite3_errcode(database->handle);
    return code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
}

bool svo_database_run(SvoDatabase *database, const char *sql, CoreError *error) {
    database->steps_left = MAX_STATEMENT_STEPS;
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail_as_sqlite_did(database, error);
}

bool svo_database_check(SvoDatabase *database, const SvoDiskFile *disk, sqlite3_callback complain,
                        void *context, CoreError *error) {
    database->steps_left = MAX_STATEMENT_STEPS + MAX_CHECK_STEPS_PER_BYTE * svo_disk_bytes(disk);
    return sqlite3_exec(database->handle, "PRAGMA integrity_check(10)", complain, context, NULL) ==
               SQLITE_OK ||
           fail_as_sqlite_did(database, error);
}

static bool prepare_statements(SvoDatabase *database, CoreError *error) {
    for (int i = 0; i < SVO_SQL_COUNT; i++)
        if (sqlite3_prepare_v2(database->handle, statement_texts[i], -1, &database->statements[i],
                               NULL) != SQLITE_OK)
            return fail_as_sqlite_did(database, error);
    return true;
}

static int is_out_of_steps(void *context) {
    SvoDatabase *database = context;
    database->steps_left -= STEPS_PER_REPORT;
    return database->steps_left < 0;
}

// A world may come from a stranger, so nothing in it may run as SQL, or for ever.
static void distrust(SvoDatabase *database) {
    sqlite3 *handle = database->handle;
    sqlite3_progress_handler(handle, STEPS_PER_REPORT, is_out_of_steps, database);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES);
    sqlite3_limit(handle, SQLITE_LIMIT_SQL_LENGTH, 1024);
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(handle, SQLITE_LIMIT_COLUMN, 32);
    sqlite3_limit(handle, SQLITE_LIMIT_EXPR_DEPTH, 32);
}

static bool check_schema(SvoDatabase *database, CoreError *error) {
    static const char query[] =
        "SELECT count(*) = 2 AND count(sql) = 1 AND max(sql) = '" SCHEMA "' FROM sqlite_master";
    sqlite3_stmt *statement = NULL;
    bool is_read = sqlite3_prepare_v2(database->handle, query, -1, &statement, NULL) == SQLITE_OK &&
                   sqlite3_step(statement) == SQLITE_ROW;
    bool is_ours =
        is_read ? sqlite3_column_int(statement, 0) ||
                      core_fail_as(error, VXK_DAMAGED, "is damaged: its table is not a world's")
                : fail_as_sqlite_did(database, error);
    sqlite3_finalize(statement);
    return is_ours;
}

// Even a reader opens for writing where it may, so that it can remove the side files afterwards.
// Where it may not, and no writer has left a log, the file is read with no side files at all.
static char *create_uri(const SvoDiskFile *disk) {
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, disk->real_path[0] == '/' ? "file://" : "file:///"); // Or a drive.
    for (const char *at = disk->real_path; *at; at++)
        sqlite3_str_appendf(uri, *at == '/' || *at == ':' ? "%c" : "%%%02X", (unsigned char)*at);
    if (!disk->is_writable)
        sqlite3_str_appendall(uri, disk->is_unguarded ? "?immutable=1" : "?mode=ro");
    return sqlite3_str_finish(uri);
}

bool svo_database_open(SvoDatabase *database, const SvoDiskFile *disk, size_t cache_bytes,
                       CoreError *error) {
    char *uri = create_uri(disk), settings[160];
    if (!uri) return core_fail_out_of_memory(error);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int code = sqlite3_open_v2(uri, &database->handle, flags, NULL);
    sqlite3_free(uri);
    if (code != SQLITE_OK) return fail_as_sqlite_did(database, error);
    distrust(database);
    sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS);
    (void)snprintf(settings, sizeof settings,
                   "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA synchronous = FULL;"
                   "PRAGMA secure_delete = FAST; PRAGMA cache_size = -%zu",
                   cache_bytes / 1024 + 1);
    return svo_database_run(database, settings, error) && check_schema(database, error) &&
           prepare_statements(database, error);
}

bool svo_database_open_draft(SvoDatabase *database, CoreError *error) {
    char sql[512];
    (void)snprintf(sql, sizeof sql,
                   "PRAGMA page_size = 4096; PRAGMA auto_vacuum = FULL;"
                   "PRAGMA application_id = %d; " SCHEMA,
                   SVO_WORLD_APPLICATION_ID);
    if (sqlite3_open(":memory:", &database->handle) != SQLITE_OK)
        return fail_as_sqlite_did(database, error);
    return svo_database_run(database, sql, error) && prepare_statements(database, error);
}

bool svo_database_publish(SvoDatabase *database, const char *path, CoreReaders readers,
                          CoreError *error) {
    sqlite3_int64 size = 0;
    database->steps_left = MAX_STATEMENT_STEPS;
    uint8_t *bytes = svo_serialize(database->handle, &size);
    if (!bytes) return core_fail_as(error, VXK_NO_MEMORY, "%s: cannot write: out of memory", path);
    core_put_big(bytes + SVO_PROMISE_AT, 0, SVO_PROMISE_BYTES);
    bytes[JOURNAL_KIND_AT] = bytes[JOURNAL_KIND_AT + 1] = 2;
    bool is_created = svo_disk_create(path, bytes, (size_t)size, readers, error);
    sqlite3_free(bytes);
    return is_created;
}

void svo_database_close(SvoDatabase *database, bool keeps_log) {
    if (!database->handle) return;
    for (int i = 0; i < SVO_SQL_COUNT; i++) sqlite3_finalize(database->statements[i]);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps_log, NULL);
    sqlite3_close(database->handle);
    *database = (SvoDatabase){0};
}

bool svo_database_fold_log(SvoDatabase *database) {
    sqlite3_busy_timeout(database->handle, 0);
    int code =
        sqlite3_wal_checkpoint_v2(database->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS);
    return code == SQLITE_OK;
}

uint64_t svo_row_checksum(SvoRecordKey key, CoreBytes packed) {
    return XXH3_64bits_withSeed(packed.bytes, packed.size, XXH3_64bits(key.bytes, SVO_KEY_BYTES));
}

// Gives the statement at its first row, or NULL after a failure or if there is none.
static sqlite3_stmt *query(SvoDatabase *database, SvoSql sql, const uint8_t *key, int key_size,
                           bool *has_failed, CoreError *error) {
    sqlite3_stmt *statement = database->statements[sql];
    database->steps_left = MAX_STATEMENT_STEPS;
    int code = sqlite3_bind_blob(statement, 1, key, key_size, SQLITE_STATIC);
    if (code == SQLITE_OK) code = sqlite3_step(statement);
    *has_failed = code != SQLITE_ROW && code != SQLITE_DONE;
    if (code == SQLITE_ROW) return statement;
    if (*has_failed) fail_as_sqlite_did(database, error);
    sqlite3_reset(statement);
    return NULL;
}

static bool copy_packed(sqlite3_stmt *statement, SvoRecordKey key, SvoRow *row, CoreError *error) {
    const void *bytes = sqlite3_column_blob(statement, 1);
    size_t size = bytes ? (size_t)sqlite3_column_bytes(statement, 1) : 0;
    if (!core_bytes_create(&row->packed, size, error)) return false;
    if (size) memcpy(row->packed.bytes, bytes, size);
    if (svo_row_checksum(key, row->packed) == row->checksum) return true;
    core_bytes_free(&row->packed);
    return core_fail_as(error, VXK_DAMAGED, "is damaged: its checksum is wrong");
}

static bool read_row(SvoDatabase *database, SvoSql sql, SvoRecordKey key, SvoRow *row,
                     CoreError *error) {
    bool has_failed;
    sqlite3_stmt *statement = query(database, sql, key.bytes, SVO_KEY_BYTES, &has_failed, error);
    *row = (SvoRow){.exists = statement != NULL};
    if (!statement) return !has_failed;
    row->checksum = (uint64_t)sqlite3_column_int64(statement, 0);
    bool is_read = sql != SVO_SQL_GET || copy_packed(statement, key, row, error);
    sqlite3_reset(statement);
    return is_read;
}

bool svo_database_get(SvoDatabase *database, SvoRecordKey key, SvoRow *row, CoreError *error) {
    return read_row(database, SVO_SQL_GET, key, row, error);
}

bool svo_database_peek(SvoDatabase *database, SvoRecordKey key, SvoRow *row, CoreError *error) {
    return read_row(database, SVO_SQL_GET_CHECKSUM, key, row, error);
}

bool svo_database_put(SvoDatabase *database, SvoRecordKey key, const SvoRow *row,
                      CoreError *error) {
    sqlite3_stmt *put = database->statements[SVO_SQL_PUT];
    if (row->exists) {
        sqlite3_bind_int64(put, 2, (sqlite3_int64)row->checksum);
        sqlite3_bind_blob(put, 3, row->packed.bytes, (int)row->packed.size, SQLITE_STATIC);
    }
    bool has_failed;
    query(database, row->exists ? SVO_SQL_PUT : SVO_SQL_REMOVE, key.bytes, SVO_KEY_BYTES,
          &has_failed, error);
    return !has_failed;
}

bool svo_database_next_key(SvoDatabase *database, SvoKeyCursor *cursor, CoreError *error) {
    uint8_t from[SVO_KEY_BYTES + 1] = {0}; // With its last zero, the least blob after the key.
    memcpy(from, cursor->key.bytes, SVO_KEY_BYTES);
    bool has_failed;
    sqlite3_stmt *statement = query(database, SVO_SQL_NEXT_KEY, from,
                                    SVO_KEY_BYTES + cursor->has_begun, &has_failed, error);
    cursor->has_ended = !statement;
    if (!statement) return !has_failed;
    const void *bytes = sqlite3_column_blob(statement, 0);
    // Keys that only ever rise cannot go round in a circle.
    bool is_sound = bytes && sqlite3_column_bytes(statement, 0) == SVO_KEY_BYTES &&
                    memcmp(bytes, from, SVO_KEY_BYTES) >= cursor->has_begun;
    if (is_sound) memcpy(cursor->key.bytes, bytes, SVO_KEY_BYTES);
    cursor->has_begun = true;
    sqlite3_reset(statement);
    return is_sound ||
           core_fail_as(error, VXK_DAMAGED, "is damaged: its keys are malformed or out of order");
}
