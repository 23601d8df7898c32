// A map's texels are the keys of its rays, turned into distances. The keys are found in one of two
// ways, which give the same: a short list of boxes is rasterised, and anything else is traced.
// Objects are then traced over that.
#include "raycast/light/shadow_map.h"

#include "raycast/objects/model.h"

enum { SIDE = RAYCAST_MAP_SIDE, ROW = SIDE + SIMD_LANES };
// Listing builds what is hidden too, which costs too much for a longer range.
#define MOST_LISTED_RANGE 24.0f

// Keys, and then depths. With a spare row and column, which filtering never weighs.
typedef struct {
    Ints rows[SIDE + 1][ROW / SIMD_LANES];
} Texels;

// What all the faces of a map share. Their rays' directions are 1 or -1 along the face's axis, a
// column's slope along another, and a row's along the third.
typedef struct {
    RaycastOrigin eye;
    RaycastQuery query;
    int side, vectors; // Along a row.
    float half_side;
    Floats slopes[SIDE / SIMD_LANES], inverses[SIDE / SIMD_LANES];
} Cube;

// Of the rays of a face's upper half. The lower half and the opposite face have the same.
typedef struct {
    Floats rows[SIDE / 2][SIDE / SIMD_LANES];
} Lengths;

static void set_up_cube(const RaycastShadowMap *map, CoreBox reach, Cube *cube) {
    cube->eye = raycast_origin_at(map->light.position);
    cube->query = (RaycastQuery){
        .distance = map->light.range,
        .detail = {.centre = cube->eye.cell, .reach = INFINITY, .range = map->light.range + 2},
        .filter.skips_all = true,
        .limits = core_box_intersect(reach, raycast_box_around(cube->eye.cell, map->light.range)),
    };
    cube->side = map->side;
    cube->vectors = map->side / SIMD_LANES;
    cube->half_side = raycast_map_half_side(map);
    for (int vector = 0; vector < cube->vectors; vector++) {
        const Floats place = floats_from_ints(SIMD_LANE_INDEX + vector * SIMD_LANES);
        cube->slopes[vector] = (place - cube->half_side) * (1 / cube->half_side);
        cube->inverses[vector] = 1.0f / cube->slopes[vector];
    }
}

static void find_lengths(const Cube *cube, int axis, Lengths *lengths) {
    for (int y = 0; y < cube->side / 2; y++) {
        const Floats down = floats(((const float *)cube->slopes)[y]), ahead = floats(1);
        for (int vector = 0; vector < cube->vectors; vector++) {
            const Floats across = cube->slopes[vector];
            const Floats directions[3][3] = {
                {ahead, down, across}, {across, ahead, down}, {across, down, ahead}};
            lengths->rows[y][vector] = axis == 0   ? raycast_length(directions[0])
                                       : axis == 1 ? raycast_length(directions[1])
                                                   : raycast_length(directions[2]);
        }
    }
}

static void start_face(const Cube *cube, Texels *keys) {
    for (int y = 0; y <= cube->side; y++) {
        SIMD_UNROLL
        for (int vector = 0; vector < ROW / SIMD_LANES; vector++)
            keys->rows[y][vector] = ints(RAYCAST_NO_HIT);
    }
}

static void trace_face(RaycastTracer *tracer, const Cube *cube, int face, Texels *keys) {
    const int axis = face / 2;
    RaycastBeam beam;
    beam.has_coarse = beam.counts_cost = beam.is_parallel = beam.is_loose = false;
    RaycastPinhole *pinhole = &beam.pinhole;
    *pinhole = (RaycastPinhole){.eye = cube->eye};
    pinhole->forward[axis] = face % 2 ? 1 : -1;
    pinhole->right[raycast_map_column_axis(axis)] = pinhole->down[raycast_map_row_axis(axis)] =
        1 / cube->half_side;
    for (int top = 0; top < cube->side; top += RAYCAST_TILE_SIDE)
        for (int left = 0; left < cube->side; left += RAYCAST_TILE_SIDE) {
            pinhole->left = (float)left - cube->half_side;
            pinhole->top = (float)top - cube->half_side;
            beam.blocks = UINT64_MAX;
            beam.has_rays = false;
            raycast_find_keys(tracer, &cube->query, &beam);
            for (int y = 0; y < RAYCAST_TILE_SIDE && beam.has_rays; y++)
                raycast_copy_row(&keys->rows[top + y][left / SIMD_LANES], &beam.rays[0].key,
                                 sizeof *beam.rays, y);
        }
}

// The texels of a face that may show each of a vector of boxes.
typedef struct {
    Ints first[2], last[2]; // Columns, then rows.
    Ints enter, leave;      // The keys of the planes across the face's axis.
} Outlines;

// Gives the boxes that have any.
SIMD_INLINE unsigned outline_boxes(const Cube *cube, const RaycastNearBoxes *boxes, int first,
                                   int face, Outlines *outlines) {
    const int axis = face / 2,
              aside[2] = {raycast_map_column_axis(axis), raycast_map_row_axis(axis)};
    const Floats bottom = floats_load(&boxes->planes[0][axis][first]);
    const Floats top = floats_load(&boxes->planes[1][axis][first]);
    const Floats far = face % 2 ? top : -bottom;
    Floats near = face % 2 ? bottom : -top, low[2], high[2];
    outlines->enter = ints_max(raycast_keys(near, axis), ints(RAYCAST_INSIDE));
    outlines->leave = raycast_keys(far, axis);
    near = floats_max(near, floats(RAYCAST_OFF_LATTICE));
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) { // No slope is steeper than 1.
        low[side] = floats_load(&boxes->planes[0][aside[side]][first]);
        high[side] = floats_load(&boxes->planes[1][aside[side]][first]);
        near = floats_max(near, floats_max(low[side], -high[side]));
    }
    Ints shows = floats_less(near, far * 1.001f);
    if (!ints_sign_bits(shows)) return 0;
    const float half = cube->half_side, rounding = 0.01f;
    const Floats near_scale = half / near, far_scale = half / floats_max(far, near);
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        const Floats least = floats_min(low[side] * near_scale, low[side] * far_scale);
        const Floats most = floats_max(high[side] * near_scale, high[side] * far_scale);
        outlines->first[side] =
            ints_truncate(floats_clamp(least + (half + 1 - rounding), 0, 2 * half));
        outlines->last[side] = ints_truncate(floats_clamp(most + (half + rounding), 0, 2 * half));
        shows &= ~ints_less(outlines->last[side], outlines->first[side]);
    }
    return ints_sign_bits(shows);
}

// The keys at which a vector of columns or rows enters and leaves a box's planes across one axis.
SIMD_INLINE void cross_planes(const RaycastNearBoxes *boxes, int box, int axis, Floats inverse,
                              Ints *enter, Ints *leave) {
    const Floats at_low = boxes->planes[0][axis][box] * inverse;
    const Floats at_high = boxes->planes[1][axis][box] * inverse;
    *enter = raycast_keys(floats_min(at_low, at_high), axis);
    *leave = raycast_keys(floats_max(at_low, at_high), axis);
}

// As raycast_entry_keys, of which most is the same down a column or along a row. False if
// it changes no texel.
SIMD_INLINE bool rasterise_box(const Cube *cube, const RaycastNearBoxes *boxes, int box, int axis,
                               const Outlines *outlines, Texels *keys) {
    const int lane = box % SIMD_LANES;
    const size_t top = (size_t)outlines->first[1][lane], bottom = (size_t)outlines->last[1][lane];
    int32_t row_enters[SIDE], row_leaves[SIDE];
    SIMD_UNROLL
    for (size_t vector = 0; vector < SIDE / SIMD_LANES; vector++) {
        if (vector == SIDE / SIMD_LANES / 2 && bottom < SIDE / 2) break;
        Ints enter, leave;
        cross_planes(boxes, box, raycast_map_row_axis(axis), cube->inverses[vector], &enter,
                     &leave);
        ints_store(&row_enters[vector * SIMD_LANES], enter);
        ints_store(&row_leaves[vector * SIMD_LANES], leave);
    }
    Ints changes = ints(0);
    const size_t last = (size_t)outlines->last[0][lane] / SIMD_LANES;
    for (size_t vector = (size_t)outlines->first[0][lane] / SIMD_LANES; vector <= last; vector++) {
        Ints column_enter, column_leave;
        cross_planes(boxes, box, raycast_map_column_axis(axis), cube->inverses[vector],
                     &column_enter, &column_leave);
        column_enter = ints_max(column_enter, ints(outlines->enter[lane]));
        column_leave = ints_min(column_leave, ints(outlines->leave[lane]));
        for (size_t y = top; y <= bottom; y++) {
            const Ints enter = ints_max(column_enter, ints(row_enters[y]));
            const Ints misses = ints_less(ints_min(column_leave, ints(row_leaves[y])), enter);
            const Ints before = keys->rows[y][vector];
            changes |= before ^ (keys->rows[y][vector] = ints_min_unsigned(before, enter | misses));
        }
    }
    return ints_sign_bits(ints_equal(changes, ints(0))) != SIMD_ALL_LANES;
}

static void rasterise_face(const Cube *cube, const RaycastNearBoxes *boxes, int face,
                           Texels *restrict keys, RaycastBlockers *blockers) {
    int seen[RAYCAST_MOST_NEAR_BOXES], count = 0;
    for (int first = 0; first < boxes->count; first += SIMD_LANES) {
        Outlines outlines;
        for (unsigned rest = outline_boxes(cube, boxes, first, face, &outlines); rest;
             rest &= rest - 1) {
            const int box = seen[count] = first + __builtin_ctz(rest);
            count += rasterise_box(cube, boxes, box, face / 2, &outlines, keys);
        }
    }
    raycast_choose_blockers(boxes, seen, count, blockers);
}

// The objects that shade a light, as boxes from it. A longer list is drawn a batch at a time.
typedef struct {
    RaycastNearBoxes boxes;
    const CoreInstance *instances[RAYCAST_MOST_NEAR_BOXES];
    int next; // The caster with which the next batch starts.
} Objects;

static void list_objects(const RenderCasters *casters, int first, const CoreLight *light,
                         Objects *objects) {
    const double rounding = 0.01;
    RaycastNearBoxes *boxes = &objects->boxes;
    boxes->count = 0;
    for (; first < casters->count && boxes->count < RAYCAST_MOST_NEAR_BOXES; first++) {
        const RenderCaster *caster = &casters->at[first];
        if (!render_caster_shades(caster, light)) continue;
        for (int axis = 0; axis < 3; axis++) {
            const double centre = caster->centre.at[axis] - light->position.at[axis],
                         half = caster->half_size.at[axis] + rounding;
            boxes->planes[0][axis][boxes->count] = (float)(centre - half);
            boxes->planes[1][axis][boxes->count] = (float)(centre + half);
        }
        objects->instances[boxes->count++] = caster->instance;
    }
    objects->next = first;
    for (int axis = 0; axis < 3; axis++) {
        floats_store(&boxes->planes[0][axis][boxes->count], floats(INFINITY));
        floats_store(&boxes->planes[1][axis][boxes->count], floats(-INFINITY));
    }
}

// A face's rays, in a model's cells.
typedef struct {
    const CoreGrid *model;
    float size[3], origin[3], ahead[3], across[3], down[3];
} ModelView;

static ModelView view_model(const CoreInstance *instance, CoreVec3 eye, int face) {
    ModelView view = {.model = instance->model};
    const CoreVec3 origin = render_point_in_model(instance, eye), *axes = instance->axes;
    const double scale = 1 / core_vec3_dot(axes[0], axes[0]);
    for (int side = 0; side < 3; side++) {
        view.size[side] = (float)instance->model->box.high.at[side];
        view.origin[side] = (float)origin.at[side];
        view.ahead[side] = (float)(axes[side].at[face / 2] * (face % 2 ? scale : -scale));
        view.across[side] = (float)(axes[side].at[raycast_map_column_axis(face / 2)] * scale);
        view.down[side] = (float)(axes[side].at[raycast_map_row_axis(face / 2)] * scale);
    }
    return view;
}

// Gives the lanes that enter the model's box before they meet anything else.
SIMD_INLINE unsigned aim_at_model(const Cube *cube, const ModelView *view, int vector, int y,
                                  Ints keys, RaycastModelRays *rays) {
    const float down = ((const float *)cube->slopes)[y];
    SIMD_UNROLL
    for (int side = 0; side < 3; side++) {
        rays->origin[side] = floats(view->origin[side]);
        rays->direction[side] = cube->slopes[vector] * view->across[side] +
                                (view->ahead[side] + down * view->down[side]);
        rays->inverse[side] = floats_clamp(1.0f / rays->direction[side], -1e20f, 1e20f);
    }
    const Floats limit = floats_min(raycast_leave_out(keys >> 31, raycast_key_times(keys)),
                                    floats(cube->query.distance));
    return raycast_enter_model(view->size, SIMD_ALL_LANES, limit, rays);
}

// A vector of columns, from row `top` to just before `end`. False if it changes no texel.
static bool trace_model(const Cube *cube, const ModelView *view, int vector, int top, int end,
                        Texels *keys) {
    RaycastModelRays rays[RAYCAST_SLOTS];
    RaycastModelHits hits[RAYCAST_SLOTS];
    RaycastSlots slots = 0;
    for (int y = top; y < end; y++)
        slots |=
            raycast_slot_if((size_t)(y - top), aim_at_model(cube, view, vector, y,
                                                            keys->rows[y][vector], &rays[y - top]));
    if (!slots) return false;
    raycast_step_through_model(view->model, rays, slots, hits);
    Ints changes = ints(0);
    RAYCAST_EACH_SLOT (slot, slots) {
        Ints *texels = &keys->rows[(size_t)top + slot][vector];
        const Ints before = *texels, misses = ints_equal(hits[slot].material, ints(CORE_AIR));
        const Ints own = ints_max(raycast_keys(hits[slot].distance, 0), ints(RAYCAST_INSIDE));
        changes |= before ^ (*texels = ints_min_unsigned(before, own | misses));
    }
    return ints_sign_bits(ints_equal(changes, ints(0))) != SIMD_ALL_LANES;
}

static void draw_objects(const Cube *cube, const Objects *objects, int face, Texels *keys,
                         RaycastShadowMap *map) {
    for (int first = 0; first < objects->boxes.count; first += SIMD_LANES) {
        Outlines outlines;
        for (unsigned rest = outline_boxes(cube, &objects->boxes, first, face, &outlines); rest;
             rest &= rest - 1) {
            const int lane = __builtin_ctz(rest), end = outlines.last[1][lane] + 1;
            const ModelView view =
                view_model(objects->instances[first + lane], map->light.position, face);
            bool shows = false;
            for (int vector = outlines.first[0][lane] / SIMD_LANES;
                 vector <= outlines.last[0][lane] / SIMD_LANES; vector++)
                for (int top = outlines.first[1][lane]; top < end; top += RAYCAST_SLOTS)
                    shows |= trace_model(cube, &view, vector, top,
                                         core_min(top + RAYCAST_SLOTS, end), keys);
            if (shows) raycast_add_blocker(&objects->boxes, first + lane, &map->blockers[face]);
        }
    }
}

// Keeps a list that is all in one batch for the next face.
static void draw_all_objects(const Cube *cube, const RenderCasters *casters, int face,
                             Objects *objects, Texels *keys, RaycastShadowMap *map) {
    draw_objects(cube, objects, face, keys, map);
    if (objects->next == casters->count) return;
    while (objects->next < casters->count) {
        list_objects(casters, objects->next, &map->light, objects);
        draw_objects(cube, objects, face, keys, map);
    }
    list_objects(casters, 0, &map->light, objects);
}

static void finish_face(const Cube *cube, const Lengths *lengths, Texels *restrict texels,
                        uint32_t *restrict quads) {
    const float scale = RAYCAST_MAP_FAR / cube->query.distance;
    const int side = cube->side, vectors = cube->vectors;
    for (int y = 0; y < side; y++) {
        const Floats *length = lengths->rows[core_min(y, side - 1 - y)];
        for (int vector = 0; vector < vectors; vector++) {
            const Ints key = texels->rows[y][vector];
            // A miss becomes NaN, which floats_min passes over.
            const Floats time = raycast_leave_out(key >> 31, raycast_key_times(key));
            texels->rows[y][vector] =
                ints_round(floats_min(time * length[vector] * scale, floats(RAYCAST_MAP_FAR)));
        }
    }
    for (int y = 0; y < side; y++)
        for (int vector = 0; vector < vectors; vector++) {
            const uint32_t *upper = (const uint32_t *)&texels->rows[y][vector],
                           *lower = upper + ROW;
            ints_store(&quads[y * SIDE + vector * SIMD_LANES],
                       (Ints)((Uints)ints_load(upper) | (Uints)ints_load(upper + 1) << 8 |
                              (Uints)ints_load(lower) << 16 | (Uints)ints_load(lower + 1) << 24));
        }
}

// Rasterises the boxes, or traces if they are NULL.
static void draw_faces(RaycastTracer *tracer, const Cube *cube, const RaycastNearBoxes *boxes,
                       const RenderCasters *casters, int first, int end, RaycastShadowMap *map) {
    Lengths lengths;
    Texels texels;
    Objects objects;
    list_objects(casters, 0, &map->light, &objects);
    for (int face = first; face < end; face++) {
        if (face == first || face % 2 == 0) find_lengths(cube, face / 2, &lengths);
        start_face(cube, &texels);
        if (boxes) {
            rasterise_face(cube, boxes, face, &texels, &map->blockers[face]);
        } else {
            trace_face(tracer, cube, face, &texels);
            raycast_block_everything(&map->blockers[face]);
        }
        draw_all_objects(cube, casters, face, &objects, &texels, map);
        finish_face(cube, &lengths, &texels, map->quads[face]);
    }
}

// False if there are too many boxes.
static bool list_surroundings(RaycastTracer *tracer, const Cube *cube, RaycastSurroundings *kept) {
    const CoreBox limits = cube->query.limits;
    if (kept->is_known && core_box_equal(kept->limits, limits)) return kept->is_listed;
    kept->is_listed = raycast_list_near_boxes(tracer, &cube->query, cube->eye.cell, &kept->boxes);
    kept->limits = limits;
    kept->is_known = !tracer->reader->starved;
    return kept->is_listed;
}

void SIMD_NAME(raycast_draw_shadow_map)(RaycastTracer *tracer, CoreBox reach,
                                        const RenderCasters *casters, RaycastShadowMap *map,
                                        int part) {
    const bool may_list =
        tracer->method == RAYCAST_TILE_WALK && map->light.range <= MOST_LISTED_RANGE;
    if (map->is_drawn[part] || (may_list && part > 0)) return;
    Cube cube = {0};
    set_up_cube(map, reach, &cube);
    const bool is_listed = may_list && list_surroundings(tracer, &cube, &map->surroundings);
    RaycastNearBoxes boxes;
    if (is_listed)
        raycast_see_near_boxes(&map->surroundings.boxes, &cube.eye, map->light.range, &boxes);
    draw_faces(tracer, &cube, is_listed ? &boxes : NULL, casters, part,
               may_list ? RAYCAST_MAP_FACES : part + 1, map);
    map->is_drawn[part] = !tracer->reader->starved;
}
