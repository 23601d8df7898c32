// Follows the eye's rays through the world, front to back, to the colour pass.
//
// A ray that meets a transparent material is traced again, passing through that material. So each
// such material tints it once, however many panes of it lie in the way.
#include "raycast/tile/bed.h"
#include "raycast/tile/clouds.h"
#include "raycast/tile/liquid.h"
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

static void start_in_liquid(const RaycastFrame *frame, RaycastPath *path) {
    const RenderLook *look = &frame->looks[frame->eye_liquid];
    path->in_liquid = ints(-1);
    path->liquid_detail = ints(0);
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
            render_unpack_albedo(ints((int32_t)look->albedo), channel) *
            (frame->sky.skylight[channel] + 0.3f * frame->sky.sunlight[channel]) *
            ((0.8f + 0.5f * rise) * frame->sky.eye_daylight);
    }
}

static void aim_paths(RaycastWorker *worker) {
    RAYCAST_EACH_VECTOR (vector, worker->view.blocks)
        raycast_normalize(worker->view.rays[vector].direction, worker->paths.directions[vector].of);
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
    start_path(paths->directions[vector].of, &paths->of[vector]);
    if (worker->frame->eye_liquid != CORE_AIR) start_in_liquid(worker->frame, &paths->of[vector]);
}

SIMD_INLINE void cross_liquid(RaycastPath *path, Ints lanes, Floats length) {
    length = raycast_where(lanes, floats_clamp(length, 0, 1e6f));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats clear = raycast_decay(raycast_where(lanes, length * path->absorption.of[channel]));
        path->color.of[channel] += raycast_where(lanes, path->through.of[channel] * (1.0f - clear) *
                                                            path->depths.of[channel]);
        path->through.of[channel] *= clear;
    }
}

SIMD_INLINE void advance_in_air(const RenderSky *sky, RaycastPath *path, Ints lanes, Ints found,
                                Ints in_air, Floats distance, Floats haze) {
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
                                 raycast_where(in_air, (distance - path->travelled) * haze),
                                 &path->color, &path->through);
    path->travelled = floats_select(found, distance, path->travelled);
}

// Moves `lanes` on to their hits, of which `on_cells` are not objects. Those that found none
// escape.
SIMD_INLINE void advance(RaycastWorker *worker, size_t vector, Ints lanes, Ints found,
                         unsigned on_cells) {
    const RaycastFrame *frame = worker->frame;
    RaycastPath *path = &worker->paths.of[vector];
    const Floats distance = worker->view.hits[vector].distance;
    const Ints in_liquid = lanes & path->in_liquid;
    if (ints_sign_bits(in_liquid)) {
        Floats length = floats_min(distance, path->liquid_end) - path->travelled;
        const Ints is_out = raycast_leave_liquid(worker, vector, in_liquid, &length);
        path->in_liquid &= ~is_out;
        path->travelled += raycast_where(is_out, length);
        const Ints on_bed = in_liquid & ~is_out & ints_from_lane_bits(on_cells) &
                            ints_less(ints(0), worker->view.detail[vector]);
        if (ints_sign_bits(on_bed) && frame->eye_liquid == CORE_AIR &&
            svo_has_soundings(worker->tracer.reader->tree))
            length = raycast_sound_bed(worker, vector, on_bed, length);
        cross_liquid(path, in_liquid, length);
    }
    advance_in_air(&frame->sky, path, lanes, found, found & ~path->in_liquid, distance,
                   raycast_haze_share(&frame->sky, &worker->view_surfaces[vector], on_cells));
}

SIMD_INLINE void add_matte(RaycastPath *path, Ints lanes, const RaycastColors *matte) {
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        path->color.of[channel] +=
            raycast_where(lanes, path->through.of[channel] * matte->of[channel]);
}

// A group of rays, each traced to its next surface.
typedef struct {
    const RaycastLanes *lanes;
    RaycastLanes cells; // Those that met one. The worker has those that met an object.
    RaycastLanes reflecting, gleaming, *passing;
} Layer;

// What the surfaces of one row of a layer give back.
typedef struct {
    size_t first;
    SimdLaneBits hits[RAYCAST_SLOTS]; // Of cells and of objects.
    RaycastColors matte[RAYCAST_SLOTS];
    RaycastSlots textured;
    RaycastTexels texels[RAYCAST_SLOTS];
} Surfaces;

// Gives the slots in which any is more than matte.
static RaycastSlots shade_cells(RaycastWorker *worker, const RaycastLanes *cells,
                                RaycastSlots slots, Surfaces *surfaces) {
    const size_t first = surfaces->first;
    RaycastRow row = {.slots = slots,
                      .lanes = &cells->of[first],
                      .hits = &worker->view.hits[first],
                      .detail = &worker->view.detail[first],
                      .directions = &worker->paths.directions[first],
                      .surfaces = &worker->view_surfaces[first],
                      .carried = raycast_slots_of(&worker->has_shed[first]),
                      .texels = surfaces->texels,
                      .sheds = &worker->sheds[first]};
    if (worker->frame->has_textures) raycast_texture_row(worker, &row);
    surfaces->textured = row.textured;
    if (!raycast_shade_matte_row(&worker->frame->sky, &row, surfaces->matte)) return 0;
    RaycastSlots special = 0;
    RAYCAST_EACH_SLOT (slot, slots)
        special |=
            raycast_slot_if(slot, row.lanes[slot] & ints_sign_bits(row.surfaces[slot].albedo));
    return special;
}

static void add_objects(const RaycastWorker *worker, RaycastSlots with_cells, Surfaces *surfaces) {
    const SimdLaneBits *lanes = &worker->object_lanes.of[surfaces->first];
    RAYCAST_EACH_SLOT (slot, raycast_slots_of(lanes)) {
        const Floats *color = worker->object_hits[surfaces->first + slot].color.of;
        Floats *matte = surfaces->matte[slot].of;
        surfaces->hits[slot] |= lanes[slot];
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            matte[channel] = with_cells >> slot & 1
                                 ? floats_select(ints_from_lane_bits(lanes[slot]), color[channel],
                                                 matte[channel])
                                 : color[channel];
    }
}

// Adds the sky to pixels, in the shares that have escaped to it. Those in `bare` are all sky.
static void add_sky(RaycastWorker *worker, size_t first, RaycastSlots partly, RaycastSlots bare) {
    RaycastColors skies[RAYCAST_SLOTS];
    if (!(partly | bare)) return;
    raycast_sky_colors(&worker->frame->sky, &worker->paths.directions[first], partly | bare, skies);
    RaycastPixels *pixels = &worker->pixels[first];
    RAYCAST_EACH_SLOT (slot, bare) {
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            pixels[slot].color[channel] = skies[slot].of[channel];
    }
    RAYCAST_EACH_SLOT (slot, partly) {
        const Floats *escaped = worker->paths.of[first + slot].escaped.of;
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            pixels[slot].color[channel] += escaped[channel] * skies[slot].of[channel];
    }
}

// For a whole vector of hits, none of which fades.
SIMD_INLINE void end_at_surface(const RenderSky *sky, const Floats direction[3], Floats clear,
                                const RaycastColors *matte, RaycastPixels *pixels) {
    RaycastColors color = {{floats(-0.0f), floats(-0.0f), floats(-0.0f)}}, // Adding it is no work.
        through = {{floats(1), floats(1), floats(1)}};
    raycast_add_haze(sky, direction, clear, &color, &through);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        pixels->color[channel] = color.of[channel] + through.of[channel] * matte->of[channel];
}

static void end_partly_at_sky(RaycastWorker *worker, size_t vector, unsigned lanes, Floats haze,
                              const RaycastColors *matte) {
    RaycastPath path;
    start_path(worker->paths.directions[vector].of, &path);
    Ints hit = ints_from_lane_bits(lanes);
    advance_in_air(&worker->frame->sky, &path, ints(-1), hit, hit,
                   worker->view.hits[vector].distance, haze);
    add_matte(&path, hit, matte);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        worker->pixels[vector].color[channel] = path.color.of[channel];
        worker->paths.of[vector].escaped.of[channel] = path.escaped.of[channel];
    }
}

// Most rays end at the sky or at their first surface. They need no paths, though the arithmetic is
// the same.
static void end_plain_rays(RaycastWorker *worker, const RenderSky *restrict sky,
                           const RaycastLanes *cells, const Surfaces *surfaces,
                           RaycastSlots slots) {
    const size_t first = surfaces->first;
    const RaycastVec3 *directions = &worker->paths.directions[first];
    const RaycastSlots hit = slots & raycast_slots_of(surfaces->hits);
    Floats clear[RAYCAST_SLOTS], haze[RAYCAST_SLOTS];
    RaycastSlots fading = 0;
    RAYCAST_EACH_SLOT (slot, hit) {
        const Floats distance = worker->view.hits[first + slot].distance;
        const Ints fades = floats_less(floats(0), (distance - sky->fade_start) * sky->fade_rate);
        fading |=
            raycast_slot_if(slot, ints_sign_bits(fades) | (surfaces->hits[slot] ^ SIMD_ALL_LANES));
        haze[slot] =
            raycast_haze_share(sky, &worker->view_surfaces[first + slot], cells->of[first + slot]);
        clear[slot] = raycast_air_clearness(sky, directions[slot].of, distance * haze[slot]);
    }
    RAYCAST_EACH_SLOT (slot, hit & ~fading)
        end_at_surface(sky, directions[slot].of, clear[slot], &surfaces->matte[slot],
                       &worker->pixels[first + slot]);
    RAYCAST_EACH_SLOT (slot, fading)
        end_partly_at_sky(worker, first + slot, surfaces->hits[slot], haze[slot],
                          &surfaces->matte[slot]);
    add_sky(worker, first, fading, slots & ~hit);
}

// Gives the lanes that were of cloud.
static unsigned pass_clouds(RaycastWorker *worker, Layer *layer, int vector, unsigned lanes) {
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    RaycastClouds clouds;
    lanes = raycast_shade_clouds(worker, &worker->view, vector, surface, lanes, &clouds);
    if (!lanes) return 0;
    const Ints cloudy = ints_from_lane_bits(lanes);
    RaycastPath *path = &worker->paths.of[vector];
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        const Floats hidden =
            raycast_where(cloudy, path->through.of[channel] * (1.0f - clouds.clearness));
        path->color.of[channel] += raycast_where(cloudy, hidden * clouds.color.of[channel]);
        path->through.of[channel] -= hidden;
    }
    Ints *passed = &worker->paths.passed[vector];
    *passed = ints_select(cloudy, surface->cell & RAYCAST_MATERIAL_MASK, *passed);
    raycast_lanes_add(layer->passing, vector, lanes);
    return lanes;
}

static void follow_paths(RaycastWorker *worker, Layer *layer, const Surfaces *surfaces,
                         RaycastSlots slots) {
    RAYCAST_EACH_SLOT (slot, slots) {
        const int vector = (int)(surfaces->first + slot);
        open_paths(worker, vector);
        advance(worker, (size_t)vector, ints_from_lane_bits(layer->lanes->of[vector]),
                ints_from_lane_bits(surfaces->hits[slot]), layer->cells.of[vector]);
    }
    SimdLaneBits special[RAYCAST_SLOTS];
    RaycastFinishes finishes = {.first = surfaces->first,
                                .lanes = special,
                                .matte = surfaces->matte,
                                .textured = surfaces->textured,
                                .texels = surfaces->texels};
    RAYCAST_EACH_SLOT (slot, slots & raycast_slots_of(surfaces->hits)) {
        const size_t vector = surfaces->first + slot;
        special[slot] = (SimdLaneBits)(layer->cells.of[vector] &
                                       ints_sign_bits(worker->view_surfaces[vector].albedo));
        const unsigned matte = surfaces->hits[slot] & ~(unsigned)special[slot];
        if (worker->frame->has_clouds)
            special[slot] ^= (SimdLaneBits)pass_clouds(worker, layer, (int)vector, special[slot]);
        finishes.slots |= raycast_slot_if(slot, special[slot]);
        if (matte)
            add_matte(&worker->paths.of[vector], ints_from_lane_bits(matte),
                      &surfaces->matte[slot]);
    }
    if (finishes.slots)
        raycast_shade_finishes(worker, &finishes, &layer->reflecting, layer->passing);
}

static void shade_row(RaycastWorker *worker, Layer *layer, size_t first) {
    const RaycastSlots slots = raycast_slots_of(&layer->lanes->of[first]),
                       with_cells = raycast_slots_of(&layer->cells.of[first]);
    Surfaces surfaces;
    surfaces.first = first;
    surfaces.textured = 0;
    memcpy(surfaces.hits, &layer->cells.of[first], sizeof surfaces.hits);
    RaycastSlots open = slots & raycast_slots_of(&worker->paths.open.of[first]);
    if (with_cells) open |= shade_cells(worker, &layer->cells, with_cells, &surfaces);
    if (worker->object_lanes.blocks) add_objects(worker, with_cells, &surfaces);
    if (layer->gleaming.blocks) open |= raycast_slots_of(&layer->gleaming.of[first]);
    if (slots & ~open)
        end_plain_rays(worker, &worker->frame->sky, &layer->cells, &surfaces, slots & ~open);
    if (open) follow_paths(worker, layer, &surfaces, open);
}

// The world is not traced behind held things, and other objects not behind the world.
static void trace_layer(RaycastWorker *worker, Layer *layer, const SvoFilter *filter) {
    RaycastBeam *beam = &worker->view;
    RaycastQuery query = worker->frame->primary;
    query.filter = *filter;
    RaycastLanes traced = *layer->lanes;
    raycast_lanes_remove(&traced, &worker->object_lanes);
    // The rays of a whole tile are made ready to search.
    if (filter->earlier || raycast_lanes_count(&traced) < RAYCAST_TILE_RAYS)
        raycast_beam_restart(beam, &traced);
    if (traced.blocks) raycast_trace(&worker->tracer, &query, beam);
    layer->cells = raycast_beam_found(beam, &traced);
    raycast_hit_objects(worker, &traced);
    raycast_lanes_remove(&layer->cells, &worker->object_lanes);
}

// Adds to `passing` the rays that go through their next surface, and gives the number that met one.
static int shade_layer(RaycastWorker *worker, const RaycastLanes *group, const SvoFilter *filter,
                       RaycastLanes *passing) {
    Layer layer = {.lanes = group, .passing = passing};
    trace_layer(worker, &layer, filter);
    if (worker->depths && !filter->earlier) raycast_note_first_depths(worker, group);
    if (worker->object_lanes.blocks) raycast_find_points(worker, &worker->object_lanes);
    raycast_light_objects(worker);
    if (worker->object_lanes.blocks) raycast_find_gleams(worker, &layer.gleaming);
    raycast_light_hits(worker, &worker->view, &layer.cells, worker->view_surfaces);
    raycast_light_from_objects(worker, &layer.cells);
    RAYCAST_EACH_ROW (line, group->blocks) shade_row(worker, &layer, line * RAYCAST_SLOTS);
    const int hits = raycast_lanes_count(&layer.cells) + raycast_lanes_count(&worker->object_lanes);
    raycast_shade_reflections(worker, &layer.reflecting, filter);
    if (layer.gleaming.blocks) raycast_shade_gleams(worker, &layer.gleaming, filter);
    return hits;
}

// Follows rays on from the clear surfaces that they have met through the filter.
static void shade_behind(RaycastWorker *worker, RaycastLanes *passing, const SvoFilter *filter) {
    while (passing->blocks) {
        RaycastLanes group, again = {0};
        const SvoFilter next = svo_filter_with(filter, (CoreMaterialId)raycast_lanes_take_group(
                                                           passing, worker->paths.passed, &group));
        worker->object_lanes = (RaycastLanes){0};
        shade_layer(worker, &group, &next, &again);
        shade_behind(worker, &again, &next);
    }
}

static void end_paths_at_sky(RaycastWorker *worker, size_t first) {
    RaycastSlots escaping = 0;
    RAYCAST_EACH_SLOT (slot, raycast_slots_of(&worker->paths.open.of[first])) {
        const RaycastPath *path = &worker->paths.of[first + slot];
        const Floats *escaped = path->escaped.of;
        escaping |= raycast_slot_if_positive(slot, escaped[0] + escaped[1] + escaped[2]);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            worker->pixels[first + slot].color[channel] = path->color.of[channel];
    }
    add_sky(worker, first, escaping, 0);
}

static void end_path_alone(const RaycastPath *path, RaycastPixels *pixels) {
    const Floats *escaped = path->escaped.of;
    // What gets through in every colour is transparency; the rest tints, as if seen against grey.
    Floats clear = floats_min(floats_min(escaped[0], escaped[1]), escaped[2]);
    pixels->alpha = 1.0f - clear;
    Floats scale = 1.0f / floats_max(pixels->alpha, floats(1e-6f));
    for (int channel = 0; channel < 3; channel++)
        pixels->color[channel] =
            (path->color.of[channel] + 0.5f * (escaped[channel] - clear)) * scale;
}

int raycast_shade_color(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    const bool has_sky = frame->options.view.background == RENDER_BACKGROUND_SKY;
    raycast_beam_make_rays(&worker->view);
    aim_paths(worker);
    RaycastPaths *paths = &worker->paths;
    paths->lanes = lanes;
    paths->open = (RaycastLanes){0};
    if (frame->eye_liquid != CORE_AIR || frame->options.scene.is_model || !has_sky ||
        frame->tuning.method != RAYCAST_TILE_WALK) {
        RAYCAST_EACH_LIVE_VECTOR (vector, lanes) open_paths(worker, vector);
    }
    raycast_hit_held_things(worker, lanes);
    RaycastLanes passing = {0};
    const SvoFilter filter = {.skipped = frame->eye_liquid};
    const int hits = shade_layer(worker, lanes, &filter, &passing);
    shade_behind(worker, &passing, &filter);
    if (worker->depths) raycast_note_last_depths(worker, &paths->open);
    if (frame->options.scene.is_model) raycast_shade_floor(worker, lanes);
    if (has_sky) {
        RAYCAST_EACH_ROW (line, paths->open.blocks) end_paths_at_sky(worker, line * RAYCAST_SLOTS);
    } else {
        RAYCAST_EACH_LIVE_VECTOR (vector, lanes)
            end_path_alone(&paths->of[vector], &worker->pixels[vector]);
    }
    return frame->eye_liquid == CORE_AIR ? hits : raycast_lanes_count(lanes);
}
