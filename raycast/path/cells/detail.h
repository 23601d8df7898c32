// Which level of detail each part of the world has in a picture. Every ray sees the same cells.
#ifndef RAYCAST_PATH_CELLS_DETAIL_H
#define RAYCAST_PATH_CELLS_DETAIL_H
#include "raycast/trace/query.h"
#include "render/options.h"

typedef struct {
    RaycastDetail rule;  // The raycaster's, for what is in view.
    CoreBox limits;      // Nothing outside it is drawn.
    CoreVec3 sides[4];   // Of the view, pointing out of it,
    double offsets[4];   // and their distances from the rule's centre.
    double unseen_reach; // Level 1 starts this far outside them.
} PathDetail;

PathDetail path_detail_for(RaycastDetail rule, CoreBox limits, const CoreCamera *camera,
                           const RenderOptions *options);

enum { PATH_OUT_OF_RANGE = -1 };
// The coarsest level that will do for all of the box.
int path_detail_of(const PathDetail *detail, CoreBox box);
#endif
