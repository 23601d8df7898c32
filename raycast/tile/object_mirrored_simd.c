// Finds the objects that reflected rays meet.
#include "raycast/tile/object_hits.h"

// A vector of them, from the eye. They leave the mirror at `origin`, which is `before` along the
// beam's ray.
typedef struct {
    Floats origin[3], direction[3], before;
} Rays;

// At distance t along its axis, no ray is farther from it than `radius` + t `spread`.
typedef struct {
    float apex[3], axis[3], radius, spread;
} Cone;

SIMD_INLINE void find_rays(const RaycastWorker *worker, int vector, Rays *rays) {
    raycast_rays_from_eye(&worker->mirror, &worker->frame->eye, vector, rays->origin,
                          rays->direction);
    rays->before = worker->mirror.is_parallel ? floats(0) : worker->paths.of[vector].travelled;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) rays->origin[axis] += rays->before * rays->direction[axis];
}

// Loose rays that one face reflects are close to the first of them.
static void fit_loose_rays(const RaycastWorker *worker, const RaycastLanes *lanes, Cone *cone) {
    const RaycastLane first = raycast_lanes_first(lanes);
    for (int axis = 0; axis < 3; axis++)
        cone->axis[axis] = worker->mirror.rays[first.vector].direction[axis][first.lane];
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        Floats off[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            off[axis] = worker->mirror.rays[vector].direction[axis] - cone->axis[axis];
        const Floats spread =
            raycast_where(ints_from_lane_bits(lanes->of[vector]), raycast_length(off));
        cone->spread = fmaxf(cone->spread, raycast_greatest(spread) + 1e-4f);
    }
}

// Of the tile, from its middle ray. Parallel rays start anywhere along theirs.
static Cone cone_round(const RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastPinhole *pinhole = &worker->mirror.pinhole;
    const RaycastOrigin *eye = &worker->frame->eye;
    const float pixel = worker->frame->pixel_size * (float)worker->frame->step,
                middle = RAYCAST_TILE_SIDE / 2.0f;
    Cone cone = {0};
    if (worker->mirror.is_parallel) {
        RaycastSpread spread;
        raycast_spread_start(&spread);
        RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
            Rays rays;
            find_rays(worker, vector, &rays);
            raycast_spread_add(&spread, rays.origin, lanes->of[vector]);
        }
        const RaycastBounds bounds = raycast_spread_bounds(&spread);
        for (int axis = 0; axis < 3; axis++) {
            cone.apex[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
            cone.axis[axis] = pinhole->forward[axis];
            cone.radius += (bounds.high[axis] - bounds.low[axis]) / 2;
        }
        if (worker->mirror.is_loose) fit_loose_rays(worker, lanes, &cone);
        return cone;
    }
    CoreVec3 direction;
    for (int axis = 0; axis < 3; axis++)
        direction.at[axis] = pinhole->forward[axis] +
                             (pinhole->left + middle) * pinhole->right[axis] +
                             (pinhole->top + middle) * pinhole->down[axis];
    direction = core_vec3_normalize(direction);
    for (int axis = 0; axis < 3; axis++) {
        cone.apex[axis] = (float)(pinhole->eye.cell.at[axis] - eye->cell.at[axis]) +
                          (pinhole->eye.fraction[axis] - eye->fraction[axis]);
        cone.axis[axis] = (float)direction.at[axis];
    }
    cone.spread = 1.5f * (middle + pinhole->slack) * pixel; // Over half the diagonal.
    return cone;
}

// The spread is a sine, so it goes with a ball's distance from the apex.
SIMD_INLINE unsigned balls_in_cone(const RaycastBalls *balls, const Cone *cone) {
    Floats8 offset[3], squared = floats8(0), aside = floats8(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) offset[axis] = balls->centre[axis] - cone->apex[axis];
    const Floats8 along = floats8_max(raycast_dot_constant8(cone->axis, offset), floats8(0));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats8 across = offset[axis] - along * cone->axis[axis];
        aside += across * across;
        squared += offset[axis] * offset[axis];
    }
    // Twice the sum of two squares is no less than the square of their sum.
    const Floats8 width = balls->radius * (1 + cone->spread) + cone->radius;
    return ints8_sign_bits(floats8_less_equal(
        aside, 2.0f * (width * width + squared * (cone->spread * cone->spread))));
}

// How far from the mirror a hit must be to count.
SIMD_INLINE Floats limit_of(const RaycastWorker *worker, size_t vector, const Rays *rays) {
    const Floats limit = worker->mirror.hits[vector].distance - rays->before;
    return worker->object_lanes.of[vector] ? floats_min(worker->object_hits[vector].distance, limit)
                                           : limit;
}

SIMD_INLINE unsigned passing_near(const Rays *rays, const RaycastBalls *balls, int member) {
    Floats offset[3], aside[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = balls->centre[axis][member] - rays->origin[axis];
    const Floats along = floats_max(raycast_dot(offset, rays->direction), floats(0));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) aside[axis] = offset[axis] - along * rays->direction[axis];
    return ints_sign_bits(floats_less(raycast_dot(aside, aside),
                                      floats(balls->radius[member] * balls->radius[member])));
}

static void hit_object(RaycastWorker *worker, int index, const Rays *all,
                       const RaycastLanes *lanes) {
    const RaycastObject *object = &worker->frame->objects->all[index];
    const RaycastBalls *balls = &worker->frame->objects->balls[index / RAYCAST_GROUP];
    RAYCAST_EACH_ROW (line, lanes->blocks) {
        const size_t first = line * RAYCAST_SLOTS;
        RaycastModelRays rays[RAYCAST_SLOTS];
        RaycastSlots entering = 0;
        RAYCAST_EACH_SLOT (slot, raycast_slots_of(&lanes->of[first])) {
            const Rays *own = &all[first + slot];
            const unsigned near =
                lanes->of[first + slot] & passing_near(own, balls, index % RAYCAST_GROUP);
            if (!near) continue;
            raycast_place_in_model(object, own->origin, &rays[slot]);
            raycast_turn_to_model(object, own->direction, &rays[slot]);
            entering |= raycast_slot_if(
                slot, raycast_enter_model(object->size, near, limit_of(worker, first + slot, own),
                                          &rays[slot]));
        }
        if (!entering) continue;
        RaycastModelHits found[RAYCAST_SLOTS];
        raycast_step_through_model(object->model, rays, entering, found);
        RAYCAST_EACH_SLOT (slot, entering) {
            const size_t vector = first + slot;
            raycast_lanes_add(&worker->object_lanes, (int)vector,
                              raycast_keep_object_hits(worker, object, vector, &rays[slot],
                                                       &found[slot],
                                                       limit_of(worker, vector, &all[vector])));
        }
    }
}

static void place_hits(RaycastWorker *worker, const Rays *all) {
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) {
        const Rays *rays = &all[vector];
        Floats *distance = &worker->object_hits[vector].distance,
               *of_beam = &worker->mirror.hits[vector].distance;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            worker->points[vector].of[axis] =
                rays->origin[axis] + *distance * rays->direction[axis];
        *distance += rays->before;
        *of_beam = floats_select(ints_from_lane_bits(worker->object_lanes.of[vector]), *distance,
                                 *of_beam);
    }
}

void raycast_hit_mirrored_objects(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastObjects *objects = worker->frame->objects;
    if (worker->object_lanes.blocks) worker->object_lanes = (RaycastLanes){0};
    if (objects->count == 0) return;
    Cone cone = cone_round(worker, lanes);
    if (worker->frame->tuning.method != RAYCAST_TILE_WALK) cone.radius = INFINITY;
    Rays all[RAYCAST_VECTORS];
    bool has_rays = false;
    for (int first = 0; first < objects->count; first += RAYCAST_GROUP) {
        unsigned rest = balls_in_cone(&objects->balls[first / RAYCAST_GROUP], &cone);
        if (rest && !has_rays) {
            RAYCAST_EACH_LIVE_VECTOR (vector, lanes) find_rays(worker, vector, &all[vector]);
            has_rays = true;
        }
        for (; rest; rest &= rest - 1) hit_object(worker, first + __builtin_ctz(rest), all, lanes);
    }
    if (has_rays) place_hits(worker, all);
}
