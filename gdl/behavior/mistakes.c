// Warns of what `check` could not see: a value that proves to be of the wrong type, or to name
// nothing. A warning changes no result, and spends no steps.
#include "core/base/c_locale.h"
#include "gdl/behavior/machine.h"
#include "gdl/syntax/operators.h"
#include "gdl/syntax/types.h"

#include <stdarg.h>
#include <stdio.h>

enum { SHOWN_BYTES = 48 };

bool gdl_machine_may_warn(const GdlMachine *machine, GdlPlace place) {
    for (int i = 0; i < machine->warning_count; i++)
        if (machine->warned[i].line == place.line && machine->warned[i].file == place.file)
            return false;
    return machine->host.warn && !machine->is_stopped &&
           machine->warning_count < GDL_MAX_PLAY_WARNINGS;
}

void gdl_machine_warn(GdlMachine *machine, GdlPlace place, const char *format, ...) {
    if (!gdl_machine_may_warn(machine, place)) return;
    machine->warned[machine->warning_count++] = place;
    CoreError summary;
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(summary.message, sizeof summary.message, format, arguments);
    va_end(arguments);
    machine->host.warn(machine->host.context, place, summary.message);
    if (machine->warning_count == GDL_MAX_PLAY_WARNINGS)
        machine->host.warn(machine->host.context, place, "no more warnings are shown");
}

// As in: the string "Nope".
static GdlTypeWords show(const GdlMachine *machine, const GdlDatum *value) {
    char text[SHOWN_BYTES];
    bool is_cut = gdl_format_datum(machine, value, text, sizeof text) == sizeof text - 1;
    const char *quote = value->type == GDL_TYPE_STRING ? "\"" : "";
    const char *noun = value->type == GDL_TYPE_STRING     ? "the string "
                       : value->type & GDL_TYPE_NUMBER    ? "the number "
                       : value->type == GDL_TYPE_POSITION ? "the position "
                                                          : "";
    GdlTypeWords words;
    (void)snprintf(words.text, sizeof words.text, "%s%s%s%s%s", noun, quote, text,
                   is_cut ? "..." : "", quote);
    return words;
}

// Whoever sent an event may be any object or the level, so a call that only some of them take is
// the usual way to pick those out.
static bool is_mistake(const GdlDatum *value, GdlTypes wanted) {
    if (wanted & GDL_TYPE_OBJECT) wanted |= GDL_TYPE_OBJECT | GDL_TYPE_LEVEL;
    if (wanted & GDL_TYPE_LEVEL) wanted |= GDL_TYPE_OBJECT;
    return !gdl_types_fit(value->type, wanted);
}

void gdl_check_type(GdlMachine *machine, GdlPlace place, const char *what, const GdlDatum *value,
                    GdlTypes wanted) {
    if (is_mistake(value, wanted) && gdl_machine_may_warn(machine, place))
        gdl_machine_warn(machine, place, "%s must be %s, not %s", what, gdl_type_words(wanted).text,
                         show(machine, value).text);
}

void gdl_check_argument_types(GdlMachine *machine, GdlPlace place, const GdlBuiltin *builtin,
                              const GdlDatum *arguments, int count) {
    int first = builtin->receiver != 0;
    if (first && is_mistake(arguments, builtin->receiver) && gdl_machine_may_warn(machine, place))
        gdl_machine_warn(machine, place, "%s is called on %s, not on %s", builtin->name,
                         gdl_type_words(builtin->receiver).text, show(machine, arguments).text);
    for (int i = first; i < count; i++) {
        const GdlParameter *parameter = gdl_builtin_parameter(builtin, i - first);
        if (is_mistake(&arguments[i], parameter->types) && gdl_machine_may_warn(machine, place))
            gdl_machine_warn(machine, place, "'%s' of %s must be %s, not %s", parameter->name,
                             builtin->name, gdl_type_words(parameter->types).text,
                             show(machine, &arguments[i]).text);
    }
}

void gdl_check_operands(GdlMachine *machine, GdlPlace place, GdlOperator operation,
                        const GdlDatum *a, const GdlDatum *b) {
    if (!((a->type | b->type) & GDL_TYPE_NONE) && !gdl_result_types(operation, a->type, b->type) &&
        gdl_machine_may_warn(machine, place))
        gdl_machine_warn(machine, place, "'%s' does not work on %s and %s",
                         gdl_operators[operation].symbol, show(machine, a).text,
                         show(machine, b).text);
}

// "" is how an attribute says that it names nothing.
void gdl_check_name(GdlMachine *machine, GdlPlace place, GdlNaming naming, GdlString *name) {
    const GdlHost *host = &machine->host;
    if (!host->warn || name->length == 0 || host->has_name(host->context, naming, name)) {
        name->block.namings |= 1U << naming;
    } else if (gdl_machine_may_warn(machine, place)) {
        CoreError cause;
        host->explain_name(host->context, naming, name, &cause);
        gdl_machine_warn(machine, place, "%s", cause.message);
    }
}
