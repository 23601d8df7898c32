#include "game/hud/style_keys.h"

#include "gdl/behavior/styles.h"

_Static_assert((int)GAME_STYLE_KEYS == (int)GDL_STYLE_KEYS, "the keys are numbered alike");

bool game_is_style_sound(const GameHudStyle *style) {
    for (int key = 0; key < GAME_STYLE_NUMBERS; key++)
        if (style->given >> key & 1 && !gdl_style_allows(key, style->numbers[key])) return false;
    return style->given >> GAME_STYLE_NUMBERS == 0;
}

// Of any other type, a style needs only the type.
static GdlValue as_written(const GdlDatum *datum) {
    if (datum->type == GDL_TYPE_STRING)
        return (GdlValue){datum->type, .string = datum->string->text};
    if (datum->type & GDL_TYPE_NUMBER)
        return (GdlValue){GDL_TYPE_FLOAT, .real = gdl_number_or(datum, 0)};
    return (GdlValue){datum->type, .truth = gdl_is_true(datum)};
}

bool game_set_style(GameNamedStyle *style, const GdlDatum *key, const GdlDatum *value,
                    CoreError *error) {
    int row = 0;
    double number = 0;
    const bool is_given = value->type != GDL_TYPE_NONE;
    const GdlValue name = as_written(key), written = as_written(value);
    if (!gdl_find_style_key(&name, &row, error) || !gdl_read_style(row, &written, &number, error))
        return false;
    if (row >= GAME_STYLE_NUMBERS) {
        *(row == GAME_STYLE_IMAGE ? &style->image : &style->text) = is_given ? value->string : NULL;
        return true;
    }
    style->numbers.numbers[row] = number;
    style->numbers.given = (style->numbers.given & ~(1U << row)) | (uint32_t)is_given << row;
    return true;
}
