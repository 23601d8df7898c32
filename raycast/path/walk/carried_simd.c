// Aims at one of the lights that objects carry. They are points, with the raycaster's falloff.
#include "raycast/path/walk/lobes.h"
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"
#include "render/falloff.h"

enum { GROUP = 64 }; // Each vertex chooses one light from each group of so many.

typedef struct {
    float place[3], color[3], inverse_reach; // The last is 1 over the square of its range.
    int32_t bearer;
} Light;

static bool reaches(const PathFrame *frame, const CoreLight *given, const RaycastBounds *vertices,
                    Light *light) {
    const CoreVec3 place =
        core_vec3_subtract(given->position, core_cell_corner(frame->map->anchor));
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double gap = place.at[axis] - core_clamp_real(place.at[axis], vertices->low[axis],
                                                            vertices->high[axis]);
        squared += gap * gap;
    }
    if (!(squared < given->range * given->range)) return false;
    *light = (Light){.inverse_reach = 1 / (given->range * given->range),
                     .bearer = (int32_t)given->bearer};
    for (int axis = 0; axis < 3; axis++) {
        light->place[axis] = (float)place.at[axis];
        light->color[axis] = given->color[axis];
    }
    return true;
}

// Weighted reservoir sampling, by the light that each would give if nothing stood in its way.
SIMD_INLINE void aim(PathWorker *worker, int first, const Light *lights, int count) {
    PathVertex vertex;
    path_load_vertex(worker, first, &vertex);
    const PathDice dice = path_dice(worker, first);
    Uints bits = path_roll_bits(&dice, PATH_CARRIED);
    Floats total = floats(0), distance = floats(0), to[3] = {0}, color[3] = {0}, weight = floats(1);
    Ints bearer = ints(0);
    for (const Light *light = lights; light < lights + count; light++) {
        Floats towards[3];
        PATH_EACH_AXIS (axis) towards[axis] = light->place[axis] - vertex.place[axis];
        const Floats squared = raycast_dot(towards, towards) + 1e-12f,
                     length = floats_sqrt(squared);
        PATH_EACH_AXIS (axis) towards[axis] /= length;
        const Floats share =
            render_falloff(squared * light->inverse_reach) * PATH_PI *
            path_density(&vertex, floats_max(vertex.alpha, floats(2 * PATH_LEAST_ROUGH_ALPHA)),
                         towards);
        const Floats own = share * (light->color[0] + light->color[1] + light->color[2]);
        total += own;
        bits = bits * 747796405U + 2891336453U;
        const Ints is_chosen = floats_less(path_share(bits) * total, own);
        PATH_EACH_AXIS (axis)
            color[axis] = floats_select(is_chosen, share * light->color[axis], color[axis]);
        path_choose(is_chosen, towards, to);
        distance = floats_select(is_chosen, length, distance);
        weight = floats_select(is_chosen, own, weight);
        bearer = ints_select(is_chosen, ints(light->bearer), bearer);
    }
    PATH_EACH_AXIS (channel)
        color[channel] *= total / weight * floats_load(&worker->paths.weight[channel][first]);
    path_clamp(worker->frame, vertex.is_glossy, PATH_BRIGHTEST, color);
    const int end = worker->shadows.count;
    const SimdPacking packing =
        path_ask_shadow(worker, first, vertex.live & path_is_positive(distance), vertex.state,
                        vertex.place, to, distance, color);
    ints_store_packed(&worker->shadows.owner[end], bearer, packing);
}

void path_aim_at_carried(PathWorker *worker, const RaycastBounds *vertices) {
    const RenderScene *scene = &worker->frame->options.scene;
    for (int next = 0; next < scene->light_count;) {
        Light lights[GROUP];
        int count = 0;
        for (; next < scene->light_count && count < GROUP; next++)
            count += reaches(worker->frame, &scene->lights[next], vertices, &lights[count]);
        if (count == 0) return;
        PATH_EACH_VECTOR (first, worker->count) aim(worker, first, lights, count);
        path_cast_shadows(worker, false, true);
    }
}
