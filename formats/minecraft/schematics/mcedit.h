// MCEdit's .schematic, whose blocks are numbers.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_MCEDIT_H
#define FORMATS_MINECRAFT_SCHEMATICS_MCEDIT_H
#include "formats/minecraft/schematics/build.h"

bool format_read_mcedit(FormatBuild *build, FormatNbt root);
#endif
