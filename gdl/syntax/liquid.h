// How a Voxel that is a liquid moves, and what it turns into.
#ifndef GDL_SYNTAX_LIQUID_H
#define GDL_SYNTAX_LIQUID_H
#include "core/cells/material.h"

enum {
    GDL_MAX_LIQUIDS = 255,                // A cell's is kept in a byte.
    GDL_MAX_FLOWS = CORE_FULL_HEIGHT - 1, // Each step from the source needs a height of its own.
    GDL_MAX_FLOW_TICKS = 600,
    GDL_MAX_MEETINGS = 16,
};

// A cell of the liquid changes when it shares a face with `other`, which is a liquid too.
typedef struct {
    CoreMaterialId other;
    CoreMaterialId source_becomes, flow_becomes; // Either may be air.
} GdlMeeting;

typedef struct {
    CoreMaterialId material; // Of its sources. Air for a Voxel that is no liquid.
    int flows;               // How far it spreads, in cells. With 0 it is still.
    int ticks;               // From one move to the next. At least 1.
    const GdlMeeting *meetings;
    int meeting_count;
} GdlLiquid;
#endif
