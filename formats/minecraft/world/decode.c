#include "formats/minecraft/world/decode.h"

#include "formats/minecraft/world/draft.h"
#include "formats/minecraft/world/numbered.h"

#include <stdlib.h>

struct FormatDecoder {
    FormatChunkDraft draft;
    FormatMeanings *meanings;
    FormatNumberedSection numbered[1 + FORMAT_MOST_SECTIONS + 1]; // With air at each end.
};

FormatDecoder *format_decoder_create(FormatBlocks *blocks, const CorePalette *palette) {
    FormatDecoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder) return NULL;
    decoder->draft.blocks = blocks;
    decoder->draft.palette = palette;
    return decoder;
}

void format_decoder_destroy(FormatDecoder *decoder) {
    if (!decoder) return;
    format_draft_free(&decoder->draft);
    free(decoder->meanings);
    free(decoder);
}

// Biomes

// Since 1.18, each section has a palette of names.
static bool read_named_biomes(FormatChunkDraft *draft, FormatDraftSection *section, FormatNbt tag,
                              CoreError *error) {
    FormatNbt parts[2], name;
    format_nbt_members(tag, (const char *const[]){"palette", "data"}, 2, parts);
    const uint32_t count = parts[0].type == FORMAT_NBT_LIST ? parts[0].count : 0;
    if (count == 0 || count > FORMAT_COLUMNS)
        return core_fail(error, "has a palette of %u biomes", count);
    FormatBiome known[FORMAT_COLUMNS] = {0}, biomes[FORMAT_BIOME_CUBES];
    for (int i = 0; format_nbt_next_item(&parts[0], &name); i++)
        known[i] = format_blocks_biome(draft->blocks, format_nbt_string(name));
    if (count == 1) return format_draft_set_biomes(draft, section, known, 1, error);
    const unsigned bits = (unsigned)format_bits_for((int)count), per_word = 64 / bits;
    if (parts[1].type != FORMAT_NBT_LONGS ||
        parts[1].count != (FORMAT_BIOME_CUBES + per_word - 1) / per_word)
        return core_fail(error, "has biomes that do not suit their palette of %u", count);
    for (unsigned cube = 0; cube < FORMAT_BIOME_CUBES; cube++) {
        const uint64_t word = format_nbt_long_at(parts[1], cube / per_word);
        const uint64_t index = word >> cube % per_word * bits & ((1U << bits) - 1);
        if (index >= count)
            return core_fail(error, "has a biome that is not in its palette of %u", count);
        biomes[cube] = known[index];
    }
    return format_draft_set_biomes(draft, section, biomes, FORMAT_BIOME_CUBES, error);
}

static void look_up_biomes(const FormatBlocks *blocks, FormatNbt numbers, size_t first, int count,
                           FormatBiome *biomes) {
    const size_t width = numbers.type == FORMAT_NBT_BYTES ? 1 : 4;
    const uint8_t *at = numbers.at + first * width;
    for (int i = 0; i < count; i++, at += width)
        biomes[i] =
            i && memcmp(at, at - width, width) == 0
                ? biomes[i - 1]
                : format_blocks_numbered_biome(blocks, (int64_t)core_get_big(at, (int)width));
}

// Before that, the chunk has numbers: for its columns, or since 1.15 for cubes from its floor up.
// Where they are missing the game works them out anew, so that is no damage.
static bool read_numbered_biomes(FormatChunkDraft *draft, FormatNbt numbers, CoreError *error) {
    if ((numbers.type != FORMAT_NBT_BYTES && numbers.type != FORMAT_NBT_INTS) ||
        numbers.count < FORMAT_COLUMNS)
        return true;
    const bool has_columns = numbers.count == FORMAT_COLUMNS;
    const int count = has_columns ? FORMAT_COLUMNS : FORMAT_BIOME_CUBES,
              last = (int)(numbers.count / (uint32_t)count) - 1,
              floor = core_min(draft->first, -FORMAT_LOWEST_SECTION);
    FormatBiome biomes[FORMAT_COLUMNS];
    for (int i = draft->first, held = -1; i < draft->end; i++) {
        if (!draft->sections[i].is_tinted) continue;
        const int layer = core_min(i - floor, last);
        if (layer != held)
            look_up_biomes(draft->blocks, numbers, (size_t)layer * (size_t)count, count, biomes);
        held = layer;
        if (!format_draft_set_biomes(draft, &draft->sections[i], biomes, count, error))
            return false;
    }
    return true;
}

// Sections

static bool read_states(FormatChunkDraft *draft, FormatDraftSection *section, FormatNbt palette,
                        FormatNbt longs, CoreError *error) {
    const uint32_t count = palette.type == FORMAT_NBT_LIST ? palette.count : 0;
    if (count == 0 || count > FORMAT_MOST_SECTION_IDS)
        return core_fail(error, "has a palette of %u blocks", count);
    CoreMaterialId ids[FORMAT_MOST_SECTION_IDS];
    FormatNbt state;
    for (int i = 0; format_nbt_next_item(&palette, &state); i++)
        if (!format_blocks_of_nbt(draft->blocks, state, &ids[i]))
            return core_fail(error, "has a block with no name");
    return format_draft_set_packed(draft, section, ids, (int)count, longs, error);
}

enum { Y, STATES, BIOMES, OLD_PALETTE, OLD_STATES, BLOCKS, DATA, ADD, SECTION_TAGS };
static const char *const section_tags[SECTION_TAGS] = {
    "Y", "block_states", "biomes", "Palette", "BlockStates", "Blocks", "Data", "Add"};

static bool read_section(FormatDecoder *decoder, int64_t y, const FormatNbt tags[SECTION_TAGS],
                         CoreError *error) {
    FormatChunkDraft *draft = &decoder->draft;
    FormatDraftSection *section = format_draft_add_section(draft, y, error);
    if (!section) return false;
    FormatNbt parts[2] = {tags[OLD_PALETTE], tags[OLD_STATES]};
    if (tags[STATES].type)
        format_nbt_members(tags[STATES], (const char *const[]){"palette", "data"}, 2, parts);
    else if (!parts[0].type && !parts[1].type)
        return format_numbered_open(tags[BLOCKS], tags[DATA], tags[ADD],
                                    &decoder->numbered[1 + y - FORMAT_LOWEST_SECTION], error);
    return read_states(draft, section, parts[0], parts[1], error) &&
           (!section->is_tinted || !tags[BIOMES].type ||
            read_named_biomes(draft, section, tags[BIOMES], error));
}

// They come last, since a block may need those above it.
static bool read_numbered_sections(FormatDecoder *decoder, CoreError *error) {
    FormatChunkDraft *draft = &decoder->draft;
    for (int i = draft->first; i < draft->end; i++) {
        if (!decoder->numbered[1 + i].blocks) continue;
        if (!decoder->meanings) decoder->meanings = calloc(1, sizeof *decoder->meanings);
        if (!decoder->meanings) return core_fail_out_of_memory(error);
        FormatIndexedCells cells;
        format_numbered_read(&decoder->numbered[1 + i], draft->blocks, decoder->meanings, &cells);
        if (!format_draft_set_cells(draft, &draft->sections[i], &cells, error)) return false;
    }
    return true;
}

static bool read_sections(FormatDecoder *decoder, FormatNbt sections, CoreError *error) {
    FormatChunkDraft *draft = &decoder->draft;
    for (int i = draft->first; i < draft->end; i++)
        decoder->numbered[1 + i] = (FormatNumberedSection){0};
    format_draft_start(draft);
    if (sections.type && (sections.type != FORMAT_NBT_LIST ||
                          (sections.count && sections.item_type != FORMAT_NBT_COMPOUND)))
        return core_fail(error, "its sections are not a list of compounds");
    for (FormatNbt section, tags[SECTION_TAGS]; format_nbt_next_item(&sections, &section);) {
        format_nbt_members(section, section_tags, SECTION_TAGS, tags);
        if (!tags[STATES].type && !tags[OLD_PALETTE].type && !tags[OLD_STATES].type &&
            !tags[BLOCKS].type)
            continue; // It holds only light.
        const int64_t y = format_nbt_integer(tags[Y], INT64_MIN);
        if (y == INT64_MIN) return core_fail(error, "a section has no Y");
        if (!read_section(decoder, y, tags, error))
            return core_blame(error, "section %lld", (long long)y);
    }
    return read_numbered_sections(decoder, error);
}

// Chunks

static bool is_status(FormatNbt tag, const char *name) {
    static const char prefix[] = "minecraft:";
    FormatWord word = format_nbt_string(tag);
    const size_t skipped = sizeof prefix - 1;
    if (word.length > skipped && memcmp(word.at, prefix, skipped) == 0)
        word = (FormatWord){word.at + skipped, word.length - skipped};
    return format_word_is(word, name);
}

// There is no status before 1.13, which has two names of its own for the last. A finished chunk
// that is upgraded to 1.18 starts again, for the ground below 0, and notes how far it had come.
static bool is_finished(FormatNbt status, FormatNbt upgrade) {
    const FormatNbt reached = format_nbt_member(upgrade, "target_status");
    return !status.type || is_status(status, "full") || is_status(status, "postprocessed") ||
           is_status(status, "fullchunk") || is_status(reached, "heightmaps") ||
           is_status(reached, "spawn");
}

enum { LEVEL, STATUS, UPGRADE, X, Z, SECTIONS, OLD_SECTIONS, OLD_BIOMES, CHUNK_TAGS };
static const char *const chunk_tags[CHUNK_TAGS] = {
    "Level", "Status", "below_zero_retrogen", "xPos", "zPos", "sections", "Sections", "Biomes"};

bool format_decode_chunk(FormatDecoder *decoder, CoreBytes nbt, FormatDecoded *decoded,
                         CoreError *error) {
    *decoded = (FormatDecoded){0};
    FormatNbt root, tags[CHUNK_TAGS];
    if (!format_nbt_open(nbt.bytes, nbt.size, &root, error)) return false;
    format_nbt_members(root, chunk_tags, CHUNK_TAGS, tags);
    if (tags[LEVEL].type) format_nbt_members(tags[LEVEL], chunk_tags, CHUNK_TAGS, tags);
    decoded->has_place = tags[X].type && tags[Z].type;
    decoded->x = (int32_t)format_nbt_integer(tags[X], 0);
    decoded->z = (int32_t)format_nbt_integer(tags[Z], 0);
    if (!is_finished(tags[STATUS], tags[UPGRADE])) return true;
    if (!read_sections(decoder, tags[tags[SECTIONS].type ? SECTIONS : OLD_SECTIONS], error) ||
        !read_numbered_biomes(&decoder->draft, tags[OLD_BIOMES], error))
        return false;
    decoded->chunk = format_draft_finish(&decoder->draft, &decoded->bytes);
    return decoded->chunk || core_fail_out_of_memory(error);
}
