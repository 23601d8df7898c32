#include "gdl/syntax/operators.h"

const GdlOperatorSyntax gdl_operators[GDL_OPERATOR_COUNT] = {
    [GDL_OPERATOR_OR] = {"||", 0},       [GDL_OPERATOR_AND] = {"&&", 1},
    [GDL_OPERATOR_EQUAL] = {"==", 2},    [GDL_OPERATOR_NOT_EQUAL] = {"!=", 2},
    [GDL_OPERATOR_LESS] = {"<", 3},      [GDL_OPERATOR_LESS_OR_EQUAL] = {"<=", 3},
    [GDL_OPERATOR_GREATER] = {">", 3},   [GDL_OPERATOR_GREATER_OR_EQUAL] = {">=", 3},
    [GDL_OPERATOR_ADD] = {"+", 4},       [GDL_OPERATOR_SUBTRACT] = {"-", 4},
    [GDL_OPERATOR_MULTIPLY] = {"*", 5},  [GDL_OPERATOR_DIVIDE] = {"/", 5},
    [GDL_OPERATOR_REMAINDER] = {"%", 5},
};
