// Sends a beam down the right walk, and turns its keys into cells and distances.
#include "raycast/trace/crossings.h"
#include "raycast/trace/mirror_layer.h"

static void trace_one_by_one(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    raycast_beam_make_rays(beam);
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        for (unsigned rest = ints_sign_bits(beam->rays[vector].key); rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            RaycastRay ray = raycast_beam_ray(beam, vector, lane);
            RaycastRayHit hit = {0};
            if (tracer->method == RAYCAST_REFERENCE) {
                CoreCell cell;
                hit = raycast_march_reference(tracer, query, &ray, &cell);
                for (int axis = 0; axis < 3; axis++)
                    beam->hits[vector].cell[axis][lane] = cell.at[axis];
            } else {
                uint64_t before = tracer->nodes + tracer->leaves;
                hit = raycast_walk_ray(tracer, query, &ray);
                beam->cost[raycast_block_of(vector)] +=
                    (uint32_t)(tracer->nodes + tracer->leaves - before);
            }
            beam->rays[vector].key[lane] = hit.key;
            beam->pieces[vector][lane] = hit.piece;
            beam->grazed[vector] |= (SimdLaneBits)(hit.has_grazed << lane);
            if (beam->has_coarse) beam->detail[vector][lane] = hit.detail;
        }
    }
}

CoreCell raycast_cell_at_key(const RaycastRay *ray, int32_t key) {
    CoreCell cell = ray->origin.cell;
    RaycastRays rays;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        rays.direction[axis] = floats(ray->direction[axis]);
        rays.inverse[axis] = floats(ray->inverse[axis]);
        cell.at[axis] +=
            raycast_cell_after(&rays, floats(ray->origin.fraction[axis]), ints(key), axis, true)[0];
    }
    return cell;
}

// See RAYCAST_DETAIL_AT_MOST.
static void settle_detail(const RaycastDetail *rule, const RaycastHits *hits, Ints *detail) {
    Floats squared = floats(0);
    for (int axis = 0; axis < 3; axis++) {
        Floats offset =
            floats_from_ints((Ints)((Uints)hits->cell[axis] - (uint32_t)rule->centre.at[axis]));
        squared += offset * offset;
    }
    // One more than the exponent of the distance in reaches.
    Ints by_distance = ((Ints)(floats_sqrt(squared) / rule->reach) >> 23) - 126;
    Ints settled =
        ints_min(ints_max(by_distance, ints(rule->finest)), *detail - RAYCAST_DETAIL_AT_MOST);
    *detail = ints_select(ints_less(*detail, ints(RAYCAST_DETAIL_AT_MOST)), *detail, settled);
}

// False if the vector has no hit.
SIMD_INLINE bool find_distances(float farthest, RaycastRays *rays, RaycastHits *hits) {
    Ints key = rays->key;
    hits->distance = floats(INFINITY);
    if (ints_sign_bits(key) == SIMD_ALL_LANES) return false;
    Floats reached = raycast_key_times(key) * raycast_length(rays->direction);
    Ints missed = key | floats_less(floats(farthest), reached);
    hits->distance = floats_select(missed, floats(INFINITY), reached);
    rays->key = ints_select(missed, ints(RAYCAST_NO_HIT), key);
    return true;
}

// Callers pass constants, and so get one loop for each case.
SIMD_INLINE void find_hits(const RaycastQuery *query, RaycastBeam *beam, bool is_parallel,
                           bool is_far) {
    RaycastOrigins origins = raycast_beam_origins(beam, 0);
    const float farthest = query->distance;
    const bool has_coarse = beam->has_coarse;
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        RaycastRays *rays = &beam->rays[vector];
        RaycastHits *hits = &beam->hits[vector];
        Ints key = ints_max(rays->key, ints(RAYCAST_INSIDE));
        if (!find_distances(farthest, rays, hits)) continue;
        if (is_parallel) origins = beam->origins[vector];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            Ints steps = raycast_cell_after(rays, origins.fraction[axis], key, axis, is_far);
            hits->cell[axis] = (Ints)((Uints)origins.cell[axis] + (Uints)steps);
        }
        if (!has_coarse) continue;
        beam->detail[vector] &= ~(rays->key >> 31);
        if (ints_sign_bits(ints_less(ints(CORE_MAX_DETAIL), beam->detail[vector])))
            settle_detail(&query->detail, hits, &beam->detail[vector]);
    }
}

void raycast_find_keys(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    bool has_coarse = raycast_has_coarse(&query->detail);
    if (beam->has_coarse && !has_coarse) memset(beam->detail, 0, sizeof beam->detail);
    beam->has_coarse = has_coarse;
    beam->has_shapes = tracer->reader->tree->source.palette->has_shapes;
    RAYCAST_EACH_VECTOR (vector, beam->has_shapes ? beam->blocks : 0) {
        beam->pieces[vector] = ints(0);
        beam->grazed[vector] = 0;
    }
    if (query->mirror_offset > 0) raycast_cross_mirror_layer(tracer, query, beam);
    if (tracer->method != RAYCAST_TILE_WALK || beam->is_loose)
        trace_one_by_one(tracer, query, beam);
    else if (beam->is_parallel)
        raycast_walk_parallel(tracer, query, beam);
    else
        raycast_walk_tile(tracer, query, beam);
}

void raycast_trace(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    raycast_find_keys(tracer, query, beam);
    if (!beam->has_rays) return;
    if (tracer->method == RAYCAST_REFERENCE) { // It has found the cells itself.
        RAYCAST_EACH_VECTOR (vector, beam->blocks)
            find_distances(query->distance, &beam->rays[vector], &beam->hits[vector]);
    } else if (beam->is_parallel || query->distance > RAYCAST_FAR_DISTANCE) {
        find_hits(query, beam, beam->is_parallel, query->distance > RAYCAST_FAR_DISTANCE);
    } else {
        find_hits(query, beam, false, false);
    }
}
