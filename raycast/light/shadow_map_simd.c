#include "raycast/light/shadow_map.h"

enum { SIDE = RAYCAST_MAP_SIDE, ROW = SIDE + SIMD_LANES };

// With a spare row and column, which filtering never weighs.
typedef struct {
    int32_t rows[SIDE + 1][ROW];
} Depths;

static void trace_tile(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam,
                       int left, int top, Depths *depths) {
    beam->blocks = UINT64_MAX;
    beam->is_parallel = beam->has_rays = false;
    raycast_find_keys(tracer, query, beam);
    Ints found[RAYCAST_VECTORS];
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++) {
        const RaycastRays *rays = &beam->rays[vector];
        Ints depth = ints(RAYCAST_MAP_FAR);
        if (beam->has_rays) {
            Floats distance = raycast_key_times(ints_max(rays->key, ints(RAYCAST_INSIDE))) *
                              raycast_length(rays->direction);
            Floats scaled =
                floats_min(distance * (RAYCAST_MAP_FAR / query->distance), floats(RAYCAST_MAP_FAR));
            depth = ints_select(rays->key, depth, ints_round(scaled));
        }
        found[vector] = depth;
    }
    for (int y = 0; y < RAYCAST_TILE_SIDE; y++)
        raycast_copy_row(&depths->rows[top + y][left], found, sizeof *found, y);
}

void SIMD_NAME(raycast_draw_shadow_map)(RaycastTracer *tracer, CoreBox reach, RaycastShadowMap *map,
                                        int face) {
    if (map->is_drawn[face]) return;
    int axis = face / 2;
    RaycastBeam beam;
    beam.has_coarse = beam.counts_cost = false;
    RaycastPinhole *pinhole = &beam.pinhole;
    *pinhole = (RaycastPinhole){.eye = raycast_origin_at(map->position)};
    pinhole->forward[axis] = face % 2 ? 1 : -1;
    pinhole->right[axis == 0 ? 2 : 0] = pinhole->down[axis == 1 ? 2 : 1] =
        1 / raycast_map_half_side(map);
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
            pinhole->left = (float)left - raycast_map_half_side(map);
            pinhole->top = (float)top - raycast_map_half_side(map);
            trace_tile(tracer, &query, &beam, left, top, &depths);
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
