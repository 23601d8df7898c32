// A coarse cell of the base may stand for something far smaller than itself, such as a tree.
// Digging that away leaves most of the cell untouched, and so would leave a trace of it in the
// distance.
#ifndef SVO_EDITS_TRACES_H
#define SVO_EDITS_TRACES_H
#include "core/cells/source.h"

// The full-detail cells on the upright line through a coarse cell's centre, from which the base
// took that cell's material.
typedef struct {
    CoreMaterialId (*read_base)(void *reader, CoreCell cell);
    CoreMaterialId (*read_edited)(void *reader, CoreCell cell);
    void *base, *edited; // Their readers.
    CoreCell centre;
    int detail;
    int32_t top_dug; // Its highest dug cell in the coarse one, or in the cover that this may wear.
} SvoPlumbLine;

// What a coarse cell that is `shown` in the base becomes.
CoreMaterialId svo_wipe_trace(const SvoPlumbLine *line, CoreMaterialId shown);
#endif
