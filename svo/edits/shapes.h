// Turns an edit into boxes and tiles.
#ifndef SVO_EDITS_SHAPES_H
#define SVO_EDITS_SHAPES_H
#include "svo/edits/paint.h"

// Checks an edit, and gives the box round all that it may change, which may be empty.
bool svo_edit_measure(const SvoEdit *edit, const CorePalette *palette, CoreBox *box,
                      CoreError *error);
bool svo_paint_edit(const SvoPainter *painter, const SvoEdit *edit, CoreBox box);
#endif
