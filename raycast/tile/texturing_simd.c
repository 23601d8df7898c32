// Lays textures on the faces of cells.
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

// These are core_face_right and core_face_up, without a table. Only the signs of the masks count.
typedef struct {
    Ints is_x, is_y, is_z;
    Ints right_is_minus, up_is_minus;
} Bearings;

SIMD_INLINE Bearings bearings_of(const RaycastSurface *surface) {
    const Ints is_plus = surface->looks_up_axis;
    const Ints is_y = surface->axis << 31, is_z = surface->axis << 30, is_x = ~(is_y | is_z);
    return (Bearings){is_x, is_y, is_z, (is_x & is_plus) | (is_z & ~is_plus), is_y & is_plus};
}

SIMD_INLINE Ints is_near(const RaycastSurface *surface) {
    return ints_less(ints(RAYCAST_DISTANT_CELL), surface->density);
}

SIMD_INLINE void place_on_tile(const RaycastSurface *surface, RaycastTexelQuery *query) {
    const Bearings bearings = bearings_of(surface);
    Floats right = floats_select(bearings.is_x, surface->v, surface->u);
    Floats up = floats_select(bearings.is_x, surface->u, surface->v);
    query->face = (surface->cell & RAYCAST_MATERIAL_MASK) << RAYCAST_FACE_BITS |
                  (2 * surface->axis - surface->looks_up_axis);
    query->across = floats_select(bearings.right_is_minus, 1.0f - right, right);
    query->down = floats_select(bearings.up_is_minus, up, 1.0f - up);
}

static void place_on_own_tile(const RaycastSurface *surface, RaycastTexelQuery *query) {
    const Ints lanes = ints_from_lane_bits(surface->has_own_tile);
    query->face = ints_select(lanes, (query->face & ~RAYCAST_FACE_MASK) | surface->shape.tile_face,
                              query->face);
    query->across = floats_select(lanes, surface->shape.tile_place[0], query->across);
    query->down = floats_select(lanes, surface->shape.tile_place[1], query->down);
}

static void squeeze_on_slope(const RaycastSurface *surface, RaycastTexelQuery *query) {
    query->pixels = floats_select(ints_from_lane_bits(surface->on_slope),
                                  raycast_slant_squeeze(surface->shape.cosine), query->pixels);
}

// Carries the bumps over from the face to the slope.
static void tilt_texels(const RaycastSurface *surface, RaycastTexels *texels) {
    const Floats side = floats_select(surface->looks_up_axis, floats(1), floats(-1));
    Floats tilted[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        tilted[axis] = texels->normal[axis] + surface->shape.normal[axis] -
                       raycast_where(ints_equal(surface->axis, ints(axis)), side);
    const Floats scale = 1.0f / floats_max(raycast_length(tilted), floats(1e-3f));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        texels->normal[axis] = floats_select(ints_from_lane_bits(surface->on_slope),
                                             tilted[axis] * scale, texels->normal[axis]);
}

// `width` is what raycast_filter_width gives.
SIMD_INLINE Floats pixels_across(const RaycastSurface *surface, Floats squeeze, Floats distance,
                                 float width, bool is_parallel) {

    Floats span = is_parallel ? floats(width) : (distance + 1e-6f) * width;
    // A ray that starts inside a cell meets no face, and takes a mean. So does a smooth slope.
    return raycast_where(floats_less(floats(0), distance),
                         squeeze / floats_max(span, squeeze * surface->smoothness));
}

SIMD_INLINE Floats negate_where(Ints test, Floats v) {
    return (Floats)((Ints)v ^ (test & INT32_MIN));
}

SIMD_INLINE void lay_texels(RaycastSurface *surface, RaycastTexels *texels) {
    const Bearings bearings = bearings_of(surface);
    surface->albedo =
        raycast_textured_albedo(surface->albedo, texels->is_textured & is_near(surface), texels);
    texels->gloss *= 1.0f - surface->smoothness;
    if (surface->has_local) {
        // Lamplight has no direction, so it is taken to come from a little above.
        Floats rise = floats_select(bearings.is_y, floats(0), texels->normal[1]);
        Floats share = texels->normal[2] * (1.0f + 0.7f * rise);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) surface->local[channel] *= share;
    }
    Floats right = negate_where(bearings.right_is_minus, texels->normal[0]);
    Floats up = negate_where(bearings.up_is_minus, texels->normal[1]);
    Floats out = negate_where(~surface->looks_up_axis, texels->normal[2]);
    texels->normal[0] = floats_select(bearings.is_x, out, right);
    texels->normal[1] = floats_select(bearings.is_y, out, up);
    texels->normal[2] = floats_select(bearings.is_z, out, floats_select(bearings.is_x, right, up));
}

void raycast_texture_row(const RaycastWorker *worker, RaycastRow *restrict row) {
    const RaycastFrame *frame = worker->frame;
    const float width = raycast_filter_width(frame->pixel_size, frame->options.view.samples);
    const bool is_parallel = worker->view.is_parallel;
    RaycastSurface *surfaces = row->surfaces;
    RaycastTexelQuery queries[RAYCAST_SLOTS];
    RaycastSlots asked = 0;
    RAYCAST_EACH_SLOT (slot, row->slots) {
        // A distant cell has its tiles' mean colour already, but not their emission or cover.
        const unsigned special = ints_sign_bits(surfaces[slot].albedo);
        const unsigned lanes =
            row->lanes[slot] & (special | ints_sign_bits(is_near(&surfaces[slot])));
        queries[slot].lanes = lanes;
        queries[slot].needs_cover = (lanes & special) != 0;
        asked |= raycast_slot_if(slot, lanes);
    }
    RAYCAST_EACH_SLOT (slot, asked) place_on_tile(&surfaces[slot], &queries[slot]);
    RAYCAST_EACH_SLOT (slot, asked)
        queries[slot].pixels = raycast_slant_squeeze(
            raycast_along_axis(surfaces[slot].axis, row->directions[slot].of));
    RaycastSlots sloping = 0;
    RAYCAST_EACH_SLOT (slot, frame->palette->has_shapes ? asked : 0) {
        if (surfaces[slot].has_own_tile) place_on_own_tile(&surfaces[slot], &queries[slot]);
        sloping |= raycast_slot_if(slot, surfaces[slot].on_slope);
    }
    RAYCAST_EACH_SLOT (slot, sloping) squeeze_on_slope(&surfaces[slot], &queries[slot]);
    RAYCAST_EACH_SLOT (slot, asked)
        queries[slot].pixels = pixels_across(&surfaces[slot], queries[slot].pixels,
                                             row->hits[slot].distance, width, is_parallel);
    row->textured =
        asked ? raycast_sample_textures(frame->palette, queries, asked, row->texels) : 0;
    RAYCAST_EACH_SLOT (slot, row->textured) lay_texels(&surfaces[slot], &row->texels[slot]);
    RAYCAST_EACH_SLOT (slot, row->textured & sloping)
        tilt_texels(&surfaces[slot], &row->texels[slot]);
    RAYCAST_EACH_SLOT (slot, row->textured & row->carried)
        raycast_face_normal(&surfaces[slot], row->texels[slot].flat);
}
