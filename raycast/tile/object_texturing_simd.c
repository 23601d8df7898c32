// Lays textures on the faces of objects.
#include "raycast/tile/worker.h"

#define LAST_PLACE (1 - 0x1p-10f) // Across a face. 1 would lie outside its tile.

// A face's two directions, in the world.
typedef struct {
    Floats right[3], up[3];
} Bearings;

// How far across their cells these points lie along one of a face's two directions, which the
// lanes in `alike` also get in the world.
SIMD_INLINE Floats place_along(const RaycastObject *object, const int8_t along[3],
                               const Floats point[3], Ints alike, Floats in_world[3]) {
    int axis = along[0] ? 0 : along[1] ? 1 : 2;
    float sign = along[axis];
    SIMD_UNROLL
    for (int part = 0; part < 3; part++)
        in_world[part] =
            floats_select(alike, floats(sign * object->normals[axis][part]), in_world[part]);
    Floats place =
        raycast_where(alike, sign * (raycast_dot_constant(object->to_model[axis], point) +
                                     object->eye_in_model[axis]));
    return floats_clamp(place - floats_from_ints(ints_floor(place)), 1 - LAST_PLACE, LAST_PLACE);
}

static unsigned textured_lanes(const CoreTextures *textures, Ints materials, unsigned lanes) {
    unsigned textured = 0;
    while (lanes) {
        int32_t material = materials[__builtin_ctz(lanes)];
        unsigned alike = lanes & ints_sign_bits(ints_equal(materials, ints(material)));
        if (core_texture_of(textures, (uint32_t)material)) textured |= alike;
        lanes &= ~alike;
    }
    return textured;
}

static void place_on_tiles(const RaycastWorker *worker, size_t vector, RaycastTexelQuery *query,
                           Bearings *bearings) {
    const RaycastFrame *frame = worker->frame;
    const RaycastObjectHits *hits = &worker->object_hits[vector];
    const Floats *point = worker->points[vector].of;
    *bearings = (Bearings){0};
    query->needs_cover = false;
    query->face = hits->material << RAYCAST_FACE_BITS | (hits->face & RAYCAST_FACE_MASK);
    query->across = query->down = floats(0);
    for (unsigned rest = query->lanes; rest;) {
        const int32_t label = hits->face[__builtin_ctz(rest)], face = label & RAYCAST_FACE_MASK;
        const RaycastObject *object = &frame->objects->all[label >> RAYCAST_FACE_BITS];
        const Ints alike = ints_equal(hits->face, ints(label));
        rest &= ~ints_sign_bits(alike);
        Floats right = place_along(object, core_face_right[face], point, alike, bearings->right);
        Floats up = place_along(object, core_face_up[face], point, alike, bearings->up);
        query->across = floats_select(alike, right, query->across);
        query->down = floats_select(alike, 1.0f - up, query->down);
    }
    Floats away = worker->view.is_parallel ? floats(1) : hits->distance + 1e-6f;
    Floats cosine = raycast_dot(hits->normal, worker->paths.directions[vector].of);
    query->pixels = raycast_slant_squeeze(cosine) * hits->cell_size /
                    (away * raycast_filter_width(frame->pixel_size, frame->options.view.samples));
}

RaycastSlots raycast_texture_objects(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                                     RaycastTexels *texels) {
    const CorePalette *palette = worker->frame->palette;
    const RaycastObjectHits *hits = &worker->object_hits[first];
    RaycastTexelQuery queries[RAYCAST_SLOTS];
    Bearings bearings[RAYCAST_SLOTS];
    RaycastSlots textured = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        queries[slot].lanes = textured_lanes(&palette->textures, hits[slot].material,
                                             worker->object_lanes.of[first + slot]);
        textured |= raycast_slot_if(slot, queries[slot].lanes);
    }
    if (!textured) return 0;
    RAYCAST_EACH_SLOT (slot, textured)
        place_on_tiles(worker, first + slot, &queries[slot], &bearings[slot]);
    raycast_sample_textures(palette, queries, textured, texels);
    RAYCAST_EACH_SLOT (slot, textured) {
        Floats *normal = texels[slot].normal;
        const Floats tilt[3] = {normal[0], normal[1], normal[2]};
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            texels[slot].flat[axis] = hits[slot].normal[axis];
            normal[axis] = tilt[0] * bearings[slot].right[axis] +
                           tilt[1] * bearings[slot].up[axis] + tilt[2] * hits[slot].normal[axis];
        }
    }
    return textured;
}
