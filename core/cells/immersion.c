#include "core/cells/immersion.h"

// Amid a thicket, the answer is that of the cell above.
enum { BOTTOM = 2, TOP = 3, TALLEST_THICKET = 32 };

CoreMaterialId core_liquid_round(const CorePalette *palette, CoreCellReader *read, void *context,
                                 CoreCell cell) {
    for (int rise = 0; rise < TALLEST_THICKET; rise++, cell.y++) {
        const CoreMaterialId own = read(context, cell);
        if (!core_geometry_of(palette, own) || palette->materials[own].liquid) break;
        const unsigned covers = core_material_covers(palette, own);
        if (rise > 0 && covers >> BOTTOM & 1) break;
        CoreMaterialId liquid = CORE_AIR;
        for (int face = 0; face < CORE_FACES; face++) {
            if (covers >> face & 1) continue;
            CoreCell next = cell;
            next.at[face / 2] += face & 1 ? 1 : -1;
            const CoreMaterialId id =
                core_box_contains(core_box_world(), next) ? read(context, next) : CORE_AIR;
            if (id == CORE_AIR && face != TOP) return CORE_AIR;
            if (face != BOTTOM && palette->materials[id].liquid && !core_geometry_of(palette, id))
                liquid = id;
        }
        if (liquid || covers >> TOP & 1 || cell.y + 1 == core_box_world().high.y) return liquid;
    }
    return CORE_AIR;
}
