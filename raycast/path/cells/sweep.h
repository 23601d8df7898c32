// Rays that keep together, as from the eye or to the sun, cross most of a map of small zones as
// one.
#ifndef RAYCAST_PATH_CELLS_SWEEP_H
#define RAYCAST_PATH_CELLS_SWEEP_H
#include "raycast/path/cells/map.h"
#include "raycast/shade/slots.h"

// Each ray starts in one box, from the anchor, and has a direction of unit length in the other.
typedef struct {
    RaycastBounds origins, directions;
} PathBeam;

// No ray meets a cell before the start or after the end. Either may be infinite.
typedef struct {
    float start, end;
} PathSpan;

PathSpan path_sweep(PathReader *reader, const PathBeam *beam);
#endif
