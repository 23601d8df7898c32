// Draws the shadow maps of carried lights, and sheds their light.
#include "raycast/light/carried.h"
#include "raycast/shade/matte.h"

enum { SIDE = RAYCAST_MAP_SIDE, ROW = SIDE + SIMD_LANES };

SIMD_INLINE float half_side(const RaycastShadowMap *map) { return (float)(map->side - 1) / 2; }

// With a spare row and column, which filtering never weighs.
typedef struct {
    int32_t rows[SIDE + 1][ROW];
} Depths;

static void trace_tile(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam,
                       int left, int top, Depths *depths) {
    beam->blocks = UINT64_MAX;
    beam->is_parallel = beam->has_rays = false;
    raycast_find_keys(tracer, query, beam);
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++) {
        const RaycastRays *rays = &beam->rays[vector];
        Ints depth = ints(RAYCAST_MAP_FAR);
        if (beam->has_rays) {
            Floats distance = (Floats)(ints_max(rays->key, ints(0)) & ~3) *
                              floats_sqrt(raycast_dot(rays->direction, rays->direction));
            Floats scaled =
                floats_min(distance * (RAYCAST_MAP_FAR / query->distance), floats(RAYCAST_MAP_FAR));
            depth = ints_select(rays->key, depth, ints_round(scaled));
        }
        int x = left + raycast_vector_left(vector), y = top + raycast_vector_top(vector);
        int32_t both_rows[SIMD_LANES];
        ints_store(both_rows, depth);
        memcpy(&depths->rows[y][x], both_rows, sizeof both_rows / 2);
        memcpy(&depths->rows[y + 1][x], both_rows + SIMD_LANES / 2, sizeof both_rows / 2);
    }
}

void SIMD_NAME(raycast_draw_shadow_map)(RaycastTracer *tracer, CoreBox reach, RaycastBeam *beam,
                                        RaycastShadowMap *map, int face) {
    if (map->is_drawn[face]) return;
    int axis = face / 2;
    RaycastPinhole *pinhole = &beam->pinhole;
    *pinhole = (RaycastPinhole){.eye = raycast_origin_at(map->position)};
    pinhole->forward[axis] = face % 2 ? 1 : -1;
    pinhole->right[axis == 0 ? 2 : 0] = pinhole->down[axis == 1 ? 2 : 1] = 1 / half_side(map);
    CoreBox lit = raycast_box_around(pinhole->eye.cell, map->range);
    const RaycastQuery query = {
        .distance = map->range,
        .detail = {.centre = pinhole->eye.cell, .reach = INFINITY, .range = map->range + 2},
        .filter.skips_all = true,
        .limits = core_box_intersect(reach, lit),
    };
    Depths depths = {{{0}}};
    for (int top = 0; top < map->side; top += RAYCAST_TILE_SIDE)
        for (int left = 0; left < map->side; left += RAYCAST_TILE_SIDE) {
            pinhole->left = (float)left - half_side(map);
            pinhole->top = (float)top - half_side(map);
            trace_tile(tracer, &query, beam, left, top, &depths);
        }
    for (int y = 0; y < map->side; y++)
        for (int x = 0; x < map->side; x += SIMD_LANES) {
            const int32_t *upper = &depths.rows[y][x], *lower = &depths.rows[y + 1][x];
            ints_store(&map->quads[face][y * SIDE + x],
                       ints_load(upper) | ints_load(upper + 1) << 8 | ints_load(lower) << 16 |
                           (Ints)((Uints)ints_load(lower + 1) << 24));
        }
    map->is_drawn[face] = !tracer->reader->starved;
}

uint64_t raycast_carried_near(const RaycastCarriedLights *lights, const RaycastLanes *lanes,
                              Floats points[RAYCAST_VECTORS][3]) {
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        Floats least = floats(INFINITY), most = floats(-INFINITY);
        RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
            // An unused lane becomes a NaN, which the minimum and maximum pass over.
            Floats point =
                (Floats)((Ints)points[vector][axis] | ~ints_from_lane_bits(lanes->of[vector]));
            least = floats_min(point, least);
            most = floats_max(point, most);
        }
        low[axis] = floats_least(least);
        high[axis] = -floats_least(-most);
    }
    uint64_t near = 0;
    for (int index = 0; index < lights->count; index++) {
        const RaycastCarriedLight *carried = &lights->all[index];
        float squared = 0, reach = carried->light.range + 1;
        for (int axis = 0; axis < 3; axis++) {
            float at = carried->from_eye[axis];
            float gap = at < low[axis] ? low[axis] - at : at > high[axis] ? at - high[axis] : 0;
            squared += gap * gap;
        }
        near |= (uint64_t)(squared < reach * reach) << index;
    }
    return near;
}

// The share of the four nearest texels that see past these points, which are given from the light.
SIMD_INLINE Floats look_up(const RaycastShadowMap *map, const Floats point[3], Floats distance) {
    Floats x = floats_abs(point[0]), y = floats_abs(point[1]), z = floats_abs(point[2]);
    Ints along_x = floats_less_equal(floats_max(y, z), x);
    Ints along_y = ~along_x & floats_less_equal(z, y);
    Floats major = floats_select(along_x, point[0], floats_select(along_y, point[1], point[2]));
    float half = half_side(map);
    Floats scale = half / floats_max(floats_abs(major), floats(1e-6f));
    Floats u = floats_clamp(floats_select(along_x, point[2], point[0]) * scale + half, 0, 2 * half);
    Floats v = floats_clamp(floats_select(along_y, point[2], point[1]) * scale + half, 0, 2 * half);
    Ints column = ints_truncate(u), row = ints_truncate(v), quads;
    Ints face = 5 + (along_x & -4) + (along_y & -2) + ((Ints)major >> 31);
    Ints index = (face * SIDE + row) * SIDE + column;
    const uint32_t *texels = (const uint32_t *)map->quads;
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++) quads[lane] = (int32_t)texels[index[lane]];
    Ints depth = ints_truncate(floats_min(distance, floats(map->range)) *
                               (0.97f * RAYCAST_MAP_FAR / map->range));
    Floats sees[4];
    SIMD_UNROLL
    for (int texel = 0; texel < 4; texel++)
        sees[texel] = (Floats)(ints_less(depth, quads >> 8 * texel & 0xff) & (Ints)floats(1));
    Floats across = u - floats_from_ints(column);
    return floats_mix(floats_mix(sees[0], sees[1], across), floats_mix(sees[2], sees[3], across),
                      v - floats_from_ints(row));
}

bool raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                          const RaycastLitPoints *on, Floats sum[3]) {
    const Ints lanes = ints_from_lane_bits(on->lanes);
    bool is_lit = false;
    for (; near; near &= near - 1) {
        const RaycastCarriedLight *carried = &lights->all[__builtin_ctzll(near)];
        float range = carried->light.range;
        Floats point[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            point[axis] = on->point[axis] - carried->from_eye[axis];
        Floats squared = raycast_dot(point, point), behind = raycast_dot(point, on->normal);
        Ints reached = lanes & floats_less(squared, floats(range * range));
        if (!on->is_object) reached &= floats_less(behind, floats(0));
        if (!ints_sign_bits(reached)) continue;
        Floats distance = floats_sqrt(squared) + 1e-4f;
        Floats cosine = floats_max(-behind / distance, floats(0));
        Floats facing = raycast_carried_facing(cosine, on->is_object);
        // Lifted by more than a texel, or the surface would shadow itself.
        Floats lift = 0.03f + distance * (1.25f / half_side(carried->map));
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) point[axis] += on->normal[axis] * lift;
        Floats share = facing * raycast_carried_falloff(squared * (1 / (range * range))) *
                       look_up(carried->map, point, distance - lift * cosine);
        share = (Floats)((Ints)share & reached);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += share * carried->light.color[channel];
        is_lit = true;
        if (!on->towards) continue;
        const float *color = carried->light.color;
        Floats weight = share * (color[0] + color[1] + color[2]) / distance;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            on->towards[axis] +=
                raycast_where(reached, weight * (carried->from_eye[axis] - on->point[axis]));
    }
    return is_lit;
}

void raycast_carried_bump(const RaycastLitPoints *on, RaycastTexels *texels, Floats light[3]) {
    Ints lanes = ints_from_lane_bits(on->lanes & texels->lanes);
    Floats scale = 1.0f / floats_sqrt(raycast_dot(on->towards, on->towards) + 1e-20f);
    const Floats to_light[3] = {on->towards[0] * scale, on->towards[1] * scale,
                                on->towards[2] * scale};
    Floats cosine = floats_max(raycast_dot(on->normal, to_light), floats(0));
    Floats bumped = raycast_bumped_facing(texels, to_light, cosine);
    Floats gain = (raycast_carried_facing(bumped, on->is_object) + 1e-4f) /
                  (raycast_carried_facing(cosine, on->is_object) + 1e-4f);
    Floats glint = raycast_glint(texels, to_light);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = floats_select(lanes, light[channel] * gain, light[channel]);
        texels->highlight[channel] += raycast_where(lanes, light[channel] * glint);
    }
}
