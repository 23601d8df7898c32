#include "formats/minecraft/world/numbered.h"

// Above a meaning's material.
enum { IS_SETTLED = 1 << 16, NEEDS_NEIGHBOURS = 1 << 17 };

static bool has_bytes(FormatNbt array, uint32_t count) {
    return array.type == FORMAT_NBT_BYTES && array.count == count;
}

bool format_numbered_open(FormatNbt blocks, FormatNbt data, FormatNbt add,
                          FormatNumberedSection *section, CoreError *error) {
    if (!has_bytes(blocks, CORE_BLOCK_CELLS) || !has_bytes(data, CORE_BLOCK_CELLS / 2) ||
        (add.type && !has_bytes(add, CORE_BLOCK_CELLS / 2)))
        return core_fail(error, "has Blocks, Data or Add of the wrong length");
    *section = (FormatNumberedSection){blocks.at, data.at, add.at};
    return true;
}

static unsigned half_byte(const uint8_t *bytes, int cell) {
    return bytes[cell / 2] >> cell % 2 * 4 & 15;
}

static uint16_t number_at(const FormatNumberedSection *section, int cell) {
    if (!section->blocks) return 0;
    return (uint16_t)((section->add ? half_byte(section->add, cell) << 12 : 0) |
                      (unsigned)section->blocks[cell] << 4 | half_byte(section->data, cell));
}

static CoreMaterialId read_among(const FormatNumberedSection *section, FormatBlocks *blocks,
                                 int index) {
    const int side = CORE_BLOCK_SIDE;
    uint16_t around[CORE_FACES] = {0};
    for (int face = 0; face < CORE_FACES; face++) {
        CoreCell cell = core_cell(index % side, index / side / side, index / side % side);
        cell.at[face / 2] += face % 2 ? 1 : -1;
        if (cell.x >= 0 && cell.x < side && cell.z >= 0 && cell.z < side)
            around[face] =
                number_at(section + (cell.y >> CORE_BLOCK_LEVEL), core_block_index_of(cell));
    }
    return format_blocks_of_number_among(blocks, number_at(section, index), around);
}

static CoreMaterialId read_slowly(const FormatNumberedSection *section, FormatBlocks *blocks,
                                  uint32_t *meaning, int cell) {
    const uint16_t number = number_at(section, cell);
    if (!*meaning)
        *meaning = format_blocks_need_neighbours(blocks, number)
                       ? NEEDS_NEIGHBOURS
                       : IS_SETTLED | format_blocks_of_number(blocks, number);
    return *meaning & IS_SETTLED ? (CoreMaterialId)*meaning : read_among(section, blocks, cell);
}

void format_numbered_read(const FormatNumberedSection *section, FormatBlocks *blocks,
                          FormatMeanings *meanings, CoreBlock *cells) {
    uint16_t numbers[CORE_BLOCK_CELLS];
    const uint8_t *ids = section->blocks, *data = section->data;
    for (size_t pair = 0; pair < CORE_BLOCK_CELLS / 2; pair++) {
        numbers[2 * pair] = (uint16_t)(ids[2 * pair] << 4 | (data[pair] & 15));
        numbers[2 * pair + 1] = (uint16_t)(ids[2 * pair + 1] << 4 | data[pair] >> 4);
    }
    for (int cell = 0; section->add && cell < CORE_BLOCK_CELLS; cell++)
        numbers[cell] = number_at(section, cell);
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) {
        uint32_t *meaning = &meanings->of[numbers[cell]];
        cells->cells[cell] = *meaning & IS_SETTLED ? (CoreMaterialId)*meaning
                                                   : read_slowly(section, blocks, meaning, cell);
    }
}
