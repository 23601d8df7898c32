// Records in a database, and the head record that accounts for all the others.
#ifndef SVO_WORLD_RECORD_H
#define SVO_WORLD_RECORD_H
#include "svo/world/database.h"

#include <zstd.h>

// A checksum cannot speak for a row that is gone. These totals do.
typedef struct {
    uint32_t group;
    uint64_t count, checksum_total;
} SvoTally;

// Starts as {0}, or with a generator and a seed.
typedef struct {
    uint32_t generator;
    uint64_t seed;
    uint32_t save_number; // Counts the saves of format 2, up to INT32_MAX.
    SvoTally *tallies;    // In the order of their groups.
    size_t tally_count;
    int tally_capacity;
} SvoHead;

bool svo_head_read(SvoDatabase *database, SvoHead *head, CoreError *error); // Free it in any case.
// In the newest format, which it states in SQLite's header too.
bool svo_head_write(SvoDatabase *database, const SvoHead *head, ZSTD_CCtx *packer,
                    CoreError *error);
void svo_head_free(SvoHead *head);

// Leaves {0} for a row that does not exist.
bool svo_record_unpack(SvoRecordKey key, const SvoRow *row, CoreBytes *record, CoreError *error);
// Writes a record, or removes one of size 0, and keeps the head's tallies true.
bool svo_record_write(SvoDatabase *database, SvoHead *head, ZSTD_CCtx *packer, SvoRecordKey key,
                      CoreBytes record, CoreError *error);

// Fails unless each record that the head counts in this group can be found.
bool svo_record_check_group(SvoDatabase *database, uint32_t group, CoreError *error);
bool svo_tally_check(SvoTally found, SvoTally expected, CoreError *error);
#endif
