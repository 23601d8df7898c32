#include "formats/minecraft/world/numbered.h"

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

typedef struct {
    const FormatNumberedSection *section;
    FormatBlocks *blocks;
    FormatMeanings *meanings;
    FormatIndexedCells *cells;
    uint16_t settled[CORE_BLOCK_CELLS]; // The numbers that have a place.
    int settled_count;
} Reading;

static __attribute__((noinline)) uint16_t find_place(Reading *reading, int cell) {
    const uint16_t number = number_at(reading->section, cell);
    const bool is_settled = !format_blocks_need_neighbours(reading->blocks, number);
    const CoreMaterialId id = is_settled ? format_blocks_of_number(reading->blocks, number)
                                         : read_among(reading->section, reading->blocks, cell);
    uint16_t *place = &reading->meanings->of_material[id];
    if (!*place) {
        reading->cells->ids[reading->cells->id_count++] = id;
        *place = (uint16_t)reading->cells->id_count;
    }
    if (is_settled) {
        reading->meanings->of_number[number] = *place;
        reading->settled[reading->settled_count++] = number;
    }
    return *place;
}

// A loop that the compiler turns into vectors.
static void list_numbers(const uint8_t *restrict ids, const uint8_t *restrict data,
                         uint16_t *restrict numbers) {
    for (size_t pair = 0; pair < CORE_BLOCK_CELLS / 2; pair++) {
        numbers[2 * pair] = (uint16_t)(ids[2 * pair] << 4 | (data[pair] & 15));
        numbers[2 * pair + 1] = (uint16_t)(ids[2 * pair + 1] << 4 | data[pair] >> 4);
    }
}

void format_numbered_read(const FormatNumberedSection *section, FormatBlocks *blocks,
                          FormatMeanings *meanings, FormatIndexedCells *cells) {
    Reading reading = {section, blocks, meanings, cells, .settled_count = 0};
    uint16_t *indices = cells->indices;
    list_numbers(section->blocks, section->data, indices);
    for (int cell = 0; section->add && cell < CORE_BLOCK_CELLS; cell++)
        indices[cell] = number_at(section, cell);
    cells->id_count = 0;
#pragma GCC unroll 8
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) {
        const uint16_t place = meanings->of_number[indices[cell]];
        indices[cell] =
            (uint16_t)((__builtin_expect(place != 0, 1) ? place : find_place(&reading, cell)) - 1);
    }
    for (int i = 0; i < reading.settled_count; i++) meanings->of_number[reading.settled[i]] = 0;
    for (int i = 0; i < cells->id_count; i++) meanings->of_material[cells->ids[i]] = 0;
}
