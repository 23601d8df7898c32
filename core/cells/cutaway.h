// A source that has another's cells inside a box, and air outside it.
#ifndef CORE_CELLS_CUTAWAY_H
#define CORE_CELLS_CUTAWAY_H
#include "core/cells/source.h"

typedef struct {
    CoreSource whole;
    CoreBox box; // Inside the world.
} CoreCutaway;

// The cutaway must outlive it. A coarse cell is kept if the box holds its centre, and a box that is
// thinner than one keeps the layer that holds its own middle.
CoreSource core_cutaway_source(const CoreCutaway *cutaway);
#endif
