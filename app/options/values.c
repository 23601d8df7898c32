#include "app/options/values.h"

#include "app/terminal/console.h"
#include "core/base/choices.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/cells/material.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_MEGABYTES = 1 << 20, // A terabyte: more is surely a count of bytes.
};

static bool read_text(const AppValue *value, const char *text, CoreError *error) {
    *(const char **)value->target = text;
    return text[0] || core_fail(error, "the value is empty");
}

static bool read_integer(const AppValue *value, const char *text, CoreError *error) {
    return core_read_integers(text, ',', (int32_t)value->low, (int32_t)value->high, value->target,
                              1, error);
}

static bool read_real(const AppValue *value, const char *text, CoreError *error) {
    double *number = value->target;
    return core_read_reals(text, ',', number, 1, error) &&
           core_check_range(*number, value->low, value->high, error);
}

static bool find_choice(const char *const *choices, const char *text, int *index,
                        CoreError *error) {
    CoreSuggestion suggestion = {.typed = text};
    CoreChoices list = {0};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            *index = i;
            return true;
        }
        core_suggestion_offer(&suggestion, choices[i]);
        core_choices_add(&list, choices[i]);
    }
    CoreHint hint = core_hint(suggestion.best);
    return core_fail(error, "expected %s%s", list.text, hint.text);
}

static bool read_choice(const AppValue *value, const char *text, CoreError *error) {
    return find_choice(value->choices, text, value->target, error);
}

static bool read_size(const AppValue *value, const char *text, CoreError *error) {
    int32_t sides[2] = {0};
    char separator = strchr(text, 'X') ? 'X' : 'x';
    if (!core_read_integers(text, separator, 1, VXK_MAX_SIDE, sides, 2, error)) return false;
    *(AppSize *)value->target = (AppSize){sides[0], sides[1]};
    return true;
}

static bool read_point(const AppValue *value, const char *text, CoreError *error) {
    CoreVec3 point;
    if (!core_read_reals(text, ',', point.at, 3, error)) return false;
    for (int axis = 0; axis < 3; axis++)
        if (point.at[axis] < CORE_WORLD_MIN || point.at[axis] >= CORE_WORLD_MAX + 1.0)
            return core_fail(error, "%.15g is outside the world, whose cells run from %d to %d",
                             point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX);
    *(VxkVec3 *)value->target = (VxkVec3){point.x, point.y, point.z};
    return true;
}

static bool read_box(const AppValue *value, const char *text, CoreError *error) {
    int32_t ends[6] = {0};
    if (!core_read_integers(text, ',', CORE_WORLD_MIN, CORE_WORLD_MAX, ends, 6, error))
        return false;
    CoreBox box = core_box_join(core_box_cube(core_cell(ends[0], ends[1], ends[2]), 0),
                                core_box_cube(core_cell(ends[3], ends[4], ends[5]), 0));
    *(VxkBox *)value->target =
        (VxkBox){{box.low.x, box.low.y, box.low.z}, {box.high.x, box.high.y, box.high.z}};
    return true;
}

static bool read_seed(const AppValue *value, const char *text, CoreError *error) {
    bool is_negative = text[0] == '-';
    const char *digits = text + (is_negative || text[0] == '+');
    bool is_hex = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    if (is_hex) digits += 2;
    if (!digits[0] || digits[strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789")])
        return core_fail(error, "expected a whole number");
    errno = 0;
    uint64_t size = strtoull(digits, NULL, is_hex ? 16 : 10);
    if (errno == ERANGE || (is_negative && size > UINT64_C(1) << 63))
        return core_fail(error, "the number does not fit in 64 bits");
    *(uint64_t *)value->target = is_negative ? 0 - size : size;
    return true;
}

static bool read_megabytes(const AppValue *value, const char *text, CoreError *error) {
    int32_t megabytes = 0;
    if (!core_read_integers(text, ',', 1, MAX_MEGABYTES, &megabytes, 1, error)) return false;
    uint64_t bytes = (uint64_t)megabytes << 20;
    *(size_t *)value->target = bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    return true;
}

static bool read_simd(const AppValue *value, const char *text, CoreError *error) {
    static const char *const names[] = {"auto", "avx512", "avx2", "portable", NULL};
    static const VxkSimd paths[] = {VXK_SIMD_BEST, VXK_SIMD_AVX512, VXK_SIMD_AVX2,
                                    VXK_SIMD_PORTABLE};
    int index = 0;
    if (!find_choice(names, text, &index, error)) return false;
    *(VxkSimd *)value->target = paths[index];
    return true;
}

static AppValue value_of(bool (*read)(const AppValue *, const char *, CoreError *), void *target) {
    return (AppValue){.read = read, .target = target};
}

static AppValue within(AppValue value, double low, double high) {
    value.low = low;
    value.high = high;
    return value;
}

AppValue app_text_value(const char **text) { return value_of(read_text, text); }
AppValue app_size_value(AppSize *size) { return value_of(read_size, size); }
AppValue app_point_value(VxkVec3 *point) { return value_of(read_point, point); }
AppValue app_box_value(VxkBox *box) { return value_of(read_box, box); }
AppValue app_seed_value(uint64_t *seed) { return value_of(read_seed, seed); }
AppValue app_megabytes_value(size_t *bytes) { return value_of(read_megabytes, bytes); }
AppValue app_simd_value(VxkSimd *simd) { return value_of(read_simd, simd); }

AppValue app_integer_value(int *number, int low, int high) {
    return within(value_of(read_integer, number), low, high);
}

AppValue app_real_value(double *number, double low, double high) {
    return within(value_of(read_real, number), low, high);
}

// At 0 and 180 a picture has no width or an endless one; this far from them, floats still cope.
AppValue app_fov_value(double *degrees) { return app_real_value(degrees, 0.001, 179.9); }

static bool read_angles(const AppValue *value, const char *text, CoreError *error) {
    double *angles = value->target;
    return core_read_reals(text, ',', angles, 2, error) &&
           (fabs(angles[1]) <= 90 || core_fail(error, "the elevation must be from -90 to 90"));
}

AppValue app_angles_value(double angles[2]) { return value_of(read_angles, angles); }

AppValue app_choice_value(int *index, const char *const *choices) {
    AppValue value = value_of(read_choice, index);
    value.choices = choices;
    return value;
}

static bool read_color(const AppValue *value, const char *text, CoreError *error) {
    return core_parse_color(text, value->target) ||
           core_fail(error, "expected three or six hexadecimal digits after the '#'");
}

AppValue app_color_value(uint32_t *color) {
    return (AppValue){.read = read_color, .target = color};
}
