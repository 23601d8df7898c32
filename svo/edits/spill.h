// A nameless temporary file, for the working data that does not fit the budget.
#ifndef SVO_EDITS_SPILL_H
#define SVO_EDITS_SPILL_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

// Starts as {0}. The first write makes the file, in $TMPDIR or else /tmp.
typedef struct {
    bool is_open;
    int file;
} SvoSpill;

bool svo_spill_write(SvoSpill *spill, uint64_t offset, const void *bytes, size_t size,
                     CoreError *error);
bool svo_spill_read(const SvoSpill *spill, uint64_t offset, void *bytes, size_t size,
                    CoreError *error);
void svo_spill_close(SvoSpill *spill); // It may be written again.
#endif
