// The queries that make, read and change lists and maps.
#include "core/base/text.h"
#include "gdl/behavior/maps.h"
#include "gdl/behavior/pure.h"

enum { SEARCHED_BYTES_PER_STEP = 16 };

GdlDatum gdl_query_list(GdlMachine *machine, const GdlDatum *arguments) {
    GdlMembers *list = gdl_machine_list(machine, machine->argument_count);
    if (list) memcpy(list->at, arguments, (size_t)list->count * sizeof *arguments);
    return gdl_members(list);
}

GdlDatum gdl_query_range(GdlMachine *machine, const GdlDatum *arguments) {
    double count = core_clamp_real(ceil(gdl_number(arguments)), 0, GDL_MAX_LIST_LENGTH + 1);
    GdlMembers *list = gdl_machine_list(machine, (int64_t)count);
    for (int32_t i = 0; list && i < list->count; i++) list->at[i] = gdl_int(i);
    return gdl_members(list);
}

GdlDatum gdl_query_length(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_LIST) return gdl_int(arguments->list->count);
    if (arguments->type == GDL_TYPE_MAP) return gdl_int(arguments->list->count / 2);
    if (arguments->type == GDL_TYPE_POSITION)
        return gdl_float(core_vec3_length(arguments->position));
    int64_t characters = 0;
    for (const char *at = arguments->string->text; core_text_next(&at);) characters++;
    gdl_machine_spend(machine, characters);
    return gdl_int(characters);
}

static bool is_of_type(GdlMachine *machine, const char *what, const GdlDatum *value,
                       GdlTypes types) {
    if (value->type & types) return true;
    gdl_check_type(machine, *machine->query_place, what, value, types);
    return false;
}

bool gdl_is_key(GdlMachine *machine, const GdlDatum *key) {
    return is_of_type(machine, "a map's key", key, GDL_TYPE_KEY);
}

// -1 if the list has no member there.
static int32_t index_in(const GdlMembers *list, const GdlDatum *number) {
    const double index = gdl_number(number);
    return index >= 0 && index < list->count ? (int32_t)index : -1;
}

GdlDatum gdl_query_at(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_MAP) return gdl_map_at(machine, arguments[0], arguments[1]);
    if (!is_of_type(machine, "'index' of At", &arguments[1], GDL_TYPE_NUMBER)) return gdl_none();
    const int32_t index = index_in(arguments->list, &arguments[1]);
    return index < 0 ? gdl_none() : arguments->list->at[index];
}

static bool is_member_at(GdlMachine *machine, const GdlDatum *arguments, int32_t index) {
    GdlDatum member = gdl_machine_living(machine, &arguments[0].list->at[index]);
    return gdl_machine_spend(machine, 1) && gdl_are_equal(machine, &member, &arguments[1]);
}

GdlDatum gdl_query_index_of(GdlMachine *machine, const GdlDatum *arguments) {
    for (int32_t i = 0; i < arguments[0].list->count; i++)
        if (is_member_at(machine, arguments, i)) return gdl_int(i);
    return gdl_none();
}

static GdlDatum has_part(GdlMachine *machine, const GdlString *text, const GdlDatum *part) {
    if (!is_of_type(machine, "a part of a string", part, GDL_TYPE_STRING)) return gdl_none();
    return gdl_bool(gdl_machine_spend(machine, (int64_t)text->length / SEARCHED_BYTES_PER_STEP) &&
                    strstr(text->text, part->string->text));
}

GdlDatum gdl_query_contains(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_STRING)
        return has_part(machine, arguments->string, &arguments[1]);
    if (arguments->type == GDL_TYPE_MAP)
        return gdl_bool(gdl_find_key(machine, arguments->list, &arguments[1]) >= 0);
    return gdl_bool(gdl_query_index_of(machine, arguments).type != GDL_TYPE_NONE);
}

// A copy with `member`, or nothing if that is NULL, in place of `dropped` members from `index` on.
static GdlDatum splice(GdlMachine *machine, const GdlMembers *old, int32_t index, int32_t dropped,
                       const GdlDatum *member) {
    const int32_t added = member != NULL, rest = old->count - index - dropped;
    GdlMembers *list = gdl_machine_list(machine, index + added + rest);
    if (!list) return gdl_none();
    memcpy(list->at, old->at, (size_t)index * sizeof *old->at);
    if (member) list->at[index] = *member;
    memcpy(list->at + index + added, old->at + index + dropped, (size_t)rest * sizeof *old->at);
    return gdl_members(list);
}

static GdlDatum replace(GdlMachine *machine, const GdlMembers *list, const GdlDatum *number,
                        const GdlDatum *member) {
    if (!is_of_type(machine, "the index of With", number, GDL_TYPE_NUMBER)) return gdl_none();
    const int32_t index = index_in(list, number);
    if (index >= 0) return splice(machine, list, index, 1, member);
    gdl_machine_warn(machine, *machine->query_place, "a list of %d has no member at %g to replace",
                     list->count, gdl_number(number));
    return gdl_none();
}

GdlDatum gdl_query_with(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *old = arguments[0].list;
    const bool has_value = machine->argument_count == 3;
    if (arguments->type == GDL_TYPE_LIST)
        return has_value ? replace(machine, old, &arguments[1], &arguments[2])
                         : splice(machine, old, old->count, 0, &arguments[1]);
    if (!has_value) gdl_machine_warn(machine, *machine->query_place, GDL_WITH_ADVICE);
    if (!has_value || !gdl_is_key(machine, &arguments[1])) return gdl_none();
    return gdl_map_with(machine, arguments[0], arguments[1], arguments[2]);
}

GdlDatum gdl_query_without(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_MAP)
        return gdl_map_without(machine, arguments[0], arguments[1]);
    const GdlMembers *old = arguments[0].list;
    GdlMembers *list = gdl_machine_list(machine, old->count);
    if (!list) return gdl_none();
    list->count = 0;
    for (int32_t i = 0; i < old->count; i++)
        if (!is_member_at(machine, arguments, i)) list->at[list->count++] = old->at[i];
    return gdl_members(list);
}

GdlDatum gdl_query_without_at(GdlMachine *machine, const GdlDatum *arguments) {
    const int32_t index = index_in(arguments->list, &arguments[1]);
    return index < 0 ? *arguments : splice(machine, arguments->list, index, 1, NULL);
}

GdlDatum gdl_query_slice(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *old = arguments->list;
    const double from = floor(gdl_number(&arguments[1]));
    const double end = from + floor(gdl_number_or(&arguments[2], INFINITY));
    const int32_t first = (int32_t)core_clamp_real(from, 0, old->count);
    GdlMembers *list =
        gdl_machine_list(machine, (int32_t)core_clamp_real(end, first, old->count) - first);
    if (list) memcpy(list->at, old->at + first, (size_t)list->count * sizeof *old->at);
    return gdl_members(list);
}

GdlDatum gdl_query_reversed(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *old = arguments->list;
    GdlMembers *list = gdl_machine_list(machine, old->count);
    for (int32_t i = 0; list && i < old->count; i++) list->at[i] = old->at[old->count - 1 - i];
    return gdl_members(list);
}

// The checker has seen that each key has its value.
GdlDatum gdl_query_map(GdlMachine *machine, const GdlDatum *arguments) {
    for (int i = 0; i < machine->argument_count; i += 2)
        if (!gdl_is_key(machine, &arguments[i])) return gdl_none();
    return gdl_map_merge(machine, gdl_none(), arguments, machine->argument_count);
}

GdlDatum gdl_query_keys(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_map_keys(machine, *arguments);
}

GdlDatum gdl_query_values(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_map_values(machine, *arguments);
}
