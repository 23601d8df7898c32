#include "formats/minecraft/blocks/look.h"

#include "core/base/numbers.h"
#include "core/base/suggest.h"
#include "core/math/maths.h"

#include <stdio.h>

enum { USUAL_COLOR = 0x909090 };

typedef enum { COLOR, SHARE, GLOW, TILE, SHAPE, TINT, TEXT, FLAG } ValueKind;

#define FIELD(name) offsetof(FormatLook, name), sizeof(((FormatLook *)0)->name)

// In the order of their bits. One that sets several fields comes before those that set one of them.
static const struct {
    const char *name;
    ValueKind kind;
    size_t offset, size;
} keys[] = {
    {"color", COLOR, FIELD(color)},
    {"tile", TILE, FIELD(tiles)},
    {"shape", SHAPE, FIELD(shape)},
    {"second", COLOR, FIELD(second)},
    {"side", TILE, FIELD(tiles[FORMAT_SIDE])},
    {"top", TILE, FIELD(tiles[FORMAT_TOP])},
    {"bottom", TILE, FIELD(tiles[FORMAT_BOTTOM])},
    {"front", TILE, FIELD(tiles[FORMAT_FRONT])},
    {"texture", TEXT, FIELD(texture)},
    {"ending", TEXT, FIELD(texture_end)},
    {"glow", GLOW, FIELD(glow)},
    {"transparency", SHARE, FIELD(transparency)},
    {"shine", SHARE, FIELD(shine)},
    {"variation", SHARE, FIELD(variation)},
    {"tint", TINT, FIELD(tint)},
    {"writes", TEXT, FIELD(also_written)},
    {"air", FLAG, FIELD(is_air)},
    {"liquid", FLAG, FIELD(is_liquid)},
    {"wet", FLAG, FIELD(is_wet)},
    {"upturned", FLAG, FIELD(is_upturned)},
    {"plain", FLAG, FIELD(is_plain)},
};

bool format_read_color(const char *text, uint32_t *color, CoreError *error) {
    return core_parse_color(text, color) ||
           core_fail(error, "'%s' is not a colour; write one as #RRGGBB or #RGB", text);
}

bool format_read_name(const FormatBlockTable *table, FormatNameKind kind, FormatWord name,
                      int *number, CoreError *error) {
    static const char *const kinds[] = {"block", "shape", "tile"};
    *number = format_table_find(table, kind, name);
    if (*number >= 0) return true;
    char typed[FORMAT_MOST_BLOCK_NAME_BYTES + 1];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)name.length, name.at);
    CoreSuggestion suggestion = {.typed = typed};
    for (int i = 0; i < table->names.count; i++)
        if (table->names.at[i].kind == kind)
            core_suggestion_offer(&suggestion, table->names.at[i].word.at);
    return core_fail(error, "there is no %s '%s' so far%s", kinds[kind], typed,
                     core_hint(suggestion.best).text);
}

bool format_read_choice(const char *text, const char *choices, int *choice, CoreError *error) {
    FormatWord rest = format_word(choices), word;
    for (*choice = 0; format_word_split(&rest, '|', &word); ++*choice)
        if (format_word_is(word, text)) return true;
    return core_fail(error, "'%s' is not one of %s", text, choices);
}

static bool read_real(const char *text, double most, float *number, CoreError *error) {
    double real = 0;
    if (!core_read_reals(text, ',', &real, 1, error) || !core_check_range(real, 0, most, error))
        return false;
    *number = (float)real;
    return true;
}

// "planks", "planks#a85" or "#a85".
static bool read_tiles(const FormatBlockTable *table, const char *text, FormatTileUse *uses,
                       size_t count, CoreError *error) {
    const FormatWord name = {text, strcspn(text, "#")};
    FormatTileUse use = {0};
    if (name.length && !format_read_name(table, FORMAT_NAMES_TILE, name, &use.tile, error))
        return false;
    if (text[name.length] && !format_read_color(text + name.length, &use.color, error))
        return false;
    if (text[name.length]) use.color |= FORMAT_HAS_COLOR;
    for (size_t i = 0; i < count; i++) uses[i] = use;
    return true;
}

static bool read_value(const FormatBlockTable *table, size_t key, const char *value, void *field,
                       CoreError *error) {
    const ValueKind kind = keys[key].kind;
    if (kind != FLAG && !(value && *value)) return core_fail(error, "it needs '=' and a value");
    int choice = 1;
    switch (kind) {
    case COLOR:
        return format_read_color(value, field, error);
    case SHARE:
        return read_real(value, 1, field, error);
    case GLOW:
        return read_real(value, 100, field, error);
    case TILE:
        return read_tiles(table, value, field, keys[key].size / sizeof(FormatTileUse), error);
    case SHAPE:
        return format_read_name(table, FORMAT_NAMES_SHAPE, format_word(value), field, error);
    case TINT:
        return format_read_choice(value, "none|grass|foliage|water|own", field, error);
    case TEXT:
        *(const char **)field = value;
        return true;
    default:
        if (value && !format_read_choice(value, "false|true", &choice, error)) return false;
        *(bool *)field = choice;
        return true;
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
bool format_look_read(const FormatBlockTable *table, const char *key, const char *value,
                      FormatLook *look, CoreError *error) {
    if (key[0] == '#') {
        look->given |= 1;
        return format_read_color(key, &look->color, error);
    }
    for (size_t i = 0; i < CORE_COUNT(keys); i++) {
        if (key[0] != keys[i].name[0] || strcmp(key, keys[i].name) != 0) continue;
        look->given |= 1U << i;
        if (!read_value(table, i, value, (char *)look + keys[i].offset, error))
            return core_blame(error, "%s", key);
        // The front is one of the sides, until it is given itself.
        return keys[i].offset != offsetof(FormatLook, tiles) ||
               keys[i].size == sizeof look->tiles ||
               format_look_read(table, "front", value, look, error);
    }
    CoreSuggestion suggestion = {.typed = key};
    for (size_t i = 0; i < CORE_COUNT(keys); i++) core_suggestion_offer(&suggestion, keys[i].name);
    return core_fail(error, "'%s' is not a key%s", key, core_hint(suggestion.best).text);
}

void format_look_overlay(FormatLook *look, const FormatLook *over) {
    look->given |= over->given;
    for (uint32_t rest = over->given; rest; rest &= rest - 1) {
        const size_t offset = keys[__builtin_ctz(rest)].offset;
        memcpy((char *)look + offset, (const char *)over + offset, keys[__builtin_ctz(rest)].size);
    }
}

bool format_look_has_own_color(const FormatLook *look) { return look->given & 1; }

FormatLook format_look_of_block(const FormatBlockTable *table, int block) {
    FormatLook look = {0};
    for (; block >= 0; block = table->blocks.at[block].parent) {
        FormatLook under = table->blocks.at[block].look;
        format_look_overlay(&under, &look);
        look = under;
    }
    if (!format_look_has_own_color(&look)) look.color = USUAL_COLOR;
    return look;
}
