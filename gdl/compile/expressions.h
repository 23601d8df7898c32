// Writes expressions out as stack code.
#ifndef GDL_COMPILE_EXPRESSIONS_H
#define GDL_COMPILE_EXPRESSIONS_H
#include "gdl/compile/compiler.h"

void gdl_compile_functions(GdlTreeCompiler *compiler); // Before anything that calls one.

// Code that leaves the values on the stack, after the receiver's if there is one. Gives its
// address.
int32_t gdl_compile_values(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                           const GdlExpression *receiver, GdlExpression *const *values, int count);
// The argument is read under the caller's bindings.
GdlBinding gdl_compile_argument(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                                const GdlExpression *argument);
const GdlBinding *gdl_bind(GdlTreeCompiler *compiler, GdlBinding binding,
                           const GdlVariable *variable, const GdlBinding *outer);

// Counts one more node or instruction. False, with an error, past the limit.
bool gdl_has_room(GdlTreeCompiler *compiler);
void gdl_fail_past_limit(GdlTreeCompiler *compiler, const char *what, int limit);

uint64_t gdl_hash_text(uint64_t hash, const char *text);
#endif
