// Which bricks may have lamps, found without building them. A lamp is mostly thinner than a coarse
// cell, so the source is asked. Veins it cannot place, but enough of those show in coarse cells.
#ifndef SVO_LIGHT_SITES_H
#define SVO_LIGHT_SITES_H
#include "svo/light/parts.h"

static inline bool svo_has_veins(const SvoReader *reader) {
    return reader->tree->source.has_veins || !reader->tree->source.find_lamps;
}

// For a full-detail brick. False only if it has no glowing cell.
bool svo_may_have_lamps(SvoReader *reader, CoreCell origin);

// Is given the origin of a full-detail brick. False ends the search.
typedef bool SvoSiteVisitor(SvoReader *reader, CoreCell origin, void *context);

// A coarse cell that is being lit.
typedef struct {
    CoreCell cell;
    int detail;
    bool is_outdoors; // It takes only veins that are too, and not those of the caves just under it.
} SvoLitCell;

// Visits those that reach into `box`, which lies round that cell. False if the visitor ended it.
bool svo_visit_lamp_sites(SvoReader *reader, SvoLitCell lit, CoreBox box, SvoSiteVisitor *visit,
                          void *context);
#endif
