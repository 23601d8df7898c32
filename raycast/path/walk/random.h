// A path's random numbers depend only on its pixel, its sample and what they are for.
//
// The samples of a pixel lie on a shifted rank-1 lattice, whose first 2^n points are evenly spread
// for every n. That reaches to the second vertex; later numbers are hashes.
#ifndef RAYCAST_PATH_WALK_RANDOM_H
#define RAYCAST_PATH_WALK_RANDOM_H
#include "raycast/path/walk/vectors.h"

typedef enum {
    PATH_TURN_U,
    PATH_TURN_V,
    PATH_SUN_U,
    PATH_SUN_V,
    PATH_CHOICE, // Of a lobe.
    PATH_SIDE,   // Reflection or refraction.
    PATH_FLIGHT,
    PATH_HIGHLIGHT,
    PATH_SURVIVAL,
    PATH_LAMP,
    PATH_CARRIED,
    PATH_PIXEL_X,
    PATH_PIXEL_Y,
    PATH_LENS_U,
    PATH_LENS_V,
    PATH_FAINT_LAMP,
    PATH_USES,
} PathUse;

typedef struct {
    Uints pixel; // A hash of it.
    Uints rank;  // The sample's number, with its bits reversed.
    int depth;
} PathDice;

SIMD_INLINE PathDice path_dice(const PathWorker *worker, int first) {
    return (PathDice){(Uints)ints_load(&worker->paths.pixel[first]),
                      (Uints)ints_load(&worker->paths.rank[first]), worker->depth};
}

SIMD_INLINE Uints path_hash(Uints bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    return (bits ^ bits >> 15) * 0x846ca68bU;
}

SIMD_INLINE Floats path_share(Uints bits) { return floats_from_ints((Ints)(bits >> 8)) * 0x1p-24f; }

// The generators were found one after another, each for the least weighted P2 error from 8 to
// 16,384 points. 0 is a hash.
SIMD_INLINE uint32_t path_generator(int depth, PathUse use) {
    static const uint16_t generators[2][PATH_USES] = {
        {28227, 60725, 39737, 53435, 64743, 62135, 46607, 0, 0, 0, 0, 1, 10391, 25165, 52855},
        {64275, 59841, 44893, 9765, [PATH_FLIGHT] = 58067}};
    return depth < 2 ? generators[depth][use] : 0;
}

SIMD_INLINE Uints path_roll_bits(const PathDice *dice, PathUse use) {
    const Uints shift = dice->pixel + ((uint32_t)dice->depth * PATH_USES + use) * 0x9e3779b9U;
    const uint32_t generator = path_generator(dice->depth, use);
    return generator ? path_hash(shift) + dice->rank * generator
                     : path_hash(path_hash(shift) ^ dice->rank >> 7);
}

// From 0 to less than 1.
SIMD_INLINE Floats path_roll(const PathDice *dice, PathUse use) {
    return path_share(path_roll_bits(dice, use));
}
#endif
