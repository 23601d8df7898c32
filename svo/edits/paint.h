// Changes the cells of the edit tree. All else that edits is written in these terms.
#ifndef SVO_EDITS_PAINT_H
#define SVO_EDITS_PAINT_H
#include "svo/edits/edit.h"
#include "svo/edits/journal.h"
#include "svo/edits/layer.h"

typedef struct {
    SvoLayer *layer;
    SvoJournal *journal;  // Receives the old states before they change. May be NULL.
    bool is_restoring;    // What was there before must fit again, so limits are looser.
    bool is_rolling_back; // Goes over the budget rather than stop at a page that cannot be written.
    CoreError *error;
} SvoPainter;

// A failure may leave part of the cells painted, all of which are in the journal.
bool svo_paint_box(const SvoPainter *painter, CoreBox box, SvoState state);
// Paints the cells that are not SVO_UNTOUCHED in the stencil.
bool svo_paint_tile(const SvoPainter *painter, CoreCell origin, const SvoTile *stencil);
// Gives the cell's old state in place of the new. A failure changes nothing.
bool svo_paint_swap(const SvoPainter *painter, CoreCell cell, SvoState *state);
#endif
