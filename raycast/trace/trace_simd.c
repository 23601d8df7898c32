// Sends a beam down the right walk, and turns its keys into cells and distances.
#include "raycast/trace/tracer.h"

void raycast_beam_make_rays(RaycastBeam *beam) {
    if (beam->has_rays) return;
    const RaycastPinhole pinhole = beam->pinhole;
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        raycast_aim(&beam->rays[vector], &pinhole,
                    RAYCAST_LANE_X + (float)raycast_vector_left(vector),
                    RAYCAST_LANE_Y + (float)raycast_vector_top(vector));
        beam->rays[vector].key = ints(RAYCAST_NO_HIT);
    }
    beam->has_rays = true;
}

static void trace_one_by_one(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    raycast_beam_make_rays(beam);
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        for (unsigned rest = ints_sign_bits(beam->rays[vector].key); rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            RaycastRay ray = raycast_beam_ray(beam, vector, lane);
            RaycastRayHit hit = {0};
            if (tracer->method == RAYCAST_REFERENCE) {
                CoreCell cell;
                hit.key = raycast_march_reference(tracer, query, &ray, &cell);
                for (int axis = 0; axis < 3; axis++)
                    beam->hits[vector].cell[axis][lane] = cell.at[axis];
            } else {
                uint64_t before = tracer->nodes + tracer->leaves;
                hit = raycast_walk_ray(tracer, query, &ray);
                beam->cost[vector] += (uint32_t)(tracer->nodes + tracer->leaves - before);
            }
            beam->rays[vector].key[lane] = hit.key;
            beam->detail[vector][lane] = hit.detail;
        }
    }
}

// Is the crossing of this plane, given from the origin's cell, later than `key`?
SIMD_INLINE Ints crosses_later(const RaycastRays *rays, Floats fraction, Ints plane, Ints key,
                               int axis) {
    Floats time = raycast_plane_distance(plane, fraction) * rays->inverse[axis];
    return ints_less(key, raycast_keys(time, axis));
}

// The key alone identifies the cell, so a walk never records one. Rounded arithmetic finds only the
// nearest plane; the keys say on which side of it the ray is.
SIMD_INLINE Ints cell_after(const RaycastRays *rays, Floats fraction, Ints key, int axis,
                            bool is_far) {
    Floats time = (Floats)(key & ~3);
    Ints plane = ints_round(time * rays->direction[axis] + fraction);
    Ints descends = (Ints)rays->inverse[axis] >> 31;
    if (!is_far) return plane + (crosses_later(rays, fraction, plane, key, axis) ^ descends);
    Ints cell = plane + 2;
    for (int offset = -2; offset <= 2; offset++)
        cell += crosses_later(rays, fraction, plane + offset, key, axis) ^ descends;
    return cell;
}

// Beyond this distance, rounding may be off by more than half a cell.
#define FAR_DISTANCE 0x1p18f

static void settle_detail(const RaycastDetail *rule, const RaycastHits *hits, Ints *detail) {
    Floats squared = floats(0);
    for (int axis = 0; axis < 3; axis++) {
        Floats offset = floats_from_ints(hits->cell[axis] - rule->centre.at[axis]);
        squared += offset * offset;
    }
    Ints by_distance = ((Ints)(floats_sqrt(squared) / rule->reach) >> 23) - 126;
    Ints settled =
        ints_min(ints_max(by_distance, ints(rule->finest)), *detail - RAYCAST_DETAIL_AT_MOST);
    *detail = ints_select(ints_less(*detail, ints(RAYCAST_DETAIL_AT_MOST)), *detail, settled);
}

static void find_hits(const RaycastQuery *query, RaycastBeam *beam, bool has_cells) {
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        RaycastRays *rays = &beam->rays[vector];
        RaycastHits *hits = &beam->hits[vector];
        Ints key = rays->key;
        hits->distance = floats(INFINITY);
        if (ints_sign_bits(key) == 0xff) continue;

        Floats length = floats_sqrt(raycast_dot(rays->direction, rays->direction));
        Floats distance = (Floats)(key & ~3) * length;
        Ints missed = key >> 31 | floats_less(floats(query->distance), distance);
        hits->distance = floats_select(missed, floats(INFINITY), distance);
        rays->key = ints_select(missed, ints(RAYCAST_NO_HIT), key);
        beam->detail[vector] &= ~missed;
        if (has_cells) continue;

        key &= ~missed;
        bool is_far = query->distance > FAR_DISTANCE &&
                      ints_sign_bits(floats_less(floats(FAR_DISTANCE), distance) & ~missed);
        RaycastOrigins origins = raycast_beam_origins(beam, vector);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            hits->cell[axis] =
                origins.cell[axis] + cell_after(rays, origins.fraction[axis], key, axis, is_far);
        if (ints_sign_bits(RAYCAST_DETAIL_AT_MOST - 1 - beam->detail[vector]))
            settle_detail(&query->detail, hits, &beam->detail[vector]);
    }
}

void raycast_trace(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    if (tracer->method != RAYCAST_TILE_WALK)
        trace_one_by_one(tracer, query, beam);
    else if (beam->is_parallel)
        raycast_walk_parallel(tracer, query, beam);
    else
        raycast_walk_tile(tracer, query, beam);
    if (beam->has_rays) find_hits(query, beam, tracer->method == RAYCAST_REFERENCE);
}
