#include "formats/minecraft/world/chunk.h"

CoreMaterialId format_section_tint(const FormatSection *section, FormatBlocks *blocks, int cell,
                                   CoreMaterialId id) {
    if (!section->biomes || !format_blocks_is_tinted(blocks, id)) return id;
    const int cube = (cell >> 2 & 3) | (cell >> 6 & 3) << 2 | (cell >> 10) << 4;
    return format_blocks_in_biome(
        blocks, id, section->biomes[section->has_column_biomes ? cell % FORMAT_COLUMNS : cube]);
}

// Inlined, so that the usual widths have their own unrolled loops.
static inline __attribute__((always_inline)) void expand(const uint64_t *words,
                                                         const CoreMaterialId *restrict ids,
                                                         int bits, CoreMaterialId *restrict cells) {
    const int per_word = 64 / bits;
    const uint64_t mask = (1U << bits) - 1;
    int cell = 0;
    for (; cell + per_word <= CORE_BLOCK_CELLS; cell += per_word) {
        const uint64_t word = *words++;
#pragma GCC unroll 16
        for (int i = 0; i < per_word; i++) cells[cell + i] = ids[word >> i * bits & mask];
    }
    for (int i = 0; cell + i < CORE_BLOCK_CELLS; i++)
        cells[cell + i] = ids[*words >> i * bits & mask];
}

void format_section_expand(const FormatSection *section, const CoreMaterialId *ids,
                           CoreBlock *block) {
    const CoreMaterialId first = ids[0];
    if (!section->words)
        for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) block->cells[cell] = first;
    else if (section->bits == 4)
        expand(section->words, ids, 4, block->cells);
    else if (section->bits == 5)
        expand(section->words, ids, 5, block->cells);
    else if (section->bits == 6)
        expand(section->words, ids, 6, block->cells);
    else
        expand(section->words, ids, section->bits, block->cells);
}

void format_section_read(const FormatSection *section, FormatBlocks *blocks, CoreBlock *block) {
    format_section_expand(section, section->ids, block);
    if (!section->biomes) return;
    CoreMaterialId plain = CORE_AIR; // The last that proved to have no tint.
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) {
        const CoreMaterialId id = block->cells[cell];
        if (id == plain) continue;
        if (format_blocks_is_tinted(blocks, id))
            block->cells[cell] = format_section_tint(section, blocks, cell, id);
        else
            plain = id;
    }
}

CoreBox format_section_box(const FormatSection *section) {
    if (!section->has_air) return core_box_cube(core_cell(0, 0, 0), CORE_BLOCK_LEVEL);
    CoreBlock block;
    format_section_expand(section, section->ids, &block);
    CoreMaterialId columns[FORMAT_COLUMNS] = {0};
    uint32_t occupied[3] = {0}; // A bit for each slice that has a solid cell.
    for (int y = 0; y < CORE_BLOCK_SIDE; y++) {
        const CoreMaterialId *layer = &block.cells[core_block_index(0, y, 0)];
        CoreMaterialId any = 0;
        for (int column = 0; column < FORMAT_COLUMNS; column++) {
            columns[column] |= layer[column];
            any |= layer[column];
        }
        occupied[1] |= (uint32_t)(any != 0) << y;
    }
    for (int column = 0; column < FORMAT_COLUMNS; column++) {
        occupied[0] |= (uint32_t)(columns[column] != 0) << column % CORE_BLOCK_SIDE;
        occupied[2] |= (uint32_t)(columns[column] != 0) << column / CORE_BLOCK_SIDE;
    }
    CoreBox box = {0};
    for (int axis = 0; axis < 3 && occupied[axis]; axis++) {
        box.low.at[axis] = __builtin_ctz(occupied[axis]);
        box.high.at[axis] = 32 - __builtin_clz(occupied[axis]);
    }
    return box;
}

int format_section_count_cells(const FormatSection *section) {
    if (!section->has_air) return CORE_BLOCK_CELLS;
    CoreBlock block;
    format_section_expand(section, section->ids, &block);
    int count = 0;
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) count += block.cells[cell] != CORE_AIR;
    return count;
}
