// What sqlite3_serialize does, which most builds of SQLite before 3.36 lack.
#ifndef SVO_WORLD_SERIALIZE_H
#define SVO_WORLD_SERIALIZE_H
#include <sqlite3.h>
#include <stdint.h>

// The bytes of a file that holds the database. Free them with sqlite3_free. NULL on failure.
// They are one block of SQLite's memory, so at most 2 GB.
uint8_t *svo_serialize(sqlite3 *database, sqlite3_int64 *size);
#endif
