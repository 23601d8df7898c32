// The names that scripts give to what a cell holds: "Oak", "Air", "#F80" and "Oak:east:flipped".
#ifndef GAME_STATE_VOXEL_NAMES_H
#define GAME_STATE_VOXEL_NAMES_H
#include "game/state/state.h"

typedef struct {
    CoreMaterialId base; // Of a Voxel. Air for air, and for a colour.
    bool is_color, has_pose;
    uint32_t color;
    CorePose pose;
} GameVoxelName;

bool game_read_voxel_name(const Game *game, const GdlString *text, GameVoxelName *name);
// Adds it to the palette if need be. False if it names nothing, or the palette is full.
bool game_read_material(Game *game, const GdlString *text, CoreMaterialId *material);
#endif
