#include "core/math/maths.h"

#define LN_2 0.69314718055994530942

// The Taylor series of sine (first power 1) or cosine (0), for |x| <= pi / 4.
static double trigonometric_series(double x, int first_power) {
    double sum = 1;
    for (int power = first_power + 18; power > first_power; power -= 2)
        sum = 1 - sum * x * x / (power * (power - 1));
    return first_power ? sum * x : sum;
}

static double sine_after_quarter_turns(double degrees, int quarter_turns) {
    if (!isfinite(degrees)) return NAN;
    double within_turn = fmod(degrees, 360);
    double quarters = floor(within_turn / 90 + 0.5);
    int quadrant = ((int)quarters + quarter_turns) & 3;
    double value =
        trigonometric_series((within_turn - 90 * quarters) * (CORE_PI / 180), !(quadrant & 1));
    return quadrant & 2 ? 0 - value : value;
}

double core_sin_degrees(double degrees) { return sine_after_quarter_turns(degrees, 0); }
double core_cos_degrees(double degrees) { return sine_after_quarter_turns(degrees, 1); }

// x + s x^3 / 3 + x^5 / 5 + s x^7 / 7 ...: atan for s = -1 and atanh for s = 1, with |x| < 0.2.
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) sum = 1.0 / power + sign * x * x * sum;
    return sum * x;
}

double core_atan2_degrees(double y, double x) {
    if (x == 0 && y == 0) return 0;
    double across = fabs(x), up = fabs(y), tangent = up > across ? across / up : up / across;
    for (int halving = 0; halving < 2; halving++) tangent /= 1 + sqrt(1 + tangent * tangent);
    double degrees = 4 * odd_series(tangent, -1) * (180 / CORE_PI);
    if (up > across) degrees = 90 - degrees;
    if (x < 0) degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

double core_exp2(double x) {
    x = core_clamp_real(x, -1100, 1100);
    double whole = floor(x + 0.5), rest = (x - whole) * LN_2, sum = 1;
    for (int power = 14; power > 0; power--) sum = 1 + sum * rest / power;
    return ldexp(sum, (int)whole);
}

double core_log2(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7) {
        mantissa *= 2;
        exponent--;
    }
    return exponent + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1) / LN_2;
}

double core_power(double base, double exponent) {
    return base > 0 ? core_exp2(exponent * core_log2(base)) : 0;
}

CoreVec3 core_vec3_normalize(CoreVec3 v) {
    double largest = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
    if (!(largest > 0)) return core_vec3(0, 0, 0);
    CoreVec3 scaled = core_vec3(v.x / largest, v.y / largest, v.z / largest);
    return core_vec3_scale(scaled, 1 / core_vec3_length(scaled));
}

CoreVec3 core_vec3_from_angles(double azimuth_degrees, double elevation_degrees) {
    double level = core_cos_degrees(elevation_degrees);
    return core_vec3(core_sin_degrees(azimuth_degrees) * level, core_sin_degrees(elevation_degrees),
                     0 - core_cos_degrees(azimuth_degrees) * level);
}

CoreVec3 core_vec3_turn(CoreVec3 v, double degrees) {
    double sine = core_sin_degrees(degrees), cosine = core_cos_degrees(degrees);
    return core_vec3(v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine);
}
