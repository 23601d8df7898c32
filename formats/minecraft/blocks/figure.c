#include "formats/minecraft/blocks/figure.h"

#include "formats/minecraft/blocks/look.h"

#include <math.h>
#include <stdlib.h>

static int value_in(const FormatProperty *property, int state) {
    return state / property->stride % property->count;
}

int format_state_with(const FormatShape *shape, int state, FormatWord name, FormatWord value) {
    for (int i = 0; i < shape->property_count; i++) {
        const FormatProperty *property = &shape->properties[i];
        if (!format_word_is(name, property->name)) continue;
        for (int place = 0; place < property->count; place++)
            if (format_word_is(value, property->values[place]))
                return state + (place - value_in(property, state)) * property->stride;
    }
    return state;
}

bool format_next_property(FormatWord *rest, FormatWord *name, FormatWord *value) {
    if (rest->length && rest->at[rest->length - 1] == ']') rest->length--;
    if (!format_word_split(rest, ',', value)) return false;
    *name = *value;
    format_word_split(value, '=', name);
    return true;
}

int format_state_with_text(const FormatShape *shape, int state, FormatWord properties) {
    for (FormatWord name, value; format_next_property(&properties, &name, &value);)
        state = format_state_with(shape, state, name, value);
    return state;
}

const char *format_state_value(const FormatShape *shape, int state, const char *name) {
    for (int i = 0; i < shape->property_count; i++)
        if (strcmp(shape->properties[i].name, name) == 0)
            return shape->properties[i].values[value_in(&shape->properties[i], state)];
    return "";
}

static bool applies(const FormatShape *shape, const FormatRule *rule, int state) {
    for (int i = 0; i < shape->property_count; i++)
        if (rule->refused[i] && rule->refused[i] >> value_in(&shape->properties[i], state) & 1)
            return false;
    return true;
}

static FormatFigure figure_of(const FormatBlockTable *table, const FormatShape *shape, int state) {
    static const char *const turns[CORE_TURNS] = {"north", "east", "south", "west"};
    FormatFigure figure = {0};
    const char *facing = format_state_value(shape, state, "facing");
    for (int turn = 0; turn < CORE_TURNS; turn++)
        if (strcmp(facing, turns[turn]) == 0) figure.pose.turn = (uint8_t)turn;
    bool has_boxes = false;
    for (int i = 0; i < shape->rule_count; i++) {
        const FormatRule *rule = &table->rules.at[shape->first_rule + i];
        if (!applies(shape, rule, state)) continue;
        figure.pose.turn = (figure.pose.turn + rule->pose.turn) % CORE_TURNS;
        if (rule->pose.tilt) figure.pose.tilt = rule->pose.tilt;
        if (rule->pose.height) figure.pose.height = rule->pose.height;
        if (rule->kind) figure.kind = rule->kind;
        has_boxes |= rule->box_count > 0;
        if (rule->kind || rule->box_count || rule->slopes || rule->look.given)
            figure.rules |= 1ULL << i;
    }
    if (has_boxes) figure.kind = CORE_SHAPE_MODEL;
    figure.is_waterlogged = figure.kind > CORE_SHAPE_CUBE &&
                            strcmp(format_state_value(shape, state, "waterlogged"), "true") == 0;
    if (figure.kind == CORE_SHAPE_NONE) figure.pose = (CorePose){.height = figure.pose.height};
    return figure;
}

FormatFigure *format_figures_create(const FormatBlockTable *table, const FormatShape *shape) {
    FormatFigure *figures = malloc((size_t)shape->state_count * sizeof *figures);
    for (int state = 0; figures && state < shape->state_count; state++) {
        FormatFigure *figure = &figures[state];
        *figure = figure_of(table, shape, state);
        while (figures[figure->base_state].rules != figure->rules ||
               figures[figure->base_state].is_waterlogged != figure->is_waterlogged)
            figure->base_state++;
    }
    return figures;
}

void format_figure_restyle(const FormatBlockTable *table, const FormatShape *shape,
                           const FormatFigure *figure, FormatLook *look) {
    for (uint64_t rest = figure->rules; rest; rest &= rest - 1)
        format_look_overlay(look, &table->rules.at[shape->first_rule + __builtin_ctzll(rest)].look);
}

// It rises by a whole cell from south to north, as far as it stays in the cell.
static bool slope_piece(CorePiece *piece) {
    const float bottom = piece->low[1] + 1, top = piece->high[1] + 1;
    piece->planes[0] = (CorePlane){{0, 1, 1}, top};
    piece->planes[1] = (CorePlane){{0, -1, -1}, -bottom};
    piece->plane_count = 2;
    piece->low[1] = bottom - piece->high[2];
    piece->high[1] = fminf(top - piece->low[2], 1);
    return piece->low[1] < piece->high[1];
}

static void add_boxes(const FormatBlockTable *table, const FormatShape *shape,
                      const FormatFigure *figure, FormatPieces *pieces) {
    bool slopes = false;
    for (uint64_t rest = figure->rules; rest; rest &= rest - 1)
        slopes |= table->rules.at[shape->first_rule + __builtin_ctzll(rest)].slopes;
    for (uint64_t rest = figure->rules; rest; rest &= rest - 1) {
        const FormatRule *rule = &table->rules.at[shape->first_rule + __builtin_ctzll(rest)];
        for (int i = 0; i < rule->box_count; i++) {
            const FormatBox *box = &table->boxes.at[rule->first_box + i];
            CorePiece upright = {0};
            memcpy(upright.low, box->low, sizeof upright.low);
            memcpy(upright.high, box->high, sizeof upright.high);
            CorePiece sloping = upright;
            pieces->boxes[pieces->count] = box;
            pieces->pieces[pieces->count++] = slopes && slope_piece(&sloping) ? sloping : upright;
        }
    }
}

bool format_figure_pieces(const FormatBlockTable *table, const FormatShape *shape,
                          const FormatFigure *figure, FormatPieces *pieces) {
    pieces->count = 0;
    if (figure->kind == CORE_SHAPE_MODEL) {
        add_boxes(table, shape, figure, pieces);
    } else {
        CoreGeometry *geometry =
            core_geometry_create((CoreShape){.kind = (uint8_t)figure->kind}, (CorePose){0}, 0);
        if (!geometry) return false;
        for (; pieces->count < geometry->count; pieces->count++) {
            pieces->pieces[pieces->count] = geometry->pieces[pieces->count];
            pieces->boxes[pieces->count] = NULL;
        }
        free(geometry);
    }
    return true;
}
