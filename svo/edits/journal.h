// A stack of what edits overwrote. Painting its records from the top down puts the cells back,
// which serves undo, redo and the rollback of an edit that failed. Only the top is in memory.
#ifndef SVO_EDITS_JOURNAL_H
#define SVO_EDITS_JOURNAL_H
#include "svo/edits/spill.h"
#include "svo/edits/summary.h"

typedef struct {
    CoreBox box; // Empty, if it only marks a step.
    SvoState state;
    uint16_t starts_step; // As wide as this so that the record has no padding.
} SvoRecord;

typedef struct {
    uint64_t records, steps;
} SvoJournalSize;

// Starts as {0} but for its capacity, which is at least 2.
typedef struct {
    size_t capacity;
    SvoRecord *top; // The records from `spilled` on.
    uint64_t spilled;
    SvoSpill spill;
    SvoJournalSize size;
    bool next_starts_step;
} SvoJournal;

bool svo_journal_push(SvoJournal *journal, CoreBox box, SvoState state, CoreError *error);
// Copies some of the records just below index `end`, which is not 0: at least 1, and at most the
// number that *count held.
bool svo_journal_read(const SvoJournal *journal, uint64_t end, SvoRecord *records, size_t *count,
                      CoreError *error);
void svo_journal_truncate(SvoJournal *journal, SvoJournalSize size); // To a size that it once had.
void svo_journal_free(SvoJournal *journal);
size_t svo_journal_bytes(const SvoJournal *journal);
#endif
