// The game's own .nbt, as a structure block saves it.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_STRUCTURE_H
#define FORMATS_MINECRAFT_SCHEMATICS_STRUCTURE_H
#include "formats/minecraft/schematics/build.h"

bool format_read_structure(FormatBuild *build, FormatNbt root);
#endif
