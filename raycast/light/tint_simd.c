#include "raycast/light/tint.h"

#include "raycast/trace/cloud.h"

typedef struct {
    RaycastTracer *tracer;
    RaycastQuery query;
    const RenderLook *looks;
    RaycastBeam *beam;
    RaycastTints *tints;
} Tinting;

static Floats cross_cloud(const Tinting *tinting, int vector, unsigned lanes) {
    Floats through = floats(1);
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const RaycastCloud cloud = raycast_cloud_behind(tinting->tracer, &tinting->query,
                                                        tinting->beam, vector, lane, NULL);
        through[lane] = raycast_sun_through_cloud(cloud.depth);
    }
    return through;
}

static void cross(const Tinting *tinting, int vector, Ints lanes, CoreMaterialId material) {
    const RenderLook *look = &tinting->looks[material];
    Ints *passed = &tinting->tints->passed[vector];
    *passed = ints_select(lanes, ints(material), *passed);
    if (look->liquid > 0) return;
    const Floats clear = look->is_cloud ? cross_cloud(tinting, vector, ints_sign_bits(lanes))
                                        : floats(look->transparency);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        tinting->tints->through[vector][channel] *=
            floats_select(lanes, clear * look->tint[channel], floats(1));
}

// Gives the lanes that go on.
static unsigned cross_cells(const Tinting *tinting, int vector, unsigned lanes) {
    const Ints *cells = tinting->beam->hits[vector].cell, details = tinting->beam->detail[vector];
    unsigned passing = 0;
    while (lanes) {
        const int lane = __builtin_ctz(lanes);
        const CoreCell cell = raycast_cell_in_lane(cells, lane);
        const Ints apart = (cells[0] ^ cell.x) | (cells[1] ^ cell.y) | (cells[2] ^ cell.z) |
                           (details ^ details[lane]);
        const unsigned alike = lanes & ints_sign_bits(ints_equal(apart, ints(0)));
        lanes &= ~alike;
        const CoreMaterialId material = raycast_tracer_cell(tinting->tracer, cell, details[lane]);
        // Rounding may find an opaque cell at the very end of a ray.
        if (tinting->looks[material].transparency == 0) continue;
        cross(tinting, vector, ints_from_lane_bits(alike), material);
        passing |= alike;
    }
    return passing;
}

static void follow(Tinting *tinting, const RaycastLanes *lanes, const SvoFilter *filter) {
    tinting->query.filter = *filter;
    raycast_beam_restart(tinting->beam, lanes);
    raycast_trace(tinting->tracer, &tinting->query, tinting->beam);
    const RaycastLanes found = raycast_beam_found(tinting->beam, lanes);
    RaycastLanes passing = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, &found)
        raycast_lanes_add(&passing, vector, cross_cells(tinting, vector, found.of[vector]));
    while (passing.blocks) {
        RaycastLanes group;
        const int32_t material = raycast_lanes_take_group(&passing, tinting->tints->passed, &group);
        const SvoFilter next = svo_filter_with(filter, (CoreMaterialId)material);
        follow(tinting, &group, &next);
    }
}

void raycast_find_tints(RaycastTracer *tracer, const RaycastQuery *query, const RenderLook *looks,
                        RaycastBeam *beam, const RaycastLanes *lanes, RaycastTints *tints) {
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            beam->rays[vector].direction[axis] = floats(beam->pinhole.forward[axis]);
            beam->rays[vector].inverse[axis] = floats(1 / beam->pinhole.forward[axis]);
            tints->through[vector][axis] = floats(1);
        }
    }
    follow(&(Tinting){tracer, *query, looks, beam, tints}, lanes, &(SvoFilter){0});
}
