#include "gdl/syntax/types.h"

static GdlTypes arithmetic_types(GdlOperator operation, GdlTypes a, GdlTypes b) {
    bool is_sum = operation == GDL_OPERATOR_ADD || operation == GDL_OPERATOR_SUBTRACT;
    bool is_product = operation == GDL_OPERATOR_MULTIPLY;
    bool is_quotient = operation == GDL_OPERATOR_DIVIDE;
    GdlTypes types = 0;
    if ((a & GDL_TYPE_NUMBER) && (b & GDL_TYPE_NUMBER))
        types |= is_quotient ? GDL_TYPE_FLOAT : (a & b & GDL_TYPE_INT) | ((a | b) & GDL_TYPE_FLOAT);
    if ((is_sum && (a & b & GDL_TYPE_POSITION)) ||
        ((is_product || is_quotient) && (a & GDL_TYPE_POSITION) && (b & GDL_TYPE_NUMBER)) ||
        (is_product && (a & GDL_TYPE_NUMBER) && (b & GDL_TYPE_POSITION)))
        types |= GDL_TYPE_POSITION;
    if (operation == GDL_OPERATOR_ADD)
        types |= ((a | b) & GDL_TYPE_STRING) | (a & b & GDL_TYPE_COLLECTION);
    return a == GDL_TYPE_NONE || b == GDL_TYPE_NONE ? GDL_TYPE_NONE : types;
}

GdlTypes gdl_result_types(GdlOperator operation, GdlTypes a, GdlTypes b) {
    if (operation >= GDL_OPERATOR_ADD) return arithmetic_types(operation, a, b);
    if (operation < GDL_OPERATOR_LESS) return GDL_TYPE_BOOL;
    const GdlTypes ordered = GDL_TYPE_NUMBER | GDL_TYPE_STRING;
    bool are_alike = ((a & GDL_TYPE_NUMBER) && (b & GDL_TYPE_NUMBER)) ||
                     (a & b & GDL_TYPE_STRING) || a == GDL_TYPE_NONE || b == GDL_TYPE_NONE;
    return are_alike && gdl_types_fit(a, ordered) && gdl_types_fit(b, ordered) ? GDL_TYPE_BOOL : 0;
}

GdlTypeWords gdl_type_words(GdlTypes types) {
    static const struct {
        GdlTypes types;
        const char *words;
    } names[] = {
        {GDL_TYPE_NUMBER, "a number"},     {GDL_TYPE_STRING, "a string"},
        {GDL_TYPE_BOOL, "true or false"},  {GDL_TYPE_NPC, "an object"},
        {GDL_TYPE_ITEM, "an item"},        {GDL_TYPE_PLAYER, "the player"},
        {GDL_TYPE_POSITION, "a position"}, {GDL_TYPE_LEVEL, "the level"},
        {GDL_TYPE_LIST, "a list"},         {GDL_TYPE_MAP, "a map"},
        {GDL_TYPE_NONE, "None"},
    };
    if (types == GDL_TYPE_ANY) return (GdlTypeWords){"any value"};
    if (types == GDL_TYPE_KEY) return (GdlTypeWords){"a single value"};
    if (types & GDL_TYPE_NPC) types &= ~(GdlTypes)(GDL_TYPE_ITEM | GDL_TYPE_PLAYER);
    GdlTypeWords list = {"nothing"};
    char *end = list.text;
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        if (!(types & names[i].types)) continue;
        types &= ~names[i].types;
        if (end > list.text) end = stpcpy(end, types ? ", " : " or ");
        end = stpcpy(end, names[i].words);
    }
    return list;
}
