// A vector of rays walks the tree together. Its rays start near each other, so they share most of
// the nodes that they enter.
#include "raycast/objects/model.h"
#include "raycast/path/cells/objects.h"

typedef struct {
    Floats origin[3], direction[3], inverse[3];
    Ints key, material, object;
} Rays;

SIMD_INLINE Ints enter(const RaycastBounds *bounds, const Rays *rays) {
    Floats start = floats(0), end = (Floats)rays->key;
    PATH_EACH_AXIS (axis) {
        const Floats at_low = (bounds->low[axis] - rays->origin[axis]) * rays->inverse[axis],
                     at_high = (bounds->high[axis] - rays->origin[axis]) * rays->inverse[axis];
        start = floats_max(floats_min(at_low, at_high), start);
        end = floats_min(floats_max(at_low, at_high), end);
    }
    return floats_less_equal(start, end);
}

static void meet(const PathObjects *objects, int index, unsigned lanes, Rays *rays) {
    const RaycastObject *shape = &objects->all[index].shape;
    RaycastModelRays inside;
    raycast_place_in_model(shape, rays->origin, &inside);
    raycast_turn_to_model(shape, rays->direction, &inside);
    if (!raycast_enter_model(shape->size, lanes, (Floats)rays->key, &inside)) return;
    const Ints entered = inside.live;
    RaycastModelHits hit;
    raycast_step_through_model(shape->model, &inside, 1, &hit);
    const Ints key = ((Ints)hit.distance & ~RAYCAST_KEY_AXIS) | hit.axis;
    // A ray that starts inside a part, as at a joint, goes on.
    const Ints is_nearer = entered & ints_less(ints(CORE_AIR), hit.material) &
                           floats_less(floats(0), hit.distance) & ints_less(key, rays->key);
    rays->key = ints_select(is_nearer, key, rays->key);
    rays->material = ints_select(is_nearer, hit.material, rays->material);
    rays->object = ints_select(is_nearer, ints(index), rays->object);
}

SIMD_INLINE void walk_tree(const PathObjects *objects, PathObjectQuery query, int first, Ints live,
                           Rays *rays) {
    for (int at = 0; at < objects->node_count;) {
        const PathObjectNode *node = &objects->nodes[at];
        Ints lanes = live & enter(&node->bounds, rays);
        at = ints_sign_bits(lanes) ? at + 1 : node->skip;
        if (node->object < 0 || !ints_sign_bits(lanes)) continue;
        const PathObject *object = &objects->all[node->object];
        if (object->is_shadowless && !query.is_from_eye) continue;
        if (query.owners && object->owner)
            lanes &= ~ints_equal(ints_load(&query.owners[first]), ints((int32_t)object->owner));
        meet(objects, node->object, ints_sign_bits(lanes), rays);
    }
}

// What is held is drawn over the world, however near that is.
SIMD_INLINE void meet_held(const PathObjects *objects, Ints live, Rays *rays) {
    Rays held = *rays;
    held.key = ints(PATH_MISS);
    held.object = ints(PATH_NO_OBJECT);
    for (int index = 0; index < objects->held_count; index++)
        meet(objects, index, ints_sign_bits(live), &held);
    rays->key = ints_select(held.object, rays->key, held.key);
    rays->material = ints_select(held.object, rays->material, held.material);
    rays->object = ints_select(held.object, rays->object, held.object);
}

void path_meet_objects(const PathObjects *objects, const PathRays *rays, int count,
                       PathObjectQuery query, PathHits *hits, int32_t *met) {
    PATH_EACH_VECTOR (first, count) {
        const Ints live = path_lanes_before(first, count);
        Rays these = {.key = ints_load(&hits->key[first]),
                      .material = ints_load(&hits->material[first]),
                      .object = ints(PATH_NO_OBJECT)};
        PATH_EACH_AXIS (axis) {
            these.origin[axis] = floats_load(&rays->origin[axis][first]);
            these.direction[axis] = floats_load(&rays->direction[axis][first]);
            these.inverse[axis] = floats_clamp(1.0f / these.direction[axis], -1e20f, 1e20f);
        }
        walk_tree(objects, query, first, live, &these);
        if (query.is_from_eye && objects->held_count > 0) meet_held(objects, live, &these);
        ints_store(&hits->key[first], these.key);
        ints_store(&hits->material[first], these.material);
        ints_store(&met[first], these.object);
    }
}
