// Arithmetic on vectors that tracing, light and shading share. A point or a direction is an
// array of three vectors, one for each axis.
#ifndef RAYCAST_TRACE_MATHS_H
#define RAYCAST_TRACE_MATHS_H
#include "core/math/cell.h"
#include "core/simd/simd_eight.h"

// Zero where the mask is clear, whatever was there.
SIMD_INLINE Floats raycast_where(Ints mask, Floats v) { return (Floats)((Ints)v & mask); }

// Makes the masked lanes NaN, which floats_min and floats_max pass over in their first argument.
SIMD_INLINE Floats raycast_leave_out(Ints mask, Floats v) { return (Floats)((Ints)v | mask); }

SIMD_INLINE float raycast_greatest(Floats v) { return -floats_least(-v); }

SIMD_INLINE Floats raycast_dot(const Floats a[3], const Floats b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
SIMD_INLINE Floats raycast_dot_constant(const float a[3], const Floats b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
SIMD_INLINE Floats8 raycast_dot_constant8(const float a[3], const Floats8 b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
SIMD_INLINE Floats raycast_length(const Floats v[3]) { return floats_sqrt(raycast_dot(v, v)); }

// `then` in the lanes whose axis is Y, or Z. Selecting reads only the sign, so a shift is the test.
SIMD_INLINE Floats raycast_if_y(Ints axis, Floats then, Floats otherwise) {
    return floats_select(axis << 31, then, otherwise);
}
SIMD_INLINE Floats raycast_if_z(Ints axis, Floats then, Floats otherwise) {
    return floats_select(axis << 30, then, otherwise);
}
SIMD_INLINE Floats raycast_along_axis(Ints axis, const Floats v[3]) {
    return raycast_if_z(axis, v[2], raycast_if_y(axis, v[1], v[0]));
}

SIMD_INLINE CoreCell raycast_cell_in_lane(const Ints cell[3], int lane) {
    return core_cell(cell[0][lane], cell[1][lane], cell[2][lane]);
}

// Corner i lies at u = i & 1 and v = i >> 1.
SIMD_INLINE Floats raycast_bilinear(const Floats corners[4], Floats u, Floats v) {
    return floats_mix(floats_mix(corners[0], corners[1], u), floats_mix(corners[2], corners[3], u),
                      v);
}

// Of what is above 0. Given a cosine, it is a broad lobe round one direction.
SIMD_INLINE Floats raycast_fourth_power(Floats x) {
    x = floats_max(x, floats(0));
    x *= x;
    return x * x;
}

// A field of a word, from 0 to 1. `most` is also the field's mask.
SIMD_INLINE Floats raycast_bits_as_share(Ints word, int shift, int most) {
    return floats_from_ints(word >> shift & most) * (1.0f / (float)most);
}

// One round of a hash.
SIMD_INLINE Uints raycast_scramble(Uints bits) {
    return (Uints)ints_multiply((Ints)(bits ^ bits >> 15), ints(0x297a2d39));
}
#endif
