#include "formats/minecraft/blocks/shape_text.h"

#include "core/base/list.h"
#include "core/base/numbers.h"
#include "formats/minecraft/blocks/look.h"

#include <math.h>

static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

char *format_next_word(char **line) {
    char *word = *line;
    while (is_space(*word)) word++;
    if (!*word || (*word == '#' && (!word[1] || is_space(word[1])))) return NULL;
    char *end = word;
    while (*end && !is_space(*end)) end++;
    *line = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

char *format_cut_word(char *word, char separator) {
    char *place = strchr(word, separator);
    if (place) *place++ = '\0';
    return place;
}

static bool read_property(char *word, FormatProperty *property, CoreError *error) {
    char *values = format_cut_word(word, '=');
    if (!values)
        *property = strcmp(word, "facing") == 0
                        ? (FormatProperty){.values = {"north", "east", "south", "west"}, .count = 4}
                        : (FormatProperty){.values = {"false", "true"}, .count = 2};
    property->name = word;
    for (; values; values = format_cut_word(values, '|')) {
        if (property->count == FORMAT_MOST_VALUES)
            return core_fail(error, "a property has at most %d values", FORMAT_MOST_VALUES);
        property->values[property->count++] = values;
    }
    return true;
}

bool format_read_shape(FormatBlockTable *table, char *line, CoreError *error) {
    FormatProperty properties[FORMAT_MOST_PROPERTIES];
    FormatShape shape = {.state_count = 1, .first_rule = table->rules.count};
    for (char *word; (word = format_next_word(&line));) {
        if (shape.property_count == FORMAT_MOST_PROPERTIES)
            return core_fail(error, "a shape has at most %d properties", FORMAT_MOST_PROPERTIES);
        FormatProperty *property = &properties[shape.property_count++];
        property->count = 0;
        if (!read_property(word, property, error)) return false;
        property->stride = shape.state_count;
        shape.state_count *= property->count;
        if (shape.state_count > FORMAT_MOST_STATES)
            return core_fail(error, "a shape has at most %d states", FORMAT_MOST_STATES);
    }
    const size_t size = (size_t)shape.property_count * sizeof *properties;
    shape.properties = core_arena_push(&table->arena, size + 1, 1);
    if (!shape.properties || !CORE_APPEND(table->shapes, shape))
        return core_fail_out_of_memory(error);
    memcpy(shape.properties, properties, size);
    return true;
}

static bool read_condition(const FormatShape *shape, char *word, FormatRule *rule,
                           CoreError *error) {
    const char *values = format_cut_word(word, '=');
    const FormatProperty *property = shape->properties, *end = property + shape->property_count;
    while (property < end && strcmp(property->name, word) != 0) property++;
    if (property == end) return core_fail(error, "the shape has no property '%s'", word);
    uint32_t allowed = 0;
    FormatWord rest = format_word(values ? values : "true"), value;
    while (format_word_split(&rest, '|', &value)) {
        int place = 0;
        while (place < property->count && !format_word_is(value, property->values[place])) place++;
        if (place == property->count)
            return core_fail(error, "'%.*s' is not among the shape's values of '%s'",
                             (int)value.length, value.at, word);
        allowed |= 1U << place;
    }
    rule->refused[property - shape->properties] |= ~allowed;
    return true;
}

// "X,Y,Z,X,Y,Z" in sixteenths, and then maybe ":BLOCK" or ":#COLOUR".
static bool read_box(FormatBlockTable *table, char *text, CoreError *error) {
    const char *owner = format_cut_word(text, ':');
    FormatBox box = {.block = -1};
    double numbers[6];
    if (!core_read_reals(text, ',', numbers, 6, error)) return false;
    for (int i = 0; i < 6; i++) {
        if (!core_check_range(numbers[i], 0, 16, error)) return false;
        (i < 3 ? box.low : box.high)[i % 3] =
            (float)(floor(numbers[i] * CORE_SHAPE_LATTICE / 16 + 0.5) / CORE_SHAPE_LATTICE);
        if (i >= 3 && box.high[i - 3] <= box.low[i - 3])
            return core_fail(error, "its second corner must be higher than its first in each axis");
    }
    if (owner && owner[0] == '#') {
        if (!format_read_color(owner, &box.color, error)) return false;
        box.color |= FORMAT_HAS_COLOR;
    } else if (owner && !format_read_name(table, FORMAT_NAMES_BLOCK, format_word(owner), &box.block,
                                          error)) {
        return false;
    }
    return CORE_APPEND(table->boxes, box) || core_fail_out_of_memory(error);
}

static bool read_small(const char *text, int low, int high, uint8_t *number, CoreError *error) {
    int32_t value = 0;
    if (!core_read_integers(text, ',', low, high, &value, 1, error)) return false;
    *number = (uint8_t)value;
    return true;
}

static bool read_kind(const char *text, CoreShapeKind *kind, CoreError *error) {
    for (*kind = CORE_SHAPE_CUBE; *kind < CORE_SHAPE_MODEL; ++*kind)
        if (strcmp(text, core_shape_names[*kind]) == 0) return true;
    return core_fail(error, "'%s' is not a built-in shape, such as Slab, Stair or Cross", text);
}

static bool read_action(FormatBlockTable *table, char *word, FormatRule *rule, CoreError *error) {
    char *value = format_cut_word(word, '=');
    bool is_read = true;
    if (value && strcmp(word, "box") == 0)
        is_read = read_box(table, value, error);
    else if (value && strcmp(word, "as") == 0)
        is_read = read_kind(value, &rule->kind, error);
    else if (value && strcmp(word, "turn") == 0)
        is_read = read_small(value, 0, CORE_TURNS - 1, &rule->pose.turn, error);
    else if (value && strcmp(word, "height") == 0)
        is_read = read_small(value, 1, CORE_FULL_HEIGHT, &rule->pose.height, error);
    else if (!value && strcmp(word, "flip") == 0)
        rule->pose.tilt = CORE_FLIPPED;
    else if (!value && strcmp(word, "wall") == 0)
        rule->pose.tilt = CORE_ON_WALL;
    else if (!value && strcmp(word, "slope") == 0)
        rule->slopes = true;
    else if (strcmp(word, "shape") == 0 || strcmp(word, "tint") == 0 || strcmp(word, "air") == 0)
        return core_fail(error, "'%s' is a key of a block, not of a shape", word);
    else
        return format_look_read(table, word, value, &rule->look, error);
    return is_read || core_blame(error, "%s", word);
}

bool format_read_rule(FormatBlockTable *table, char *line, CoreError *error) {
    FormatShape *shape = &table->shapes.at[table->shapes.count - 1];
    if (shape->rule_count == FORMAT_MOST_RULES)
        return core_fail(error, "a shape has at most %d lines", FORMAT_MOST_RULES);
    FormatRule rule = {.first_box = table->boxes.count};
    char *word = format_next_word(&line);
    if (strcmp(word, "if") == 0) {
        while ((word = format_next_word(&line)) && strcmp(word, "then") != 0)
            if (!read_condition(shape, word, &rule, error)) return false;
        if (!word) return core_fail(error, "'if' needs a 'then'");
        word = format_next_word(&line);
    }
    for (; word; word = format_next_word(&line))
        if (!read_action(table, word, &rule, error)) return false;
    rule.box_count = table->boxes.count - rule.first_box;
    const int first_box =
        shape->rule_count ? table->rules.at[shape->first_rule].first_box : rule.first_box;
    if (table->boxes.count - first_box > FORMAT_MOST_BOXES)
        return core_fail(error, "a shape has at most %d boxes", FORMAT_MOST_BOXES);
    shape->rule_count++;
    return CORE_APPEND(table->rules, rule) || core_fail_out_of_memory(error);
}
