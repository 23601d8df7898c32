// A world's coarse cells.
//
// Up to the size of a section, a coarse cell is solid if any cell in it is, so that walls and roofs
// last. It has the highest block of its middle column, or failing that its highest of all. Slight
// things, such as plants and torches, count as air, and what stands in water as water.
//
// A wider cell reads just one of its chunks, so a far view costs by its pixels and not by its area.
#ifndef FORMATS_MINECRAFT_WORLD_COARSE_H
#define FORMATS_MINECRAFT_WORLD_COARSE_H
#include "formats/minecraft/world/store.h"

// As a source's `block`, for a detail above 0.
void format_read_coarse(FormatStoreReader *reader, CoreCell origin, int detail, CoreBlock *block);
CoreSounder format_sound_coarse;

CoreMaterialId format_seen_from_afar(const CorePalette *palette, CoreMaterialId id); // Or air.
#endif
