// The queries that list definitions and read their attributes.
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "gdl/behavior/maps.h"
#include "gdl/behavior/pure.h"

enum { SHOWN_BYTES = 72 };

GdlDatum gdl_query_definitions(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlWord *kind = gdl_glossary_find(&machine->glossary, arguments->string);
    return kind && kind->names ? (GdlDatum){GDL_TYPE_LIST, .list = kind->names}
                               : gdl_members(gdl_machine_list(machine, 0));
}

static void warn_of_name(GdlMachine *machine, const char *name) {
    if (!gdl_needs_definition(name) || !gdl_machine_may_warn(machine, *machine->query_place))
        return;
    CoreSuggestion suggestion = {.typed = name};
    for (int i = 0; i < machine->program->term_count; i++)
        core_suggestion_offer(&suggestion, machine->program->terms[i].name);
    char shown[SHOWN_BYTES];
    const char *best = suggestion.best;
    gdl_machine_warn(machine, *machine->query_place, "no definition is named '%s'%s%s%s",
                     core_text_printable(name, shown, sizeof shown), best ? "; did you mean '" : "",
                     best ? best : "", best ? "'?" : "");
}

// To name a kind is the way to ask whether there is such a definition, so that is no mistake.
static const GdlSense *senses_of(GdlMachine *machine, const GdlString *name, const GdlDatum *kind) {
    const GdlWord *word = gdl_glossary_find(&machine->glossary, name);
    if (word && word->senses) return word->senses;
    if (kind->type == GDL_TYPE_NONE) warn_of_name(machine, name->text);
    return NULL;
}

static bool is_of_kind(GdlMachine *machine, const GdlSense *sense, const GdlDatum *kind) {
    return gdl_machine_spend(machine, 1) &&
           (kind->type == GDL_TYPE_NONE || sense->kind == kind->string);
}

GdlDatum gdl_query_attr_of(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlSense *sense = senses_of(machine, arguments->string, &arguments[2]);
    for (; sense; sense = sense->next) {
        if (!is_of_kind(machine, sense, &arguments[2])) continue;
        const GdlDatum value = gdl_map_at(machine, sense->attributes, arguments[1]);
        if (value.type != GDL_TYPE_NONE) return value;
    }
    return gdl_none();
}

GdlDatum gdl_query_attrs_of(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlSense *sense = senses_of(machine, arguments->string, &arguments[1]);
    while (sense && !is_of_kind(machine, sense, &arguments[1])) sense = sense->next;
    return sense ? sense->attributes : gdl_none();
}
