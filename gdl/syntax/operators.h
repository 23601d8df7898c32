// How the binary operators are written, and how tightly each binds.
#ifndef GDL_SYNTAX_OPERATORS_H
#define GDL_SYNTAX_OPERATORS_H
#include "gdl/syntax/behavior.h"

typedef struct {
    const char *symbol;
    int precedence; // 0 is the loosest.
} GdlOperatorSyntax;

extern const GdlOperatorSyntax gdl_operators[GDL_OPERATOR_COUNT];
#endif
