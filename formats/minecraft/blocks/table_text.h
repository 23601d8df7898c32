// Reads the text of the table of blocks: our own, and then the user's.
#ifndef FORMATS_MINECRAFT_BLOCKS_TABLE_TEXT_H
#define FORMATS_MINECRAFT_BLOCKS_TABLE_TEXT_H
#include "formats/minecraft/blocks/table.h"

// `additions` may be {0}. An error gives `name` and the line. Free the table whatever the result.
bool format_table_read(FormatBlockTable *table, CoreBytes additions, const char *name,
                       CoreError *error);
#endif
