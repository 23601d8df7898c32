#include "core/base/text.h"
#include "gdl/behavior/machine.h"
#include "gdl/behavior/pure.h"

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
    if (arguments->type == GDL_TYPE_POSITION)
        return gdl_float(core_vec3_length(arguments->position));
    int64_t characters = 0;
    for (const char *at = arguments->string->text; core_text_next(&at);) characters++;
    gdl_machine_spend(machine, characters);
    return gdl_int(characters);
}

GdlDatum gdl_query_at(GdlMachine *machine, const GdlDatum *arguments) {
    (void)machine;
    const GdlMembers *list = arguments[0].list;
    double index = gdl_number(&arguments[1]);
    return index >= 0 && index < list->count ? list->at[(int32_t)index] : gdl_none();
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

GdlDatum gdl_query_contains(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(gdl_query_index_of(machine, arguments).type != GDL_TYPE_NONE);
}

GdlDatum gdl_query_with(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *old = arguments[0].list;
    GdlMembers *list = gdl_machine_list(machine, old->count + 1);
    if (!list) return gdl_none();
    memcpy(list->at, old->at, (size_t)old->count * sizeof *arguments);
    list->at[old->count] = arguments[1];
    return gdl_members(list);
}

GdlDatum gdl_query_without(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlMembers *old = arguments[0].list;
    GdlMembers *list = gdl_machine_list(machine, old->count);
    if (!list) return gdl_none();
    list->count = 0;
    for (int32_t i = 0; i < old->count; i++)
        if (!is_member_at(machine, arguments, i)) list->at[list->count++] = old->at[i];
    return gdl_members(list);
}
