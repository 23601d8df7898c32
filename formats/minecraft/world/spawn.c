#include "formats/minecraft/world/spawn.h"

#include "core/os/path.h"
#include "formats/common/inflate.h"
#include "formats/minecraft/nbt/nbt.h"

enum { MOST_LEVEL_BYTES = 32 << 20 }; // Mods list all their blocks in it.

static bool is_plausible(int64_t coordinate) {
    return coordinate >= CORE_WORLD_MIN / 2 && coordinate <= CORE_WORLD_MAX / 2;
}

static bool find_spawn(FormatNbt root, CoreCell *spawn) {
    FormatNbt tags[4];
    format_nbt_members(format_nbt_member(root, "Data"),
                       (const char *const[]){"SpawnX", "SpawnY", "SpawnZ", "spawn"}, 4, tags);
    FormatNbt position = format_nbt_member(tags[3], "pos"); // Since 1.21.9.
    for (int axis = 0; axis < 3; axis++) {
        (void)format_nbt_next_item(&position, &tags[axis]);
        const int64_t number = format_nbt_integer(tags[axis], INT64_MAX);
        if (!is_plausible(number)) return false;
        spawn->at[axis] = (int32_t)number;
    }
    return true;
}

bool format_read_spawn(const FormatInput *input, const FormatPlace *place, CoreCell *spawn) {
    if (place->copy.files) {
        *spawn = place->copy.head.spawn;
        return place->copy.head.has_spawn && is_plausible(spawn->x) && is_plausible(spawn->y) &&
               is_plausible(spawn->z);
    }
    char path[PATH_MAX];
    if (!format_join_path(path, place->save, "level.dat") || !core_path_is_file(path)) return false;
    CoreError error;
    CoreBytes file;
    FormatInflater inflater = {0};
    FormatNbt root = {0};
    bool is_read = format_place_read(place, path, MOST_LEVEL_BYTES, &file, &error);
    CoreBytes plain = file;
    is_read =
        is_read &&
        (!format_is_gzip(file) || format_inflate(&inflater, FORMAT_GZIP, file.bytes, file.size,
                                                 MOST_LEVEL_BYTES, &plain, &error)) &&
        format_nbt_open(plain.bytes, plain.size, &root, &error);
    if (!is_read)
        core_warn(input->host, "%s: %s; so the spawn point is unknown", path, error.message);
    const bool is_found = find_spawn(root, spawn);
    format_inflater_free(&inflater);
    core_bytes_free(&file);
    return is_found;
}
