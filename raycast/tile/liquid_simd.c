// Nearly all rays in a liquid stay in it, as in a sea. So each is looked at in its middle and at
// its end, and only one that is in the air at either is followed cell by cell.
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

SIMD_INLINE Ints are_in_air(RaycastWorker *worker, const Rays *rays, Floats time, unsigned lanes) {
    Ints cell[3], index = ints(0), in_air = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats at = rays->origin[axis] + time * rays->direction[axis];
        const Ints nearest = ints_round(at);
        cell[axis] =
            nearest + floats_less(at, floats_from_ints(nearest)) + worker->frame->eye.cell.at[axis];
        index |= (cell[axis] >> rays->detail & 3) << 2 * axis;
    }
    while (lanes) {
        const int lane = __builtin_ctz(lanes), detail = rays->detail[lane];
        const CoreCell first = raycast_cell_in_lane(cell, lane);
        const SvoMask filled = filled_round(worker, first, detail);
        const Ints apart = ((cell[0] ^ first.x) | (cell[1] ^ first.y) | (cell[2] ^ first.z)) >>
                           (SVO_LEAF_LEVEL + detail);
        const Ints alike = ints_equal(apart | (rays->detail ^ detail), ints(0));
        lanes &= ~ints_sign_bits(alike);
        if (filled == UINT64_MAX) continue;
        const Ints word = ints_select(ints_less(index, ints(32)), ints((int32_t)(uint32_t)filled),
                                      ints((int32_t)(filled >> 32)));
        in_air |= alike & ints_equal(word >> (index & 31) & 1, ints(0));
    }
    return in_air;
}

// How far a ray goes from `time`, forwards or backwards by `sense`, before it is in the air.
static float way_to_air(RaycastWorker *worker, const Rays *rays, int lane, float time, int sense,
                        float most) {
    const int detail = rays->detail[lane];
    const CoreCell eye = worker->frame->eye.cell;
    const double side = 1 << detail;
    double way = 0;
    while (way < most) {
        const double nudged = way + NUDGE * side;
        double rest = INFINITY;
        CoreCell cell;
        for (int axis = 0; axis < 3; axis++) {
            const double along = (double)rays->direction[axis][lane] * sense;
            const double at = (double)eye.at[axis] + rays->origin[axis][lane] +
                              (nudged + (double)time * sense) * along;
            const double low = floor(at / side) * side;
            cell.at[axis] = (int32_t)low;
            if (along != 0) rest = fmin(rest, (low + (along > 0) * side - at) / along);
        }
        if (svo_reader_cell(worker->tracer.reader, cell, detail) == CORE_AIR) return (float)way;
        way = nudged + rest;
    }
    return most;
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
    for (unsigned rest = ints_sign_bits(is_broken); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        const float most = to[lane] - from[lane];
        const float first = way_to_air(worker, &rays, lane, from[lane], 1, most);
        if (ends_dry[lane]) {
            (*length)[lane] = start[lane] + first;
            continue;
        }
        const float last = way_to_air(worker, &rays, lane, to[lane], -1, most - first);
        (*length)[lane] -= most - first - last;
    }
    return ends_dry;
}
