// Whether values are equal: lists member by member, and maps in any order.
#include "gdl/behavior/machine.h"

static bool are_members_equal(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b) {
    GdlDatum first = gdl_machine_living(machine, a), second = gdl_machine_living(machine, b);
    return gdl_are_equal(machine, &first, &second);
}

static bool are_lists_equal(GdlMachine *machine, const GdlMembers *a, const GdlMembers *b) {
    for (int32_t i = 0; i < a->count; i++)
        if (!are_members_equal(machine, &a->at[i], &b->at[i])) return false;
    return true;
}

static bool are_maps_equal(GdlMachine *machine, const GdlMembers *a, GdlMembers *b) {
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
    return a->type & GDL_TYPE_COLLECTION ? are_collections_equal(machine, a, b) : gdl_is_same(a, b);
}
