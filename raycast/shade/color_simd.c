// Follows the eye's rays through the world, front to back, to the colour pass.
//
// A ray that meets a transparent material is traced again, passing through that material. So each
// such material tints it once, however many panes of it lie in the way.
#include "raycast/shade/matte.h"
#include "raycast/worker.h"

static void start_in_liquid(const RaycastFrame *frame, RaycastPath *path) {
    const RaycastLook *look = &frame->looks[frame->eye_liquid];
    path->in_liquid = ints(-1);
    Floats rise = path->direction[1];
    // Seen from below at a low angle, the surface mirrors the depths, as if it were much farther.
    Floats to_surface = (frame->eye_depth + 1.5f * (1.0f - rise) / (rise * rise)) / rise;
    path->liquid_end = floats_select(floats_less(floats(0), rise), to_surface, floats(INFINITY));
    for (int channel = 0; channel < 3; channel++) {
        // Daylight fades with depth, and the water is brighter towards the surface.
        float absorption = look->absorption[channel];
        Floats daylight = raycast_decay(floats(0.25f * absorption * frame->eye_depth));
        path->through.of[channel] = daylight;
        path->absorption.of[channel] = floats(0.3f * absorption + 0.015f);
        path->depths.of[channel] =
            raycast_unpack_albedo(ints((int32_t)look->albedo), channel) *
            (frame->sky.skylight[channel] + 0.3f * frame->sky.sunlight[channel]) *
            (0.8f + 0.5f * rise);
    }
}

static void aim_paths(RaycastWorker *worker) {
    RAYCAST_EACH_VECTOR (vector, worker->view.blocks) {
        const Floats *direction = worker->view.rays[vector].direction;
        Floats scale = 1.0f / raycast_length(direction);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            worker->paths.directions[vector][axis] = direction[axis] * scale;
    }
}

SIMD_INLINE void start_path(const Floats direction[3], RaycastPath *path) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        path->direction[axis] = direction[axis];
        path->color.of[axis] = path->escaped.of[axis] = floats(0);
        path->through.of[axis] = floats(1);
    }
    path->travelled = floats(0);
    path->in_liquid = ints(0);
}

// From now on, the worker keeps the paths of this vector.
static void open_paths(RaycastWorker *worker, int vector) {
    RaycastPaths *paths = &worker->paths;
    if (paths->open.of[vector]) return;
    raycast_lanes_add(&paths->open, vector, paths->lanes->of[vector]);
    start_path(paths->directions[vector], &paths->of[vector]);
    paths->passed[vector] = ints(worker->frame->eye_liquid);
    if (worker->frame->eye_liquid != CORE_AIR) start_in_liquid(worker->frame, &paths->of[vector]);
}

SIMD_INLINE void cross_liquid(RaycastPath *path, Ints lanes, Floats distance) {
    Floats length = floats_min(distance, path->liquid_end) - path->travelled;
    length = raycast_where(lanes, floats_clamp(length, 0, 1e6f));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats clear = raycast_decay(raycast_where(lanes, length * path->absorption.of[channel]));
        path->color.of[channel] += raycast_where(lanes, path->through.of[channel] * (1.0f - clear) *
                                                            path->depths.of[channel]);
        path->through.of[channel] *= clear;
    }
}

SIMD_INLINE void advance_in_air(const RaycastSky *sky, RaycastPath *path, Ints lanes, Ints found,
                                Ints in_air, Floats distance) {
    Floats escaping = floats_select(lanes & ~found, floats(1),
                                    raycast_where(in_air, raycast_fade(sky, distance)));
    if (ints_sign_bits(floats_less(floats(0), escaping))) {
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            path->escaped.of[channel] += path->through.of[channel] * escaping;
            path->through.of[channel] *= 1.0f - escaping;
        }
    }
    if (ints_sign_bits(in_air))
        raycast_pass_through_air(sky, path->direction,
                                 raycast_where(in_air, distance - path->travelled), &path->color,
                                 &path->through);
    path->travelled = floats_select(found, distance, path->travelled);
}

// Moves `lanes` on to their hits. Those that found none escape.
SIMD_INLINE void advance(const RaycastSky *sky, RaycastPath *path, Ints lanes, Ints found,
                         Floats distance) {
    Ints in_liquid = lanes & path->in_liquid;
    if (ints_sign_bits(in_liquid)) cross_liquid(path, in_liquid, distance);
    advance_in_air(sky, path, lanes, found, found & ~path->in_liquid, distance);
}

static SvoFilter filter_for(int32_t passed) {
    if (passed == -1) return (SvoFilter){.skips_all = true};
    return (SvoFilter){
        .skipped = {(CoreMaterialId)passed, (CoreMaterialId)((uint32_t)passed >> 16)}};
}

// Ends the rays that meet an object before their next cell, and gives the rest.
static RaycastLanes stop_at_objects(RaycastWorker *worker, const RaycastLanes *lanes) {
    if (!worker->object_lanes.blocks) return *lanes;
    RaycastLanes rest = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const RaycastObjectHits *hits = &worker->object_hits[vector];
        unsigned stopped = lanes->of[vector] & worker->object_lanes.of[vector];
        if (stopped)
            stopped &=
                ints_sign_bits(raycast_object_is_nearer(hits, worker->view.hits[vector].distance));
        raycast_lanes_add(&rest, vector, lanes->of[vector] & ~stopped);
        if (!stopped) continue;
        RaycastPath *path = &worker->paths.of[vector];
        Ints hit = ints_from_lane_bits(stopped);
        advance(&worker->frame->sky, path, hit, hit, hits->distance);
        for (int channel = 0; channel < 3; channel++)
            path->color.of[channel] +=
                raycast_where(hit, path->through.of[channel] * hits->color.of[channel]);
    }
    return rest;
}

static void texture_view(RaycastWorker *worker, const RaycastLanes *found) {
    RAYCAST_EACH_LIVE_VECTOR (vector, found)
        raycast_texture_surface(worker, &worker->view, vector, found->of[vector],
                                &worker->view_surfaces[vector], &worker->view_texels[vector]);
}

// Out of line, so that it does not slow the loop of pictures with no textures.
__attribute__((noinline)) static RaycastColors
shade_textured(const RaycastWorker *worker, int vector, const RaycastTexels *texels) {
    return raycast_shade_matte(&worker->frame->sky, &worker->view, vector,
                               &worker->view_surfaces[vector], texels);
}

SIMD_INLINE void develop_over_sky(const RaycastSky *sky, RaycastColors color,
                                  const RaycastColors *shares, const Floats direction[3],
                                  RaycastPixels *pixels) {
    const Floats *escaped = shares->of;
    if (ints_sign_bits(floats_less(floats(0), escaped[0] + escaped[1] + escaped[2]))) {
        RaycastColors behind = raycast_sky_color(sky, direction);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            color.of[channel] += escaped[channel] * behind.of[channel];
    }
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        pixels->color[channel] = raycast_tone_curve(color.of[channel]);
    pixels->alpha = floats(1);
}

SIMD_INLINE void add_matte(RaycastPath *path, Ints lanes, const RaycastColors *matte) {
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        path->color.of[channel] +=
            raycast_where(lanes, path->through.of[channel] * matte->of[channel]);
}

// Most rays end at the sky or at their first surface. Their paths need never leave the registers,
// though the arithmetic is the same. Gives the other lanes, with their paths open.
static RaycastLanes shade_plain_vectors(RaycastWorker *worker, const RaycastLanes *lanes,
                                        const RaycastLanes *found) {
    const RaycastSky *sky = &worker->frame->sky;
    RaycastLanes others = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const RaycastSurface *surface = &worker->view_surfaces[vector];
        unsigned hits = found->of[vector];
        if (worker->paths.open.of[vector] || (hits && ((ints_sign_bits(surface->albedo) & hits) ||
                                                       raycast_view_texels(worker, vector)))) {
            open_paths(worker, vector);
            raycast_lanes_add(&others, vector, lanes->of[vector]);
            continue;
        }
        RaycastPath path;
        start_path(worker->paths.directions[vector], &path);
        Ints hit = ints_from_lane_bits(hits);
        advance_in_air(sky, &path, ints(-1), hit, hit, worker->view.hits[vector].distance);
        if (hits) {
            RaycastColors matte = raycast_shade_matte(sky, &worker->view, vector, surface, NULL);
            add_matte(&path, hit, &matte);
        }
        develop_over_sky(sky, path.color, &path.escaped, worker->paths.directions[vector],
                         &worker->pixels[vector]);
    }
    return others;
}

// Traces one group of rays to their next surface, and adds to `passing` those that go through it.
static RaycastLanes shade_layer(RaycastWorker *worker, const RaycastLanes *group, int32_t passed,
                                RaycastLanes *passing) {
    const RaycastSky *sky = &worker->frame->sky;
    RaycastBeam *beam = &worker->view;
    RaycastQuery query = worker->frame->primary;
    query.filter = filter_for(passed);
    raycast_beam_restart(beam, group);
    raycast_trace(&worker->tracer, &query, beam);
    if (worker->depths && passed == worker->frame->eye_liquid)
        raycast_note_first_depths(worker, group);
    const RaycastLanes unstopped = stop_at_objects(worker, group), *lanes = &unstopped;
    RaycastLanes found = raycast_beam_found(beam, lanes), reflecting = {0};
    raycast_light_hits(worker, beam, &found, worker->view_surfaces);
    if (worker->frame->has_textures) texture_view(worker, &found);
    raycast_light_from_objects(worker, &found);

    const RaycastLanes open = shade_plain_vectors(worker, lanes, &found);
    RAYCAST_EACH_LIVE_VECTOR (vector, &open) {
        RaycastPath *path = &worker->paths.of[vector];
        Ints hit = ints_from_lane_bits(found.of[vector]);
        advance(sky, path, ints_from_lane_bits(lanes->of[vector]), hit,
                beam->hits[vector].distance);
        if (!found.of[vector]) continue;
        const RaycastSurface *surface = &worker->view_surfaces[vector];
        const RaycastTexels *texels = raycast_view_texels(worker, vector);
        RaycastColors matte = texels ? shade_textured(worker, vector, texels)
                                     : raycast_shade_matte(sky, beam, vector, surface, NULL);
        add_matte(path, hit & ~(surface->albedo >> 31), &matte);
        unsigned others = ints_sign_bits(hit & surface->albedo);
        if (others) raycast_shade_finish(worker, vector, others, &matte, &reflecting, passing);
    }
    raycast_shade_reflections(worker, &reflecting);
    return found;
}

static void develop_alone(const RaycastPath *path, RaycastPixels *pixels) {
    const Floats *escaped = path->escaped.of;
    // What gets through in every colour is transparency; the rest tints, as if seen against grey.
    Floats clear = floats_min(floats_min(escaped[0], escaped[1]), escaped[2]);
    pixels->alpha = 1.0f - clear;
    Floats scale = 1.0f / floats_max(pixels->alpha, floats(1e-6f));
    for (int channel = 0; channel < 3; channel++)
        pixels->color[channel] = raycast_tone_curve(
            (path->color.of[channel] + 0.5f * (escaped[channel] - clear)) * scale);
}

int raycast_shade_color(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    raycast_beam_make_rays(&worker->view);
    aim_paths(worker);
    raycast_hit_objects(worker, lanes);
    RaycastPaths *paths = &worker->paths;
    paths->lanes = lanes;
    paths->open = (RaycastLanes){0};
    bool may_be_plain = frame->eye_liquid == CORE_AIR && !frame->options.is_model &&
                        frame->options.background == RAYCAST_BACKGROUND_SKY &&
                        frame->options.method == RAYCAST_TILE_WALK;
    const RaycastLanes *opened = may_be_plain ? &worker->object_lanes : lanes;
    RAYCAST_EACH_LIVE_VECTOR (vector, opened) open_paths(worker, vector);
    raycast_light_objects(worker);
    RaycastLanes passing = {0}, group;
    RaycastLanes found = shade_layer(worker, lanes, frame->eye_liquid, &passing);
    while (passing.blocks) {
        int32_t passed = raycast_lanes_take_group(&passing, worker->paths.passed, &group);
        shade_layer(worker, &group, passed, &passing);
    }
    if (worker->depths) raycast_note_last_depths(worker, &paths->open);
    if (frame->options.is_model && frame->options.background == RAYCAST_BACKGROUND_SKY &&
        frame->sky.sun[1] > 0)
        raycast_shade_floor(worker, lanes);
    raycast_lanes_join(&found, &worker->object_lanes);
    RAYCAST_EACH_LIVE_VECTOR (vector, &paths->open) {
        const RaycastPath *path = &paths->of[vector];
        if (frame->options.background == RAYCAST_BACKGROUND_SKY)
            develop_over_sky(&frame->sky, path->color, &path->escaped, path->direction,
                             &worker->pixels[vector]);
        else
            develop_alone(path, &worker->pixels[vector]);
    }
    return raycast_lanes_count(frame->eye_liquid == CORE_AIR ? &found : lanes);
}
