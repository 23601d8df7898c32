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
    Floats gap;  // From there to just inside it.
    Floats size; // Of the cell.
    Ints face;   // As in CORE_FACES.
} PathContact;

SIMD_INLINE void path_touch_cell(const PathHits *hits, int first, const Floats origin[3],
                                 const Floats direction[3], Floats time, PathContact *contact) {
    const Ints key = ints_load(&hits->key[first]), hit_axis = key & RAYCAST_KEY_AXIS;
    const Ints detail = ints_load(&hits->material[first]) >> PATH_DETAIL_SHIFT;
    const Floats size = contact->size = (Floats)((detail + 127) << 23);
    Floats low[3], farthest = 0x1p11f * size;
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
        const Floats along =
            floats_min(floats_max(origin[axis] + time * direction[axis], low[axis] + margin),
                       low[axis] + size - margin);
        const Floats outside =
            floats_select(descends, low[axis] + size + margin, low[axis] - margin);
        contact->place[axis] = floats_select(is_across, outside, along);
        contact->normal[axis] =
            raycast_where(is_across, floats_select(descends, floats(1), floats(-1)));
        contact->face -= is_across & descends;
    }
}
#endif
