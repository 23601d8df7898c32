// Cells that change by themselves, as liquid does. That is no step to undo, is no part of the step
// in hand, and leaves what could be redone as it is.
#ifndef SVO_EDITS_DRIFT_H
#define SVO_EDITS_DRIFT_H
#include "svo/edits/edits.h"
#include "svo/edits/list.h"

// The dots are in the world, and their states may be SVO_UNTOUCHED. It is quickest if those of one
// block come together, in its order. The watcher is not told. A failure may leave some written.
bool svo_edits_drift(SvoEdits *edits, const SvoDot *dots, int count, CoreError *error);

CoreSource svo_edits_base(const SvoEdits *edits); // What lies under them.
#endif
