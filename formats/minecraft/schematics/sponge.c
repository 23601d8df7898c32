#include "formats/minecraft/schematics/sponge.h"

#include "core/math/maths.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NEWEST_VERSION = 3, UNLISTED = -1 };

// A run of varints, and what each stands for.
typedef struct {
    const char *name;
    CoreByteReader data;
    int32_t *meanings; // NULL if there is no palette.
    uint32_t count;
} Stream;

typedef int32_t Meaning(FormatBuild *build, FormatWord name);

static int32_t block_of(FormatBuild *build, FormatWord name) {
    return (build->may_be_old ? format_blocks_of_old_text : format_blocks_of_text)(build->blocks,
                                                                                   name);
}

static int32_t biome_of(FormatBuild *build, FormatWord name) {
    return format_blocks_biome(build->blocks, name);
}

static bool read_palette(FormatBuild *build, FormatNbt palette, Meaning *meaning, Stream *stream) {
    if (palette.type != FORMAT_NBT_COMPOUND) return true;
    FormatWord name;
    FormatNbt value;
    for (FormatNbt rest = palette; format_nbt_next_member(&rest, &name, &value);) {
        const int64_t index = format_nbt_integer(value, -1);
        if (index < 0 || index >= FORMAT_MOST_PALETTE_ENTRIES)
            return format_build_fail(build,
                                     "the palette of '%s' has an index that is not from 0 to %d",
                                     stream->name, FORMAT_MOST_PALETTE_ENTRIES - 1);
        stream->count = (uint32_t)core_max((int)stream->count, (int)index + 1);
    }
    stream->meanings = malloc((stream->count + 1) * sizeof *stream->meanings);
    if (!stream->meanings)
        return core_fail_out_of_memory(build->error) || core_blame(build->error, "%s", build->name);
    for (uint32_t index = 0; index < stream->count; index++) stream->meanings[index] = UNLISTED;
    while (format_nbt_next_member(&palette, &name, &value))
        stream->meanings[format_nbt_integer(value, 0)] = meaning(build, name);
    return true;
}

static Stream stream_of(FormatNbt compound, const char *name) {
    const FormatNbt data = format_nbt_member(compound, name);
    return (Stream){
        name, {data.at, data.type == FORMAT_NBT_BYTES ? data.count : 0, false}, NULL, 0};
}

static inline bool take_index(Stream *stream, uint32_t *index) {
    if (stream->data.left && *stream->data.at < 0x80) {
        *index = *stream->data.at++;
        stream->data.left--;
        return true;
    }
    CoreVarint number = 0;
    const bool is_taken = core_take_varint(&stream->data, 32, &number);
    *index = number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
    return is_taken;
}

// A biome that is missing or unlisted only leaves the usual colours.
static inline FormatBiome take_biome(Stream *biomes) {
    uint32_t index;
    return take_index(biomes, &index) && index < biomes->count
               ? (FormatBiome)core_max(biomes->meanings[index], 0)
               : 0;
}

static bool read_layer(FormatBuild *build, const int64_t size[3], int64_t y, Stream *blocks,
                       Stream *biomes) {
    for (int64_t z = 0; z < size[2]; z++)
        for (int64_t x = 0; x < size[0]; x++) {
            uint32_t index;
            const bool is_taken = take_index(blocks, &index);
            // With no palette, version 1 holds the game's own numbers.
            int32_t id =
                blocks->meanings && index < blocks->count ? blocks->meanings[index] : UNLISTED;
            if (!blocks->meanings && index <= UINT16_MAX)
                id = format_blocks_of_number(build->blocks, (uint16_t)index);
            if (!is_taken || id == UNLISTED)
                return format_build_fail(build, "at %" PRId64 ",%" PRId64 ",%" PRId64 " '%s' %s", x,
                                         y, z, blocks->name,
                                         is_taken ? "has a block that is not in its palette"
                                                  : "is damaged, or ends too soon");
            if (biomes->meanings)
                id = format_blocks_in_biome(build->blocks, (CoreMaterialId)id, take_biome(biomes));
            if (!format_build_put(build, x, y, z, (CoreMaterialId)id)) return false;
        }
    return true;
}

static bool read_cells(FormatBuild *build, FormatNbt root, Stream *blocks, Stream *biomes,
                       bool has_flat_biomes) {
    int64_t size[3];
    size_t volume;
    if (!format_build_read_size(build, root, size, &volume)) return false;
    const CoreByteReader first_biomes = biomes->data;
    for (int64_t y = 0; volume && y < size[1]; y++) {
        if (has_flat_biomes) biomes->data = first_biomes;
        if (!read_layer(build, size, y, blocks, biomes)) return false;
    }
    return blocks->data.left == 0 ||
           format_build_fail(build, "'%s' holds more than the %zu blocks of its size", blocks->name,
                             volume);
}

bool format_read_sponge(FormatBuild *build, FormatNbt root) {
    const int64_t version = format_nbt_integer(format_nbt_member(root, "Version"), 1);
    if (version < 1 || version > NEWEST_VERSION)
        return format_build_fail(
            build, "it is a Sponge schematic of version %" PRId64 ", and only 1 to %d are known",
            version, NEWEST_VERSION);
    const bool is_nested = version == NEWEST_VERSION;
    const FormatNbt of_blocks = is_nested ? format_nbt_member(root, "Blocks") : root;
    const FormatNbt of_biomes = is_nested ? format_nbt_member(root, "Biomes") : root;
    if (!of_blocks.type) return true; // It may hold only entities.
    Stream blocks = stream_of(of_blocks, is_nested ? "Data" : "BlockData");
    Stream biomes = stream_of(of_biomes, is_nested ? "Data" : "BiomeData");
    const bool is_read =
        read_palette(build, format_nbt_member(of_blocks, "Palette"), block_of, &blocks) &&
        (blocks.meanings || version == 1 || format_build_fail(build, "it has no 'Palette'")) &&
        read_palette(build, format_nbt_member(of_biomes, is_nested ? "Palette" : "BiomePalette"),
                     biome_of, &biomes) &&
        read_cells(build, root, &blocks, &biomes, !is_nested);
    free(blocks.meanings);
    free(biomes.meanings);
    return is_read;
}
