// Finds the points that objects hide from the sun.
#include "raycast/objects/model.h"
#include "raycast/tile/worker.h"

enum { EIGHT_GROUPS = RAYCAST_GROUP * RAYCAST_GROUP };

// A box of points as the sun sees it.
typedef struct {
    float low[2], high[2];
    float least_sunward;
} Patch;

static Patch patch_of(const RaycastObjects *objects, const RaycastBounds *bounds) {
    float low[3] = {0}, high[3] = {0};
    SIMD_UNROLL
    for (int side = 0; side < 3; side++) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            float one = objects->sun_axes[side][axis] * bounds->low[axis],
                  other = objects->sun_axes[side][axis] * bounds->high[axis];
            low[side] += one < other ? one : other;
            high[side] += one < other ? other : one;
        }
    }
    return (Patch){{low[0], low[1]}, {high[0], high[1]}, low[2]};
}

// Objects that may shade some of a tile's points.
typedef struct {
    int count;
    int indices[2 * EIGHT_GROUPS];
} Casters;

// The points of one row, along the sun's axes.
typedef struct {
    size_t first;
    RaycastSlots slots;
    RaycastVec3 places[RAYCAST_SLOTS];
    RaycastBounds bounds;
} Row;

static void shade_by_object(const RaycastWorker *worker, const RaycastObject *restrict object,
                            const Row *row, RaycastSlots slots, const SimdLaneBits *lanes,
                            SimdLaneBits *lit) {
    const float *sun = worker->frame->sky.sun;
    RaycastModelRays rays[RAYCAST_SLOTS], along;
    raycast_turn_to_model(object, (const Floats[]){floats(sun[0]), floats(sun[1]), floats(sun[2])},
                          &along);
    RaycastSlots entering = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            rays[slot].direction[axis] = along.direction[axis];
            rays[slot].inverse[axis] = along.inverse[axis];
        }
        raycast_place_in_model(object, worker->points[row->first + slot].of, &rays[slot]);
        entering |= raycast_slot_if(
            slot, raycast_enter_model(object->size, lanes[slot], floats(INFINITY), &rays[slot]));
    }
    if (!entering) return;
    RaycastModelHits hits[RAYCAST_SLOTS];
    raycast_probe_model(object->model, rays, entering, hits);
    RAYCAST_EACH_SLOT (slot, entering)
        lit[slot] &= (SimdLaneBits)~ints_sign_bits(ints_less(ints(CORE_AIR), hits[slot].material));
}

// Takes from `lit` the lanes that this object shades.
static void try_caster(const RaycastWorker *worker, int index, const Row *row, SimdLaneBits *lit) {
    const RaycastObject *object = &worker->frame->objects->all[index];
    const RaycastRectangles *group = &worker->frame->objects->under_sun[index / RAYCAST_GROUP];
    const int member = index % RAYCAST_GROUP;
    const float low[2] = {group->low[0][member], group->low[1][member]},
                high[2] = {group->high[0][member], group->high[1][member]};
    if ((low[0] > row->bounds.high[0]) | (low[1] > row->bounds.high[1]) |
        (high[0] < row->bounds.low[0]) | (high[1] < row->bounds.low[1]) |
        (object->most_sunward < row->bounds.low[2]))
        return;
    SimdLaneBits under[RAYCAST_SLOTS];
    RaycastSlots slots = 0;
    RAYCAST_EACH_SLOT (slot, row->slots) {
        const Floats *place = row->places[slot].of;
        Ints inside = floats_less_equal(place[2], floats(object->most_sunward));
        SIMD_UNROLL
        for (int side = 0; side < 2; side++)
            inside &= floats_less_equal(floats(low[side]), place[side]) &
                      floats_less_equal(place[side], floats(high[side]));
        under[slot] = (SimdLaneBits)(lit[slot] & ints_sign_bits(inside));
        slots |= raycast_slot_if(slot, under[slot]);
    }
    if (slots) shade_by_object(worker, object, row, slots, under, lit);
}

// A whole tile at a grazing angle spans much ground, so each row is bounded again.
static void try_casters(const RaycastWorker *worker, const Casters *casters, RaycastLanes *lit) {
    const RaycastObjects *objects = worker->frame->objects;
    RAYCAST_EACH_ROW (line, lit->blocks) {
        const size_t first = line * RAYCAST_SLOTS;
        Row row;
        row.first = first;
        row.slots = raycast_slots_of(&lit->of[first]);
        RaycastSpread spread;
        raycast_spread_start(&spread);
        RAYCAST_EACH_SLOT (slot, row.slots) {
            Floats *place = row.places[slot].of;
            SIMD_UNROLL
            for (int side = 0; side < 3; side++)
                place[side] =
                    raycast_dot_constant(objects->sun_axes[side], worker->points[first + slot].of);
            raycast_spread_add(&spread, place, lit->of[first + slot]);
        }
        row.bounds = raycast_spread_bounds(&spread);
        for (int caster = 0; caster < casters->count; caster++)
            try_caster(worker, casters->indices[caster], &row, &lit->of[first]);
    }
}

// Lists those that may shade the patch, from the group `*next` on, until there is no more room.
static void list_casters(const RaycastObjects *objects, const Patch *patch, int *next,
                         Casters *casters) {
    casters->count = 0;
    for (; *next * RAYCAST_GROUP < objects->count && casters->count < EIGHT_GROUPS;
         *next += RAYCAST_GROUP) {
        unsigned groups = raycast_overlapping(&objects->groups_under_sun[*next / RAYCAST_GROUP],
                                              patch->low, patch->high);
        for (; groups; groups &= groups - 1) {
            const int group = *next + __builtin_ctz(groups);
            unsigned members =
                raycast_overlapping(&objects->under_sun[group], patch->low, patch->high);
            for (; members; members &= members - 1) {
                const int index = group * RAYCAST_GROUP + __builtin_ctz(members);
                if (objects->all[index].most_sunward >= patch->least_sunward)
                    casters->indices[casters->count++] = index;
            }
        }
    }
}

bool raycast_objects_may_shade(const RaycastObjects *objects, const RaycastBounds *bounds) {
    const Patch patch = patch_of(objects, bounds);
    Casters casters;
    int next = 0;
    list_casters(objects, &patch, &next, &casters);
    return casters.count > 0;
}

RaycastLanes raycast_object_shadows(const RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastObjects *objects = worker->frame->objects;
    const Patch patch = patch_of(objects, &worker->bounds);
    Casters casters;
    int next = 0;
    list_casters(objects, &patch, &next, &casters);
    if (casters.count == 0) return (RaycastLanes){0};
    RaycastLanes lit = *lanes, shadowed = *lanes;
    for (; casters.count; list_casters(objects, &patch, &next, &casters))
        try_casters(worker, &casters, &lit);
    raycast_lanes_remove(&shadowed, &lit);
    return shadowed;
}
