// Small pictures of voxels and objects. Each is painted for the very size at which it is drawn,
// and then kept.
#ifndef ENGINE_HUD_ICONS_H
#define ENGINE_HUD_ICONS_H
#include "core/cells/material.h"
#include "game/state/options.h"
#include "ui/brush.h"

enum {
    ENGINE_MAX_ICON_SIDE = 1024,   // A larger icon is stretched.
    ENGINE_ICON_BUDGET = 16 << 20, // Bytes. Past it, all are painted afresh.
};

typedef struct EngineIcon EngineIcon;

// Starts as {0}. For one palette.
typedef struct {
    EngineIcon *at;
    int count, capacity;
    CoreIndex index;
    size_t bytes;
    uint64_t paintings; // Since it was new.
} EngineIcons;

void engine_icons_free(EngineIcons *icons);

// Each fills the largest square in the middle of the area. When out of memory, it draws nothing.
void engine_material_icon_draw(const UiBrush *brush, EngineIcons *icons, const CorePalette *palette,
                               CoreMaterialId material, UiArea area, double opacity);
// `kind` names an Item, a Voxel (in any pose that is in use), an NPC, "Player" or a colour. False,
// with nothing drawn, if it names nothing that can be seen.
bool engine_named_icon_draw(const UiBrush *brush, EngineIcons *icons, Game *game, const char *kind,
                            UiArea area, double opacity);
#endif
