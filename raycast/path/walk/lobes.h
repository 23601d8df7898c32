// How a vertex scatters light. Each lobe is defined by how its directions are drawn, so that none
// gains or loses any: a direction that would go into the surface is mirrored back out of it.
#ifndef RAYCAST_PATH_WALK_LOBES_H
#define RAYCAST_PATH_WALK_LOBES_H
#include "raycast/path/walk/vectors.h"

// A smoother surface is a mirror: a path does not settle there, or aim at lamps from it.
#define PATH_LEAST_ROUGH_ALPHA 0.04f

typedef struct {
    Ints live, state;
    Ints is_glossy, is_clear, is_cloud;
    bool is_plain; // Every lane is matte, with no bumps. The last four fields then mean nothing.
    Floats place[3], normal[3];
    Floats bumped[3];
    Floats incoming[3];
    Floats alpha;
    Floats index_ratio; // This side's over the other's.
} PathVertex;

SIMD_INLINE void path_load_vertex(const PathWorker *worker, int first, PathVertex *vertex) {
    const PathStates *paths = &worker->paths;
    const PathFrame *frame = worker->frame;
    vertex->live = path_lanes_before(first, worker->count);
    vertex->state = vertex->live & ints_load(&paths->state[first]);
    PATH_LOAD(paths->rays.origin, first, vertex->place);
    PATH_LOAD(paths->normal, first, vertex->normal);
    vertex->is_clear = path_is_lobe(vertex->state, PATH_CLEAR);
    vertex->is_cloud = path_is_lobe(vertex->state, PATH_CLOUD);
    vertex->is_glossy = vertex->is_clear | path_is_lobe(vertex->state, PATH_METAL);
    Ints is_fancy = vertex->is_glossy | vertex->is_cloud;
    PATH_EACH_AXIS (axis) {
        vertex->bumped[axis] =
            frame->has_bumps ? floats_load(&paths->bumped[axis][first]) : vertex->normal[axis];
        is_fancy |=
            vertex->live & ~ints_equal((Ints)vertex->bumped[axis], (Ints)vertex->normal[axis]);
    }
    vertex->is_plain = !path_any(is_fancy);
    PATH_LOAD(paths->rays.direction, first, vertex->incoming);
    vertex->alpha = vertex->is_plain ? floats(0) : floats_load(&paths->alpha[first]);
    vertex->index_ratio = floats(1);
    if (!path_any(vertex->is_clear)) return;
    const Ints here = path_finish_places(vertex->is_clear & ints_load(&paths->rays.medium[first])),
               beyond = path_finish_places(vertex->is_clear & ints_load(&paths->beyond[first]));
    vertex->index_ratio = PATH_FINISH(frame, here, index) / PATH_FINISH(frame, beyond, index);
}

// The share that a smooth surface between two clear things reflects, and the refracted cosine. A
// ray that starts inside a shape has no true normal, and a negative cosine would give no share.
SIMD_INLINE Floats path_fresnel(Floats cosine, Floats ratio, Floats *refracted) {
    cosine = floats_abs(cosine);
    *refracted =
        floats_sqrt(floats_max(1.0f - ratio * ratio * (1.0f - cosine * cosine), floats(0)));
    const Floats across = (ratio * cosine - *refracted) / (ratio * cosine + *refracted + 1e-20f),
                 along = (cosine - ratio * *refracted) / (cosine + ratio * *refracted + 1e-20f);
    return raycast_where(~ints_equal((Ints)ratio, (Ints)floats(1)),
                         0.5f * (across * across + along * along));
}

// Of reflecting in a GGX facet that the incoming ray can see.
SIMD_INLINE Floats path_glossy_density(const PathVertex *vertex, Floats alpha, const Floats to[3]) {
    Floats half[3];
    PATH_EACH_AXIS (axis) half[axis] = to[axis] - vertex->incoming[axis];
    const Floats length = floats_sqrt(raycast_dot(half, half)) + 1e-20f;
    const Floats upright = raycast_dot(half, vertex->bumped) / length, squared = alpha * alpha;
    const Floats facing = floats_max(-raycast_dot(vertex->incoming, vertex->bumped), floats(1e-4f));
    const Floats slope =
        floats_max(1.0f - upright * upright, floats(0)) + squared * upright * upright;
    const Floats masking = facing + floats_sqrt(squared + (1.0f - squared) * facing * facing);
    Floats density = squared / (2 * PATH_PI * slope * slope * masking + 1e-30f);
    if (path_any(vertex->is_clear)) {
        Floats refracted;
        density *=
            floats_select(vertex->is_clear,
                          path_fresnel(0.5f * length, vertex->index_ratio, &refracted), floats(1));
    }
    return raycast_where(path_is_positive(upright), density);
}

// The chance, for each unit of solid angle, that a path leaves in this direction without crossing
// the surface. Times the path's weight, it is also how much of the light from there the path takes.
SIMD_INLINE Floats path_density(const PathVertex *vertex, Floats alpha, const Floats to[3]) {
    const Floats rise = raycast_dot(to, vertex->normal);
    if (vertex->is_plain) return floats_max(rise, floats(0)) * (1 / PATH_PI);
    Floats under[3];
    path_reflect(to, vertex->normal, under);
    Floats density = (floats_max(raycast_dot(to, vertex->bumped), floats(0)) +
                      floats_max(raycast_dot(under, vertex->bumped), floats(0))) *
                     (1 / PATH_PI);
    // So that a plain lane gets the same bits among any others.
    Ints is_flat = ints(-1);
    PATH_EACH_AXIS (axis)
        is_flat &= ints_equal((Ints)vertex->bumped[axis], (Ints)vertex->normal[axis]);
    density = floats_select(is_flat, rise * (1 / PATH_PI), density);
    if (path_any(vertex->is_glossy))
        density = floats_select(vertex->is_glossy,
                                path_glossy_density(vertex, alpha, to) +
                                    path_glossy_density(vertex, alpha, under),
                                density);
    return floats_select(vertex->is_cloud, floats(1 / (4 * PATH_PI)),
                         raycast_where(path_is_positive(rise), density));
}

// Lanes that aim at lamps. The others find them by chance.
SIMD_INLINE Ints path_aims_at_lamps(const PathVertex *vertex) {
    if (vertex->is_plain) return vertex->live;
    return vertex->live & ~vertex->is_clear &
           (~vertex->is_glossy | floats_less_equal(floats(PATH_LEAST_ROUGH_ALPHA), vertex->alpha));
}

// A lamp is found both by aiming and by chance, and each way takes a share of its light, by how
// likely it was. `rivalry` is the direction's density, times the importance of all lamps there over
// the number of candidates. `blur` is the square of the distance within which they were all alike.
SIMD_INLINE Floats path_share_of_chance(Floats rivalry, Floats blur, Floats squared_distance,
                                        Floats brightness) {
    const Floats by_chance = rivalry * (squared_distance + blur);
    return by_chance / (by_chance + brightness * squared_distance + 1e-30f);
}
#endif
