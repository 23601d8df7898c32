#include "formats/minecraft/schematics/mcedit.h"

enum { IDS, DATA, HIGH_BITS, BIOMES, MATERIALS, MEMBERS };

typedef struct {
    FormatNbt members[MEMBERS];
    int64_t size[3];
} Schematic;

static uint16_t number_at(const Schematic *schematic, size_t index) {
    const FormatNbt *members = schematic->members;
    const unsigned high = index / 2 < members[HIGH_BITS].count
                              ? members[HIGH_BITS].at[index / 2] >> 4 * (index % 2) & 15
                              : 0;
    return (uint16_t)(high << 12 | (unsigned)members[IDS].at[index] << 4 |
                      (members[DATA].at[index] & 15));
}

static CoreMaterialId block_at(FormatBuild *build, const Schematic *schematic, size_t index,
                               const int64_t place[3]) {
    const uint16_t number = number_at(schematic, index);
    if (number == 0) return CORE_AIR;
    if (!format_blocks_need_neighbours(build->blocks, number))
        return format_blocks_of_number(build->blocks, number);
    const int64_t *size = schematic->size;
    const size_t steps[3] = {1, (size_t)(size[0] * size[2]), (size_t)size[0]};
    uint16_t around[CORE_FACES] = {0};
    for (int face = 0; face < CORE_FACES; face++) {
        const int axis = face / 2;
        if (place[axis] != (face % 2 ? size[axis] - 1 : 0))
            around[face] =
                number_at(schematic, face % 2 ? index + steps[axis] : index - steps[axis]);
    }
    return format_blocks_of_number_among(build->blocks, number, around);
}

static bool read_cells(FormatBuild *build, const Schematic *schematic) {
    const int64_t *size = schematic->size;
    const FormatNbt biomes = schematic->members[BIOMES];
    size_t index = 0;
    for (int64_t y = 0; y < size[1]; y++)
        for (int64_t z = 0; z < size[2]; z++)
            for (int64_t x = 0; x < size[0]; x++) {
                CoreMaterialId id = block_at(build, schematic, index++, (int64_t[]){x, y, z});
                if (id && biomes.count == size[0] * size[2])
                    id = format_blocks_in_biome(
                        build->blocks, id,
                        format_blocks_numbered_biome(build->blocks, biomes.at[x + z * size[0]]));
                if (!format_build_put(build, x, y, z, id)) return false;
            }
    return true;
}

bool format_read_mcedit(FormatBuild *build, FormatNbt root) {
    static const char *const names[MEMBERS] = {"Blocks", "Data", "AddBlocks", "Biomes",
                                               "Materials"};
    Schematic schematic;
    FormatNbt *members = schematic.members;
    format_nbt_members(root, names, MEMBERS, members);
    size_t volume;
    if (!format_build_read_size(build, root, schematic.size, &volume)) return false;
    for (int i = IDS; i <= BIOMES; i++) {
        if (members[i].type != FORMAT_NBT_BYTES) members[i] = (FormatNbt){0};
        if (i <= DATA && members[i].count != volume)
            return format_build_fail(build, "'%s' has %u bytes, and its size needs %zu", names[i],
                                     members[i].count, volume);
    }
    if (members[MATERIALS].type && !format_word_is(format_nbt_string(members[MATERIALS]), "Alpha"))
        core_warn(build->host, "%s: it is not from the Java edition, so some blocks may be wrong",
                  build->name);
    return volume == 0 || read_cells(build, &schematic);
}
