#include "svo/world/record.h"

#include "core/base/list.h"

#include <stdlib.h>
#include <zstd_errors.h>

enum { PACKING_LEVEL = 3, HEAD_START_BYTES = 20, TALLY_BYTES = SVO_GROUP_BYTES + 16 };

static SvoRecordKey head_key(void) { return svo_plain_key(0, SVO_HEAD_LEVEL); }

bool svo_record_unpack(SvoRecordKey key, const SvoRow *row, CoreBytes *record, CoreError *error) {
    *record = (CoreBytes){0};
    if (!row->exists) return true;
    // zstd gives its failures as huge sizes.
    unsigned long long size = ZSTD_getFrameContentSize(row->packed.bytes, row->packed.size);
    if (size == 0 || size > svo_key_limit(key))
        return core_fail_as(error, VXK_DAMAGED, "is damaged: its size is not from 1 to %zu bytes",
                            svo_key_limit(key));
    if (!core_bytes_create(record, (size_t)size, error)) return false;
    size_t result =
        ZSTD_decompress(record->bytes, record->size, row->packed.bytes, row->packed.size);
    if (result == size) return true;
    core_bytes_free(record);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return core_fail_out_of_memory(error);
    return core_fail_as(error, VXK_DAMAGED, "is damaged: it does not unpack: %s",
                        ZSTD_getErrorName(result));
}

// Leaves `row` as it was stored, without its bytes.
static bool store(SvoDatabase *database, ZSTD_CCtx *packer, SvoRecordKey key, CoreBytes record,
                  SvoRow *row, CoreError *error) {
    *row = (SvoRow){.exists = record.size > 0};
    if (!row->exists) return svo_database_put(database, key, row, error);
    if (!core_bytes_create(&row->packed, ZSTD_compressBound(record.size), error)) return false;
    row->packed.size = ZSTD_compressCCtx(packer, row->packed.bytes, row->packed.size, record.bytes,
                                         record.size, PACKING_LEVEL);
    bool is_packed = !ZSTD_isError(row->packed.size) || core_fail_out_of_memory(error);
    if (is_packed) row->checksum = svo_row_checksum(key, row->packed);
    bool is_stored = is_packed && svo_database_put(database, key, row, error);
    core_bytes_free(&row->packed);
    return is_stored;
}

static bool is_tally_before(const void *tally, const void *group) {
    return ((const SvoTally *)tally)->group < *(const uint32_t *)group;
}

// Where the group's tally is, or belongs.
static size_t tally_index(const SvoHead *head, uint32_t group) {
    return core_lower_bound(head->tallies, head->tally_count, sizeof *head->tallies, &group,
                            is_tally_before);
}

static bool is_tally_at(const SvoHead *head, size_t index, uint32_t group) {
    return index < head->tally_count && head->tallies[index].group == group;
}

static SvoTally tally_of(const SvoHead *head, uint32_t group) {
    size_t index = tally_index(head, group);
    return is_tally_at(head, index, group) ? head->tallies[index] : (SvoTally){.group = group};
}

// Adds one if need be. NULL when out of memory.
static SvoTally *need_tally(SvoHead *head, uint32_t group) {
    size_t index = tally_index(head, group);
    if (is_tally_at(head, index, group)) return &head->tallies[index];
    if (!CORE_RESERVE(head->tallies, head->tally_capacity, head->tally_count + 1)) return NULL;
    SvoTally *tallies = head->tallies;
    memmove(tallies + index + 1, tallies + index, (head->tally_count++ - index) * sizeof *tallies);
    tallies[index] = (SvoTally){.group = group};
    return &tallies[index];
}

bool svo_record_write(SvoDatabase *database, SvoHead *head, ZSTD_CCtx *packer, SvoRecordKey key,
                      CoreBytes record, CoreError *error) {
    SvoTally *tally = need_tally(head, svo_key_group(key));
    if (!tally) return core_fail_out_of_memory(error);
    SvoRow old, row;
    if (!svo_database_peek(database, key, &old, error) ||
        !store(database, packer, key, record, &row, error))
        return false;
    tally->count += (uint64_t)row.exists - old.exists;
    tally->checksum_total += row.checksum - old.checksum;
    return true;
}

static bool decode_head(CoreBytes record, SvoHead *head, CoreError *error) {
    CoreByteReader reader = {record.bytes, record.size, false};
    if (record.size == 0) return core_fail_as(error, VXK_DAMAGED, "is damaged: it is missing");
    uint32_t format = (uint32_t)core_take_big(&reader, 4);
    if (!svo_disk_check_format(format, error)) return false;
    head->generator = (uint32_t)core_take_big(&reader, 4);
    head->seed = core_take_big(&reader, 8);
    if (format > 1) head->save_number = (uint32_t)core_take_big(&reader, 4);
    head->tally_capacity = (int)(reader.left / TALLY_BYTES) + 1;
    head->tallies = calloc((size_t)head->tally_capacity, sizeof *head->tallies);
    if (!head->tallies) return core_fail_out_of_memory(error);
    bool is_sound = !reader.has_run_out && reader.left % TALLY_BYTES == 0;
    while (is_sound && reader.left) {
        SvoTally *tally = &head->tallies[head->tally_count++];
        tally->group = (uint32_t)core_take_big(&reader, SVO_GROUP_BYTES);
        tally->count = core_take_big(&reader, 8);
        tally->checksum_total = core_take_big(&reader, 8);
        is_sound = tally == head->tallies || tally[-1].group < tally->group;
    }
    return is_sound || core_fail_as(error, VXK_DAMAGED, "is damaged: it is malformed");
}

bool svo_head_read(SvoDatabase *database, SvoHead *head, CoreError *error) {
    SvoRow row;
    CoreBytes record = {0};
    CoreError cause;
    *head = (SvoHead){0};
    bool is_read = svo_database_get(database, head_key(), &row, &cause) &&
                   svo_record_unpack(head_key(), &row, &record, &cause) &&
                   decode_head(record, head, &cause);
    core_bytes_free(&row.packed);
    core_bytes_free(&record);
    return is_read || core_fail_as(error, cause.status, "the head record: %s", cause.message);
}

bool svo_head_write(SvoDatabase *database, const SvoHead *head, ZSTD_CCtx *packer,
                    CoreError *error) {
    CoreBytes record;
    if (!core_bytes_create(&record, HEAD_START_BYTES + head->tally_count * TALLY_BYTES, error))
        return false;
    uint8_t *at = core_put_big(record.bytes, SVO_WORLD_FORMAT, 4);
    at = core_put_big(core_put_big(at, head->generator, 4), head->seed, 8);
    at = core_put_big(at, head->save_number, 4);
    for (size_t i = 0; i < head->tally_count; i++) {
        const SvoTally *tally = &head->tallies[i];
        at = core_put_big(at, tally->group, SVO_GROUP_BYTES);
        at = core_put_big(core_put_big(at, tally->count, 8), tally->checksum_total, 8);
    }
    SvoRow row;
    char stamp[40];
    (void)snprintf(stamp, sizeof stamp, "PRAGMA user_version = %d", SVO_WORLD_FORMAT);
    bool is_written = store(database, packer, head_key(), record, &row, error) &&
                      svo_database_run(database, stamp, error);
    core_bytes_free(&record);
    return is_written;
}

void svo_head_free(SvoHead *head) {
    free(head->tallies);
    *head = (SvoHead){0};
}

bool svo_tally_check(SvoTally found, SvoTally expected, CoreError *error) {
    if (found.count != expected.count)
        return core_fail_as(error, VXK_DAMAGED,
                            "is damaged: of %llu such records saved, %llu can be found",
                            (unsigned long long)expected.count, (unsigned long long)found.count);
    return found.checksum_total == expected.checksum_total ||
           core_fail_as(error, VXK_DAMAGED,
                        "is damaged: a record is not the one that was last saved");
}

// Reads each one by its key, as a damaged index can list a row and yet fail to find it.
static bool tally_group(SvoDatabase *database, SvoTally *tally, CoreError *error) {
    SvoKeyCursor cursor = {.key = svo_group_start(tally->group)};
    while (svo_database_next_key(database, &cursor, error)) {
        if (cursor.has_ended || svo_key_group(cursor.key) != tally->group) return true;
        SvoRow row;
        if (!svo_database_get(database, cursor.key, &row, error)) break;
        core_bytes_free(&row.packed);
        tally->count += row.exists;
        tally->checksum_total += row.checksum;
    }
    return false;
}

bool svo_record_check_group(SvoDatabase *database, uint32_t group, CoreError *error) {
    // The head and the rows must come from one save.
    if (!svo_database_run(database, "SAVEPOINT tally", error)) return false;
    SvoHead head;
    SvoTally found = {.group = group};
    bool is_whole = svo_head_read(database, &head, error) && tally_group(database, &found, error) &&
                    svo_tally_check(found, tally_of(&head, group), error);
    svo_head_free(&head);
    CoreError ignored;
    (void)svo_database_run(database, "RELEASE tally", &ignored);
    return is_whole;
}
