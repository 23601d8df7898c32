// One bounce off flat mirrors. All the rays that one plane reflects seem to come from the eye's
// image behind it, so they make another beam for the tile walk. They pass through glass and water.
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

// How far ripples can move a reflection across and down the picture, in radians.
#define STRAY_ACROSS 0.007f
#define STRAY_DOWN 0.012f
#define MOST_STRAY_PIXELS 12.0f

static void aim_from_image_of_eye(RaycastWorker *worker, const RaycastLanes *lanes,
                                  RaycastMirror mirror, RaycastQuery *query) {
    RaycastBeam *beam = &worker->mirror;
    RaycastPinhole *pinhole = &beam->pinhole;
    int axis = mirror.axis;
    *pinhole = worker->view.pinhole;
    int32_t height = pinhole->eye.cell.at[axis] - mirror.plane;
    float fraction = pinhole->eye.fraction[axis];
    pinhole->eye.cell.at[axis] = mirror.plane - 1 - height;
    pinhole->eye.fraction[axis] = fminf(1 - fraction, 1 - RAYCAST_FRACTION_STEP);
    pinhole->forward[axis] *= -1;
    pinhole->right[axis] *= -1;
    pinhole->down[axis] *= -1;

    query->is_mirrored = true;
    query->view = (uint32_t)height << 3 | (uint32_t)(axis + 2); // The eye's own view is 1.
    query->mirror_axis = axis;
    query->mirror_side = height >= 0 ? 1 : -1;
    *(height >= 0 ? &query->limits.low.at[axis] : &query->limits.high.at[axis]) = mirror.plane;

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

static RaycastOrigin origin_at_hit(const RaycastHits *hits, const RaycastSurface *surface,
                                   int lane) {
    CoreCell cell = raycast_cell_in_lane(hits->cell, lane);
    return raycast_origin_on_face(cell, surface->axis[lane], surface->looks_up_axis[lane] ? 1 : -1,
                                  surface->u[lane], surface->v[lane]);
}

static void aim_in_parallel(RaycastWorker *worker, const RaycastLanes *lanes, RaycastMirror mirror,
                            RaycastQuery *query) {
    RaycastBeam *beam = &worker->mirror;
    query->limits = worker->frame->reach;
    beam->pinhole = worker->view.pinhole;
    beam->pinhole.forward[mirror.axis] *= -1;
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        beam->rays[vector] = worker->view.rays[vector];
        beam->rays[vector].direction[mirror.axis] *= -1.0f;
        beam->rays[vector].inverse[mirror.axis] *= -1.0f;
        for (unsigned rest = lanes->of[vector]; rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            RaycastOrigin origin =
                origin_at_hit(&worker->view.hits[vector], &worker->view_surfaces[vector], lane);
            raycast_set_origin(&beam->origins[vector], lane, &origin);
        }
    }
}

// What the reflected rays of one row see.
typedef struct {
    size_t first;
    RaycastVec3 directions[RAYCAST_SLOTS]; // The glints'.
    RaycastColors colors[RAYCAST_SLOTS];
    Floats escaped[RAYCAST_SLOTS]; // The share of sky behind that.
} Seen;

static void shade_mirrored_cells(RaycastWorker *worker, const RaycastLanes *found, size_t first,
                                 RaycastSlots slots, RaycastColors *colors) {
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
        RaycastLooks looks;
        raycast_gather_looks(frame->looks, surface->cell & RAYCAST_MATERIAL_MASK, &looks);
        raycast_add_three(colors[slot].of, looks.emission);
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

static void add_reflections(RaycastWorker *worker, const RaycastLanes *lanes,
                            const RaycastLanes *found, size_t first) {
    const RaycastSlots slots = raycast_slots_of(&lanes->of[first]);
    RaycastSlots hit = raycast_slots_of(&found->of[first]);
    const RaycastGlint *glints = &worker->paths.glints[first];
    Seen seen;
    seen.first = first;
    RAYCAST_EACH_SLOT (slot, slots) {
        seen.escaped[slot] = floats(1);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            seen.directions[slot].of[axis] = glints[slot].direction[axis];
            seen.colors[slot].of[axis] = floats(0);
        }
    }
    if (hit) shade_mirrored_cells(worker, found, first, hit, seen.colors);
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
    RAYCAST_EACH_SLOT (slot, slots) {
        const Ints live = ints_from_lane_bits(lanes->of[first + slot]);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            Floats color = seen.colors[slot].of[channel];
            if (escaping >> slot & 1) color += seen.escaped[slot] * skies[slot].of[channel];
            worker->paths.of[first + slot].color.of[channel] +=
                raycast_where(live, glints[slot].share.of[channel] * color);
        }
    }
}

static void note_mirror(RaycastTileDepths *tile, RaycastMirror mirror, bool shows_object) {
    tile->mirrors_anything |= shows_object;
    for (int i = 0; i < tile->mirror_count; i++)
        if (tile->mirrors[i].axis == mirror.axis && tile->mirrors[i].plane == mirror.plane) return;
    if (tile->mirror_count == RAYCAST_NOTED_MIRRORS)
        tile->mirrors_anything = true;
    else
        tile->mirrors[tile->mirror_count++] = mirror;
}

static void trace_group(RaycastWorker *worker, const RaycastLanes *lanes, RaycastMirror mirror) {
    RaycastBeam *beam = &worker->mirror;
    RaycastQuery query = worker->frame->primary;
    query.filter.skips_all = true;
    beam->is_parallel = worker->view.is_parallel;
    beam->has_rays = true;
    if (beam->is_parallel)
        aim_in_parallel(worker, lanes, mirror, &query);
    else
        aim_from_image_of_eye(worker, lanes, mirror, &query);
    raycast_beam_restart(beam, lanes);
    raycast_trace(&worker->tracer, &query, beam);
    RaycastLanes found = raycast_beam_found(beam, lanes);
    raycast_hit_mirrored_objects(worker, lanes);
    raycast_lanes_remove(&found, &worker->object_lanes);
    if (worker->depths) note_mirror(worker->depths, mirror, worker->object_lanes.blocks != 0);
    raycast_light_objects(worker);
    raycast_light_hits(worker, beam, &found, worker->mirror_surfaces);
    RAYCAST_EACH_ROW (line, lanes->blocks)
        add_reflections(worker, lanes, &found, line * RAYCAST_SLOTS);
}

void raycast_shade_reflections(RaycastWorker *worker, RaycastLanes *lanes) {
    // Planes in view are near the eye, so their offsets from it leave room for the axis.
    const CoreCell eye = worker->frame->eye.cell;
    const Floats eye_cell[3] = {(Floats)ints(eye.x), (Floats)ints(eye.y), (Floats)ints(eye.z)};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const RaycastGlint *glint = &worker->paths.glints[vector];
        Uints offset = (Uints)glint->plane - (Uints)raycast_along_axis(glint->axis, eye_cell);
        worker->paths.mirrors[vector] =
            worker->view.is_parallel ? glint->axis : (Ints)(offset << 2) | glint->axis;
    }
    while (lanes->blocks) {
        RaycastLanes group;
        int32_t label = raycast_lanes_take_group(lanes, worker->paths.mirrors, &group);
        trace_group(worker, &group, (RaycastMirror){label & 3, eye.at[label & 3] + (label >> 2)});
    }
}
