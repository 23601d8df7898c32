#include "formats/minecraft/schematics/build.h"

#include "core/base/c_locale.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool format_build_fail(const FormatBuild *build, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return core_fail(build->error, "%s: %s", build->name, cause);
}

bool format_build_add_box(FormatBuild *build, const int64_t size[3], size_t *volume) {
    const double cells = (double)size[0] * (double)size[1] * (double)size[2];
    if ((double)build->volume + cells > FORMAT_MOST_BUILD_CELLS)
        return format_build_fail(build,
                                 "a box of %" PRId64 "x%" PRId64 "x%" PRId64
                                 " takes it past the limit of %d cells",
                                 size[0], size[1], size[2], FORMAT_MOST_BUILD_CELLS);
    *volume = (size_t)cells;
    build->volume += *volume;
    return true;
}

bool format_build_read_size(FormatBuild *build, FormatNbt compound, int64_t size[3],
                            size_t *volume) {
    static const char *const names[] = {"Width", "Height", "Length"};
    FormatNbt sides[3];
    format_nbt_members(compound, names, 3, sides);
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = format_nbt_integer(sides[axis], -1);
        if (sides[axis].type == FORMAT_NBT_SHORT) size[axis] &= UINT16_MAX;
        if (size[axis] < 0) return format_build_fail(build, "it has no '%s'", names[axis]);
    }
    return format_build_add_box(build, size, volume);
}

bool format_build_start_row(FormatBuild *build, int64_t x, int64_t y, int64_t z) {
    // Which refuses a cell outside the world.
    if (!format_cells_set(build->cells, x, y, z, CORE_AIR, build->error)) return false;
    const CoreCell start = core_cell((int32_t)x & -CORE_BLOCK_SIDE, (int32_t)y, (int32_t)z);
    build->row = format_cells_block(build->cells, start, build->error) + core_block_index_of(start);
    for (int axis = 0; axis < 3; axis++) build->row_start[axis] = start.at[axis];
    return true;
}

static bool read_state(FormatBuild *build, FormatNbt state, CoreMaterialId *id) {
    const FormatWord name = format_nbt_string(format_nbt_member(state, "Name"));
    if (!build->may_be_old || name.length == 0)
        return format_blocks_of_nbt(build->blocks, state, id);
    char text[512];
    (void)snprintf(text, sizeof text, "%.*s[", (int)name.length, name.at);
    FormatNbt properties = format_nbt_member(state, "Properties"), member;
    for (FormatWord key; format_nbt_next_member(&properties, &key, &member);) {
        const FormatWord value = format_nbt_string(member);
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%.*s=%.*s,",
                       (int)key.length, key.at, (int)value.length, value.at);
    }
    *id = format_blocks_of_old_text(build->blocks, format_word(text));
    return true;
}

CoreMaterialId *format_build_read_palette(FormatBuild *build, FormatNbt list, const char *name) {
    if (list.type != FORMAT_NBT_LIST || list.count > FORMAT_MOST_PALETTE_ENTRIES) {
        format_build_fail(build, "it needs a list '%s' of at most %d blocks", name,
                          FORMAT_MOST_PALETTE_ENTRIES);
        return NULL;
    }
    CoreMaterialId *ids = calloc((size_t)list.count + 1, sizeof *ids);
    if (!ids) {
        core_fail_out_of_memory(build->error);
        core_blame(build->error, "%s", build->name);
        return NULL;
    }
    FormatNbt state;
    for (int entry = 0; format_nbt_next_item(&list, &state); entry++)
        if (!read_state(build, state, &ids[entry])) {
            format_build_fail(build, "entry %d of '%s' has no name", entry, name);
            free(ids);
            return NULL;
        }
    return ids;
}
