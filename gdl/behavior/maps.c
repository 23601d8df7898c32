#include "gdl/behavior/maps.h"

static const GdlMembers *pairs_of(GdlDatum map) {
    static const GdlMembers empty = {0};
    return map.type == GDL_TYPE_MAP ? map.list : &empty;
}

GdlDatum gdl_map_at(GdlMachine *machine, GdlDatum map, GdlDatum key) {
    const int32_t index = map.type == GDL_TYPE_MAP ? gdl_find_key(machine, map.list, &key) : -1;
    return index < 0 ? gdl_none() : gdl_machine_living(machine, &map.list->at[index + 1]);
}

GdlDatum gdl_map_named(GdlDatum map, const GdlString *key) {
    const GdlMembers *pairs = pairs_of(map);
    for (int32_t i = 0; i < pairs->count; i += 2)
        if (pairs->at[i].type == GDL_TYPE_STRING && pairs->at[i].string == key)
            return pairs->at[i + 1];
    return gdl_none();
}

GdlDatum gdl_map_merge(GdlMachine *machine, GdlDatum map, const GdlDatum *keys_and_values,
                       int32_t count) {
    const GdlMembers *old = pairs_of(map);
    GdlMembers *pairs =
        gdl_machine_list(machine, core_min(old->count + count, GDL_MAX_LIST_LENGTH));
    if (!pairs) return gdl_none();
    memcpy(pairs->at, old->at, (size_t)old->count * sizeof *old->at);
    pairs->count = old->count;
    for (const GdlDatum *key = keys_and_values; key < keys_and_values + count; key += 2) {
        int32_t index = gdl_find_key(machine, pairs, key);
        if (index < 0 && pairs->count == GDL_MAX_LIST_LENGTH)
            gdl_machine_stop(machine, "a map has at most %d keys", GDL_MAX_LIST_LENGTH / 2);
        if (machine->is_stopped) return gdl_none();
        if (index < 0) {
            index = pairs->count;
            pairs->at[index] = *key;
            pairs->count += 2;
        }
        pairs->at[index + 1] = key[1];
    }
    return gdl_map(pairs);
}

GdlDatum gdl_map_with(GdlMachine *machine, GdlDatum map, GdlDatum key, GdlDatum value) {
    return gdl_map_merge(machine, map, (GdlDatum[]){key, value}, 2);
}

GdlDatum gdl_map_without(GdlMachine *machine, GdlDatum map, GdlDatum key) {
    const GdlMembers *old = pairs_of(map);
    GdlMembers *pairs = gdl_machine_list(machine, old->count);
    if (!pairs) return gdl_none();
    pairs->count = 0;
    for (int32_t i = 0; i < old->count; i += 2) {
        const GdlDatum own = gdl_machine_living(machine, &old->at[i]);
        if (gdl_are_equal(machine, &own, &key)) continue;
        pairs->at[pairs->count++] = old->at[i];
        pairs->at[pairs->count++] = old->at[i + 1];
    }
    return gdl_map(pairs);
}

static GdlDatum every_second(GdlMachine *machine, const GdlMembers *pairs, int32_t first) {
    GdlMembers *list = gdl_machine_list(machine, pairs->count / 2);
    for (int32_t i = 0; list && i < list->count; i++) list->at[i] = pairs->at[2 * i + first];
    return gdl_members(list);
}

GdlDatum gdl_map_keys(GdlMachine *machine, GdlDatum map) {
    return every_second(machine, pairs_of(map), 0);
}

GdlDatum gdl_map_values(GdlMachine *machine, GdlDatum map) {
    return every_second(machine, pairs_of(map), 1);
}
