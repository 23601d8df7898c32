#include "svo/vox/cursor.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Larger exponents overflow a double anyway.
enum { MAX_EXPONENT = 400 };

CORE_PRINTF(4, 0)
static void describe(CoreError *message, const SvoVoxReport *report, size_t offset,
                     const char *format, va_list arguments) {
    char cause[256];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    core_fail(message, "%s: at byte %zu: %s", report->name, offset, cause);
}

bool svo_vox_fail(SvoVoxReport *report, size_t offset, const char *format, ...) {
    if (report->failed) return false;
    report->failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(report->error, report, offset, format, arguments);
    va_end(arguments);
    return false;
}

void svo_vox_warn(SvoVoxReport *report, size_t offset, const char *format, ...) {
    SvoVoxWarnings *warnings = report->warnings;
    if (!warnings || warnings->count == SVO_VOX_MAX_WARNINGS) return;
    for (int i = 0; i < warnings->count; i++)
        if (warnings->formats[i] == format) return;
    warnings->formats[warnings->count] = format;
    va_list arguments;
    va_start(arguments, format);
    describe(&warnings->of[warnings->count++], report, offset, format, arguments);
    va_end(arguments);
}

SvoVoxCursor svo_vox_take(SvoVoxCursor *cursor, size_t size) {
    if (size > cursor->end - cursor->at)
        svo_vox_fail(cursor->report, cursor->at, "the %s chunk ends too soon", cursor->chunk);
    SvoVoxCursor part = *cursor;
    if (!cursor->report->failed) cursor->at += size;
    part.end = cursor->at;
    return part;
}

int32_t svo_vox_take_int(SvoVoxCursor *cursor) {
    SvoVoxCursor part = svo_vox_take(cursor, 4);
    uint32_t bits = 0;
    while (part.end > part.at) bits = bits << 8 | part.file[--part.end];
    return (int32_t)bits;
}

size_t svo_vox_take_count(SvoVoxCursor *cursor, size_t item_size) {
    size_t offset = cursor->at;
    int32_t count = svo_vox_take_int(cursor);
    if (count >= 0 && (size_t)count <= (cursor->end - cursor->at) / item_size) return (size_t)count;
    svo_vox_fail(cursor->report, offset, "a count of %d does not fit in the %s chunk", count,
                 cursor->chunk);
    return 0;
}

static SvoVoxCursor take_string(SvoVoxCursor *cursor) {
    return svo_vox_take(cursor, svo_vox_take_count(cursor, 1));
}

SvoVoxDictionary svo_vox_take_dictionary(SvoVoxCursor *cursor) {
    size_t count = svo_vox_take_count(cursor, 8);
    SvoVoxDictionary dictionary = {.pairs = *cursor, .count = count};
    for (size_t i = 0; i < 2 * count; i++) take_string(cursor);
    return dictionary;
}

static bool string_is(SvoVoxCursor string, const char *text) {
    size_t length = strlen(text);
    return string.end - string.at == length && memcmp(string.file + string.at, text, length) == 0;
}

static bool skip_one_of(SvoVoxCursor *text, const char *letters) {
    if (text->at == text->end || !text->file[text->at] || !strchr(letters, text->file[text->at]))
        return false;
    text->at++;
    return true;
}

// Is there anything after them? Some writers count a string's final zero as a part of it.
static bool skip_spaces(SvoVoxCursor *text) {
    while (skip_one_of(text, " \t")) continue;
    return text->at < text->end && text->file[text->at];
}

// False if the key is missing or blank.
static bool find_value(const SvoVoxDictionary *dictionary, const char *key, SvoVoxCursor *value) {
    SvoVoxCursor pairs = dictionary->pairs;
    for (size_t i = 0; i < dictionary->count; i++) {
        bool found = string_is(take_string(&pairs), key);
        *value = take_string(&pairs);
        if (found) return skip_spaces(value);
    }
    return false;
}

bool svo_vox_value_is(const SvoVoxDictionary *dictionary, const char *key, const char *text) {
    SvoVoxCursor value;
    return find_value(dictionary, key, &value) && string_is(value, text);
}

static double take_sign(SvoVoxCursor *text) {
    if (skip_one_of(text, "-")) return -1;
    skip_one_of(text, "+");
    return 1;
}

// Appends decimal digits to `number`, and says how many there were.
static size_t take_digits(SvoVoxCursor *text, double *number) {
    size_t start = text->at;
    while (skip_one_of(text, "0123456789")) *number = *number * 10 + text->file[text->at - 1] - '0';
    return text->at - start;
}

static bool take_whole_number(SvoVoxCursor *text, int32_t *value) {
    double sign = take_sign(text), number = 0;
    if (!take_digits(text, &number)) return false;
    number *= sign;
    if (number < INT32_MIN || number > INT32_MAX) return false;
    *value = (int32_t)number;
    return true;
}

static bool take_real_number(SvoVoxCursor *text, double *value) {
    double sign = take_sign(text), number = 0;
    size_t digits = take_digits(text, &number);
    // Exporters that print through the locale write a comma.
    size_t decimals = skip_one_of(text, ".,") ? take_digits(text, &number) : 0;
    int32_t written = 0;
    if (digits + decimals == 0) return false;
    if (skip_one_of(text, "eE") && !take_whole_number(text, &written)) return false;
    double exponent = written - (double)decimals, scale = 1;
    for (int i = 0; i < fabs(exponent) && i < MAX_EXPONENT; i++) scale *= 10;
    *value = sign * (exponent < 0 ? number / scale : number * scale);
    return isfinite(*value);
}

// Writers that keep positions as floats print them so. Other readers cut the fraction off.
static bool take_truncated_number(SvoVoxCursor *text, const char *key, int32_t *value) {
    size_t offset = text->at;
    double number = 0;
    if (!take_real_number(text, &number) || number < INT32_MIN || number > INT32_MAX) return false;
    *value = (int32_t)number;
    if (*value != number)
        svo_vox_warn(text->report, offset, "%s should be whole, so %g is read as %d", key, number,
                     *value);
    return true;
}

void svo_vox_value_ints(const SvoVoxDictionary *dictionary, const char *key, int32_t *values,
                        int count) {
    SvoVoxCursor text;
    if (!find_value(dictionary, key, &text)) return;
    size_t offset = text.at;
    bool valid = true;
    for (int i = 0; i < count && valid; i++) {
        valid = (i == 0 || skip_one_of(&text, " \t")) && skip_spaces(&text) &&
                take_truncated_number(&text, key, &values[i]);
    }
    if (!valid || skip_spaces(&text))
        svo_vox_fail(text.report, offset, "%s should be %d whole number%s of at most 32 bits", key,
                     count, count == 1 ? "" : "s");
}

void svo_vox_value_real(const SvoVoxDictionary *dictionary, const char *key, double *value) {
    SvoVoxCursor text;
    if (!find_value(dictionary, key, &text)) return;
    size_t offset = text.at;
    double number = 0;
    if (take_real_number(&text, &number) && !skip_spaces(&text))
        *value = number;
    else
        svo_vox_warn(text.report, offset, "%s should be a number, and is ignored", key);
}
