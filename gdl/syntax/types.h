// Sets of types: what the checker infers, and what a running game meets.
#ifndef GDL_SYNTAX_TYPES_H
#define GDL_SYNTAX_TYPES_H
#include "gdl/syntax/behavior.h"

// None fits anywhere: it spreads through whatever it meets.
static inline bool gdl_types_fit(GdlTypes given, GdlTypes wanted) {
    return given == GDL_TYPE_NONE || (given & wanted);
}

// Empty if the operator cannot work on these.
GdlTypes gdl_result_types(GdlOperator operation, GdlTypes a, GdlTypes b);

typedef struct {
    char text[128];
} GdlTypeWords;

GdlTypeWords gdl_type_words(GdlTypes types); // "a number or a string"
#endif
