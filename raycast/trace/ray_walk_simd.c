// One ray alone, from the root: it tests a branch's eight children in one step.
#include "raycast/trace/leaf.h"

typedef struct {
    RaycastDescent descent;
    const RaycastRay *ray;
    int octant;
    RaycastRayHit hit;
} Walk;

// The keys at which the ray enters eight boxes, or RAYCAST_NO_HIT.
SIMD_INLINE Ints8 entry_keys(const RaycastRay *ray, const Ints8 low[3], const Ints8 high[3]) {
    Ints8 enter = ints8(RAYCAST_INSIDE), leave = ints8(INT32_MAX);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats8 fraction = floats8(ray->origin.fraction[axis]);
        Floats8 at_low = raycast_plane_distance8(low[axis], fraction) * ray->inverse[axis];
        Floats8 at_high = raycast_plane_distance8(high[axis], fraction) * ray->inverse[axis];
        enter = ints8_max(enter, raycast_keys8(floats8_min(at_low, at_high), axis));
        leave = ints8_min(leave, raycast_keys8(floats8_max(at_low, at_high), axis));
    }
    return ints8_select(ints8_less(leave, enter), ints8(RAYCAST_NO_HIT), enter);
}

static int32_t hit_solid(const RaycastRay *ray, CoreBox box) {
    const Ints8 low[3] = {ints8(box.low.x), ints8(box.low.y), ints8(box.low.z)};
    const Ints8 high[3] = {ints8(box.high.x), ints8(box.high.y), ints8(box.high.z)};
    return entry_keys(ray, low, high)[0];
}

static void visit_branch(Walk *walk, const RaycastNode *node);

static void visit(Walk *walk, const RaycastChild *child) {
    if (child->kind == RAYCAST_BRANCH) visit_branch(walk, &child->node);
    if (child->kind == RAYCAST_SOLID) {
        walk->hit.key = hit_solid(walk->ray, child->box);
        walk->hit.detail = child->node.detail;
    }
    if (child->kind == RAYCAST_LEAF) {
        RaycastLeaf leaf;
        raycast_open_leaf(&walk->descent, &child->node, child->inherited, &leaf);
        walk->hit.key = raycast_step_through_leaf(&leaf, walk->ray);
        walk->hit.detail = leaf.detail;
        if (walk->hit.key != RAYCAST_NO_HIT &&
            raycast_leaf_has_shapes(&walk->descent, child->node.ref))
            raycast_ray_meets_shapes(&walk->descent, &child->node, child->inherited, walk->ray,
                                     &walk->hit);
    }
}

static void visit_branch(Walk *walk, const RaycastNode *node) {
    RaycastChildren children;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    unsigned entered =
        children.present & ~ints8_sign_bits(entry_keys(walk->ray, children.low, children.high));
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
