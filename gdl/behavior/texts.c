// The queries that make and read text.
#include "core/base/c_locale.h"
#include "gdl/behavior/machine.h"
#include "gdl/behavior/pure.h"

#include <float.h>
#include <inttypes.h>

enum { NUMBER_BYTES = DBL_MAX_10_EXP + GDL_MAX_DECIMALS + 8, FORMAT_STEPS = 8 };
static const char digits[] = "0123456789";

typedef struct {
    char bytes[GDL_MAX_STRING_BYTES + 2]; // One byte past the limit shows that it was passed.
    size_t length;
} Text;

static void append(Text *text, const char *more, size_t length) {
    const size_t room = sizeof text->bytes - 1 - text->length;
    if (length > room) length = room;
    memcpy(text->bytes + text->length, more, length);
    text->length += length;
}

static void append_datum(const GdlMachine *machine, Text *text, const GdlDatum *datum) {
    text->length += gdl_format_datum(machine, datum, text->bytes + text->length,
                                     sizeof text->bytes - text->length);
}

static void append_separator(Text *text, const GdlDatum *separator) {
    if (separator->type == GDL_TYPE_STRING)
        append(text, separator->string->text, separator->string->length);
}

static GdlDatum finish(GdlMachine *machine, const Text *text) {
    return gdl_string(gdl_machine_string(machine, text->bytes, text->length));
}

// Halves go away from zero, as with Round, where printf would take the even digit.
static void write_magnitude(const GdlDatum *number, int decimals, char text[NUMBER_BYTES]) {
    if (number->type == GDL_TYPE_INT) {
        const uint64_t bits = (uint64_t)number->integer;
        (void)core_snprintf(text, NUMBER_BYTES, "%" PRIu64 "%s%.*d",
                            number->integer < 0 ? -bits : bits, decimals ? "." : "", decimals, 0);
        return;
    }
    double scale = 1, magnitude = fabs(number->real);
    for (int i = 0; i < decimals; i++) scale *= 10;
    if (magnitude * scale < 0x1p51) magnitude = round(magnitude * scale) / scale;
    (void)core_snprintf(text, NUMBER_BYTES, "%.*f", decimals, magnitude);
}

static int count_within(const GdlDatum *number, int most) {
    return (int)core_clamp_real(gdl_number_or(number, 0), 0, most);
}

GdlDatum gdl_query_format(GdlMachine *machine, const GdlDatum *arguments) {
    char magnitude[NUMBER_BYTES];
    write_magnitude(arguments, count_within(&arguments[1], GDL_MAX_DECIMALS), magnitude);
    const int written = (int)strspn(magnitude, digits);
    Text text;
    text.length = 0;
    if (gdl_number(arguments) < 0 && strpbrk(magnitude, digits + 1)) append(&text, "-", 1);
    for (int left = core_max(written, count_within(&arguments[2], GDL_MAX_DIGITS)); left > 0;) {
        append(&text, left > written ? "0" : &magnitude[written - left], 1);
        if (--left > 0 && left % 3 == 0) append_separator(&text, &arguments[3]);
    }
    append(&text, magnitude + written, strlen(magnitude + written));
    gdl_machine_spend(machine, FORMAT_STEPS + written);
    return finish(machine, &text);
}

// Only what a person would type: strtod would also take "inf" and "0x10".
GdlDatum gdl_query_number(GdlMachine *machine, const GdlDatum *arguments) {
    gdl_machine_spend(machine, (int64_t)arguments->string->length);
    const char *start = arguments->string->text + strspn(arguments->string->text, " ");
    const char *first = start + (*start == '-' || *start == '+');
    const char *point = first + strspn(first, digits);
    const char *end = *point == '.' ? point + 1 + strspn(point + 1, digits) : point;
    if (end - first == (*point == '.') || end[strspn(end, " ")]) return gdl_none();
    int64_t whole = 0;
    bool is_whole = end == point;
    for (const char *at = first; is_whole && at < point; at++)
        is_whole = !__builtin_mul_overflow(whole, 10, &whole) &&
                   !__builtin_add_overflow(whole, *start == '-' ? '0' - *at : *at - '0', &whole);
    return is_whole ? gdl_int(whole) : gdl_float(core_strtod(start, NULL));
}

GdlDatum gdl_query_join(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *list = arguments->list;
    Text text;
    text.length = 0;
    gdl_machine_spend(machine, list->count);
    for (int32_t i = 0; i < list->count && text.length <= GDL_MAX_STRING_BYTES; i++) {
        if (i > 0) append_separator(&text, &arguments[1]);
        append_datum(machine, &text, &list->at[i]);
    }
    return finish(machine, &text);
}

GdlDatum gdl_query_lower(GdlMachine *machine, const GdlDatum *arguments) {
    Text text;
    text.length = 0;
    append_datum(machine, &text, arguments);
    for (char *at = text.bytes; at < text.bytes + text.length; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return finish(machine, &text);
}
