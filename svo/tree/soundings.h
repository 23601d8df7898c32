// Keeps a source's soundings (see core/cells/source.h) for all the readers of a tree, within its
// budget.
#ifndef SVO_TREE_SOUNDINGS_H
#define SVO_TREE_SOUNDINGS_H
#include "svo/tree/reader.h"

// Of one block. Its detail is 0 while it is unused.
typedef struct {
    CoreCell origin;
    int detail;
    CoreSoundings soundings;
} SvoSounded;

static inline bool svo_has_soundings(const SvoTree *tree) { return tree->soundings != NULL; }

// Of the coarse block that holds the cell, in a tree that has soundings. Costs nothing if `block`
// is that one already.
void svo_reader_sound(SvoReader *reader, CoreCell cell, int detail, SvoSounded *block);
// Of the column that holds the cell, likewise.
uint8_t svo_reader_sounding(SvoReader *reader, CoreCell cell, int detail, SvoSounded *block);
#endif
