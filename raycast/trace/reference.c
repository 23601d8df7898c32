// The slow, obvious reference for the walks: no tree, level of detail or single precision.
#include "core/cells/shape_ray.h"
#include "raycast/trace/piece.h"
#include "raycast/trace/tracer.h"

static bool never_returns(CoreBox box, CoreCell cell, const float direction[3]) {
    for (int axis = 0; axis < 3; axis++)
        if ((cell.at[axis] < box.low.at[axis] && direction[axis] <= 0) ||
            (cell.at[axis] >= box.high.at[axis] && direction[axis] >= 0))
            return true;
    return false;
}

typedef struct {
    double time;
    int axis;
} Crossing;

static int32_t key_of(Crossing crossing) {
    return ((int32_t)core_float_bits((float)crossing.time) & ~RAYCAST_KEY_AXIS) | crossing.axis;
}

static Crossing way_out(const RaycastRay *ray, CoreCell cell) {
    Crossing soonest = {INFINITY, 0};
    for (int axis = 0; axis < 3; axis++) {
        if (ray->direction[axis] == 0) continue;
        double plane = (double)cell.at[axis] + (ray->direction[axis] > 0);
        double time =
            (plane - ray->origin.cell.at[axis] - ray->origin.fraction[axis]) / ray->direction[axis];
        if (time < soonest.time) soonest = (Crossing){time, axis};
    }
    return soonest;
}

typedef struct {
    const SvoFilter *filter;
    const CorePalette *palette;
} Passer;

static bool passes(const void *context, CoreMaterialId material) {
    const Passer *passer = context;
    return !svo_filter_stops_at(passer->filter, passer->palette, material);
}

// As in a piece's word.
static int plane_with_normal(const CorePiece *piece, CoreVec3 normal, const float direction[3]) {
    for (int i = 0; i < piece->plane_count; i++) {
        const CoreVec3 own = raycast_normal_against(&piece->planes[i], direction);
        if (core_vec3_dot(core_vec3_normalize(own), normal) > 0.999) return i + 1;
    }
    return 0;
}

// `hit` has the key at which the ray came into the cell.
static bool meets_shape(const Passer *passer, CoreMaterialId id, const RaycastRay *ray,
                        CoreCell cell, Crossing entry, RaycastRayHit *hit) {
    CoreShapeRay own = {.enter = entry.time,
                        .leave = way_out(ray, cell).time,
                        .face = hit->key == RAYCAST_INSIDE
                                    ? CORE_NO_FACE
                                    : 2 * entry.axis + (ray->direction[entry.axis] < 0),
                        .passes = passes,
                        .context = passer};
    for (int axis = 0; axis < 3; axis++) {
        own.origin.at[axis] =
            (double)ray->origin.cell.at[axis] - cell.at[axis] + ray->origin.fraction[axis];
        own.direction.at[axis] = ray->direction[axis];
    }
    const CoreGeometry *geometry = core_geometry_of(passer->palette, id);
    hit->has_grazed |= raycast_shape_is_fine(passer->palette, id) &&
                       (geometry->has_own_materials || !passes(passer, id));
    CoreShapeHit found;
    if (!core_shape_hit(passer->palette, id, &own, &found)) return false;
    const CorePiece *piece = &geometry->pieces[found.piece];
    hit->key = found.is_inside ? RAYCAST_INSIDE : key_of((Crossing){found.time, found.face / 2});
    hit->piece = raycast_piece_word(id, found.piece, piece) |
                 plane_with_normal(piece, found.normal, ray->direction);
    return true;
}

RaycastRayHit raycast_march_reference(RaycastTracer *tracer, const RaycastQuery *query,
                                      const RaycastRay *ray, CoreCell *cell) {
    const CoreSource *source = &tracer->reader->tree->source;
    const Passer passer = {&query->filter, source->palette};
    CoreBox box = core_box_intersect(query->limits, source->extent);
    const float *direction = ray->direction;
    double last_time =
        query->distance / core_vec3_length(core_vec3(direction[0], direction[1], direction[2]));
    *cell = ray->origin.cell;
    Crossing entry = {0, 0};
    RaycastRayHit hit = {.key = RAYCAST_INSIDE};
    while (!never_returns(box, *cell, direction) &&
           core_float_from_bits((uint32_t)hit.key) <= last_time * (1 + 0x1p-16)) {
        const CoreMaterialId id =
            core_box_contains(box, *cell) ? raycast_tracer_cell(tracer, *cell, 0) : CORE_AIR;
        if (core_geometry_of(source->palette, id)
                ? meets_shape(&passer, id, ray, *cell, entry, &hit)
                : !passes(&passer, id))
            return hit;
        entry = way_out(ray, *cell);
        cell->at[entry.axis] += direction[entry.axis] > 0 ? 1 : -1;
        hit.key = key_of(entry);
    }
    hit.key = RAYCAST_NO_HIT;
    return hit;
}
