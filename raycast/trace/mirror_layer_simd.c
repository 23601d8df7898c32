#include "raycast/trace/mirror_layer.h"

#include "raycast/trace/crossings.h"
#include "raycast/trace/in_cell.h"

enum { MOST_STEPS = 48 }; // A ray that skims the mirror for longer sees nothing more of the layer.

typedef struct {
    RaycastTracer *tracer;
    const RaycastQuery *query;
    RaycastOrigins eye;
    int32_t layer; // From the eye's cell.
    // The cells that were lately read. Neighbouring vectors go through the same few.
    CoreCell cells[16];
    CoreMaterialId ids[16];
    unsigned is_known;
} Layer;

SIMD_INLINE CoreMaterialId id_at(Layer *layer, CoreCell cell) {
    const int axis = layer->query->mirror_axis;
    const int slot = (cell.at[raycast_u_axis(axis)] & 3) | (cell.at[raycast_v_axis(axis)] & 3) << 2;
    if (!(layer->is_known >> slot & 1) || !core_cell_equal(layer->cells[slot], cell)) {
        layer->cells[slot] = cell;
        layer->ids[slot] = raycast_tracer_cell(layer->tracer, cell, 0);
        layer->is_known |= 1U << slot;
    }
    return layer->ids[slot];
}

SIMD_INLINE void meet_cells(Layer *layer, const Ints cells[3], Ints lanes, RaycastInCell *visit) {
    const CorePalette *palette = layer->tracer->reader->tree->source.palette;
    const SvoFilter *filter = &layer->query->filter;
    for (unsigned rest = ints_sign_bits(lanes); rest;) {
        const CoreCell cell = raycast_cell_in_lane(cells, __builtin_ctz(rest));
        const Ints alike =
            lanes &
            ints_equal((cells[0] ^ cell.x) | (cells[1] ^ cell.y) | (cells[2] ^ cell.z), ints(0));
        rest &= ~ints_sign_bits(alike);
        const CoreMaterialId id = id_at(layer, cell);
        const CoreGeometry *geometry = palette->variants[id].geometry;
        if (!(geometry && geometry->has_own_materials) && !svo_filter_stops_at(filter, palette, id))
            continue;
        if (geometry)
            raycast_meet_pieces(palette, filter, id, alike, visit);
        else
            visit->keys = ints_select(alike, visit->enter, visit->keys);
    }
}

static void cross(Layer *layer, RaycastBeam *beam, int vector) {
    const RaycastQuery *query = layer->query;
    const int mirror = query->mirror_axis;
    RaycastRays *rays = &beam->rays[vector];
    const Ints searching = rays->key >> 31;
    RaycastInCell visit;
    visit.rays = rays;
    visit.keys = ints(-1);
    visit.pieces = ints(0);
    // The very key at which a ray comes out of the mirror's own piece, which it thus misses.
    visit.corner[mirror] = raycast_plane_distance(ints(layer->layer), layer->eye.fraction[mirror]);
    visit.enter = raycast_keys(raycast_time_in_cell(&visit, mirror, query->mirror_offset), mirror);
    Ints going = searching & ~(visit.enter >> 31) &
                 floats_less(raycast_key_times(visit.enter), floats(query->distance));
    visit.enter &= going;
    Ints steps[3], found[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = axis == mirror
                          ? ints(layer->layer)
                          : raycast_cell_after(rays, layer->eye.fraction[axis], visit.enter, axis,
                                               query->distance > RAYCAST_FAR_DISTANCE);
    for (int step = 0; step < MOST_STEPS && ints_sign_bits(going); step++) {
        raycast_measure_cell(layer->eye.fraction, steps, &visit);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            found[axis] = ints_select(
                going, (Ints)((Uints)layer->eye.cell[axis] + (Uints)steps[axis]), found[axis]);
        meet_cells(layer, found, going, &visit);
        raycast_leave_cell(&visit, steps);
        going &= visit.keys >> 31 & ints_equal(steps[mirror], ints(layer->layer));
    }
    const Ints is_hit = ~visit.keys;
    rays->key = ints_select(is_hit, visit.keys, rays->key);
    beam->pieces[vector] = visit.pieces;
    raycast_note_detail(beam, vector, is_hit, 0);
    for (int axis = 0; axis < 3; axis++) beam->hits[vector].cell[axis] = found[axis];
}

void raycast_cross_mirror_layer(RaycastTracer *tracer, const RaycastQuery *query,
                                RaycastBeam *beam) {
    const int axis = query->mirror_axis;
    const int32_t own =
        query->mirror_side > 0 ? query->limits.low.at[axis] - 1 : query->limits.high.at[axis];
    Layer layer = {tracer, query, raycast_beam_origins(beam, 0),
                   .layer = own - beam->pinhole.eye.cell.at[axis]};
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        if (ints_sign_bits(beam->rays[vector].key)) cross(&layer, beam, vector);
    }
}
