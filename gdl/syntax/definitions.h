// The top of the syntax tree. The parser fills in what is written, and the checker what follows
// from it. Only a game with no errors is whole: after a syntax error, any pointer may be NULL.
#ifndef GDL_SYNTAX_DEFINITIONS_H
#define GDL_SYNTAX_DEFINITIONS_H
#include "gdl/syntax/behavior.h"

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
    GDL_KIND_COUNT,
} GdlKind;

extern const char *const gdl_kind_keywords[GDL_KIND_COUNT + 1]; // Ends in NULL.

typedef struct {
    GdlProperties properties; // The short form has just a "Color".
    CoreMaterialId material;
    double strength;
    double cooling; // In seconds. 0 if not given.
} GdlVoxel;

typedef struct {
    GdlProperties properties;
    CoreCell size; // Width, height and depth.
    uint32_t color;
    double scale;
    CoreVec3 center;
    const bool *solid; // At (x * height + y) * depth + z. NULL for an invisible object.
} GdlAppearance;

typedef struct {
    GdlProperties properties;
    CoreVec3 center;
    bool is_third_person;
} GdlCamera;

typedef struct {
    const char *name;
    GdlName item;
} GdlSlot;

// An item, an NPC or the player.
typedef struct {
    GdlAppearance appearance;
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

struct GdlDefinition {
    GdlKind kind;
    const char *name; // The player's is "Player".
    GdlPlace place;
    union {
        GdlVoxel *voxel;
        const GdlMap *map;
        const GdlLand *land;
        GdlTree *tree;
        GdlObject *object;
        GdlLevelSyntax *level;
    };
};
#endif
