// A list of widgets as bytes. Each widget is a mask of its fields that are not the usual, and
// those.
#include "core/base/text.h"
#include "core/base/widgets.h"

#include <float.h>
#include <string.h>

typedef enum { WHOLE, TEXT, LENGTH, REAL } FieldType;

typedef struct {
    size_t offset;
    FieldType type;
    double least, most;
} Field;

#define FIELD(name, ...)                                                                           \
    { offsetof(CoreWidget, name), __VA_ARGS__ }
#define LONGEST CORE_MAX_WIDGET_LENGTH

// The commonest come first, which keeps the masks short.
static const Field fields[] = {
    FIELD(kind, WHOLE, 0, CORE_WIDGET_KIND_COUNT - 1),
    FIELD(name, TEXT, 0, CORE_MAX_WIDGET_NAME_BYTES),
    FIELD(image, TEXT, 0, CORE_MAX_WIDGET_TEXT),
    FIELD(count, WHOLE, 0, INT32_MAX),
    FIELD(tooltip, TEXT, 0, CORE_MAX_WIDGET_TEXT),
    FIELD(text, TEXT, 0, CORE_MAX_WIDGET_TEXT),
    FIELD(flags, WHOLE, 0, CORE_WIDGET_ALL_FLAGS),
    FIELD(size, WHOLE, 1, CORE_MAX_WIDGETS),
    FIELD(value, REAL, -DBL_MAX, DBL_MAX),
    FIELD(color, WHOLE, 0, UINT32_MAX),
    FIELD(width, LENGTH, 0, LONGEST),
    FIELD(height, LENGTH, 0, LONGEST),
    FIELD(text_size, LENGTH, 0, LONGEST),
    FIELD(background, WHOLE, 0, UINT32_MAX),
    FIELD(border, WHOLE, 0, UINT32_MAX),
    FIELD(anchor, WHOLE, 0, CORE_ANCHOR_COUNT - 1),
    FIELD(align, WHOLE, 0, CORE_ALIGN_COUNT - 1),
    FIELD(hint, TEXT, 0, CORE_MAX_WIDGET_TEXT),
    FIELD(x, LENGTH, -LONGEST, LONGEST),
    FIELD(y, LENGTH, -LONGEST, LONGEST),
    FIELD(padding, LENGTH, CORE_WIDGET_USUAL, LONGEST),
    FIELD(gap, LENGTH, CORE_WIDGET_USUAL, LONGEST),
    FIELD(radius, LENGTH, CORE_WIDGET_USUAL, LONGEST),
    FIELD(least, REAL, -DBL_MAX, DBL_MAX),
    FIELD(most, REAL, -DBL_MAX, DBL_MAX),
    FIELD(step, REAL, 0, DBL_MAX),
};

enum { FIELD_COUNT = sizeof fields / sizeof *fields, MOST_FIELD_BYTES = 8 };

static uint64_t bits_of(const CoreWidget *widget, const Field *field) {
    uint32_t narrow;
    uint64_t wide;
    if (field->type == REAL) {
        memcpy(&wide, (const char *)widget + field->offset, sizeof wide);
        return wide;
    }
    memcpy(&narrow, (const char *)widget + field->offset, sizeof narrow);
    return narrow;
}

static size_t length_of(const CoreWidgets *list, uint64_t text) {
    return strlen(core_widgets_text(list, (CoreWidgetText)text));
}

size_t core_widgets_most_bytes(const CoreWidgets *list) {
    size_t bytes = (size_t)(list->count + 1) * (FIELD_COUNT + 1) * MOST_FIELD_BYTES +
                   length_of(list, list->name) + length_of(list, list->button);
    for (int i = 0; i < list->count; i++)
        for (const Field *field = fields; field < fields + FIELD_COUNT; field++)
            if (field->type == TEXT) bytes += length_of(list, bits_of(&list->at[i], field));
    return bytes;
}

static uint8_t *put_text(const CoreWidgets *list, uint64_t text, uint8_t *at) {
    const size_t length = length_of(list, text);
    at = core_put_varint(at, length);
    memcpy(at, core_widgets_text(list, (CoreWidgetText)text), length);
    return at + length;
}

static uint8_t *put_widget(const CoreWidgets *list, const CoreWidget *widget, uint8_t *at) {
    const CoreWidget usual = core_widget(CORE_WIDGET_PANEL);
    uint32_t mask = 0;
#pragma GCC unroll 32
    for (int i = 0; i < FIELD_COUNT; i++)
        mask |= (uint32_t)(bits_of(widget, &fields[i]) != bits_of(&usual, &fields[i])) << i;
    at = core_put_varint(at, mask);
    for (; mask; mask &= mask - 1) {
        const Field *field = &fields[__builtin_ctz(mask)];
        const uint64_t bits = bits_of(widget, field);
        at = field->type == TEXT    ? put_text(list, bits, at)
             : field->type == WHOLE ? core_put_varint(at, bits)
                                    : core_put_little(at, bits, field->type == REAL ? 8 : 4);
    }
    return at;
}

uint8_t *core_widgets_write(const CoreWidgets *list, uint8_t *at) {
    at = put_text(list, list->button, put_text(list, list->name, at));
    at = core_put_varint(at, list->backdrop);
    *at++ = (uint8_t)(list->pauses | list->stays_open << 1);
    at = core_put_varint(at, (uint32_t)list->count);
    for (int i = 0; i < list->count; i++) at = put_widget(list, &list->at[i], at);
    return at;
}

static bool take_whole(CoreByteReader *reader, double most, uint32_t *whole) {
    CoreVarint number;
    if (!core_take_varint(reader, 32, &number) || number > (uint32_t)most) return false;
    *whole = (uint32_t)number;
    return true;
}

static bool take_text(CoreWidgets *list, CoreByteReader *reader, double most,
                      CoreWidgetText *text) {
    uint32_t length;
    const uint8_t *bytes =
        take_whole(reader, most, &length) ? core_take_bytes(reader, length) : NULL;
    if (!bytes || core_text_valid_length(bytes, length) != length) return false;
    *text = core_widgets_keep_part(list, (const char *)bytes, length);
    return true;
}

static bool take_field(CoreWidgets *list, CoreByteReader *reader, const Field *field, char *to) {
    uint32_t narrow = 0;
    if (field->type == REAL) {
        const uint64_t wide = core_take_little(reader, 8);
        double real;
        memcpy(&real, &wide, sizeof real);
        memcpy(to, &real, sizeof real);
        return real >= field->least && real <= field->most;
    }
    bool is_sound;
    if (field->type == LENGTH) {
        float length;
        narrow = (uint32_t)core_take_little(reader, 4);
        memcpy(&length, &narrow, sizeof length);
        is_sound = (double)length >= field->least && (double)length <= field->most;
    } else if (field->type == TEXT) {
        is_sound = take_text(list, reader, field->most, &narrow);
    } else {
        is_sound = take_whole(reader, field->most, &narrow) && narrow >= field->least;
    }
    memcpy(to, &narrow, sizeof narrow);
    return is_sound;
}

// Reads siblings until the list has `end` widgets.
static bool take_widgets(CoreWidgets *list, CoreByteReader *reader, int end, int depth) {
    while (list->count < end) {
        CoreWidget widget = core_widget(CORE_WIDGET_PANEL);
        uint32_t mask;
        if (depth == CORE_MAX_WIDGET_DEPTH || !take_whole(reader, (1 << FIELD_COUNT) - 1, &mask))
            return false;
        for (; mask; mask &= mask - 1) {
            const Field *field = &fields[__builtin_ctz(mask)];
            if (!take_field(list, reader, field, (char *)&widget + field->offset)) return false;
        }
        const int index = core_widgets_add(list, &widget);
        if (index < 0 || index + widget.size > end ||
            (widget.size > 1 && !core_widget_has_children((CoreWidgetKind)widget.kind)) ||
            !take_widgets(list, reader, index + widget.size, depth + 1))
            return false;
        core_widgets_end(list, index);
    }
    return true;
}

bool core_widgets_read(CoreWidgets *list, CoreByteReader *reader) {
    uint32_t flags = 0, count = 0;
    core_widgets_clear(list);
    const bool is_sound =
        take_text(list, reader, CORE_MAX_WIDGET_TEXT, &list->name) &&
        take_text(list, reader, CORE_MAX_WIDGET_TEXT, &list->button) &&
        take_whole(reader, UINT32_MAX, &list->backdrop) && take_whole(reader, 3, &flags) &&
        take_whole(reader, CORE_MAX_WIDGETS, &count) && take_widgets(list, reader, (int)count, 0) &&
        !reader->has_run_out && !list->is_cut_short;
    list->pauses = flags & 1;
    list->stays_open = flags >> 1;
    if (!is_sound) core_widgets_clear(list);
    return is_sound;
}
