#include "formats/minecraft/blocks/numbers.h"

#include "core/math/maths.h"
#include "formats/minecraft/blocks/figure.h"
#include "formats/minecraft/blocks/look.h"

enum { UPSIDE_DOWN = 4, UPPER_HALF = 8 };

// The first stands for data that is past the last.
static FormatWord choose(const FormatChoice *choice, unsigned data) {
    const unsigned place = (data & choice->mask) >> __builtin_ctz(choice->mask);
    FormatWord rest = format_word(choice->choices), first = {0}, chosen;
    format_word_split(&rest, '|', &first);
    for (unsigned i = 1; format_word_split(&rest, '|', &chosen); i++)
        if (i == place) return chosen;
    return first;
}

static const FormatShape *shape_of(const FormatBlockTable *table, int block) {
    return &table->shapes.at[format_look_of_block(table, block).shape];
}

FormatBlockState format_state_of_number(const FormatBlockTable *table, uint16_t number) {
    const FormatNumbering *numbering = table->numberings[number >> 4];
    if (!numbering) return (FormatBlockState){-1, 0};
    const int block =
        format_table_find(table, FORMAT_NAMES_BLOCK, choose(numbering->choices, number));
    const FormatShape *shape = shape_of(table, block);
    int state = 0;
    for (int i = 1; i < numbering->count; i++)
        state = format_state_with(shape, state, format_word(numbering->choices[i].property),
                                  choose(&numbering->choices[i], number));
    return (FormatBlockState){block, state};
}

static FormatBlockState with(const FormatBlockTable *table, FormatBlockState found,
                             const char *property, const char *value) {
    found.state = format_state_with(shape_of(table, found.block), found.state,
                                    format_word(property), format_word(value));
    return found;
}

static FormatAmong among_of(const FormatBlockTable *table, uint16_t number) {
    return table->numberings[number >> 4] ? (FormatAmong)table->numberings[number >> 4]->among
                                          : FORMAT_ALONE;
}

// The turn of its high side, or -1 unless it is a stair that is the same way up as `own`.
static int stair_turn(const FormatBlockTable *table, uint16_t number, uint16_t own) {
    static const int turns[] = {1, 3, 2, 0};
    return among_of(table, number) == FORMAT_AMONG_STAIRS && !((number ^ own) & UPSIDE_DOWN)
               ? turns[number & 3]
               : -1;
}

// A stair that lies across its back or its front makes it a corner, unless it continues a row.
static const char *stair_shape(const FormatBlockTable *table, uint16_t number,
                               const uint16_t around[CORE_FACES]) {
    static const int faces[CORE_TURNS] = {4, 1, 5, 0};
    int beside[CORE_TURNS];
    for (int turn = 0; turn < CORE_TURNS; turn++)
        beside[turn] = stair_turn(table, around[faces[turn]], number);
    const int own = stair_turn(table, number, number), left = (own + 3) % CORE_TURNS;
    const int behind = beside[own], before = beside[own ^ 2];
    if (behind >= 0 && (behind ^ own) & 1 && beside[behind ^ 2] != own)
        return behind == left ? "outer_left" : "outer_right";
    if (before >= 0 && (before ^ own) & 1 && beside[before] != own)
        return before == left ? "inner_left" : "inner_right";
    return "straight";
}

FormatBlockState format_state_among(const FormatBlockTable *table, uint16_t number,
                                    const uint16_t around[CORE_FACES]) {
    const FormatAmong among = among_of(table, number);
    const FormatBlockState alone = format_state_of_number(table, number);
    if (among == FORMAT_AMONG_STAIRS)
        return with(table, alone, "shape", stair_shape(table, number, around));
    const bool is_upper = number & UPPER_HALF;
    const uint16_t other = around[is_upper ? CORE_BOTTOM_FACE : CORE_TOP_FACE];
    if (among == FORMAT_ALONE || other >> 4 != number >> 4 || !((other ^ number) & UPPER_HALF))
        return alone;
    // The lower half holds all but a door's hinge.
    const FormatBlockState whole =
        with(table, format_state_of_number(table, is_upper ? other : number), "half",
             is_upper ? "upper" : "lower");
    return with(table, whole, "hinge", (is_upper ? number : other) & 1 ? "right" : "left");
}

// The bits that the property gives, or -1 if it is not there.
static int data_of(const FormatChoice *choice, FormatWord properties) {
    FormatWord rest = format_word(choice->choices), name, value, listed;
    while (format_next_property(&properties, &name, &value)) {
        if (!format_word_is(name, choice->property)) continue;
        for (unsigned place = 0; place < 16 && format_word_split(&rest, '|', &listed); place++)
            if (format_words_are_same(listed, value))
                return (int)(place << __builtin_ctz(choice->mask) & choice->mask);
        return 0;
    }
    return -1;
}

FormatBlockState format_state_of_old_name(const FormatBlockTable *table, FormatWord name,
                                          FormatWord properties) {
    const int place = format_table_find(table, FORMAT_NAMES_OLD, name);
    FormatBlockState found = {-1, 0};
    if (place < 0) return found;
    const FormatOldName *old = &table->old_names.at[place];
    // A name that is still in use has other properties now, as "snow" and "stone_slab" do.
    const bool looks_old =
        old->count ? data_of(old->choices, properties) >= 0 : properties.length == 0;
    if (!looks_old && format_table_find(table, FORMAT_NAMES_BLOCK, name) >= 0) return found;
    int number = old->id << 4;
    for (int i = 0; i < old->count; i++)
        number |= core_max(data_of(&old->choices[i], properties), 0);
    found = format_state_of_number(table, (uint16_t)number);
    if (found.block >= 0)
        found.state = format_state_with_text(shape_of(table, found.block), found.state, properties);
    return found;
}
