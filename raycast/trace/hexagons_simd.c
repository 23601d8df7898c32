#include "raycast/trace/hexagons.h"

SIMD_INLINE Ints cells_from(const RaycastOrigins *origins, CoreCell anchor, int axis) {
    return (Ints)((Uints)origins->cell[axis] - (uint32_t)anchor.at[axis]);
}

static int32_t find_spread(const RaycastBeam *beam, CoreCell anchor, uint64_t blocks) {
    Ints most = ints(0);
    RAYCAST_EACH_VECTOR (vector, blocks) {
        Ints sizes = ints(0);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Ints cells = cells_from(&beam->origins[vector], anchor, axis);
            sizes |= cells ^ cells >> 31;
        }
        most |= sizes & beam->rays[vector].key >> 31;
    }
    int32_t bits = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++) bits |= most[lane];
    return bits + 1;
}

static void choose_units(RaycastHexagons *hexagons, const RaycastRay *first) {
    const float *direction = first->direction;
    const float length = fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    hexagons->scale = (RAYCAST_MEASURE_ZERO - 4) / (length * ((float)hexagons->spread + 1));
    for (int axis = 0; axis < 3; axis++) hexagons->steps[axis] = direction[axis] * hexagons->scale;
    hexagons->cell_shift = 0;
    while (hexagons->spread >> hexagons->cell_shift >= RAYCAST_MEASURE_ZERO - 2)
        hexagons->cell_shift++;
    hexagons->octant = raycast_descending_axes(first);
}

// What is the same for every vector.
typedef struct {
    CoreCell anchor;
    float steps[3];
    int cell_shift;
    Ints descends[3];
} Ruler;

// Gives the words of a vector's rays, and lowers a bound to those that are searching.
SIMD_INLINE void measure_vector(const Ruler *ruler, const RaycastBeam *beam, size_t vector,
                                Ints words[RAYCAST_RAY_WORDS], Ints bound[RAYCAST_BOUND_WORDS]) {
    const RaycastOrigins *origins = &beam->origins[vector];
    const Ints searching = beam->rays[vector].key >> 31;
    Floats point[3];
    Ints start[3], cross[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints cells = cells_from(origins, ruler->anchor, axis) & searching;
        point[axis] = floats_from_ints(cells) + raycast_where(searching, origins->fraction[axis]);
        start[axis] =
            (((cells ^ ruler->descends[axis]) - ruler->descends[axis]) >> ruler->cell_shift) +
            RAYCAST_MEASURE_ZERO;
    }
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
        cross[axis] = ints_truncate(floats_roughly_subtract_product(
            floats_roughly_subtract_product(floats(RAYCAST_MEASURE_ZERO), point[u],
                                            floats(-ruler->steps[v])),
            point[v], floats(ruler->steps[u])));
    }
    const Ints own[RAYCAST_RAY_WORDS] = {cross[0] | cross[1] << 16, cross[2] | start[0] << 16,
                                         start[1] | start[2] << 16};
    SIMD_UNROLL
    for (int word = 0; word < RAYCAST_BOUND_WORDS; word++) {
        const Ints value =
            word < RAYCAST_RAY_WORDS ? own[word] : own[word - RAYCAST_RAY_WORDS] ^ RAYCAST_WORD_MAX;
        if (word < RAYCAST_RAY_WORDS) words[word] = value;
        bound[word] = halves_min(bound[word], value | ~searching);
    }
}

SIMD_INLINE void bound_row(RaycastHexagons *hexagons, const Ruler *ruler, const RaycastBeam *beam,
                           size_t row, uint64_t blocks, Ints8 of_beam[RAYCAST_BOUND_WORDS]) {
    Ints8 lanes[RAYCAST_BOUND_WORDS][RAYCAST_ROW_BLOCKS];
    for (size_t column = 0; column < RAYCAST_ROW_BLOCKS; column++) {
        const size_t block = RAYCAST_ROW_BLOCKS * row + column;
        Ints bound[RAYCAST_BOUND_WORDS];
        SIMD_UNROLL
        for (int word = 0; word < RAYCAST_BOUND_WORDS; word++) bound[word] = ints(RAYCAST_WORD_MAX);
        if (blocks >> block & 1) {
            SIMD_UNROLL
            for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
                const size_t vector = RAYCAST_BLOCK_VECTORS * block + part;
                measure_vector(ruler, beam, vector, hexagons->of_rays[vector], bound);
            }
        }
        SIMD_UNROLL
        for (int word = 0; word < RAYCAST_BOUND_WORDS; word++)
            lanes[word][column] = halves8_lesser_lanes(bound[word]);
    }
    for (int word = 0; word < RAYCAST_BOUND_WORDS; word++) {
        const Ints8 least = halves8_least_of_each(lanes[word]);
        memcpy(&hexagons->of_blocks[word][RAYCAST_ROW_BLOCKS * row], &least, sizeof least);
        of_beam[word] = halves8_min(of_beam[word], least);
    }
}

void raycast_bound_blocks(RaycastHexagons *hexagons, const RaycastBeam *beam,
                          const RaycastRay *first, uint64_t blocks) {
    hexagons->spread = find_spread(beam, first->origin.cell, blocks);
    choose_units(hexagons, first);
    Ruler ruler = {.anchor = first->origin.cell, .cell_shift = hexagons->cell_shift};
    for (int axis = 0; axis < 3; axis++) {
        ruler.steps[axis] = hexagons->steps[axis];
        ruler.descends[axis] = ints(-(hexagons->octant >> axis & 1));
    }
    Ints8 of_beam[8];
    for (int word = 0; word < 8; word++) of_beam[word] = ints8(RAYCAST_WORD_MAX);
    memset(hexagons->of_blocks, 0, sizeof hexagons->of_blocks);
    RAYCAST_EACH_ROW (row, blocks) bound_row(hexagons, &ruler, beam, row, blocks, of_beam);
    const Ints8 least = halves8_least_of_each(of_beam);
    memcpy(hexagons->of_beam, &least, sizeof hexagons->of_beam);
}
