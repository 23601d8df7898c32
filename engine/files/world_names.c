#include "engine/files/world_names.h"

bool engine_update_blob(SvoWorld *world, const char *name, CoreBytes wanted, bool *has_differed,
                        CoreError *error) {
    CoreBytes saved;
    if (!svo_world_read_blob(world, name, &saved, error)) return false;
    bool is_same = saved.size == wanted.size &&
                   (!wanted.size || memcmp(saved.bytes, wanted.bytes, wanted.size) == 0);
    core_bytes_free(&saved);
    *has_differed |= !is_same;
    return is_same || svo_world_write_blob(world, name, wanted.bytes, wanted.size, error);
}
