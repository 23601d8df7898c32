#include "render/casters.h"

#include "core/base/list.h"

// Floats could not place the cells of a larger or finer model round a light.
#define MOST_HALF_SIZE 0x1p20
#define LEAST_CELL_SIZE 0x1p-14

bool render_caster_of(const CoreInstance *instance, RenderCaster *caster) {
    if (!core_instance_casts_shadow(instance) || core_box_is_empty(instance->model->box))
        return false;
    *caster = (RenderCaster){
        instance, .centre = core_vec3_add(instance->origin, core_instance_half_diagonal(instance))};
    for (int side = 0; side < 3; side++)
        for (int axis = 0; axis < 3; axis++)
            caster->half_size.at[axis] +=
                fabs(instance->axes[side].at[axis]) * instance->model->box.high.at[side] / 2;
    return core_is_in_world(caster->centre) &&
           caster->half_size.x + caster->half_size.y + caster->half_size.z < MOST_HALF_SIZE &&
           core_vec3_dot(instance->axes[0], instance->axes[0]) > LEAST_CELL_SIZE * LEAST_CELL_SIZE;
}

bool render_list_casters(RenderCasters *casters, const CoreInstance *instances, int count) {
    casters->count = 0;
    if (!CORE_RESERVE(casters->at, casters->capacity, count)) return false;
    for (int index = 0; index < count; index++)
        casters->count += render_caster_of(&instances[index], &casters->at[casters->count]);
    return true;
}

CoreVec3 render_direction_in_model(const CoreInstance *instance, CoreVec3 direction) {
    const CoreVec3 *axes = instance->axes;
    return core_vec3_scale(core_vec3(core_vec3_dot(direction, axes[0]),
                                     core_vec3_dot(direction, axes[1]),
                                     core_vec3_dot(direction, axes[2])),
                           1 / core_vec3_dot(axes[0], axes[0]));
}

CoreVec3 render_point_in_model(const CoreInstance *instance, CoreVec3 point) {
    return render_direction_in_model(instance, core_vec3_subtract(point, instance->origin));
}

static CoreCell nearest_cell(const CoreGrid *model, CoreVec3 point) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = (int32_t)core_clamp_real(point.at[axis], 0, model->box.high.at[axis] - 1);
    return cell;
}

bool render_caster_holds(const RenderCaster *caster, CoreVec3 point) {
    const CoreGrid *model = caster->instance->model;
    point = render_point_in_model(caster->instance, point);
    for (int axis = 0; axis < 3; axis++)
        if (!(point.at[axis] >= 0 && point.at[axis] <= model->box.high.at[axis])) return false;
    return core_grid_get(model, nearest_cell(model, point)) != CORE_AIR;
}

bool render_caster_shades(const RenderCaster *caster, const CoreLight *light) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double gap =
            fabs(light->position.at[axis] - caster->centre.at[axis]) - caster->half_size.at[axis];
        squared += gap > 0 ? gap * gap : 0;
    }
    return squared < light->range * light->range &&
           (!light->bearer || light->bearer != caster->instance->owner) &&
           !render_caster_holds(caster, light->position);
}

// Cuts the stretch of a ray from `*start` to `*end` to the model's box. False if nothing is left.
static bool clip(const CoreGrid *model, CoreVec3 from, CoreVec3 direction, double *start,
                 double *end) {
    for (int axis = 0; axis < 3; axis++) {
        const double size = model->box.high.at[axis], along = direction.at[axis];
        if (along == 0 && !(from.at[axis] >= 0 && from.at[axis] < size)) return false;
        if (along == 0) continue;
        const double at_low = -from.at[axis] / along, at_high = (size - from.at[axis]) / along;
        *start = fmax(*start, fmin(at_low, at_high));
        *end = fmin(*end, fmax(at_low, at_high));
    }
    return *start < *end;
}

bool render_caster_stops(const RenderCaster *caster, CoreVec3 from, CoreVec3 direction,
                         double distance) {
    const CoreGrid *model = caster->instance->model;
    from = render_point_in_model(caster->instance, from);
    direction = render_direction_in_model(caster->instance, direction);
    double time = 0;
    if (!clip(model, from, direction, &time, &distance)) return false;
    CoreCell cell = nearest_cell(model, core_vec3_add(from, core_vec3_scale(direction, time)));
    while (time < distance && core_box_contains(model->box, cell)) {
        if (core_grid_get(model, cell) != CORE_AIR) return true;
        int crossed = 0;
        time = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const double along = direction.at[axis];
            const double next =
                along == 0 ? INFINITY : (cell.at[axis] + (along > 0) - from.at[axis]) / along;
            if (next < time) crossed = axis;
            time = fmin(time, next);
        }
        cell.at[crossed] += direction.at[crossed] > 0 ? 1 : -1;
    }
    return false;
}

static uint64_t hash_vector(uint64_t hash, CoreVec3 vector) {
    uint64_t words[3];
    memcpy(words, vector.at, sizeof words);
    for (int axis = 0; axis < 3; axis++) hash = core_mix64(hash ^ words[axis]);
    return hash;
}

uint64_t render_hash_casters(const RenderCasters *casters, const CoreLight *light) {
    uint64_t hash = 0;
    for (int index = 0; index < casters->count; index++) {
        const CoreInstance *instance = casters->at[index].instance;
        if (!render_caster_shades(&casters->at[index], light)) continue;
        hash = hash_vector(core_mix64(hash + (uintptr_t)instance->model), instance->origin);
        for (int axis = 0; axis < 3; axis++) hash = hash_vector(hash, instance->axes[axis]);
    }
    return hash;
}
