// gdl_noise_at, eight points at a time.
#include "core/simd.h"
#include "gdl/landscape/noise.h"

// One lattice coordinate of a batch of points.
typedef struct {
    _Alignas(32) uint32_t whole[GDL_BATCH];
    float fraction[GDL_BATCH];
} Coordinates;

// The same for one vector: the hashes of the lattice planes on both sides, and the way between.
typedef struct {
    Uints low, high;
    Floats fraction;
} Axis;

SIMD_INLINE void locate(const GdlNoise *noise, const GdlPoints *restrict points, int axes,
                        Coordinates *restrict lattice) {
    const GdlNoise own = *noise;
    for (int first = 0; first < points->count; first += SIMD_LANES)
        for (int lane = 0; lane < SIMD_LANES; lane++) {
            int i = first + lane;
            double x = points->x[i] - own.origin.x, z = points->z[i] - own.origin.z;
            SIMD_UNROLL
            for (int axis = 0; axis < axes; axis++) {
                double along = own.rows[axis].x * x;
                if (axes == 3) along += own.rows[axis].y * (points->y[i] - own.origin.y);
                along = along + own.rows[axis].z * z + own.phases[axis];
                lattice[axis].fraction[i] = gdl_noise_split(along, &lattice[axis].whole[i]);
            }
        }
}

SIMD_INLINE Axis load_axis(const GdlNoise *noise, const Coordinates *lattice, int axis, int first) {
    uint32_t stride = gdl_noise_stride(axis);
    Ints whole = ints_load(&lattice[axis].whole[first]);
    Uints low = (Uints)ints_multiply(whole, ints((int32_t)stride)) + noise->keys[axis];
    return (Axis){low, low + stride, floats_load(&lattice[axis].fraction[first])};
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

SIMD_INLINE Floats corner_2d(Uints planes, Floats x, Floats y) {
    Uints hash = mix(planes);
    Floats across = floats_from_ints((Ints)(hash << 2)) * GDL_NOISE_TURN;
    Floats along = flip(1 - GDL_NOISE_BEND * across * across, hash);
    Floats slope = floats_select((Ints)(hash << 1), across * x + along * y, across * y + along * x);
    return falloff(0.5F - x * x - y * y) * slope;
}

SIMD_INLINE Floats corner_3d(Uints planes, Floats x, Floats y, Floats z) {
    Uints hash = mix(planes);
    Ints choice = (Ints)(hash << 2);
    Floats first = floats_select(ints_less(choice, ints(-GDL_NOISE_THIRD)), y, x);
    Floats second = floats_select(ints_less(ints(GDL_NOISE_THIRD), choice), y, z);
    return falloff(0.5F - x * x - y * y - z * z) * (flip(first, hash) + flip(second, hash << 1));
}

SIMD_INLINE Floats simplex_2d(Axis u, Axis v) {
    const float unskew = GDL_NOISE_UNSKEW_2D, last = 2 * unskew - 1;
    Floats shift = (u.fraction + v.fraction) * unskew;
    Floats x = u.fraction - shift, y = v.fraction - shift;
    Ints v_first = floats_less(u.fraction, v.fraction);
    Floats sum = corner_2d(u.low ^ v.low, x, y);
    sum += corner_2d(plane_hash(u, ~v_first) ^ plane_hash(v, v_first),
                     step_back(x, ~v_first, unskew), step_back(y, v_first, unskew));
    sum += corner_2d(u.high ^ v.high, x + last, y + last);
    return sum * GDL_NOISE_SCALE_2D;
}

SIMD_INLINE Floats simplex_3d(Axis u, Axis v, Axis w) {
    const float unskew = GDL_NOISE_UNSKEW_3D, last = 3 * unskew - 1;
    Floats shift = (u.fraction + v.fraction + w.fraction) * unskew;
    Floats x = u.fraction - shift, y = v.fraction - shift, z = w.fraction - shift;
    Ints uv = floats_less(u.fraction, v.fraction), uw = floats_less(u.fraction, w.fraction);
    Ints vw = floats_less(v.fraction, w.fraction);
    const Ints steps[2][3] = {{~(uv | uw), uv & ~vw, uw & vw}, {~(uv & uw), uv | ~vw, uw | vw}};
    Floats sum = corner_3d(u.low ^ v.low ^ w.low, x, y, z);
    SIMD_UNROLL
    for (int corner = 1; corner <= 2; corner++) {
        const Ints *step = steps[corner - 1];
        float back = (float)corner * unskew;
        sum += corner_3d(plane_hash(u, step[0]) ^ plane_hash(v, step[1]) ^ plane_hash(w, step[2]),
                         step_back(x, step[0], back), step_back(y, step[1], back),
                         step_back(z, step[2], back));
    }
    sum += corner_3d(u.high ^ v.high ^ w.high, x + last, y + last, z + last);
    return sum * GDL_NOISE_SCALE_3D;
}

SIMD_INLINE void evaluate(const GdlNoise *noise, const GdlPoints *points, int axes,
                          double *restrict values) {
    Coordinates lattice[3];
    locate(noise, points, axes, lattice);
    for (int first = 0; first < points->count; first += SIMD_LANES) {
        Axis u = load_axis(noise, lattice, 0, first), v = load_axis(noise, lattice, 1, first);
        float result[SIMD_LANES];
        floats_store(result, axes == 3 ? simplex_3d(u, v, load_axis(noise, lattice, 2, first))
                                       : simplex_2d(u, v));
        for (int lane = 0; lane < SIMD_LANES; lane++) values[first + lane] = result[lane];
    }
}

void SIMD_NAME(gdl_noise_values)(const GdlNoise *noise, const GdlPoints *points, double *values) {
    if (noise->is_volume)
        evaluate(noise, points, 3, values);
    else
        evaluate(noise, points, 2, values);
}
