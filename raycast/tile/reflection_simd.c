// One bounce off flat mirrors. All the rays that one plane reflects seem to come from the eye's
// image behind it, so they make another beam for the tile walk. Glass and water tint
// them, layer by layer.
#include "raycast/tile/clouds.h"
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

// How far ripples can move a reflection across and down the picture, in radians.
#define STRAY_ACROSS 0.007f
#define STRAY_DOWN 0.012f
#define MOST_STRAY_PIXELS 12.0f

enum { ON_OBJECT = -1, ON_SLOPE = 3 }; // In place of a mirror's axis. Each ray is traced alone.

// A mirror's label has its axis in two bits, then its offset, and then its plane from the eye's.
enum { OFFSET_SHIFT = 2, PLANE_SHIFT = 9 };
_Static_assert(CORE_SHAPE_LATTICE == 1 << (PLANE_SHIFT - OFFSET_SHIFT), "an offset must fit");

static bool is_loose(RaycastMirror mirror) {
    return mirror.axis == ON_OBJECT || mirror.axis == ON_SLOPE;
}

static void aim_from_image_of_eye(RaycastWorker *worker, const RaycastLanes *lanes,
                                  RaycastMirror mirror, RaycastQuery *query) {
    RaycastBeam *beam = &worker->mirror;
    RaycastPinhole *pinhole = &beam->pinhole;
    int axis = mirror.axis;
    *pinhole = worker->view.pinhole;
    int32_t height = pinhole->eye.cell.at[axis] - mirror.plane;
    float fraction = pinhole->eye.fraction[axis];
    const float image = 2 * mirror.offset - fraction, cells = floorf(image);
    const bool is_above = height > 0 || (height == 0 && fraction >= mirror.offset);
    pinhole->eye.cell.at[axis] = mirror.plane - height + (int32_t)cells;
    pinhole->eye.fraction[axis] =
        (float)core_clamp_real(image - cells, RAYCAST_OFF_LATTICE, 1 - RAYCAST_FRACTION_STEP);
    pinhole->forward[axis] *= -1;
    pinhole->right[axis] *= -1;
    pinhole->down[axis] *= -1;

    query->is_mirrored = true;
    // The eye's own view is 1.
    query->view = (uint32_t)height << (PLANE_SHIFT + 1) |
                  (uint32_t)(mirror.offset * CORE_SHAPE_LATTICE) << (OFFSET_SHIFT + 1) |
                  (uint32_t)(axis + 2);
    query->mirror_axis = axis;
    query->mirror_side = is_above ? 1 : -1;
    query->mirror_offset = mirror.offset;
    if (is_above)
        query->limits.low.at[axis] = mirror.plane + (mirror.offset > 0);
    else
        query->limits.high.at[axis] = mirror.plane;

    float down = fminf(STRAY_DOWN / worker->frame->pixel_size, MOST_STRAY_PIXELS) /
                 (float)worker->frame->step;
    float across = down * (STRAY_ACROSS / STRAY_DOWN);
    pinhole->slack = axis == 1 ? down : 0; // Only a liquid's top ripples.
    RaycastPinhole whole = *pinhole;
    whole.left = whole.top = 0;
    const float reach[2] = {across, down};
    Floats least[2] = {floats(INFINITY), floats(INFINITY)}, most[2] = {-least[0], -least[1]};
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        const RaycastGlint *glint = &worker->paths.glints[vector];
        Ints live = ints_from_lane_bits(lanes->of[vector]);
        Floats x = RAYCAST_LANE_X + (float)raycast_vector_left(vector);
        Floats y = RAYCAST_LANE_Y + (float)raycast_vector_top(vector);
        Floats stray[2];
        SIMD_UNROLL
        for (int side = 0; side < 2; side++) {
            stray[side] = raycast_where(live, glint->stray[side] * reach[side]);
            least[side] = floats_min(raycast_leave_out(~live, stray[side]), least[side]);
            most[side] = floats_max(raycast_leave_out(~live, stray[side]), most[side]);
        }
        // Whole-picture positions first, so that the sum rounds alike in any tile.
        raycast_aim(&beam->rays[vector], &whole, (pinhole->left + x) + stray[0],
                    (pinhole->top + y) + stray[1]);
    }
    for (int side = 0; side < 2; side++) {
        pinhole->least_stray[side] = floats_least(least[side]);
        pinhole->most_stray[side] = raycast_greatest(most[side]);
    }
}

static void start_at_hits(RaycastWorker *worker, const RaycastLanes *lanes) {
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes)
        worker->mirror.origins[vector] =
            raycast_origins_off(&worker->view.hits[vector], &worker->view_surfaces[vector]);
}

static void aim_off_slopes(RaycastWorker *worker, const RaycastLanes *lanes) {
    start_at_hits(worker, lanes);
    RAYCAST_EACH_VECTOR (vector, lanes->blocks)
        raycast_aim_along(&worker->mirror.rays[vector], worker->paths.glints[vector].direction,
                          ints_from_lane_bits(lanes->of[vector]));
}

static void aim_in_parallel(RaycastWorker *worker, const RaycastLanes *lanes,
                            RaycastMirror mirror) {
    RaycastBeam *beam = &worker->mirror;
    beam->pinhole = worker->view.pinhole;
    beam->pinhole.forward[mirror.axis] *= -1;
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        beam->rays[vector] = worker->view.rays[vector];
        beam->rays[vector].direction[mirror.axis] *= -1.0f;
        beam->rays[vector].inverse[mirror.axis] *= -1.0f;
    }
    start_at_hits(worker, lanes);
}

// What the reflected rays of one row see.
typedef struct {
    size_t first;
    RaycastVec3 directions[RAYCAST_SLOTS]; // The glints'.
    RaycastColors colors[RAYCAST_SLOTS];
    Floats escaped[RAYCAST_SLOTS]; // The share of sky behind that.
    RaycastSlots clear;            // Those in which some have met a transparent cell.
    Ints is_clear[RAYCAST_SLOTS];
    RaycastLooks looks[RAYCAST_SLOTS];
} Seen;

// Notes which lanes go on through the cells whose looks they have.
SIMD_INLINE void find_clear(const RaycastRow *row, size_t slot, bool is_level, Seen *seen) {
    RaycastLooks *looks = &seen->looks[slot];
    if (row->textured >> slot & 1) looks->transparency *= 1.0f - row->texels[slot].cover;
    seen->is_clear[slot] =
        ints_from_lane_bits(row->lanes[slot]) & floats_less(floats(0), looks->transparency);
    seen->clear |= raycast_slot_if(slot, ints_sign_bits(seen->is_clear[slot]));
    if (!is_level) return;
    // A coarse sea may stand higher than the part of it that is the mirror.
    const Ints is_seam = seen->is_clear[slot] & floats_less(floats(0), looks->liquid) &
                         ints_less(ints(0), row->detail[slot]);
    looks->transparency = floats_select(is_seam, floats(1), looks->transparency);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        looks->tint[channel] = floats_select(is_seam, floats(1), looks->tint[channel]);
        looks->emission[channel] = raycast_where(~is_seam, looks->emission[channel]);
    }
}

// Makes each cloud a pane that hides as much as it does.
static void see_clouds(RaycastWorker *worker, size_t slot, unsigned lanes, Seen *seen) {
    const int vector = (int)(seen->first + slot);
    RaycastClouds clouds;
    lanes = raycast_shade_clouds(worker, &worker->mirror, vector, &worker->mirror_surfaces[vector],
                                 lanes, &clouds);
    if (!lanes) return;
    const Ints cloudy = ints_from_lane_bits(lanes);
    RaycastLooks *looks = &seen->looks[slot];
    looks->transparency = floats_select(cloudy, clouds.clearness, looks->transparency);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats *color = &seen->colors[slot].of[channel];
        *color = floats_select(cloudy, clouds.color.of[channel], *color);
        looks->emission[channel] = raycast_where(~cloudy, looks->emission[channel]);
    }
}

static void shade_mirrored_cells(RaycastWorker *worker, const RaycastLanes *found,
                                 RaycastSlots slots, bool is_level, Seen *seen) {
    const size_t first = seen->first;
    RaycastColors *colors = seen->colors;
    const RaycastFrame *frame = worker->frame;
    const RaycastBeam *beam = &worker->mirror;
    RaycastVec3 directions[RAYCAST_SLOTS];
    RaycastTexels texels[RAYCAST_SLOTS];
    RaycastShed sheds[RAYCAST_SLOTS];
    RaycastRow row = {.slots = slots,
                      .lanes = &found->of[first],
                      .hits = &beam->hits[first],
                      .detail = &beam->detail[first],
                      .directions = directions,
                      .surfaces = &worker->mirror_surfaces[first],
                      .texels = texels,
                      .sheds = sheds};
    row.carried = raycast_shed_on_mirrored(worker, &row);
    if (frame->has_textures) {
        RAYCAST_EACH_SLOT (slot, slots)
            raycast_normalize(beam->rays[first + slot].direction, directions[slot].of);
        raycast_texture_row(worker, &row);
    }
    if (!raycast_shade_matte_row(&frame->sky, &row, colors)) return;
    RAYCAST_EACH_SLOT (slot, slots) {
        const RaycastSurface *surface = &row.surfaces[slot];
        if (!(row.lanes[slot] & ints_sign_bits(surface->albedo))) continue;
        raycast_gather_looks(frame->looks, surface->cell & RAYCAST_MATERIAL_MASK,
                             &seen->looks[slot]);
        raycast_add_three(colors[slot].of, seen->looks[slot].emission);
        find_clear(&row, slot, is_level, seen);
        if (frame->has_clouds) see_clouds(worker, slot, row.lanes[slot], seen);
    }
}

// Puts the air between the mirror and the cells in front of their colours.
SIMD_INLINE void look_through_air(const RaycastWorker *worker, unsigned on_cells, size_t slot,
                                  Seen *seen) {
    const RenderSky *sky = &worker->frame->sky;
    const size_t vector = seen->first + slot;
    const Ints found = ints_from_lane_bits(on_cells | worker->object_lanes.of[vector]);
    Floats distance = worker->mirror.hits[vector].distance;
    const Floats fade = seen->escaped[slot] =
        floats_select(found, raycast_fade(sky, distance), floats(1));
    if (!worker->mirror.is_parallel)
        distance = floats_max(distance - worker->paths.of[vector].travelled, floats(0));
    distance *= raycast_haze_share(sky, &worker->mirror_surfaces[vector], on_cells);
    RaycastColors color = {{floats(0), floats(0), floats(0)}},
                  through = {{1.0f - fade, 1.0f - fade, 1.0f - fade}};
    raycast_pass_through_air(sky, seen->directions[slot].of, raycast_where(found, distance), &color,
                             &through);
    Floats *own = seen->colors[slot].of;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        own[channel] = color.of[channel] + raycast_where(found, through.of[channel] * own[channel]);
}

// Gives the slots that show any.
static RaycastSlots add_mirrored_objects(const RaycastWorker *worker, Seen *seen) {
    const SimdLaneBits *lanes = &worker->object_lanes.of[seen->first];
    const RaycastSlots slots = raycast_slots_of(lanes);
    RAYCAST_EACH_SLOT (slot, slots) {
        const Floats *own = worker->object_hits[seen->first + slot].color.of;
        Floats *color = seen->colors[slot].of;
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            color[channel] =
                floats_select(ints_from_lane_bits(lanes[slot]), own[channel], color[channel]);
    }
    return slots;
}

// Leaves a clear cell its own share of `color`, and gives the share of the glint that goes on.
SIMD_INLINE Floats pass_clear(const Seen *seen, size_t slot, int channel, Floats *color) {
    const RaycastLooks *looks = &seen->looks[slot];
    const Ints is_clear = seen->is_clear[slot];
    *color = floats_select(
        is_clear, floats_mix(*color, looks->emission[channel], looks->transparency), *color);
    return floats_select(is_clear, looks->transparency * looks->tint[channel], floats(1));
}

// Rays that one plane reflects, each traced to its next surface.
typedef struct {
    RaycastMirror mirror;
    const RaycastLanes *lanes;
    RaycastLanes found, passing;
} Layer;

static void add_reflections(RaycastWorker *worker, Layer *layer, size_t first) {
    const RaycastLanes *lanes = layer->lanes, *found = &layer->found;
    const RaycastSlots slots = raycast_slots_of(&lanes->of[first]);
    RaycastSlots hit = raycast_slots_of(&found->of[first]);
    RaycastGlint *glints = &worker->paths.glints[first];
    Seen seen;
    seen.first = first;
    seen.clear = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        seen.escaped[slot] = floats(1);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            seen.directions[slot].of[axis] = glints[slot].direction[axis];
            seen.colors[slot].of[axis] = floats(0);
        }
    }
    if (hit) shade_mirrored_cells(worker, found, hit, layer->mirror.axis == 1, &seen);
    if (worker->object_lanes.blocks) hit |= add_mirrored_objects(worker, &seen);
    RaycastSlots escaping = slots & ~hit;
    RAYCAST_EACH_SLOT (slot, hit) {
        look_through_air(worker, found->of[first + slot], slot, &seen);
        escaping |=
            raycast_slot_if(slot, lanes->of[first + slot] &
                                      ints_sign_bits(floats_less(floats(0), seen.escaped[slot])));
    }
    RaycastColors skies[RAYCAST_SLOTS];
    if (escaping) raycast_sky_colors(&worker->frame->sky, seen.directions, escaping, skies);
    if (worker->frame->options.scene.is_model)
        raycast_mirror_floor(worker->frame, seen.directions, escaping, skies);
    RAYCAST_EACH_SLOT (slot, slots) {
        const Ints live = ints_from_lane_bits(lanes->of[first + slot]);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            Floats color = seen.colors[slot].of[channel];
            if (escaping >> slot & 1) color += seen.escaped[slot] * skies[slot].of[channel];
            const Floats share = glints[slot].share.of[channel];
            if (seen.clear >> slot & 1)
                glints[slot].share.of[channel] *= pass_clear(&seen, slot, channel, &color);
            worker->paths.of[first + slot].color.of[channel] += raycast_where(live, share * color);
        }
    }
    RAYCAST_EACH_SLOT (slot, seen.clear) {
        const size_t vector = first + slot;
        Ints *passed = &worker->paths.passed_in_mirror[vector];
        *passed =
            ints_select(seen.is_clear[slot],
                        worker->mirror_surfaces[vector].cell & RAYCAST_MATERIAL_MASK, *passed);
        raycast_lanes_add(&layer->passing, (int)vector, ints_sign_bits(seen.is_clear[slot]));
    }
}

static void note_mirror(RaycastTileDepths *tile, RaycastMirror mirror, bool shows_object) {
    tile->mirrors_anything |= shows_object || is_loose(mirror);
    if (is_loose(mirror)) return;
    for (int i = 0; i < tile->mirror_count; i++)
        if (tile->mirrors[i].axis == mirror.axis && tile->mirrors[i].plane == mirror.plane &&
            tile->mirrors[i].offset == mirror.offset)
            return;
    if (tile->mirror_count == RAYCAST_NOTED_MIRRORS)
        tile->mirrors_anything = true;
    else
        tile->mirrors[tile->mirror_count++] = mirror;
}

// Not inlined, so that its large frame is not kept once for each layer.
__attribute__((noinline)) static void trace_layer(RaycastWorker *worker, Layer *layer,
                                                  const SvoFilter *filter) {
    const RaycastLanes *lanes = layer->lanes;
    const RaycastMirror mirror = layer->mirror;
    RaycastBeam *beam = &worker->mirror;
    RaycastQuery query = worker->frame->primary;
    query.filter = *filter;
    beam->is_loose = is_loose(mirror);
    beam->is_parallel = worker->view.is_parallel || beam->is_loose;
    beam->has_rays = true;
    if (beam->is_parallel) query.limits = worker->frame->reach;
    if (mirror.axis == ON_OBJECT)
        raycast_aim_gleams(worker, lanes);
    else if (mirror.axis == ON_SLOPE)
        aim_off_slopes(worker, lanes);
    else if (beam->is_parallel)
        aim_in_parallel(worker, lanes, mirror);
    else
        aim_from_image_of_eye(worker, lanes, mirror, &query);
    raycast_beam_restart(beam, lanes);
    raycast_trace(&worker->tracer, &query, beam);
    layer->found = raycast_beam_found(beam, lanes);
    raycast_hit_mirrored_objects(worker, lanes);
    raycast_lanes_remove(&layer->found, &worker->object_lanes);
    if (worker->depths) note_mirror(worker->depths, mirror, worker->object_lanes.blocks != 0);
    raycast_light_objects(worker);
    raycast_light_hits(worker, beam, &layer->found, worker->mirror_surfaces);
    RAYCAST_EACH_ROW (line, lanes->blocks) add_reflections(worker, layer, line * RAYCAST_SLOTS);
}

static void trace_group(RaycastWorker *worker, const RaycastLanes *lanes, RaycastMirror mirror,
                        const SvoFilter *filter) {
    Layer layer = {mirror, .lanes = lanes};
    trace_layer(worker, &layer, filter);
    while (layer.passing.blocks) {
        RaycastLanes group;
        const int32_t material =
            raycast_lanes_take_group(&layer.passing, worker->paths.passed_in_mirror, &group);
        const SvoFilter next = svo_filter_with(filter, (CoreMaterialId)material);
        trace_group(worker, &group, mirror, &next);
    }
}

// A mirror that lies in a liquid does not show that again.
static SvoFilter liquid_alone(const RaycastFrame *frame, const SvoFilter *filter) {
    while (filter->earlier && frame->looks[filter->skipped].liquid == 0) filter = filter->earlier;
    return (SvoFilter){.skipped = filter->skipped};
}

void raycast_shade_gleams(RaycastWorker *worker, RaycastLanes *lanes, const SvoFilter *filter) {
    const SvoFilter in_liquid = liquid_alone(worker->frame, filter);
    const RaycastGleams *gleams = &worker->gleams;
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        RaycastGlint *glint = &worker->paths.glints[vector];
        SIMD_UNROLL
        for (int index = 0; index < 3; index++) {
            glint->direction[index] = gleams->direction[vector][index];
            glint->share.of[index] =
                worker->paths.of[vector].through.of[index] * gleams->reflected[vector].of[index];
        }
    }
    while (lanes->blocks) {
        RaycastLanes group;
        raycast_lanes_take_group(lanes, gleams->faces, &group);
        trace_group(worker, &group, (RaycastMirror){.axis = ON_OBJECT}, &in_liquid);
    }
}

// Planes in view are near the eye, so their distances from it leave room for the rest.
SIMD_INLINE Ints label_mirrors(const RaycastWorker *worker, int vector) {
    const RaycastGlint *glint = &worker->paths.glints[vector];
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    const CoreCell eye = worker->frame->eye.cell;
    const Floats eye_cell[3] = {(Floats)ints(eye.x), (Floats)ints(eye.y), (Floats)ints(eye.z)};
    Uints place = ((Uints)glint->plane - (Uints)raycast_along_axis(glint->axis, eye_cell))
                  << PLANE_SHIFT;
    if (surface->on_shape) {
        // The glint's plane is that of the cell's face.
        const Floats beyond =
            surface->shape.depth - raycast_where(surface->looks_up_axis, floats(1));
        place += (Uints)(ints_round(beyond * (float)CORE_SHAPE_LATTICE) &
                         ints_from_lane_bits(surface->on_shape))
                 << OFFSET_SHIFT;
    }
    const Ints labels = worker->view.is_parallel ? glint->axis : (Ints)place | glint->axis;
    return surface->on_slope
               ? ints_select(ints_from_lane_bits(surface->on_slope), ints(ON_SLOPE), labels)
               : labels;
}

static RaycastMirror mirror_of(int32_t label, CoreCell eye) {
    const int axis = label & 3, offset = label >> OFFSET_SHIFT & (CORE_SHAPE_LATTICE - 1);
    if (axis == ON_SLOPE) return (RaycastMirror){.axis = ON_SLOPE};
    return (RaycastMirror){axis, eye.at[axis] + (label >> PLANE_SHIFT),
                           (float)offset / CORE_SHAPE_LATTICE};
}

void raycast_shade_reflections(RaycastWorker *worker, RaycastLanes *lanes,
                               const SvoFilter *filter) {
    const SvoFilter in_liquid = liquid_alone(worker->frame, filter);
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes)
        worker->paths.mirrors[vector] = label_mirrors(worker, vector);
    while (lanes->blocks) {
        RaycastLanes group;
        const int32_t label = raycast_lanes_take_group(lanes, worker->paths.mirrors, &group);
        trace_group(worker, &group, mirror_of(label, worker->frame->eye.cell), &in_liquid);
    }
}
