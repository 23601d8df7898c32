#include "formats/minecraft/schematics/litematic.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEAST_BITS = 2 };

typedef struct {
    char name[48]; // Made printable, for messages.
    int64_t low[3], size[3];
    FormatNbt words;
    const CoreMaterialId *ids;
    uint32_t id_count;
} Region;

static bool read_vector(FormatBuild *build, const Region *region, FormatNbt compound,
                        const char *name, int64_t vector[3]) {
    FormatNbt parts[3];
    format_nbt_members(format_nbt_member(compound, name), (const char *const[]){"x", "y", "z"}, 3,
                       parts);
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = format_nbt_integer(parts[axis], INT64_MAX);
        if (vector[axis] != (int32_t)vector[axis])
            return format_build_fail(build, "the region '%s' has no '%s'", region->name, name);
    }
    return true;
}

// An index may start in one word and end in the next.
static inline uint32_t index_at(FormatNbt words, uint64_t bit, int bits) {
    const unsigned shift = bit % 64;
    uint64_t value = format_nbt_long_at(words, bit / 64) >> shift;
    if (shift + (unsigned)bits > 64)
        value |= format_nbt_long_at(words, bit / 64 + 1) << (64 - shift);
    return (uint32_t)value & ((1U << bits) - 1);
}

static bool read_cells(FormatBuild *build, const Region *region, size_t volume) {
    int bits = LEAST_BITS;
    while (1U << bits < region->id_count) bits++;
    const uint64_t needed = ((uint64_t)volume * (uint64_t)bits + 63) / 64;
    const uint32_t count = region->words.type == FORMAT_NBT_LONGS ? region->words.count : 0;
    // Some writers leave a word to spare.
    if (count < needed || count > needed + 1)
        return format_build_fail(build,
                                 "the region '%s' has %u words of 'BlockStates', and its size "
                                 "needs %" PRIu64,
                                 region->name, count, needed);
    const int64_t *low = region->low, *size = region->size;
    uint64_t bit = 0;
    for (int64_t y = low[1]; volume && y < low[1] + size[1]; y++)
        for (int64_t z = low[2]; z < low[2] + size[2]; z++)
            for (int64_t x = low[0]; x < low[0] + size[0]; x++, bit += (uint64_t)bits) {
                const uint32_t index = index_at(region->words, bit, bits);
                if (index >= region->id_count)
                    return format_build_fail(
                        build,
                        "at %" PRId64 ",%" PRId64 ",%" PRId64
                        " the region '%s' has a block that is not in its palette",
                        x, y, z, region->name);
                if (!format_build_put(build, x, y, z, region->ids[index])) return false;
            }
    return true;
}

static bool read_region(FormatBuild *build, FormatWord name, FormatNbt compound) {
    Region region = {.words = format_nbt_member(compound, "BlockStates")};
    (void)snprintf(region.name, sizeof region.name, "%.*s", (int)name.length, name.at);
    core_make_printable(region.name);
    if (!read_vector(build, &region, compound, "Position", region.low) ||
        !read_vector(build, &region, compound, "Size", region.size))
        return false;
    // A negative side runs back from the position, but the cells still start at the lowest corner.
    for (int axis = 0; axis < 3; axis++) {
        if (region.size[axis] < 0) region.low[axis] += region.size[axis] + 1;
        region.size[axis] = llabs(region.size[axis]);
    }
    size_t volume;
    if (!format_build_add_box(build, region.size, &volume)) return false;
    const FormatNbt palette = format_nbt_member(compound, "BlockStatePalette");
    CoreMaterialId *ids = format_build_read_palette(build, palette, "BlockStatePalette");
    region.ids = ids;
    region.id_count = palette.count;
    const bool is_read = ids && read_cells(build, &region, volume);
    free(ids);
    return is_read;
}

bool format_read_litematic(FormatBuild *build, FormatNbt root) {
    FormatNbt regions = format_nbt_member(root, "Regions"), region;
    for (FormatWord name; format_nbt_next_member(&regions, &name, &region);)
        if (!read_region(build, name, region)) return false;
    return true;
}
