// Finds the block of the table that an unknown one is most likely to look like.
#ifndef FORMATS_MINECRAFT_BLOCKS_GUESS_H
#define FORMATS_MINECRAFT_BLOCKS_GUESS_H
#include "formats/minecraft/blocks/table.h"

int format_guess_block(const FormatBlockTable *table, FormatWord name);
#endif
