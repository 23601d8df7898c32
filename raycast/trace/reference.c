// The slow, obvious reference for the walks: no tree, level of detail or single precision.
#include "raycast/trace/tracer.h"

static bool never_returns(CoreBox box, CoreCell cell, const float direction[3]) {
    for (int axis = 0; axis < 3; axis++)
        if ((cell.at[axis] < box.low.at[axis] && direction[axis] <= 0) ||
            (cell.at[axis] >= box.high.at[axis] && direction[axis] >= 0))
            return true;
    return false;
}

// Moves to the next cell, and gives the key of that crossing.
static int32_t step(const RaycastRay *ray, CoreCell *cell) {
    double soonest = INFINITY;
    int crossed = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (ray->direction[axis] == 0) continue;
        double plane = (double)cell->at[axis] + (ray->direction[axis] > 0);
        double time =
            (plane - ray->origin.cell.at[axis] - ray->origin.fraction[axis]) / ray->direction[axis];
        if (time >= soonest) continue;
        soonest = time;
        crossed = axis;
    }
    cell->at[crossed] += ray->direction[crossed] > 0 ? 1 : -1;
    return ((int32_t)core_float_bits((float)soonest) & ~RAYCAST_KEY_AXIS) | crossed;
}

int32_t raycast_march_reference(RaycastTracer *tracer, const RaycastQuery *query,
                                const RaycastRay *ray, CoreCell *cell) {
    const CoreSource *source = &tracer->reader->tree->source;
    CoreBox box = core_box_intersect(query->limits, source->extent);
    const float *direction = ray->direction;
    double last_time =
        query->distance / core_vec3_length(core_vec3(direction[0], direction[1], direction[2]));
    *cell = ray->origin.cell;
    int32_t key = RAYCAST_INSIDE;
    while (!never_returns(box, *cell, direction) &&
           core_float_from_bits((uint32_t)key) <= last_time * (1 + 0x1p-16)) {
        if (core_box_contains(box, *cell) &&
            svo_filter_stops_at(&query->filter, source->palette,
                                raycast_tracer_cell(tracer, *cell, 0)))
            return key;
        key = step(ray, cell);
    }
    return RAYCAST_NO_HIT;
}
