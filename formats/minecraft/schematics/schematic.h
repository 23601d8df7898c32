// Minecraft's builds: Sponge's .schem, Litematica's, MCEdit's .schematic, and the game's
// structures.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_SCHEMATIC_H
#define FORMATS_MINECRAFT_SCHEMATICS_SCHEMATIC_H
#include "formats/common/model.h"

bool format_sponge_probe(CoreBytes start);
bool format_mcedit_probe(CoreBytes start);
bool format_litematic_probe(CoreBytes start);
bool format_structure_probe(CoreBytes start);

// Any of the four, since they are often given one another's extensions.
FormatModel *format_schematic_read(const FormatInput *input, CoreError *error);
#endif
