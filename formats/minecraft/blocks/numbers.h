// Before 1.13 a block was a number: 16 times its id, plus four bits of data.
#ifndef FORMATS_MINECRAFT_BLOCKS_NUMBERS_H
#define FORMATS_MINECRAFT_BLOCKS_NUMBERS_H
#include "formats/minecraft/blocks/table.h"

typedef struct {
    int block; // -1 if the table has no such id.
    int state;
} FormatBlockState;

FormatBlockState format_state_of_number(const FormatBlockTable *table, uint16_t number);
// With what the game of that time took from its neighbours, which are in the order of faces.
FormatBlockState format_state_among(const FormatBlockTable *table, uint16_t number,
                                    const uint16_t around[CORE_FACES]);
// From a name of that time, and text such as "variant=birch,axis=x]". The block is -1 if the name
// means today what it did then.
FormatBlockState format_state_of_old_name(const FormatBlockTable *table, FormatWord name,
                                          FormatWord properties);
#endif
