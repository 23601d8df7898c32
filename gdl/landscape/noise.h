// Simplex noise in two and three dimensions. A value depends on its point alone: the place in the
// lattice is found in doubles, which keep their detail at the world's edge, and the rest in floats.
#ifndef GDL_LANDSCAPE_NOISE_H
#define GDL_LANDSCAPE_NOISE_H
#include "core/math/maths.h"

#include <stdbool.h>

// Points are evaluated in batches, which hold the columns of one block.
enum { GDL_BATCH = 256, GDL_LANES = 8 };

typedef struct {
    _Alignas(32) double x[GDL_BATCH], y[GDL_BATCH], z[GDL_BATCH];
    int count; // Those up to the next multiple of GDL_LANES are evaluated too, and must be valid.
} GdlPoints;

typedef struct {
    bool is_volume;
    CoreVec3 origin;
    CoreVec3 frequency;
    CoreVec3 rows[3]; // From cells to the skewed lattice.
    double phases[3];
    uint32_t keys[3];
} GdlNoise;

// No size may be 0. Each size has its own lattice, turned and shifted so that octaves never align.
GdlNoise gdl_noise(bool is_volume, CoreVec3 size, CoreVec3 origin, uint64_t seed);

// In [-1, 1].
double gdl_noise_at(const GdlNoise *noise, CoreVec3 point);
typedef void GdlNoiseKernel(const GdlNoise *noise, const GdlPoints *points, double *values);
GdlNoiseKernel gdl_noise_values_portable, gdl_noise_values_avx2;

// How far the noise can stray, inside a box of this size, from the range of its corners' values.
double gdl_noise_margin(const GdlNoise *noise, CoreVec3 size);

// The rest is shared by the scalar and vector code.

// Adding 1.5 * 2^52 rounds a double to a whole number, and leaves that number in the low bits.
#define GDL_NOISE_ROUNDER 6755399441055744.0
#define GDL_NOISE_UNSKEW_2D 0.21132487F
#define GDL_NOISE_UNSKEW_3D 0.16666667F
// Just under the reciprocals of the greatest sums that any choice of gradients gives.
#define GDL_NOISE_SCALE_2D 99.2F
#define GDL_NOISE_SCALE_3D 76.8F
// A 2D gradient is (t, 1 - BEND t^2) for |t| <= sqrt(1/2): a quarter circle, near enough.
#define GDL_NOISE_TURN 3.2927225e-10F // sqrt(1/2) / 2^31
#define GDL_NOISE_BEND 0.5858F
#define GDL_NOISE_MIXER 0x7feb352dU
enum { GDL_NOISE_THIRD = 0x2aaaaaab }; // The int32_t values split in three at minus and plus this.

static inline uint32_t gdl_noise_stride(int axis) {
    return axis == 0 ? 0x9e3779b1U : axis == 1 ? 0x85ebca77U : 0xc2b2ae3dU;
}

// Gives the fraction, from 0 to 1, of a lattice coordinate whose whole part goes in `whole`.
static inline float gdl_noise_split(double coordinate, uint32_t *whole) {
    double rounded = coordinate + GDL_NOISE_ROUNDER;
    union {
        double real;
        uint64_t bits;
    } both = {rounded};
    *whole = (uint32_t)both.bits;
    return (float)(coordinate - (rounded - GDL_NOISE_ROUNDER)) + 0.5F;
}
#endif
