// Scalar and vector maths that gives the same bits on every platform. Of libm, use only what IEEE
// 754 rounds exactly: sqrt, floor, ceil, fabs, ldexp and their like.
#ifndef CORE_MATH_MATHS_H
#define CORE_MATH_MATHS_H
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CORE_PI 3.14159265358979323846
#define CORE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Exact at multiples of 90 degrees.
double core_sin_degrees(double degrees);
double core_cos_degrees(double degrees);
double core_atan2_degrees(double y, double x);
double core_exp2(double x);
double core_log2(double x);                      // x > 0
double core_power(double base, double exponent); // 0 for a base of 0 or less.

static inline int32_t core_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t core_max(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t core_clamp(int32_t value, int32_t low, int32_t high) {
    return core_min(core_max(value, low), high);
}
// One instruction each, unlike fmin and fmax: if either is NaN, they give `b`.
static inline double core_min_real(double a, double b) { return a < b ? a : b; }
static inline double core_max_real(double a, double b) { return a > b ? a : b; }
static inline double core_clamp_real(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

static inline uint32_t core_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
static inline float core_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// A bijection in which every input bit affects every output bit (SplitMix64's constants).
static inline uint64_t core_mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

typedef union {
    struct {
        double x, y, z;
    };
    double at[3];
} CoreVec3;

static inline CoreVec3 core_vec3(double x, double y, double z) { return (CoreVec3){{x, y, z}}; }
static inline bool core_vec3_equal(CoreVec3 a, CoreVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline CoreVec3 core_vec3_add(CoreVec3 a, CoreVec3 b) {
    return core_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline CoreVec3 core_vec3_subtract(CoreVec3 a, CoreVec3 b) {
    return core_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline CoreVec3 core_vec3_scale(CoreVec3 v, double factor) {
    return core_vec3(v.x * factor, v.y * factor, v.z * factor);
}
static inline double core_vec3_dot(CoreVec3 a, CoreVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline CoreVec3 core_vec3_cross(CoreVec3 a, CoreVec3 b) {
    return core_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double core_vec3_length(CoreVec3 v) { return sqrt(core_vec3_dot(v, v)); }
// The zero vector stays zero. Safe for components whose squares would underflow.
CoreVec3 core_vec3_normalize(CoreVec3 v);
// A unit vector. Azimuth 0 is -Z and 90 is +X; elevation 90 is straight up.
CoreVec3 core_vec3_from_angles(double azimuth_degrees, double elevation_degrees);
// About the vertical, so that its azimuth grows by this much.
CoreVec3 core_vec3_turn(CoreVec3 v, double degrees);
#endif
