// The sections of a chunk from before 1.13, whose blocks are numbers.
#ifndef FORMATS_MINECRAFT_WORLD_NUMBERED_H
#define FORMATS_MINECRAFT_WORLD_NUMBERED_H
#include "formats/minecraft/world/chunk.h"

// A byte for each cell, and half a byte for its data and for the high bits of its id.
typedef struct {
    const uint8_t *blocks, *data, *add; // The first is NULL if it is all air, and the last if 0.
} FormatNumberedSection;

// The error names no section.
bool format_numbered_open(FormatNbt blocks, FormatNbt data, FormatNbt add,
                          FormatNumberedSection *section, CoreError *error);

// 1 more than the index that each has in the section at hand. Zeros between uses.
typedef struct {
    uint16_t of_number[UINT16_MAX + 1], of_material[CORE_MAX_MATERIALS];
} FormatMeanings;

// `section` has the one below and the one above on either side of it in memory. Neighbours in other
// chunks count as unknown.
void format_numbered_read(const FormatNumberedSection *section, FormatBlocks *blocks,
                          FormatMeanings *meanings, FormatIndexedCells *cells);
#endif
