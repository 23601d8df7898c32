#include "raycast/light/surround.h"

// An octant's mask runs up each axis, so on its lower side the cells nearest the point come last.
static SvoMask cell_in_octant(int octant, const int steps[3]) {
    int at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = octant >> axis & 1 ? steps[axis] : 3 - steps[axis];
    return (SvoMask)1 << svo_mask_index(at[0], at[1], at[2]);
}

// Directions are spread as a matte face gathers light. Their lengths differ, so that a far wall
// stops fewer of them than a near one.
static SvoMask occlusion_ray(int face_axis, int octant, int ray) {
    enum { RAYS = RAYCAST_OCCLUSION_RAYS, STEPS = 64 };
    double sideways = sqrt((ray + 0.5) / RAYS);
    double degrees = (ray * 3 % RAYS + 0.5) * 90 / RAYS;
    double length = 2 + 3.5 * ((ray * 5 + octant * 3) % RAYS) / (RAYS - 1);
    double direction[3];
    direction[face_axis] = sqrt(1 - sideways * sideways);
    direction[(face_axis + 1) % 3] = sideways * core_cos_degrees(degrees);
    direction[(face_axis + 2) % 3] = sideways * core_sin_degrees(degrees);
    SvoMask crossed = 0;
    for (int step = 1; step <= STEPS; step++) {
        int steps[3];
        for (int axis = 0; axis < 3; axis++)
            steps[axis] = (int)(direction[axis] * length * step / STEPS);
        if ((steps[0] | steps[1] | steps[2]) < 4) crossed |= cell_in_octant(octant, steps);
    }
    return crossed;
}

static uint16_t ball_row(int y, int z) {
    enum { BALL_SQUARED_RADIUS = 14 }; // raycast_slope_at knows how many cells that makes.
    unsigned row = 0;
    for (int x = -RAYCAST_BALL_RADIUS; x <= RAYCAST_BALL_RADIUS; x++)
        row |= (unsigned)(x * x + y * y + z * z <= BALL_SQUARED_RADIUS)
               << (x + RAYCAST_BALL_RADIUS);
    return (uint16_t)row;
}

void raycast_shapes_init(RaycastShapes *shapes) {
    for (int bit = 0; bit < SVO_LEAF_CELLS; bit++) {
        shapes->steps[bit] = raycast_cell_key(raycast_steps_to(bit), 0);
        shapes->slot_steps[bit] = raycast_memo_slot(raycast_steps_to(bit), 0);
    }
    for (int y = 0; y < RAYCAST_BALL_SIDE; y++)
        for (int z = 0; z < 8; z++)
            shapes->ball[y][z] = ball_row(y - RAYCAST_BALL_RADIUS, z - RAYCAST_BALL_RADIUS);
    for (int octant = 0; octant < 8; octant++) {
        for (int axis = 0; axis < 3; axis++)
            for (int ray = 0; ray < RAYCAST_OCCLUSION_RAYS; ray++)
                shapes->rays[axis][octant][ray] = occlusion_ray(axis, octant, ray);
    }
}

void raycast_surround_reset(RaycastSurround *surround, const RaycastShapes *shapes,
                            RaycastTracer *tracer) {
    surround->shapes = shapes;
    surround->tracer = tracer;
    for (int slot = 0; slot < RAYCAST_NEIGHBOURHOOD_MEMO; slot++)
        surround->neighbourhoods[slot].detail = -1;
    for (int slot = 0; slot < RAYCAST_CELL_MEMO; slot++) surround->cells[slot] = quad_of(-1);
}

void raycast_surround_learn(RaycastSurround *surround, IntQuad key, uint32_t slot) {
    const int32_t side = 1 << key[3];
    surround->cells[slot] = key;
    surround->materials[slot] = raycast_tracer_cell(
        surround->tracer, core_cell(key[0] * side, key[1] * side, key[2] * side), key[3]);
}
