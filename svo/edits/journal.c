#include "svo/edits/journal.h"

#include <stdlib.h>

static bool spill_lower_half(SvoJournal *journal, CoreError *error) {
    size_t half = journal->capacity / 2;
    if (!svo_spill_write(&journal->spill, journal->spilled * sizeof(SvoRecord), journal->top,
                         half * sizeof(SvoRecord), error))
        return false;
    memmove(journal->top, journal->top + half, (journal->capacity - half) * sizeof(SvoRecord));
    journal->spilled += half;
    return true;
}

bool svo_journal_push(SvoJournal *journal, CoreBox box, SvoState state, CoreError *error) {
    if (!journal->top) journal->top = malloc(journal->capacity * sizeof(SvoRecord));
    if (!journal->top) return core_fail_out_of_memory(error);
    if (journal->size.records - journal->spilled == journal->capacity &&
        !spill_lower_half(journal, error))
        return false;
    journal->top[journal->size.records++ - journal->spilled] =
        (SvoRecord){box, state, journal->next_starts_step};
    journal->size.steps += journal->next_starts_step;
    journal->next_starts_step = false;
    return true;
}

bool svo_journal_read(const SvoJournal *journal, uint64_t end, SvoRecord *records, size_t *count,
                      CoreError *error) {
    bool is_spilled = end <= journal->spilled;
    uint64_t available = is_spilled ? end : end - journal->spilled;
    if (*count > available) *count = (size_t)available;
    size_t bytes = *count * sizeof *records;
    if (is_spilled)
        return svo_spill_read(&journal->spill, (end - *count) * sizeof *records, records, bytes,
                              error);
    memcpy(records, journal->top + (available - *count), bytes);
    return true;
}

void svo_journal_truncate(SvoJournal *journal, SvoJournalSize size) {
    journal->size = size;
    journal->next_starts_step = false;
    if (journal->spilled > size.records) journal->spilled = size.records;
    if (journal->spilled == 0) svo_spill_close(&journal->spill);
}

void svo_journal_free(SvoJournal *journal) {
    svo_journal_truncate(journal, (SvoJournalSize){0});
    free(journal->top);
    journal->top = NULL;
}

size_t svo_journal_bytes(const SvoJournal *journal) {
    return journal->top ? journal->capacity * sizeof(SvoRecord) : 0;
}
