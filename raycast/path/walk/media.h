// Light in clear cells and clouds, and at their boundaries.
#ifndef RAYCAST_PATH_WALK_MEDIA_H
#define RAYCAST_PATH_WALK_MEDIA_H
#include "raycast/path/walk/vectors.h"

// Glass colours a path once, as it enters. From other glass, it takes only what that one let by.
SIMD_INLINE void path_tint(const PathFrame *frame, Ints here, Ints beyond, Ints lanes,
                           Floats weight[3]) {
    PATH_EACH_AXIS (channel) {
        const Floats tint = PATH_FINISH_CHANNEL(frame, beyond, tint, channel) /
                            (PATH_FINISH_CHANNEL(frame, here, tint, channel) + 1e-20f);
        weight[channel] *= floats_select(lanes, floats_min(tint, floats(1)), floats(1));
    }
}

// A point where a ray meets a cell, kept clear of the cell's planes so that the next ray starts in
// the right cell.
typedef struct {
    Floats place[3]; // Just outside the face.
    Floats normal[3];
    Floats gap;    // From there to just inside it.
    Floats size;   // Of the cell.
    Ints face;     // As in CORE_FACES.
    Ints on_piece; // Of a shaped cell.
} PathContact;

// A point on a piece inside its cell is lifted off it, and kept in the cell.
SIMD_INLINE void path_touch_pieces(const PathWorker *worker, int first, const Floats point[3],
                                   const Floats low[3], Floats margin, PathContact *contact) {
    const Ints surface = ints_load(&worker->shapes.surface[first]);
    contact->on_piece = path_has(surface, PATH_ON_PIECE);
    if (!path_any(contact->on_piece)) return;
    Floats normal[3];
    PATH_LOAD(worker->shapes.normal, first, normal);
    const Ints is_square = floats_less(floats(0.999f), raycast_dot(normal, contact->normal));
    const Floats depth = raycast_along_axis(contact->face >> 1, contact->place) -
                         raycast_along_axis(contact->face >> 1, point);
    const Ints is_inner =
        contact->on_piece & ~(is_square & floats_less(floats_abs(depth), 3.0f * margin));
    PATH_EACH_AXIS (axis) {
        const Floats lifted = floats_min(
            floats_max(point[axis] + 2.0f * margin * normal[axis], low[axis] + 0.5f * margin),
            low[axis] + 1.0f - 0.5f * margin);
        contact->place[axis] = floats_select(is_inner, lifted, contact->place[axis]);
    }
    path_choose(is_inner, normal, contact->normal);
    contact->gap = floats_select(is_inner, 4.0f * margin, contact->gap);
    contact->face = ints_select(contact->on_piece, surface & PATH_FACE_MASK, contact->face);
}

SIMD_INLINE void path_touch_cell(const PathWorker *worker, int first, const Floats origin[3],
                                 const Floats direction[3], Floats time, PathContact *contact) {
    const PathHits *hits = &worker->hits;
    const Ints key = ints_load(&hits->key[first]), hit_axis = key & RAYCAST_KEY_AXIS;
    const Ints detail = ints_load(&hits->material[first]) >> PATH_DETAIL_SHIFT;
    const Floats size = contact->size = (Floats)((detail + 127) << 23);
    Floats low[3], point[3], farthest = 0x1p11f * size;
    PATH_EACH_AXIS (axis) {
        low[axis] = floats_from_ints(ints_load(&hits->low[axis][first]));
        farthest = floats_max(floats_abs(low[axis]), farthest);
    }
    const Floats margin = floats_min(farthest * 0x1p-22f, 0.5f * size);
    contact->gap = 2.0f * margin;
    contact->face = 2 * hit_axis;
    PATH_EACH_AXIS (axis) {
        const Ints is_across = ints_equal(hit_axis, ints(axis));
        const Ints descends = (Ints)direction[axis] >> 31;
        point[axis] = origin[axis] + time * direction[axis];
        const Floats along =
            floats_min(floats_max(point[axis], low[axis] + margin), low[axis] + size - margin);
        const Floats outside =
            floats_select(descends, low[axis] + size + margin, low[axis] - margin);
        contact->place[axis] = floats_select(is_across, outside, along);
        contact->normal[axis] =
            raycast_where(is_across, floats_select(descends, floats(1), floats(-1)));
        contact->face -= is_across & descends;
    }
    contact->on_piece = ints(0);
    if (worker->frame->has_shapes) path_touch_pieces(worker, first, point, low, margin, contact);
}

// The material behind the surface. A sheet has no inside.
SIMD_INLINE Ints path_beyond(const PathWorker *worker, int first, Ints medium, Ints material) {
    return worker->frame->has_shapes
               ? ints_select(path_has(ints_load(&worker->shapes.surface[first]), PATH_ON_SHEET),
                             medium, material)
               : material;
}
#endif
