// Carried lights on the cells that the eye's rays hit. Where faces are large, light changes slowly
// from pixel to pixel. There it is worked out where the rays of every fourth row and column meet
// the face's plane, and blended between. That grid lies on the whole picture, not on the tile, so
// regions agree.
#include "raycast/shade/matte.h"
#include "raycast/worker.h"

enum {
    STEP = RAYCAST_BLOCK_SIDE,
    SIDE = RAYCAST_ROW_BLOCKS + 2, // A tile may start between two of the grid's lines.
    MOST_POINTS = SIDE * SIDE + SIMD_LANES,
    VALUES = 6, // Those of a RaycastShed.
};
_Static_assert(MOST_POINTS <= RAYCAST_SLOTS * SIMD_LANES, "a grid is lit as one row");
#define LEAST_PIXELS 8.0f // Across a cell, however it is foreshortened.

// Only the points that some pixel needs, in reading order.
typedef struct {
    int left, top; // Of the tile, from the grid's first point.
    int count;
    uint8_t number[SIDE * SIDE];
    float x[MOST_POINTS], y[MOST_POINTS]; // In the tile.
    float values[VALUES][MOST_POINTS];
} Grid;

SIMD_INLINE Floats *value_of(RaycastShed *shed, int value) {
    return value < 3 ? &shed->light[value] : &shed->towards[value - 3];
}

static void list_points(uint64_t blocks, Grid *grid) {
    const uint64_t row_mask = (1 << RAYCAST_ROW_BLOCKS) - 1;
    unsigned above = 0, two_above = 0;
    int count = 0;
    for (int row = 0; row < SIDE; row++, blocks >>= RAYCAST_ROW_BLOCKS) {
        unsigned own = (unsigned)(blocks & row_mask);
        unsigned columns = own | above | (grid->top ? two_above : 0);
        columns |= columns << 1 | (grid->left ? columns << 2 : 0);
        for (; columns; columns &= columns - 1, count++) {
            int column = __builtin_ctz(columns);
            grid->number[row * SIDE + column] = (uint8_t)count;
            grid->x[count] = (float)(column * STEP - grid->left);
            grid->y[count] = (float)(row * STEP - grid->top);
        }
        two_above = above;
        above = own;
    }
    floats_store(&grid->x[count], floats(grid->x[count - 1]));
    floats_store(&grid->y[count], floats(grid->y[count - 1]));
    grid->count = count;
}

// Those of `near` that are in front of a plane, which is `away` from the eye, and can reach it.
static uint64_t lights_over(const RaycastCarriedLights *lights, uint64_t near, int axis,
                            float away) {
    uint64_t over = 0;
    for (; near; near &= near - 1) {
        const int index = __builtin_ctzll(near);
        float height = (lights->all[index].from_eye[axis] - away) * (away < 0 ? 1.0f : -1.0f);
        over |= (uint64_t)((height > 0) & (height < lights->all[index].light.range)) << index;
    }
    return over;
}

// False if no light reaches it.
static bool light_grid(const RaycastWorker *worker, uint64_t near, int axis, float away,
                       Grid *grid) {
    const RaycastFrame *frame = worker->frame;
    const size_t vectors = (size_t)(grid->count + SIMD_LANES - 1) / SIMD_LANES;
    RaycastVec3 points[RAYCAST_SLOTS], normals[RAYCAST_SLOTS];
    SimdLaneBits lanes[RAYCAST_SLOTS];
    for (size_t slot = 0; slot < vectors; slot++) {
        RaycastRays rays;
        raycast_aim(&rays, &worker->view.pinhole, floats_load(&grid->x[slot * SIMD_LANES]),
                    floats_load(&grid->y[slot * SIMD_LANES]));
        Floats along = raycast_along_axis(ints(axis), rays.direction);
        Floats time = floats_clamp(away * (1.0f / along), 0, RAYCAST_MAX_DISTANCE);
        SIMD_UNROLL
        for (int other = 0; other < 3; other++) {
            points[slot].of[other] = time * rays.direction[other];
            normals[slot].of[other] = floats(other != axis ? 0.0f : away < 0 ? 1.0f : -1.0f);
        }
        lanes[slot] = SIMD_ALL_LANES;
    }
    const RaycastLitPoints on = {points, normals, lanes, (RaycastSlots)((1ULL << vectors) - 1),
                                 .has_towards = frame->has_textures};
    RaycastShed sheds[RAYCAST_SLOTS];
    const RaycastSlots lit = raycast_carried_shed(frame->carried, near, &on, sheds);
    if (!lit) return false;
    RAYCAST_EACH_SLOT (slot, on.slots & ~lit) raycast_clear_shed(&sheds[slot]);
    RAYCAST_EACH_SLOT (slot, on.slots) {
        SIMD_UNROLL
        for (int value = 0; value < VALUES; value++)
            floats_store(&grid->values[value][slot * SIMD_LANES], *value_of(&sheds[slot], value));
    }
    return true;
}

// The grid's points above and below each pixel on its left, and how far on the pixel is.
typedef struct {
    Ints upper, lower;
    Floats across, down;
} Place;

SIMD_INLINE Place place_of(const Grid *grid, int vector) {
    Ints x = (SIMD_LANE_INDEX & 3) + (raycast_vector_left(vector) + grid->left);
    Ints y = (SIMD_LANE_INDEX >> 2) + (raycast_vector_top(vector) + grid->top);
    Place place = {.across = floats_from_ints(x & 3) * (1.0f / STEP),
                   .down = floats_from_ints(y & 3) * (1.0f / STEP)};
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        const uint8_t *number = &grid->number[y[lane] / STEP * SIDE + x[lane] / STEP];
        place.upper[lane] = number[0];
        place.lower[lane] = number[SIDE];
    }
    return place;
}

// Gives some lanes of a vector their light.
SIMD_INLINE void put_values(RaycastWorker *worker, int vector, unsigned lanes,
                            const Floats values[VALUES], int count) {
    RaycastShed *shed = &worker->sheds[vector];
    if (lanes == SIMD_ALL_LANES) {
        SIMD_UNROLL
        for (int value = 0; value < count; value++) *value_of(shed, value) = values[value];
    } else {
        if (!worker->has_shed[vector]) raycast_clear_shed(shed);
        const Ints own = ints_from_lane_bits(lanes);
        SIMD_UNROLL
        for (int value = 0; value < count; value++)
            *value_of(shed, value) = floats_select(own, values[value], *value_of(shed, value));
    }
    worker->has_shed[vector] = true;
}

// For a tile that starts anywhere.
static void blend_by_lane(RaycastWorker *worker, const Grid *grid, const RaycastLanes *lanes) {
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const Place place = place_of(grid, vector);
        Floats values[VALUES];
        for (int value = 0; value < VALUES; value++) {
            Ints corners[4];
            ints_gather_pairs(grid->values[value], &place.upper, &corners[0], &corners[1]);
            ints_gather_pairs(grid->values[value], &place.lower, &corners[2], &corners[3]);
            values[value] =
                raycast_bilinear((const Floats[]){(Floats)corners[0], (Floats)corners[1],
                                                  (Floats)corners[2], (Floats)corners[3]},
                                 place.across, place.down);
        }
        put_values(worker, vector, lanes->of[vector], values, VALUES);
    }
}

// For a tile whose blocks are the grid's squares. Callers pass a constant count of values.
SIMD_INLINE void blend_by_block(RaycastWorker *worker, const Grid *grid, const RaycastLanes *lanes,
                                int count) {
    const Floats across = RAYCAST_LANE_X * (1.0f / STEP);
    for (uint64_t rest = lanes->blocks; rest; rest &= rest - 1) {
        const unsigned block = (unsigned)__builtin_ctzll(rest);
        const uint8_t *number =
            &grid->number[block / RAYCAST_ROW_BLOCKS * SIDE + block % RAYCAST_ROW_BLOCKS];
        Floats tops[VALUES], falls[VALUES];
        SIMD_UNROLL
        for (int value = 0; value < count; value++) {
            const float *upper = &grid->values[value][number[0]];
            const float *lower = &grid->values[value][number[SIDE]];
            tops[value] = floats_mix(floats(upper[0]), floats(upper[1]), across);
            falls[value] = floats_mix(floats(lower[0]), floats(lower[1]), across) - tops[value];
        }
        SIMD_UNROLL
        for (int part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const int vector = (int)block * RAYCAST_BLOCK_VECTORS + part;
            if (!lanes->of[vector]) continue;
            Floats down = (RAYCAST_LANE_Y + (float)(part * RAYCAST_VECTOR_ROWS)) * (1.0f / STEP);
            Floats values[VALUES];
            SIMD_UNROLL
            for (int value = 0; value < count; value++)
                values[value] = tops[value] + falls[value] * down;
            put_values(worker, vector, lanes->of[vector], values, count);
        }
    }
}

// Each of `planes` is a plane's place from the eye's cell, over two bits for its axis.
static void light_large_faces(RaycastWorker *worker, uint64_t near, RaycastLanes *lanes,
                              const Ints planes[RAYCAST_VECTORS]) {
    const RaycastFrame *frame = worker->frame;
    Grid grid;
    grid.left = worker->tile_left % STEP;
    grid.top = worker->tile_top % STEP;
    while (lanes->blocks) {
        RaycastLanes group;
        const int32_t label = raycast_lanes_take_group(lanes, planes, &group), axis = label & 3;
        const float away = (float)(label >> 2) - frame->eye.fraction[axis];
        const uint64_t over = lights_over(frame->carried, near, axis, away);
        if (!over) continue;
        list_points(group.blocks, &grid);
        if (!light_grid(worker, over, axis, away, &grid)) continue;
        if (grid.left || grid.top)
            blend_by_lane(worker, &grid, &group);
        else if (frame->has_textures)
            blend_by_block(worker, &grid, &group, VALUES);
        else
            blend_by_block(worker, &grid, &group, 3);
    }
}

static void light_small_faces(RaycastWorker *worker, uint64_t near, const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    RAYCAST_EACH_SLOT_ROW (first, lanes->blocks) {
        RaycastVec3 normals[RAYCAST_SLOTS];
        const RaycastLitPoints on = {&worker->points[first], normals, &lanes->of[first],
                                     raycast_slots_of(&lanes->of[first]),
                                     .has_towards = frame->has_textures};
        const uint64_t nearer = raycast_carried_near_points(frame->carried, near, &on);
        if (!nearer) continue;
        RAYCAST_EACH_SLOT (slot, on.slots)
            raycast_face_normal(&worker->view_surfaces[first + slot], normals[slot].of);
        RAYCAST_EACH_SLOT (slot,
                           raycast_carried_shed(frame->carried, nearer, &on, &worker->sheds[first]))
            worker->has_shed[first + slot] = true;
    }
}

void raycast_add_carried_lights(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    // The grid's points lie less than a cell from the pixels'.
    const uint64_t near = raycast_carried_near(frame->carried, raycast_all_carried(frame->carried),
                                               &worker->bounds, 1);
    if (!near) return;
    RaycastLanes large = {0}, small = {0};
    uint64_t large_blocks = 0, small_blocks = 0;
    Ints planes[RAYCAST_VECTORS];
    const float least_cosine =
        worker->view.is_parallel ? INFINITY : frame->pixel_size * (float)frame->step * LEAST_PIXELS;
    const CoreCell eye = frame->eye.cell;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        const RaycastSurface *surface = &worker->view_surfaces[vector];
        const RaycastHits *hits = &worker->view.hits[vector];
        Floats cosine =
            floats_abs(raycast_along_axis(surface->axis, worker->paths.directions[vector].of));
        const unsigned lanes = found->of[vector],
                       is_large =
                           ints_sign_bits(floats_less(hits->distance * least_cosine, cosine));
        large.of[vector] = (SimdLaneBits)(lanes & is_large);
        small.of[vector] = (SimdLaneBits)(lanes & ~is_large);
        large_blocks |= lanes & is_large ? raycast_block_bit(vector) : 0;
        small_blocks |= lanes & ~is_large ? raycast_block_bit(vector) : 0;
        Floats from_eye[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            from_eye[axis] = (Floats)((Uints)hits->cell[axis] - (uint32_t)eye.at[axis]);
        Uints plane =
            (Uints)raycast_along_axis(surface->axis, from_eye) - (Uints)surface->looks_up_axis;
        planes[vector] = (Ints)(plane << 2) | surface->axis;
    }
    large.blocks = large_blocks;
    small.blocks = small_blocks;
    light_small_faces(worker, near, &small);
    light_large_faces(worker, near, &large, planes);
}
