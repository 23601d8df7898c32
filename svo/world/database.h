// A connection to a world's SQLite file, whose one table holds packed records and their checksums.
// One thread uses it at a time. Messages give the cause alone.
#ifndef SVO_WORLD_DATABASE_H
#define SVO_WORLD_DATABASE_H
#include "svo/world/disk.h"
#include "svo/world/key.h"

#include <sqlite3.h>

typedef enum {
    SVO_SQL_GET,
    SVO_SQL_GET_CHECKSUM,
    SVO_SQL_NEXT_KEY,
    SVO_SQL_PUT,
    SVO_SQL_REMOVE,
    SVO_SQL_COUNT
} SvoSql;

// Starts as {0}. Close it whether or not it opens, and do not move it.
typedef struct {
    sqlite3 *handle;
    sqlite3_stmt *statements[SVO_SQL_COUNT];
    int64_t steps_left; // Of SQLite's machine, for the statement that is running.
} SvoDatabase;

bool svo_database_open(SvoDatabase *database, const SvoDiskFile *disk, size_t cache_bytes,
                       CoreError *error);
bool svo_database_open_draft(SvoDatabase *database, CoreError *error); // An empty world in memory.
// Makes a new file of all that the connection sees. This message has the path.
bool svo_database_publish(SvoDatabase *database, const char *path, CoreReaders readers,
                          CoreError *error);
// The last to close a file folds its log into it and removes the side files, unless `keeps_log`.
void svo_database_close(SvoDatabase *database, bool keeps_log);

bool svo_database_run(SvoDatabase *database, const char *sql, CoreError *error);
// Runs SQLite's own check of the whole file, which calls `complain` with each row of its answer.
bool svo_database_check(SvoDatabase *database, const SvoDiskFile *disk, sqlite3_callback complain,
                        void *context, CoreError *error);
bool svo_database_lacks_room(const SvoDatabase *database); // Might that be its cause?
// Copies the log into the file, as far as readers allow without waiting for them. True if all.
bool svo_database_fold_log(SvoDatabase *database);

typedef struct {
    bool exists;
    uint64_t checksum;
    CoreBytes packed;
} SvoRow;

uint64_t svo_row_checksum(SvoRecordKey key, CoreBytes packed);
// Fails if the checksum is wrong. The caller frees `packed`.
bool svo_database_get(SvoDatabase *database, SvoRecordKey key, SvoRow *row, CoreError *error);
// The same, but reads the checksum alone, and trusts it.
bool svo_database_peek(SvoDatabase *database, SvoRecordKey key, SvoRow *row, CoreError *error);
// Removes the row unless it `exists`.
bool svo_database_put(SvoDatabase *database, SvoRecordKey key, const SvoRow *row, CoreError *error);

typedef struct {
    SvoRecordKey key;
    bool has_begun, has_ended;
} SvoKeyCursor;

// Steps to the next key. The first step finds the first at or after the cursor's.
bool svo_database_next_key(SvoDatabase *database, SvoKeyCursor *cursor, CoreError *error);
#endif
