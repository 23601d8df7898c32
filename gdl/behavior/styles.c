#include "gdl/behavior/styles.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

enum { SHOWN_BYTES = 48 };

typedef enum { NUMBER, FLAG, ANCHOR, COLOR, CLEAR_COLOR, TEXT } Form;

static const struct {
    const char *name;
    Form form;
    double least, most;
} keys[GDL_STYLE_KEYS] = {
    {"Anchor", ANCHOR, CORE_ANCHOR_TOP_LEFT, CORE_ANCHOR_BOTTOM_RIGHT},
    {"X", NUMBER, -CORE_MAX_WIDGET_LENGTH, CORE_MAX_WIDGET_LENGTH},
    {"Y", NUMBER, -CORE_MAX_WIDGET_LENGTH, CORE_MAX_WIDGET_LENGTH},
    {"Scale", NUMBER, 0.25, 8},
    {"Width", NUMBER, 1, 1280},
    {"Color", COLOR, 0, 0xffffff},
    {"Background", CLEAR_COLOR, 0, UINT32_MAX},
    {"Opacity", NUMBER, 0, 1},
    {"Seconds", NUMBER, 0, 3600},
    {"Range", NUMBER, 0, 1e9},
    {"Lift", NUMBER, -256, 256},
    {"ThroughWalls", FLAG, 0, 1},
    {"Distance", FLAG, 0, 1},
    {"InView", FLAG, 0, 1},
    {"OnMap", FLAG, 0, 1},
    {"Round", FLAG, 0, 1},
    {"Turns", FLAG, 0, 1},
    {"Ceiling", NUMBER, 0, 256},
    {"Image", TEXT, 0, 0},
    {"Text", TEXT, 0, 0},
};

bool gdl_style_allows(int key, double number) {
    return number >= keys[key].least && number <= keys[key].most;
}

bool gdl_find_style_key(const GdlValue *name, int *key, CoreError *error) {
    if (name->type != GDL_TYPE_STRING) return core_fail(error, "a style's keys are strings");
    CoreSuggestion suggestion = {.typed = name->string};
    for (*key = 0; *key < GDL_STYLE_KEYS; ++*key)
        if (strcmp(keys[*key].name, suggestion.typed) == 0) return true;
    for (int i = 0; i < GDL_STYLE_KEYS; i++) core_suggestion_offer(&suggestion, keys[i].name);
    char shown[SHOWN_BYTES];
    return core_fail(error, "a style has no key '%s'%s",
                     core_text_printable(suggestion.typed, shown, sizeof shown),
                     core_hint(suggestion.best).text);
}

static bool read_anchor(const char *text, double *number, CoreError *error) {
    for (int anchor = CORE_ANCHOR_TOP_LEFT; anchor < CORE_ANCHOR_COUNT; anchor++) {
        *number = anchor;
        if (strcmp(text, gdl_widget_keys[GDL_KEY_ANCHOR].choices[anchor - CORE_ANCHOR_TOP_LEFT]) ==
            0)
            return true;
    }
    return core_fail(error, "\"Anchor\" is TopLeft, Top, TopRight, Left, Center, Right, "
                            "BottomLeft, Bottom or BottomRight");
}

static bool read_color(int key, const char *text, double *number, CoreError *error) {
    uint32_t color = 0;
    const bool is_read = keys[key].form == COLOR ? core_parse_color(text, &color)
                                                 : gdl_parse_widget_color(text, &color);
    *number = color;
    return is_read || core_fail(error, "\"%s\" is a colour, such as \"#F80\"%s", keys[key].name,
                                keys[key].form == COLOR ? "" : " or \"#0008\"");
}

bool gdl_read_style(int key, const GdlValue *value, double *number, CoreError *error) {
    const char *text = value->type == GDL_TYPE_STRING ? value->string : "";
    if (value->type == GDL_TYPE_NONE) return true;
    switch (keys[key].form) {
    case TEXT:
        return value->type == GDL_TYPE_STRING ||
               core_fail(error, "\"%s\" is a string", keys[key].name);
    case ANCHOR:
        return read_anchor(text, number, error);
    case FLAG:
        *number = value->type == GDL_TYPE_BOOL && value->truth;
        return value->type == GDL_TYPE_BOOL ||
               core_fail(error, "\"%s\" is true or false", keys[key].name);
    case NUMBER:
        *number = value->type & GDL_TYPE_NUMBER ? gdl_value_number(value) : NAN;
        return gdl_style_allows(key, *number) ||
               core_fail(error, "\"%s\" is a number from %g to %g", keys[key].name, keys[key].least,
                         keys[key].most);
    default:
        return read_color(key, text, number, error);
    }
}
