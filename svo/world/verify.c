// Checks all of a world's file, and goes on past a fault to find the rest.
#include "svo/world/internal.h"
#include "svo/world/world.h"
#include <stdlib.h>

typedef struct {
    SvoWorld *world;
    const CoreHost *host;
    SvoHead head;
    SvoTally *found; // One for each of the head's.
    uint64_t faults;
} Inspection;

static void report(Inspection *inspection, const CoreError *error) {
    core_tell(inspection->host, VXK_ERROR, "%s", error->message);
    inspection->faults++;
}

static void report_of_file(Inspection *inspection, CoreError *error) {
    svo_world_blame(inspection->world, error);
    report(inspection, error);
}

static int take_complaint(void *context, int column_count, char **columns, char **names) {
    (void)names;
    if (column_count < 1 || !columns[0] || strcmp(columns[0], "ok") == 0) return 0;
    const char *title_end = strchr(columns[0], '\n');
    CoreError error;
    core_fail_as(&error, VXK_DAMAGED, "SQLite's structure: is damaged: %s",
                 title_end ? title_end + 1 : columns[0]);
    error.message[strcspn(error.message, "\n")] = '\0';
    report_of_file(context, &error);
    return 0;
}

static void check_structure(Inspection *inspection) {
    SvoWorld *world = inspection->world;
    CoreError error;
    if (!svo_database_check(&world->reading, &world->disk, take_complaint, inspection, &error))
        report_of_file(inspection, &error);
}

// `tally` is NULL if the head has none for it.
static void check_record(Inspection *inspection, SvoRecordKey key, SvoTally *tally) {
    SvoWorld *world = inspection->world;
    SvoRow row;
    CoreBytes record = {0};
    CoreError error;
    bool is_sound = svo_database_get(&world->reading, key, &row, &error) &&
                    svo_record_unpack(key, &row, &record, &error) &&
                    (tally || core_fail_as(&error, VXK_DAMAGED,
                                           "is damaged: the head record does not count it"));
    core_bytes_free(&row.packed);
    core_bytes_free(&record);
    if (tally) {
        tally->count += row.exists;
        tally->checksum_total += row.checksum;
    }
    if (is_sound) return;
    svo_world_blame_record(world, key, &error);
    report(inspection, &error);
}

static void check_records(Inspection *inspection) {
    const SvoHead *head = &inspection->head;
    double total = 1, done = 0;
    for (size_t i = 0; i < head->tally_count; i++) total += (double)head->tallies[i].count;
    SvoKeyCursor cursor = {0};
    CoreError error;
    size_t index = 0;
    while (svo_database_next_key(&inspection->world->reading, &cursor, &error)) {
        if (cursor.has_ended) return;
        if (svo_key_compare(cursor.key, svo_plain_key(0, SVO_HEAD_LEVEL)) == 0) continue;
        uint32_t group = svo_key_group(cursor.key);
        while (index < head->tally_count && head->tallies[index].group < group) index++;
        bool is_counted = index < head->tally_count && head->tallies[index].group == group;
        check_record(inspection, cursor.key, is_counted ? &inspection->found[index] : NULL);
        (void)core_progress(inspection->host, VXK_VERIFYING, ++done / total);
    }
    report_of_file(inspection, &error);
}

static void check_tallies(Inspection *inspection) {
    for (size_t i = 0; i < inspection->head.tally_count; i++) {
        SvoTally expected = inspection->head.tallies[i];
        CoreError error;
        if (svo_tally_check(inspection->found[i], expected, &error)) continue;
        svo_world_blame_group(inspection->world, expected.group, &error);
        report(inspection, &error);
    }
}

uint64_t svo_world_verify(SvoWorld *world, const CoreHost *host) {
    Inspection inspection = {.world = world, .host = host};
    CoreError error;
    svo_world_finish_commit(world);
    if (!world->reading.handle) return 0;
    if (svo_head_read(&world->reading, &inspection.head, &error)) {
        inspection.found = calloc(inspection.head.tally_count + 1, sizeof *inspection.found);
        core_fail_out_of_memory(&error);
    }
    if (inspection.found) {
        check_records(&inspection);
        check_tallies(&inspection);
    } else {
        report_of_file(&inspection, &error);
    }
    check_structure(&inspection);
    if (!svo_disk_check_still(&world->disk, &error)) report_of_file(&inspection, &error);
    core_progress_end(host, VXK_VERIFYING);
    free(inspection.found);
    svo_head_free(&inspection.head);
    return inspection.faults;
}
