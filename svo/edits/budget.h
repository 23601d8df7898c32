// For layers of edits that share one budget.
#ifndef SVO_EDITS_BUDGET_H
#define SVO_EDITS_BUDGET_H
#include "svo/edits/edits.h"

// Pages make way from the next edit or load on. The history keeps the share that it was opened
// with.
void svo_edits_set_budget(SvoEdits *edits, size_t budget);
#endif
