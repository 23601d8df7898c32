// Whether values are equal: lists member by member, and maps in any order.
#include "gdl/behavior/machine.h"

enum { KEYS_PER_STEP = 8 };

// `a` is neither a list nor a map.
static inline bool is_same(const GdlDatum *a, const GdlDatum *b) {
    if (gdl_are_numbers(a, b)) return gdl_compare(a, b) == 0;
    if (a->type != b->type) return false;
    if (a->type == GDL_TYPE_BOOL) return a->truth == b->truth;
    if (a->type == GDL_TYPE_STRING) return a->string == b->string;
    if (a->type & GDL_TYPE_OBJECT) return a->object == b->object;
    return a->type != GDL_TYPE_POSITION ||
           (a->position.x == b->position.x && a->position.y == b->position.y &&
            a->position.z == b->position.z);
}

int32_t gdl_find_key(GdlMachine *machine, const GdlMembers *pairs, const GdlDatum *key) {
    if (machine->is_stopped || !(gdl_machine_living(machine, key).type & GDL_TYPE_KEY)) return -1;
    int32_t index = 0;
    while (index < pairs->count && !is_same(key, &pairs->at[index])) index += 2;
    gdl_machine_spend(machine, index / 2 / KEYS_PER_STEP);
    return index < pairs->count ? index : -1;
}

static bool are_members_equal(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b) {
    GdlDatum first = gdl_machine_living(machine, a), second = gdl_machine_living(machine, b);
    return gdl_are_equal(machine, &first, &second);
}

static bool are_lists_equal(GdlMachine *machine, const GdlMembers *a, const GdlMembers *b) {
    for (int32_t i = 0; i < a->count; i++)
        if (!are_members_equal(machine, &a->at[i], &b->at[i])) return false;
    return true;
}

static bool are_maps_equal(GdlMachine *machine, const GdlMembers *a, const GdlMembers *b) {
    for (int32_t i = 0; i < a->count; i += 2) {
        const int32_t j = are_members_equal(machine, &a->at[i], &b->at[i])
                              ? i
                              : gdl_find_key(machine, b, &a->at[i]);
        if (j < 0 || !are_members_equal(machine, &a->at[i + 1], &b->at[j + 1])) return false;
    }
    return true;
}

// Inlined, it would slow the comparing of single values.
static __attribute__((noinline)) bool are_collections_equal(GdlMachine *machine, const GdlDatum *a,
                                                            const GdlDatum *b) {
    if (a->type != b->type || a->list->count != b->list->count) return false;
    if (a->list == b->list) return true;
    if (!gdl_machine_spend(machine, a->list->count)) return false;
    return a->type == GDL_TYPE_LIST ? are_lists_equal(machine, a->list, b->list)
                                    : are_maps_equal(machine, a->list, b->list);
}

bool gdl_are_equal(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b) {
    return a->type & GDL_TYPE_COLLECTION ? are_collections_equal(machine, a, b) : is_same(a, b);
}
