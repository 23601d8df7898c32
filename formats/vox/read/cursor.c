#include "formats/vox/read/cursor.h"

#include "core/base/bytes.h"
#include "core/base/c_locale.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Larger exponents overflow a double anyway.
enum { NUMBER_BYTES = 512 }; // More than "%f" makes of any double.

CORE_PRINTF(4, 0)
static void describe(CoreError *message, const FormatVoxReport *report, size_t offset,
                     const char *format, va_list arguments) {
    char cause[256];
    (void)core_vsnprintf(cause, sizeof cause, format, arguments);
    core_fail(message, "%s: at byte %zu: %s", report->name, offset, cause);
}

bool format_vox_fail(FormatVoxReport *report, size_t offset, const char *format, ...) {
    if (report->failed) return false;
    report->failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(report->error, report, offset, format, arguments);
    va_end(arguments);
    return false;
}

void format_vox_warn(FormatVoxReport *report, size_t offset, const char *format, ...) {
    FormatVoxWarnings *warnings = report->warnings;
    if (!warnings || warnings->count == FORMAT_VOX_MAX_WARNINGS) return;
    for (int i = 0; i < warnings->count; i++)
        if (warnings->formats[i] == format) return;
    warnings->formats[warnings->count] = format;
    va_list arguments;
    va_start(arguments, format);
    describe(&warnings->of[warnings->count++], report, offset, format, arguments);
    va_end(arguments);
}

FormatVoxCursor format_vox_take(FormatVoxCursor *cursor, size_t size) {
    if (size > cursor->end - cursor->at)
        format_vox_fail(cursor->report, cursor->at, "the %s chunk ends too soon", cursor->chunk);
    FormatVoxCursor part = *cursor;
    if (!cursor->report->failed) cursor->at += size;
    part.end = cursor->at;
    return part;
}

int32_t format_vox_take_int(FormatVoxCursor *cursor) {
    FormatVoxCursor part = format_vox_take(cursor, 4);
    return part.end > part.at ? (int32_t)(uint32_t)core_get_little(part.file + part.at, 4) : 0;
}

size_t format_vox_take_count(FormatVoxCursor *cursor, size_t item_size) {
    size_t offset = cursor->at;
    int32_t count = format_vox_take_int(cursor);
    if (count >= 0 && (size_t)count <= (cursor->end - cursor->at) / item_size) return (size_t)count;
    format_vox_fail(cursor->report, offset, "a count of %d does not fit in the %s chunk", count,
                    cursor->chunk);
    return 0;
}

static FormatVoxCursor take_string(FormatVoxCursor *cursor) {
    return format_vox_take(cursor, format_vox_take_count(cursor, 1));
}

FormatVoxDictionary format_vox_take_dictionary(FormatVoxCursor *cursor) {
    size_t count = format_vox_take_count(cursor, 8);
    FormatVoxDictionary dictionary = {.pairs = *cursor, .count = count};
    for (size_t i = 0; i < 2 * count; i++) take_string(cursor);
    return dictionary;
}

static bool string_is(FormatVoxCursor string, const char *text) {
    size_t length = strlen(text);
    return string.end - string.at == length && memcmp(string.file + string.at, text, length) == 0;
}

static bool skip_one_of(FormatVoxCursor *text, const char *letters) {
    if (text->at == text->end || !text->file[text->at] || !strchr(letters, text->file[text->at]))
        return false;
    text->at++;
    return true;
}

// Is there anything after them? Some writers count a string's final zero as a part of it.
static bool skip_spaces(FormatVoxCursor *text) {
    while (skip_one_of(text, " \t")) continue;
    return text->at < text->end && text->file[text->at];
}

// False if the key is missing or blank.
static bool find_value(const FormatVoxDictionary *dictionary, const char *key,
                       FormatVoxCursor *value) {
    FormatVoxCursor pairs = dictionary->pairs;
    for (size_t i = 0; i < dictionary->count; i++) {
        bool found = string_is(take_string(&pairs), key);
        *value = take_string(&pairs);
        if (found) return skip_spaces(value);
    }
    return false;
}

bool format_vox_value_is(const FormatVoxDictionary *dictionary, const char *key, const char *text) {
    FormatVoxCursor value;
    return find_value(dictionary, key, &value) && string_is(value, text);
}

static bool take_real_number(FormatVoxCursor *text, double *value) {
    size_t start = text->at;
    while (skip_one_of(text, "+-0123456789.,eE")) continue;
    char number[NUMBER_BYTES] = "", *end = NULL;
    if (text->at == start || text->at - start >= sizeof number) return false;
    memcpy(number, text->file + start, text->at - start);
    char *comma = strchr(number, ','); // Exporters that print through the locale write one.
    if (comma) *comma = '.';
    *value = core_strtod(number, &end);
    return !*end && isfinite(*value);
}

// Writers that keep positions as floats print them so. Other readers cut the fraction off.
static bool take_truncated_number(FormatVoxCursor *text, const char *key, int32_t *value) {
    size_t offset = text->at;
    double number = 0;
    if (!take_real_number(text, &number) || number < INT32_MIN || number > INT32_MAX) return false;
    *value = (int32_t)number;
    if (*value != number)
        format_vox_warn(text->report, offset, "%s should be whole, so %g is read as %d", key,
                        number, *value);
    return true;
}

void format_vox_value_ints(const FormatVoxDictionary *dictionary, const char *key, int32_t *values,
                           int count) {
    FormatVoxCursor text;
    if (!find_value(dictionary, key, &text)) return;
    size_t offset = text.at;
    bool valid = true;
    for (int i = 0; i < count && valid; i++) {
        valid = (i == 0 || skip_one_of(&text, " \t")) && skip_spaces(&text) &&
                take_truncated_number(&text, key, &values[i]);
    }
    if (!valid || skip_spaces(&text))
        format_vox_fail(text.report, offset, "%s should be %d whole number%s of at most 32 bits",
                        key, count, count == 1 ? "" : "s");
}

void format_vox_value_reals(const FormatVoxDictionary *dictionary, const char *key, double *values,
                            int count) {
    static const char *const amounts[] = {"a number", "two numbers", "three numbers"};
    double numbers[sizeof amounts / sizeof *amounts] = {0};
    assert(count >= 1 && (size_t)count * sizeof *numbers <= sizeof numbers);
    FormatVoxCursor text;
    if (!find_value(dictionary, key, &text)) return;
    size_t offset = text.at;
    bool valid = true;
    for (int i = 0; i < count && valid; i++)
        valid = skip_spaces(&text) && take_real_number(&text, &numbers[i]);
    if (valid && !skip_spaces(&text))
        memcpy(values, numbers, (size_t)count * sizeof *values);
    else
        format_vox_warn(text.report, offset, "%s should be %s, and is ignored", key,
                        amounts[count - 1]);
}

void format_vox_value_real(const FormatVoxDictionary *dictionary, const char *key, double *value) {
    format_vox_value_reals(dictionary, key, value, 1);
}

void format_vox_value_text(const FormatVoxDictionary *dictionary, const char *key, char *text,
                           size_t size) {
    FormatVoxCursor value;
    if (!find_value(dictionary, key, &value)) return;
    size_t length = value.end - value.at < size ? value.end - value.at : size - 1;
    memcpy(text, value.file + value.at, length);
    text[length] = 0;
}
