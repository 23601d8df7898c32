// Follows a batch of paths until the last has ended.
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

// How far each goes before its medium scatters it.
static void draw_flights(PathWorker *worker) {
    PathRays *rays = &worker->paths.rays;
    PATH_EACH_VECTOR (first, worker->count) {
        const Ints medium =
            path_lanes_before(first, worker->count) & ints_load(&rays->medium[first]);
        if (!path_any(-medium)) continue;
        const Ints places = path_finish_places(medium);
        const PathDice dice = path_dice(worker, first);
        const Floats depth = 1e-7f - path_logarithm(1.0f - path_roll(&dice, PATH_FLIGHT));
        floats_store(&rays->limit[first],
                     floats_abs(depth) / PATH_FINISH(worker->frame, places, scattering));
    }
}

static void find_hits(PathWorker *worker) {
    const PathFrame *frame = worker->frame;
    const PathRays *rays = &worker->paths.rays;
    const bool has_clear = frame->finishes->has_clear;
    if (has_clear) draw_flights(worker);
    path_find_cells(worker, rays, worker->count,
                    has_clear ? PATH_FINDS_BOUNDARIES : PATH_FINDS_CELLS);
    if (frame->objects.count)
        path_meet_objects(&frame->objects, rays, worker->count,
                          (PathObjectQuery){.is_from_eye = worker->depth == 0}, &worker->hits,
                          worker->objects_met);
}

// From here on, their light is soft, and leaves out the albedo.
static void finish_settling(PathWorker *worker) {
    PathStates *paths = &worker->paths;
    PATH_EACH_VECTOR (first, worker->count) {
        const Ints state = ints_load(&paths->state[first]),
                   lanes = path_has(state, PATH_IS_SETTLING);
        if (!path_any(lanes)) continue;
        ints_store(&paths->state[first], state | (lanes & PATH_SETTLED));
        PATH_EACH_AXIS (channel)
            floats_store(
                &paths->weight[channel][first],
                floats_select(lanes, floats(1), floats_load(&paths->weight[channel][first])));
    }
}

static RaycastBounds bound_vertices(const PathWorker *worker) {
    RaycastSpread spread;
    raycast_spread_start(&spread);
    PATH_EACH_VECTOR (first, worker->count) {
        Floats place[3];
        PATH_LOAD(worker->paths.rays.origin, first, place);
        raycast_spread_add(&spread, place, ints_sign_bits(path_lanes_before(first, worker->count)));
    }
    return raycast_spread_bounds(&spread);
}

// The light of suns and of points is nearly free of noise, and a filter would only blur its
// shadows and bumps. So on the vertex where a path settles, it is still sharp.
static void gather_light(PathWorker *worker) {
    const PathFrame *frame = worker->frame;
    const bool has_lamps = frame->lamps.count > 0 && !worker->ignores_lamps;
    const RaycastBounds vertices = has_lamps || frame->options.scene.light_count > 0
                                       ? bound_vertices(worker)
                                       : (RaycastBounds){0};
    if (frame->sun.shines) path_aim_at_sun(worker);
    path_aim_at_carried(worker, &vertices);
    if (frame->highlights.at) path_aim_at_highlights(worker);
    finish_settling(worker);
    if (has_lamps) path_aim_at_lamps(worker, &vertices);
}

void path_trace_block(PathWorker *worker, const PathBlock *block) {
    for (path_start_at_eye(worker, block);; worker->depth++) {
        find_hits(worker);
        path_arrive(worker);
        if (worker->count == 0) break;
        if (worker->frame->purpose == PATH_FOR_ZONES)
            finish_settling(worker);
        else
            gather_light(worker);
        path_scatter(worker);
    }
    path_flush_deposits(worker);
}
