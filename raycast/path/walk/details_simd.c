// What only some surfaces have. Fine detail is looked up only where the eye sees it; later bounces
// take a material's means.
#include "raycast/path/walk/arrival.h"
#include "raycast/shade/mottling.h"
#include "raycast/shade/texels.h"
#include "raycast/shade/waves.h"
#include "render/cracks.h"

#define LAST_PLACE (1 - 0x1p-10f) // Across a face. 1 would lie outside its tile.
#define TEXTURE_SHARPNESS 2       // As for the raycaster with so many samples a side.

SIMD_INLINE void touch_object(const RaycastObject *shape, Ints lanes, Ints hit_axis,
                              PathArrival *arrival, PathCellFrame *frame) {
    PathContact *contact = &arrival->contact;
    Floats point[3], normal[3] = {floats(0), floats(0), floats(0)},
                     farthest = floats(0x1p11f * shape->cell_size);
    PATH_EACH_AXIS (axis) {
        point[axis] =
            raycast_where(lanes, arrival->origin[axis] + arrival->time * arrival->direction[axis]);
        farthest =
            floats_max(floats_abs(point[axis]) + floats_abs(arrival->origin[axis]), farthest);
    }
    Ints face = 2 * hit_axis, plane = ints(0);
    PATH_EACH_AXIS (side) {
        const Ints is_across = ints_equal(hit_axis, ints(side));
        const Ints descends =
            (Ints)raycast_dot_constant(shape->to_model[side], arrival->direction) >> 31;
        const Floats at = floats_clamp(raycast_dot_constant(shape->to_model[side], point) +
                                           shape->eye_in_model[side],
                                       0, shape->size[side]);
        const Floats sign =
            raycast_where(is_across, floats_select(descends, floats(1), floats(-1)));
        face -= is_across & descends;
        plane |= is_across & ints_round(at);
        frame->within[side] =
            floats_select(lanes, at - floats_from_ints(ints_floor(at)), frame->within[side]);
        PATH_EACH_AXIS (axis) {
            normal[axis] += sign * shape->normals[side][axis];
            raycast_paint(&frame->axes[side][axis], shape->normals[side][axis], lanes, false);
        }
    }
    PATH_EACH_AXIS (axis) point[axis] += normal[axis] * (farthest * 0x1p-19f);
    path_choose(lanes, point, contact->place);
    path_choose(lanes, normal, contact->normal);
    raycast_paint(&contact->size, shape->cell_size, lanes, false);
    raycast_paint(&frame->flash, shape->flash, lanes, false);
    contact->face = ints_select(lanes, face, contact->face);
    arrival->plane = ints_select(lanes, plane, arrival->plane);
}

void path_touch_objects(const PathWorker *worker, PathArrival *arrival, PathCellFrame *frame) {
    const Ints met = ints_load(&worker->objects_met[arrival->first]);
    const Ints hit_axis = ints_load(&worker->hits.key[arrival->first]) & RAYCAST_KEY_AXIS;
    for (unsigned rest = ints_sign_bits(arrival->at_object); rest;) {
        const int object = met[__builtin_ctz(rest)];
        const Ints lanes = arrival->at_object & ints_equal(met, ints(object));
        rest &= ~ints_sign_bits(lanes);
        touch_object(&worker->frame->objects.all[object].shape, lanes, hit_axis, arrival, frame);
    }
    arrival->plane ^= arrival->at_object & (Ints)path_hash((Uints)met + 1);
}

// Along the two axes that lie in the face, as the raycaster has them.
SIMD_INLINE void place_on_face(const PathArrival *arrival, const PathCellFrame *frame, Floats *u,
                               Floats *v) {
    const Ints axis = arrival->contact.face >> 1;
    *u = floats_clamp(floats_select(ints_equal(axis, ints(0)), frame->within[1], frame->within[0]),
                      0, LAST_PLACE);
    *v = floats_clamp(floats_select(ints_equal(axis, ints(2)), frame->within[1], frame->within[2]),
                      0, LAST_PLACE);
}

SIMD_INLINE void mottle(const PathWorker *worker, PathArrival *arrival, const PathCellFrame *frame,
                        Ints lanes) {
    const Ints detail =
        lanes & ints_load(&worker->hits.material[arrival->first]) >> PATH_DETAIL_SHIFT;
    Ints cell[3];
    Floats u, v;
    path_cell_hit(worker, arrival, cell);
    place_on_face(arrival, frame, &u, &v);
    const Uints bits = raycast_cell_bits(cell, detail);
    const Floats variation = raycast_bits_as_share(arrival->traits, 0, PATH_MOST_VARIATION);
    const Floats speck =
        raycast_speck(bits, u, v, raycast_grain(path_pixel_span(worker->frame, arrival)));
    const Floats smoothness = raycast_where(ints_less(ints(0), detail), floats(1));
    const Floats factor =
        floats_select(lanes, raycast_mottling(variation, bits, speck, smoothness), floats(1));
    PATH_EACH_AXIS (channel)
        arrival->albedo[channel] = floats_clamp(arrival->albedo[channel] * factor, 0, 1);
}

// How far along one of its face's two directions each vertex lies, and that direction in the world.
SIMD_INLINE Floats along_face(const PathFrame *frame, const PathCellFrame *cell, Ints face,
                              int side, Floats in_world[3]) {
    const Ints at = face * (int32_t)(sizeof *frame->face_axes / sizeof(float));
    Floats place = floats(0.5f);
    PATH_EACH_AXIS (axis) in_world[axis] = floats(0);
    PATH_EACH_AXIS (part) {
        const Floats sign = (Floats)ints_gather(&frame->face_axes[0][side][part], &at);
        place += sign * (cell->within[part] - 0.5f);
        PATH_EACH_AXIS (axis) in_world[axis] += sign * cell->axes[part][axis];
    }
    return floats_clamp(place, 1 - LAST_PLACE, LAST_PLACE);
}

SIMD_INLINE Floats place_on_tile(const PathWorker *worker, const PathArrival *arrival, int side) {
    return floats_clamp(floats_load(&worker->shapes.tile[side][arrival->first]), 0, LAST_PLACE);
}

// A bump that the ray would meet from behind is left flat.
SIMD_INLINE void bump(PathArrival *arrival, Ints lanes, const Floats normal[3]) {
    path_choose(lanes & floats_less(raycast_dot(normal, arrival->direction), floats(-1e-3f)),
                normal, arrival->bumped);
}

static void lay_texture(const PathWorker *worker, PathArrival *arrival, const PathCellFrame *cell,
                        Ints lanes) {
    const PathFrame *frame = worker->frame;
    const PathContact *contact = &arrival->contact;
    const Ints face = lanes & contact->face;
    Floats right[3], up[3], normal[3];
    const Floats span =
        path_pixel_span(frame, arrival) * raycast_filter_width(1, TEXTURE_SHARPNESS) + 1e-9f;
    // A coarse cell takes the mean.
    const Floats size =
        raycast_where(arrival->at_object | floats_less(contact->size, floats(2)), contact->size);
    RaycastTexelQuery query = {
        .lanes = ints_sign_bits(lanes),
        .needs_cover = true,
        .face = (lanes & arrival->material) << RAYCAST_FACE_BITS | face,
        .across = along_face(frame, cell, face, 0, right),
        .down = 1.0f - along_face(frame, cell, face, 1, up),
        .pixels = raycast_where(
            lanes,
            raycast_slant_squeeze(raycast_dot(contact->normal, arrival->direction)) * size / span)};
    const Ints on_piece = contact->on_piece & arrival->at_cell;
    query.across = floats_select(on_piece, place_on_tile(worker, arrival, 0), query.across);
    query.down = floats_select(on_piece, place_on_tile(worker, arrival, 1), query.down);
    RaycastTexels texels;
    if (!raycast_sample_textures(frame->map->source.palette, &query, 1, &texels)) return;
    const Ints places = path_finish_places(lanes & arrival->material);
    PATH_EACH_AXIS (axis) {
        arrival->albedo[axis] =
            floats_select(lanes, render_unpack_albedo(texels.roots, axis), arrival->albedo[axis]);
        normal[axis] = texels.normal[0] * right[axis] + texels.normal[1] * up[axis] +
                       texels.normal[2] * contact->normal[axis];
        const Floats emission = texels.emits
                                    ? texels.emission[axis] * PATH_FINISH(frame, places, texel_glow)
                                    : floats(0);
        arrival->emission[axis] = floats_select(lanes, emission, arrival->emission[axis]);
    }
    if (frame->has_shapes) raycast_normalize(normal, normal); // A tile lies aslant on a slope.
    bump(arrival,
         lanes & path_is_positive(floats_abs(texels.normal[0]) + floats_abs(texels.normal[1])),
         normal);
    arrival->cover = raycast_where(lanes, texels.cover);
    arrival->gloss = raycast_where(lanes, texels.gloss);
}

// The side of a coarse liquid cell is a seam between levels, and mirrors as its top does.
static void add_waves(PathWorker *worker, PathArrival *arrival, const PathCellFrame *cell,
                      Ints is_wet) {
    const PathFrame *frame = worker->frame;
    const PathContact *contact = &arrival->contact;
    const Ints from_air = ints_equal(arrival->medium, ints(CORE_AIR));
    const Ints lanes =
        is_wet & (ints_equal(contact->face,
                             ints_select(from_air, ints(CORE_TOP_FACE), ints(CORE_BOTTOM_FACE))) |
                  (from_air & floats_less(floats(1), contact->size)));
    if (!path_any(lanes)) return;
    const RaycastSea sea = {frame->sky.noise, &frame->waves, frame->camera.is_parallel};
    Ints low[3];
    path_cell_hit(worker, arrival, low);
    RaycastWavePlace place;
    raycast_place_on_waves(&sea, low, raycast_where(lanes, cell->within[0] * contact->size),
                           raycast_where(lanes, cell->within[2] * contact->size),
                           floats_select(lanes, path_pixel_span(frame, arrival), floats(1e9f)),
                           raycast_where(lanes, arrival->direction[1]), &place);
    RaycastRipples ripples;
    worker->has_ripples |= raycast_slope_waves(&sea, &place, 1, &ripples);
    const Floats sign = floats_select(from_air, floats(1), floats(-1));
    Floats normal[3] = {0.0f - sign * ripples.slope[0], sign, 0.0f - sign * ripples.slope[1]};
    raycast_normalize(normal, normal);
    bump(arrival, lanes, normal);
}

static void add_heat(const PathWorker *worker, PathArrival *arrival, const PathCellFrame *frame) {
    const RenderScene *scene = &worker->frame->options.scene;
    Ints cell[3], lanes = arrival->at_cell & floats_less(arrival->contact.size, floats(2));
    path_cell_hit(worker, arrival, cell);
    PATH_EACH_AXIS (axis)
        lanes &= ~ints_less(cell[axis], ints(scene->heat->bounds.low.at[axis])) &
                 ints_less(cell[axis], ints(scene->heat->bounds.high.at[axis]));
    if (!path_any(lanes)) return;
    Floats heat = floats(0);
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        heat[lane] =
            (float)svo_heat_shown(scene->heat, raycast_cell_in_lane(cell, lane), scene->tick);
    }
    Floats u, v;
    place_on_face(arrival, frame, &u, &v);
    const Floats cracks = render_cracks(u, v, floats_max(-heat, floats(0)),
                                        raycast_where(arrival->is_seen, floats(1)));
    heat = floats_max(heat, floats(0));
    RaycastColors glow = {{arrival->emission[0], arrival->emission[1], arrival->emission[2]}};
    raycast_add_heat_glow(heat, &glow);
    PATH_EACH_AXIS (channel) {
        arrival->emission[channel] = glow.of[channel];
        arrival->albedo[channel] =
            floats_min(arrival->albedo[channel] * cracks * raycast_kept_by_heat(heat), floats(1));
    }
}

SIMD_INLINE void add_flash(PathArrival *arrival, Floats flash) {
    const Floats share = RAYCAST_FLASH_SHARE * flash;
    PATH_EACH_AXIS (channel) {
        arrival->emission[channel] =
            floats_mix(arrival->emission[channel], floats(raycast_flash_color[channel]), share);
        arrival->albedo[channel] *= 1.0f - share;
    }
}

void path_add_details(PathWorker *worker, PathArrival *arrival, PathCellFrame *cell) {
    const PathFrame *frame = worker->frame;
    const Ints traits = arrival->traits, is_seen = arrival->is_seen;
    const Ints places = path_finish_places(arrival->material);
    const bool glows = path_any(path_has(traits, PATH_GLOWS));
    const Floats share =
        glows ? floats_select(is_seen, PATH_FINISH(frame, places, seen_glow), floats(1))
              : floats(0);
    PATH_EACH_AXIS (channel)
        arrival->emission[channel] =
            glows ? PATH_FINISH_CHANNEL(frame, places, emission, channel) * share : floats(0);
    const Ints is_textured = is_seen & path_has(traits, PATH_IS_TEXTURED);
    if (path_any(is_textured)) lay_texture(worker, arrival, cell, is_textured);
    const Ints is_mottled = is_seen & arrival->at_cell & path_has(traits, PATH_MOST_VARIATION);
    if (path_any(is_mottled)) mottle(worker, arrival, cell, is_mottled);
    if (frame->finishes->traits & PATH_IS_LIQUID && !frame->options.scene.is_model) {
        const Ints here = path_finish_places(arrival->medium);
        const Ints surfaces = ints_equal(arrival->material, ints(CORE_AIR)) &
                              path_has((Ints)PATH_FINISH(frame, here, traits), PATH_IS_LIQUID);
        const Ints dives =
            ints_equal(arrival->medium, ints(CORE_AIR)) & path_has(traits, PATH_IS_LIQUID);
        add_waves(worker, arrival, cell, is_seen & arrival->at_cell & (surfaces | dives));
    }
    if (frame->options.scene.heat && frame->options.scene.heat->count > 0)
        add_heat(worker, arrival, cell);
    if (path_any(arrival->at_object)) add_flash(arrival, cell->flash);
    arrival->emits = path_any(path_is_positive(path_brightest(arrival->emission)));
}
