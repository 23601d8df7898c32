// Steps rays through a model's cells. Most stop at the first, so only the others are set up to go
// on. Those of a row then take each step together, and no branch waits on a cell.
#include "raycast/objects/model.h"

// Rays on their way through the cells.
typedef struct {
    Ints live;
    Ints cell[3]; // The first.
    Ints index;   // In the model; 0 in a lane that is not live.
    Ints index_steps[3], steps_left[3];
    Floats next[3], apart[3]; // When each axis is next crossed, and the time between crossings.
} Walk;

typedef struct {
    int32_t last[3], strides[3];
} Shape;

static Shape shape_of(const CoreGrid *model) {
    Shape shape;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        CoreCell unit = {{0, 0, 0}};
        unit.at[axis] = 1;
        shape.strides[axis] = (int32_t)core_grid_index(model, unit);
        shape.last[axis] = model->box.high.at[axis] - 1;
    }
    return shape;
}

SIMD_INLINE void find_first_cell(const Shape *shape, const RaycastModelRays *rays, Walk *walk) {
    Ints index = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats position = rays->origin[axis] + rays->start * rays->direction[axis];
        Ints cell = walk->cell[axis] =
            ints_truncate(floats_clamp(position, 0, (float)shape->last[axis]));
        index += axis ? ints_multiply(cell, ints(shape->strides[axis])) : cell;
    }
    walk->live = rays->live;
    walk->index = index & rays->live;
}

SIMD_INLINE void note_entry(const RaycastModelRays *rays, RaycastModelHits *hits) {
    hits->distance = rays->start;
    hits->axis = ints_select(floats_less(rays->enter[2], rays->start),
                             ~floats_less(rays->enter[1], rays->start) & 1, ints(2));
}

// Gives the lanes that go on.
SIMD_INLINE unsigned look_at_cell(const CoreMaterialId *cells, Walk *walk, RaycastModelHits *hits) {
    const Ints material = ints_gather_halves(cells, &walk->index) & walk->live;
    hits->material |= material;
    walk->live &= ints_equal(material, ints(CORE_AIR));
    return ints_sign_bits(walk->live);
}

SIMD_INLINE void start_walk(const Shape *shape, const RaycastModelRays *rays, Walk *walk) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints cell = walk->cell[axis], stride = ints(shape->strides[axis]);
        const Floats inverse = rays->inverse[axis];
        const Ints ascends = floats_less(floats(0), inverse);
        walk->index_steps[axis] = ints_select(ascends, stride, -stride);
        walk->steps_left[axis] = ints_select(ascends, shape->last[axis] - cell, cell);
        walk->next[axis] = (floats_from_ints(cell - ascends) - rays->origin[axis]) * inverse;
        walk->apart[axis] = floats_abs(inverse);
    }
}

// Gives the lanes that are still in the model. `hits` may be NULL.
SIMD_INLINE unsigned step(Walk *walk, RaycastModelHits *hits) {
    const Floats next[3] = {walk->next[0], walk->next[1], walk->next[2]};
    const Floats soonest = floats_min(next[1], next[0]);
    const Ints along_z = floats_less(next[2], soonest), along_y = floats_less(next[1], next[0]);
    const Ints along[3] = {~(along_y | along_z), along_y & ~along_z, along_z};
    Ints live = walk->live, index = walk->index, left = ints(0);
    if (hits) {
        hits->distance = floats_select(live, floats_min(next[2], soonest), hits->distance);
        hits->axis = ints_select(live, (along[1] & 1) | (along[2] & 2), hits->axis);
    }
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        index += walk->index_steps[axis] & along[axis];
        left |= walk->steps_left[axis] += along[axis];
        walk->next[axis] = next[axis] + raycast_where(along[axis], walk->apart[axis]);
    }
    walk->live = live &= ~(left >> 31);
    walk->index = index & live;
    return ints_sign_bits(live);
}

SIMD_INLINE void walk_row(const CoreGrid *model, const RaycastModelRays *rays, RaycastSlots slots,
                          bool finds_face, RaycastModelHits *hits) {
    const Shape shape = shape_of(model);
    const CoreMaterialId *cells = model->cells;
    Walk walks[RAYCAST_SLOTS];
    RAYCAST_EACH_SLOT (slot, slots) {
        find_first_cell(&shape, &rays[slot], &walks[slot]);
        hits[slot].material = ints(CORE_AIR);
        if (finds_face) note_entry(&rays[slot], &hits[slot]);
    }
    for (bool is_first = true; slots; is_first = false) {
        RaycastSlots going = 0;
        RAYCAST_EACH_SLOT (slot, slots)
            going |= raycast_slot_if(slot, look_at_cell(cells, &walks[slot], &hits[slot]));
        if (!going) return;
        if (is_first) {
            RAYCAST_EACH_SLOT (slot, going) start_walk(&shape, &rays[slot], &walks[slot]);
        }
        slots = 0;
        RAYCAST_EACH_SLOT (slot, going)
            slots |= raycast_slot_if(slot, step(&walks[slot], finds_face ? &hits[slot] : NULL));
    }
}

void raycast_step_through_model(const CoreGrid *model, const RaycastModelRays *rays,
                                RaycastSlots slots, RaycastModelHits *hits) {
    walk_row(model, rays, slots, true, hits);
}

void raycast_probe_model(const CoreGrid *model, const RaycastModelRays *rays, RaycastSlots slots,
                         RaycastModelHits *hits) {
    walk_row(model, rays, slots, false, hits);
}
