// The queries, actions and decorators that GDL can call. Each is defined by one row of a table.
#ifndef GDL_BEHAVIOR_BUILTINS_H
#define GDL_BEHAVIOR_BUILTINS_H
#include "gdl/syntax/behavior.h"

#define GDL_AIR_NAME "Air" // Stands for an empty cell wherever a call takes a voxel's name.

enum { GDL_MAX_PARAMETERS = 3, GDL_SIGNATURE_BYTES = 96 };

typedef enum { GDL_ROLE_QUERY, GDL_ROLE_ACTION, GDL_ROLE_DECORATOR } GdlRole;

// What a string argument must name.
typedef enum {
    GDL_NAMES_ANYTHING,
    GDL_NAMES_KIND,         // An NPC, an Item or "Player".
    GDL_NAMES_SPAWNED_KIND, // An NPC or an Item.
    GDL_NAMES_VOXEL,        // Or "Air", or a colour.
    GDL_NAMES_LEVEL,
    GDL_NAMES_OUTCOME,
} GdlNaming;

typedef struct {
    const char *name; // NULL past the last parameter.
    GdlTypes types;
    GdlNaming naming;
    bool is_optional; // Only the last may be.
} GdlParameter;

struct GdlBuiltin {
    const char *name;
    GdlRole role;
    GdlTypes receiver; // Empty if it stands alone.
    GdlParameter parameters[GDL_MAX_PARAMETERS];
    GdlTypes result; // Of a query, besides None.
    const char *summary;

    // What a first tick may return, whatever the child does. An action that leaves this empty
    // succeeds or fails at once.
    GdlResults by_itself;
    GdlResults on_success, on_failure; // What a decorator makes of its child's result.
};

extern const GdlBuiltin gdl_builtins[]; // Ends in a row with no name.

const GdlBuiltin *gdl_builtin_find(const char *name); // In any letter case. NULL if unknown.
int gdl_builtin_parameter_count(const GdlBuiltin *builtin);
// Writes, for example, "Self.Count(kind, radius[, flag])".
void gdl_builtin_signature(const GdlBuiltin *builtin, char text[GDL_SIGNATURE_BYTES]);
#endif
