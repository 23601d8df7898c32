// A burst of single cells, put off so that they reach the tree in its own order and each page is
// visited once, however many there are. It is an external merge sort: full runs go to a file.
#ifndef SVO_EDITS_BATCH_H
#define SVO_EDITS_BATCH_H
#include "svo/edits/paint.h"

typedef struct SvoBatchWork SvoBatchWork;

// Starts as {0} but for its budget.
typedef struct {
    size_t budget;
    SvoBatchWork *work; // NULL while it is empty.
    uint64_t steps;     // That it will add to the journal.
} SvoBatch;

typedef enum { SVO_NO_STEP, SVO_NEW_STEP, SVO_SAME_STEP } SvoStepRole;

// False if it is full or was partly drained.
bool svo_batch_has_room(const SvoBatch *batch);
bool svo_batch_add(SvoBatch *batch, SvoDot dot, SvoStepRole role, CoreError *error);
// Gives the newest cell, if it is a whole step and can still be dropped.
bool svo_batch_peek(const SvoBatch *batch, SvoDot *dot);
void svo_batch_drop(SvoBatch *batch); // That cell.
// Paints every cell, then journals their old states in the order that they were added. After a
// failure, another call carries on from the same place.
bool svo_batch_drain(SvoBatch *batch, SvoLayer *layer, SvoJournal *journal, CoreError *error);
void svo_batch_forget_steps(SvoBatch *batch);
void svo_batch_free(SvoBatch *batch);
size_t svo_batch_bytes(const SvoBatch *batch);
#endif
