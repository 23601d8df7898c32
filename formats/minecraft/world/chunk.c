#include "formats/minecraft/world/chunk.h"

#include "core/cells/block_box.h"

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
    // Few cells are tinted, so they are sought four at a time.
    CoreMaterialId is_tinted[FORMAT_MOST_SECTION_IDS];
    CoreBlock flags;
    is_tinted[0] = 0;
    for (int i = 0; i < section->id_count; i++)
        is_tinted[i] = format_blocks_is_tinted(blocks, section->ids[i]);
    format_section_expand(section, is_tinted, &flags);
    for (int first = 0; first < CORE_BLOCK_CELLS; first += 4) {
        uint64_t four;
        memcpy(&four, &flags.cells[first], sizeof four);
        for (int cell = first; four && cell < first + 4; cell++)
            block->cells[cell] = format_section_tint(section, blocks, cell, block->cells[cell]);
    }
}

CoreBox format_section_box(const FormatSection *section) {
    if (!section->has_air) return core_box_cube(core_cell(0, 0, 0), CORE_BLOCK_LEVEL);
    CoreBlock block;
    format_section_expand(section, section->ids, &block);
    return core_block_box(block.cells);
}
