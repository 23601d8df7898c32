// Rays that have nothing in common, cast in batches at full detail.
#ifndef RAYCAST_CAST_H
#define RAYCAST_CAST_H
#include "render/options.h"
#include "svo/tree/tree.h"

typedef struct RaycastCaster RaycastCaster;

// The tree must outlive it. NULL when out of memory.
RaycastCaster *raycast_caster_create(SvoTree *tree);
void raycast_caster_destroy(RaycastCaster *caster); // Accepts NULL.

// As vxk_cast, which has checked the rays. Follows changes to the tree's source by itself, and
// drops nodes to stay within its budget. The tree has no coarse levels. No hit depends on the
// tuning, the budget or the order.
bool raycast_cast(RaycastCaster *caster, const VxkRay *rays, VxkHit *hits, size_t count,
                  const RenderTuning *tuning, CoreError *error);
#endif
