// One change to the cells of a world.
#ifndef SVO_EDITS_EDIT_H
#define SVO_EDITS_EDIT_H
#include "core/cells/source.h"

enum {
    // A sphere is stored by its surface, and this one's takes some seconds and 30 MB of pages.
    SVO_MAX_SPHERE_RADIUS = 1024,
    // Wider than any model, but not an endless landscape.
    SVO_MAX_STAMP_SIDE = 1 << 20,
    // Boxes thousands of cells long that lie side by side share a node, which must fit a page.
    SVO_MAX_ADJACENT_BOXES = 1024,
};

typedef enum { SVO_EDIT_BOX, SVO_EDIT_SPHERE, SVO_EDIT_STAMP, SVO_EDIT_REVERT } SvoEditKind;

typedef struct {
    SvoEditKind kind;
    CoreBox box;             // To fill or revert. One cell is a box too.
    CoreCell cell;           // A sphere's centre, or where a stamp's lowest corner goes.
    double radius;           // Cells with dx^2 + dy^2 + dz^2 <= radius^2.
    CoreMaterialId material; // Of a box or sphere; may be air.
    CoreSource model;        // A stamp's cells other than air, in the same palette. Not kept.
    bool clears;             // The rest of the stamp's extent becomes air.
    bool digs;               // The stamp leaves air in place of each of those cells.
} SvoEdit;
#endif
