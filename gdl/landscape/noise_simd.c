// gdl_noise_at, eight points at a time.
#include "core/simd/simd_eight.h"
#include "gdl/landscape/noise.h"

enum { MOST_VECTORS = GDL_BATCH / SIMD_LANES, HALF = SIMD_LANES / 2 };

// One lattice coordinate: the hashes of the planes on both sides, and the way between.
typedef struct {
    Uints low, high;
    Floats fraction;
} Axis;

// A corner of each point's simplex.
typedef struct {
    Uints hash;
    Floats x, y, z;
} Corner;

SIMD_INLINE Doubles4 from_origin(const double *coordinates, double origin) {
    Doubles4 v;
    memcpy(&v, coordinates, sizeof v);
    return v - origin;
}

// With gdl_noise_split, in two halves.
SIMD_INLINE Axis locate(const GdlNoise *noise, const GdlPoints *points, int first, int axis,
                        int axes) {
    const CoreVec3 row = noise->rows[axis];
    Doubles4 rounded[2], rest[2];
    SIMD_UNROLL
    for (int half = 0; half < 2; half++) {
        int i = first + half * HALF;
        Doubles4 along = row.x * from_origin(&points->x[i], noise->origin.x);
        if (axes == 3) along += row.y * from_origin(&points->y[i], noise->origin.y);
        along = along + row.z * from_origin(&points->z[i], noise->origin.z) + noise->phases[axis];
        rounded[half] = along + GDL_NOISE_ROUNDER;
        rest[half] = along - (rounded[half] - GDL_NOISE_ROUNDER);
    }
    uint32_t stride = gdl_noise_stride(axis);
    Ints whole = ints8_low_words(rounded[0], rounded[1]);
    Uints low = (Uints)ints_multiply(whole, ints((int32_t)stride)) + noise->keys[axis];
    return (Axis){low, low + stride, floats8_from_doubles(rest[0], rest[1]) + 0.5F};
}

SIMD_INLINE Uints plane_hash(Axis axis, Ints steps) {
    return axis.low ^ ((axis.low ^ axis.high) & (Uints)steps);
}
SIMD_INLINE Floats step_back(Floats offset, Ints steps, float shift) {
    return offset + floats_select(steps, floats(shift - 1), floats(shift));
}
SIMD_INLINE Uints mix(Uints hash) {
    return (Uints)ints_multiply((Ints)(hash ^ hash >> 16), ints((int32_t)GDL_NOISE_MIXER));
}
SIMD_INLINE Floats flip(Floats value, Uints sign) {
    return (Floats)((Uints)value ^ (sign & 0x80000000U));
}
SIMD_INLINE Floats falloff(Floats room) {
    room = floats_max(room, floats(0));
    return (room * room) * (room * room);
}

typedef struct {
    Floats x, y;
} Pair;

SIMD_INLINE Pair gradient_2d(Uints hash) {
    Floats across = floats_from_ints((Ints)(hash << 2)) * GDL_NOISE_TURN;
    Floats along = flip(1 - GDL_NOISE_BEND * across * across, hash);
    Ints x_is_across = (Ints)(hash << 1);
    return (Pair){floats_select(x_is_across, across, along),
                  floats_select(x_is_across, along, across)};
}

SIMD_INLINE Floats weigh_2d(Pair gradient, Pair offset) {
    Floats x = offset.x, y = offset.y;
    return falloff(0.5F - x * x - y * y) * (gradient.x * x + gradient.y * y);
}

SIMD_INLINE Floats corner_2d(const Corner *corner) {
    return weigh_2d(gradient_2d(corner->hash), (Pair){corner->x, corner->y});
}

SIMD_INLINE Floats corner_3d(const Corner *corner) {
    Uints hash = corner->hash;
    Floats x = corner->x, y = corner->y, z = corner->z;
    Ints choice = (Ints)(hash << 2);
    Floats first = floats_select(ints_less(choice, ints(-GDL_NOISE_THIRD)), y, x);
    Floats second = floats_select(ints_less(ints(GDL_NOISE_THIRD), choice), y, z);
    return falloff(0.5F - x * x - y * y - z * z) * (flip(first, hash) + flip(second, hash << 1));
}

// From the corners of each point's triangle. Gives the lanes whose middle corner lies along v.
SIMD_INLINE Ints find_offsets_2d(Floats u, Floats v, Pair offsets[3]) {
    const float unskew = GDL_NOISE_UNSKEW_2D, last = 2 * unskew - 1;
    Floats shift = (u + v) * unskew, x = u - shift, y = v - shift;
    Ints v_first = floats_less(u, v);
    offsets[0] = (Pair){x, y};
    offsets[1] = (Pair){x + floats_select(v_first, floats(unskew), floats(unskew - 1)),
                        step_back(y, v_first, unskew)};
    offsets[2] = (Pair){x + last, y + last};
    return v_first;
}

SIMD_INLINE void find_corners_2d(Axis u, Axis v, Corner corners[3]) {
    Pair offsets[3];
    Ints v_first = find_offsets_2d(u.fraction, v.fraction, offsets);
    const Uints planes[3] = {
        u.low ^ v.low, (Uints)ints_select(v_first, (Ints)(u.low ^ v.high), (Ints)(u.high ^ v.low)),
        u.high ^ v.high};
    SIMD_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        corners[corner].hash = mix(planes[corner]);
        corners[corner].x = offsets[corner].x;
        corners[corner].y = offsets[corner].y;
    }
}

SIMD_INLINE void find_corners_3d(Axis u, Axis v, Axis w, Corner corners[4]) {
    const float unskew = GDL_NOISE_UNSKEW_3D, last = 3 * unskew - 1;
    Floats shift = (u.fraction + v.fraction + w.fraction) * unskew;
    Floats x = u.fraction - shift, y = v.fraction - shift, z = w.fraction - shift;
    Ints uv = floats_less(u.fraction, v.fraction), uw = floats_less(u.fraction, w.fraction);
    Ints vw = floats_less(v.fraction, w.fraction);
    const Ints steps[2][3] = {{~(uv | uw), uv & ~vw, uw & vw}, {~(uv & uw), uv | ~vw, uw | vw}};
    corners[0] = (Corner){mix(u.low ^ v.low ^ w.low), x, y, z};
    SIMD_UNROLL
    for (int corner = 1; corner <= 2; corner++) {
        const Ints *step = steps[corner - 1];
        float back = (float)corner * unskew;
        corners[corner] = (Corner){
            mix(plane_hash(u, step[0]) ^ plane_hash(v, step[1]) ^ plane_hash(w, step[2])),
            step_back(x, step[0], back), step_back(y, step[1], back), step_back(z, step[2], back)};
    }
    corners[3] = (Corner){mix(u.high ^ v.high ^ w.high), x + last, y + last, z + last};
}

typedef struct {
    Axis of[MOST_VECTORS][3];
    int vectors;
} Lattice;

// In short loops, of which the processor overlaps several rounds. It would wait on one long chain.
SIMD_INLINE void sum_corners(const Lattice *lattice, int axes, Floats *restrict sums) {
    Corner corners[MOST_VECTORS][4];
    const int vectors = lattice->vectors;
    for (int i = 0; i < vectors; i++)
        if (axes == 3)
            find_corners_3d(lattice->of[i][0], lattice->of[i][1], lattice->of[i][2], corners[i]);
        else
            find_corners_2d(lattice->of[i][0], lattice->of[i][1], corners[i]);
    for (int i = 0; i < vectors; i++) {
        const Corner *at = corners[i];
        sums[i] = axes == 3
                      ? corner_3d(at) + corner_3d(at + 1) + corner_3d(at + 2) + corner_3d(at + 3)
                      : corner_2d(at) + corner_2d(at + 1) + corner_2d(at + 2);
    }
}

// Broad noise mostly has all of a batch in one square of its lattice, and so only four gradients.
SIMD_INLINE bool is_in_one_square(const Lattice *lattice) {
    if (lattice->vectors < 2) return false;
    const uint32_t u = lattice->of[0][0].low[0], v = lattice->of[0][1].low[0];
    Uints differences = {0};
    for (int i = 0; i < lattice->vectors; i++)
        differences |= (lattice->of[i][0].low ^ u) | (lattice->of[i][1].low ^ v);
    return ints_sign_bits(ints_equal((Ints)differences, ints(0))) == SIMD_ALL_LANES;
}

SIMD_INLINE void sum_in_one_square(const Lattice *lattice, Floats *restrict sums) {
    const Axis u = lattice->of[0][0], v = lattice->of[0][1];
    const Pair first = gradient_2d(mix(u.low ^ v.low)), last = gradient_2d(mix(u.high ^ v.high));
    const Pair on_u = gradient_2d(mix(u.high ^ v.low)), on_v = gradient_2d(mix(u.low ^ v.high));
    for (int i = 0; i < lattice->vectors; i++) {
        Pair offsets[3];
        Ints v_first =
            find_offsets_2d(lattice->of[i][0].fraction, lattice->of[i][1].fraction, offsets);
        Pair middle = {floats_select(v_first, on_v.x, on_u.x),
                       floats_select(v_first, on_v.y, on_u.y)};
        sums[i] =
            weigh_2d(first, offsets[0]) + weigh_2d(middle, offsets[1]) + weigh_2d(last, offsets[2]);
    }
}

SIMD_INLINE void evaluate(const GdlNoise *noise, const GdlPoints *points, int axes,
                          double *restrict values) {
    const GdlNoise own = *noise;
    const int vectors = (points->count + SIMD_LANES - 1) / SIMD_LANES;
    Lattice lattice; // Too large to clear.
    lattice.vectors = vectors;
    for (int i = 0; i < vectors; i++) {
        SIMD_UNROLL
        for (int axis = 0; axis < axes; axis++)
            lattice.of[i][axis] = locate(&own, points, i * SIMD_LANES, axis, axes);
    }
    Floats sums[MOST_VECTORS];
    if (axes == 2 && is_in_one_square(&lattice))
        sum_in_one_square(&lattice, sums);
    else
        sum_corners(&lattice, axes, sums);
    for (int i = 0; i < vectors; i++) {
        float result[SIMD_LANES];
        floats_store(result, sums[i] * (axes == 3 ? GDL_NOISE_SCALE_3D : GDL_NOISE_SCALE_2D));
        for (int lane = 0; lane < SIMD_LANES; lane++) values[i * SIMD_LANES + lane] = result[lane];
    }
}

void SIMD_NAME(gdl_noise_values)(const GdlNoise *noise, const GdlPoints *points, double *values) {
    if (noise->is_volume)
        evaluate(noise, points, 3, values);
    else
        evaluate(noise, points, 2, values);
}
