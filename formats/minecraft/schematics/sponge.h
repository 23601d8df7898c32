// Sponge's .schem, in versions 1 to 3, as WorldEdit saves it.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_SPONGE_H
#define FORMATS_MINECRAFT_SCHEMATICS_SPONGE_H
#include "formats/minecraft/schematics/build.h"

bool format_read_sponge(FormatBuild *build, FormatNbt root);
#endif
