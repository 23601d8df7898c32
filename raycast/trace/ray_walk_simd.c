// One ray alone, from the root: it tests a branch's eight children in one step.
#include "raycast/trace/leaf.h"
#include "raycast/trace/slab.h"

typedef struct {
    RaycastDescent descent;
    const RaycastRay *ray;
    int octant;
    RaycastRayHit hit;
} Walk;

SIMD_INLINE RaycastSlabs slabs_of(const RaycastRay *ray, const Ints low[3], const Ints high[3]) {
    Floats to_low[3], to_high[3], inverse[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        to_low[axis] = raycast_plane_distance(low[axis], floats(ray->origin.fraction[axis]));
        to_high[axis] = raycast_plane_distance(high[axis], floats(ray->origin.fraction[axis]));
        inverse[axis] = floats(ray->inverse[axis]);
    }
    return raycast_slabs(to_low, to_high, inverse);
}

static int32_t hit_solid(const RaycastRay *ray, CoreBox box) {
    const Ints low[3] = {ints(box.low.x), ints(box.low.y), ints(box.low.z)};
    const Ints high[3] = {ints(box.high.x), ints(box.high.y), ints(box.high.z)};
    RaycastSlabs slabs = slabs_of(ray, low, high);
    return raycast_entry_keys(&slabs)[0];
}

static void visit_branch(Walk *walk, const RaycastNode *node);

static void visit(Walk *walk, const RaycastChild *child) {
    if (child->kind == RAYCAST_BRANCH) visit_branch(walk, &child->node);
    if (child->kind == RAYCAST_SOLID)
        walk->hit = (RaycastRayHit){hit_solid(walk->ray, child->box), child->node.detail};
    if (child->kind == RAYCAST_LEAF) {
        RaycastLeaf leaf;
        raycast_open_leaf(&walk->descent, child, &leaf);
        walk->hit = (RaycastRayHit){raycast_step_through_leaf(&leaf, walk->ray), leaf.detail};
    }
}

static void visit_branch(Walk *walk, const RaycastNode *node) {
    RaycastChildren children;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    RaycastSlabs slabs = slabs_of(walk->ray, children.low, children.high);
    unsigned entered = children.present & ints_sign_bits(raycast_may_enter(&slabs));
    for (unsigned todo = raycast_front_to_back(entered, walk->octant);
         todo && walk->hit.key == RAYCAST_NO_HIT; todo &= todo - 1) {
        int index = __builtin_ctz(todo) ^ walk->octant;
        RaycastChild child;
        raycast_open_child(&walk->descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT)
            raycast_build_child(&walk->descent, &children, index, &child);
        visit(walk, &child);
    }
}

RaycastRayHit raycast_walk_ray(RaycastTracer *tracer, const RaycastQuery *query,
                               const RaycastRay *ray) {
    Walk walk = {.descent = {tracer, query, ray->origin.cell},
                 .ray = ray,
                 .octant = raycast_descending_axes(ray),
                 .hit.key = RAYCAST_NO_HIT};
    for (int order = 0; order < 8 && walk.hit.key == RAYCAST_NO_HIT; order++) {
        RaycastChild root = raycast_open_root(&walk.descent, order ^ walk.octant);
        visit(&walk, &root);
    }
    return walk.hit;
}
