// A column of sections in memory. Its cells stay packed as in a file, since most are never seen.
#ifndef FORMATS_MINECRAFT_WORLD_CHUNK_H
#define FORMATS_MINECRAFT_WORLD_CHUNK_H
#include "core/cells/source.h"
#include "formats/minecraft/blocks/blocks.h"

// A section's place is a signed byte.
enum { FORMAT_LOWEST_SECTION = -128, FORMAT_MOST_SECTIONS = 256 };
enum { FORMAT_COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE, FORMAT_BIOME_CUBES = 4 * 4 * 4 };
// Old palettes keep blocks that have gone, so they can be longer than a section has cells.
enum { FORMAT_MOST_SECTION_IDS = 2 * CORE_BLOCK_CELLS };

// 16 cells a side, in the order of a CoreBlock.
typedef struct {
    const CoreMaterialId *ids; // NULL if it is all air.
    const uint64_t *words;     // Of indices into those, lowest first. NULL if there is one id.
    const FormatBiome *biomes; // NULL if the ids need no more tinting.
    uint16_t id_count;
    uint8_t bits, per_word;
    uint16_t reciprocal;    // Of `per_word`, in 65,536ths and rounded up.
    bool has_column_biomes; // One for each column, and not for each cube of 4 cells a side.
    bool has_air, has_glow; // Among its ids, which need not all be in use.
    bool has_lamp;          // Some glow is not of a vein: see format_is_vein.
} FormatSection;

// A section before it is packed.
typedef struct {
    CoreMaterialId ids[CORE_BLOCK_CELLS];
    uint16_t indices[CORE_BLOCK_CELLS];
    int id_count;
} FormatIndexedCells;

// Lava, and faint things such as lichen, lie under nearly all land. Far faces could not afford to
// search for them as they do for torches.
static inline bool format_is_vein(const CoreMaterial *glowing) {
    return glowing->liquid || glowing->glow < 1;
}

// One allocation, with all that its sections point to.
typedef struct {
    int32_t low_y, high_y;            // Tightly round its solid cells, or equal if it has none.
    int32_t floor_y, ceiling_y;       // Round the sections that its file lists, even those of air.
    int first_section, section_count; // Those that hold its solid cells.
    FormatSection sections[];
} FormatChunk;

// The section that holds this height. NULL if it is all air. Accepts NULL.
static inline const FormatSection *format_chunk_section(const FormatChunk *chunk, int32_t y) {
    if (!chunk || y < chunk->first_section * CORE_BLOCK_SIDE) return NULL;
    const int index = (y >> CORE_BLOCK_LEVEL) - chunk->first_section;
    return index < chunk->section_count && chunk->sections[index].ids ? &chunk->sections[index]
                                                                      : NULL;
}

// Into its ids.
static inline unsigned format_section_index(const FormatSection *section, unsigned cell) {
    if (!section->words) return 0;
    const unsigned word = cell * section->reciprocal >> 16;
    return (unsigned)(section->words[word] >> (cell - word * section->per_word) * section->bits) &
           ((1U << section->bits) - 1);
}

CoreMaterialId format_section_tint(const FormatSection *section, FormatBlocks *blocks, int cell,
                                   CoreMaterialId id);
// With these in place of its own ids, and untinted.
void format_section_expand(const FormatSection *section, const CoreMaterialId *ids,
                           CoreBlock *block);
void format_section_read(const FormatSection *section, FormatBlocks *blocks, CoreBlock *block);

// Tightly round its solid cells, from its own corner.
CoreBox format_section_box(const FormatSection *section);
#endif
