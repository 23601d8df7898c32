#include "game/hud/style_keys.h"

#include "core/base/suggest.h"
#include "core/base/text.h"
#include "gdl/syntax/screens.h"

enum { SHOWN_BYTES = 48 };

typedef enum { NUMBER, FLAG, ANCHOR, COLOR, CLEAR_COLOR, TEXT } Form;

static const struct {
    const char *name;
    Form form;
    double least, most;
} keys[GAME_STYLE_KEYS] = {
    [GAME_STYLE_ANCHOR] = {"Anchor", ANCHOR, CORE_ANCHOR_TOP_LEFT, CORE_ANCHOR_BOTTOM_RIGHT},
    [GAME_STYLE_X] = {"X", NUMBER, -CORE_MAX_WIDGET_LENGTH, CORE_MAX_WIDGET_LENGTH},
    [GAME_STYLE_Y] = {"Y", NUMBER, -CORE_MAX_WIDGET_LENGTH, CORE_MAX_WIDGET_LENGTH},
    [GAME_STYLE_SCALE] = {"Scale", NUMBER, 0.25, 8},
    [GAME_STYLE_WIDTH] = {"Width", NUMBER, 1, 1280},
    [GAME_STYLE_COLOR] = {"Color", COLOR, 0, 0xffffff},
    [GAME_STYLE_BACKGROUND] = {"Background", CLEAR_COLOR, 0, UINT32_MAX},
    [GAME_STYLE_OPACITY] = {"Opacity", NUMBER, 0, 1},
    [GAME_STYLE_SECONDS] = {"Seconds", NUMBER, 0, 3600},
    [GAME_STYLE_RANGE] = {"Range", NUMBER, 0, 1e9},
    [GAME_STYLE_LIFT] = {"Lift", NUMBER, -256, 256},
    [GAME_STYLE_THROUGH_WALLS] = {"ThroughWalls", FLAG, 0, 1},
    [GAME_STYLE_DISTANCE] = {"Distance", FLAG, 0, 1},
    [GAME_STYLE_IN_VIEW] = {"InView", FLAG, 0, 1},
    [GAME_STYLE_ON_MAP] = {"OnMap", FLAG, 0, 1},
    [GAME_STYLE_ROUND] = {"Round", FLAG, 0, 1},
    [GAME_STYLE_TURNS] = {"Turns", FLAG, 0, 1},
    [GAME_STYLE_CEILING] = {"Ceiling", NUMBER, 0, 256},
    [GAME_STYLE_IMAGE] = {"Image", TEXT, 0, 0},
    [GAME_STYLE_TEXT] = {"Text", TEXT, 0, 0},
};

static bool is_in_range(int key, double number) {
    return number >= keys[key].least && number <= keys[key].most;
}

bool game_is_style_sound(const GameHudStyle *style) {
    for (int key = 0; key < GAME_STYLE_NUMBERS; key++)
        if (style->given >> key & 1 && !is_in_range(key, style->numbers[key])) return false;
    return style->given >> GAME_STYLE_NUMBERS == 0;
}

static bool find_key(const GdlDatum *name, int *key, CoreError *error) {
    if (name->type != GDL_TYPE_STRING) return core_fail(error, "a style's keys are strings");
    CoreSuggestion suggestion = {.typed = name->string->text};
    for (*key = 0; *key < GAME_STYLE_KEYS; ++*key)
        if (strcmp(keys[*key].name, suggestion.typed) == 0) return true;
    for (int i = 0; i < GAME_STYLE_KEYS; i++) core_suggestion_offer(&suggestion, keys[i].name);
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

static bool read_number(int key, const GdlDatum *value, double *number, CoreError *error) {
    const char *text = value->type == GDL_TYPE_STRING ? value->string->text : "";
    switch (keys[key].form) {
    case ANCHOR:
        return read_anchor(text, number, error);
    case FLAG:
        *number = gdl_is_true(value);
        return value->type == GDL_TYPE_BOOL ||
               core_fail(error, "\"%s\" is true or false", keys[key].name);
    case NUMBER:
        *number = gdl_number_or(value, NAN);
        return is_in_range(key, *number) ||
               core_fail(error, "\"%s\" is a number from %g to %g", keys[key].name, keys[key].least,
                         keys[key].most);
    default:
        return read_color(key, text, number, error);
    }
}

bool game_set_style(GameNamedStyle *style, const GdlDatum *key, const GdlDatum *value,
                    CoreError *error) {
    int row = 0;
    double number = 0;
    const bool is_given = value->type != GDL_TYPE_NONE;
    if (!find_key(key, &row, error)) return false;
    if (row >= GAME_STYLE_NUMBERS) {
        if (is_given && value->type != GDL_TYPE_STRING)
            return core_fail(error, "\"%s\" is a string", keys[row].name);
        *(row == GAME_STYLE_IMAGE ? &style->image : &style->text) = is_given ? value->string : NULL;
        return true;
    }
    if (is_given && !read_number(row, value, &number, error)) return false;
    style->numbers.numbers[row] = number;
    style->numbers.given = (style->numbers.given & ~(1U << row)) | (uint32_t)is_given << row;
    return true;
}
