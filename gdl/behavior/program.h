// Behaviour trees as flat programs. Each Link is written out, so every node has its own state.
#ifndef GDL_BEHAVIOR_PROGRAM_H
#define GDL_BEHAVIOR_PROGRAM_H
#include "gdl/syntax/definitions.h"

// The instructions of a stack machine.
typedef enum {
    GDL_CODE_CONSTANT, // Pushes constant number `operand`.
    GDL_CODE_SELF,
    GDL_CODE_PLAYER,
    GDL_CODE_LEVEL,
    GDL_CODE_LOCAL,    // Pushes the mind's local number `operand`.
    GDL_CODE_ARGUMENT, // Runs the code at `operand`: an argument is evaluated at each use.
    GDL_CODE_POSITION,
    GDL_CODE_NEGATE,
    GDL_CODE_NOT,
    GDL_CODE_TRUTH,
    GDL_CODE_OPERATE, // `operand` is the GdlOperator.
    GDL_CODE_AND,     // Jumps to `operand` if the top decides the answer, and pops it if not.
    GDL_CODE_OR,
    GDL_CODE_QUERY, // Calls a built-in. `operand` numbers the calls of Random in a routine.
    GDL_CODE_RETURN,
    // Nothing calls itself, so each name within an expression has one place in the machine.
    GDL_CODE_VARIABLE, // Pushes variable number `operand`.
    GDL_CODE_BIND,     // Sets `count` variables, from that one on, to what the code was given.
    GDL_CODE_CALL,     // Gives the top `count` values to the code at `operand`: a Function.
    GDL_CODE_BODY,     // Pushes the address of the code that follows, and jumps to `operand`.
} GdlOpcode;

typedef struct {
    uint8_t opcode;
    uint8_t count;    // Of a query's arguments, with its receiver.
    uint16_t builtin; // Its row of the table. For a Function, it tells Random the calls apart.
    int32_t operand;
} GdlInstruction;

// Nodes are in depth-first order, so a first child follows its parent.
typedef struct {
    GdlTreeKind kind; // A decorator that is defined in GDL has become a Link.
    int32_t size;     // Of its subtree: the step to its next sibling.
    int32_t code;     // Leaves its test, value or arguments on the stack. -1 in a Let of an action.
    int32_t argument_count;
    int32_t local; // Of a Let. A ForEach has its member there, and its list in the next.
    int32_t successes, failures;
    bool has_once; // Among its children, looking through Links.
    const GdlBuiltin *builtin;
    const GdlTree *syntax;
} GdlNode;

struct GdlRoutine {
    const GdlDefinition *definition;
    const GdlNode *nodes;
    int32_t node_count, local_count; // A handler's first locals are its parameters.
    uint64_t shape; // A hash of its nodes' kinds and places in it: saved state fits the same shape.
    uint64_t salt;  // A hash of its name, for Random.
};

// An expression outside any tree, with named values that its user gives it.
typedef struct GdlFormula {
    GdlNode node; // Has its code and its count of values, and takes the blame for an error.
    uint64_t salt;
} GdlFormula;

// A definition that scripts may list and read.
typedef struct {
    const char *kind, *name;
    GdlProperties attributes;
} GdlGlossaryEntry;

// The name of a button or an axis that the game reads, or as much of it as is known before play.
typedef struct {
    const char *start;
    enum { GDL_ENDS_THERE, GDL_ENDS_IN_DIGIT, GDL_ENDS_ANYHOW, GDL_ENDING_COUNT } ending;
    bool is_axis;
} GdlReading;

typedef struct {
    GdlInstruction *code;
    GdlPlace *places; // Of each instruction, for warnings.
    const GdlValue **constants;
    GdlReading *readings; // No two are the same.
    GdlGlossaryEntry
        *terms; // None, unless the game reads them. Namesakes are in order of precedence.
    int code_count, constant_count, reading_count, term_count, variable_count;
    int stack_size; // The most values that any code needs at once.
} GdlProgram;
#endif
