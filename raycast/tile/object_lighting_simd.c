// Light on objects, and their shadows on the world. None of it is cached, since objects move.
#include "raycast/tile/matte.h"
#include "raycast/tile/wall_light.h"
#include "raycast/tile/worker.h"

// A box round the hits, from their distances and the tile's corners alone. That is enough to show
// that most tiles are far from any light or shadow.
static void bound_roughly(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    Floats least = floats(INFINITY), most = floats(0);
    RAYCAST_EACH_VECTOR (vector, found->blocks) {
        Floats distance = worker->view.hits[vector].distance;
        if (found->of[vector] != SIMD_ALL_LANES)
            distance = raycast_leave_out(~ints_from_lane_bits(found->of[vector]), distance);
        least = floats_min(distance, least);
        most = floats_max(distance, most);
    }
    const float nearest = floats_least(least), farthest = raycast_greatest(most);
    RaycastRays corners;
    raycast_aim(&corners, &worker->view.pinhole,
                floats_from_ints(SIMD_LANE_INDEX & 1) * (float)RAYCAST_TILE_SIDE,
                floats_from_ints(SIMD_LANE_INDEX >> 1 & 1) * (float)RAYCAST_TILE_SIDE);
    Floats directions[3];
    raycast_normalize(corners.direction, directions);
    // Unit directions bulge between the corners by less than half the square of the tile's angle.
    const float angle = RAYCAST_TILE_SIDE * frame->pixel_size * (float)frame->step;
    const float margin = farthest * (0.5f * angle * angle + 0x1p-16f);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats near = nearest * directions[axis], far = farthest * directions[axis];
        worker->bounds.low[axis] = floats_least(floats_min(near, far)) - margin;
        worker->bounds.high[axis] = raycast_greatest(floats_max(near, far)) + margin;
    }
}

static void cast_shadows_on_cells(RaycastWorker *worker, const RaycastLanes *found) {
    RaycastLanes sunlit = {0};
    uint64_t blocks = 0;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        unsigned lanes = found->of[vector] & raycast_may_be_sunlit(&worker->view_surfaces[vector]);
        sunlit.of[vector] = (SimdLaneBits)lanes;
        blocks |= lanes ? raycast_block_bit(vector) : 0;
    }
    sunlit.blocks = blocks;
    if (!blocks) return;
    raycast_find_points(worker, &sunlit);
    RaycastLanes shadowed = raycast_object_shadows(worker, &sunlit);
    RAYCAST_EACH_LIVE_VECTOR (vector, &shadowed)
        worker->view_surfaces[vector].under_object = shadowed.of[vector];
}

void raycast_light_from_objects(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    memset(worker->has_shed, 0, sizeof worker->has_shed);
    if (!found->blocks || (frame->objects->count == 0 && frame->carried->count_in_view == 0))
        return;
    if (worker->view.is_parallel || frame->tuning.method != RAYCAST_TILE_WALK)
        raycast_find_points(worker, found);
    else
        bound_roughly(worker, found);
    const bool may_be_shadowed = raycast_objects_may_shade(frame->objects, &worker->bounds);
    if (frame->carried->count_in_view) raycast_add_carried_lights(worker, found);
    if (may_be_shadowed) cast_shadows_on_cells(worker, found);
}

// What the lanes of a vector take from their materials and their objects.
typedef struct {
    Ints albedo;
    Floats glow[3];
    Floats daylight, lamps[3], flash;
    unsigned by_point; // The lanes whose daylight and lamps are yet to be found.
} Paints;

SIMD_INLINE const SvoLight *light_on(RaycastWorker *worker, int32_t index) {
    const RaycastObject *object = &worker->frame->objects->all[index];
    RaycastLitObject *lit = &worker->lit_objects[(uint32_t)index % RAYCAST_LIT_OBJECTS];
    if (lit->object != object)
        *lit = (RaycastLitObject){
            object, raycast_object_light(object, worker->tracer.reader, &worker->frame->options)};
    return &lit->light;
}

// Gives the lanes that have the same material and object as this one.
SIMD_INLINE Ints paint_like(RaycastWorker *worker, const RaycastObjectHits *hits, int lane,
                            bool is_first, Paints *paints) {
    const int32_t material = hits->material[lane], index = hits->face[lane] >> RAYCAST_FACE_BITS;
    const RenderLook *look = &worker->frame->looks[material];
    const RaycastObject *object = &worker->frame->objects->all[index];
    const SvoLight *light = light_on(worker, index);
    const Ints alike = ints_equal(hits->material, ints(material)) &
                       ints_equal(hits->face >> RAYCAST_FACE_BITS, ints(index));
    const Ints albedo = ints((int32_t)look->albedo);
    paints->albedo = is_first ? albedo : ints_select(alike, albedo, paints->albedo);
    raycast_paint(&paints->daylight, light->sky, alike, is_first);
    raycast_paint(&paints->flash, object->flash, alike, is_first);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        raycast_paint(&paints->glow[channel], look->emission[channel], alike, is_first);
        raycast_paint(&paints->lamps[channel], light->lamps[channel], alike, is_first);
    }
    if (object->is_lit_by_point) paints->by_point |= ints_sign_bits(alike);
    return alike;
}

// Most often all lanes have the same.
SIMD_INLINE void find_paints(RaycastWorker *worker, const RaycastObjectHits *hits, unsigned lanes,
                             Paints *paints) {
    paints->by_point = 0;
    lanes &= ~ints_sign_bits(paint_like(worker, hits, __builtin_ctz(lanes), true, paints));
    while (lanes)
        lanes &= ~ints_sign_bits(paint_like(worker, hits, __builtin_ctz(lanes), false, paints));
}

// A row of hits on objects, while it is lit.
typedef struct {
    RaycastObjectHits *hits;
    Paints paints[RAYCAST_SLOTS];
    Floats sunlight[RAYCAST_SLOTS], all_round[RAYCAST_SLOTS], bounce[RAYCAST_SLOTS];
    RaycastSlots textured, carried;
    const RaycastSunlit *lit; // For each of its rays.
    bool is_tinted;
    RaycastTexels texels[RAYCAST_SLOTS];
    RaycastShed sheds[RAYCAST_SLOTS];
} Row;

SIMD_INLINE void find_daylight(const RenderSky *sky, size_t slot, Row *row) {
    const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
    Floats facing = raycast_dot(sun, row->hits[slot].normal), up = row->hits[slot].normal[1];
    Paints *paints = &row->paints[slot];
    if (row->textured >> slot & 1) {
        const RaycastTexels *texels = &row->texels[slot];
        paints->albedo = raycast_textured_albedo(paints->albedo, texels->is_textured, texels);
        facing = raycast_bumped_facing(texels, sun, facing);
        up = texels->normal[1];
    }
    const Ints lit = ints_load(&row->lit[slot * SIMD_LANES]);
    row->sunlight[slot] = floats_max(facing, floats(0)) * raycast_reaches_sun(lit);
    if (row->is_tinted) row->sunlight[slot] *= raycast_sun_strength(lit);
    row->all_round[slot] = 0.74f + 0.26f * up + 0.08f * facing;
    row->bounce[slot] = (0.7f - 0.4f * up) * paints->daylight;
}

SIMD_INLINE void color_hits(const RenderSky *sky, size_t slot, Row *row) {
    const Paints *paints = &row->paints[slot];
    const Floats *carried = row->carried >> slot & 1 ? row->sheds[slot].light : NULL;
    Floats light[3], albedo[3];
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats sunlight = row->sunlight[slot];
        if (row->is_tinted)
            sunlight *= raycast_sun_hue(ints_load(&row->lit[slot * SIMD_LANES]), channel);
        light[channel] = sunlight * sky->sunlight[channel] +
                         row->bounce[slot] * sky->bounce[channel] +
                         row->all_round[slot] *
                             (paints->daylight * sky->skylight[channel] + paints->lamps[channel]);
    }
    if (carried) raycast_add_three(light, carried);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        albedo[channel] = render_unpack_albedo(paints->albedo, channel);
        light[channel] = albedo[channel] * light[channel] + paints->glow[channel];
    }
    if (row->textured >> slot & 1)
        raycast_add_sheen(sky, &row->texels[slot], albedo, carried, light);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        row->hits[slot].color.of[channel] =
            floats_mix(light[channel], floats(raycast_flash_color[channel]),
                       RAYCAST_FLASH_SHARE * paints->flash);
}

SIMD_INLINE void note_finishes(const Paints *paints, unsigned lanes, RaycastObjectHits *hits) {
    hits->finished = lanes & ints_sign_bits(paints->albedo);
    if (!hits->finished) return;
    hits->albedo = paints->albedo;
    hits->flash = paints->flash;
}

static RaycastSlots shed_on_row(RaycastWorker *worker, size_t first, RaycastSlots slots, Row *row) {
    RaycastVec3 normals[RAYCAST_SLOTS];
    RAYCAST_EACH_SLOT (slot, slots) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) normals[slot].of[axis] = row->hits[slot].normal[axis];
    }
    const RaycastLitPoints on = {
        &worker->points[first], normals,           &worker->object_lanes.of[first],  slots,
        worker->bounds,         .is_object = true, .has_towards = row->textured != 0};
    return raycast_shed_carried(worker, &on, row->sheds);
}

static void light_row(RaycastWorker *worker, const RenderSky *restrict sky, bool is_near_light,
                      size_t first, const RaycastSunlit *lit, RaycastCellLights *kept) {
    const SimdLaneBits *lanes = &worker->object_lanes.of[first];
    const RaycastVec3 *views = &worker->paths.directions[first];
    const RaycastSlots slots = raycast_slots_of(lanes);
    Row row;
    row.hits = &worker->object_hits[first];
    row.lit = lit;
    row.is_tinted = worker->sun.has_tinted;
    RAYCAST_EACH_SLOT (slot, slots) {
        Paints *paints = &row.paints[slot];
        find_paints(worker, &row.hits[slot], lanes[slot], paints);
        if (paints->by_point & lanes[slot])
            raycast_light_walls(worker, first + slot, paints->by_point & lanes[slot], kept,
                                &paints->daylight, paints->lamps);
    }
    row.textured =
        worker->frame->has_textures ? raycast_texture_objects(worker, first, slots, row.texels) : 0;
    row.carried = is_near_light ? shed_on_row(worker, first, slots, &row) : 0;
    RAYCAST_EACH_SLOT (slot, slots) find_daylight(sky, slot, &row);
    if (row.textured) {
        raycast_find_sun_highlights(sky, views, row.sunlight, row.textured, row.texels);
        raycast_carried_bump(views, row.textured & row.carried, true, row.texels, row.sheds);
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        color_hits(sky, slot, &row);
        note_finishes(&row.paints[slot], lanes[slot], &row.hits[slot]);
    }
}

// Gives the lanes that face the sun.
static RaycastLanes find_points_on_objects(RaycastWorker *worker) {
    RaycastLanes facing_sun = {0};
    RaycastSpread spread;
    raycast_spread_start(&spread);
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) {
        const RaycastObjectHits *hits = &worker->object_hits[vector];
        const unsigned lanes = worker->object_lanes.of[vector];
        Floats *point = worker->points[vector].of;
        // Lifted off the face, which would otherwise shadow itself.
        Floats lift = hits->cell_size * 0.01f + hits->distance * 0x1p-17f;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) point[axis] += hits->normal[axis] * lift;
        raycast_keep_points(worker, vector, point, lanes, &spread);
        Floats facing = raycast_dot_constant(worker->frame->sky.sun, hits->normal);
        raycast_lanes_add(&facing_sun, vector,
                          lanes & ints_sign_bits(floats_less(floats(0), facing)));
    }
    worker->bounds = raycast_spread_bounds(&spread);
    return facing_sun;
}

// Sends each of these lanes' rays to the sun, past the cells. A held thing may
// poke into a wall, so it takes the shade that the eye is in: one ray serves all its lanes.
static void look_for_sun(RaycastWorker *worker, const RaycastLanes *lanes,
                         RaycastSunlit lit[RAYCAST_VECTORS][SIMD_LANES]) {
    const RaycastOrigin *eye = &worker->frame->eye;
    RaycastLanes held = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const unsigned is_held = ints_sign_bits(worker->object_hits[vector].is_held);
        raycast_lanes_add(&held, vector, lanes->of[vector] & is_held);
        if (lanes->of[vector] & ~is_held)
            raycast_sun_queue_points(&worker->sun, eye, worker->points[vector].of,
                                     lanes->of[vector] & ~is_held, lit[vector]);
    }
    RaycastSunlit eye_lit[SIMD_LANES] = {0};
    if (held.blocks) raycast_sun_queue_points(&worker->sun, eye, (const Floats[3]){0}, 1, eye_lit);
    raycast_sun_flush(&worker->sun);
    if (!eye_lit[0]) return;
    RAYCAST_EACH_LIVE_VECTOR (vector, &held) {
        SIMD_UNROLL
        for (int lane = 0; lane < SIMD_LANES; lane++)
            lit[vector][lane] |= held.of[vector] >> lane & 1 ? eye_lit[0] : 0;
    }
}

void raycast_light_objects(RaycastWorker *worker) {
    const RaycastFrame *frame = worker->frame;
    if (!worker->object_lanes.blocks) return;
    RaycastLanes open = find_points_on_objects(worker);
    RaycastSunlit lit[RAYCAST_VECTORS][SIMD_LANES];
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) ints_store(lit[vector], ints(0));
    worker->sun.has_tinted = false;
    if (open.blocks) {
        const RaycastLanes shadowed = raycast_object_shadows(worker, &open);
        raycast_lanes_remove(&open, &shadowed);
        look_for_sun(worker, &open, lit);
    }
    const bool is_near_light =
        raycast_carried_reach(frame->carried, &worker->bounds, RAYCAST_NEAR_ROUNDING);
    RaycastCellLights kept;
    memset(kept.known, 0, sizeof kept.known);
    RAYCAST_EACH_ROW (line, worker->object_lanes.blocks) {
        const size_t first = line * RAYCAST_SLOTS;
        light_row(worker, &frame->sky, is_near_light, first,
                  (const RaycastSunlit *)lit + first * SIMD_LANES, &kept);
    }
}
