// Finds the objects that the eye's rays meet.
#include "raycast/objects/model.h"
#include "raycast/tile/object_hits.h"
#include "raycast/tile/worker.h"

void raycast_view_rays(const RaycastWorker *worker, int vector, Floats origin[3],
                       Floats direction[3]) {
    raycast_rays_from_eye(&worker->view, &worker->frame->eye, vector, origin, direction);
}

// How near a hit must be to count. A held thing hides the world, wherever that is.
SIMD_INLINE Floats limit_of(const RaycastWorker *worker, size_t vector, bool is_held) {
    Floats limit = is_held ? floats(INFINITY) : worker->view.hits[vector].distance;
    if (!worker->object_lanes.of[vector]) return limit;
    return floats_min(worker->object_hits[vector].distance, limit);
}

static void aim_at_model(const RaycastWorker *worker, const RaycastObject *restrict object,
                         size_t first, RaycastSlots slots, RaycastModelRays *rays) {
    if (worker->frame->options.view.pass == RENDER_PASS_COLOR && !worker->view.is_parallel) {
        RAYCAST_EACH_SLOT (slot, slots) {
            SIMD_UNROLL
            for (int axis = 0; axis < 3; axis++)
                rays[slot].origin[axis] = floats(object->eye_in_model[axis]);
            raycast_turn_to_model(object, worker->paths.directions[first + slot].of, &rays[slot]);
        }
        return;
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        Floats origin[3], direction[3];
        raycast_view_rays(worker, (int)(first + slot), origin, direction);
        raycast_place_in_model(object, origin, &rays[slot]);
        raycast_turn_to_model(object, direction, &rays[slot]);
    }
}

static void hit_with_row(RaycastWorker *worker, const RaycastObject *restrict object, size_t first,
                         RaycastSlots slots, const SimdLaneBits *lanes) {
    RaycastSlots unhidden = 0, entering = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        Floats limit = limit_of(worker, first + slot, object->is_held);
        unhidden |= raycast_slot_if(
            slot, lanes[slot] & ints_sign_bits(floats_less(floats(object->nearest), limit)));
    }
    if (!unhidden) return;
    RaycastModelRays rays[RAYCAST_SLOTS];
    aim_at_model(worker, object, first, unhidden, rays);
    RAYCAST_EACH_SLOT (slot, unhidden)
        entering |= raycast_slot_if(
            slot,
            raycast_enter_model(object->size, lanes[slot],
                                limit_of(worker, first + slot, object->is_held), &rays[slot]));
    if (!entering) return;
    RaycastModelHits found[RAYCAST_SLOTS];
    raycast_step_through_model(object->model, rays, entering, found);
    RAYCAST_EACH_SLOT (slot, entering)
        raycast_lanes_add(
            &worker->object_lanes, (int)(first + slot),
            raycast_keep_object_hits(worker, object, first + slot, &rays[slot], &found[slot],
                                     limit_of(worker, first + slot, object->is_held)));
}

// The tile's columns or rows of blocks that lie between two places, given from its first pixel.
static unsigned blocks_between(float low, float high) {
    int first = (int)core_clamp_real(low / 4, 0, 8), end = (int)core_clamp_real(high / 4 + 1, 0, 8);
    return (1U << end) - (1U << core_min(first, end));
}

// Those of one row of blocks that reach inside an outline. `left` and `top` are its first pixel's.
static unsigned blocks_inside(const RaycastOutline *outline, float left, float top) {
    const float middle = (RAYCAST_BLOCK_SIDE - 1) / 2.0f;
    const Floats8 x = left + middle + floats8_from_ints(SIMD_EIGHT_INDEX * RAYCAST_BLOCK_SIDE);
    Ints8 outside = ints8(0);
    for (int index = 0; index < outline->count; index++) {
        const float *line = outline->lines[index];
        outside |=
            floats8_less(line[0] * x + (line[1] * (top + middle) + line[2]), floats8(-middle));
    }
    return ~ints8_sign_bits(outside);
}

static RaycastSlots slots_of_blocks(unsigned blocks) {
    RaycastSlots slots = 0;
    SIMD_UNROLL
    for (int block = 0; block < RAYCAST_ROW_BLOCKS; block++)
        slots |= (blocks >> block & 1) * ((1U << RAYCAST_BLOCK_VECTORS) - 1)
                 << block * RAYCAST_BLOCK_VECTORS;
    return slots;
}

// A beam that was traced and still has no rays hit nothing.
static void make_rays(RaycastBeam *beam) {
    if (beam->has_rays) return;
    raycast_beam_make_rays(beam);
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++)
        beam->hits[vector].distance = floats(INFINITY);
}

static void hit_object(RaycastWorker *worker, int index, const RaycastLanes *lanes) {
    const RaycastObject *object = &worker->frame->objects->all[index];
    const RaycastRectangles *group = &worker->frame->objects->in_picture[index / RAYCAST_GROUP];
    const int member = index % RAYCAST_GROUP;
    const float left = worker->view.pinhole.left, top = worker->view.pinhole.top;
    const unsigned columns =
        blocks_between(group->low[0][member] - left, group->high[0][member] - left);
    unsigned rows = blocks_between(group->low[1][member] - top, group->high[1][member] - top);
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const unsigned blocks =
            columns & (unsigned)(lanes->blocks >> row * RAYCAST_ROW_BLOCKS) &
            blocks_inside(&object->outline, left, top + (float)(row * RAYCAST_BLOCK_SIDE));
        if (!blocks) continue;
        make_rays(&worker->view);
        const size_t first = (size_t)row * RAYCAST_SLOTS;
        hit_with_row(worker, object, first, slots_of_blocks(blocks), &lanes->of[first]);
    }
}

static void hit_all(RaycastWorker *worker, const RaycastLanes *lanes, bool are_held) {
    const RaycastObjects *objects = worker->frame->objects;
    const RaycastPinhole *pinhole = &worker->view.pinhole;
    const float low[2] = {pinhole->left, pinhole->top};
    const float high[2] = {low[0] + RAYCAST_TILE_SIDE, low[1] + RAYCAST_TILE_SIDE};
    const int count = are_held ? objects->held_end : objects->count;
    for (int first = 0; first * RAYCAST_GROUP < count; first += RAYCAST_GROUP) {
        unsigned groups =
            raycast_overlapping(&objects->groups_in_picture[first / RAYCAST_GROUP], low, high);
        for (; groups; groups &= groups - 1) {
            const int group = first + __builtin_ctz(groups);
            unsigned rest = raycast_overlapping(&objects->in_picture[group], low, high);
            for (; rest; rest &= rest - 1) {
                const int index = group * RAYCAST_GROUP + __builtin_ctz(rest);
                if (objects->all[index].is_held == are_held) hit_object(worker, index, lanes);
            }
        }
    }
}

void raycast_hit_held_things(RaycastWorker *worker, const RaycastLanes *lanes) {
    if (worker->object_lanes.blocks) worker->object_lanes = (RaycastLanes){0};
    hit_all(worker, lanes, true);
}

void raycast_hit_objects(RaycastWorker *worker, const RaycastLanes *lanes) {
    if (worker->frame->objects->count == 0) return;
    RaycastLanes open = *lanes;
    raycast_lanes_remove(&open, &worker->object_lanes);
    hit_all(worker, &open, false);
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) {
        Floats *distance = &worker->view.hits[vector].distance;
        *distance = floats_select(ints_from_lane_bits(worker->object_lanes.of[vector]),
                                  worker->object_hits[vector].distance, *distance);
    }
}

SIMD_INLINE void find_points(const RaycastWorker *worker, int vector, bool is_parallel,
                             Floats point[3]) {
    const Floats distance = worker->view.hits[vector].distance;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        point[axis] = distance * worker->paths.directions[vector].of[axis];
    if (!is_parallel) return;
    Floats origin[3], direction[3];
    raycast_view_rays(worker, vector, origin, direction);
    raycast_add_three(point, origin);
}

void raycast_find_points(RaycastWorker *worker, const RaycastLanes *lanes) {
    const bool is_parallel = worker->view.is_parallel;
    RaycastSpread spread;
    raycast_spread_start(&spread);
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        Floats point[3];
        find_points(worker, vector, is_parallel, point);
        raycast_keep_points(worker, vector, point, lanes->of[vector], &spread);
    }
    worker->bounds = raycast_spread_bounds(&spread);
}
