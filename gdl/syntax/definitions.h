// The top of the syntax tree. The parser fills in what is written, and the checker what follows
// from it. Only a game with no errors is whole: after a syntax error, any pointer may be NULL.
#ifndef GDL_SYNTAX_DEFINITIONS_H
#define GDL_SYNTAX_DEFINITIONS_H
#include "gdl/syntax/behavior.h"
#include "gdl/syntax/liquid.h"

typedef enum {
    GDL_KIND_VOXEL,
    GDL_KIND_HEIGHTMAP,
    GDL_KIND_VOLUMEMAP,
    GDL_KIND_LANDSCAPE,
    GDL_KIND_TREE,
    GDL_KIND_ITEM,
    GDL_KIND_NPC,
    GDL_KIND_PLAYER,
    GDL_KIND_LEVEL,
    GDL_KIND_DECORATOR,
    GDL_KIND_HANDLER,
    GDL_KIND_RULE,
    GDL_KIND_FUNCTION,
    GDL_KIND_DATA,
    GDL_KIND_SCREEN,
    GDL_KIND_COUNT,
} GdlKind;

extern const char *const gdl_kind_keywords[GDL_KIND_COUNT + 1]; // Ends in NULL.

typedef enum { GDL_FALLS_BY_LEVEL, GDL_FALLS_NEVER, GDL_FALLS_LOOSELY } GdlFalling;

typedef struct {
    GdlProperties properties; // The short form has just a "Color".
    GdlProperties attributes;
    CoreMaterialId material;
    const CoreGrid *model; // Of its shape, if that is a "Model" and sound.
    GdlLiquid liquid;
    double strength;
    double cooling; // In seconds. 0 if not given.
    GdlFalling falling;
    bool cracks;      // When it is damaged, in place of glowing.
    bool is_passable; // Aimed at, but walked through.
    bool is_checked;  // A "Palette" that names it may need it before its turn.
} GdlVoxel;

typedef struct {
    GdlProperties properties;
    CoreCell size; // Width, height and depth.
    uint32_t color;
    double scale;
    CoreVec3 center;
    const CoreGrid *model; // NULL if it is invisible.
} GdlAppearance;

// A model that turns about its own centre, on an object.
typedef struct {
    const char *name;
    GdlAppearance appearance;
    CoreVec3 joint;          // Where its centre is, in the cells of the object's model.
    double swing, nod, sway; // In degrees.
    bool follows_gaze;
} GdlPart;

typedef struct {
    GdlProperties properties;
    CoreVec3 center;
    bool is_third_person;
} GdlCamera;

typedef struct {
    const char *name;
    GdlName item;
} GdlSlot;

// An item, an NPC or the player. Once checked, it holds all that it has from its base too.
typedef struct {
    GdlName base;
    int ancestor_count;
    GdlAppearance appearance;
    GdlPart **parts;
    int part_count;
    GdlProperties attributes;
    bool is_static;
    GdlName tree;
    GdlCamera camera;
    GdlSlot **inventory;
    int slot_count;
} GdlObject;

typedef struct {
    GdlName landscape;
    GdlValue spawn_point; // Its type is 0 if it was left out.
    GdlProperties attributes;
    double gravity; // In cells a second, each second.
} GdlLevelSyntax;

// When a handler runs.
typedef struct {
    GdlValue event;
    GdlValue *needs; // The names of attributes.
    int need_count;
    bool is_for_cells;
    GdlName **voxels; // Of those cells. With none, it is for each that has the attributes.
    int voxel_count;
} GdlTrigger;

// Whom a rule runs for, or a screen is always shown to.
typedef struct {
    bool is_player;
    GdlName level; // If given, the only level in which it runs.
} GdlSubject;

typedef struct {
    GdlExpression *body;
    int32_t code;   // Its address, once compiled,
    int stack_size; // and the room that it needs. 0 until then.
} GdlFunction;

// Its definition's name is the kind and the name together, as "Recipe Planks".
typedef struct {
    const char *kind, *name;
    GdlName base;
    GdlProperties attributes; // Once checked, with those that it has from its base.
} GdlData;

typedef struct GdlRoutine GdlRoutine;

struct GdlDefinition {
    GdlKind kind;
    const char *name; // The player's is "Player".
    GdlPlace place;
    union {
        GdlVoxel *voxel;
        const GdlMap *map;
        const GdlLand *land;
        GdlTree *tree; // Also of a decorator, a handler and a rule.
        GdlObject *object;
        GdlLevelSyntax *level;
        GdlFunction *function;
        GdlData *data;
        struct GdlScreen *screen;
    };
    const GdlVariable **parameters;
    int parameter_count;
    GdlTrigger trigger;
    GdlSubject subject;
    const GdlRoutine *routine; // Its tree, compiled: for a handler, a rule and an object's tree.
};

static inline bool gdl_kind_is_object(GdlKind kind) {
    return kind == GDL_KIND_ITEM || kind == GDL_KIND_NPC || kind == GDL_KIND_PLAYER;
}

static inline bool gdl_kind_takes_parameters(GdlKind kind) {
    return kind == GDL_KIND_FUNCTION || kind == GDL_KIND_TREE || kind == GDL_KIND_DECORATOR ||
           kind == GDL_KIND_HANDLER || kind == GDL_KIND_SCREEN;
}

static inline bool gdl_kind_is_tree(GdlKind kind) {
    return kind == GDL_KIND_TREE || kind == GDL_KIND_DECORATOR || kind == GDL_KIND_HANDLER ||
           kind == GDL_KIND_RULE;
}
#endif
