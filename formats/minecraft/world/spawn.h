// What a save's level.dat says of where players start.
#ifndef FORMATS_MINECRAFT_WORLD_SPAWN_H
#define FORMATS_MINECRAFT_WORLD_SPAWN_H
#include "core/math/cell.h"
#include "formats/minecraft/world/place.h"

// In the overworld. False if it does not say; the host is warned if the file is unsound.
bool format_read_spawn(const FormatInput *input, const FormatPlace *place, CoreCell *spawn);
#endif
