// gdl_noise_at, eight points at a time.
#include "core/simd_eight.h"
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

SIMD_INLINE Floats corner_2d(const Corner *corner) {
    Uints hash = corner->hash;
    Floats x = corner->x, y = corner->y;
    Floats across = floats_from_ints((Ints)(hash << 2)) * GDL_NOISE_TURN;
    Floats along = flip(1 - GDL_NOISE_BEND * across * across, hash);
    Ints x_is_across = (Ints)(hash << 1);
    Floats slope =
        across * floats_select(x_is_across, x, y) + along * floats_select(x_is_across, y, x);
    return falloff(0.5F - x * x - y * y) * slope;
}

SIMD_INLINE Floats corner_3d(const Corner *corner) {
    Uints hash = corner->hash;
    Floats x = corner->x, y = corner->y, z = corner->z;
    Ints choice = (Ints)(hash << 2);
    Floats first = floats_select(ints_less(choice, ints(-GDL_NOISE_THIRD)), y, x);
    Floats second = floats_select(ints_less(ints(GDL_NOISE_THIRD), choice), y, z);
    return falloff(0.5F - x * x - y * y - z * z) * (flip(first, hash) + flip(second, hash << 1));
}

SIMD_INLINE void set_corner_2d(Corner *corner, Uints planes, Floats x, Floats y) {
    corner->hash = mix(planes);
    corner->x = x;
    corner->y = y;
}

SIMD_INLINE void find_corners_2d(Axis u, Axis v, Corner corners[3]) {
    const float unskew = GDL_NOISE_UNSKEW_2D, last = 2 * unskew - 1;
    Floats shift = (u.fraction + v.fraction) * unskew;
    Floats x = u.fraction - shift, y = v.fraction - shift;
    Ints v_first = floats_less(u.fraction, v.fraction);
    set_corner_2d(&corners[0], u.low ^ v.low, x, y);
    set_corner_2d(&corners[1],
                  (Uints)ints_select(v_first, (Ints)(u.low ^ v.high), (Ints)(u.high ^ v.low)),
                  x + floats_select(v_first, floats(unskew), floats(unskew - 1)),
                  step_back(y, v_first, unskew));
    set_corner_2d(&corners[2], u.high ^ v.high, x + last, y + last);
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

// In short loops, of which the processor overlaps several rounds. It would wait on one long chain.
SIMD_INLINE void evaluate(const GdlNoise *noise, const GdlPoints *points, int axes,
                          double *restrict values) {
    const GdlNoise own = *noise;
    const int vectors = (points->count + SIMD_LANES - 1) / SIMD_LANES;
    Axis lattice[MOST_VECTORS][3];
    for (int i = 0; i < vectors; i++) {
        SIMD_UNROLL
        for (int axis = 0; axis < axes; axis++)
            lattice[i][axis] = locate(&own, points, i * SIMD_LANES, axis, axes);
    }
    Corner corners[MOST_VECTORS][4];
    for (int i = 0; i < vectors; i++)
        if (axes == 3)
            find_corners_3d(lattice[i][0], lattice[i][1], lattice[i][2], corners[i]);
        else
            find_corners_2d(lattice[i][0], lattice[i][1], corners[i]);
    Floats sums[MOST_VECTORS];
    for (int i = 0; i < vectors; i++) {
        const Corner *at = corners[i];
        sums[i] = axes == 3
                      ? corner_3d(at) + corner_3d(at + 1) + corner_3d(at + 2) + corner_3d(at + 3)
                      : corner_2d(at) + corner_2d(at + 1) + corner_2d(at + 2);
    }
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
