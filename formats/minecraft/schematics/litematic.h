// Litematica's .litematic, which has any number of regions.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_LITEMATIC_H
#define FORMATS_MINECRAFT_SCHEMATICS_LITEMATIC_H
#include "formats/minecraft/schematics/build.h"

bool format_read_litematic(FormatBuild *build, FormatNbt root);
#endif
