// Carried lights on the cells that the eye's rays hit. Where faces are large, light changes slowly
// from pixel to pixel. There it is worked out where the rays of every fourth row and column meet
// the face's plane, and blended between. That grid lies on the whole picture, not on the tile, so
// regions agree.
#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"

enum {
    STEP = RAYCAST_BLOCK_SIDE,
    SIDE = RAYCAST_ROW_BLOCKS + 2, // A tile may start between two of the grid's lines.
    MOST_POINTS = SIDE * SIDE + 16,
    VALUES = 6, // Those of a RaycastShed.
};
_Static_assert(SIDE *SIDE <= RAYCAST_SLOTS * SIMD_LANES, "a grid is lit as one row");
#define LEAST_PIXELS 8.0f // Across a cell, however it is foreshortened.
#define GRID_MARGIN 1.0f  // The grid's points lie less than a cell from the pixels'.

// Of each row, only the stretch that some pixel needs.
typedef struct {
    int left, top; // Of the tile, from the grid's first point.
    int count;
    int starts[SIDE];                     // The number that each row's first column would have.
    float x[MOST_POINTS], y[MOST_POINTS]; // In the tile.
    float values[VALUES][MOST_POINTS];
} Grid;

SIMD_INLINE Floats *value_of(RaycastShed *shed, int value) {
    return value < 3 ? &shed->light[value] : &shed->towards[value - 3];
}

RaycastSlots raycast_shed_carried(RaycastWorker *worker, const RaycastLitPoints *on,
                                  RaycastShed *sheds) {
    const RaycastLighter lighter = {worker->frame->carried, &worker->tracer, &worker->frame->reach};
    return raycast_carried_shed(&lighter, on, sheds);
}

static void list_points(uint64_t blocks, Grid *grid) {
    const uint64_t row_mask = (1 << RAYCAST_ROW_BLOCKS) - 1;
    unsigned above = 0, two_above = 0;
    int count = 0;
    for (int row = 0; row < SIDE; row++, blocks >>= RAYCAST_ROW_BLOCKS) {
        unsigned own = (unsigned)(blocks & row_mask);
        unsigned columns = own | above | (grid->top ? two_above : 0);
        columns |= columns << 1 | (grid->left ? columns << 2 : 0);
        const int first = __builtin_ctz(columns | 1U << SIDE);
        grid->starts[row] = count - first;
        SIMD_UNROLL
        for (int column = 0; column < SIDE; column += SIMD_LANES) {
            const Ints x = (SIMD_LANE_INDEX + (first + column)) * STEP - grid->left;
            floats_store(&grid->x[count + column], floats_from_ints(x));
            floats_store(&grid->y[count + column], floats((float)(row * STEP - grid->top)));
        }
        count += columns ? 32 - __builtin_clz(columns) - first : 0;
        two_above = above;
        above = own;
    }
    floats_store(&grid->x[count], floats(grid->x[count - 1]));
    floats_store(&grid->y[count], floats(grid->y[count - 1]));
    grid->count = count;
}

// False if no light reaches it.
static bool light_grid(RaycastWorker *worker, int axis, float away, Grid *grid) {
    const RaycastFrame *frame = worker->frame;
    const size_t vectors = (size_t)(grid->count + SIMD_LANES - 1) / SIMD_LANES;
    RaycastVec3 points[RAYCAST_SLOTS], normals[RAYCAST_SLOTS];
    SimdLaneBits lanes[RAYCAST_SLOTS];
    for (size_t slot = 0; slot < vectors; slot++) {
        RaycastRays rays;
        raycast_aim(&rays, &worker->view.pinhole, floats_load(&grid->x[slot * SIMD_LANES]),
                    floats_load(&grid->y[slot * SIMD_LANES]));
        Floats along = raycast_along_axis(ints(axis), rays.direction);
        Floats time = floats_clamp(away * (1.0f / along), 0, RENDER_MAX_DISTANCE);
        SIMD_UNROLL
        for (int other = 0; other < 3; other++) {
            points[slot].of[other] = time * rays.direction[other];
            normals[slot].of[other] = floats(other != axis ? 0.0f : away < 0 ? 1.0f : -1.0f);
        }
        lanes[slot] = SIMD_ALL_LANES;
    }
    const RaycastLitFaces faces = {.axis = axis, .looks_up_axis = away < 0};
    RaycastLitPoints on = {points,
                           normals,
                           lanes,
                           (RaycastSlots)((1ULL << vectors) - 1),
                           .has_towards = frame->has_textures,
                           .faces = &faces};
    on.bounds = raycast_bound_lit_points(&on);
    RaycastShed sheds[RAYCAST_SLOTS];
    if (!raycast_shed_carried(worker, &on, sheds)) return false;
    RAYCAST_EACH_SLOT (slot, on.slots) {
        SIMD_UNROLL
        for (int value = 0; value < VALUES; value++) {
            if (value == 3 && !on.has_towards) break;
            floats_store(&grid->values[value][slot * SIMD_LANES], *value_of(&sheds[slot], value));
        }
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
        place.upper[lane] = grid->starts[y[lane] / STEP] + x[lane] / STEP;
        place.lower[lane] = grid->starts[y[lane] / STEP + 1] + x[lane] / STEP;
    }
    return place;
}

// As floats_mix, in the form that is faster when the ends are broadcast from memory.
SIMD_INLINE Floats weigh(Floats left, Floats right, Floats across) {
    return left * (1.0f - across) + right * across;
}

// Gives some lanes of a vector their light.
SIMD_INLINE void put_values(RaycastWorker *worker, int vector, unsigned lanes,
                            const Floats values[VALUES], int count) {
    RaycastShed *shed = &worker->sheds[vector];
    if (lanes == SIMD_ALL_LANES) {
        SIMD_UNROLL
        for (int value = 0; value < count; value++) *value_of(shed, value) = values[value];
    } else {
        if (!worker->has_shed[vector]) raycast_clear_shed(shed, count == VALUES);
        const Ints own = ints_from_lane_bits(lanes);
        SIMD_UNROLL
        for (int value = 0; value < count; value++)
            *value_of(shed, value) = floats_select(own, values[value], *value_of(shed, value));
    }
    worker->has_shed[vector] = true;
}

// For a tile that starts anywhere.
static void blend_by_lane(RaycastWorker *worker, const Grid *grid, const RaycastLanes *lanes) {
    const int count = worker->frame->has_textures ? VALUES : 3;
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const Place place = place_of(grid, vector);
        Floats values[VALUES];
        for (int value = 0; value < count; value++) {
            Ints corners[4];
            ints_gather_pairs(grid->values[value], &place.upper, &corners[0], &corners[1]);
            ints_gather_pairs(grid->values[value], &place.lower, &corners[2], &corners[3]);
            values[value] =
                floats_mix(weigh((Floats)corners[0], (Floats)corners[1], place.across),
                           weigh((Floats)corners[2], (Floats)corners[3], place.across), place.down);
        }
        put_values(worker, vector, lanes->of[vector], values, count);
    }
}

// For a tile whose blocks are the grid's squares. Callers pass a constant count of values.
SIMD_INLINE void blend_by_block(RaycastWorker *worker, const Grid *grid, const RaycastLanes *lanes,
                                int count) {
    const Floats across = RAYCAST_LANE_X * (1.0f / STEP);
    for (uint64_t rest = lanes->blocks; rest; rest &= rest - 1) {
        const unsigned block = (unsigned)__builtin_ctzll(rest);
        const int *starts = &grid->starts[block / RAYCAST_ROW_BLOCKS];
        const int column = (int)(block % RAYCAST_ROW_BLOCKS);
        Floats tops[VALUES], falls[VALUES];
        SIMD_UNROLL
        for (int value = 0; value < count; value++) {
            const float *upper = &grid->values[value][starts[0] + column];
            const float *lower = &grid->values[value][starts[1] + column];
            tops[value] = weigh(floats(upper[0]), floats(upper[1]), across);
            falls[value] = weigh(floats(lower[0]), floats(lower[1]), across) - tops[value];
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

typedef struct {
    int axis;
    int32_t cell; // Along that axis, of its faces' cells.
    int32_t looks_up_axis;
    float away; // From the eye.
} Plane;

static void light_large_faces(RaycastWorker *worker, const RaycastBounds *bounds, Plane plane,
                              const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    const int axis = plane.axis;
    const float away = plane.away;
    if (!raycast_carried_reach_plane(frame->carried, bounds, GRID_MARGIN, axis, away)) return;
    Grid grid;
    grid.left = worker->tile_left % STEP;
    grid.top = worker->tile_top % STEP;
    list_points(lanes->blocks, &grid);
    if (!light_grid(worker, axis, away, &grid)) return;
    if (grid.left || grid.top)
        blend_by_lane(worker, &grid, lanes);
    else if (frame->has_textures)
        blend_by_block(worker, &grid, lanes, VALUES);
    else
        blend_by_block(worker, &grid, lanes, 3);
}

// False if the points' normals differ.
SIMD_INLINE bool find_common_normal(const RaycastLitPoints *on, RaycastLitFaces *faces) {
    const int first = __builtin_ctz(on->slots), lane = __builtin_ctz(on->lanes[first]);
    const Floats *normal = on->normals[first].of;
    const int axis = faces->axis = (normal[1][lane] != 0) + 2 * (normal[2][lane] != 0);
    faces->looks_up_axis = normal[axis][lane] > 0;
    const Ints wanted = (Ints)floats(normal[axis][lane]);
    unsigned others = 0;
    RAYCAST_EACH_SLOT (slot, on->slots)
        others |=
            on->lanes[slot] & ~ints_sign_bits(ints_equal((Ints)on->normals[slot].of[axis], wanted));
    return !others;
}

static void light_small_faces(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    raycast_find_points(worker, lanes);
    if (!raycast_carried_reach(frame->carried, &worker->bounds, RAYCAST_NEAR_ROUNDING)) return;
    RAYCAST_EACH_ROW (line, lanes->blocks) {
        const size_t first = line * RAYCAST_SLOTS;
        RaycastVec3 normals[RAYCAST_SLOTS];
        RaycastLitPoints on = {&worker->points[first], normals, &lanes->of[first],
                               raycast_slots_of(&lanes->of[first]),
                               .has_towards = frame->has_textures};
        on.bounds = raycast_bound_lit_points(&on);
        if (!raycast_carried_reach(frame->carried, &on.bounds, RAYCAST_NEAR_ROUNDING)) continue;
        unsigned slopes = 0;
        RAYCAST_EACH_SLOT (slot, on.slots) {
            slopes |= worker->view_surfaces[first + slot].on_slope;
            raycast_face_normal(&worker->view_surfaces[first + slot], normals[slot].of);
            on.started |= raycast_slot_if(slot, worker->has_shed[first + slot]);
        }
        RaycastLitFaces faces;
        if (!slopes && find_common_normal(&on, &faces)) on.faces = &faces;
        RAYCAST_EACH_SLOT (slot, raycast_shed_carried(worker, &on, &worker->sheds[first]))
            worker->has_shed[first + slot] = true;
    }
}

// `along` is the part of each ray's direction that runs along its face's axis.
SIMD_INLINE Ints are_large(const RaycastWorker *worker, size_t vector, float least_cosine,
                           Floats along) {
    return floats_less(worker->view.hits[vector].distance * least_cosine, floats_abs(along));
}

// A shape's faces are not in the planes of the lattice, and so all count as small.
SIMD_INLINE unsigned large_lanes(const RaycastWorker *worker, size_t vector, float least_cosine) {
    const Floats along =
        raycast_along_axis(worker->view_surfaces[vector].axis, worker->paths.directions[vector].of);
    return ints_sign_bits(are_large(worker, vector, least_cosine, along)) &
           ~(unsigned)worker->view_surfaces[vector].on_shape;
}

static inline Plane plane_at(const RaycastWorker *worker, RaycastLane at) {
    const RaycastOrigin *eye = &worker->frame->eye;
    const RaycastSurface *surface = &worker->view_surfaces[at.vector];
    const int axis = surface->axis[at.lane];
    const int32_t cell = worker->view.hits[at.vector].cell[axis][at.lane];
    const uint32_t place =
        (uint32_t)cell - (uint32_t)eye->cell.at[axis] - (uint32_t)surface->looks_up_axis[at.lane];
    return (Plane){axis, cell, surface->looks_up_axis[at.lane],
                   (float)(int32_t)place - eye->fraction[axis]};
}

// Would the plane's faces be large all over the tile? They are smallest at one of its corners.
static inline bool is_large_throughout(const RaycastWorker *worker, float least_cosine,
                                       Plane plane) {
    const float last = RAYCAST_TILE_SIDE - 1, rounding = 1.01f;
    RaycastRays corners;
    raycast_aim(&corners, &worker->view.pinhole, floats_from_ints(SIMD_LANE_INDEX & 1) * last,
                floats_from_ints(SIMD_LANE_INDEX >> 1 & 1) * last);
    const Floats towards =
        floats_max(corners.direction[plane.axis] * (plane.away < 0 ? -1.0f : 1.0f), floats(0));
    const Floats least = raycast_dot(corners.direction, corners.direction) *
                         (fabsf(plane.away) * least_cosine * rounding);
    return ints_sign_bits(floats_less(least, towards * towards)) == SIMD_ALL_LANES;
}

typedef enum { SMALL_FACES, PLANE, LARGE_FACES_OF_PLANE } Choice;

SIMD_INLINE unsigned chosen_lanes(const RaycastWorker *worker, size_t vector, float least_cosine,
                                  Choice choice, Plane plane) {
    if (choice == SMALL_FACES) return ~large_lanes(worker, vector, least_cosine);
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    Ints is_chosen = ints_equal(surface->axis, ints(plane.axis)) &
                     ints_equal(worker->view.hits[vector].cell[plane.axis], ints(plane.cell));
    if (surface->on_shape) is_chosen &= ~ints_from_lane_bits(surface->on_shape);
    if (choice == PLANE) return ints_sign_bits(is_chosen);
    // From inside a cell, both of its sides show.
    is_chosen &= ints_equal(surface->looks_up_axis, ints(plane.looks_up_axis));
    return ints_sign_bits(is_chosen & are_large(worker, vector, least_cosine,
                                                worker->paths.directions[vector].of[plane.axis]));
}

SIMD_INLINE uint64_t blocks_of(const RaycastLanes *lanes) {
    uint8_t any[RAYCAST_BLOCKS];
    for (int block = 0; block < RAYCAST_BLOCKS; block++) {
        unsigned bits = 0;
        SIMD_UNROLL
        for (int part = 0; part < RAYCAST_BLOCK_VECTORS; part++)
            bits |= lanes->of[block * RAYCAST_BLOCK_VECTORS + part];
        any[block] = (SimdLaneBits)bits != 0;
    }
    uint64_t blocks = 0;
    SIMD_UNROLL
    for (int block = 0; block < RAYCAST_BLOCKS; block += 8)
        blocks |= (uint64_t)ints8_sign_bits(-ints8_load_bytes(&any[block])) << block;
    return blocks;
}

// Moves the chosen lanes from `rest` to `group`. Callers pass a constant, and so get one loop for
// each choice.
SIMD_INLINE void take_faces(const RaycastWorker *worker, float least_cosine, Choice choice,
                            Plane plane, RaycastLanes *restrict rest,
                            RaycastLanes *restrict group) {
    memset(group->of, 0, sizeof group->of);
    RAYCAST_EACH_BLOCK (block, rest->blocks) {
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const size_t vector = block * RAYCAST_BLOCK_VECTORS + part;
            group->of[vector] =
                (SimdLaneBits)chosen_lanes(worker, vector, least_cosine, choice, plane);
        }
    }
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++) {
        group->of[vector] &= rest->of[vector];
        rest->of[vector] ^= group->of[vector];
    }
    group->blocks = blocks_of(group);
    rest->blocks = blocks_of(rest);
}

void raycast_add_carried_lights(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    const RaycastBounds bounds = worker->bounds;
    if (!raycast_carried_reach(frame->carried, &bounds, GRID_MARGIN)) return;
    const float least_cosine =
        worker->view.is_parallel ? INFINITY : frame->pixel_size * (float)frame->step * LEAST_PIXELS;
    for (RaycastLanes rest = *found, group; rest.blocks;) {
        const RaycastLane first = raycast_lanes_first(&rest);
        const Plane plane = plane_at(worker, first);
        if (!(large_lanes(worker, (size_t)first.vector, least_cosine) >> first.lane & 1)) {
            take_faces(worker, least_cosine, SMALL_FACES, plane, &rest, &group);
            light_small_faces(worker, &group);
            continue;
        }
        if (is_large_throughout(worker, least_cosine, plane))
            take_faces(worker, least_cosine, PLANE, plane, &rest, &group);
        else
            take_faces(worker, least_cosine, LARGE_FACES_OF_PLANE, plane, &rest, &group);
        light_large_faces(worker, &bounds, plane, &group);
    }
}
