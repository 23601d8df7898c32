#include "formats/minecraft/world/draft.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { LEAST_BITS = 4 };

void format_draft_start(FormatChunkDraft *draft) {
    for (int i = draft->first; i < draft->end; i++) draft->sections[i] = (FormatDraftSection){0};
    draft->word_count = draft->end = 0;
    draft->first = FORMAT_MOST_SECTIONS;
}

void format_draft_free(FormatChunkDraft *draft) { free(draft->words); }

FormatDraftSection *format_draft_add_section(FormatChunkDraft *draft, int64_t y, CoreError *error) {
    if (y < FORMAT_LOWEST_SECTION || y >= FORMAT_LOWEST_SECTION + FORMAT_MOST_SECTIONS) {
        core_fail(error, "lies beyond the heights of any world");
        return NULL;
    }
    const int index = (int)y - FORMAT_LOWEST_SECTION;
    if (draft->sections[index].is_listed) {
        core_fail(error, "is listed twice");
        return NULL;
    }
    draft->sections[index].is_listed = true;
    draft->first = core_min(draft->first, index);
    draft->end = core_max(draft->end, index + 1);
    return &draft->sections[index];
}

// Lasts until the next call.
static void *make_room(FormatChunkDraft *draft, size_t bytes, int *place) {
    const int words = (int)((bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t));
    if (!CORE_RESERVE(draft->words, draft->word_capacity, draft->word_count + words)) return NULL;
    *place = draft->word_count;
    draft->word_count += words;
    return draft->words + *place;
}

static int count_padded_words(const FormatSection *section) {
    return (CORE_BLOCK_CELLS + section->per_word - 1) / section->per_word;
}

static void choose_width(FormatSection *section, int id_count) {
    section->bits = (uint8_t)core_max(format_bits_for(id_count), LEAST_BITS);
    section->per_word = 64 / section->bits;
    section->reciprocal = (uint16_t)(65536 / section->per_word + 1);
}

// Gives room for the words if there are several ids, and otherwise anything but NULL.
static uint64_t *set_ids(FormatChunkDraft *draft, FormatDraftSection *drafted,
                         const CoreMaterialId *ids, int count) {
    FormatSection *section = &drafted->section;
    void *room = make_room(draft, (size_t)count * sizeof *ids, &drafted->ids);
    if (!room) return NULL;
    memcpy(room, ids, (size_t)count * sizeof *ids);
    choose_width(section, count);
    section->id_count = (uint16_t)count;
    for (int i = 0; i < count; i++) {
        section->has_air |= ids[i] == CORE_AIR;
        const CoreMaterial *material = &draft->palette->materials[ids[i]];
        section->has_glow |= material->glow > 0;
        section->has_lamp |= material->glow > 0 && !format_is_vein(material);
        drafted->is_tinted |= format_blocks_is_tinted(draft->blocks, ids[i]);
    }
    if (count == 1) return room;
    return make_room(draft, (size_t)count_padded_words(section) * sizeof(uint64_t),
                     &drafted->words);
}

// Inlined, so that the usual widths have their own unrolled loops.
static inline __attribute__((always_inline)) void pack_at(const uint16_t *indices, int bits,
                                                          uint64_t *words) {
    const int per_word = 64 / bits;
    int cell = 0;
    for (; cell + per_word <= CORE_BLOCK_CELLS; cell += per_word) {
        uint64_t word = 0;
#pragma GCC unroll 16
        for (int i = 0; i < per_word; i++) word |= (uint64_t)indices[cell + i] << i * bits;
        *words++ = word;
    }
    if (cell < CORE_BLOCK_CELLS) *words = 0;
    for (int i = 0; cell + i < CORE_BLOCK_CELLS; i++)
        *words |= (uint64_t)indices[cell + i] << i * bits;
}

// Four indices at a stroke: two shifts close the gaps between them.
static void pack_nibbles(const uint16_t *indices, uint64_t *words) {
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell += 16) {
        uint64_t word = 0;
#pragma GCC unroll 4
        for (int i = 0; i < 16; i += 4) {
            const uint16_t *at = &indices[cell + i];
            uint64_t four =
                at[0] | (uint64_t)at[1] << 16 | (uint64_t)at[2] << 32 | (uint64_t)at[3] << 48;
            four |= four >> 12;
            word |= ((four & 0xff) | (four >> 24 & 0xff00)) << 4 * i;
        }
        *words++ = word;
    }
}

static void pack(const FormatSection *section, const uint16_t *indices, uint64_t *words) {
    if (section->bits == 4)
        pack_nibbles(indices, words);
    else if (section->bits == 5)
        pack_at(indices, 5, words);
    else
        pack_at(indices, section->bits, words);
}

// False if an index is past the ids. Every other index of a word is tested at once: it carries into
// its neighbour's place if it is too large.
static bool copy_padded(const FormatSection *section, FormatNbt longs, uint64_t *words) {
    const int bits = section->bits, count = count_padded_words(section);
    uint64_t ones = 0;
    for (int i = 0; i < section->per_word; i += 2) ones |= 1ULL << i * bits;
    const uint64_t fields = ones * ((1U << bits) - 1),
                   slack = ones * ((1U << bits) - section->id_count),
                   used = ~0ULL >> (64 - bits * section->per_word);
    const int in_last = CORE_BLOCK_CELLS - (count - 1) * section->per_word;
    uint64_t sums = 0;
    for (int i = 0; i < count; i++) {
        const uint64_t word = words[i] = format_nbt_long_at(longs, (size_t)i) &
                                         (i < count - 1 ? used : ~0ULL >> (64 - bits * in_last));
        sums |= ((word & fields) + slack) | ((word >> bits & fields) + slack);
    }
    return (sums & ones << bits) == 0;
}

// Before 1.16, an index may start in one word and end in the next. False as above.
static bool copy_unpadded(const FormatSection *section, FormatNbt longs, uint64_t *words) {
    uint16_t indices[CORE_BLOCK_CELLS];
    const unsigned bits = section->bits;
    bool is_sound = true;
    for (unsigned cell = 0; cell < CORE_BLOCK_CELLS; cell++) {
        const unsigned word = cell * bits / 64, shift = cell * bits % 64;
        uint64_t index = format_nbt_long_at(longs, word) >> shift;
        if (shift + bits > 64) index |= format_nbt_long_at(longs, word + 1) << (64 - shift);
        indices[cell] = (uint16_t)(index & ((1U << bits) - 1));
        is_sound &= indices[cell] < section->id_count;
    }
    pack(section, indices, words);
    return is_sound;
}

bool format_draft_set_packed(FormatChunkDraft *draft, FormatDraftSection *section,
                             const CoreMaterialId *ids, int count, FormatNbt longs,
                             CoreError *error) {
    uint64_t *words = set_ids(draft, section, ids, count);
    if (!words) return core_fail_out_of_memory(error);
    if (count == 1) return true;
    // The length tells the two packings apart, even where a tool has left the wrong version.
    const FormatSection *own = &section->section;
    const int64_t length = longs.type == FORMAT_NBT_LONGS ? longs.count : 0;
    const bool is_padded = length == count_padded_words(own);
    if (!is_padded && length != CORE_BLOCK_CELLS / 64 * own->bits)
        return core_fail(error, "has %lld words of blocks, which does not suit a palette of %d",
                         (long long)length, count);
    return (is_padded ? copy_padded(own, longs, words) : copy_unpadded(own, longs, words)) ||
           core_fail(error, "has a block that is not in its palette of %d", count);
}

bool format_draft_set_cells(FormatChunkDraft *draft, FormatDraftSection *section,
                            const FormatIndexedCells *cells, CoreError *error) {
    uint64_t *words = set_ids(draft, section, cells->ids, cells->id_count);
    if (words && cells->id_count > 1) pack(&section->section, cells->indices, words);
    return words || core_fail_out_of_memory(error);
}

bool format_draft_set_biomes(FormatChunkDraft *draft, FormatDraftSection *section,
                             const FormatBiome *biomes, int count, CoreError *error) {
    if (memcmp(biomes, biomes + 1, (size_t)count - 1) == 0) {
        CoreMaterialId *ids = (CoreMaterialId *)(draft->words + section->ids);
        for (int i = 0; i < section->section.id_count; i++)
            if (format_blocks_is_tinted(draft->blocks, ids[i]))
                ids[i] = format_blocks_in_biome(draft->blocks, ids[i], biomes[0]);
        return true;
    }
    void *room = make_room(draft, (size_t)count, &section->biomes);
    if (!room) return core_fail_out_of_memory(error);
    memcpy(room, biomes, (size_t)count);
    section->has_biomes = true;
    section->section.has_column_biomes = count == FORMAT_COLUMNS;
    return true;
}

static FormatSection settle(const FormatDraftSection *drafted, const uint64_t *words) {
    FormatSection section = drafted->section;
    if (section.id_count == section.has_air) return (FormatSection){0};
    section.ids = (const CoreMaterialId *)(words + drafted->ids);
    if (section.id_count > 1) section.words = words + drafted->words;
    if (drafted->has_biomes) section.biomes = (const FormatBiome *)(words + drafted->biomes);
    return section;
}

static CoreBox measure(const FormatChunkDraft *draft, int index) {
    const FormatSection section = settle(&draft->sections[index], draft->words);
    return section.ids ? format_section_box(&section) : (CoreBox){0};
}

static int32_t height_of(int index) { return (index + FORMAT_LOWEST_SECTION) * CORE_BLOCK_SIDE; }

FormatChunk *format_draft_finish(const FormatChunkDraft *draft, size_t *bytes) {
    int first = core_min(draft->first, draft->end), end = draft->end;
    CoreBox lowest = {0}, highest = {0};
    while (first < end && core_box_is_empty(lowest = measure(draft, first))) first++;
    while (first < end && core_box_is_empty(highest = measure(draft, end - 1))) end--;
    const size_t head = sizeof(FormatChunk) + (size_t)(end - first) * sizeof(FormatSection),
                 rest = first < end ? (size_t)draft->word_count * sizeof *draft->words : 0;
    FormatChunk *chunk = malloc(*bytes = head + rest);
    if (!chunk) return NULL;
    *chunk = (FormatChunk){0};
    if (draft->end) {
        chunk->floor_y = height_of(draft->first);
        chunk->ceiling_y = height_of(draft->end);
    }
    if (first == end) return chunk;
    chunk->low_y = height_of(first) + lowest.low.y;
    chunk->high_y = height_of(end - 1) + highest.high.y;
    chunk->first_section = first + FORMAT_LOWEST_SECTION;
    chunk->section_count = end - first;
    const uint64_t *words = memcpy((char *)chunk + head, draft->words, rest);
    for (int i = first; i < end; i++)
        chunk->sections[i - first] = settle(&draft->sections[i], words);
    return chunk;
}
