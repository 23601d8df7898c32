#include "gdl/behavior/machine.h"
#include "gdl/behavior/pure.h"

GdlDatum gdl_query_random(GdlMachine *machine, const GdlDatum *arguments) {
    const uint64_t parts[] = {machine->seed, (uint64_t)machine->tick, machine->occasion,
                              machine->salt, (uint64_t)machine->random_site};
    uint64_t hash = 0;
    for (size_t i = 0; i < CORE_COUNT(parts); i++)
        hash = core_mix64(hash + parts[i] + 0x9e3779b97f4a7c15U);
    double low = gdl_number(&arguments[0]), high = gdl_number(&arguments[1]);
    return gdl_float(low + (high - low) * ((double)(hash >> 11) * 0x1p-53));
}

static bool is_less(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b) {
    return gdl_operate(machine, GDL_OPERATOR_LESS, a, b).truth;
}

GdlDatum gdl_query_abs(GdlMachine *machine, const GdlDatum *arguments) {
    GdlDatum zero = gdl_int(0);
    if (!is_less(machine, arguments, &zero)) return *arguments;
    return gdl_operate(machine, GDL_OPERATOR_SUBTRACT, &zero, arguments);
}

GdlDatum gdl_query_min(GdlMachine *machine, const GdlDatum *arguments) {
    return arguments[is_less(machine, &arguments[1], &arguments[0])];
}

GdlDatum gdl_query_max(GdlMachine *machine, const GdlDatum *arguments) {
    return arguments[is_less(machine, &arguments[0], &arguments[1])];
}

GdlDatum gdl_query_clamp(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_query_min(machine, (GdlDatum[]){gdl_query_max(machine, arguments), arguments[2]});
}

static GdlDatum to_whole(const GdlDatum *datum, double (*rounding)(double)) {
    if (datum->type == GDL_TYPE_INT) return *datum;
    if (datum->type == GDL_TYPE_POSITION) {
        CoreVec3 v = datum->position;
        return gdl_position(core_vec3(rounding(v.x), rounding(v.y), rounding(v.z)));
    }
    double whole = rounding(datum->real);
    return fabs(whole) < 0x1p63 ? gdl_int((int64_t)whole) : gdl_float(whole);
}

static double power(double base, double exponent) {
    if (exponent != floor(exponent) || fabs(exponent) > 0x1p30)
        return base < 0 || (base == 0 && exponent < 0) ? NAN : core_power(base, exponent);
    double product = 1; // By squaring, so that Power(2, 10) is exactly 1024.
    for (uint32_t bits = (uint32_t)fabs(exponent); bits; bits >>= 1) {
        if (bits & 1) product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

// For a query that is one expression of its arguments.
#define QUERY(name, answer)                                                                        \
    GdlDatum gdl_query_##name(GdlMachine *machine, const GdlDatum *arguments) {                    \
        (void)machine;                                                                             \
        return answer;                                                                             \
    }

QUERY(floor, to_whole(arguments, floor))
QUERY(ceil, to_whole(arguments, ceil))
QUERY(round, to_whole(arguments, round))
QUERY(sqrt, gdl_float(sqrt(gdl_number(arguments))))
QUERY(power, gdl_float(power(gdl_number(arguments), gdl_number(arguments + 1))))
QUERY(sin, gdl_float(core_sin_degrees(fmod(gdl_number(arguments), 360))))
QUERY(cos, gdl_float(core_cos_degrees(fmod(gdl_number(arguments), 360))))
QUERY(atan2, gdl_float(core_atan2_degrees(gdl_number(arguments), gdl_number(arguments + 1))))
QUERY(if, arguments[gdl_is_true(arguments) ? 1 : 2])
QUERY(otherwise, arguments[arguments->type == GDL_TYPE_NONE])
QUERY(x, gdl_float(arguments->position.x))
QUERY(y, gdl_float(arguments->position.y))
QUERY(z, gdl_float(arguments->position.z))
QUERY(direction, gdl_position(core_vec3_normalize(arguments->position)))
QUERY(dot, gdl_float(core_vec3_dot(arguments[0].position, arguments[1].position)))
