// A chunk in the making, whichever version its file has.
#ifndef FORMATS_MINECRAFT_WORLD_DRAFT_H
#define FORMATS_MINECRAFT_WORLD_DRAFT_H
#include "formats/minecraft/world/chunk.h"

// Its arrays are given as places in the draft's words, which may yet move.
typedef struct {
    FormatSection section;
    bool is_listed, is_tinted, has_biomes;
    int ids, words, biomes;
} FormatDraftSection;

// One thread's, for one chunk after another. Starts as {0} but for the first two.
typedef struct {
    FormatBlocks *blocks;
    const CorePalette *palette;
    uint64_t *words;
    int word_count, word_capacity;
    int first, end;                                    // Round the sections that are listed.
    FormatDraftSection sections[FORMAT_MOST_SECTIONS]; // From the lowest that there can be.
} FormatChunkDraft;

void format_draft_start(FormatChunkDraft *draft);
void format_draft_free(FormatChunkDraft *draft);

// Errors name neither the chunk nor the section.
// NULL if there can be none at that place, or it has one already.
FormatDraftSection *format_draft_add_section(FormatChunkDraft *draft, int64_t y, CoreError *error);

// A section needs one of these two. `longs` index the ids, padded or running across words.
bool format_draft_set_packed(FormatChunkDraft *draft, FormatDraftSection *section,
                             const CoreMaterialId *ids, int count, FormatNbt longs,
                             CoreError *error);
bool format_draft_set_cells(FormatChunkDraft *draft, FormatDraftSection *section,
                            const FormatIndexedCells *cells, CoreError *error);
// Then, if it is tinted: FORMAT_COLUMNS of them, or FORMAT_BIOME_CUBES.
bool format_draft_set_biomes(FormatChunkDraft *draft, FormatDraftSection *section,
                             const FormatBiome *biomes, int count, CoreError *error);

FormatChunk *format_draft_finish(const FormatChunkDraft *draft,
                                 size_t *bytes); // NULL if out of memory.

// That an index into so many things needs.
static inline int format_bits_for(int count) {
    return count > 1 ? 32 - __builtin_clz((unsigned)count - 1) : 0;
}
#endif
