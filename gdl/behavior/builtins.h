// The queries, actions and decorators that GDL can call. Each is defined by one row of a table.
#ifndef GDL_BEHAVIOR_BUILTINS_H
#define GDL_BEHAVIOR_BUILTINS_H
#include "gdl/behavior/datum.h"
#include "gdl/behavior/program.h"

#define GDL_AIR_NAME "Air" // Stands for an empty cell wherever a call takes a voxel's name.

enum { GDL_MAX_PARAMETERS = 6, GDL_SIGNATURE_BYTES = 128 };
enum { GDL_MAX_BLAST_RADIUS = 64 }; // All its cells are damaged in one tick.
enum { GDL_MAX_LIGHT_POWER = 100, GDL_MAX_TICK_DISTANCE = 128 };

typedef enum { GDL_SHOWS_HEAT, GDL_SHOWS_CRACKS, GDL_SHOWS_AS_VOXEL } GdlDamageLook;
extern const char *const gdl_damage_looks[];          // The names of the first two, and NULL.
GdlDamageLook gdl_find_damage_look(const char *name); // The last, for any other name.

typedef enum { GDL_ROLE_QUERY, GDL_ROLE_ACTION, GDL_ROLE_DECORATOR } GdlRole;

// What a string argument must name.
typedef enum {
    GDL_NAMES_ANYTHING,
    GDL_NAMES_KIND,         // An NPC, an Item or "Player".
    GDL_NAMES_SPAWNED_KIND, // An NPC or an Item.
    GDL_NAMES_VOXEL,        // Or "Air", or a colour.
    GDL_NAMES_LEVEL,
    GDL_NAMES_OUTCOME,
    GDL_NAMES_ITEM,
    GDL_NAMES_STACK, // An Item or a Voxel.
    GDL_NAMES_EVENT,
    GDL_NAMES_COLOR,
    GDL_NAMES_PAINT, // A colour, or a voxel for its colour.
    GDL_NAMES_SOUND,
    GDL_NAMES_READ_ATTRIBUTE,
    GDL_NAMES_WRITTEN_ATTRIBUTE,
    GDL_NAMES_PART,
    GDL_NAMES_BUTTON,
    GDL_NAMES_AXIS,
    GDL_NAMES_DAMAGE_LOOK,
    GDL_NAMES_SCREEN,
} GdlNaming;

typedef struct {
    const char *name; // NULL past the last parameter.
    GdlTypes types;
    GdlNaming naming;
    bool is_optional;   // Only the last ones may be.
    double least, most; // What a number should lie between, unless both are 0.
} GdlParameter;

typedef struct GdlMachine GdlMachine;

// A body gets its receiver, if it has one, and then its arguments. All are of the types in its row,
// or None if they are optional and were left out: with anything else, the body is not called.
typedef GdlDatum GdlQuery(GdlMachine *machine, const GdlDatum *arguments);
typedef GdlResults GdlAction(GdlMachine *machine, const GdlDatum *arguments);
// For one that keeps state in its node, and evaluates its own arguments.
typedef GdlResults GdlNodeTick(GdlMachine *machine, const GdlNode *node);

GdlQuery gdl_query_random;
GdlNodeTick gdl_tick_wait, gdl_tick_while, gdl_tick_timeout, gdl_tick_cooldown, gdl_tick_once;

static inline GdlResults gdl_succeeds_if(bool truth) { return truth ? GDL_SUCCESS : GDL_FAILURE; }

struct GdlBuiltin {
    const char *name;
    GdlRole role;
    GdlTypes receiver; // Empty if it stands alone.
    GdlParameter parameters[GDL_MAX_PARAMETERS];
    GdlTypes result;         // Besides None. An action leaves its own in the machine's `result`.
    GdlNaming result_naming; // What a string that it is compared with must name.
    bool is_variadic;        // Its one parameter may be repeated.
    // A name is written before its arguments, and the last of them may use it. The body gets that
    // one unevaluated, for gdl_apply.
    bool binds_name;
    const char *summary;

    // A query or an action with neither gets its body from the machine's host.
    GdlQuery *query;
    GdlNodeTick *tick;

    // What a first tick may return, whatever the child does. An action that leaves this empty
    // succeeds or fails at once.
    GdlResults by_itself;
    GdlResults on_success, on_failure; // What a decorator makes of its child's result.
};

extern const GdlBuiltin gdl_builtins[]; // Ends in a row with no name.

static inline const GdlParameter *gdl_builtin_parameter(const GdlBuiltin *builtin, int index) {
    return &builtin->parameters[builtin->is_variadic ? 0 : index];
}

const GdlBuiltin *gdl_builtin_find(const char *name); // In any letter case. NULL if unknown.
int gdl_builtin_parameter_count(const GdlBuiltin *builtin);
// Writes, for example, "Self.Count(kind, radius[, flag])".
void gdl_builtin_signature(const GdlBuiltin *builtin, char text[GDL_SIGNATURE_BYTES]);

typedef enum {
    GDL_EVENT_SPAWNED,
    GDL_EVENT_DAMAGED,
    GDL_EVENT_USED,
    GDL_EVENT_TOUCHED,
    GDL_EVENT_LANDED,
    GDL_EVENT_ENTERED,
    GDL_EVENT_BROKEN,
    GDL_EVENT_SCREEN_OPENED,
    GDL_EVENT_SCREEN_CLOSED,
    GDL_EVENT_JOINED,
    GDL_EVENT_LEFT,
    GDL_ENGINE_EVENT_COUNT,
} GdlEngineEvent;

// Those that it sends to cells.
typedef enum {
    GDL_CELL_PLACED,
    GDL_CELL_REMOVED,
    GDL_CELL_NEIGHBOR_CHANGED,
    GDL_CELL_USED,
    GDL_CELL_STEPPED_ON,
    GDL_CELL_STEPPED_OFF,
    GDL_CELL_RANDOM_TICK,
    GDL_CELL_EVENT_COUNT,
} GdlCellEvent;

typedef struct {
    const char *name, *when, *sender, *value;
} GdlEventInfo;

extern const GdlEventInfo gdl_engine_events[GDL_ENGINE_EVENT_COUNT];
extern const GdlEventInfo gdl_cell_events[GDL_CELL_EVENT_COUNT];
#endif
