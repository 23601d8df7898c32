#include "gdl/landscape/noise.h"

#include "core/simd/simd.h"

// Finer noise is white anyway, and its lattice coordinates would run out of fraction bits.
#define MAX_FREQUENCY 16.0
// The greatest second derivatives that any choice of gradients gives (55.8 and 48.1), and a margin.
#define CURVATURE_2D 58.0
#define CURVATURE_3D 51.0

static double next_fraction(uint64_t *state) {
    *state = core_mix64(*state + 0x9e3779b97f4a7c15U);
    return (double)(*state >> 11) * 0x1p-53;
}

static CoreVec3 random_direction(uint64_t *state) {
    double azimuth = 360 * next_fraction(state);
    return core_vec3_from_angles(azimuth, 20 + 30 * next_fraction(state));
}

// A cut that runs nearly along a dense plane of the lattice shows broad bands of weak noise.
static bool lies_flat(const CoreVec3 axes[3]) {
    CoreVec3 skew =
        core_vec3_scale(core_vec3_add(axes[0], core_vec3_add(axes[1], axes[2])), 1.0 / 3);
    for (int i = 0; i < 3; i++) {
        const CoreVec3 normals[] = {core_vec3_add(axes[i], skew),
                                    core_vec3_subtract(axes[i], axes[(i + 1) % 3]),
                                    core_vec3_subtract(axes[i], core_vec3_scale(skew, 2))};
        for (size_t plane = 0; plane < CORE_COUNT(normals); plane++) {
            CoreVec3 unit = core_vec3_normalize(normals[plane]);
            if (fabs(unit.y) > 0.93 || fmax(fabs(unit.x), fabs(unit.z)) > 0.97) return true;
        }
    }
    return false;
}

static void choose_axes(bool is_volume, uint64_t *state, CoreVec3 axes[3]) {
    if (is_volume) {
        do {
            axes[0] = random_direction(state);
            axes[1] = core_vec3_normalize(core_vec3_cross(axes[0], random_direction(state)));
            axes[2] = core_vec3_cross(axes[0], axes[1]);
        } while (lies_flat(axes));
    } else {
        double azimuth = 360 * next_fraction(state);
        axes[0] = core_vec3_from_angles(azimuth, 0);
        axes[1] = core_vec3_from_angles(azimuth + 90, 0);
        axes[2] = core_vec3(0, 0, 0);
    }
}

GdlNoise gdl_noise(bool is_volume, CoreVec3 size, CoreVec3 origin, uint64_t seed) {
    GdlNoise noise = {.is_volume = is_volume, .origin = origin};
    uint64_t state = core_mix64(seed) + is_volume;
    for (int axis = 0; axis < 3; axis += is_volume ? 1 : 2) {
        double length = fabs(size.at[axis]);
        uint64_t bits;
        memcpy(&bits, &length, sizeof bits);
        state = core_mix64(state ^ bits) + 1;
        noise.frequency.at[axis] = copysign(1 / fmax(length, 1 / MAX_FREQUENCY), size.at[axis]);
    }
    CoreVec3 axes[3];
    choose_axes(is_volume, &state, axes);
    CoreVec3 skew = core_vec3_scale(core_vec3_add(axes[0], core_vec3_add(axes[1], axes[2])),
                                    is_volume ? 1.0 / 3 : (sqrt(3) - 1) / 2);
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            noise.rows[row].at[axis] =
                (axes[row].at[axis] + skew.at[axis]) * noise.frequency.at[axis];
        noise.phases[row] = next_fraction(&state);
        noise.keys[row] = (uint32_t)(next_fraction(&state) * 0x1p32);
    }
    return noise;
}

static uint32_t mix(uint32_t hash) { return (hash ^ hash >> 16) * GDL_NOISE_MIXER; }
// These choices are as good as random, so none is left to a branch.
static float flip(float value, uint32_t sign) {
    return core_float_from_bits(core_float_bits(value) ^ (sign & 1U << 31));
}
static float choose(bool test, float then, float otherwise) {
    return (const float[]){otherwise, then}[test];
}

static float falloff(float room) {
    room = choose(room > 0, room, 0);
    return (room * room) * (room * room);
}

SIMD_INLINE float corner_2d(uint32_t hash, const float offset[2]) {
    float x = offset[0], y = offset[1];
    float across = (float)(int32_t)(hash << 2) * GDL_NOISE_TURN;
    float along = flip(1 - GDL_NOISE_BEND * across * across, hash);
    float slope = choose(hash >> 30 & 1, across * x + along * y, across * y + along * x);
    return falloff(0.5F - x * x - y * y) * slope;
}

// The gradients point to the middles of a cube's twelve edges.
SIMD_INLINE float corner_3d(uint32_t hash, const float offset[3]) {
    float x = offset[0], y = offset[1], z = offset[2];
    int32_t choice = (int32_t)(hash << 2);
    float first = choose(choice < -GDL_NOISE_THIRD, y, x),
          second = choose(choice > GDL_NOISE_THIRD, y, z);
    return falloff(0.5F - x * x - y * y - z * z) * (flip(first, hash) + flip(second, hash << 1));
}

// Callers pass a constant, so that its loops unroll.
SIMD_INLINE double noise_at(const GdlNoise *noise, CoreVec3 point, bool is_volume) {
    int axes = is_volume ? 3 : 2;
    float unskew = is_volume ? GDL_NOISE_UNSKEW_3D : GDL_NOISE_UNSKEW_2D;
    CoreVec3 from_origin = core_vec3_subtract(point, noise->origin);
    uint32_t whole[3] = {0};
    float fraction[3] = {0};
    SIMD_UNROLL
    for (int axis = 0; axis < axes; axis++)
        fraction[axis] = gdl_noise_split(
            core_vec3_dot(noise->rows[axis], from_origin) + noise->phases[axis], &whole[axis]);

    // The simplex's corners step along the axes in order of falling fraction.
    int rank[3] = {0};
    SIMD_UNROLL
    for (int a = 0; a < axes; a++) {
        SIMD_UNROLL
        for (int b = a + 1; b < axes; b++) {
            const bool is_less = fraction[a] < fraction[b];
            rank[a] += is_less;
            rank[b] += !is_less;
        }
    }

    float shift = (fraction[0] + fraction[1] + fraction[2]) * unskew, sum = 0;
    SIMD_UNROLL
    for (int corner = 0; corner <= axes; corner++) {
        uint32_t hash = 0;
        float offset[3] = {0};
        SIMD_UNROLL
        for (int axis = 0; axis < axes; axis++) {
            bool steps = rank[axis] < corner;
            hash ^= (whole[axis] + steps) * gdl_noise_stride(axis) + noise->keys[axis];
            offset[axis] = (fraction[axis] - shift) + ((float)corner * unskew - (float)steps);
        }
        sum += is_volume ? corner_3d(mix(hash), offset) : corner_2d(mix(hash), offset);
    }
    return sum * (is_volume ? GDL_NOISE_SCALE_3D : GDL_NOISE_SCALE_2D);
}

double gdl_noise_at(const GdlNoise *noise, CoreVec3 point) {
    return noise->is_volume ? noise_at(noise, point, true) : noise_at(noise, point, false);
}

double gdl_noise_margin(const GdlNoise *noise, CoreVec3 size) {
    // Interpolation errs by at most an eighth of the curvature times the step squared, per axis.
    double squares = 0, rounding = 1e-5;
    for (int axis = 0; axis < 3; axis++) {
        double step = size.at[axis] * noise->frequency.at[axis];
        squares += step * step;
        rounding += 1e-3 * fabs(noise->frequency.at[axis]);
    }
    return squares * (noise->is_volume ? CURVATURE_3D : CURVATURE_2D) / 8 + rounding;
}
