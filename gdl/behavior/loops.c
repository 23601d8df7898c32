// The queries that give a name to a value, or to each member of a list or key of a map in turn.
#include "gdl/behavior/maps.h"
#include "gdl/behavior/pure.h"

#include <stdlib.h>

enum { SORTING_STEPS = 8, COMPARED_BYTES_PER_STEP = 4 }; // For each member.

GdlDatum gdl_query_let(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_apply(machine, &arguments[1], arguments, 0);
}

// A map's value goes with its key.
static int32_t width_of(const GdlDatum *collection) {
    return collection->type == GDL_TYPE_MAP ? 2 : 1;
}

static int32_t length_of(const GdlDatum *collection) {
    return collection->list->count / width_of(collection);
}

static const GdlDatum *member_of(const GdlDatum *collection, int32_t index) {
    return &collection->list->at[(ptrdiff_t)index * width_of(collection)];
}

static GdlDatum answer_for(GdlMachine *machine, const GdlDatum *arguments, int32_t index) {
    return gdl_apply(machine, &arguments[1], member_of(arguments, index), index);
}

static bool passes(GdlMachine *machine, const GdlDatum *arguments, int32_t index) {
    const GdlDatum answer = answer_for(machine, arguments, index);
    return gdl_is_true(&answer);
}

static void append_member(GdlMembers *list, const GdlDatum *collection, int32_t index) {
    for (int32_t i = 0; i < width_of(collection); i++)
        list->at[list->count++] = member_of(collection, index)[i];
}

GdlDatum gdl_query_each(GdlMachine *machine, const GdlDatum *arguments) {
    GdlMembers *list = gdl_machine_list(machine, length_of(arguments));
    for (int32_t i = 0; list && i < list->count; i++)
        list->at[i] = answer_for(machine, arguments, i);
    return gdl_members(list);
}

GdlDatum gdl_query_where(GdlMachine *machine, const GdlDatum *arguments) {
    GdlMembers *kept = gdl_machine_list(machine, arguments->list->count);
    if (!kept) return gdl_none();
    kept->count = 0;
    for (int32_t i = 0; i < length_of(arguments); i++)
        if (passes(machine, arguments, i)) append_member(kept, arguments, i);
    return gdl_collection(arguments->type, kept);
}

// -1 if the test gives this for no member.
static int32_t first_with(GdlMachine *machine, const GdlDatum *arguments, bool truth) {
    for (int32_t i = 0; i < length_of(arguments); i++)
        if (passes(machine, arguments, i) == truth) return i;
    return -1;
}

GdlDatum gdl_query_find(GdlMachine *machine, const GdlDatum *arguments) {
    const int32_t index = first_with(machine, arguments, true);
    return index < 0 ? gdl_none() : *member_of(arguments, index);
}

GdlDatum gdl_query_any(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(first_with(machine, arguments, true) >= 0);
}

GdlDatum gdl_query_all(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(first_with(machine, arguments, false) < 0);
}

GdlDatum gdl_query_sum(GdlMachine *machine, const GdlDatum *arguments) {
    GdlDatum sum = gdl_int(0);
    for (int32_t i = 0; i < length_of(arguments); i++) {
        const GdlDatum term = answer_for(machine, arguments, i);
        if (term.type == GDL_TYPE_NONE) continue;
        gdl_check_type(machine, *machine->query_place, "'amount' of Sum", &term, GDL_TYPE_NUMBER);
        if (!(term.type & GDL_TYPE_NUMBER)) return gdl_none();
        sum = gdl_operate(machine, GDL_OPERATOR_ADD, &sum, &term);
    }
    return sum;
}

GdlDatum gdl_query_to_map(GdlMachine *machine, const GdlDatum *arguments) {
    const int32_t length = length_of(arguments);
    GdlDatum *pairs = malloc((2 * (size_t)length + 1) * sizeof *pairs), *end = pairs;
    if (!pairs) {
        gdl_machine_stop_out_of_memory(machine);
        return gdl_none();
    }
    bool has_keys = true;
    for (int32_t i = 0; i < length && has_keys; i++) {
        *end = gdl_machine_living(machine, member_of(arguments, i));
        has_keys = gdl_is_key(machine, end++);
        *end++ = answer_for(machine, arguments, i);
    }
    const GdlDatum map =
        has_keys ? gdl_map_merge(machine, gdl_none(), pairs, 2 * length) : gdl_none();
    free(pairs);
    return map;
}

typedef struct {
    GdlDatum key;
    int32_t index;
} Ranked;

static int class_of(const GdlDatum *key) {
    return key->type & GDL_TYPE_NUMBER ? 0 : key->type == GDL_TYPE_STRING ? 1 : 2;
}

// No two are equal, so every library's sort gives the same order.
static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    int order = class_of(&a->key) - class_of(&b->key);
    if (order == 0 && class_of(&a->key) < 2) order = gdl_compare(&a->key, &b->key);
    return order ? order : a->index - b->index;
}

// Whole numbers become reals: past 2^53, a mixture of the two has no consistent order.
static Ranked rank(GdlMachine *machine, const GdlDatum *arguments, int32_t index) {
    const GdlDatum key = answer_for(machine, arguments, index);
    gdl_check_type(machine, *machine->query_place, "'key' of SortBy", &key,
                   GDL_TYPE_NUMBER | GDL_TYPE_STRING);
    const size_t bytes = key.type == GDL_TYPE_STRING ? key.string->length : 0;
    gdl_machine_spend(machine, SORTING_STEPS + (int64_t)bytes / COMPARED_BYTES_PER_STEP);
    return (Ranked){key.type == GDL_TYPE_INT ? gdl_float(gdl_number(&key)) : key, index};
}

GdlDatum gdl_query_sort_by(GdlMachine *machine, const GdlDatum *arguments) {
    const int32_t length = length_of(arguments);
    GdlMembers *sorted = gdl_machine_list(machine, arguments->list->count);
    Ranked *ranks = sorted ? malloc(((size_t)length + 1) * sizeof *ranks) : NULL;
    if (!ranks) {
        gdl_machine_stop_out_of_memory(machine); // Unless it has stopped already.
        return gdl_none();
    }
    for (int32_t i = 0; i < length; i++) ranks[i] = rank(machine, arguments, i);
    qsort(ranks, (size_t)length, sizeof *ranks, compare_ranked);
    sorted->count = 0;
    for (int32_t i = 0; i < length; i++) append_member(sorted, arguments, ranks[i].index);
    free(ranks);
    return gdl_collection(arguments->type, sorted);
}
