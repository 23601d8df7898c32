// Draws each path's next direction from its vertex's lobe.
#include "raycast/path/walk/lobes.h"
#include "raycast/path/walk/media.h"
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

// Puts a direction on the side of the surface that the normal, or with `behind` its opposite, is
// on.
SIMD_INLINE void fold(const Floats normal[3], Ints lanes, Ints behind, Floats direction[3]) {
    Floats folded[3];
    path_reflect(direction, normal, folded);
    path_choose(lanes & (floats_less(raycast_dot(direction, normal), floats(0)) ^ behind), folded,
                direction);
}

// Scales the part of a vector that lies across the normal.
SIMD_INLINE void stretch(const Floats v[3], const Floats normal[3], Floats alpha, Floats unit[3]) {
    const Floats along = raycast_dot(v, normal);
    PATH_EACH_AXIS (axis)
        unit[axis] = alpha * (v[axis] - along * normal[axis]) + (along + 1e-9f) * normal[axis];
    raycast_normalize(unit, unit);
}

// A GGX facet that the ray can see, by spherical caps (Dupuy and Benyoub, 2023).
SIMD_INLINE void draw_facet(const PathVertex *vertex, Floats u, Floats v, Floats facet[3]) {
    Floats view[3], cap[3], x, y;
    PATH_EACH_AXIS (axis) view[axis] = -vertex->incoming[axis];
    stretch(view, vertex->bumped, vertex->alpha, view);
    const Floats rise = floats_max(raycast_dot(view, vertex->bumped), floats(0));
    const Floats z = (1.0f - u) * (1.0f + rise) - rise;
    path_on_circle(v, floats_max(1.0f - z * z, floats(0)), &x, &y);
    path_turn_to(vertex->bumped, x, y, z, cap);
    raycast_add_three(cap, view);
    stretch(cap, vertex->bumped, vertex->alpha, facet);
    path_choose(~path_is_positive(vertex->alpha), vertex->bumped, facet);
}

// Radiance is denser in a denser medium, by the square of the index.
SIMD_INLINE void cross_surface(PathWorker *worker, int first, const PathVertex *vertex,
                               Ints lanes) {
    PathStates *paths = &worker->paths;
    const Ints medium = ints_load(&paths->rays.medium[first]),
               beyond = ints_load(&paths->beyond[first]);
    const Floats gap = raycast_where(lanes, floats_load(&paths->gap[first]));
    const Floats density =
        floats_select(lanes, vertex->index_ratio * vertex->index_ratio, floats(1));
    Floats weight[3], place[3];
    PATH_LOAD(paths->weight, first, weight);
    path_tint(worker->frame, path_finish_places(lanes & medium), path_finish_places(lanes & beyond),
              lanes, weight);
    PATH_EACH_AXIS (axis) {
        weight[axis] *= density;
        place[axis] = vertex->place[axis] - gap * vertex->normal[axis];
    }
    path_store(paths->weight, first, weight);
    path_store(paths->rays.origin, first, place);
    ints_store(&paths->rays.medium[first], ints_select(lanes, beyond, medium));
}

// Gives the lanes that cross the surface.
static Ints bounce_off_facets(PathWorker *worker, int first, const PathVertex *vertex,
                              const PathDice *dice, Floats u, Floats v, Floats direction[3]) {
    Floats facet[3], leaving[3], refracted;
    draw_facet(vertex, u, v, facet);
    path_reflect(vertex->incoming, facet, leaving);
    const Floats ratio = vertex->index_ratio;
    const Floats cosine = floats_clamp(-raycast_dot(vertex->incoming, facet), 0, 1);
    const Ints crosses =
        vertex->is_clear &
        floats_less_equal(path_fresnel(cosine, ratio, &refracted), path_roll(dice, PATH_SIDE));
    const Ints goes_straight = crosses & ints_equal((Ints)ratio, (Ints)floats(1));
    PATH_EACH_AXIS (axis)
        leaving[axis] = floats_select(
            crosses, ratio * vertex->incoming[axis] + (ratio * cosine - refracted) * facet[axis],
            leaving[axis]);
    raycast_normalize(leaving, leaving);
    path_choose(goes_straight, vertex->incoming, leaving);
    path_choose(vertex->is_glossy, leaving, direction);
    if (path_any(crosses)) cross_surface(worker, first, vertex, crosses);
    const Ints chain = ints_load(&worker->paths.chain[first]);
    const Ints longer =
        ((Ints)path_hash((Uints)chain + (Uints)(crosses & 0x27d4eb2f) + 0x165667b1) &
         ~PATH_IS_MIRRORED) |
        ((chain | ~crosses) & PATH_IS_MIRRORED);
    ints_store(&worker->paths.chain[first],
               ints_select(vertex->is_glossy & ~goes_straight, longer, chain));
    return crosses;
}

// A path that goes on through glass may still come to the lamp that its last vertex aimed at.
SIMD_INLINE void note_rivalry(PathWorker *worker, int first, const PathVertex *vertex, Ints crosses,
                              const Floats direction[3]) {
    PathStates *paths = &worker->paths;
    const Ints aims = path_aims_at_lamps(vertex);
    Ints goes_on = crosses;
    if (worker->frame->options.view.is_unbiased)
        goes_on &= ints_equal((Ints)vertex->index_ratio, (Ints)floats(1));
    const Floats rivalry =
        worker->lamp_importance * (path_density(vertex, vertex->alpha, direction) + 1e-9f);
    floats_store(
        &paths->rivalry[first],
        floats_select(aims, rivalry, raycast_where(goes_on, floats_load(&paths->rivalry[first]))));
    floats_store(&paths->blur[first],
                 floats_select(aims, floats(worker->lamp_blur), floats_load(&paths->blur[first])));
    floats_store(&paths->travelled[first],
                 raycast_where(~aims, floats_load(&paths->travelled[first])));
}

SIMD_INLINE void scatter(PathWorker *worker, int first) {
    PathVertex vertex;
    path_load_vertex(worker, first, &vertex);
    const PathDice dice = path_dice(worker, first);
    const Floats u = path_roll(&dice, PATH_TURN_U), v = path_roll(&dice, PATH_TURN_V);
    Floats direction[3], x, y, z = floats_sqrt(1.0f - u), squared_radius = u;
    if (path_any(vertex.is_cloud)) {
        z = floats_select(vertex.is_cloud, 1.0f - 2.0f * u, z);
        squared_radius = floats_select(vertex.is_cloud, 4.0f * u * (1.0f - u), u);
    }
    path_on_circle(v, squared_radius, &x, &y);
    path_turn_to(vertex.bumped, x, y, z, direction);
    const Ints crosses = path_any(vertex.is_glossy)
                             ? bounce_off_facets(worker, first, &vertex, &dice, u, v, direction)
                             : ints(0);
    if (!vertex.is_plain) fold(vertex.normal, ~vertex.is_cloud, crosses, direction);
    path_store(worker->paths.rays.direction, first, direction);
    if (worker->frame->lamps.count > 0) note_rivalry(worker, first, &vertex, crosses, direction);
    const Ints catches = path_has(vertex.state, PATH_CATCHES_SHADOW);
    if (!path_any(catches)) return;
    Floats weight[3];
    PATH_EACH_AXIS (channel) weight[channel] = -floats_load(&worker->paths.weight[channel][first]);
    path_escape(worker, catches, vertex.state, weight, direction);
}

void path_scatter(PathWorker *worker) {
    PATH_EACH_VECTOR (first, worker->count) scatter(worker, first);
    path_flush_escapes(worker);
}
