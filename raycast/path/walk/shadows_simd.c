// Shadow rays. They cannot bend, so they go straight through clear cells, and lose what a slab of
// each would take.
#include "raycast/path/walk/lobes.h"
#include "raycast/path/walk/media.h"
#include "raycast/path/walk/stages.h"

enum { MOST_BOUNDARIES = 2048 };

// Light from the sky is bent steeply down by a liquid's top, and so crosses less of it. What the
// liquid scatters goes mostly on, so only a cloud's is lost.
SIMD_INLINE void cross_medium(const PathFrame *frame, Ints here, Floats rise, Ints is_endless,
                              Floats length, Floats light[3]) {
    const Ints is_liquid = path_has((Ints)PATH_FINISH(frame, here, traits), PATH_IS_LIQUID);
    const Floats index = PATH_FINISH(frame, here, index);
    const Floats steep =
        floats_sqrt(floats_max(1.0f - (1.0f - rise * rise) / (index * index), floats(1e-6f)));
    length *= floats_select(is_liquid & is_endless, floats_abs(rise) / steep, floats(1));
    const Floats scattering = raycast_where(~is_liquid, PATH_FINISH(frame, here, scattering));
    PATH_EACH_AXIS (channel)
        light[channel] *= path_decay(
            length * (PATH_FINISH_CHANNEL(frame, here, absorption, channel) + scattering));
}

// Gives the lanes that some light gets through.
SIMD_INLINE Ints cross_boundary(const PathFrame *frame, Ints here, Ints beyond, Ints lanes,
                                Floats cosine, bool must_not_bend, Floats light[3]) {
    const Floats indices[2] = {PATH_FINISH(frame, here, index), PATH_FINISH(frame, beyond, index)};
    const Floats ratio = floats_min(indices[0], indices[1]) / floats_max(indices[0], indices[1]);
    const Ints is_glass_here = path_has((Ints)PATH_FINISH(frame, here, traits), PATH_IS_GLASS);
    Floats refracted;
    const Floats share =
        floats_select(is_glass_here, floats(1), PATH_FINISH(frame, beyond, mean_transparency)) *
        (1.0f - path_fresnel(cosine, ratio, &refracted));
    path_tint(frame, here, beyond, lanes, light);
    PATH_EACH_AXIS (channel) light[channel] *= share;
    if (must_not_bend) lanes &= ints_equal((Ints)ratio, (Ints)floats(1));
    return lanes &
           floats_less(floats(1e-7f * frame->white), floats_max(path_brightest(light), -light[0]));
}

SIMD_INLINE void arrive(PathWorker *worker, Ints lanes, Ints target, const Floats light[3]) {
    path_deposit(worker, lanes, target, light);
    const Floats level = floats_clamp(path_luminance(light) * worker->frame->exposure, 0, 16);
    int32_t *tally = worker->shadows.tally;
    ints_store(tally, ints_load(tally) + (lanes & ints_round(level * (float)PATH_TALLY_UNIT)));
}

static void go_on(PathWorker *worker, int first, Ints live, bool must_not_bend, bool has_owners) {
    const PathFrame *frame = worker->frame;
    PathShadows *shadows = &worker->shadows;
    const Floats time =
        floats_max(raycast_key_times(ints_load(&worker->hits.key[first])), floats(0));
    const Floats reach = floats_load(&shadows->rays.limit[first]);
    const Ints target = ints_load(&shadows->target[first]),
               medium = live & ints_load(&shadows->rays.medium[first]);
    const Ints arrives = live & floats_less_equal(reach, time), here = path_finish_places(medium);
    Floats origin[3], direction[3], light[3];
    PATH_LOAD(shadows->rays.origin, first, origin);
    PATH_LOAD(shadows->rays.direction, first, direction);
    PATH_LOAD(shadows->light, first, light);
    if (path_any(-medium))
        cross_medium(frame, here, direction[1], floats_less(floats(1e30f), reach),
                     floats_min(floats_min(time, reach), floats(1e9f)), light);
    arrive(worker, arrives, target, light);
    Ints lanes = live & ~arrives;
    if (frame->objects.count) lanes &= ints_load(&worker->objects_met[first]) >> 31;
    if (!path_any(lanes)) return;
    const Ints material = lanes & ints_load(&worker->hits.material[first]) & 0xffff;
    const Ints beyond = path_finish_places(material);
    lanes &= path_is_positive(PATH_FINISH(frame, beyond, transparency));
    if (!path_any(lanes)) return;
    PathContact contact;
    path_touch_cell(worker, first, origin, direction, raycast_where(lanes, time), &contact);
    lanes = cross_boundary(frame, here, beyond, lanes, -raycast_dot(direction, contact.normal),
                           must_not_bend, light);
    PATH_EACH_AXIS (axis) origin[axis] = contact.place[axis] - contact.gap * contact.normal[axis];
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    const int end = shadows->count;
    path_store_packed(shadows->rays.origin, end, origin, packing);
    path_store_packed(shadows->rays.direction, end, direction, packing);
    path_store_packed(shadows->light, end, light, packing);
    floats_store_packed(&shadows->rays.limit[end], reach - time - 4.0f * contact.gap, packing);
    ints_store_packed(&shadows->rays.medium[end], path_beyond(worker, first, medium, material),
                      packing);
    ints_store_packed(&shadows->target[end], target, packing);
    if (has_owners)
        ints_store_packed(&shadows->owner[end], ints_load(&shadows->owner[first]), packing);
    shadows->count += packing.count;
}

SIMD_INLINE void arrive_or_end(PathWorker *worker, int first, Ints live) {
    const PathShadows *shadows = &worker->shadows;
    const Floats time = (Floats)ints_load(&worker->hits.key[first]);
    Floats light[3];
    PATH_LOAD(shadows->light, first, light);
    arrive(worker, live & floats_less_equal(floats_load(&shadows->rays.limit[first]), time),
           ints_load(&shadows->target[first]), light);
}

int32_t path_cast_shadows(PathWorker *worker, bool must_not_bend, bool has_owners) {
    const PathFrame *frame = worker->frame;
    PathShadows *shadows = &worker->shadows;
    const bool has_clear = frame->finishes->has_clear;
    ints_store(shadows->tally, ints(0));
    for (int round = 0; round < MOST_BOUNDARIES && shadows->count > 0; round++) {
        const int count = shadows->count;
        path_find_cells(worker, &shadows->rays, count,
                        has_clear ? PATH_FINDS_BOUNDARIES : PATH_FINDS_KEYS);
        if (frame->objects.count)
            path_meet_objects(&frame->objects, &shadows->rays, count,
                              (PathObjectQuery){.owners = has_owners ? shadows->owner : NULL},
                              &worker->hits, worker->objects_met);
        shadows->count = 0;
        PATH_EACH_VECTOR (first, count) {
            if (has_clear)
                go_on(worker, first, path_lanes_before(first, count), must_not_bend, has_owners);
            else
                arrive_or_end(worker, first, path_lanes_before(first, count));
        }
    }
    shadows->count = 0;
    int32_t total = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++) total += shadows->tally[lane];
    return total;
}
