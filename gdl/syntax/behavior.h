// Behaviour trees and their expressions.
#ifndef GDL_SYNTAX_BEHAVIOR_H
#define GDL_SYNTAX_BEHAVIOR_H
#include "gdl/syntax/values.h"

typedef struct GdlBuiltin GdlBuiltin;
typedef struct GdlExpression GdlExpression;

// A parameter, or the name that a Let or a ForEach gives to a value.
typedef struct {
    const char *name;
    GdlPlace place;
} GdlVariable;

typedef enum {
    GDL_OPERATOR_OR,
    GDL_OPERATOR_AND,
    GDL_OPERATOR_EQUAL,
    GDL_OPERATOR_NOT_EQUAL,
    GDL_OPERATOR_LESS,
    GDL_OPERATOR_LESS_OR_EQUAL,
    GDL_OPERATOR_GREATER,
    GDL_OPERATOR_GREATER_OR_EQUAL,
    GDL_OPERATOR_ADD,
    GDL_OPERATOR_SUBTRACT,
    GDL_OPERATOR_MULTIPLY,
    GDL_OPERATOR_DIVIDE,
    GDL_OPERATOR_REMAINDER,
    GDL_OPERATOR_COUNT,
} GdlOperator;

// One "+ b" of "a + b + c".
typedef struct {
    GdlOperator operation;
    GdlPlace place;
    GdlExpression *operand;
} GdlStep;

// Operators of one precedence, applied from the left. A list, so that a long sum is not deep.
typedef struct {
    GdlExpression *first;
    GdlStep *steps;
    int step_count;
} GdlChain;

typedef struct {
    GdlExpression *receiver; // NULL for a call such as Random(0, 1).
    const char *name;        // As written: "Attr", "Input.Axis".
    GdlPlace name_place;
    GdlExpression **arguments;
    int argument_count;
    const GdlBuiltin *builtin;
    GdlName function;            // Has a target, and there is no built-in, if it calls a Function.
    const GdlVariable *variable; // The x of Each(x, x + 1), which is not among the arguments.
} GdlCall;

typedef enum {
    GDL_EXPRESSION_LITERAL,
    GDL_EXPRESSION_SELF,
    GDL_EXPRESSION_PLAYER,
    GDL_EXPRESSION_LEVEL,
    GDL_EXPRESSION_POSITION,
    GDL_EXPRESSION_NEGATE,
    GDL_EXPRESSION_NOT,
    GDL_EXPRESSION_CHAIN,
    GDL_EXPRESSION_CALL,
    GDL_EXPRESSION_VARIABLE,
} GdlExpressionKind;

struct GdlExpression {
    GdlExpressionKind kind;
    GdlPlace place;
    bool precedes_decimal_comma; // An argument that may be half of a number, as in Wait(0,5).
    GdlTypes types; // What it may give, besides None. Empty for an action or a decorator.
    int height;     // Of this subtree: 1 for a leaf.
    union {
        GdlValue literal;
        GdlExpression *axes[3];
        GdlExpression *operand;
        GdlChain chain;
        GdlCall call;
        const GdlVariable *variable;
    };
};

enum { GDL_SUCCESS = 1 << 0, GDL_FAILURE = 1 << 1, GDL_RUNNING = 1 << 2, GDL_ANY_RESULT = 7 };
typedef uint32_t GdlResults;

typedef enum {
    GDL_TREE_SEQUENCE,
    GDL_TREE_SELECTOR,
    GDL_TREE_PARALLEL,
    GDL_TREE_DECORATOR,
    GDL_TREE_LINK,
    GDL_TREE_CONDITION,
    GDL_TREE_ACTION,
    GDL_TREE_LET,
    GDL_TREE_FOR_EACH,
    GDL_TREE_CHILD, // In a Decorator definition: the tree that it decorates.
} GdlTreeKind;

extern const char *const gdl_tree_keywords[]; // Ends in NULL.

typedef struct {
    int64_t count; // As written: -1 means all children.
    GdlPlace place;
} GdlThreshold;

typedef struct GdlTree GdlTree;
struct GdlTree {
    GdlTreeKind kind;
    GdlPlace place;
    GdlTree **children; // A decorator, a Let and a ForEach have one,
    int child_count;    // but a Let of an action's result has the Action first, and no expression.
    GdlExpression *expression; // A test, a value, or the call of an action or a decorator.
    GdlName link;              // Of a Link, or of a decorator that is defined in GDL,
    GdlExpression **arguments; // with the arguments of either.
    int argument_count;
    GdlVariable variable;
    GdlThreshold successes, failures;
    int node_count;        // With each Link written out.
    GdlResults first_tick; // What its first tick may return.
};
#endif
