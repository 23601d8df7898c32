// Rays against objects, a vector at a time: against a model's box, and then through its cells.
#include "raycast/worker.h"

// Rays in a model's space. Their times are still distances in the world.
typedef struct {
    Floats origin[3], direction[3], inverse[3];
    Floats enter[3];
    Floats start, end;
} ModelRays;

// Gives the lanes that cross the model's box.
SIMD_INLINE unsigned enter_model(const RaycastObject *object, const Floats origin[3],
                                 const Floats direction[3], ModelRays *rays) {
    rays->start = floats(0);
    rays->end = floats(INFINITY);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        rays->origin[axis] =
            raycast_dot_constant(object->to_model[axis], origin) + object->eye_in_model[axis];
        rays->direction[axis] = raycast_dot_constant(object->to_model[axis], direction);
        // Kept finite, so that a ray in one of the model's planes never makes a NaN.
        rays->inverse[axis] = floats_clamp(1.0f / rays->direction[axis], -1e20f, 1e20f);
        Floats at_low = (0.0f - rays->origin[axis]) * rays->inverse[axis];
        Floats at_high =
            ((float)object->model->box.high.at[axis] - rays->origin[axis]) * rays->inverse[axis];
        rays->enter[axis] = floats_min(at_low, at_high);
        rays->start = floats_max(rays->enter[axis], rays->start);
        rays->end = floats_min(floats_max(at_low, at_high), rays->end);
    }
    return ints_sign_bits(floats_less(rays->start, rays->end));
}

// A lane's material is air for a miss, and the rest then means nothing.
typedef struct {
    Ints material, axis;
    Floats distance;
} ModelHits;

// `live` is a mask of the lanes to follow.
SIMD_INLINE ModelHits step_through_model(const CoreGrid *model, const ModelRays *rays, Ints live) {
    ModelHits hits = {.distance = rays->start};
    Ints index = ints(0), index_steps[3], steps_left[3];
    Floats next[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        CoreCell unit = {{0, 0, 0}};
        unit.at[axis] = 1;
        const Ints stride = ints((int32_t)core_grid_index(model, unit));
        const int32_t last = model->box.high.at[axis] - 1;
        Floats position = rays->origin[axis] + rays->start * rays->direction[axis];
        Ints cell = ints_truncate(floats_clamp(position, 0, (float)last));
        Ints ascends = floats_less(floats(0), rays->inverse[axis]);
        index += ints_multiply(cell, stride);
        index_steps[axis] = ints_select(ascends, stride, -stride);
        steps_left[axis] = ints_select(ascends, last - cell, cell);
        next[axis] = (floats_from_ints(cell - ascends) - rays->origin[axis]) * rays->inverse[axis];
        hits.axis = ints_select(floats_less(rays->enter[axis], rays->start), hits.axis, ints(axis));
    }
    while (ints_sign_bits(live)) {
        Ints material = ints_gather_halves(model->cells, index & live) & live;
        hits.material |= material;
        live &= ints_equal(material, ints(CORE_AIR));
        Floats soonest = floats_min(next[1], next[0]);
        Ints along_z = floats_less(next[2], soonest), along_y = floats_less(next[1], next[0]);
        const Ints along[3] = {live & ~(along_y | along_z), live & along_y & ~along_z,
                               live & along_z};
        hits.distance = floats_select(live, floats_min(next[2], soonest), hits.distance);
        hits.axis = (hits.axis & ~live) | (along[1] & 1) | (along[2] & 2);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            index += index_steps[axis] & along[axis];
            steps_left[axis] += along[axis];
            next[axis] += raycast_where(along[axis], floats_abs(rays->inverse[axis]));
        }
        live &= ~(steps_left[0] | steps_left[1] | steps_left[2]) >> 31;
    }
    return hits;
}

SIMD_INLINE unsigned overlapping(const RaycastRectangles *rectangles, const float low[2],
                                 const float high[2]) {
    Ints8 overlaps = ints8(-1);
    for (int side = 0; side < 2; side++)
        overlaps &= floats8_less_equal(rectangles->low[side], floats8(high[side])) &
                    floats8_less_equal(floats8(low[side]), rectangles->high[side]);
    return ints8_sign_bits(overlaps);
}

void raycast_view_rays(const RaycastWorker *worker, int vector, Floats origin[3],
                       Floats direction[3]) {
    const RaycastOrigin *eye = &worker->frame->eye;
    const Floats *along = worker->view.rays[vector].direction;
    RaycastOrigins origins = raycast_beam_origins(&worker->view, vector);
    Floats scale = 1.0f / raycast_length(along);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = floats_from_ints(origins.cell[axis] - eye->cell.at[axis]) +
                       (origins.fraction[axis] - eye->fraction[axis]);
        direction[axis] = along[axis] * scale;
    }
}

static void hit_with_vector(RaycastWorker *worker, const RaycastObject *object, int vector,
                            unsigned lanes) {
    Floats origin[3], direction[3];
    ModelRays rays;
    raycast_view_rays(worker, vector, origin, direction);
    lanes &= enter_model(object, origin, direction, &rays);
    if (!lanes) return;
    RaycastObjectHits *hits = &worker->object_hits[vector];
    const bool is_first = !worker->object_lanes.of[vector];
    const Ints was_held = is_first ? ints(0) : hits->is_held;
    const Floats nearest = is_first ? floats(INFINITY) : hits->distance;
    // A held thing hides all that is not.
    const Floats limit = object->is_held ? floats_select(was_held, nearest, floats(INFINITY))
                                         : floats_select(was_held, floats(0), nearest);
    const ModelHits found = step_through_model(
        object->model, &rays, ints_from_lane_bits(lanes) & floats_less(rays.start, limit));
    const Ints kept = ints_less(ints(CORE_AIR), found.material) &
                      floats_less(found.distance, limit) &
                      floats_less_equal(found.distance, floats(worker->frame->primary.distance));
    if (!ints_sign_bits(kept)) return;
    if (is_first) *hits = (RaycastObjectHits){.distance = floats(INFINITY)};
    hits->distance = floats_select(kept, found.distance, hits->distance);
    hits->is_held = ints_select(kept, ints(-(int32_t)object->is_held), hits->is_held);
    hits->material = ints_select(kept, found.material, hits->material);
    hits->cell_size = floats_select(kept, floats(object->cell_size), hits->cell_size);
    hits->object =
        ints_select(kept, ints((int32_t)(object - worker->frame->objects->all)), hits->object);
    const Floats side =
        floats_select(floats_less(floats(0), raycast_along_axis(found.axis, rays.inverse)),
                      floats(-1), floats(1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats parts[3] = {floats(object->normals[0][axis]), floats(object->normals[1][axis]),
                                 floats(object->normals[2][axis])};
        hits->normal[axis] =
            floats_select(kept, side * raycast_along_axis(found.axis, parts), hits->normal[axis]);
    }
    raycast_lanes_add(&worker->object_lanes, vector, ints_sign_bits(kept));
}

// The tile's columns or rows of blocks that lie between two places, given from its first pixel.
static unsigned blocks_between(float low, float high) {
    int first = (int)core_clamp_real(low / 4, 0, 8), end = (int)core_clamp_real(high / 4 + 1, 0, 8);
    return (1U << end) - (1U << core_min(first, end));
}

void raycast_hit_objects(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastObjects *objects = worker->frame->objects;
    const RaycastPinhole *pinhole = &worker->view.pinhole;
    const float low[2] = {pinhole->left, pinhole->top};
    const float high[2] = {low[0] + RAYCAST_TILE_SIDE, low[1] + RAYCAST_TILE_SIDE};
    if (worker->object_lanes.blocks) worker->object_lanes = (RaycastLanes){0};
    for (int first = 0; first < objects->count; first += RAYCAST_GROUP) {
        const RaycastRectangles *group = &objects->in_picture[first / RAYCAST_GROUP];
        for (unsigned rest = overlapping(group, low, high); rest; rest &= rest - 1) {
            int index = __builtin_ctz(rest);
            uint64_t columns =
                blocks_between(group->low[0][index] - low[0], group->high[0][index] - low[0]);
            unsigned rows =
                blocks_between(group->low[1][index] - low[1], group->high[1][index] - low[1]);
            uint64_t blocks = 0;
            for (; rows; rows &= rows - 1) blocks |= columns << 8 * __builtin_ctz(rows);
            raycast_beam_make_rays(&worker->view);
            RAYCAST_EACH_VECTOR (vector, blocks & lanes->blocks)
                hit_with_vector(worker, &objects->all[first + index], vector, lanes->of[vector]);
        }
    }
}

void raycast_keep_nearer_objects(RaycastWorker *worker) {
    if (!worker->object_lanes.blocks) return;
    RaycastLanes nearer = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) {
        const RaycastObjectHits *hits = &worker->object_hits[vector];
        Floats *distance = &worker->view.hits[vector].distance;
        Ints is_nearer = raycast_object_is_nearer(hits, *distance);
        *distance = floats_select(is_nearer, hits->distance, *distance);
        raycast_lanes_add(&nearer, vector, ints_sign_bits(is_nearer));
    }
    worker->object_lanes = nearer;
}

static unsigned shadowed_lanes(const RaycastObject *object, const Floats point[3],
                               const float sun[3], unsigned lanes) {
    const Floats direction[3] = {floats(sun[0]), floats(sun[1]), floats(sun[2])};
    ModelRays rays;
    lanes &= enter_model(object, point, direction, &rays);
    if (!lanes) return 0;
    ModelHits hits = step_through_model(object->model, &rays, ints_from_lane_bits(lanes));
    return ints_sign_bits(ints_less(ints(CORE_AIR), hits.material));
}

SIMD_INLINE unsigned lying_in(const RaycastRectangles *rectangles, int index,
                              const Floats place[2]) {
    Ints inside = ints(-1);
    for (int side = 0; side < 2; side++)
        inside &= floats_less_equal(floats(rectangles->low[side][index]), place[side]) &
                  floats_less_equal(place[side], floats(rectangles->high[side][index]));
    return ints_sign_bits(inside);
}

static unsigned shadowed_by_group(const RaycastFrame *frame, int group, unsigned members,
                                  const Floats place[2], const Floats point[3], unsigned lanes) {
    const RaycastObjects *objects = frame->objects;
    unsigned lit = lanes;
    for (; members && lit; members &= members - 1) {
        int index = __builtin_ctz(members);
        unsigned inside = lit & lying_in(&objects->under_sun[group], index, place);
        if (inside)
            lit &= ~shadowed_lanes(&objects->all[group * RAYCAST_GROUP + index], point,
                                   frame->sky.sun, inside);
    }
    return lanes & ~lit;
}

// As the sun sees a row of blocks. A whole tile at a grazing angle would span too much ground.
static void shade_row(const RaycastWorker *worker, const RaycastLanes *lanes, uint64_t blocks,
                      const RaycastPoints *points, RaycastLanes *shadowed) {
    const RaycastObjects *objects = worker->frame->objects;
    enum { ROW_VECTORS = RAYCAST_VECTORS / 8 };
    Floats places[ROW_VECTORS][2];
    Floats least[2] = {floats(INFINITY), floats(INFINITY)};
    Floats most[2] = {floats(-INFINITY), floats(-INFINITY)};
    RAYCAST_EACH_VECTOR (vector, blocks) {
        Ints unused = ~ints_from_lane_bits(lanes->of[vector]);
        for (int side = 0; side < 2 && lanes->of[vector]; side++) {
            Floats place = raycast_leave_out(
                unused, raycast_dot_constant(objects->sun_axes[side], points->of[vector]));
            places[vector % ROW_VECTORS][side] = place;
            least[side] = floats_min(place, least[side]);
            most[side] = floats_max(place, most[side]);
        }
    }
    const float low[2] = {floats_least(least[0]), floats_least(least[1])};
    const float high[2] = {raycast_greatest(most[0]), raycast_greatest(most[1])};
    for (int first = 0; first * RAYCAST_GROUP < objects->count; first += RAYCAST_GROUP) {
        const RaycastRectangles *groups = &objects->groups_under_sun[first / RAYCAST_GROUP];
        for (unsigned rest = overlapping(groups, low, high); rest; rest &= rest - 1) {
            int index = __builtin_ctz(rest), group = first + index;
            unsigned members = overlapping(&objects->under_sun[group], low, high);
            RAYCAST_EACH_VECTOR (vector, members ? blocks : 0) {
                unsigned inside = lanes->of[vector] & ~shadowed->of[vector];
                if (inside) inside &= lying_in(groups, index, places[vector % ROW_VECTORS]);
                if (inside)
                    raycast_lanes_add(shadowed, vector,
                                      shadowed_by_group(worker->frame, group, members,
                                                        places[vector % ROW_VECTORS],
                                                        points->of[vector], inside));
            }
        }
    }
}

RaycastLanes raycast_object_shadows(const RaycastWorker *worker, const RaycastLanes *lanes,
                                    const RaycastPoints *points) {
    RaycastLanes shadowed = {0};
    for (int row = 0; row < 8; row++) {
        uint64_t blocks = lanes->blocks & (uint64_t)0xff << 8 * row;
        if (blocks) shade_row(worker, lanes, blocks, points, &shadowed);
    }
    return shadowed;
}
