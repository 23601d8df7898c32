#include "engine/hud/models.h"

#include "render/casters.h"

static bool is_clear(const void *palette, CoreMaterialId material) {
    return core_palette_get(palette, material)->transparency > 0;
}

static CoreVec3 in_world(const CoreInstance *instance, CoreVec3 normal) {
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        sum = core_vec3_add(sum, core_vec3_scale(instance->axes[axis], normal.at[axis]));
    return core_vec3_normalize(sum);
}

static int face_against(const CoreShapeRay *ray, int axis) {
    return 2 * axis + (ray->direction.at[axis] < 0);
}

// Narrows the ray to the model's box. False if it misses.
static bool enter_box(CoreCell size, CoreShapeRay *ray) {
    for (int axis = 0; axis < 3; axis++) {
        const double from = ray->origin.at[axis], rate = ray->direction.at[axis];
        if (rate == 0) {
            if (from < 0 || from >= size.at[axis]) return false;
            continue;
        }
        const double low = -from / rate, high = (size.at[axis] - from) / rate;
        if (core_min_real(low, high) > ray->enter) {
            ray->enter = core_min_real(low, high);
            ray->face = face_against(ray, axis);
        }
        ray->leave = core_min_real(ray->leave, core_max_real(low, high));
    }
    return ray->enter < ray->leave;
}

static bool hit_cell(const CorePalette *palette, CoreMaterialId material, const CoreShapeRay *ray,
                     CoreShapeHit *hit) {
    static const CoreGeometry cube;
    if (core_geometry_of(palette, material)) return core_shape_hit(palette, material, ray, hit);
    if (ray->face == CORE_NO_FACE || (ray->passes && is_clear(palette, material))) return false;
    *hit = (CoreShapeHit){ray->enter, .face = ray->face, .material = material};
    hit->normal.at[ray->face / 2] = ray->face & 1 ? 1 : -1;
    core_geometry_tile_place(
        &cube, ray->face, core_vec3_add(ray->origin, core_vec3_scale(ray->direction, ray->enter)),
        hit->place);
    return true;
}

bool engine_trace_model(const CorePalette *palette, const CoreInstance *instance,
                        const EngineModelRay *ray, CoreShapeHit *hit) {
    const CoreGrid *model = instance->model;
    CoreShapeRay whole = {render_point_in_model(instance, ray->origin),
                          render_direction_in_model(instance, ray->direction),
                          .leave = ray->farthest,
                          .face = CORE_NO_FACE,
                          .passes = ray->passes_clear_cells ? is_clear : NULL,
                          .context = palette};
    if (!enter_box(model->box.high, &whole)) return false;
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] =
            (int32_t)core_clamp_real(whole.origin.at[axis] + whole.enter * whole.direction.at[axis],
                                     0, model->box.high.at[axis] - 1);
    for (CoreShapeRay part = whole; core_box_contains(model->box, cell);) {
        int crossed = -1;
        part.origin = core_vec3_subtract(whole.origin, core_cell_corner(cell));
        part.leave = whole.leave;
        for (int axis = 0; axis < 3; axis++) {
            const double rate = part.direction.at[axis];
            const double time = rate == 0 ? INFINITY : ((rate > 0) - part.origin.at[axis]) / rate;
            if (time < part.leave) part.leave = time, crossed = axis;
        }
        const CoreMaterialId material = core_grid_get(model, cell);
        if (material && hit_cell(palette, material, &part, hit)) {
            hit->normal = in_world(instance, hit->normal);
            return true;
        }
        if (crossed < 0) break;
        cell.at[crossed] += part.direction.at[crossed] > 0 ? 1 : -1;
        part.enter = part.leave;
        part.face = face_against(&part, crossed);
    }
    return false;
}
