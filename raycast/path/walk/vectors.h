// Arithmetic for paths, which gives the same bits on every code path.
#ifndef RAYCAST_PATH_WALK_VECTORS_H
#define RAYCAST_PATH_WALK_VECTORS_H
#include "raycast/path/walk/worker.h"
#include "raycast/shade/slots.h"

#include <stddef.h>

#define PATH_PI 3.14159265f

SIMD_INLINE void path_load(const PathFloats from[3], int first, Floats to[3]) {
    PATH_EACH_AXIS (axis) to[axis] = floats_load(&from[axis][first]);
}
SIMD_INLINE void path_store(PathFloats to[3], int first, const Floats from[3]) {
    PATH_EACH_AXIS (axis) floats_store(&to[axis][first], from[axis]);
}
SIMD_INLINE void path_store_packed(PathFloats to[3], int first, const Floats from[3],
                                   SimdPacking packing) {
    PATH_EACH_AXIS (axis) floats_store_packed(&to[axis][first], from[axis], packing);
}
#define PATH_LOAD(from, first, to) path_load((const PathFloats *)(from), first, to)

SIMD_INLINE void path_choose(Ints lanes, const Floats then[3], Floats into[3]) {
    PATH_EACH_AXIS (axis) into[axis] = floats_select(lanes, then[axis], into[axis]);
}

SIMD_INLINE bool path_any(Ints lanes) { return ints_sign_bits(lanes) != 0; }
SIMD_INLINE Ints path_has(Ints bits, int32_t flags) { return ints_less(ints(0), bits & flags); }
SIMD_INLINE Ints path_is_positive(Floats v) { return floats_less(floats(0), v); }
SIMD_INLINE Floats path_brightest(const Floats color[3]) {
    return floats_max(floats_max(color[0], color[1]), color[2]);
}
SIMD_INLINE Floats path_luminance(const Floats color[3]) {
    return 0.3f * color[0] + 0.5f * color[1] + 0.2f * color[2];
}
SIMD_INLINE Ints path_is_lobe(Ints state, PathLobe lobe) {
    return ints_equal(state >> PATH_LOBE_SHIFT, ints((int32_t)lobe));
}

// A field of the finishes of some materials, which path_finish_places has found.
#define PATH_FINISH(frame, places, field)                                                          \
    ((Floats)ints_gather((const char *)(frame)->finishes->finishes + offsetof(PathFinish, field),  \
                         &(places)))
#define PATH_FINISH_CHANNEL(frame, places, field, channel)                                         \
    ((Floats)ints_gather((frame)->finishes->finishes->field + (channel), &(places)))

SIMD_INLINE Ints path_finish_places(Ints materials) {
    return materials * (int32_t)(sizeof(PathFinish) / sizeof(float));
}

// e to the power of -x, for x of 0 or more. It is exactly 1 at 0.
SIMD_INLINE Floats path_decay(Floats x) {
    const Floats power = floats_min(x, floats(60)) * -1.44269504f;
    const Ints whole = ints_round(power);
    const Floats f = power - floats_from_ints(whole);
    return (1.0f +
            f * (0.69314718f +
                 f * (0.24022120f + f * (0.05550327f + f * (0.00967604f + f * 0.00134004f))))) *
           (Floats)((whole + 127) << 23);
}

// For x above 0.
SIMD_INLINE Floats path_logarithm(Floats x) {
    const int32_t root_half = 0x3f3504f3;
    const Ints exponent = ((Ints)x - root_half) >> 23;
    const Floats mantissa = (Floats)((Ints)x - exponent * (1 << 23));
    const Floats s = (mantissa - 1.0f) / (mantissa + 1.0f), squared = s * s;
    return floats_from_ints(exponent) * 0.69314718f +
           s * (2.0f + squared * (0.66666667f + squared * (0.4f + squared * 0.2857143f)));
}

// The point of a circle round the origin, so many turns from 0 to 1 along it.
SIMD_INLINE void path_on_circle(Floats turns, Floats squared_radius, Floats *x, Floats *y) {
    const Floats t = 0.25f - floats_abs(turns - 0.5f), s = t * t;
    const Floats cosine =
        t *
        (6.2831853f + s * (-41.341675f + s * (81.602231f + s * (-76.574959f + s * 39.710877f))));
    *x = floats_sqrt(squared_radius) * cosine;
    *y = (Floats)((Ints)floats_sqrt(floats_max(squared_radius - *x * *x, floats(0))) |
                  ((Ints)(turns - 0.5f) & INT32_MIN));
}

// Turns a vector from a frame whose third axis is the unit normal to the world's (Duff et al.).
SIMD_INLINE void path_turn_to(const Floats normal[3], Floats x, Floats y, Floats z,
                              Floats turned[3]) {
    const Floats sign = (Floats)(((Ints)normal[2] & INT32_MIN) | (Ints)floats(1));
    const Floats along = (x * sign * normal[0] + y * normal[1]) / (sign + normal[2]);
    turned[0] = x - (along - z) * normal[0];
    turned[1] = y * sign - (along - z) * normal[1];
    turned[2] = z * normal[2] - (x * sign * normal[0] + y * normal[1]);
}

SIMD_INLINE void path_reflect(const Floats v[3], const Floats normal[3], Floats reflected[3]) {
    const Floats twice = 2.0f * raycast_dot(v, normal);
    PATH_EACH_AXIS (axis) reflected[axis] = v[axis] - twice * normal[axis];
}
#endif
