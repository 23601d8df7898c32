// Reads and writes the edits themselves, with no base under them, to copy them to another layer.
#ifndef SVO_EDITS_EXCHANGE_H
#define SVO_EDITS_EXCHANGE_H
#include "svo/edits/edits.h"
#include "svo/edits/list.h"
#include "svo/edits/watch.h"

typedef struct {
    SvoPiece *at;
    int count, capacity;
} SvoPieces;

// Adds the edits in the box, as pieces that do not overlap. It gives up once the list is longer
// than `most`.
bool svo_edits_list(SvoEdits *edits, CoreBox box, int most, SvoPieces *pieces, CoreError *error);
// Adds what the edits in a cube look like from afar: about one piece for each cube of side
// 2^detail, by the rule for coarse cells, and no larger than the edits in it. detail >= 3.
bool svo_edits_outline(SvoEdits *edits, SvoPageKey cube, int detail, SvoPieces *pieces,
                       CoreError *error);
bool svo_edits_state_at(SvoEdits *edits, CoreCell cell, SvoState *state, CoreError *error);

// Reverts the box, which may be empty, and paints the pieces, which may be SVO_UNTOUCHED. It is one
// change, which leaves no history and which the watcher does not hear of. A failure may leave part.
bool svo_edits_replace(SvoEdits *edits, CoreBox box, const SvoPiece *pieces, int count,
                       CoreError *error);

// Fills `log` with boxes that hold every cell that has changed since the last call. The first call
// starts the log, and gives the whole world. False when out of memory.
bool svo_edits_take_log(SvoEdits *edits, SvoBoxes *log);
#endif
