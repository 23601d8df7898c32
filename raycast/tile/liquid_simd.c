// Nearly all rays in a liquid stay in it, as in a sea. So each is looked at in its middle and at
// its end, and only one that is in the air at either is followed from cell to cell.
#include "raycast/tile/liquid.h"

#include "raycast/tile/worker.h"

// These are in cells of the level of detail at which the ray went in.
#define FARTHEST 64.0f   // A liquid that goes on for so long counts as endless.
#define SHORT_DROP 12.0f // A ray that sinks less is not looked at in its middle.
#define NUDGE 0x1p-6f    // Off a face.

// From the eye's cell, and so exact enough.
typedef struct {
    Floats origin[3];
    const Floats *direction;
    Ints detail;
} Rays;

SIMD_INLINE SvoMask filled_round(RaycastWorker *worker, CoreCell cell, int detail) {
    SvoReader *reader = worker->tracer.reader;
    const int level = SVO_LEAF_LEVEL + detail;
    const CoreCell origin = core_cell_align(cell, level);
    RaycastWetLeaf *leaf =
        &worker->wet_leaves[((uint32_t)(cell.x >> level) + 23 * (uint32_t)(cell.z >> level) +
                             187 * (uint32_t)(cell.y >> level)) %
                            RAYCAST_WET_LEAVES];
    if (leaf->rests != reader->rests || leaf->detail != detail ||
        !core_cell_equal(leaf->origin, origin))
        *leaf = (RaycastWetLeaf){origin, detail, reader->rests,
                                 svo_reader_filled_cells(reader, origin, detail)};
    return leaf->filled;
}

// Gives the lanes whose cells are air. `in_full_leaf` gets those whose whole leaves have none.
SIMD_INLINE Ints are_air(RaycastWorker *worker, const Rays *rays, const Ints cell[3],
                         unsigned lanes, Ints *in_full_leaf) {
    Ints index = ints(0), in_air = *in_full_leaf = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) index |= (cell[axis] >> rays->detail & 3) << 2 * axis;
    while (lanes) {
        const int lane = __builtin_ctz(lanes), detail = rays->detail[lane];
        const CoreCell first = raycast_cell_in_lane(cell, lane);
        const SvoMask filled = filled_round(worker, first, detail);
        const Ints apart = ((cell[0] ^ first.x) | (cell[1] ^ first.y) | (cell[2] ^ first.z)) >>
                           (SVO_LEAF_LEVEL + detail);
        const Ints alike = ints_equal(apart | (rays->detail ^ detail), ints(0));
        lanes &= ~ints_sign_bits(alike);
        if (filled == UINT64_MAX) {
            *in_full_leaf |= alike;
            continue;
        }
        const Ints word = ints_select(ints_less(index, ints(32)), ints((int32_t)(uint32_t)filled),
                                      ints((int32_t)(filled >> 32)));
        in_air |= alike & ints_equal(word >> (index & 31) & 1, ints(0));
    }
    return in_air;
}

SIMD_INLINE Ints are_in_air(RaycastWorker *worker, const Rays *rays, Floats time, unsigned lanes) {
    Ints cell[3], in_full_leaf;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = ints_floor(rays->origin[axis] + time * rays->direction[axis]) +
                     worker->frame->eye.cell.at[axis];
    return are_air(worker, rays, cell, lanes, &in_full_leaf);
}

// How far the rays go from `time`, forwards or backwards by `sense`, before they are in the air.
// Steps are measured from the cell where that starts, lest the eye's distance swallow the nudge.
static Floats way_to_air(RaycastWorker *worker, const Rays *rays, Ints lanes, Floats time,
                         float sense, Floats most) {
    const Floats nudge = NUDGE * (Floats)((rays->detail + 127) << 23);
    Ints start[3];
    Floats fraction[3], along[3], way = floats(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats at = raycast_where(lanes, rays->origin[axis] + time * rays->direction[axis]);
        const Ints cell = ints_floor(at);
        start[axis] = cell + worker->frame->eye.cell.at[axis];
        fraction[axis] = at - floats_from_ints(cell);
        along[axis] = raycast_where(lanes, rays->direction[axis] * sense);
    }
    while (ints_sign_bits(lanes &= floats_less(way, most))) {
        Ints cell[3], in_full_leaf;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = start[axis] + ints_floor(fraction[axis] + (way + nudge) * along[axis]);
        lanes &= ~are_air(worker, rays, cell, ints_sign_bits(lanes), &in_full_leaf);
        const Ints side = ints(1) << (rays->detail + (in_full_leaf & SVO_LEAF_LEVEL));
        Floats out = most;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Ints plane = (cell[axis] & -side) + (side & floats_less(floats(0), along[axis]));
            const Floats crossing =
                (floats_from_ints(plane - start[axis]) - fraction[axis]) / along[axis];
            out = floats_select(floats_less(floats(0), floats_abs(along[axis])),
                                floats_min(out, crossing), out);
        }
        way = floats_select(lanes, floats_max(out, way + nudge), way);
    }
    return floats_min(way, most);
}

Ints raycast_leave_liquid(RaycastWorker *worker, size_t vector, Ints lanes, Floats *length) {
    const RaycastFrame *frame = worker->frame;
    const RaycastPath *path = &worker->paths.of[vector];
    const RaycastOrigins origins = raycast_beam_origins(&worker->view, (int)vector);
    Rays rays = {.direction = path->direction, .detail = lanes & path->liquid_detail};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        rays.origin[axis] = floats_from_ints(origins.cell[axis] - frame->eye.cell.at[axis]) +
                            origins.fraction[axis];
    const Floats side = (Floats)((rays.detail + 127) << 23), rise = path->direction[1];
    Floats span = floats_min(*length, FARTHEST * side);
    // A diver's ray that comes up through the surface has a rule of its own.
    if (frame->eye_liquid != CORE_AIR)
        span = floats_select(floats_less(floats(0), rise),
                             floats_min(frame->eye_depth / rise - path->travelled, span), span);
    span -= NUDGE * side;
    // Coarse cells round a liquid's top, so the air counts only from one of them below it.
    const Floats start =
        raycast_where(ints_less(ints(0), rays.detail), side / floats_max(-rise, floats(1e-6f)));
    lanes &= floats_less(start, span);
    if (!ints_sign_bits(lanes)) return lanes;
    const Floats from = raycast_where(lanes, path->travelled + start),
                 to = raycast_where(lanes, path->travelled + span);
    const Ints ends_dry = lanes & are_in_air(worker, &rays, to, ints_sign_bits(lanes));
    const Ints is_long = lanes & ~ends_dry & floats_less(SHORT_DROP * side, (from - to) * rise);
    Ints is_broken = ends_dry;
    if (ints_sign_bits(is_long))
        is_broken |=
            is_long & are_in_air(worker, &rays, 0.5f * (from + to), ints_sign_bits(is_long));
    if (!ints_sign_bits(is_broken)) return ends_dry;
    const Floats most = to - from, first = way_to_air(worker, &rays, is_broken, from, 1, most);
    const Floats last = way_to_air(worker, &rays, is_broken & ~ends_dry, to, -1, most - first);
    *length = floats_select(ends_dry, start + first,
                            floats_select(is_broken, *length - (most - first - last), *length));
    return ends_dry;
}
