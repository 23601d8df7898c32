// The states of cells, and what an edit node knows of all the cells beneath it.
#ifndef SVO_EDITS_SUMMARY_H
#define SVO_EDITS_SUMMARY_H
#include "core/cells/material.h"
#include "core/math/cell.h"

// A cell's state is a material (air, if it was dug) or this.
typedef CoreMaterialId SvoState;
enum { SVO_UNTOUCHED = CORE_MAX_MATERIALS - 1 }; // So no edit can have the last id.

__extension__ typedef unsigned __int128 SvoCount; // The world holds 2^93 cells.

// Each field is exact, so it depends on the cells' states and not on how they are stored.
// {0} sums up no cells.
typedef struct {
    SvoCount placed, dug;
    uint64_t hash;
    CoreBox edited_box, placed_box;
    CoreCell top;            // The placed cell that svo_is_above all others.
    CoreMaterialId material; // Of that cell.
    bool is_mixed;           // Some placed cell has another material.
} SvoSummary;

// A summary in the making. Starts as {0} but for its palette.
typedef struct {
    SvoSummary summary;
    const CorePalette *palette; // With none, the hash is left at 0.
    SvoState weighed;           // The last state, and its factor in the hash.
    uint64_t weight;
} SvoSum;

// These add cells that were not counted yet. `context` is an SvoSum.
void svo_sum_box(void *context, CoreBox box, SvoState state);
void svo_summary_add(SvoSummary *summary, const SvoSummary *other);

// The one state of all the edited cells if they fill their box, or else SVO_UNTOUCHED.
SvoState svo_summary_solid_state(const SvoSummary *summary);

static inline bool svo_summary_is_empty(const SvoSummary *summary) {
    return !summary->placed && !summary->dug;
}

static inline uint32_t svo_distance(int32_t low, int32_t high) {
    return (uint32_t)high - (uint32_t)low;
}
// The box must not be empty.
static inline SvoCount svo_count_cells(CoreBox box) {
    uint64_t area =
        (uint64_t)svo_distance(box.low.x, box.high.x) * svo_distance(box.low.z, box.high.z);
    return (SvoCount)area * svo_distance(box.low.y, box.high.y);
}

// Higher, or as high and earlier by z and then x.
static inline bool svo_is_above(CoreCell a, CoreCell b) {
    return a.y != b.y ? a.y > b.y : a.z != b.z ? a.z < b.z : a.x < b.x;
}
static inline CoreCell svo_top_of(CoreBox box) {
    return core_cell(box.low.x, box.high.y - 1, box.low.z);
}
#endif
