// The interpreter of behaviour trees. It knows no world: a host supplies the objects, and the
// built-ins that act on them.
#ifndef GDL_BEHAVIOR_MACHINE_H
#define GDL_BEHAVIOR_MACHINE_H
#include "gdl/behavior/builtins.h"
#include "gdl/behavior/glossary.h"
#include "gdl/behavior/program.h"

enum { GDL_TICKS_PER_SECOND = 60 };
enum { GDL_MAX_PLAY_WARNINGS = 100 }; // Nobody reads further.

// The state of one tree for one object.
typedef struct {
    const GdlRoutine *routine; // NULL in a mind that was never created.
    GdlDatum *locals;
    int64_t *counters; // For each node: where it resumes, or the tick that it waits for.
    uint8_t *results;  // For each node: its last result, or 0 if it has none since it was halted.
} GdlMind;

size_t gdl_mind_bytes(const GdlRoutine *routine);
bool gdl_mind_create(GdlMind *mind, const GdlRoutine *routine); // False when out of memory.
void gdl_mind_free(GdlMind *mind);                              // Accepts {0}.
bool gdl_mind_is_sound(const GdlMind *mind); // Safe to tick? Ask of one that was read from a file.
static inline bool gdl_mind_is_running(const GdlMind *mind) {
    return mind->routine && mind->results[0] == GDL_RUNNING;
}

// The host's body for a row of the table of built-ins.
typedef struct {
    const char *name;
    GdlQuery *query;
    GdlAction *action;
} GdlHostCall;

typedef struct {
    void *context;
    const GdlHostCall *const *calls; // Lists that end in a row with no name, and then NULL.
    bool (*exists)(void *context, uint64_t object);
    void (*describe)(void *context, uint64_t object, char *text, size_t capacity);
    // Each result of a node while `is_tracing`, children first. 0 means that it was halted.
    void (*trace)(void *context, const GdlNode *node, GdlResults result);
    // For warnings, which a host may do without. The second says why the first was false.
    bool (*has_name)(void *context, GdlNaming naming, const GdlString *name);
    void (*explain_name)(void *context, GdlNaming naming, const GdlString *name, CoreError *cause);
    void (*warn)(void *context, GdlPlace place, const char *summary);
} GdlHost;

struct GdlMachine {
    const GdlProgram *program;
    const GdlBuiltin *builtins; // The table whose rows the program calls.
    GdlHost host;
    GdlHeap heap;
    GdlDatum *constants, *variables, *stack;
    GdlGlossary glossary;
    GdlHostCall *calls; // By the row of the table.

    // The host sets these.
    uint64_t seed;
    int64_t tick;
    int64_t steps_left; // Nodes, instructions and the work of built-ins all spend them.
    GdlDatum self, player;
    uint64_t occasion; // Tells Random which object, and which of its events, this is.
    bool is_tracing;

    GdlMind *mind;
    const GdlNode *node; // The last to be entered.
    // That made the largest string or list since the host last zeroed `greediest_bytes`.
    const GdlNode *greediest;
    size_t greediest_bytes;
    uint64_t salt; // Of the routine or the formula at hand, for Random.
    int32_t random_site;
    int argument_count;
    const GdlPlace *query_place; // Of the last query to be called.
    GdlDatum result;             // Of the last action that gave one.

    GdlPlace warned[GDL_MAX_PLAY_WARNINGS];
    int warning_count;

    // Once stopped, trees do nothing.
    bool is_stopped;
    GdlPlace stop_place; // Line 0 if no tree had run.
    CoreError stop_cause;
};

// Fails when out of memory. Free the machine either way. A built-in that the host leaves out stops
// the machine when it is called.
bool gdl_machine_create(GdlMachine *machine, const GdlProgram *program, GdlHost host);
void gdl_machine_free(GdlMachine *machine);

GdlResults gdl_machine_tick(GdlMachine *machine, GdlMind *mind); // Running, if it is stopped.
void gdl_machine_halt(GdlMachine *machine, GdlMind *mind);       // If it is running.

// For built-ins.

void gdl_machine_stop(GdlMachine *machine, const char *format, ...) CORE_PRINTF(2, 3);
void gdl_machine_fail(GdlMachine *machine, const CoreError *cause); // For no fault of the script.
void gdl_machine_stop_out_of_memory(GdlMachine *machine);
void gdl_machine_stop_out_of_steps(GdlMachine *machine);
void gdl_machine_stop_too_large(GdlMachine *machine, const GdlMembers *members);

// False if the machine is stopped, as it is once the steps run out.
static inline bool gdl_machine_spend(GdlMachine *machine, int64_t steps) {
    machine->steps_left -= steps;
    if (machine->steps_left < 0) gdl_machine_stop_out_of_steps(machine);
    return !machine->is_stopped;
}

// None, if the value is an object that has been removed.
static inline GdlDatum gdl_machine_living(const GdlMachine *machine, const GdlDatum *datum) {
    bool is_gone = datum->type & GDL_TYPE_OBJECT &&
                   !machine->host.exists(machine->host.context, datum->object);
    return is_gone ? gdl_none() : *datum;
}

// These stop the machine, and give NULL, past a limit or when out of memory.
GdlString *gdl_machine_string(GdlMachine *machine, const char *text, size_t length);
GdlMembers *gdl_machine_list(GdlMachine *machine, int64_t count);
// False, and the machine stops, for a value that is too large or too deep to keep.
static inline bool gdl_machine_admits(GdlMachine *machine, const GdlDatum *datum) {
    if (gdl_is_within_limits(datum)) return true;
    gdl_machine_stop_too_large(machine, datum->list);
    return false;
}

int64_t gdl_seconds_to_ticks(double seconds); // Rounded up. 0 for less than nothing.

// comparisons.c
static inline bool gdl_are_numbers(const GdlDatum *a, const GdlDatum *b) {
    return a->type & GDL_TYPE_NUMBER && b->type & GDL_TYPE_NUMBER;
}
// Below, at or above zero, for two numbers or two strings.
static inline int gdl_compare(const GdlDatum *a, const GdlDatum *b) {
    if (a->type == GDL_TYPE_STRING) return strcmp(a->string->text, b->string->text);
    if (a->type == GDL_TYPE_INT && b->type == GDL_TYPE_INT)
        return (a->integer > b->integer) - (a->integer < b->integer);
    return (gdl_number(a) > gdl_number(b)) - (gdl_number(a) < gdl_number(b));
}
// `a` is neither a list nor a map.
static inline bool gdl_is_same(const GdlDatum *a, const GdlDatum *b) {
    if (gdl_are_numbers(a, b)) return gdl_compare(a, b) == 0;
    if (a->type != b->type) return false;
    if (a->type == GDL_TYPE_BOOL) return a->truth == b->truth;
    if (a->type == GDL_TYPE_STRING) return a->string == b->string;
    if (a->type & GDL_TYPE_OBJECT) return a->object == b->object;
    return a->type != GDL_TYPE_POSITION ||
           (a->position.x == b->position.x && a->position.y == b->position.y &&
            a->position.z == b->position.z);
}
bool gdl_are_equal(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b);

// keys.c
// The index of a key among a map's members, or -1. A removed object is None, and is never found.
int32_t gdl_find_key(GdlMachine *machine, GdlMembers *pairs, const GdlDatum *key);

// operators.c
GdlDatum gdl_operate(GdlMachine *machine, GdlOperator operation, const GdlDatum *a,
                     const GdlDatum *b);
// The text that '+' joins. Gives its length, which is capacity - 1 if it was cut short.
size_t gdl_format_datum(const GdlMachine *machine, const GdlDatum *datum, char *text,
                        size_t capacity);

// evaluate.c

// Runs code, which leaves its values from `stack` up.
void gdl_evaluate(GdlMachine *machine, int32_t address, GdlDatum *stack);
// Not while a built-in is running. None if the machine is stopped.
GdlDatum gdl_evaluate_formula(GdlMachine *machine, const GdlFormula *formula,
                              const GdlDatum *values);
// For a query that binds a name: its last argument, with this value for the name. Random gives
// other numbers for each `turn`.
GdlDatum gdl_apply(GdlMachine *machine, const GdlDatum *last_argument, const GdlDatum *value,
                   int32_t turn);
// Are these, the receiver first, of the types in the built-in's row? Adds None for those left out.
// Warns of the call at `place` if one is a mistake.
bool gdl_prepare_arguments(GdlMachine *machine, const GdlBuiltin *builtin, GdlDatum *arguments,
                           int count, const GdlPlace *place);

// mistakes.c. A line gets one warning at most. None is never a mistake.

bool gdl_machine_may_warn(const GdlMachine *machine, GdlPlace place);
void gdl_machine_warn(GdlMachine *machine, GdlPlace place, const char *format, ...)
    CORE_PRINTF(3, 4);
// `what` is the subject of "must be".
void gdl_check_type(GdlMachine *machine, GdlPlace place, const char *what, const GdlDatum *value,
                    GdlTypes wanted);
void gdl_check_argument_types(GdlMachine *machine, GdlPlace place, const GdlBuiltin *builtin,
                              const GdlDatum *arguments, int count);
void gdl_check_operands(GdlMachine *machine, GdlPlace place, GdlOperator operation,
                        const GdlDatum *a, const GdlDatum *b);
void gdl_check_name(GdlMachine *machine, GdlPlace place, GdlNaming naming, GdlString *name);

// Of the name in an action's or a decorator's call.
static inline const GdlPlace *gdl_call_place(const GdlNode *node) {
    return &node->syntax->expression->call.name_place;
}
#endif
