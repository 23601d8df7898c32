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
};
