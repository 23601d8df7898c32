// Compiles the trees of a game that has no errors: those of objects, handlers and rules.
#ifndef GDL_COMPILE_COMPILER_H
#define GDL_COMPILE_COMPILER_H
#include "gdl/load/messages.h"

void gdl_compile_trees(GdlLoader *loader);
// A checked expression that is in no tree, once the trees are compiled. It may use these variables,
// of which there are at most UINT8_MAX.
const GdlFormula *gdl_compile_formula(GdlLoader *loader, const GdlExpression *expression,
                                      const GdlVariable *const *variables, int count);

// What a variable stands for, in one written-out copy of its tree.
typedef struct GdlBinding {
    const GdlVariable *variable;
    GdlInstruction instruction; // Pushes its value,
    int stack_size;             // with this much room.
    const struct GdlBinding *outer;
} GdlBinding;

typedef struct {
    GdlLoader *loader;
    int size; // Nodes and instructions so far, of all routines.
    bool has_failed;

    // Of the routine being compiled.
    const GdlDefinition *definition;
    GdlNode *nodes;
    int node_count, local_count, random_count, depth;
} GdlTreeCompiler;

// controls.c

// The parser has seen that there is one.
const GdlBinding *gdl_binding_of(const GdlBinding *bindings, const GdlVariable *variable);
void gdl_add_reading(GdlLoader *loader, GdlReading reading);
// Adds one if the query, or the Function, reads a button or an axis.
void gdl_note_reading(GdlTreeCompiler *compiler, const GdlBinding *bindings, const GdlCall *call);
#endif
