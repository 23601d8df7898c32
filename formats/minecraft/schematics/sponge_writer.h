// Writes version 2 of Sponge's .schem, which every WorldEdit since Minecraft 1.13 reads.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_SPONGE_WRITER_H
#define FORMATS_MINECRAFT_SCHEMATICS_SPONGE_WRITER_H
#include "formats/common/export.h"

FormatWriter format_sponge_write;
FormatWarner format_sponge_warn;
#endif
