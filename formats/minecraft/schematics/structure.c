#include "formats/minecraft/schematics/structure.h"

#include <stdlib.h>

static bool read_blocks(FormatBuild *build, FormatNbt blocks, const CoreMaterialId *ids,
                        uint32_t id_count) {
    FormatNbt block, members[2], item = {0};
    for (uint32_t number = 0; format_nbt_next_item(&blocks, &block); number++) {
        format_nbt_members(block, (const char *const[]){"pos", "state"}, 2, members);
        const int64_t state = format_nbt_integer(members[1], -1);
        if (members[0].count != 3 || members[0].item_type != FORMAT_NBT_INT)
            return format_build_fail(build, "block %u has no 'pos'", number);
        if (state < 0 || state >= id_count)
            return format_build_fail(build, "block %u has a 'state' that is not in its palette",
                                     number);
        int64_t place[3];
        for (int axis = 0; axis < 3; axis++) {
            format_nbt_next_item(&members[0], &item);
            place[axis] = format_nbt_integer(item, 0);
        }
        if (!format_build_put(build, place[0], place[1], place[2], ids[state])) return false;
    }
    return true;
}

bool format_read_structure(FormatBuild *build, FormatNbt root) {
    FormatNbt members[3];
    format_nbt_members(root, (const char *const[]){"blocks", "palette", "palettes"}, 3, members);
    // The game picks one of several at random, as for the wood of a shipwreck.
    if (!members[1].type) format_nbt_next_item(&members[2], &members[1]);
    CoreMaterialId *ids = format_build_read_palette(build, members[1], "palette");
    const bool is_read = ids && read_blocks(build, members[0], ids, members[1].count);
    free(ids);
    return is_read;
}
