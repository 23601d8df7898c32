#include "gdl/syntax/definitions.h"

const char *const gdl_kind_keywords[GDL_KIND_COUNT + 1] = {
    [GDL_KIND_VOXEL] = "Voxel",
    [GDL_KIND_HEIGHTMAP] = "Heightmap",
    [GDL_KIND_VOLUMEMAP] = "Volumemap",
    [GDL_KIND_LANDSCAPE] = "Landscape",
    [GDL_KIND_TREE] = "BehaviorTree",
    [GDL_KIND_ITEM] = "Item",
    [GDL_KIND_NPC] = "NPC",
    [GDL_KIND_PLAYER] = "Player",
    [GDL_KIND_LEVEL] = "Level",
    [GDL_KIND_DECORATOR] = "Decorator",
    [GDL_KIND_HANDLER] = "Handler",
    [GDL_KIND_RULE] = "Rule",
    [GDL_KIND_FUNCTION] = "Function",
    [GDL_KIND_DATA] = "Data",
    [GDL_KIND_SCREEN] = "Screen",
};

const char *const gdl_tree_keywords[] = {
    [GDL_TREE_SEQUENCE] = "Sequence",
    [GDL_TREE_SELECTOR] = "Selector",
    [GDL_TREE_PARALLEL] = "Parallel",
    [GDL_TREE_DECORATOR] = "Decorator",
    [GDL_TREE_LINK] = "Link",
    [GDL_TREE_CONDITION] = "Condition",
    [GDL_TREE_ACTION] = "Action",
    [GDL_TREE_LET] = "Let",
    [GDL_TREE_FOR_EACH] = "ForEach",
    [GDL_TREE_CHILD] = "Child",
    NULL,
};
