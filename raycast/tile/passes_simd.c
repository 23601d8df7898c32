// The passes that show what a ray first met, with no light.
#include "raycast/tile/worker.h"
#include "raycast/trace/piece.h"

static uint32_t normal_color(int32_t key, const RaycastRays *rays, int lane) {
    const uint32_t level = 0x808080;
    if (key == RAYCAST_INSIDE) return level;
    int axis = key & RAYCAST_KEY_AXIS;
    uint32_t channel = 0xff0000U >> 8 * axis;
    return signbit(rays->inverse[axis][lane]) ? level | channel : level & ~channel;
}

static uint32_t slope_color(const CorePlane *plane, const RaycastRay *ray) {
    const CoreVec3 normal = core_vec3_normalize(raycast_normal_against(plane, ray->direction));
    uint32_t color = 0;
    for (int axis = 0; axis < 3; axis++)
        color = color << 8 | (uint32_t)(normal.at[axis] * 127.5 + 128);
    return color;
}

static uint32_t level_color(int detail) {
    static const uint32_t colors[CORE_MAX_DETAIL + 1] = {
        0xf0f0f0, 0x4c9be8, 0x3fb68b, 0xe9d44a, 0xf08a35, 0xdb4545, 0xb05fd3, 0x2c5aa0, 0x1f7a5a,
        0xa39222, 0xa85a1a, 0x922626, 0x733a8f, 0x9cc8f5, 0x9be0c5, 0xf7eeaa, 0xf8c69c,
    };
    return colors[detail];
}

// Black, blue, red, yellow and white, each for four times the work of the one before.
static uint32_t cost_color(uint64_t cost) {
    static const uint32_t stops[] = {0x000000, 0x2a2ab8, 0xdc3232, 0xf8dc32, 0xffffff};
    const int last = (int)CORE_COUNT(stops) - 1;
    double place = core_clamp_real(core_log2((double)cost + 1) / 2, 0, last);
    int low = core_min((int)place, last - 1);
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[low] >> shift & 0xff, to = stops[low + 1] >> shift & 0xff;
        color |= (uint32_t)(from + (to - from) * (place - low) + 0.5) << shift;
    }
    return color;
}

static uint32_t object_color(const RaycastFrame *frame, const RaycastObjectHits *hits, int lane) {
    if (frame->options.view.pass == RENDER_PASS_LEVEL) return level_color(0);
    if (frame->options.view.pass == RENDER_PASS_ALBEDO)
        return core_palette_get(frame->palette, (CoreMaterialId)hits->material[lane])->color;
    uint32_t color = 0;
    for (int axis = 0; axis < 3; axis++)
        color = color << 8 | (uint32_t)(hits->normal[axis][lane] * 127.5f + 128);
    return color;
}

static uint32_t hit_color(RaycastWorker *worker, int vector, int lane) {
    if (worker->object_lanes.of[vector] >> lane & 1)
        return object_color(worker->frame, &worker->object_hits[vector], lane);
    const RaycastBeam *beam = &worker->view;
    RenderPass pass = worker->frame->options.view.pass;
    int detail = beam->detail[vector][lane];
    if (pass == RENDER_PASS_LEVEL) return level_color(detail);
    if (beam->has_shapes && beam->pieces[vector][lane]) {
        const CorePalette *palette = worker->frame->palette;
        const RaycastPiece hit = raycast_read_piece(palette, beam->pieces[vector][lane]);
        const RaycastRay ray = raycast_beam_ray(beam, vector, lane);
        if (pass != RENDER_PASS_NORMAL) return core_palette_get(palette, hit.material)->color;
        if (hit.plane) return slope_color(hit.plane, &ray);
    }
    if (pass == RENDER_PASS_NORMAL)
        return normal_color(beam->rays[vector].key[lane], &beam->rays[vector], lane);
    CoreCell cell = raycast_cell_in_lane(beam->hits[vector].cell, lane);
    return core_palette_get(worker->frame->palette,
                            raycast_tracer_cell(&worker->tracer, cell, detail))
        ->color;
}

int raycast_shade_pass(RaycastWorker *worker, const RaycastLanes *lanes) {
    RaycastBeam *beam = &worker->view;
    bool is_cost = worker->frame->options.view.pass == RENDER_PASS_COST;
    memset(beam->cost, 0, sizeof beam->cost);
    beam->counts_cost = is_cost;
    uint64_t nodes_before = worker->tracer.nodes;
    raycast_hit_held_things(worker, lanes);
    raycast_trace(&worker->tracer, &worker->frame->primary, beam);
    beam->counts_cost = false;
    raycast_hit_objects(worker, lanes);
    // A tile's walk is shared by all its blocks; rays that walk alone have counted their own.
    uint64_t shared_cost = worker->tracer.method == RAYCAST_TILE_WALK
                               ? (worker->tracer.nodes - nodes_before) * 4 / RAYCAST_BLOCKS
                               : 0;
    RaycastLanes found = raycast_beam_found(beam, lanes);
    raycast_lanes_join(&found, &worker->object_lanes);
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        Ints colors = ints(
            is_cost ? (int32_t)cost_color(beam->cost[raycast_block_of(vector)] + shared_cost) : 0);
        for (unsigned rest = is_cost ? 0 : found.of[vector]; rest; rest &= rest - 1)
            colors[__builtin_ctz(rest)] = (int32_t)hit_color(worker, vector, __builtin_ctz(rest));
        RaycastPixels *pixels = &worker->pixels[vector];
        for (int channel = 0; channel < 3; channel++)
            pixels->color[channel] = floats_from_ints(colors >> (16 - 8 * channel) & 0xff) / 255.0f;
        bool is_covered =
            is_cost || worker->frame->options.view.background == RENDER_BACKGROUND_SKY;
        pixels->alpha = floats_from_ints(
            ints_from_lane_bits(is_covered ? SIMD_ALL_LANES : found.of[vector]) & 1);
    }
    return raycast_lanes_count(&found);
}
